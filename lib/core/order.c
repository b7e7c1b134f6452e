#include "core/order.h"

#include <math.h>

/* In several running extremes, which do not wait for each other. */
jf_range jf_range_of(const double *values, size_t count) {
    enum { WAYS = 4 };
    double low[WAYS] = {INFINITY, INFINITY, INFINITY, INFINITY};
    double high[WAYS] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    size_t i = 0;
    for (; i + WAYS <= count; i += WAYS)
#pragma GCC unroll 1
        for (size_t k = 0; k < WAYS; k++) {
            low[k] = jf_min(values[i + k], low[k]);
            high[k] = jf_max(values[i + k], high[k]);
        }
    jf_range range = {INFINITY, -INFINITY};
    for (; i < count; i++)
        range = (jf_range){jf_min(values[i], range.low), jf_max(values[i], range.high)};
    for (size_t k = 0; k < WAYS; k++)
        range = (jf_range){jf_min(low[k], range.low), jf_max(high[k], range.high)};
    return range;
}

int jf_compare_doubles(const void *a, const void *b) {
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

/* Moves the values below `pivot` (or not above it) to the front, without branching on them. */
static size_t partition(double *values, size_t begin, size_t end, double pivot, int or_equal) {
    size_t split = begin;
    for (size_t i = begin; i < end; i++) {
        const double value = values[i];
        values[i] = values[split];
        values[split] = value;
        split += or_equal ? !(value > pivot) : value < pivot;
    }
    return split;
}

double jf_select(double *values, size_t count, size_t rank) {
    size_t begin = 0;
    size_t end = count;
    uint64_t scramble = count; /* pseudo-random pivots: no ordinary pattern is quadratic */
    while (end - begin > 1) {
        scramble = scramble * 6364136223846793005U + 1442695040888963407U;
        const double pivot = values[begin + (((scramble >> 32) * (end - begin)) >> 32)];
        const size_t below = partition(values, begin, end, pivot, 0);
        if (rank < below)
            end = below;
        else if (below > begin)
            begin = below;
        else if ((begin = partition(values, begin, end, pivot, 1)) > rank)
            break;
    }
    return values[rank];
}

double jf_median(double *values, size_t count) {
    const double upper = jf_select(values, count, count / 2);
    if (count % 2)
        return upper;
    double lower = values[0];
    for (size_t i = 1; i < count / 2; i++)
        lower = jf_max(values[i], lower);
    return lower / 2 + upper / 2;
}

size_t jf_count_below(const double *sorted, size_t count, double limit) {
    size_t below = 0;
    while (count > 0) {
        const size_t half = count / 2;
        if (sorted[below + half] < limit) {
            below += half + 1;
            count -= half + 1;
        } else {
            count = half;
        }
    }
    return below;
}
