/* A register of doubles, for a kernel source. Every operation gives the same bits at every width.
 */
#ifndef JF_STREAM_VECTOR_H
#define JF_STREAM_VECTOR_H

#include "model/reals.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

static inline reals load(const double *lanes) {
    reals vector;
    memcpy(&vector, lanes, sizeof vector);
    return vector;
}

static inline void store(double *lanes, reals vector) { memcpy(lanes, &vector, sizeof vector); }

static inline reals spread(double value) { return value - (reals){0}; }

static inline reals root(reals vector) {
    reals roots;
    for (int k = 0; k < WIDTH; k++)
        roots[k] = sqrt(vector[k]);
    return roots;
}

/* choose(m, a, b) has a where the mask holds, and b elsewhere. A NaN is not below anything.
 * total adds the upper half of the lanes to the lower, until one is left. */
/* NOLINTBEGIN(portability-simd-intrinsics) */
#if defined(__AVX512F__)
typedef __mmask8 mask;
static inline mask below(reals a, reals b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
static inline mask equal(reals a, reals b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
static inline reals choose(mask m, reals a, reals b) { return _mm512_mask_blend_pd(m, b, a); }
static inline reals at_most(reals v, double limit) { return _mm512_min_pd(v, spread(limit)); }
static inline double total(reals v) {
    const __m256d four = _mm512_castpd512_pd256(v) + _mm512_extractf64x4_pd(v, 1);
    const __m128d two = _mm256_castpd256_pd128(four) + _mm256_extractf128_pd(four, 1);
    return two[0] + two[1];
}
#elif defined(__AVX2__)
typedef __m256d mask;
static inline mask below(reals a, reals b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
static inline mask equal(reals a, reals b) { return _mm256_cmp_pd(a, b, _CMP_EQ_OQ); }
static inline reals choose(mask m, reals a, reals b) { return _mm256_blendv_pd(b, a, m); }
static inline reals at_most(reals v, double limit) { return _mm256_min_pd(v, spread(limit)); }
static inline double total(reals v) {
    const __m128d two = _mm256_castpd256_pd128(v) + _mm256_extractf128_pd(v, 1);
    return two[0] + two[1];
}
#else
typedef int64_t mask __attribute__((vector_size(WIDTH * sizeof(double))));
static inline mask below(reals a, reals b) { return a < b; }
static inline mask equal(reals a, reals b) { return a == b; }
static inline reals choose(mask m, reals a, reals b) {
    return (reals)(((mask)a & m) | ((mask)b & ~m));
}
static inline reals at_most(reals v, double limit) {
    return choose(below(v, spread(limit)), v, spread(limit));
}
static inline double total(reals v) { return v[0] + v[1]; }
#endif
/* NOLINTEND(portability-simd-intrinsics) */

#endif
