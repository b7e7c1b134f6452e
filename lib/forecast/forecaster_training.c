/* Training a forecaster. An example is the step that leaves one cell of one state, named by its
 * place in the array of states. Its gate is open towards the neighbour, if any, that the cell's
 * next value is closer to than to its own.
 *
 * The gates first learn how often they open. From halfway on, the thresholds' phase is fitted now
 * and then; if it explains when they open, they go on as classifiers against the threshold of each
 * step.
 *
 * Neither gates nor leeway suit every field, so up to four designs are trained and rehearsed. */
#include "core/order.h"
#include "core/stage.h"
#include "core/status.h"
#include "forecast/rehearsal.h"

#include <math.h>
#include <string.h>

/* The phase is fitted on at most this many of the latest steps, and of cells in each. */
enum { PHASE_STEPS = 512, PHASE_CELLS = 128 };

/* A gate's logit is this many times the distance from its share to the threshold. */
#define GATE_GAIN 200.0F
/* The simplest law for the speed of fronts holds best beyond the training states. */
#define GATE_RIDGE 0.1F
/* Copying a neighbour that differs by less than this, in scaled units, hardly shows. */
#define FAINT_DIFFERENCE 0.1F
/* Gates are tried if copying explains this share of the squared changes. */
#define LEAST_COPIED_SHARE 0.05
/* Times the largest overshoot in the training states, which leaves a field room to grow. */
#define LEEWAY_MARGIN 2.0
/* An overshoot below this share of the typical change is rounding. */
#define LEAST_OVERSHOOT 1e-6
/* A later design must cut the error of an earlier one to this share. */
#define CLEAR_GAIN 0.5
/* No further design is tried once the error is this share of that of repeating a state. */
#define GOOD_ENOUGH 0.01

enum { MOST_DESIGNS = 4 };

typedef struct design {
    size_t gates;
    jf_leeway leeway;
} design;

typedef struct trainer {
    jf_pool pool;
    jf_field field;
    jumpfit_forecaster *forecaster;
    uint32_t *examples; /* those without a missing value */
    double *steepness;  /* running sum over them of the squared differences to both neighbours */
    size_t example_count;
    jf_random random;
    jf_jump_pass pass;
    jf_phase_search *search;
    size_t gates;
    bool sees_history, phase_explains;
} trainer;

static double difference(const trainer *t, size_t at, int offset) {
    return jf_field_difference(t->forecaster, &t->field, at, offset);
}

static double change(const trainer *t, size_t at) {
    return t->field.states[at + t->field.cells] - t->field.states[at];
}

static jumpfit_status list_examples(trainer *t, size_t window) {
    const size_t cells = t->field.cells;
    const size_t end = (t->field.count - 1) * cells;
    uint32_t *complete = JF_NEW(&t->pool, uint32_t, cells); /* states in a row, by cell */
    t->examples = JF_NEW(&t->pool, uint32_t, end);
    t->steepness = JF_NEW(&t->pool, double, end);
    JF_TRY(jf_pool_status(&t->pool));
    for (size_t at = 0; at < end; at++) {
        bool missing = false;
        for (int offset = -JF_STENCIL_REACH; offset <= JF_STENCIL_REACH; offset++)
            missing |= isnan(difference(t, at, offset)) != 0;
        complete[at % cells] = missing ? 0 : complete[at % cells] + 1;
        if (complete[at % cells] >= window && !isnan(change(t, at)))
            t->examples[t->example_count++] = (uint32_t)at;
    }
    if (t->example_count == 0)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "the %zu states hold no step to learn from; a window of %zu needs %zu "
                       "complete states in a row",
                       t->field.count, window, window + 1);
    return JUMPFIT_OK;
}

static void measure_field(trainer *t) {
    jf_scaling *scalings = t->forecaster->scalings;
    const jf_scaling values = jf_scaling_of(t->field.states, t->field.count * t->field.cells);
    double steepness = 0;
    double changes = 0;
    for (size_t e = 0; e < t->example_count; e++) {
        const size_t at = t->examples[e];
        steepness += pow(difference(t, at, -1) / values.spread, 2) +
                     pow(difference(t, at, 1) / values.spread, 2);
        changes += pow(change(t, at) / values.spread, 2);
        t->steepness[e] = steepness;
    }
    const double count = (double)t->example_count;
    const double spreads[] = {values.spread * sqrt(steepness / (2 * count)),
                              values.spread * sqrt(changes / count)};
    scalings[JF_VALUE_SCALING] = values;
    scalings[JF_DIFFERENCE_SCALING].spread = spreads[0] > 0 ? spreads[0] : values.spread;
    scalings[JF_CHANGE_SCALING].spread = spreads[1] > 0 ? spreads[1] : values.spread;
}

/* Until the phase is first fitted, the window only repeats its latest state. Otherwise the gates
 * learn to guess the next threshold from the past, and no longer tell how often they open. */
static void write_inputs(const trainer *t, size_t at, float *inputs) {
    const size_t older = (t->forecaster->network.shape.window - 1) * JF_STENCIL;
    jf_field_inputs(t->forecaster, &t->field, at, inputs);
    for (size_t i = 0; t->gates > 0 && !t->sees_history && i < older; i++)
        inputs[i] = inputs[older + i % JF_STENCIL];
}

/* Near a jump, by the state before the step: choosing by the change would bias the gates. */
static size_t draw_step(void *context, bool near_jump, float *inputs) {
    trainer *t = context;
    const double total = t->steepness[t->example_count - 1];
    const size_t example = near_jump && total > 0
                               ? jf_count_below(t->steepness, t->example_count - 1,
                                                jf_random_uniform(&t->random, 0, total))
                               : jf_random_index(&t->random, t->example_count);
    write_inputs(t, t->examples[example], inputs);
    return t->examples[example];
}

typedef struct verdict {
    jf_gate_set open;
    float weight[JF_COPY_GATES]; /* how clearly the step shows the gate's state */
} verdict;

static verdict read_gates(const trainer *t, size_t at) {
    verdict found = {0};
    const double moved = change(t, at);
    double least_miss = fabs(moved);
    for (size_t k = 0; k < t->gates; k++) {
        const double offered = difference(t, at, k == JF_LEFT_GATE ? -1 : 1);
        if (fabs(moved - offered) < least_miss) {
            least_miss = fabs(moved - offered);
            found.open = (jf_gate_set)1 << k;
        }
        const float size =
            fabsf(jf_scaled(t->forecaster->scalings[JF_DIFFERENCE_SCALING], offered));
        found.weight[k] = size / (size + FAINT_DIFFERENCE);
    }
    return found;
}

/* The change that copying leaves to the smooth terms. */
static float scaled_rest(const trainer *t, size_t at, jf_gate_set open) {
    return jf_scaled(t->forecaster->scalings[JF_CHANGE_SCALING],
                     change(t, at) - jf_field_copied(t->forecaster, &t->field, at, open));
}

/* On a field without moving fronts, gates would only open by accident. */
static bool copying_helps(const trainer *t) {
    const jf_scaling of_change = t->forecaster->scalings[JF_CHANGE_SCALING];
    double explained = 0;
    for (size_t e = 0; e < t->example_count; e++) {
        const size_t at = t->examples[e];
        explained += pow(jf_scaled(of_change, change(t, at)), 2) -
                     pow(scaled_rest(t, at, read_gates(t, at).open), 2);
    }
    return explained > LEAST_COPIED_SHARE * (double)t->example_count;
}

/* Of the limited step. Where the truth lies on a limit, as beside a front, any step beyond it is
 * right, and the network need not learn that corner itself. */
static float step_error(const trainer *t, size_t at, jf_gate_set open, float output) {
    const jf_scaling of_change = t->forecaster->scalings[JF_CHANGE_SCALING];
    const double start = t->field.states[at] + jf_field_copied(t->forecaster, &t->field, at, open);
    const jf_span limits = jf_field_limits(t->forecaster, &t->field, at);
    const jf_span allowed = {jf_scaled(of_change, limits.low - start),
                             jf_scaled(of_change, limits.high - start)};
    return (float)(jf_limited(allowed, output) - jf_limited(allowed, scaled_rest(t, at, open)));
}

static float judge_step(void *context, size_t at, const float *terms, float *slopes) {
    const trainer *t = context;
    const jumpfit_forecaster *forecaster = t->forecaster;
    const jf_jump_block *block = &forecaster->network.block;
    const verdict gates = read_gates(t, at);
    const float error =
        step_error(t, at, gates.open, jf_jump_block_output(block, terms, gates.open));
    jf_jump_block_backward(block, gates.open, error, slopes);
    float thresholds[JF_COPY_GATES];
    jf_thresholds(forecaster->phase + at / t->field.cells, thresholds);
    for (size_t k = 0; k < block->gates; k++) {
        const float share = terms[jf_gate_term(k)];
        const bool open = jf_gate_is_open(gates.open, k);
        const float slope = t->phase_explains
                                ? jf_cross_entropy_slope(GATE_GAIN * (share - thresholds[k]), open)
                                : (float)jf_min(jf_max(share, 0), 1) - (float)open;
        slopes[jf_gate_term(k)] = gates.weight[k] * slope;
    }
    return error * error;
}

static void observe_step(trainer *t, const uint32_t *examples, size_t count) {
    const size_t stride = 1 + count / (PHASE_CELLS + 1);
    const size_t observed = (count + stride - 1) / stride;
    for (size_t first = 0; first < observed; first += t->pass.capacity) {
        const size_t batch = jf_min_size(t->pass.capacity, observed - first);
        for (size_t e = 0; e < batch; e++)
            write_inputs(t, examples[(first + e) * stride], jf_view_row(t->pass.inputs, e));
        jf_jump_pass_forward(&t->pass, batch);
        for (size_t e = 0; e < batch; e++) {
            const verdict gates = read_gates(t, examples[(first + e) * stride]);
            for (size_t k = 0; k < JF_COPY_GATES; k++)
                jf_phase_observe(t->search, k, jf_view_row(t->pass.terms, e)[jf_gate_term(k)],
                                 jf_gate_is_open(gates.open, k), gates.weight[k]);
        }
    }
}

static void fit_phase(void *context) {
    trainer *t = context;
    memset(t->search, 0, sizeof *t->search);
    size_t end = t->example_count;
    for (size_t seen = 0; seen < PHASE_STEPS && end > 0; seen++) {
        const size_t step = t->examples[end - 1] / t->field.cells;
        size_t begin = end;
        while (begin > 0 && t->examples[begin - 1] >= step * t->field.cells)
            begin--;
        observe_step(t, t->examples + begin, end - begin);
        jf_phase_finish_step(t->search, step);
        end = begin;
    }
    t->phase_explains = jf_phase_best(t->search, &t->forecaster->phase);
    t->sees_history = true;
}

/* How far the training states leave the limits of a forecaster without leeway. */
static jf_leeway largest_overshoot(const trainer *t) {
    jf_leeway most = {0};
    for (size_t e = 0; e < t->example_count; e++) {
        const jf_span limits = jf_field_limits(t->forecaster, &t->field, t->examples[e]);
        const double next = t->field.states[t->examples[e] + t->field.cells];
        most.below = jf_max(limits.low - next, most.below);
        most.above = jf_max(next - limits.high, most.above);
    }
    return most;
}

/* In order of preference: gates keep a shock sharp, and without leeway no forecast can leave the
 * range of the state that it starts from. */
static size_t list_designs(trainer *t, size_t gates, design designs[MOST_DESIGNS]) {
    const jf_leeway most = largest_overshoot(t);
    const jf_leeway loose = {LEEWAY_MARGIN * most.below, LEEWAY_MARGIN * most.above};
    const bool overshoots = jf_max(most.below, most.above) >
                            LEAST_OVERSHOOT * t->forecaster->scalings[JF_CHANGE_SCALING].spread;
    t->gates = gates;
    size_t count = 0;
    for (int gated = copying_helps(t); gated >= 0; gated--) {
        designs[count++] = (design){.gates = gated ? gates : 0};
        if (overshoots)
            designs[count++] = (design){gated ? gates : 0, loose};
    }
    return count;
}

/* Leaves in the forecaster a network whose parameters belong to the trainer. */
static jumpfit_status train_design(trainer *t, jf_jump_shape shape, design chosen,
                                   const jumpfit_options *options) {
    jumpfit_forecaster *forecaster = t->forecaster;
    shape.gates = t->gates = chosen.gates;
    forecaster->leeway = chosen.leeway;
    forecaster->phase = 0;
    t->sees_history = t->phase_explains = false;
    t->random = jf_random_stream((uint64_t)jf_option(options, JUMPFIT_OPTION_SEED, 0), 0);
    JF_TRY(jf_jump_network_create(shape, 1, &t->random, &t->pool, &forecaster->network));
    JF_TRY(jf_jump_pass_create(&forecaster->network, PHASE_CELLS, &t->pool, &t->pass));
    const jf_lesson lesson = {.steps = 3000,
                              .batch_size = 128,
                              .learning_rate = 0.003,
                              .gate_ridge = GATE_RIDGE,
                              .draw = draw_step,
                              .judge = judge_step,
                              .review = shape.gates ? fit_phase : NULL,
                              .context = t};
    return jf_jump_network_train(&forecaster->network, lesson, options);
}

static jumpfit_status keep_best_design(trainer *t, jf_jump_shape shape,
                                       const jumpfit_options *options) {
    design designs[MOST_DESIGNS];
    const size_t count = list_designs(t, shape.gates, designs);
    jumpfit_forecaster best = *t->forecaster;
    double least_error = INFINITY;
    for (size_t k = 0; k < count; k++) {
        const double from = (double)k / (double)count;
        const double to = (double)(k + 1) / (double)count;
        jf_stage stage;
        JF_TRY(train_design(t, shape, designs[k], jf_stage_begin(&stage, options, from, to)));
        jf_rehearsal found = {0};
        if (count > 1)
            JF_TRY(jf_rehearse(t->forecaster, &t->field, jf_stage_begin(&stage, options, to, to),
                               &found));
        if (k == 0 || found.error < CLEAR_GAIN * least_error) {
            best = *t->forecaster;
            least_error = found.error;
        }
        if (least_error <= GOOD_ENOUGH * found.repeating)
            break;
    }
    *t->forecaster = best;
    JF_TRY(jf_jump_network_move(&t->forecaster->network, &t->forecaster->pool));
    return jf_report_progress(options, 1, NAN);
}

static jumpfit_status train(trainer *t, jf_jump_shape shape, const jumpfit_options *options) {
    jumpfit_forecaster *forecaster = t->forecaster;
    const size_t earlier = t->field.count - shape.window;
    forecaster->periodic = (size_t)jf_option(options, JUMPFIT_OPTION_PERIODIC, 1);
    forecaster->elapsed = earlier % JF_THRESHOLD_PERIOD;
    forecaster->cells = t->field.cells;
    forecaster->kept = JF_NEW(&forecaster->pool, double, (shape.window * t->field.cells));
    JF_TRY(jf_pool_status(&forecaster->pool));
    memcpy(forecaster->kept, t->field.states + earlier * t->field.cells,
           shape.window * t->field.cells * sizeof *forecaster->kept);
    t->search = JF_NEW(&t->pool, jf_phase_search, 1);
    JF_TRY(list_examples(t, shape.window));
    measure_field(t);
    return keep_best_design(t, shape, options);
}

jumpfit_status jumpfit_forecaster_train(const double *states, size_t count, size_t cells,
                                        const jumpfit_options *options,
                                        jumpfit_forecaster **forecaster) {
    JF_REQUIRE(forecaster);
    *forecaster = NULL;
    JF_TRY(jf_refuse_other_options(
        options, JF_JUMP_NETWORK_OPTIONS | JF_OPTION_BIT(WINDOW) | JF_OPTION_BIT(PERIODIC),
        "a forecaster"));
    const jf_jump_shape shape = {
        .inputs = JF_STENCIL,
        .window = (size_t)jf_option(options, JUMPFIT_OPTION_WINDOW, 1),
        .width = (size_t)jf_option(options, JUMPFIT_OPTION_WIDTH, 16),
        .depth = (size_t)jf_option(options, JUMPFIT_OPTION_DEPTH, 3),
        .gates = (size_t)jf_option(options, JUMPFIT_OPTION_GATES, JF_COPY_GATES),
        JF_FORECASTER_ACTIVATIONS};
    if (shape.gates != 0 && shape.gates != JF_COPY_GATES)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "gates is %zu; a forecaster has 2, or 0 for none",
                       shape.gates);
    trainer t = {.field = {states, count, cells}};
    JF_TRY(jf_check_field(&t.field, shape.window));
    t.forecaster = *forecaster = jf_forecaster_new();
    if (!t.forecaster)
        return JF_OUT_OF_MEMORY;
    const jumpfit_status status = train(&t, shape, options);
    jf_pool_free(&t.pool);
    return jf_forecaster_settle(status, forecaster);
}
