#define _DEFAULT_SOURCE /* for madvise */

#include "core/pool.h"

#include "core/status.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Under AddressSanitizer, the padding around an array must not hide an overrun. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum { ALIGNMENT = 64 };

struct jf_pool_block {
    struct jf_pool_block *older;
};

/* Faulting in a long series' arrays page by page takes a tenth of a fit's time. */
static void prefer_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20;
    const size_t lead = -(uintptr_t)block % huge_page;
    if (bytes >= lead + huge_page) /* a refusal costs only the time */
        (void)madvise((char *)block + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#else
    (void)block;
    (void)bytes;
#endif
}

static char *add_block(jf_pool *pool, size_t bytes) {
    struct jf_pool_block *block = pool->failed ? NULL : calloc(1, sizeof *block + bytes);
    pool->failed = !block;
    if (!block)
        return NULL;
    prefer_huge_pages(block, bytes);
    block->older = pool->newest;
    pool->newest = block;
    return (char *)(block + 1);
}

void jf_pool_reserve(jf_pool *pool, size_t bytes) {
    pool->spare = add_block(pool, bytes);
    pool->spare_size = bytes;
}

void *jf_pool_alloc(jf_pool *pool, size_t count, size_t size) {
    pool->failed |= size > 0 && count > (PTRDIFF_MAX - 2 * ALIGNMENT) / size;
    if (pool->failed)
        return NULL;
    const size_t bytes = count * size + ALIGNMENT;
    char *start = pool->spare;
    if (bytes <= pool->spare_size) {
        pool->spare += bytes;
        pool->spare_size -= bytes;
    } else if (!(start = add_block(pool, bytes))) {
        return NULL;
    }
    const size_t padding = ALIGNMENT - (uintptr_t)start % ALIGNMENT;
    ASAN_POISON_MEMORY_REGION(start, padding);
    ASAN_POISON_MEMORY_REGION(start + padding + count * size, ALIGNMENT - padding);
    return start + padding;
}

void jf_pool_report_failure(void) { jf_set_message("out of memory"); }

void *jf_pool_adopt(jf_pool *pool, const void *object, size_t size, jumpfit_status *status) {
    if (*status == JUMPFIT_OK) {
        void *handle = jf_pool_alloc(pool, 1, size);
        if (handle)
            return memcpy(handle, object, size);
        *status = JF_OUT_OF_MEMORY;
    }
    jf_pool_free(pool);
    return NULL;
}

void jf_pool_take(jf_pool *pool, jf_pool *other) {
    struct jf_pool_block **oldest = &pool->newest;
    while (*oldest)
        oldest = &(*oldest)->older;
    *oldest = other->newest;
    pool->failed |= other->failed;
    *other = (jf_pool){0};
}

void jf_pool_free(jf_pool *pool) {
    struct jf_pool_block *block = pool->newest;
    *pool = (jf_pool){0};
    while (block) {
        struct jf_pool_block *older = block->older;
        free(block);
        block = older;
    }
}
