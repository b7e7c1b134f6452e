#include "core/lock.h"

#include "core/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static pthread_mutex_t locks[JF_LOCK_COUNT] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER,
                                               PTHREAD_MUTEX_INITIALIZER};
static atomic_size_t blas_callers;
static bool fork_is_guarded;

static void take_all(void) {
    for (int name = 0; name < JF_LOCK_COUNT; name++)
        pthread_mutex_lock(&locks[name]);
    while (atomic_load(&blas_callers) > 0)
        sched_yield();
}

static void release_all(void) {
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

void jf_blas_begin(void) {
    pthread_mutex_lock(&locks[JF_LOCK_BLAS]);
    atomic_fetch_add(&blas_callers, 1);
    pthread_mutex_unlock(&locks[JF_LOCK_BLAS]);
}

void jf_blas_end(void) { atomic_fetch_sub(&blas_callers, 1); }
