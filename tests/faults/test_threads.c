/* Sharing between threads. CI also runs this under ThreadSanitizer. */
#include "jobs.h"
#include "support/runner.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 3 };

static pthread_barrier_t together;

typedef struct worker {
    pthread_t thread;
    int number;
    const job *chosen;
    job_run run;
    bool passed;
} worker;

static void run_together(void *(*work)(void *), const job *chosen, worker *workers) {
    ck_assert_int_eq(pthread_barrier_init(&together, NULL, THREADS), 0);
    for (int k = 0; k < THREADS; k++) {
        workers[k] = (worker){.number = k, .chosen = chosen, .run.threads = k + 1};
        ck_assert_int_eq(pthread_create(&workers[k].thread, NULL, work, &workers[k]), 0);
    }
    for (int k = 0; k < THREADS; k++) {
        ck_assert_int_eq(pthread_join(workers[k].thread, NULL), 0);
        ck_assert(workers[k].passed);
    }
}

static void *do_job(void *argument) {
    worker *self = argument;
    pthread_barrier_wait(&together);
    self->passed = run_job(self->chosen, &self->run) == JUMPFIT_OK;
    return NULL;
}

/* The callers share their models, race to load the built-in one, and ask for 1, 2 and 3 threads. */
START_TEST(callers_at_once_get_the_result_of_one_alone) {
    prepare_jobs();
    worker workers[THREADS];
    run_together(do_job, &jobs[_i], workers);
    const uint64_t expected = expected_digest(&jobs[_i]);
    for (int k = 0; k < THREADS; k++)
        ck_assert_msg(workers[k].run.digest == expected, "%s on %d threads", jobs[_i].name, k + 1);
}
END_TEST

static void *fail_and_read(void *argument) {
    worker *self = argument;
    char own[32];
    double range[2];
    (void)snprintf(own, sizeof own, "key %d", 100 + self->number);
    const bool was_empty = !*jumpfit_error_message();
    (void)jumpfit_option_range((jumpfit_option)(100 + self->number), &range[0], &range[1]);
    pthread_barrier_wait(&together);
    self->passed = was_empty && strstr(jumpfit_error_message(), own);
    return NULL;
}

START_TEST(each_thread_has_its_own_message) {
    worker workers[THREADS];
    run_together(fail_and_read, NULL, workers);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, callers_at_once_get_the_result_of_one_alone, 0, job_count);
    tcase_add_test(tests, each_thread_has_its_own_message);
}
