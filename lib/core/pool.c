#define _DEFAULT_SOURCE /* for madvise */

#include "core/pool.h"

#include "core/order.h"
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
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* No allocator keeps a larger block than this for the next call. */
enum { ALIGNMENT = 64, LARGEST_RESERVE = 31 << 20 };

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

static char *add_block(jf_pool *pool, size_t bytes, bool zeroed) {
    const size_t size = sizeof(struct jf_pool_block) + bytes;
    struct jf_pool_block *block = pool->failed ? NULL : zeroed ? calloc(1, size) : malloc(size);
    pool->failed = !block;
    if (!block)
        return NULL;
    prefer_huge_pages(block, bytes);
    block->older = pool->newest;
    pool->newest = block;
    return (char *)(block + 1);
}

void jf_pool_reserve(jf_pool *pool, size_t bytes) {
    pool->spare_size = jf_min_size(bytes, LARGEST_RESERVE);
    pool->spare = add_block(pool, pool->spare_size, false);
}

void *jf_pool_alloc(jf_pool *pool, size_t count, size_t size, bool zeroed) {
    pool->failed |= size > 0 && count > (PTRDIFF_MAX - 2 * ALIGNMENT) / size;
    if (pool->failed)
        return NULL;
    const size_t bytes = count * size + ALIGNMENT;
    const bool fits = bytes <= pool->spare_size;
    char *start = fits ? pool->spare : add_block(pool, bytes, zeroed);
    if (!start)
        return NULL;
    char *array = start + ALIGNMENT - (uintptr_t)start % ALIGNMENT;
    ASAN_POISON_MEMORY_REGION(start, bytes);
    ASAN_UNPOISON_MEMORY_REGION(array, count * size);
    if (fits) {
        pool->spare += bytes;
        pool->spare_size -= bytes;
    }
    return fits && zeroed ? memset(array, 0, count * size) : array;
}

void jf_pool_report_failure(void) { jf_set_message("out of memory"); }

void *jf_pool_adopt(jf_pool *pool, const void *object, size_t size, jumpfit_status *status) {
    if (*status == JUMPFIT_OK) {
        void *handle = jf_pool_alloc(pool, 1, size, false);
        if (handle)
            return memcpy(handle, object, size);
        *status = JF_OUT_OF_MEMORY;
    }
    jf_pool_free(pool);
    return NULL;
}

void jf_pool_rewind(jf_pool *pool, jf_pool earlier) {
    struct jf_pool_block *block = pool->newest;
    earlier.failed |= pool->failed;
    *pool = earlier;
    while (block != earlier.newest) {
        struct jf_pool_block *older = block->older;
        free(block);
        block = older;
    }
}

void jf_pool_free(jf_pool *pool) {
    pool->failed = false;
    jf_pool_rewind(pool, (jf_pool){0});
}
