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
                        columns,
                        JF_NEW(pool, double, rows),
                        JF_NEW(pool, float, columns),
                        JF_NEW(pool, float, columns)};
    return jf_pool_status(pool);
}

static double dot(const jf_table *table, const float *a, const float *b) {
    double sum = 0;
    jf_blas_begin();
    for (size_t t = 0; t < table->length; t += LONGEST)
        sum += cblas_sdot((int)jf_min_size(table->length - t, LONGEST), a + t, 1, b + t, 1);
    jf_blas_end();
    return sum;
}

static void clear(const jf_table *table, float *columns) {
    memset(columns, 0, table->length * sizeof *columns);
}

static void project(const jf_table *table) {
    float *restrict component = table->component;
    clear(table, component);
    for (size_t k = 0; k < table->count; k++) {
        const float weight = (float)table->direction[k];
        for (size_t t = 0; t < table->length; t++)
            component[t] += weight * table->rows[k][t];
    }
}

/* It starts from the column of the largest sum of magnitudes, which the rows' signs do not change.
 */
double jf_find_direction(const jf_table *table) {
    float *restrict sums = table->room;
    size_t top = 0;
    clear(table, sums);
    for (size_t k = 0; k < table->count; k++)
        for (size_t t = 0; t < table->length; t++)
            sums[t] += fabsf(table->rows[k][t]);
    for (size_t t = 0; t < table->length; t++)
        top = sums[t] > sums[top] ? t : top;
    double value = 0;
    for (int round = 0; round < JF_MOST_ROUNDS; round++) {
        double length = DBL_MIN;
        for (size_t k = 0; k < table->count; k++) {
            table->direction[k] =
                round == 0 ? table->rows[k][top] : dot(table, table->component, table->rows[k]);
            length += table->direction[k] * table->direction[k];
        }
        for (size_t k = 0; k < table->count; k++)
            table->direction[k] /= sqrt(length);
        const double before = value;
        project(table);
        value = dot(table, table->component, table->component) / (double)table->length;
        if (round > 1 && value < before * (1 + JF_LEAST_GAIN))
            break;
    }
    return value;
}

void jf_estimate_component(const jf_table *table) {
    float *restrict present = table->room;
    project(table);
    clear(table, present);
    for (size_t k = 0; k < table->count; k++) {
        const float square = (float)(table->direction[k] * table->direction[k]);
        for (size_t t = 0; t < table->length; t++)
            present[t] += table->rows[k][t] != 0 ? square : 0;
    }
    for (size_t t = 0; t < table->length; t++)
        table->component[t] /= present[t] + FLT_MIN;
}

/* In a column that lacks some rows, the direction is shorter and so is its excess. */
void jf_shrink(const jf_table *table, double ratio) {
    float *restrict component = table->component;
    jf_estimate_component(table);
    for (size_t t = 0; t < table->length; t++)
        component[t] *= (float)(1 - 1 / sqrt(1 + (ratio - 1) * table->room[t]));
    for (size_t k = 0; k < table->count; k++) {
        const float weight = (float)table->direction[k];
        float *restrict row = table->rows[k];
        for (size_t t = 0; t < table->length; t++)
            row[t] -= row[t] != 0 ? weight * component[t] : 0;
    }
}

double jf_mean_square(const jf_table *table) {
    double sum = 0;
    for (size_t k = 0; k < table->count; k++)
        sum += dot(table, table->rows[k], table->rows[k]);
    return sum / (double)table->length;
}
