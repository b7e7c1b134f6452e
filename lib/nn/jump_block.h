/* The output block that can jump:
 *
 *     output = linear + sum over k of height_k H(gate_k - threshold_k)
 *
 * One dense layer makes all these terms from the features. The step H has no useful gradient, so
 * training is told which gates are open, and trains each gate as a classifier of that. */
#ifndef JF_NN_JUMP_BLOCK_H
#define JF_NN_JUMP_BLOCK_H

#include "nn/conv.h"

#include <stdint.h>

enum { JF_MAX_GATES = 64 };

/* Bit k is set where gate k is open. */
typedef uint64_t jf_gate_set;

static inline bool jf_gate_is_open(jf_gate_set open, size_t gate) { return open >> gate & 1; }

/* A row of terms holds the linear one, then the gates, then the heights. */
typedef struct jf_jump_block {
    jf_conv dense;
    size_t gates;
} jf_jump_block;

static inline size_t jf_gate_term(size_t gate) { return 1 + gate; }

static inline size_t jf_height_term(const jf_jump_block *block, size_t gate) {
    return 1 + block->gates + gate;
}

jf_jump_block jf_jump_block_place(size_t features, size_t gates, size_t *parameter_count);

/* The true step. NULL thresholds are all 0. */
jf_gate_set jf_jump_block_open_gates(const jf_jump_block *block, const float *terms,
                                     const float *thresholds);

float jf_jump_block_output(const jf_jump_block *block, const float *terms, jf_gate_set open);

/* Fills a row of slopes, given the loss's slope by the output. Those of the gates are 0. */
void jf_jump_block_backward(const jf_jump_block *block, jf_gate_set open, float output_slope,
                            float *term_slopes);

/* The slope by `logit` of the cross-entropy between sigmoid(logit) and the gate's true state. */
float jf_cross_entropy_slope(float logit, bool open);

#endif
