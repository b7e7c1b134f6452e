#include "samples.h"

enum { CAPACITY = 4000 };

static double flat[CAPACITY];
static double again[CAPACITY];

static jumpfit_spline *fit_example(void) {
    make_samples(60, wave_with_jump, 0.1);
    for (size_t i = 0; i < samples.count; i++)
        samples.y[i] += sin(2 * M_PI * samples.x[i] / 0.1);
    samples.y[40] += 9;
    set_option(JUMPFIT_OPTION_PERIOD, 0.1);
    set_positions(&(double){0.4}, 1);
    return fit_samples();
}

START_TEST(a_spline_survives_the_round_trip) {
    jumpfit_spline *spline = fit_example();
    jumpfit_spline *copy = NULL;
    size_t count = 0;
    assert_ok(jumpfit_spline_export(spline, NULL, 0, &count));
    assert_refused(jumpfit_spline_export(spline, flat, count - 1, &count), JUMPFIT_ERROR_ARGUMENT,
                   "capacity");
    assert_ok(jumpfit_spline_export(spline, flat, count, &count));
    assert_ok(jumpfit_spline_import(flat, count, &copy));
    assert_ok(jumpfit_spline_export(copy, again, CAPACITY, &count));
    ck_assert_mem_eq(flat, again, count * sizeof *flat);
    double results[2][3][60];
    for (int k = 0; k < 2; k++) {
        const jumpfit_spline *either = k ? copy : spline;
        assert_ok(jumpfit_spline_band(either, samples.x, 60, 0.9, results[k][0], results[k][1]));
        assert_ok(jumpfit_spline_remove_jumps(either, samples.x, samples.y, 60, results[k][2]));
    }
    ck_assert_mem_eq(results[0], results[1], sizeof results[0]);
    jumpfit_spline_free(spline);
    jumpfit_spline_free(copy);
}
END_TEST

START_TEST(a_detection_survives_the_round_trip) {
    jumpfit_spline *spline = fit_example();
    const jumpfit_detection *found = jumpfit_spline_detection(spline);
    jumpfit_detection *copy = NULL;
    size_t count = 0;
    assert_ok(jumpfit_detection_export(found, flat, CAPACITY, &count));
    assert_ok(jumpfit_detection_import(flat, count, &copy));
    ck_assert_uint_eq(jumpfit_detection_indices(copy)[0], 23);
    ck_assert_double_eq(jumpfit_detection_noise(copy), jumpfit_detection_noise(found));
    assert_ok(jumpfit_detection_export(copy, again, CAPACITY, &count));
    ck_assert_mem_eq(flat, again, count * sizeof *flat);
    jumpfit_spline_free(spline);
    assert_refused(jumpfit_spline_import(flat, count, &spline), JUMPFIT_ERROR_FORMAT,
                   "not an exported spline");
    jumpfit_detection_free(copy);
    assert_refused(jumpfit_detection_import(NULL, 0, &copy), JUMPFIT_ERROR_ARGUMENT, "values");
    ck_assert_ptr_null(copy);
}
END_TEST

START_TEST(the_idle_count_is_stored) {
    make_samples(60, wave_with_jump, 0.1);
    samples.y[10] = samples.y[11] = -999;
    jumpfit_detection *found = NULL;
    size_t count = 0;
    assert_ok(try_detect(&found));
    assert_ok(jumpfit_detection_export(found, flat, CAPACITY, &count));
    jumpfit_detection_free(found);
    assert_ok(jumpfit_detection_import(flat, count, &found));
    ck_assert_uint_eq(jumpfit_detection_idle_count(found), 2);
    jumpfit_detection_free(found);
}
END_TEST

/* Damage that passes as a number must still give finite values or an error. */
static void assert_harmless(const double *values, size_t count) {
    jumpfit_spline *spline = NULL;
    const jumpfit_status status = jumpfit_spline_import(values, count, &spline);
    ck_assert(status == (spline ? JUMPFIT_OK : JUMPFIT_ERROR_FORMAT));
    const double x[] = {-1, 0.2, 0.4, 0.99, 2};
    double lower[5];
    double upper[5];
    if (jumpfit_spline_band(spline, x, 5, 0.9, lower, upper) == JUMPFIT_OK)
        for (int i = 0; i < 5; i++)
            ck_assert(isfinite(lower[i]) && isfinite(upper[i]));
    jumpfit_spline_free(spline);
}

START_TEST(damage_is_refused_or_harmless) {
    jumpfit_spline *spline = fit_example();
    size_t count = 0;
    assert_ok(jumpfit_spline_export(spline, flat, CAPACITY, &count));
    jumpfit_spline_free(spline);
    assert_refused(jumpfit_spline_import(flat, count + 1, &spline), JUMPFIT_ERROR_FORMAT, "length");
    const double damage[] = {-1, 0, 0.5, 3, 1e8, 1e308};
    for (size_t k = 0; k < count; k++) {
        assert_refused(jumpfit_spline_import(flat, k, &spline), JUMPFIT_ERROR_FORMAT, "truncated");
        const double intact = flat[k];
        flat[k] = NAN;
        assert_refused(jumpfit_spline_import(flat, count, &spline), JUMPFIT_ERROR_FORMAT, "bad");
        for (size_t d = 0; d < sizeof damage / sizeof *damage; d++) {
            flat[k] = damage[d];
            assert_harmless(flat, count);
        }
        flat[k] = intact;
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, a_spline_survives_the_round_trip);
    tcase_add_test(tests, a_detection_survives_the_round_trip);
    tcase_add_test(tests, the_idle_count_is_stored);
    tcase_add_test(tests, damage_is_refused_or_harmless);
}
