/* What jumpfit_detect refuses, and how it reports in the caller's rows. */
#include "samples.h"

#define KEY(name) JUMPFIT_OPTION_##name

static const struct conflict {
    struct {
        jumpfit_option key;
        double value;
    } options[3];
    size_t position_count;
    double positions[2];
    jumpfit_status status;
    const char *cause;
} conflicts[] = {
    {{{KEY(COUNT), 1}}, 1, {0.4}, JUMPFIT_ERROR_ARGUMENT, "count is 1, but given positions"},
    {{{KEY(METHOD), 2}}, 1, {0.4}, JUMPFIT_ERROR_ARGUMENT, "method is 2"},
    {{{KEY(METHOD), 1}, {KEY(COUNT), 2}}, 0, {0}, JUMPFIT_ERROR_ARGUMENT, "count is 2"},
    {{{KEY(METHOD), 3}, {KEY(MIN_SIZE), 2}}, 0, {0}, JUMPFIT_ERROR_ARGUMENT, "only the scan"},
    {{{KEY(COUNT), 1}, {KEY(MAX_COUNT), 2}}, 0, {0}, JUMPFIT_ERROR_ARGUMENT, "max_count is 2"},
    {{{KEY(FLOAT32), 1}}, 0, {0}, JUMPFIT_ERROR_ARGUMENT, "only the network"},
    {{{KEY(SEED), 1}}, 0, {0}, JUMPFIT_ERROR_ARGUMENT, "seed is 1"},
    {{{KEY(LAMBDA_RIGHT), 1}}, 0, {0}, JUMPFIT_ERROR_ARGUMENT, "needs both"},
    {{{KEY(LAMBDA_LEFT), 1}, {KEY(LAMBDA_RIGHT), 1}},
     2,
     {0.2, 0.4},
     JUMPFIT_ERROR_ARGUMENT,
     "2 positions"},
    {{{KEY(LAMBDA_LEFT), 1}, {KEY(LAMBDA_RIGHT), 1}, {KEY(COUNT), 3}},
     0,
     {0},
     JUMPFIT_ERROR_ARGUMENT,
     "count is 3"},
    {{{KEY(LAMBDA_LEFT), 1}, {KEY(LAMBDA_RIGHT), 1}, {KEY(PERIOD), 0.2}},
     0,
     {0},
     JUMPFIT_ERROR_ARGUMENT,
     "period is 0.2"},
    {{{KEY(TREND), 1}, {KEY(SMOOTHING), 2}}, 0, {0}, JUMPFIT_ERROR_ARGUMENT, "smoothing is 2"},
    {{{KEY(TREND), 2}, {KEY(KINKS), 1}}, 0, {0}, JUMPFIT_ERROR_ARGUMENT, "no slope"},
    {{{KEY(COUNT), 40}}, 0, {0}, JUMPFIT_ERROR_DATA, "only 39 gaps"},
    {{{KEY(PERIOD), 0.9}}, 0, {0}, JUMPFIT_ERROR_DATA, "too long"},
    {{{KEY(PERIOD), 0.04}}, 0, {0}, JUMPFIT_ERROR_DATA, "too short"},
    {{{0, 0}}, 1, {0}, JUMPFIT_ERROR_DATA, "position 0 needs samples on both sides"},
    {{{0, 0}}, 1, {1.5}, JUMPFIT_ERROR_DATA, "position 1.5"},
    {{{0, 0}}, 2, {0.401, 0.402}, JUMPFIT_ERROR_DATA, "no sample between"},
};

START_TEST(refuses_conflicts) {
    const struct conflict *conflict = &conflicts[_i];
    make_samples(40, wave_with_jump, 0.05);
    for (size_t k = 0; k < 3 && conflict->options[k].key; k++)
        set_option(conflict->options[k].key, conflict->options[k].value);
    if (conflict->position_count > 0)
        set_positions(conflict->positions, conflict->position_count);
    jumpfit_spline *spline = NULL;
    assert_refused(try_fit(&spline), conflict->status, conflict->cause);
}
END_TEST

START_TEST(refuses_what_cannot_be_searched) {
    jumpfit_detection *found = NULL;
    make_samples(7, wave_with_jump, 0.05);
    assert_refused(try_detect(&found), JUMPFIT_ERROR_DATA, "samples: 7");
    make_samples(12, wave_with_jump, 0.05);
    for (size_t i = 0; i < samples.count; i++)
        samples.x[i] = (double)(i % 3);
    assert_refused(try_detect(&found), JUMPFIT_ERROR_DATA, "values of x: 3");
    set_option(KEY(SMOOTHING), 1);
    assert_refused(try_detect(&found), JUMPFIT_ERROR_ARGUMENT, "only a fit");
    assert_refused(jumpfit_detect(NULL, NULL, &found), JUMPFIT_ERROR_ARGUMENT, "series");
    ck_assert_ptr_null(found);
    ck_assert(jumpfit_detection_jump_count(NULL) == 0 && !jumpfit_detection_indices(NULL));
    ck_assert(isnan(jumpfit_detection_noise(NULL)));
}
END_TEST

static double step(double x) { return x > 0.4 ? 30 : 10; }

START_TEST(every_method_finds_a_plain_jump_and_none_in_constant_data) {
    make_samples(40, step, 0.1);
    set_option(KEY(METHOD), _i);
    set_option(KEY(COUNT), 1);
    jumpfit_detection *found = NULL;
    assert_ok(try_detect(&found));
    ck_assert_uint_eq(jumpfit_detection_jump_count(found), 1);
    /* A jump gives two equal fourth differences, so the signature may be one gap off. */
    const size_t index = jumpfit_detection_indices(found)[0];
    ck_assert_double_le(fabs((double)index - 15), _i == JUMPFIT_METHOD_SIGNATURE);
    ck_assert_double_eq_tol(jumpfit_detection_locations(found)[0], ((double)index + 0.5) / 39,
                            1e-12);
    ck_assert_double_le(jumpfit_detection_interval_starts(found)[0], samples.x[index]);
    ck_assert_double_ge(jumpfit_detection_interval_ends(found)[0], samples.x[index + 1]);
    ck_assert_double_ge(jumpfit_detection_probabilities(found)[0], 0.94);
    jumpfit_detection_free(found);

    for (size_t i = 0; i < samples.count; i++)
        samples.y[i] = 3;
    assert_ok(try_detect(&found));
    ck_assert_uint_eq(jumpfit_detection_jump_count(found), 0);
    ck_assert_double_eq(jumpfit_detection_any_probability(found), 0);
    ck_assert_double_eq(jumpfit_detection_noise(found), 0);
    jumpfit_detection_free(found);
}
END_TEST

/* Rows run against x, in ties of three; the jump lies between x = 19 and 20. */
START_TEST(reports_in_the_callers_rows_and_units) {
    static double weights[120];
    make_samples(120, step, 0.1);
    for (size_t i = 0; i < samples.count; i++) {
        const size_t tie = (119 - i) / 3;
        samples.x[i] = (double)tie;
        samples.y[i] += step(samples.x[i] - 19) - samples.truth[i];
        weights[i] = 100;
    }
    samples.weights = weights;
    samples.y[7] = NAN;
    samples.y[100] = samples.y[20] = 60;
    jumpfit_detection *found = NULL;
    assert_ok(try_detect(&found));
    ck_assert_uint_eq(jumpfit_detection_row_count(found), 120);
    ck_assert_uint_eq(jumpfit_detection_skipped_count(found), 1);
    ck_assert_uint_eq(jumpfit_detection_jump_count(found), 1);
    ck_assert_uint_eq(jumpfit_detection_indices(found)[0], 62);
    ck_assert_double_eq(jumpfit_detection_locations(found)[0], 19.5);
    ck_assert_double_eq_tol(jumpfit_detection_noise(found), 1, 0.3);
    const double *probability = jumpfit_detection_gap_probabilities(found);
    ck_assert(probability[62] > 0.99 && probability[61] == 0 && probability[60] == 0);
    ck_assert(probability[7] == 0 && probability[2] == 0);
    ck_assert_uint_eq(jumpfit_detection_outlier_count(found), 2);
    ck_assert_uint_eq(jumpfit_detection_outliers(found)[0], 20);
    ck_assert_uint_eq(jumpfit_detection_outliers(found)[1], 100);
    jumpfit_detection_free(found);
}
END_TEST

START_TEST(a_sample_at_a_given_position_lies_to_its_right) {
    make_samples(40, step, 0.1);
    set_positions((const double[]){samples.x[30], samples.x[16]}, 2);
    jumpfit_detection *found = NULL;
    assert_ok(try_detect(&found));
    ck_assert_uint_eq(jumpfit_detection_indices(found)[0], 15);
    ck_assert_double_eq(jumpfit_detection_locations(found)[1], samples.x[30]);
    ck_assert_double_gt(jumpfit_detection_probabilities(found)[0], 0.99);
    ck_assert_double_lt(jumpfit_detection_probabilities(found)[1], 0.5);
    jumpfit_detection_free(found);
}
END_TEST

static double corner(double x) { return 40 * fabs(x - 0.6); }

START_TEST(kinks_are_followed_always_and_reported_on_request) {
    make_samples(300, corner, 0.05);
    set_option(KEY(TREND), JUMPFIT_TREND_LINEAR);
    set_option(KEY(KINKS), _i);
    jumpfit_spline *spline = fit_samples();
    const jumpfit_detection *found = jumpfit_spline_detection(spline);
    ck_assert_double_lt(rms_error(), 0.02);
    ck_assert_uint_eq(jumpfit_detection_kink_count(found), _i);
    if (_i) {
        ck_assert_double_eq_tol(jumpfit_detection_kink_locations(found)[0], 0.6, 0.004);
        ck_assert_double_gt(jumpfit_detection_kink_probabilities(found)[0], 0.9);
    }
    jumpfit_spline_free(spline);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, refuses_conflicts, 0, sizeof conflicts / sizeof *conflicts);
    tcase_add_test(tests, refuses_what_cannot_be_searched);
    tcase_add_loop_test(tests, every_method_finds_a_plain_jump_and_none_in_constant_data, 0, 4);
    tcase_add_test(tests, reports_in_the_callers_rows_and_units);
    tcase_add_test(tests, a_sample_at_a_given_position_lies_to_its_right);
    tcase_add_loop_test(tests, kinks_are_followed_always_and_reported_on_request, 0, 2);
}
