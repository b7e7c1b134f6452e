#include "nn/activation.h"
#include "nn/adam.h"
#include "nn/conv.h"
#include "support/runner.h"

#include <math.h>

/* Large enough for the product to be split along all three of its sides. */
enum { INPUTS = 70, OUTPUTS = 30, MOST_TAPS = 5, ROWS = 110, SIZE = INPUTS * MOST_TAPS * ROWS };
static const size_t lengths[] = {1, 7, ROWS - 8};
static const jf_sequences sequences = {3, 0, lengths};

static float parameters[SIZE], in[SIZE], out[SIZE], scratch[SIZE];

static void fill(float *values, uint64_t seed) {
    jf_random random = jf_random_stream(seed, 0);
    for (size_t i = 0; i < SIZE; i++)
        values[i] = (float)jf_random_uniform(&random, -1, 1);
}

static jf_conv layer(int kind) {
    size_t count = 3;
    fill(parameters, 1);
    fill(in, 2);
    if (kind == 0)
        return jf_dense(INPUTS, OUTPUTS, &count);
    return kind == 1 ? jf_conv_centred(INPUTS, OUTPUTS, MOST_TAPS, &count)
                     : jf_conv_causal(INPUTS, OUTPUTS, 3, 4, &count);
}

static double by_definition(const jf_conv *conv, size_t row, size_t output) {
    const long first = row < 1 ? 0 : row < 8 ? 1 : 8;
    const long end = row < 1 ? 1 : row < 8 ? 8 : ROWS;
    const long anchor = (long)(conv->causal ? conv->taps - 1 : conv->taps / 2);
    double sum = parameters[jf_conv_bias_offset(conv) + output];
    for (size_t tap = 0; tap < conv->taps; tap++) {
        const long source = (long)row + ((long)tap - anchor) * (long)conv->dilation;
        for (size_t i = 0; source >= first && source < end && i < INPUTS; i++)
            sum += (double)in[(size_t)source * (INPUTS + 1) + i] *
                   parameters[conv->offset + (i * conv->taps + tap) * OUTPUTS + output];
    }
    return sum;
}

START_TEST(convolution_follows_its_definition) {
    const jf_conv conv = layer(_i);
    jf_conv_forward(&conv, parameters, sequences, (jf_view){in, INPUTS + 1},
                    (jf_view){out, OUTPUTS + 2}, scratch);
    double worst = 0;
    for (size_t row = 0; row < ROWS; row++)
        for (size_t o = 0; o < OUTPUTS; o++)
            worst = fmax(worst, fabs(out[row * (OUTPUTS + 2) + o] - by_definition(&conv, row, o)));
    ck_assert_double_lt(worst, 1e-4);
}
END_TEST

/* The sum of the outputs, weighted by `out`. */
static double weighted_output(const jf_conv *conv) {
    double sum = 0;
    for (size_t k = 0; k < (size_t)ROWS * OUTPUTS; k++)
        sum += out[k] * by_definition(conv, k / OUTPUTS, k % OUTPUTS);
    return sum;
}

START_TEST(backward_pass_gives_the_slopes) {
    static float gradient[SIZE];
    static float in_gradient[SIZE];
    memset(gradient, 0, sizeof gradient);
    memset(in_gradient, 0, sizeof in_gradient);
    const jf_conv conv = layer(_i / 2);
    fill(out, 3);
    jf_conv_backward(&conv, parameters, sequences, (jf_view){in, INPUTS + 1},
                     (jf_view){out, OUTPUTS}, (jf_view){in_gradient, INPUTS + 1}, gradient,
                     scratch);
    /* The layer is linear in each of the two, so a whole step in any direction is exact. */
    float *moved = _i % 2 ? in : parameters;
    const float *slopes = _i % 2 ? in_gradient : gradient;
    fill(scratch, 4);
    double predicted = weighted_output(&conv);
    for (size_t i = 0; i < SIZE; i++) {
        moved[i] += scratch[i];
        predicted += (double)slopes[i] * scratch[i];
    }
    ck_assert_double_eq_tol(weighted_output(&conv), predicted, 1e-2);
}
END_TEST

START_TEST(triangle_has_the_papers_shape) {
    const float points[][2] = {{-1, 0}, {0.25F, 0.25F}, {1, 1}, {1.5F, 0.5F}, {3, 0}, {NAN, 0}};
    for (size_t k = 0; k < sizeof points / sizeof *points; k++)
        ck_assert_float_eq(jf_triangle(points[k][0]), points[k][1]);
}
END_TEST

/* (p - 3)^2 / 2 */
static double bowl(size_t step, size_t shard, size_t worker, float *gradient, void *context) {
    (void)step, (void)shard, (void)worker;
    *gradient = *(const float *)context - 3;
    return *gradient * *gradient / 2;
}

START_TEST(adam_finds_a_minimum_and_reports_divergence) {
    float position = 0;
    const jf_training training = {.parameters = &position,
                                  .parameter_count = 1,
                                  .steps = 500,
                                  .learning_rate = 0.05,
                                  .shards = 2,
                                  .workers = 1,
                                  .shard_gradient = bowl,
                                  .context = &position};
    assert_ok(jf_minimize(&training, NULL));
    ck_assert_float_eq_tol(position, 3, 1e-3F);
    position = INFINITY;
    assert_refused(jf_minimize(&training, NULL), JUMPFIT_ERROR_NUMERIC, "diverged");
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, convolution_follows_its_definition, 0, 3);
    tcase_add_loop_test(tests, backward_pass_gives_the_slopes, 0, 6);
    tcase_add_test(tests, triangle_has_the_papers_shape);
    tcase_add_test(tests, adam_finds_a_minimum_and_reports_divergence);
}
