/* One product gives every tap's response to every row; shifting and adding those responses then
 * gives the convolution. The backward pass runs the same two steps in reverse. */
#include "nn/conv.h"

#include <math.h>
#include <string.h>

static size_t sequence_length(jf_sequences sequences, size_t index) {
    return sequences.lengths ? sequences.lengths[index] : sequences.length;
}

size_t jf_sequence_rows(jf_sequences sequences) {
    size_t rows = 0;
    for (size_t s = 0; s < sequences.count; s++)
        rows += sequence_length(sequences, s);
    return rows;
}

jf_conv jf_conv_centred(size_t inputs, size_t outputs, size_t taps, size_t *parameter_count) {
    const jf_conv conv = {inputs, outputs, taps, 1, false, *parameter_count};
    *parameter_count = jf_conv_bias_offset(&conv) + outputs;
    return conv;
}

jf_conv jf_conv_causal(size_t inputs, size_t outputs, size_t taps, size_t dilation,
                       size_t *parameter_count) {
    jf_conv conv = jf_conv_centred(inputs, outputs, taps, parameter_count);
    conv.dilation = dilation;
    conv.causal = true;
    return conv;
}

void jf_conv_initialize(const jf_conv *conv, float *parameters, double gain, jf_random *random) {
    const double bound = gain / sqrt((double)(conv->inputs * conv->taps));
    for (size_t p = conv->offset; p < jf_conv_bias_offset(conv) + conv->outputs; p++)
        parameters[p] = (float)jf_random_uniform(random, -bound, bound);
}

static void add(float *restrict sum, const float *restrict term, size_t count) {
    for (size_t i = 0; i < count; i++)
        sum[i] += term[i];
}

/* Adds along each link between an output row and a tap's response, in either direction. */
static void add_along_taps(const jf_conv *conv, jf_sequences sequences, jf_view out,
                           jf_view responses, bool towards_out) {
    const size_t anchor = conv->causal ? conv->taps - 1 : conv->taps / 2;
    for (size_t s = 0, first = 0; s < sequences.count; first += sequence_length(sequences, s++)) {
        const size_t length = sequence_length(sequences, s);
        for (size_t t = 0; t < length; t++)
            for (size_t k = 0; k < conv->taps; k++) {
                const size_t source = t + (k - anchor) * conv->dilation; /* wraps when negative */
                if (source >= length)
                    continue;
                float *row = jf_view_row(out, first + t);
                float *response = jf_view_row(responses, first + source) + k * conv->outputs;
                add(towards_out ? row : response, towards_out ? response : row, conv->outputs);
            }
    }
}

/* With one tap the responses are the output itself. */
static jf_view empty_responses(const jf_conv *conv, size_t rows, jf_view out, float *scratch) {
    if (conv->taps == 1)
        return out;
    memset(scratch, 0, rows * conv->taps * conv->outputs * sizeof *scratch);
    return (jf_view){scratch, conv->taps * conv->outputs};
}

void jf_conv_forward(const jf_conv *conv, const float *parameters, jf_sequences sequences,
                     jf_view in, jf_view out, float *scratch) {
    const size_t rows = jf_sequence_rows(sequences);
    const size_t columns = conv->taps * conv->outputs;
    for (size_t r = 0; r < rows; r++)
        memcpy(jf_view_row(out, r), parameters + jf_conv_bias_offset(conv),
               conv->outputs * sizeof *parameters);
    const jf_view responses = empty_responses(conv, rows, out, scratch);
    jf_add_product(responses, (jf_factor){in.data, in.stride, 1},
                   (jf_factor){parameters + conv->offset, columns, 1}, rows, conv->inputs, columns);
    if (conv->taps > 1)
        add_along_taps(conv, sequences, out, responses, true);
}

void jf_conv_backward(const jf_conv *conv, const float *parameters, jf_sequences sequences,
                      jf_view in, jf_view out_gradient, jf_view in_gradient, float *gradient,
                      float *scratch) {
    const size_t rows = jf_sequence_rows(sequences);
    const size_t columns = conv->taps * conv->outputs;
    for (size_t r = 0; r < rows; r++)
        add(gradient + jf_conv_bias_offset(conv), jf_view_row(out_gradient, r), conv->outputs);
    const jf_view responses = empty_responses(conv, rows, out_gradient, scratch);
    if (conv->taps > 1)
        add_along_taps(conv, sequences, out_gradient, responses, false);
    const jf_factor response_gradient = {responses.data, responses.stride, 1};
    jf_add_product((jf_view){gradient + conv->offset, columns}, (jf_factor){in.data, 1, in.stride},
                   response_gradient, conv->inputs, rows, columns);
    if (in_gradient.data)
        jf_add_product(in_gradient, response_gradient,
                       (jf_factor){parameters + conv->offset, 1, columns}, rows, columns,
                       conv->inputs);
}
