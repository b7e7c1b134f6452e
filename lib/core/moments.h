/* Sums over many floats, in an order that every kernel keeps. */
#ifndef JF_CORE_MOMENTS_H
#define JF_CORE_MOMENTS_H

#include "core/kernel.h"

#include <stddef.h>

typedef struct jf_moments {
    double sum, squares, cubes, fourths;
    double neighbours; /* the sum of the products of each value and the next */
    double low, high;
} jf_moments;

typedef jf_moments jf_moments_function(const float *values, size_t count);
JF_DECLARE_KERNEL(jf_moments_function, jf_take_moments);

/* Sums the values two by two, without an odd last one. */
static inline void jf_halve(const float *restrict values, size_t count, float *restrict sums) {
    for (size_t k = 0; k < count / 2; k++)
        sums[k] = values[2 * k] + values[2 * k + 1];
}

#endif
