/* A finished fit. */
#ifndef JF_ANALYSIS_SPLINE_H
#define JF_ANALYSIS_SPLINE_H

#include "analysis/detection.h"
#include "spline/b_spline.h"

struct jumpfit_spline {
    jumpfit_detection detection; /* its pool holds everything */
    jf_curve curve;
    double smoothing;
    double *offsets; /* per piece, the sum of the sizes left of it; derived, so not exported */
    jf_b_spline *b_spline; /* derived too */
};

/* Moves `made` into a new handle if `status` is success, and releases it otherwise. */
jumpfit_status jf_spline_finish(jumpfit_spline *made, jumpfit_status status,
                                jumpfit_spline **spline);

#endif
