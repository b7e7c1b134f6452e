/* A child process can use the library, whatever its parent's threads were doing at the fork. */
#include "jobs.h"
#include "support/runner.h"

#include <cJSON.h>
#include <cblas.h>
#include <lapacke.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SECONDS_TO_HANG = 60, BUSY_THREADS = 2, FORKS = 12 };

static atomic_int busy_threads, threads_in_locking_code;

/* These functions hold a lock for a moment, and a child forked just then would hang. To make that
 * moment easy to hit, the linker routes the library's calls through wrappers that linger. */
static void enter(void) {
    threads_in_locking_code++;
    if (busy_threads > 0)
        nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
}

extern __typeof__(cblas_sgemm) __real_cblas_sgemm, __wrap_cblas_sgemm;
extern __typeof__(cblas_dtpsv) __real_cblas_dtpsv, __wrap_cblas_dtpsv;
extern __typeof__(LAPACKE_dpptrf_work) __real_LAPACKE_dpptrf_work, __wrap_LAPACKE_dpptrf_work;
extern __typeof__(cJSON_ParseWithLengthOpts) __real_cJSON_ParseWithLengthOpts,
    __wrap_cJSON_ParseWithLengthOpts;

void __wrap_cblas_sgemm(enum CBLAS_ORDER order, enum CBLAS_TRANSPOSE turn_a,
                        enum CBLAS_TRANSPOSE turn_b, int m, int n, int k, float alpha,
                        const float *a, int lda, const float *b, int ldb, float beta, float *c,
                        int ldc) {
    enter();
    __real_cblas_sgemm(order, turn_a, turn_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
    threads_in_locking_code--;
}

void __wrap_cblas_dtpsv(enum CBLAS_ORDER order, enum CBLAS_UPLO half, enum CBLAS_TRANSPOSE turn,
                        enum CBLAS_DIAG diagonal, int n, const double *a, double *x, int step) {
    enter();
    __real_cblas_dtpsv(order, half, turn, diagonal, n, a, x, step);
    threads_in_locking_code--;
}

int __wrap_LAPACKE_dpptrf_work(int layout, char half, int n, double *a) {
    enter();
    const int info = __real_LAPACKE_dpptrf_work(layout, half, n, a);
    threads_in_locking_code--;
    return info;
}

cJSON *__wrap_cJSON_ParseWithLengthOpts(const char *text, size_t size, const char **end, int ends) {
    enter();
    cJSON *parsed = __real_cJSON_ParseWithLengthOpts(text, size, end, ends);
    threads_in_locking_code--;
    return parsed;
}

static void assert_child_repeats(const job *chosen, uint64_t expected, int threads) {
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGALRM, SIG_DFL);
        alarm(SECONDS_TO_HANG);
        busy_threads = 0;
        job_run run = {.threads = threads};
        _exit(threads_in_locking_code > 0 || run_job(chosen, &run) != JUMPFIT_OK ||
              run.digest != expected);
    }
    int ending = 0;
    ck_assert_int_eq(waitpid(child, &ending, 0), child);
    ck_assert_msg(ending == 0, "%s %s in the child", chosen->name,
                  WIFSIGNALED(ending) && WTERMSIG(ending) == SIGALRM ? "hangs" : "fails");
}

START_TEST(fork_after_use) {
    for (int k = 0; k < job_count; k++) {
        job_run run = {.threads = 2};
        assert_ok(run_job(&jobs[k], &run));
        assert_child_repeats(&jobs[k], run.digest, 2);
    }
}
END_TEST

static void *keep_busy(void *chosen) {
    while (busy_threads > 0)
        if (run_job(chosen, &(job_run){0}) != JUMPFIT_OK)
            return chosen;
    return NULL;
}

static const char *const busy_jobs[] = {"predict",   "float_network",  "seasonal_fit",
                                        "fit_batch", "train_detector", "regressor_file"};

START_TEST(fork_during_use) {
    const job *chosen = job_named(busy_jobs[_i]);
    const uint64_t expected = expected_digest(chosen);
    pthread_t threads[BUSY_THREADS];
    busy_threads = BUSY_THREADS;
    for (int k = 0; k < BUSY_THREADS; k++)
        ck_assert_int_eq(pthread_create(&threads[k], NULL, keep_busy, (void *)chosen), 0);
    for (int k = 0; k < FORKS; k++)
        assert_child_repeats(chosen, expected, 1);
    busy_threads = 0;
    for (int k = 0; k < BUSY_THREADS; k++) {
        void *failure = NULL;
        ck_assert(pthread_join(threads[k], &failure) == 0 && !failure);
    }
}
END_TEST

static void set_up(void) {
    const char *limit = getenv("OPENBLAS_NUM_THREADS");
    ck_assert_msg(!limit || !*limit, "OpenBLAS must be free to use its threads");
    prepare_jobs();
}

void register_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, fork_after_use);
    tcase_add_loop_test(tests, fork_during_use, 0, sizeof busy_jobs / sizeof *busy_jobs);
}
