/* dot.h for the NEON that every 64-bit Arm processor has. */
#ifndef JF_NN_DOT_NEON_H
#define JF_NN_DOT_NEON_H

#include <arm_neon.h>
#include <stdint.h>

enum { JF_DOT_LANES = 4 };
typedef int32x4_t jf_sums;
typedef int8x16_t jf_bytes;

static inline jf_sums jf_load_sums(const int32_t *from) { return vld1q_s32(from); }
static inline void jf_store_sums(int32_t *to, jf_sums sums) { vst1q_s32(to, sums); }
static inline jf_bytes jf_repeat_bytes(uint32_t bytes) {
    return vreinterpretq_s8_u32(vdupq_n_u32(bytes));
}

static inline jf_sums jf_add_dots(jf_sums sums, jf_bytes bytes, const int8_t *weights) {
    const int8x16_t loaded = vld1q_s8(weights);
    const int16x8_t low = vmull_s8(vget_low_s8(bytes), vget_low_s8(loaded));
    return vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(bytes, loaded)));
}

#endif
