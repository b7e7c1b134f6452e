#include "nn/jump_block.h"

#include <math.h>

/* A gate that is right by more than this has nothing to learn; going on would only fill the
 * gradient with slow subnormal numbers. */
#define CERTAIN_LOGIT 16

jf_jump_block jf_jump_block_place(size_t features, size_t gates, size_t *parameter_count) {
    return (jf_jump_block){jf_dense(features, 1 + 2 * gates, parameter_count), gates};
}

jf_gate_set jf_jump_block_open_gates(const jf_jump_block *block, const float *terms,
                                     const float *thresholds) {
    jf_gate_set open = 0;
    for (size_t k = 0; k < block->gates; k++)
        open |= (jf_gate_set)(terms[jf_gate_term(k)] >= (thresholds ? thresholds[k] : 0)) << k;
    return open;
}

float jf_jump_block_output(const jf_jump_block *block, const float *terms, jf_gate_set open) {
    float output = terms[0];
    for (size_t k = 0; k < block->gates; k++)
        output += jf_gate_is_open(open, k) ? terms[jf_height_term(block, k)] : 0;
    return output;
}

void jf_jump_block_backward(const jf_jump_block *block, jf_gate_set open, float output_slope,
                            float *term_slopes) {
    term_slopes[0] = output_slope;
    for (size_t k = 0; k < block->gates; k++) {
        term_slopes[jf_gate_term(k)] = 0;
        term_slopes[jf_height_term(block, k)] = jf_gate_is_open(open, k) ? output_slope : 0;
    }
}

float jf_cross_entropy_slope(float logit, bool open) {
    const float sign = open ? 1 : -1;
    return sign * logit > CERTAIN_LOGIT ? 0 : -sign / (1 + expf(sign * logit));
}
