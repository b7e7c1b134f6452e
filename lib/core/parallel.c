#define _GNU_SOURCE /* for sched_getaffinity */
#include "core/parallel.h"

#include "core/options.h"
#include "core/order.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct loop {
    atomic_size_t next;
    size_t count;
    jf_loop_body body;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    size_t finished; /* workers */
} loop;

typedef struct worker {
    loop *loop;
    size_t number;
    pthread_t thread;
} worker;

/* Those that the calling thread may run on. */
static long usable_cores(void) {
#ifdef CPU_COUNT_S
    cpu_set_t allowed[8]; /* the kernel refuses a mask that is shorter than its own */
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
        return CPU_COUNT_S(sizeof allowed, allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

size_t jf_worker_count(const jumpfit_options *options, size_t count) {
    const double threads = jf_option(options, JUMPFIT_OPTION_THREADS, (double)usable_cores());
    return jf_max_size(1, jf_min_size((size_t)jf_max(threads, 1), count));
}

static void *work(void *argument) {
    const worker *self = argument;
    loop *shared = self->loop;
    for (size_t item; (item = atomic_fetch_add(&shared->next, 1)) < shared->count;)
        shared->body(item, self->number, shared->context);
    pthread_mutex_lock(&shared->lock);
    shared->finished++;
    pthread_cond_signal(&shared->ended);
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

static void watch_until_done(loop *shared, size_t workers, jf_loop_watch watch) {
    enum { PAUSE = 50000000, SECOND = 1000000000 }; /* in nanoseconds */
    pthread_mutex_lock(&shared->lock);
    while (shared->finished < workers) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + PAUSE) / SECOND;
        until.tv_nsec = (until.tv_nsec + PAUSE) % SECOND;
        if (pthread_cond_timedwait(&shared->ended, &shared->lock, &until) == 0)
            continue;
        pthread_mutex_unlock(&shared->lock);
        watch(shared->context);
        pthread_mutex_lock(&shared->lock);
    }
    pthread_mutex_unlock(&shared->lock);
}

void jf_parallel_for(size_t count, size_t workers, jf_loop_body body, void *context) {
    jf_watched_for(count, workers, body, NULL, context);
}

void jf_watched_for(size_t count, size_t workers, jf_loop_body body, jf_loop_watch watch,
                    void *context) {
    loop shared = {.count = count,
                   .body = body,
                   .context = context,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .ended = PTHREAD_COND_INITIALIZER};
    worker *others = workers > 1 ? calloc(workers - 1, sizeof *others) : NULL;
    size_t started = 0;
    for (; others && started < workers - 1; started++) {
        others[started] = (worker){.loop = &shared, .number = started + 1};
        if (pthread_create(&others[started].thread, NULL, work, &others[started]) != 0)
            break;
    }
    work(&(worker){.loop = &shared});
    if (watch)
        watch_until_done(&shared, started + 1, watch);
    for (size_t k = 0; k < started; k++)
        pthread_join(others[k].thread, NULL);
    pthread_cond_destroy(&shared.ended);
    pthread_mutex_destroy(&shared.lock);
    free(others);
}
