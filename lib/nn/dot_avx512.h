/* dot.h for AVX-512 VNNI. */
#ifndef JF_NN_DOT_AVX512_H
#define JF_NN_DOT_AVX512_H

#ifndef SIMDE_ENABLE_NATIVE_ALIASES /* the tests can emulate these instructions */
#include <immintrin.h>
#endif
#include <stdint.h>

enum { JF_DOT_LANES = 16 };
typedef __m512i jf_sums;
typedef __m512i jf_bytes;

static inline jf_sums jf_load_sums(const int32_t *from) { return _mm512_loadu_si512(from); }
static inline void jf_store_sums(int32_t *to, jf_sums sums) { _mm512_storeu_si512(to, sums); }
static inline jf_bytes jf_repeat_bytes(uint32_t bytes) { return _mm512_set1_epi32((int)bytes); }

static inline jf_sums jf_add_dots(jf_sums sums, jf_bytes bytes, const int8_t *weights) {
    return _mm512_dpbusd_epi32(sums, bytes, _mm512_loadu_si512(weights));
}

#endif
