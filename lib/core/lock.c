#include "core/lock.h"

#include "core/pool.h"

#include <cblas.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t locks[JF_LOCK_COUNT] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER,
                                               PTHREAD_MUTEX_INITIALIZER,
                                               PTHREAD_MUTEX_INITIALIZER};
static bool fork_is_guarded;

/* Only the holder of JF_LOCK_BLAS waits on `left`, so a fork never copies a waiter. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t left;
    size_t callers, places;
} blas = {.lock = PTHREAD_MUTEX_INITIALIZER, .left = PTHREAD_COND_INITIALIZER};

/* Returns with blas.lock held. */
static void wait_for_fewer_callers_than(size_t count) {
    pthread_mutex_lock(&blas.lock);
    while (blas.callers >= count)
        pthread_cond_wait(&blas.left, &blas.lock);
}

static void take_all(void) {
    for (int name = 0; name < JF_LOCK_COUNT; name++)
        pthread_mutex_lock(&locks[name]);
    wait_for_fewer_callers_than(1);
}

static void release_all(void) {
    pthread_mutex_unlock(&blas.lock);
    for (int name = 0; name < JF_LOCK_COUNT; name++)
        pthread_mutex_unlock(&locks[name]);
}

/* At load time, because registering on first use would itself race with a fork. */
__attribute__((constructor(101))) static void guard_fork(void) {
    fork_is_guarded = pthread_atfork(take_all, release_all, release_all) == 0;
}

jumpfit_status jf_lock(jf_lock_name name) {
    if (!fork_is_guarded)
        return JF_OUT_OF_MEMORY;
    pthread_mutex_lock(&locks[name]);
    return JUMPFIT_OK;
}

void jf_unlock(jf_lock_name name) { pthread_mutex_unlock(&locks[name]); }

/* A threaded build has 2 MAX_THREADS work buffers, of which its own threads may hold half, and
 * crashes when they run out. A serial build hands out its buffers without a lock. */
static size_t count_blas_places(void) {
    static const char key[] = "MAX_THREADS=";
    const char *stated = strstr(openblas_get_config(), key);
    if (openblas_get_parallel() == OPENBLAS_SEQUENTIAL || !stated)
        return 1;
    const long threads = strtol(stated + strlen(key), NULL, 10);
    return threads > 1 ? (size_t)threads : 1;
}

void jf_blas_begin(void) {
    pthread_mutex_lock(&locks[JF_LOCK_BLAS]);
    if (blas.places == 0)
        blas.places = count_blas_places();
    wait_for_fewer_callers_than(blas.places);
    blas.callers++;
    pthread_mutex_unlock(&blas.lock);
    pthread_mutex_unlock(&locks[JF_LOCK_BLAS]);
}

void jf_blas_end(void) {
    pthread_mutex_lock(&blas.lock);
    blas.callers--;
    pthread_cond_signal(&blas.left);
    pthread_mutex_unlock(&blas.lock);
}
