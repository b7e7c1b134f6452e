/* Elementwise activations and the softmax. */
#ifndef JF_NN_ACTIVATION_H
#define JF_NN_ACTIVATION_H

#include "nn/matrix.h"

typedef enum jf_activation {
    JF_TRIANGLE, /* z on [0, 1], 2 - z on [1, 2], and 0 elsewhere */
    JF_RELU,
    JF_SINE,
    JF_SQUASH /* z / sqrt(1 + z^2): shaped like tanh, but it vectorises */
} jf_activation;

/* A NaN gives 0. */
static inline float jf_triangle(float z) {
    const float folded = z < 2 - z ? z : 2 - z;
    return folded > 0 ? folded : 0;
}

/* out = activation(in); the two may be the same view. */
void jf_activate(jf_activation activation, jf_view in, jf_view out, size_t rows, size_t channels);

/* Multiplies `gradient` by the slope at the values `in` that went into jf_activate. */
void jf_activate_backward(jf_activation activation, jf_view in, jf_view gradient, size_t rows,
                          size_t channels);

/* Turns logits into probabilities, in place. A logit of minus infinity gives 0. */
void jf_softmax(double *values, size_t count);

#endif
