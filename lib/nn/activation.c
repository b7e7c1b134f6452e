#include "nn/activation.h"

#include "core/order.h"

#include <math.h>
#include <stdbool.h>

/* sin(z + 2 pi lead), within 4e-6 for moderate z. Unlike sinf, it vectorises. */
static inline float sine(float z, float lead) {
    const float rounder = 0x1.8p23F; /* adding this drops the fraction */
    float turns = z * (float)(0.5 / M_PI) + lead;
    /* The second pass is for numbers so large that the first leaves whole turns. */
    for (int pass = 0; pass < 2; pass++) {
        const float shifted = turns + rounder;
        turns -= shifted - rounder;
    }
    const float angle = (float)(2 * M_PI) * copysignf(0.25F - fabsf(fabsf(turns) - 0.25F), turns);
    const float s = angle * angle;
    return angle * (1 + s * (-1 / 6.F + s * (1 / 120.F + s * (-1 / 5040.F + s * (1 / 362880.F)))));
}

static inline float value_at(jf_activation activation, float z) {
    if (activation == JF_TRIANGLE)
        return jf_triangle(z);
    if (activation == JF_RELU)
        return z > 0 ? z : 0;
    if (activation == JF_SINE)
        return sine(z, 0);
    return z / sqrtf(1 + z * z);
}

static inline float slope_at(jf_activation activation, float z) {
    if (activation == JF_TRIANGLE)
        return (float)((z > 0) - 2 * (z > 1) + (z >= 2));
    if (activation == JF_RELU)
        return (float)(z > 0);
    if (activation == JF_SINE)
        return sine(z, 0.25F);
    const float inverse = 1 / sqrtf(1 + z * z);
    return inverse * inverse * inverse;
}

#define INLINED static inline __attribute__((always_inline))

INLINED void sweep(jf_activation activation, bool backward, jf_view in, jf_view out, size_t rows,
                   size_t channels) {
    for (size_t r = 0; r < rows; r++) {
        const float *z = jf_view_row(in, r);
        float *row = jf_view_row(out, r);
        for (size_t c = 0; c < channels; c++)
            row[c] = backward ? row[c] * slope_at(activation, z[c]) : value_at(activation, z[c]);
    }
}

/* Each activation gets a loop of its own, which the compiler can vectorise. */
INLINED void dispatch(jf_activation activation, bool backward, jf_view in, jf_view out, size_t rows,
                      size_t channels) {
    if (activation == JF_TRIANGLE)
        sweep(JF_TRIANGLE, backward, in, out, rows, channels);
    else if (activation == JF_RELU)
        sweep(JF_RELU, backward, in, out, rows, channels);
    else if (activation == JF_SINE)
        sweep(JF_SINE, backward, in, out, rows, channels);
    else
        sweep(JF_SQUASH, backward, in, out, rows, channels);
}

void jf_activate(jf_activation activation, jf_view in, jf_view out, size_t rows, size_t channels) {
    dispatch(activation, false, in, out, rows, channels);
}

void jf_activate_backward(jf_activation activation, jf_view in, jf_view gradient, size_t rows,
                          size_t channels) {
    dispatch(activation, true, in, gradient, rows, channels);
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
