/* The tally against its formula in logarithms, with every kernel that this processor has. */
#include "core/options.h"
#include "core/random.h"
#include "joint/tally.h"
#include "support/runner.h"

#include <math.h>

enum { CHANNELS = 203, GAPS = 37, STRIDE = GAPS + JF_TALLY_BLOCK, FIRST = 2 };

static float votes[CHANNELS * STRIDE];
static float infos[CHANNELS * STRIDE];

static const jf_kinds kinds = {
    .variances = {0.09, 0.8, 7, 65},
    .each = {{0.85, 0, 0.1}, {0.85, 3, 2}, {0.3, 1, 0.1}, {0.01, 2, 0.5}, {0.001, 3, 0.1}},
    .count = 5};

/* From noise alone in the first gaps to jumps far past the range of a float in the last. */
static jf_ballots draw_ballots(size_t count) {
    jf_random random = jf_random_stream(1, count);
    for (size_t k = 0; k < count; k++)
        for (size_t gap = 0; gap < GAPS; gap++) {
            const bool tells = jf_random_index(&random, 10) > 0;
            const double size = k % (1 + gap % 7) == 0 ? pow(1.3, (double)gap - 12) : 0;
            votes[k * STRIDE + gap] = tells ? (float)((1 + size) * jf_random_normal(&random)) : 0;
            infos[k * STRIDE + gap] = tells ? (float)exp(jf_random_uniform(&random, -1, 7)) : 0;
        }
    return (jf_ballots){votes, infos, count, STRIDE};
}

static double log_sum(double a, double b) { return fmax(a, b) + log1p(exp(-fabs(a - b))); }

/* A vote has variance 1 without a jump, and 1 + N v with one. */
static double expected_log(size_t count, size_t gap) {
    double total = -INFINITY;
    for (const jf_kind *kind = kinds.each; kind < kinds.each + kinds.count; kind++) {
        double sum = log(kind->rate);
        for (size_t k = 0; k < count; k++) {
            const double square = pow(votes[k * STRIDE + gap], 2);
            const double variance = 1 + infos[k * STRIDE + gap] * kinds.variances[kind->size];
            sum += log_sum(log1p(-kind->share),
                           log(kind->share) + (square - square / variance - log(variance)) / 2);
        }
        total = log_sum(total, sum);
    }
    return total;
}

static bool run(jumpfit_kernel kernel, const jf_ballots *ballots, double *logs) {
    jumpfit_options *options = NULL;
    assert_ok(jumpfit_options_create(&options));
    const bool available =
        jumpfit_options_set(options, JUMPFIT_OPTION_KERNEL, kernel) == JUMPFIT_OK;
    if (available)
        JF_CHOOSE_KERNEL(jf_tally, jf_kernel(options))(ballots, &kinds, FIRST, GAPS - 1, logs);
    jumpfit_options_free(options);
    return available;
}

static const size_t counts[] = {1, 4, 7, CHANNELS};

START_TEST(the_tally_equals_its_formula) {
    const jf_ballots ballots = draw_ballots(counts[_i]);
    double logs[GAPS] = {0};
    ck_assert(run(JUMPFIT_KERNEL_PORTABLE, &ballots, logs));
    for (size_t gap = 0; gap < GAPS; gap++) {
        const double expected = gap < FIRST || gap == GAPS - 1 ? 0 : expected_log(counts[_i], gap);
        ck_assert_double_eq_tol(logs[gap], expected, 1e-3 + 1e-5 * fabs(expected));
    }
}
END_TEST

START_TEST(all_kernels_give_the_same_bits) {
    const jf_ballots ballots = draw_ballots(counts[_i]);
    double portable[GAPS] = {0};
    ck_assert(run(JUMPFIT_KERNEL_PORTABLE, &ballots, portable));
    for (jumpfit_kernel kernel = JUMPFIT_KERNEL_BEST; kernel <= JUMPFIT_KERNEL_NEON; kernel++) {
        double logs[GAPS] = {0};
        if (run(kernel, &ballots, logs))
            ck_assert_mem_eq(logs, portable, sizeof logs);
    }
}
END_TEST

void register_tests(TCase *tests) {
    const int count = sizeof counts / sizeof *counts;
    tcase_add_loop_test(tests, the_tally_equals_its_formula, 0, count);
    tcase_add_loop_test(tests, all_kernels_give_the_same_bits, 0, count);
}
