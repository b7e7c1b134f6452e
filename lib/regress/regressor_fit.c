/* The smooth terms learn by squared error with the gates held at the known sides, and the gates by
 * cross-entropy. */
#include "regress/regressor_fit.h"

#include "core/order.h"
#include "core/stage.h"
#include "core/status.h"
#include "regress/regressor.h"

#include <math.h>
#include <string.h>

enum { LEAST_GAIN = 1, MOST_GAIN = 100, FOLDS = 2, NO_FOLD = FOLDS };

/* A gate's logit is this many times its term, so that a sharp border needs no large weights. */
#define GATE_GAIN 20.0F
/* Of the gates' slopes beside those of the squared error, in the layers that they share. */
#define GATE_WEIGHT 0.5F
/* Of the prior on the weights of the smooth term and the heights. Training the gates makes the
 * hidden layers tell single points apart, and with those these terms would follow the noise. */
#define VALUE_PRECISION 1e4F
/* Gates must cut the held-out error, most of which is noise, to this share. */
#define CLEAR_GAIN 0.98
/* Of the progress: the trials take twice the steps of the last training. */
#define TRIAL_SHARE (2.0 / 3)

typedef struct fitter {
    jf_pool pool;
    const jf_regression *problem;
    double gain;
    jf_jump_network network; /* the latest; its parameters lie in the pool */
    jf_random random;
    uint32_t *taught,
        *near_jump; /* the points that it learns from, and those of them near a jump */
    size_t taught_count, near_count;
} fitter;

static void write_inputs(const jf_points *points, size_t point, float *inputs) {
    memcpy(inputs, points->inputs + point * points->dimensions,
           points->dimensions * sizeof *inputs);
}

static size_t draw_point(void *context, bool near_jump, float *inputs) {
    fitter *f = context;
    const size_t point = near_jump && f->near_count > 0
                             ? f->near_jump[jf_random_index(&f->random, f->near_count)]
                             : f->taught[jf_random_index(&f->random, f->taught_count)];
    write_inputs(&f->problem->points, point, inputs);
    return point;
}

static float judge_point(void *context, size_t point, const float *terms, float *slopes) {
    const fitter *f = context;
    const jf_regression *problem = f->problem;
    const jf_jump_block *block = &f->network.block;
    const jf_gate_set open = problem->sides.open[point];
    const float error = jf_jump_block_output(block, terms, open) - problem->points.y[point];
    jf_jump_block_backward(block, open, problem->weights[point] * error, slopes);
    /* On a line the gates are set, not trained: their positions are known exactly. */
    for (size_t k = 0; problem->points.dimensions > 1 && k < block->gates; k++)
        slopes[jf_gate_term(k)] =
            GATE_WEIGHT *
            jf_cross_entropy_slope(GATE_GAIN * terms[jf_gate_term(k)], jf_gate_is_open(open, k));
    return problem->weights[point] * error * error;
}

/* Point i belongs to fold i % FOLDS. */
static jumpfit_status train(fitter *f, size_t gates, size_t held_fold,
                            const jumpfit_options *options) {
    const jf_regression *problem = f->problem;
    f->taught_count = f->near_count = 0;
    for (uint32_t i = 0; i < problem->points.count; i++) {
        if (i % FOLDS == held_fold)
            continue;
        f->taught[f->taught_count++] = i;
        if (gates > 0 && problem->sides.near_jump[i])
            f->near_jump[f->near_count++] = i;
    }
    const jf_jump_shape shape = {.inputs = problem->points.dimensions,
                                 .window = 1,
                                 .width = (size_t)jf_option(options, JUMPFIT_OPTION_WIDTH, 32),
                                 .depth = (size_t)jf_option(options, JUMPFIT_OPTION_DEPTH, 3),
                                 .gates = gates,
                                 JF_REGRESSOR_ACTIVATIONS};
    f->random = jf_random_stream((uint64_t)jf_option(options, JUMPFIT_OPTION_SEED, 0), 0);
    JF_TRY(jf_jump_network_create(shape, f->gain, &f->random, &f->pool, &f->network));
    for (size_t k = 0; shape.inputs == 1 && k < gates; k++)
        jf_jump_network_set_step(&f->network, k, problem->positions[k], problem->heights[k]);
    const float ridge = VALUE_PRECISION / (float)f->taught_count;
    const jf_lesson lesson = {.steps = JF_REGRESSOR_STEPS,
                              .batch_size = JF_REGRESSOR_BATCH_SIZE,
                              .learning_rate = JF_REGRESSOR_LEARNING_RATE,
                              .value_ridge = gates > 0 && shape.inputs > 1 ? ridge : 0,
                              .constant_heights = problem->unkinked,
                              .draw = draw_point,
                              .judge = judge_point,
                              .context = f};
    return jf_jump_network_train(&f->network, lesson, options);
}

/* Adds the weighted absolute errors over one fold. Squares would favour blurring a jump wherever
 * its place is in doubt. */
static jumpfit_status add_errors(fitter *f, size_t fold, const jumpfit_options *options,
                                 double *sum) {
    const jf_points *points = &f->problem->points;
    const jf_jump_block *block = &f->network.block;
    jf_jump_pass pass;
    JF_TRY(jf_jump_pass_create(&f->network, points->count, &f->pool, &pass));
    for (size_t first = fold; first < points->count; first += FOLDS * pass.capacity) {
        const size_t count = jf_min_size(pass.capacity, (points->count - first - 1) / FOLDS + 1);
        for (size_t e = 0; e < count; e++)
            write_inputs(points, first + e * FOLDS, jf_view_row(pass.inputs, e));
        jf_jump_pass_forward(&pass, count);
        for (size_t e = 0; e < count; e++) {
            const size_t point = first + e * FOLDS;
            const float *terms = jf_view_row(pass.terms, e);
            const jf_gate_set open = jf_jump_block_open_gates(block, terms, NULL);
            const float error = jf_jump_block_output(block, terms, open) - points->y[point];
            *sum += f->problem->weights[point] * fabsf(error);
        }
        JF_TRY(jf_report_progress(options, 1, NAN));
    }
    return JUMPFIT_OK;
}

/* Cross-validation. Half of the points get half of the steps, so a trial overfits as the last
 * training will. */
static jumpfit_status try_gates(fitter *f, const jumpfit_options *options, bool *help) {
    const double steps = ceil(jf_option(options, JUMPFIT_OPTION_STEPS, JF_REGRESSOR_STEPS) / FOLDS);
    const double share = TRIAL_SHARE / (2 * FOLDS);
    double errors[2] = {0}; /* without gates and with them */
    double done = 0;
    for (size_t fold = 0; fold < FOLDS; fold++)
        for (size_t gated = 0; gated < 2; gated++) {
            jf_stage stage;
            jumpfit_options *trial = jf_stage_begin(&stage, options, done, done + share);
            done += share;
            JF_TRY(jumpfit_options_set(trial, JUMPFIT_OPTION_STEPS, steps));
            JF_TRY(train(f, gated ? f->problem->sides.gates : 0, fold, trial));
            JF_TRY(add_errors(f, fold, trial, &errors[gated]));
        }
    *help = errors[1] < CLEAR_GAIN * errors[0];
    return JUMPFIT_OK;
}

/* Whether the 16 points around one span over a quarter of each axis. A steep slope then looks like
 * a jump, and the place of a true jump is known only roughly. */
static bool are_sparse(const jf_points *points) {
    return points->dimensions > 1 &&
           (double)points->count < 16 * pow(4, (double)points->dimensions);
}

static jumpfit_status fit(fitter *f, const jumpfit_options *options) {
    const jf_points *points = &f->problem->points;
    f->taught = JF_NEW(&f->pool, uint32_t, points->count);
    f->near_jump = JF_NEW(&f->pool, uint32_t, points->count);
    JF_TRY(jf_pool_status(&f->pool));
    /* The first layer starts with waves about as fine as those of y. Among several inputs the
     * probes lie farther apart, and see half of the slope. */
    double slope;
    JF_TRY(jf_typical_slope(points, &slope));
    f->gain = jf_min(jf_max(points->dimensions > 1 ? 2 * slope : slope, LEAST_GAIN), MOST_GAIN);
    const size_t gates = f->problem->sides.gates;
    if (gates == 0 || !are_sparse(points))
        return train(f, gates, NO_FOLD, options);
    bool help = false;
    JF_TRY(try_gates(f, options, &help));
    jf_stage stage;
    return train(f, help ? gates : 0, NO_FOLD, jf_stage_begin(&stage, options, TRIAL_SHARE, 1));
}

jumpfit_status jf_fit_regression(const jf_regression *problem, const jumpfit_options *options,
                                 jf_pool *pool, jf_jump_network *network) {
    fitter f = {.problem = problem};
    jumpfit_status status = fit(&f, options);
    if (status == JUMPFIT_OK) {
        *network = f.network;
        status = jf_jump_network_move(network, pool);
    }
    jf_pool_free(&f.pool);
    return status;
}
