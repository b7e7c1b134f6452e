#include "core/cpu.h"
#include "core/options.h"
#include "network/baselines.h"
#include "network/features.h"
#include "network/network.h"
#include "network/network_float.h"
#include "nn/activation.h"
#include "support/runner.h"

#include <jumpfit/jumpfit.h>
#include <math.h>

enum { LONGEST = 1600 }; /* three tiles */
static double x[LONGEST], y[LONGEST], found[LONGEST], expected[LONGEST];

typedef jumpfit_status detector(const jumpfit_series *, const jumpfit_options *, double *);

/* Runs on the first `count` of x and y, and returns the likeliest gap. */
static size_t run(detector *method, const jumpfit_options *options, size_t count, double *odds) {
    jumpfit_series *series;
    assert_ok(jumpfit_series_create(x, y, NULL, count, &series));
    assert_ok(method(series, options, odds));
    jumpfit_series_free(series);
    size_t best = 0;
    double total = 0;
    for (size_t gap = 0; gap + 1 < count; gap++) {
        best = odds[gap] > odds[best] ? gap : best;
        total += odds[gap];
    }
    ck_assert_double_eq_tol(total, 1, 1e-9);
    return best;
}

static size_t network(const jumpfit_options *options, size_t count, double *odds) {
    return run(jf_network_gap_probabilities, options, count, odds);
}

static size_t draw(uint64_t seed, size_t count, double noise) {
    size_t index;
    assert_ok(jumpfit_generate_signal(seed, count, 1.5, noise, x, y, &index));
    return index;
}

static jumpfit_options with(jumpfit_option key, double value) {
    jumpfit_options options = {0};
    assert_ok(jumpfit_options_set(&options, key, value));
    return options;
}

/* A format version 1 file must keep these outputs, which pins the features too. */
START_TEST(a_stored_model_keeps_its_outputs) {
    jumpfit_model *model;
    assert_ok(jumpfit_model_load("tests/models/detector-v1.safetensors", &model));
    jumpfit_options options = with(JUMPFIT_OPTION_FLOAT32, 1);
    options.model = model;
    for (size_t i = 0; i < 12; i++) {
        x[i] = (double)i + 0.3 * sin((double)i);
        y[i] = 0.4 * sin((double)(i * i)) + (i > 5);
    }
    const double stored[11] = {-3.9506, -3.1207, -5.2795, -5.4069, -4.2161, -0.3462,
                               -2.5216, -2.6123, -4.0595, -5.8880, -3.4673};
    network(&options, 12, found);
    for (size_t gap = 0; gap < 11; gap++)
        ck_assert_double_eq_tol(log(found[gap]), stored[gap], 1e-3);
    jumpfit_model_free(model);
}
END_TEST

START_TEST(every_kernel_gives_the_portable_bits) {
    if (!jf_kernel_available((jumpfit_kernel)_i))
        return; /* compare_kernels.c runs these under emulation */
    const jumpfit_options portable = with(JUMPFIT_OPTION_KERNEL, JUMPFIT_KERNEL_PORTABLE);
    const jumpfit_options other = with(JUMPFIT_OPTION_KERNEL, _i);
    for (size_t count = 8; count < 200; count *= 4) {
        draw(count, count, 0.5);
        network(&portable, count, expected);
        network(&other, count, found);
        ck_assert_mem_eq(found, expected, (count - 1) * sizeof *found);
    }
}
END_TEST

START_TEST(eight_bits_stay_close_to_float32) {
    const jumpfit_options exact = with(JUMPFIT_OPTION_FLOAT32, 1);
    for (uint64_t seed = 0; seed < 40; seed++) {
        draw(seed, 40, 0.5);
        network(&exact, 40, expected);
        network(NULL, 40, found);
        for (size_t gap = 0; gap < 39; gap++)
            ck_assert_double_eq_tol(found[gap], expected[gap], 0.04);
    }
}
END_TEST

START_TEST(tiles_leave_no_seam) {
    draw(1, LONGEST, 0.7);
    const jumpfit_model *model;
    assert_ok(jf_model_borrow(NULL, &model));
    jf_pool pool = {0};
    const jf_pass whole = jf_pass_create(model, LONGEST - 1, &pool);
    const jf_profile profile = {x, y, LONGEST};
    const jf_feature_scale scale = jf_feature_scale_of(&profile);
    jf_fill_features(&profile, &scale, 0, LONGEST - 1, whole.features.data);
    jf_run_float(model, (jf_sequences){1, LONGEST - 1, NULL}, &whole);
    for (size_t gap = 0; gap + 1 < LONGEST; gap++)
        expected[gap] = jf_pass_logit(&whole, gap);
    jf_softmax(expected, LONGEST - 1);
    jf_pool_free(&pool);
    jf_model_give_back();
    const jumpfit_options options = with(JUMPFIT_OPTION_FLOAT32, _i);
    network(&options, LONGEST, found);
    double worst = 0;
    for (size_t gap = 0; gap + 1 < LONGEST; gap++)
        worst = fmax(worst, fabs(log(found[gap] / expected[gap])));
    ck_assert_double_lt(worst, _i ? 1e-3 : 0.6);
}
END_TEST

START_TEST(finds_most_jumps_at_the_papers_hardest_noise) {
    int right = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        const size_t index = draw(seed, 40, 0.5);
        right += network(NULL, 40, found) == index;
    }
    ck_assert_int_ge(right, 220); /* the paper has 79% */
}
END_TEST

START_TEST(finds_obvious_jumps_anywhere_in_any_units) {
    const size_t counts[] = {8, 40, LONGEST};
    const double heights[] = {3, -1e12};
    const size_t count = counts[_i];
    const size_t gaps[] = {0, 1, count / 2, count - 2};
    for (size_t k = 0; k < 8; k++) {
        for (size_t i = 0; i < count; i++) {
            x[i] = 1.7e18 + 1e9 * (double)i;
            y[i] = 1e-150 * (5 * sin((double)i / 5) + (i > gaps[k / 2]) * heights[k % 2]);
        }
        ck_assert_uint_eq(network(NULL, count, found), gaps[k / 2]);
    }
}
END_TEST

/* A wide gap in a straight line has by far the largest difference, and is no jump. */
START_TEST(a_hole_in_a_slope_has_no_lead) {
    for (size_t i = 0; i < 20; i++) {
        x[i] = (double)(i < 10 ? i : i + 50);
        y[i] = -x[i];
    }
    const jf_profile profile = {x, y, 20};
    jf_feature_scale scale = jf_feature_scale_of(&profile);
    ck_assert_double_eq_tol(jf_top_lead(&profile, &scale), 0, 1e-9);
    for (size_t i = 10; i < 20; i++)
        y[i] -= 7;
    scale = jf_feature_scale_of(&profile);
    ck_assert_double_eq_tol(jf_top_lead(&profile, &scale), 7, 1e-9);
}
END_TEST

START_TEST(ties_are_averaged_and_their_gaps_closed) {
    detector *const methods[] = {jf_network_gap_probabilities, jf_signature_gap_probabilities,
                                 jf_filter_gap_probabilities};
    draw(2, 20, 0.3);
    run(methods[_i], NULL, 20, expected);
    for (size_t i = 40; i-- > 0;) {
        x[i] = x[i / 2];
        y[i] = y[i / 2] + (i % 2 ? 2 : -2);
    }
    run(methods[_i], NULL, 40, found);
    for (size_t gap = 0; gap < 39; gap++)
        ck_assert_double_eq_tol(found[gap], gap % 2 ? expected[gap / 2] : 0,
                                gap % 2 ? 1e-3 : 1e-300);
}
END_TEST

START_TEST(baselines_answer_to_a_step) {
    for (size_t i = 0; i < 20; i++) {
        x[i] = (double)i;
        y[i] = i > 9;
    }
    /* Responses of 1 2 3 2 1 and of 1 3 3 1, in 19 gaps. */
    ck_assert_uint_eq(run(jf_filter_gap_probabilities, NULL, 20, found), 9);
    ck_assert_double_eq_tol(log(found[9] / found[0]), 9.0 / 19 * 19 / 2, 1e-9);
    run(jf_signature_gap_probabilities, NULL, 20, found);
    ck_assert_double_eq_tol(log(found[9] / found[0]), 9.0 / 20 * 19 / 2, 1e-9);
    ck_assert_double_eq(found[8], found[9]);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, a_stored_model_keeps_its_outputs);
    tcase_add_loop_test(tests, every_kernel_gives_the_portable_bits, JUMPFIT_KERNEL_AVX2,
                        JUMPFIT_KERNEL_NEON + 1);
    tcase_add_test(tests, eight_bits_stay_close_to_float32);
    tcase_add_loop_test(tests, tiles_leave_no_seam, 0, 2);
    tcase_add_test(tests, finds_most_jumps_at_the_papers_hardest_noise);
    tcase_add_loop_test(tests, finds_obvious_jumps_anywhere_in_any_units, 0, 3);
    tcase_add_test(tests, a_hole_in_a_slope_has_no_lead);
    tcase_add_loop_test(tests, ties_are_averaged_and_their_gaps_closed, 0, 3);
    tcase_add_test(tests, baselines_answer_to_a_step);
}
