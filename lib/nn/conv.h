/* A one-dimensional convolution in float32. A dense layer is its one-tap case. */
#ifndef JF_NN_CONV_H
#define JF_NN_CONV_H

#include "core/random.h"
#include "nn/matrix.h"

#include <stdbool.h>

/* Sequences that follow one another down the rows of a view. Each is padded with zeros, so no tap
 * reaches into a neighbour. Rows for a dense layer are one sequence: {1, rows}. */
typedef struct jf_sequences {
    size_t count;
    size_t length;         /* of each, unless `lengths` is given */
    const size_t *lengths; /* or NULL */
} jf_sequences;

size_t jf_sequence_rows(jf_sequences sequences);

/* out[t][o] = bias[o] + sum over i and k of in[t + (k - anchor) dilation][i] weight[i][k][o], where
 * the anchor is the last tap of a causal layer and the middle one otherwise.
 *
 * A network keeps its parameters in one array, and its gradient in another of the same layout.
 * A layer has weight[inputs][taps][outputs] at `offset`, and bias[outputs] right behind. */
typedef struct jf_conv {
    size_t inputs, outputs, taps, dilation;
    bool causal;
    size_t offset;
} jf_conv;

/* These place a layer at *parameter_count and advance that past it. */
jf_conv jf_conv_centred(size_t inputs, size_t outputs, size_t taps, size_t *parameter_count);
jf_conv jf_conv_causal(size_t inputs, size_t outputs, size_t taps, size_t dilation,
                       size_t *parameter_count);
static inline jf_conv jf_dense(size_t inputs, size_t outputs, size_t *parameter_count) {
    return jf_conv_centred(inputs, outputs, 1, parameter_count);
}

static inline size_t jf_conv_bias_offset(const jf_conv *conv) {
    return conv->offset + conv->inputs * conv->taps * conv->outputs;
}

/* Weights and biases uniform within gain / sqrt(inputs taps). */
void jf_conv_initialize(const jf_conv *conv, float *parameters, double gain, jf_random *random);

/* Overwrites `out`. `scratch` holds rows * taps * outputs floats; one tap needs none. */
void jf_conv_forward(const jf_conv *conv, const float *parameters, jf_sequences sequences,
                     jf_view in, jf_view out, float *scratch);

/* Adds to `gradient` and, unless its data is NULL, to `in_gradient`. */
void jf_conv_backward(const jf_conv *conv, const float *parameters, jf_sequences sequences,
                      jf_view in, jf_view out_gradient, jf_view in_gradient, float *gradient,
                      float *scratch);

#endif
