/* dot.h in plain C. */
#ifndef JF_NN_DOT_PORTABLE_H
#define JF_NN_DOT_PORTABLE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { JF_DOT_LANES = 16 };
typedef struct jf_sums {
    int32_t lane[JF_DOT_LANES];
} jf_sums;
typedef struct jf_bytes {
    uint8_t byte[4];
} jf_bytes;

static inline jf_sums jf_load_sums(const int32_t *from) {
    jf_sums sums;
    memcpy(&sums, from, sizeof sums);
    return sums;
}

static inline void jf_store_sums(int32_t *to, jf_sums sums) { memcpy(to, &sums, sizeof sums); }

static inline jf_bytes jf_repeat_bytes(uint32_t bytes) {
    jf_bytes split;
    memcpy(&split, &bytes, sizeof split);
    return split;
}

static inline jf_sums jf_add_dots(jf_sums sums, jf_bytes bytes, const int8_t *weights) {
    for (size_t k = 0; k < JF_DOT_LANES; k++, weights += 4)
        sums.lane[k] += (int16_t)(bytes.byte[0] * weights[0] + bytes.byte[1] * weights[1]) +
                        (int16_t)(bytes.byte[2] * weights[2] + bytes.byte[3] * weights[3]);
    return sums;
}

#endif
