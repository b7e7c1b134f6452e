#define _GNU_SOURCE
#include "core/parallel.h"
#include "support/runner.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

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

typedef struct meeting {
    atomic_bool other_began, watched;
    pthread_t watcher;
} meeting;

/* The other thread holds its item until the calling one has come to watch. */
static void meet(size_t item, size_t worker, void *context) {
    (void)item;
    meeting *self = context;
    if (worker > 0)
        atomic_store(&self->other_began, true);
    while (!atomic_load(worker > 0 ? &self->watched : &self->other_began))
        sched_yield();
}

static void note_watcher(void *context) {
    meeting *self = context;
    self->watcher = pthread_self();
    atomic_store(&self->watched, true);
}

START_TEST(the_calling_thread_watches_while_it_waits) {
    meeting self = {false};
    jf_watched_for(2, 2, meet, note_watcher, &self);
    ck_assert(pthread_equal(self.watcher, pthread_self()));
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, the_calling_thread_watches_while_it_waits);
    tcase_add_test(tests, the_default_number_of_workers_follows_the_affinity);
}
