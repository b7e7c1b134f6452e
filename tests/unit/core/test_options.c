#include "core/options.h"
#include "support/runner.h"

#include <math.h>

START_TEST(a_refused_value_changes_nothing) {
    jumpfit_options *options;
    double value;
    assert_ok(jumpfit_options_create(&options));
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_COUNT, 3));
    assert_refused(jumpfit_options_set(options, JUMPFIT_OPTION_COUNT, 1.5), JUMPFIT_ERROR_ARGUMENT,
                   "count is 1.5");
    assert_refused(jumpfit_options_set(options, JUMPFIT_OPTION_PERIOD, NAN), JUMPFIT_ERROR_ARGUMENT,
                   "period is nan");
    assert_refused(jumpfit_options_set(options, (jumpfit_option)2, 0), JUMPFIT_ERROR_ARGUMENT,
                   "key 2");
    assert_ok(jumpfit_options_get(options, JUMPFIT_OPTION_COUNT, &value));
    ck_assert_double_eq(value, 3);
    assert_ok(jumpfit_options_unset(options, JUMPFIT_OPTION_COUNT));
    assert_ok(jumpfit_options_get(options, JUMPFIT_OPTION_COUNT, &value));
    ck_assert_double_nan(value);
    jumpfit_options_free(options);
}
END_TEST

START_TEST(the_reported_range_is_the_accepted_one) {
    jumpfit_options *options;
    double lowest;
    double highest;
    assert_ok(jumpfit_options_create(&options));
    assert_ok(jumpfit_option_range(JUMPFIT_OPTION_THREADS, &lowest, &highest));
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_THREADS, lowest));
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_THREADS, highest));
    assert_refused(jumpfit_options_set(options, JUMPFIT_OPTION_THREADS, highest + 1),
                   JUMPFIT_ERROR_ARGUMENT, "threads");
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_KERNEL, JUMPFIT_KERNEL_PORTABLE));
    ck_assert_str_eq(jumpfit_kernel_name(options), "portable");
    jumpfit_options_free(options);
}
END_TEST

START_TEST(positions_are_sorted_and_checked) {
    jumpfit_options *options;
    assert_ok(jumpfit_options_create(&options));
    assert_ok(jumpfit_options_set_positions(options, (double[]){5, 2}, 2));
    assert_refused(jumpfit_options_set_positions(options, (double[]){1, 1}, 2),
                   JUMPFIT_ERROR_ARGUMENT, "twice");
    assert_refused(jumpfit_options_set_positions(options, (double[]){NAN}, 1),
                   JUMPFIT_ERROR_ARGUMENT, "finite");
    ck_assert_double_eq(options->positions[0], 2);
    ck_assert_double_eq(options->positions[1], 5);
    jumpfit_options_free(options);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, a_refused_value_changes_nothing);
    tcase_add_test(tests, the_reported_range_is_the_accepted_one);
    tcase_add_test(tests, positions_are_sorted_and_checked);
}
