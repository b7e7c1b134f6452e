/* Under a locale with a decimal comma, which the build makes in the folder LOCPATH. */
#include "jobs.h"
#include "support/runner.h"

#include <locale.h>
#include <stdio.h>

/* Takes the place of the C library's, also for cJSON. That one fills a single record for all
 * threads, so a call races with any thread that has a locale of its own. */
struct lconv *localeconv(void) {
    ck_abort_msg("localeconv was called");
    return NULL;
}

static void assert_comma_is_in_force(void) {
    char text[8];
    (void)snprintf(text, sizeof text, "%g", 2.5);
    ck_assert_str_eq(text, "2,5");
}

static void use_comma(void) {
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
    assert_comma_is_in_force();
}

START_TEST(results_and_files_are_the_same) {
    prepare_jobs();
    const uint64_t expected = expected_digest(&jobs[_i]);
    use_comma();
    ck_assert_msg(expected_digest(&jobs[_i]) == expected, "%s", jobs[_i].name);
    assert_comma_is_in_force();
}
END_TEST

START_TEST(messages_keep_their_decimal_point) {
    use_comma();
    jumpfit_series *series = NULL;
    assert_refused(jumpfit_series_create(NULL, (double[]){1}, (double[]){-2.5}, 1, &series),
                   JUMPFIT_ERROR_DATA, "-2.5");
    assert_comma_is_in_force();
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, results_and_files_are_the_same, 0, job_count);
    tcase_add_test(tests, messages_keep_their_decimal_point);
}
