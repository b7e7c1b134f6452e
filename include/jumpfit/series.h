/* Samples, checked, sorted and scaled once for every method. */
#ifndef JUMPFIT_SERIES_H
#define JUMPFIT_SERIES_H

#include <jumpfit/status.h>
#include <stddef.h>

#define JUMPFIT_MAX_SAMPLES 200000000
#define JUMPFIT_MAX_MAGNITUDE 1e300

/* Immutable; may be shared between threads. Results do not refer to it. */
typedef struct jumpfit_series jumpfit_series;

/* Of a position along x. A sample exactly at the position lies to its right. */
typedef enum jumpfit_side {
    JUMPFIT_SIDE_LEFT = -1,
    JUMPFIT_SIDE_BOTH = 0,
    JUMPFIT_SIDE_RIGHT = 1
} jumpfit_side;

/* Copies `count` rows.
 *
 * x        NULL means 0, 1, 2, ...; may be uneven, unsorted or tied.
 * weights  NULL means equal; otherwise proportional to 1 / variance.
 *
 * A row with NaN in x or y, or with weight zero, is skipped and counted. A value that is infinite
 * or past JUMPFIT_MAX_MAGNITUDE, a negative or NaN weight, or no usable row is an error. */
JUMPFIT_API jumpfit_status jumpfit_series_create(const double *x, const double *y,
                                                 const double *weights, size_t count,
                                                 jumpfit_series **series);

JUMPFIT_API void jumpfit_series_free(jumpfit_series *series);

#endif
