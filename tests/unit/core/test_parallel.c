#define _GNU_SOURCE
#include "core/parallel.h"
#include "support/runner.h"

#include <sched.h>

START_TEST(the_default_number_of_workers_follows_the_affinity) {
    cpu_set_t allowed;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    ck_assert_uint_eq(jf_worker_count(NULL, CPU_SETSIZE), CPU_COUNT(&allowed));
    CPU_ZERO(&allowed);
    CPU_SET(sched_getcpu(), &allowed);
    ck_assert_int_eq(sched_setaffinity(0, sizeof allowed, &allowed), 0);
    ck_assert_uint_eq(jf_worker_count(NULL, CPU_SETSIZE), 1);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, the_default_number_of_workers_follows_the_affinity);
}
