#include "samples.h"

#include <pthread.h>

enum { SERIES = 12, BAD = 5 };

static const double *x[SERIES];
static const double *y[SERIES];
static size_t lengths[SERIES];

/* Ever longer starts of one series; one of them is too short. */
static void make_batch(size_t count, int threads) {
    make_samples(count, wave_with_jump, 0.1);
    set_option(JUMPFIT_OPTION_THREADS, threads);
    for (size_t k = 0; k < SERIES; k++) {
        x[k] = samples.x;
        y[k] = samples.y;
        lengths[k] = k == BAD ? 3 : count - 10 * (SERIES - 1 - k);
    }
}

START_TEST(each_fit_equals_a_call_of_its_own) {
    make_batch(300, _i);
    jumpfit_batch *batch = NULL;
    assert_ok(jumpfit_fit_many(x, y, NULL, lengths, SERIES, samples.options, &batch));
    ck_assert_uint_eq(jumpfit_batch_count(batch), SERIES);
    for (size_t k = 0; k < SERIES; k++) {
        const jumpfit_spline *together = jumpfit_batch_spline(batch, k);
        jumpfit_spline *alone = NULL;
        samples.count = lengths[k];
        ck_assert_int_eq(jumpfit_batch_status(batch, k), try_fit(&alone));
        ck_assert_str_eq(jumpfit_batch_message(batch, k), k == BAD ? jumpfit_error_message() : "");
        ck_assert_ptr_eq(jumpfit_batch_detection(batch, k), jumpfit_spline_detection(together));
        ck_assert((together == NULL) == (k == BAD));
        if (k != BAD)
            ck_assert_mem_eq(jumpfit_spline_coefficients(together),
                             jumpfit_spline_coefficients(alone),
                             jumpfit_spline_coefficient_count(alone) * sizeof(double));
        jumpfit_spline_free(alone);
    }
    jumpfit_batch_free(batch);
}
END_TEST

START_TEST(detects_without_x) {
    make_batch(300, 2);
    y[0] = NULL;
    jumpfit_batch *batch = NULL;
    assert_ok(jumpfit_detect_many(NULL, y, NULL, lengths, SERIES, NULL, &batch));
    ck_assert_int_eq(jumpfit_batch_status(batch, 0), JUMPFIT_ERROR_ARGUMENT);
    ck_assert_double_eq(jumpfit_detection_locations(jumpfit_batch_detection(batch, 1))[0], 119.5);
    ck_assert_ptr_null(jumpfit_batch_spline(batch, 1));
    ck_assert_int_eq(jumpfit_batch_status(batch, SERIES), JUMPFIT_ERROR_ARGUMENT);
    ck_assert_ptr_null(jumpfit_batch_detection(batch, SERIES));
    jumpfit_batch_free(batch);
}
END_TEST

START_TEST(refuses_bad_options_once) {
    make_batch(300, 2);
    set_option(JUMPFIT_OPTION_LAMBDA_LEFT, 1);
    jumpfit_batch *batch = NULL;
    assert_refused(jumpfit_fit_many(x, y, NULL, lengths, SERIES, samples.options, &batch),
                   JUMPFIT_ERROR_ARGUMENT, "needs both");
    assert_refused(jumpfit_fit_many(x, y, NULL, NULL, SERIES, NULL, &batch), JUMPFIT_ERROR_ARGUMENT,
                   "lengths");
    ck_assert_ptr_null(batch);
    assert_ok(jumpfit_fit_many(NULL, NULL, NULL, NULL, 0, NULL, &batch));
    ck_assert_uint_eq(jumpfit_batch_count(batch), 0);
    jumpfit_batch_free(batch);
}
END_TEST

static int cancel_once_under_way(double fraction, double loss, void *caller) {
    (void)loss;
    ck_assert(pthread_equal(*(pthread_t *)caller, pthread_self()));
    ck_assert_double_lt(fraction, 1);
    return fraction > 0;
}

START_TEST(can_be_cancelled_from_the_calling_thread) {
    make_batch(30000, _i);
    pthread_t caller = pthread_self();
    assert_ok(jumpfit_options_set_progress(samples.options, cancel_once_under_way, &caller));
    jumpfit_batch *batch = NULL;
    assert_refused(jumpfit_fit_many(x, y, NULL, lengths, SERIES, samples.options, &batch),
                   JUMPFIT_CANCELLED, "cancelled");
    ck_assert_ptr_null(batch);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_fit_equals_a_call_of_its_own, 1, 4);
    tcase_add_test(tests, detects_without_x);
    tcase_add_test(tests, refuses_bad_options_once);
    tcase_add_loop_test(tests, can_be_cancelled_from_the_calling_thread, 1, 3);
}
