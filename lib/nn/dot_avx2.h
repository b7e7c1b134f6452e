/* dot.h for AVX2. */
#ifndef JF_NN_DOT_AVX2_H
#define JF_NN_DOT_AVX2_H

#include <immintrin.h>
#include <stdint.h>

enum { JF_DOT_LANES = 8 };
typedef __m256i jf_sums;
typedef __m256i jf_bytes;

static inline jf_sums jf_load_sums(const int32_t *from) {
    return _mm256_loadu_si256((const void *)from);
}
static inline void jf_store_sums(int32_t *to, jf_sums sums) {
    _mm256_storeu_si256((void *)to, sums);
}
static inline jf_bytes jf_repeat_bytes(uint32_t bytes) { return _mm256_set1_epi32((int)bytes); }

static inline jf_sums jf_add_dots(jf_sums sums, jf_bytes bytes, const int8_t *weights) {
    const __m256i pairs = _mm256_maddubs_epi16(bytes, _mm256_loadu_si256((const void *)weights));
    return _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

#endif
