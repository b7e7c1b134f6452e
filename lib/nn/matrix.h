/* Matrices of float32 and their product. */
#ifndef JF_NN_MATRIX_H
#define JF_NN_MATRIX_H

#include <stddef.h>

/* Row r starts at data + r stride. Layers that write side by side into one wide buffer are
 * concatenated without a copy. */
typedef struct jf_view {
    float *data;
    size_t stride;
} jf_view;

static inline float *jf_view_row(jf_view view, size_t row) { return view.data + row * view.stride; }

/* The same rows, from the given channel on. */
static inline jf_view jf_view_from(jf_view view, size_t channel) {
    return (jf_view){view.data + channel, view.stride};
}

/* A factor of a product: element (r, c) is data[r row_step + c column_step]. One step is 1. */
typedef struct jf_factor {
    const float *data;
    size_t row_step, column_step;
} jf_factor;

/* sum += left right, where `left` is rows by inner and `right` is inner by columns. */
void jf_add_product(jf_view sum, jf_factor left, jf_factor right, size_t rows, size_t inner,
                    size_t columns);

#endif
