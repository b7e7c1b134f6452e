/* No more threads are inside OpenBLAS at once than the build in use can take. */
#include "core/lock.h"
#include "core/parallel.h"
#include "support/runner.h"

#include <cblas.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

enum { THREADS = 24, VISITS = 96 };

static const struct {
    char *config;
    int parallel, places;
} builds[] = {
    {"OpenBLAS 0.3.21 DYNAMIC_ARCH Haswell MAX_THREADS=4", OPENBLAS_THREAD, 4},
    {"OpenBLAS 0.3.21 USE_OPENMP Haswell MAX_THREADS=12", OPENBLAS_OPENMP, 12},
    {"OpenBLAS 0.3.21 Haswell SINGLE_THREADED", OPENBLAS_SEQUENTIAL, 1},
    {"OpenBLAS", OPENBLAS_THREAD, 1},
};

static int build;
static atomic_int inside, entered;
static atomic_bool overfull;

extern __typeof__(openblas_get_config) __wrap_openblas_get_config;
extern __typeof__(openblas_get_parallel) __wrap_openblas_get_parallel;

char *__wrap_openblas_get_config(void) { return builds[build].config; }

int __wrap_openblas_get_parallel(void) { return builds[build].parallel; }

/* The first visitors stay until every place is taken, so too few places would hang. */
static void visit(size_t item, size_t worker, void *context) {
    (void)item, (void)worker, (void)context;
    jf_blas_begin();
    entered++;
    if (++inside > builds[build].places)
        overfull = true;
    do
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    while (entered < builds[build].places);
    inside--;
    jf_blas_end();
}

START_TEST(callers_fill_the_places_and_no_more) {
    build = _i;
    jf_parallel_for(VISITS, THREADS, visit, NULL);
    ck_assert_int_eq(entered, VISITS);
    ck_assert(!overfull);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, callers_fill_the_places_and_no_more, 0,
                        sizeof builds / sizeof *builds);
}
