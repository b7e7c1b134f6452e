/* Every job, stopped at each of its allocations and each of its progress reports in turn. The
 * linker routes the library's allocations through the __wrap functions, and hooks route cJSON's. */
#include "core/status.h"
#include "jobs.h"
#include "support/runner.h"

#include <cJSON.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void __real_free(void *block), __wrap_free(void *block);
char *__wrap_strdup(const char *text);
typedef int thread_maker(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
thread_maker __real_pthread_create, __wrap_pthread_create;

static atomic_long live_blocks;
static atomic_long countdown; /* the request that takes this from 1 to 0 is refused */

static bool is_refused(void) {
    if (atomic_fetch_sub(&countdown, 1) != 1)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

void *__wrap_calloc(size_t count, size_t size) {
    return is_refused() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_malloc(size_t size) { return is_refused() ? NULL : counted(__real_malloc(size)); }

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}

char *__wrap_strdup(const char *text) {
    char *copy = __wrap_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument) {
    return is_refused() ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}

/* Thousands of saves need not wait for the disk. */
int __wrap_fsync(int file);
int __wrap_fsync(int file) { return file < 0 ? -1 : 0; }

static void set_up(void) {
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, __wrap_free});
    prepare_jobs();
}

typedef struct outcome {
    jumpfit_status status;
    bool was_refused;
    long leaked;
} outcome;

/* Check itself allocates, so nothing is asserted in here. */
static outcome run_refusing(const job *chosen, job_run *run, long request) {
    jf_set_message("no message");
    const long before = live_blocks;
    countdown = request;
    const jumpfit_status status = run_job(chosen, run);
    const bool was_refused = atomic_exchange(&countdown, 0) <= 0;
    return (outcome){status, was_refused, live_blocks - before};
}

static void assert_out_of_memory(const job *chosen, outcome ended, long request) {
    ck_assert_msg(ended.status == JUMPFIT_ERROR_MEMORY && strstr(jumpfit_error_message(), "memory"),
                  "%s, request %ld: status %d, '%s'", chosen->name, request, ended.status,
                  jumpfit_error_message());
}

/* A call may do without what it was refused, such as a thread, if its result is the same. */
START_TEST(any_allocation_may_fail) {
    const job *chosen = &jobs[_i];
    const uint64_t expected = expected_digest(chosen);
    outcome ended = {.was_refused = true};
    long request = 1;
    for (; ended.was_refused; request++) {
        job_run run = {.threads = 2};
        ended = run_refusing(chosen, &run, request);
        ck_assert_msg(ended.leaked == 0, "%s, request %ld: leaks", chosen->name, request);
        if (ended.status == JUMPFIT_OK)
            ck_assert_msg(run.digest == expected, "%s, request %ld: another result", chosen->name,
                          request);
        else
            assert_out_of_memory(chosen, ended, request);
    }
    ck_assert_int_eq(ended.status, JUMPFIT_OK);
    ck_assert_int_gt(request, 3);
}
END_TEST

static jumpfit_status use_builtin(job_run *run, jumpfit_options *options) {
    (void)run;
    (void)options;
    return jumpfit_model_parameter_count(NULL) > 0 ? JUMPFIT_OK : JUMPFIT_ERROR_MEMORY;
}

/* Once loaded it stays, so only the failures can be checked for leaks. */
START_TEST(the_builtin_model_is_loaded_again_after_a_failure) {
    const job first_use = {"first use", false, use_builtin};
    for (long request = 1;; request++) {
        const outcome ended = run_refusing(&first_use, &(job_run){0}, request);
        if (!ended.was_refused) {
            ck_assert(ended.status == JUMPFIT_OK && request > 100);
            break;
        }
        assert_out_of_memory(&first_use, ended, request);
        ck_assert_int_eq(ended.leaked, 0);
    }
}
END_TEST

typedef struct canceller {
    long reports, stop_at;
    pthread_t caller;
    bool strayed;
} canceller;

static int cancel_in_turn(double fraction, double loss, void *data) {
    (void)loss;
    canceller *self = data;
    self->strayed |= !pthread_equal(pthread_self(), self->caller) || fraction < 0 || fraction > 1;
    return ++self->reports == self->stop_at;
}

START_TEST(any_progress_report_may_cancel) {
    const job *chosen = &jobs[_i];
    const uint64_t expected = expected_digest(chosen);
    for (long stop_at = 1;; stop_at++) {
        canceller self = {.stop_at = stop_at, .caller = pthread_self()};
        job_run run = {.progress = cancel_in_turn, .progress_data = &self, .threads = 2};
        const outcome ended = run_refusing(chosen, &run, 0);
        ck_assert_msg(ended.leaked == 0 && !self.strayed, "%s, report %ld", chosen->name, stop_at);
        if (self.reports < stop_at) {
            ck_assert_msg(chosen->reports_progress == (stop_at > 1), "%s", chosen->name);
            ck_assert(ended.status == JUMPFIT_OK && run.digest == expected);
            break;
        }
        ck_assert_msg(ended.status == JUMPFIT_CANCELLED && self.reports == stop_at &&
                          strstr(jumpfit_error_message(), "cancelled"),
                      "%s goes on after report %ld", chosen->name, stop_at);
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, the_builtin_model_is_loaded_again_after_a_failure);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, job_count);
    tcase_add_loop_test(tests, any_progress_report_may_cancel, 0, job_count);
}
