/* A most-significant-digit radix sort whose digit is cut from the range that the keys span. */
#include "core/sort.h"

#include "core/pool.h"

#include <string.h>

enum { SHORT_RUN = 32, MAX_DIGIT_BITS = 10 };

typedef struct entry {
    uint64_t key;
    uint32_t row;
} entry;

/* An integer with the order of the double; adding 0 turns -0 into +0. */
static uint64_t ordered_bits(double value) {
    const double canonical = value + 0.0;
    uint64_t bits;
    memcpy(&bits, &canonical, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static void insertion_sort(entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const entry moving = entries[i];
        size_t place = i;
        for (; place > 0 && entries[place - 1].key > moving.key; place--)
            entries[place] = entries[place - 1];
        entries[place] = moving;
    }
}

static int bit_length(uint64_t value) { return 64 - __builtin_clzll(value); }

/* Each level removes at least five bits from the span of the keys, so the depth is at most 13. */
// NOLINTNEXTLINE(misc-no-recursion)
static void sort_entries(entry *entries, entry *spare, size_t count) {
    if (count <= SHORT_RUN) {
        insertion_sort(entries, count);
        return;
    }
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
    for (size_t i = 0; i < count; i++) {
        low = entries[i].key < low ? entries[i].key : low;
        high = entries[i].key > high ? entries[i].key : high;
    }
    if (low == high)
        return;
    const int bits = bit_length(count) > MAX_DIGIT_BITS ? MAX_DIGIT_BITS : bit_length(count) - 1;
    const int shift = bit_length(high - low) > bits ? bit_length(high - low) - bits : 0;
    const size_t buckets = (size_t)((high - low) >> shift) + 1;

    uint32_t next[(1 << MAX_DIGIT_BITS) + 1];
    memset(next, 0, (buckets + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[((entries[i].key - low) >> shift) + 1]++;
    for (size_t b = 1; b < buckets; b++)
        next[b] += next[b - 1];
    for (size_t i = 0; i < count; i++)
        spare[next[(entries[i].key - low) >> shift]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
    for (size_t b = 0, begin = 0; b < buckets; begin = next[b++])
        sort_entries(entries + begin, spare, next[b] - begin);
}

jumpfit_status jf_sort_rows(const double *key, uint32_t *rows, size_t count) {
    jf_pool scratch = {0};
    entry on_stack[SHORT_RUN];
    entry *entries = count <= SHORT_RUN ? on_stack : JF_NEW(&scratch, entry, 2 * count);
    if (!entries)
        return JF_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++)
        entries[i] = (entry){ordered_bits(key[rows[i]]), rows[i]};
    sort_entries(entries, entries + count, count);
    for (size_t i = 0; i < count; i++)
        rows[i] = entries[i].row;
    jf_pool_free(&scratch);
    return JUMPFIT_OK;
}
