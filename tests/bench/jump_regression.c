/* Jump regression against a plain network and a Heaviside-only one of the same size and training.
 *
 *     jump_regression [seeds [problem ...]]
 *
 * Each seed draws new samples and new initial weights. Errors are mean absolute errors against the
 * true function at fresh points; "near" is within 2% of the unit range of a jump. */
#include "core/random.h"
#include "core/status.h"
#include "nn/adam.h"
#include "regress/regressor.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_SAMPLES = 8000, MOST_INPUTS = 3, FRESH_POINTS = 200000 };

#define NEAR 0.02

/* A function on the unit cube, which also stores the distance to its nearest jump. */
typedef double (*function)(const double *x, double *distance);

static double sine(const double *x, double *distance) {
    *distance = fabs(x[0] - 0.5);
    return sin(10 * (x[0] - 0.5)) + (x[0] > 0.5);
}

static double curve(const double *x, double *distance) {
    *distance = fmin(fabs(x[0] - 0.2), fmin(fabs(x[0] - 0.45), fabs(x[0] - 0.8)));
    return cos(7 * x[0]) + x[0] * x[0] + 0.8 * (x[0] > 0.2) - (x[0] > 0.45) * (0.6 + x[0]) +
           1.5 * (x[0] > 0.8);
}

static double hills(const double *x) { return sin(4 * x[0]) * cos(3 * x[1]); }

static double circle(const double *x, double *distance) {
    const double radius = hypot(x[0] - 0.5, x[1] - 0.5);
    *distance = fabs(radius - 0.3);
    return hills(x) + (radius < 0.3);
}

static double square(const double *x, double *distance) {
    const double radius = fmax(fabs(x[0] - 0.45), fabs(x[1] - 0.55));
    *distance = fabs(radius - 0.25);
    return hills(x) - (radius < 0.25);
}

static double two_discs(const double *x, double *distance) {
    const double first = hypot(x[0] - 0.3, x[1] - 0.3) - 0.2;
    const double second = hypot(x[0] - 0.72, x[1] - 0.7) - 0.17;
    *distance = fmin(fabs(first), fabs(second));
    return hills(x) + (first < 0) - 0.7 * (second < 0);
}

/* The jump's height passes through zero. */
static double twisted_fault(const double *x, double *distance) {
    const double across = x[1] - 0.5 - 0.15 * sin(6 * x[0]);
    *distance = fabs(across) / hypot(1, 0.9 * cos(6 * x[0]));
    return hills(x) + (across > 0) * (3 * x[0] - 1);
}

static double ball(const double *x, double *distance) {
    const double radius = hypot(hypot(x[0] - 0.5, x[1] - 0.5), x[2] - 0.5);
    *distance = fabs(radius - 0.35);
    return hills(x) + x[2] + (radius < 0.35);
}

static const struct problem {
    const char *name;
    function truth;
    size_t inputs, samples;
    double noise;
} problems[] = {
    {"sine", sine, 1, 4000, 0},           {"noisy-sine", sine, 1, 4000, 0.05},
    {"curve", curve, 1, 4000, 0},         {"noisy-curve", curve, 1, 4000, 0.05},
    {"circle", circle, 2, 8000, 0},       {"noisy-circle", circle, 2, 8000, 0.05},
    {"square", square, 2, 8000, 0},       {"two-discs", two_discs, 2, 8000, 0},
    {"fault", twisted_fault, 2, 8000, 0}, {"ball", ball, 3, 8000, 0},
};

typedef struct trial {
    const struct problem *problem;
    double inputs[MOST_SAMPLES * MOST_INPUTS], y[MOST_SAMPLES];
    jf_random random;
    jumpfit_regressor *steps_only;
    jf_gate_set open[MOST_SAMPLES]; /* its gates at each sample */
} trial;

typedef struct errors {
    double near, elsewhere;
} errors;

static void check(jumpfit_status status) {
    if (status != JUMPFIT_OK) {
        (void)fprintf(stderr, "%s\n", jumpfit_error_message());
        exit(1);
    }
}

static void draw_inputs(jf_random *random, size_t count, double *inputs) {
    for (size_t i = 0; i < count; i++)
        inputs[i] = jf_random_uniform(random, 0, 1);
}

static errors measure(const struct problem *problem, jumpfit_regressor *regressor) {
    static double inputs[FRESH_POINTS * MOST_INPUTS];
    static double values[FRESH_POINTS];
    jf_random random = jf_random_stream(0, 2);
    draw_inputs(&random, FRESH_POINTS * problem->inputs, inputs);
    check(jumpfit_regressor_predict(regressor, inputs, FRESH_POINTS, problem->inputs, values));
    double sums[2] = {0};
    double counts[2] = {0};
    for (size_t i = 0; i < FRESH_POINTS; i++) {
        double distance;
        const double error = values[i] - problem->truth(inputs + i * problem->inputs, &distance);
        sums[distance > NEAR] += fabs(error);
        counts[distance > NEAR]++;
    }
    return (errors){sums[0] / counts[0], sums[1] / counts[1]};
}

static jumpfit_regressor *train(const trial *t, uint64_t seed, double gates) {
    jumpfit_options options = {0};
    check(jumpfit_options_set(&options, JUMPFIT_OPTION_SEED, (double)seed));
    check(jumpfit_options_set(&options, JUMPFIT_OPTION_GATES, gates));
    jumpfit_regressor *regressor;
    check(jumpfit_regressor_train(t->inputs, t->y, NULL, t->problem->samples, t->problem->inputs,
                                  &options, &regressor));
    return regressor;
}

/* The step passes no gradient, so the layers below it keep their random start and only the
 * constant and the heights learn. Those are the block's biases. */
static double steps_only_gradient(size_t step, size_t shard, size_t worker, float *gradient,
                                  void *context) {
    (void)step, (void)shard, (void)worker;
    trial *t = context;
    const jf_jump_network *network = &t->steps_only->network;
    const float *biases = network->parameters + jf_conv_bias_offset(&network->block.dense);
    const jf_scaling of_y = t->steps_only->scalings[t->problem->inputs];
    for (size_t e = 0; e < JF_REGRESSOR_BATCH_SIZE; e++) {
        const size_t i = jf_random_index(&t->random, t->problem->samples);
        const float error =
            jf_jump_block_output(&network->block, biases, t->open[i]) - jf_scaled(of_y, t->y[i]);
        float slopes[1 + 2 * JF_MAX_GATES];
        jf_jump_block_backward(&network->block, t->open[i], error / JF_REGRESSOR_BATCH_SIZE,
                               slopes);
        for (size_t term = 0; term < network->block.dense.outputs; term++)
            gradient[term] += slopes[term];
    }
    return 0;
}

/* The hidden layers of `model`, then one step per hidden unit, each cutting through a sample. */
static void place_random_steps(trial *t, const jumpfit_regressor *model) {
    jf_jump_network *network = &t->steps_only->network;
    jf_jump_shape shape = model->network.shape;
    shape.gates = shape.width;
    memcpy(t->steps_only->scalings, model->scalings, sizeof model->scalings);
    check(jf_jump_network_create(shape, 2, &t->random, &t->steps_only->pool, network));
    const jf_conv *dense = &network->block.dense;
    for (size_t feature = 0; feature < shape.width; feature++)
        for (size_t k = 0; k < shape.gates; k++)
            network->parameters[dense->offset + feature * dense->outputs + jf_gate_term(k)] =
                (float)jf_random_normal(&t->random);
    jf_jump_pass pass;
    check(jf_jump_pass_create(network, 1, &t->steps_only->pool, &pass));
    for (size_t i = t->problem->samples + shape.gates; i-- > 0;) {
        const size_t sample = i % t->problem->samples;
        for (size_t c = 0; c < shape.inputs; c++)
            pass.inputs.data[c] =
                jf_scaled(model->scalings[c], t->inputs[sample * shape.inputs + c]);
        jf_jump_pass_forward(&pass, 1);
        if (i > sample)
            network->parameters[jf_conv_bias_offset(dense) + jf_gate_term(sample)] =
                -pass.terms.data[jf_gate_term(sample)];
        else
            t->open[i] = jf_jump_block_open_gates(&network->block, pass.terms.data, NULL);
    }
}

static jumpfit_regressor *train_steps_only(trial *t, const jumpfit_regressor *model) {
    t->steps_only = jf_regressor_new();
    if (!t->steps_only)
        exit(1);
    place_random_steps(t, model);
    const jf_jump_network *network = &t->steps_only->network;
    const jf_training training = {.parameters = network->parameters +
                                                jf_conv_bias_offset(&network->block.dense),
                                  .parameter_count = network->block.dense.outputs,
                                  .steps = JF_REGRESSOR_STEPS,
                                  .learning_rate = JF_REGRESSOR_LEARNING_RATE,
                                  .shards = 1,
                                  .workers = 1,
                                  .shard_gradient = steps_only_gradient,
                                  .context = t};
    check(jf_minimize(&training, NULL));
    return t->steps_only;
}

enum { JUMP, PLAIN, STEPS_ONLY, NETWORKS };

static void run_trial(const struct problem *problem, uint64_t seed, errors *found,
                      double *seconds) {
    static trial t;
    t.problem = problem;
    t.random = jf_random_stream(seed, 1);
    draw_inputs(&t.random, problem->samples * problem->inputs, t.inputs);
    for (size_t i = 0; i < problem->samples; i++) {
        double distance;
        t.y[i] = problem->truth(t.inputs + i * problem->inputs, &distance) +
                 problem->noise * jf_random_normal(&t.random);
    }
    const clock_t start = clock();
    jumpfit_regressor *networks[NETWORKS] = {train(&t, seed, JF_MAX_GATES)};
    *seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
    networks[PLAIN] = train(&t, seed, 0);
    networks[STEPS_ONLY] = train_steps_only(&t, networks[PLAIN]);
    for (size_t n = 0; n < NETWORKS; n++) {
        found[n] = measure(problem, networks[n]);
        jumpfit_regressor_free(networks[n]);
    }
}

static void report(const struct problem *problem, size_t seeds) {
    errors mean[NETWORKS] = {{0}};
    errors worst = {0};
    size_t passed = 0;
    double seconds = 0;
    for (size_t seed = 0; seed < seeds; seed++) {
        errors found[NETWORKS];
        run_trial(problem, seed, found, &seconds);
        for (size_t n = 0; n < NETWORKS; n++) {
            mean[n].near += found[n].near / (double)seeds;
            mean[n].elsewhere += found[n].elsewhere / (double)seeds;
        }
        const errors ratio = {found[JUMP].near / found[PLAIN].near,
                              found[JUMP].elsewhere / found[PLAIN].elsewhere};
        worst = (errors){fmax(worst.near, ratio.near), fmax(worst.elsewhere, ratio.elsewhere)};
        passed += ratio.near <= 0.2 && ratio.elsewhere <= 1.5;
    }
    printf("%-13s", problem->name);
    for (size_t n = 0; n < NETWORKS; n++)
        printf("  %.4f %.4f", mean[n].near, mean[n].elsewhere);
    printf("   %5.2f %5.2f  %2zu of %-2zu  %7.1f\n", worst.near, worst.elsewhere, passed, seeds,
           seconds / (double)seeds);
    (void)fflush(stdout);
}

int main(int argc, char **argv) {
    const size_t seeds = argc > 1 ? strtoul(argv[1], NULL, 10) : 10;
    puts("Each pair is near, elsewhere. A seed passes with ratios of at most 0.2 and 1.5.");
    printf("%-13s  %-13s  %-13s  %-13s   %-11s  %-8s  %s\n", "problem", "jump block", "plain",
           "steps only", "worst ratio", "passed", "seconds");
    for (size_t p = 0; seeds > 0 && p < sizeof problems / sizeof *problems; p++) {
        bool chosen = argc <= 2;
        for (int a = 2; a < argc; a++)
            chosen |= strcmp(argv[a], problems[p].name) == 0;
        if (chosen)
            report(&problems[p], seeds);
    }
    return 0;
}
