#include "nn/matrix.h"

#include "core/lock.h"
#include "core/order.h"

#include <cblas.h>

/* OpenBLAS hands products of more multiplications than this to its own threads, which queue on one
 * lock and hang a child forked meanwhile. */
enum { SERIAL_PRODUCT = 262144, BLOCK_SIDE = 64 };

/* Splits `size` evenly into parts of at most `limit`, in whole vectors where that fits. */
static size_t block_size(size_t size, size_t limit) {
    const size_t parts = (size + limit - 1) / limit;
    return jf_min_size(jf_min_size(((size + parts - 1) / parts + 7) / 8 * 8, limit), size);
}

static const float *element(jf_factor factor, size_t row, size_t column) {
    return factor.data + row * factor.row_step + column * factor.column_step;
}

static enum CBLAS_TRANSPOSE orientation(jf_factor factor, size_t columns) {
    return factor.column_step == 1 && factor.row_step >= columns ? CblasNoTrans : CblasTrans;
}

static int leading_step(jf_factor factor, size_t columns) {
    return (int)(orientation(factor, columns) == CblasNoTrans ? factor.row_step
                                                              : factor.column_step);
}

void jf_add_product(jf_view sum, jf_factor left, jf_factor right, size_t rows, size_t inner,
                    size_t columns) {
    if (rows == 0 || inner == 0 || columns == 0)
        return;
    const size_t width = jf_min_size(columns, columns % 48 == 0 ? 48 : 80);
    const size_t depth = block_size(inner, BLOCK_SIDE);
    const size_t height = block_size(rows, SERIAL_PRODUCT / (width * depth) / 8 * 8);
    jf_blas_begin();
    for (size_t r = 0; r < rows; r += height)
        for (size_t c = 0; c < columns; c += width)
            for (size_t k = 0; k < inner; k += depth)
                cblas_sgemm(
                    CblasRowMajor, orientation(left, inner), orientation(right, columns),
                    (int)jf_min_size(height, rows - r), (int)jf_min_size(width, columns - c),
                    (int)jf_min_size(depth, inner - k), 1, element(left, r, k),
                    leading_step(left, inner), element(right, k, c), leading_step(right, columns),
                    1, jf_view_row(sum, r) + c, (int)sum.stride);
    jf_blas_end();
}
