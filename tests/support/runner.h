/* What every Check program shares. */
#ifndef TESTS_RUNNER_H
#define TESTS_RUNNER_H

#include <check.h>
#include <jumpfit/status.h>
#include <string.h>

/* Each test program defines this and adds its tests with tcase_add_test. */
void register_tests(TCase *tests);

#define assert_ok(call) ck_assert_msg((call) == JUMPFIT_OK, "%s", jumpfit_error_message())

/* The call must fail with `status` and a message that contains `cause`. */
#define assert_refused(call, status, cause)                                                        \
    do {                                                                                           \
        ck_assert_int_eq((call), (status));                                                        \
        ck_assert_msg(strstr(jumpfit_error_message(), (cause)), "'%s' does not mention '%s'",      \
                      jumpfit_error_message(), (cause));                                           \
    } while (0)

#endif
