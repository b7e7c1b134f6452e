/* The samples as every method sees them. */
#ifndef JF_CORE_SERIES_H
#define JF_CORE_SERIES_H

#include "core/pool.h"

#include <jumpfit/series.h>
#include <stdint.h>

struct jumpfit_series {
    jf_pool pool;
    size_t row_count; /* rows that the caller gave */
    size_t count;     /* usable samples: the length of the arrays */
    size_t distinct;  /* different values of x */

    /* Sorted by x, and within a tie by y (rising in all ties, or falling in all) and weight, so
     * that neither the order of the rows nor the sign of y leaves a trace. */
    double *x;      /* in the caller's units, so that no digit is lost; scale differences */
    double *y;      /* (caller's y - y_center) / y_scale, within [-1, 1] */
    double *weight; /* caller's weight / weight_scale, with mean 1; NULL when all are equal */
    uint32_t *row;  /* the caller's row of each sample */

    double x_span;   /* last x - first x */
    double y_center; /* a typical y, which a wild value cannot move */
    double y_scale;  /* the largest |y - y_center|, or 1 for constant data */
    double weight_scale;
    bool constant;
    bool as_given; /* sample i is the caller's row i, and there are no ties */

    const jumpfit_series *with_copies; /* the series that this one was thinned from, or NULL */
};

/* Makes a series of `count` of another's samples: start it, take each in order, and close it. It
 * lives in `pool`, and is NULL for want of memory. */
jumpfit_series *jf_series_part(const jumpfit_series *whole, size_t count, jf_pool *pool);
void jf_series_take(jumpfit_series *part, const jumpfit_series *whole, size_t sample);
void jf_series_close(jumpfit_series *part);

static inline double jf_series_weight(const jumpfit_series *series, size_t sample) {
    return series->weight ? series->weight[sample] : 1;
}

/* Gap g lies between samples g and g + 1. A jump can only fall in a gap that is open. */
static inline bool jf_series_gap_is_open(const jumpfit_series *series, size_t gap) {
    return series->x[gap] < series->x[gap + 1];
}

/* Always above the left sample and at most the right one, even when they differ in the last bit. */
static inline double jf_series_gap_midpoint(const jumpfit_series *series, size_t gap) {
    const double middle = series->x[gap] / 2 + series->x[gap + 1] / 2;
    return middle > series->x[gap] ? middle : series->x[gap + 1];
}

#endif
