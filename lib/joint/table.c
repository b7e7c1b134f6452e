#include "joint/table.h"

#include "core/lock.h"
#include "core/order.h"
#include "scan/tuning.h"

#include <cblas.h>
#include <float.h>
#include <math.h>
#include <string.h>

/* OpenBLAS starts threads for longer vectors. */
enum { LONGEST = 8192 };

jumpfit_status jf_open_table(size_t rows, size_t columns, jf_pool *pool, jf_table *table) {
    *table = (jf_table){JF_NEW(pool, float *, rows),
                        rows,
                        0,
                        columns,
                        JF_NEW(pool, double, rows),
                        JF_NEW(pool, float, columns),
                        JF_NEW(pool, float, columns)};
    return jf_pool_status(pool);
}

static double dot(const jf_table *table, const float *a, const float *b) {
    double sum = 0;
    jf_blas_begin();
    for (size_t t = table->begin; t < table->end; t += LONGEST)
        sum += cblas_sdot((int)jf_min_size(table->end - t, LONGEST), a + t, 1, b + t, 1);
    jf_blas_end();
    return sum;
}

static void clear(const jf_table *table, float *columns) {
    memset(columns + table->begin, 0, (table->end - table->begin) * sizeof *columns);
}

double jf_project(const jf_table *table) {
    float *restrict component = table->component;
    clear(table, component);
    for (size_t k = 0; k < table->count; k++) {
        const float weight = (float)table->direction[k];
        for (size_t t = table->begin; t < table->end; t++)
            component[t] += weight * table->rows[k][t];
    }
    return dot(table, component, component) / (double)(table->end - table->begin);
}

/* It starts from the column of the largest sum of magnitudes, which the rows' signs do not change.
 */
double jf_find_direction(const jf_table *table, int rounds) {
    float *restrict sums = table->room;
    size_t top = table->begin;
    clear(table, sums);
    for (size_t k = 0; k < table->count; k++)
        for (size_t t = table->begin; t < table->end; t++)
            sums[t] += fabsf(table->rows[k][t]);
    for (size_t t = table->begin; t < table->end; t++)
        top = sums[t] > sums[top] ? t : top;
    double value = 0;
    for (int round = 0; round < rounds; round++) {
        double length = DBL_MIN;
        for (size_t k = 0; k < table->count; k++) {
            table->direction[k] =
                round == 0 ? table->rows[k][top] : dot(table, table->component, table->rows[k]);
            length += table->direction[k] * table->direction[k];
        }
        for (size_t k = 0; k < table->count; k++)
            table->direction[k] /= sqrt(length);
        const double before = value;
        value = jf_project(table);
        if (round > 1 && value < before * (1 + JF_LEAST_GAIN))
            break;
    }
    return value;
}

/* In a column that lacks some rows, the direction is shorter and so is its excess. */
void jf_shrink(const jf_table *table, double ratio) {
    float *restrict present = table->room;
    float *restrict component = table->component;
    jf_project(table);
    clear(table, present);
    for (size_t k = 0; k < table->count; k++) {
        const float square = (float)(table->direction[k] * table->direction[k]);
        for (size_t t = table->begin; t < table->end; t++)
            present[t] += table->rows[k][t] != 0 ? square : 0;
    }
    for (size_t t = table->begin; t < table->end; t++)
        component[t] *=
            (float)((1 - 1 / sqrt(1 + (ratio - 1) * present[t])) / (present[t] + DBL_MIN));
    for (size_t k = 0; k < table->count; k++) {
        const float weight = (float)table->direction[k];
        float *restrict row = table->rows[k];
        for (size_t t = table->begin; t < table->end; t++)
            row[t] -= row[t] != 0 ? weight * component[t] : 0;
    }
}

double jf_mean_square(const jf_table *table) {
    double sum = 0;
    for (size_t k = 0; k < table->count; k++)
        sum += dot(table, table->rows[k], table->rows[k]);
    return sum / (double)(table->end - table->begin);
}
