/* Allocations that are checked once and released together. */
#ifndef JF_CORE_POOL_H
#define JF_CORE_POOL_H

#include <jumpfit/status.h>
#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}. A handle keeps one for its arrays; a computation keeps one for its scratch. */
typedef struct jf_pool {
    struct jf_pool_block *newest;
    char *spare; /* what is left of a reserve */
    size_t spare_size;
    bool failed;
} jf_pool;

/* Aligned to 64 bytes; not NULL for a count of 0. After one failure every later request
 * fails too, so a run of requests needs only its last result, or jf_pool_status, checked. */
void *jf_pool_alloc(jf_pool *pool, size_t count, size_t size, bool zeroed);

/* Takes the next requests out of one block, while they fit. An allocator keeps one large block for
 * the next call, where it would hand many smaller ones back to the system. */
void jf_pool_reserve(jf_pool *pool, size_t bytes);

#define JF_NEW(pool, type, count) ((type *)jf_pool_alloc((pool), (count), sizeof(type), true))

/* Not zeroed, for an array that is written before it is read. */
#define JF_ROOM(pool, type, count) ((type *)jf_pool_alloc((pool), (count), sizeof(type), false))

/* Records the message and gives JUMPFIT_ERROR_MEMORY. */
#define JF_OUT_OF_MEMORY (jf_pool_report_failure(), JUMPFIT_ERROR_MEMORY)
void jf_pool_report_failure(void);

static inline jumpfit_status jf_pool_status(const jf_pool *pool) {
    return pool->failed ? JF_OUT_OF_MEMORY : JUMPFIT_OK;
}

/* Turns an object that was built on the stack, with `pool` as a member, into a handle: copies it
 * into its own pool. If `status` is or becomes a failure, frees the pool and returns NULL. */
void *jf_pool_adopt(jf_pool *pool, const void *object, size_t size, jumpfit_status *status);

/* Releases what was allocated since the pool was copied to `earlier`. A failure stays. */
void jf_pool_rewind(jf_pool *pool, jf_pool earlier);

/* The pool may itself lie inside one of its allocations, as that of a handle does. */
void jf_pool_free(jf_pool *pool);

#endif
