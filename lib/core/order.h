/* Order statistics and searching. */
#ifndef JF_CORE_ORDER_H
#define JF_CORE_ORDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline size_t jf_min_size(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t jf_max_size(size_t a, size_t b) { return a > b ? a : b; }

/* Unlike fmin and fmax, these compile to one instruction. A NaN in `a` gives `b`. */
static inline double jf_min(double a, double b) { return a < b ? a : b; }
static inline double jf_max(double a, double b) { return a > b ? a : b; }

static inline double jf_clamp(double value, double low, double high) {
    return jf_min(jf_max(value, low), high);
}

/* A float that stays finite, also in sums. */
static inline float jf_narrow(double value) { return (float)jf_min(value, 1e30); }

/* A loop that asks whether any value is negative vectorises only if it collects their bits. */
static inline uint64_t jf_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline bool jf_any_negative(uint64_t bits) { return bits > INT64_MAX; }

/* The median absolute value of a standard normal. */
#define JF_MEDIAN_SIZE 0.6745

typedef struct jf_range {
    double low, high;
} jf_range;

/* Passes over NaNs. */
jf_range jf_range_of(const double *values, size_t count);

/* For qsort. */
int jf_compare_doubles(const void *a, const void *b);

/* The value of the given rank, from 0. Reorders `values` so that none before that rank is larger
 * and none after it smaller. */
double jf_select(double *values, size_t count, size_t rank);

/* Reorders `values`; needs at least one. */
double jf_median(double *values, size_t count);

/* The number of sorted values that are less than `limit`. */
size_t jf_count_below(const double *sorted, size_t count, double limit);

#endif
