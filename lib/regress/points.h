/* Samples with any number of inputs. */
#ifndef JF_REGRESS_POINTS_H
#define JF_REGRESS_POINTS_H

#include <jumpfit/status.h>
#include <stddef.h>

/* Inputs and y are scaled to a spread of about 1. */
typedef struct jf_points {
    size_t count, dimensions;
    float *inputs; /* one row per point */
    float *y;
} jf_points;

/* Stores roughly how steep y typically is, whatever its noise and jumps; 0 if it cannot tell. */
jumpfit_status jf_typical_slope(const jf_points *points, double *slope);

#endif
