#include "nn/activation.h"

#include "core/order.h"

#include <math.h>

static float value_at(jf_activation activation, float z) {
    if (activation == JF_TRIANGLE)
        return jf_triangle(z);
    if (activation == JF_RELU)
        return z > 0 ? z : 0;
    return z / sqrtf(1 + z * z);
}

static float slope_at(jf_activation activation, float z) {
    if (activation == JF_TRIANGLE)
        return (float)((z > 0) - 2 * (z > 1) + (z >= 2));
    if (activation == JF_RELU)
        return (float)(z > 0);
    const float inverse = 1 / sqrtf(1 + z * z);
    return inverse * inverse * inverse;
}

void jf_activate(jf_activation activation, jf_view in, jf_view out, size_t rows, size_t channels) {
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < channels; c++)
            jf_view_row(out, r)[c] = value_at(activation, jf_view_row(in, r)[c]);
}

void jf_activate_backward(jf_activation activation, jf_view in, jf_view gradient, size_t rows,
                          size_t channels) {
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < channels; c++)
            jf_view_row(gradient, r)[c] *= slope_at(activation, jf_view_row(in, r)[c]);
}

void jf_softmax(double *values, size_t count) {
    double largest = -INFINITY;
    for (size_t i = 0; i < count; i++)
        largest = jf_max(values[i], largest);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = exp(values[i] - largest);
        total += values[i];
    }
    for (size_t i = 0; i < count; i++)
        values[i] /= total;
}
