/* How the samples lie along x. */
#ifndef JF_SPLINE_SAMPLING_H
#define JF_SPLINE_SAMPLING_H

#include <jumpfit/status.h>
#include <stddef.h>

enum { JF_MAX_BLOCKS = 31 };

/* Sixth powers of lengths, in units, must not underflow. */
#define JF_SHORTEST_LENGTH 1e-30

/* A step function of x that multiplies the smoothing length and the knot spacing. With no blocks
 * it is 1. */
typedef struct jf_stretch {
    size_t blocks;
    const double *starts, *factors;
} jf_stretch;

typedef struct jf_sampling {
    double extent;  /* the span that they would cover without long gaps or dense clumps */
    double closest; /* the narrowest gap between different x */
    double widest;
    double total_precision;
    size_t distinct;

    /* A stretch of local over typical spacing, if that varies as on a logarithmic axis. */
    size_t blocks;
    double starts[JF_MAX_BLOCKS], factors[JF_MAX_BLOCKS];
} jf_sampling;

/* NULL precisions are all 1. */
jumpfit_status jf_measure_sampling(const double *x, const double *precision, size_t count,
                                   jf_sampling *sampling);

double jf_stretch_at(const jf_stretch *stretch, double x);

#endif
