/* Dot products of four 7-bit activations with four 8-bit weights, JF_DOT_LANES at a time, for the
 * instruction set of this copy of a kernel. Each header defines:
 *
 *   jf_sums, jf_load_sums, jf_store_sums   a vector of 32-bit sums; no alignment is needed
 *   jf_bytes, jf_repeat_bytes              four activations, for every lane
 *   jf_add_dots(sums, bytes, weights)      lane k gains the product with weights[4k .. 4k + 3] */
#ifndef JF_NN_DOT_H
#define JF_NN_DOT_H

#if defined(JF_ISA_AVX512)
#include "nn/dot_avx512.h"
#elif defined(JF_ISA_AVX2)
#include "nn/dot_avx2.h"
#elif defined(JF_ISA_NEON)
#include "nn/dot_neon.h"
#else
#include "nn/dot_portable.h"
#endif

#endif
