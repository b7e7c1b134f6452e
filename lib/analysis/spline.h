/* A finished fit. */
#ifndef JF_ANALYSIS_SPLINE_H
#define JF_ANALYSIS_SPLINE_H

#include "analysis/detection.h"
#include "analysis/repair.h"
#include "analysis/segments.h"
#include "spline/amplitudes.h"
#include "spline/b_spline.h"

struct jumpfit_spline {
    jumpfit_detection detection; /* its pool holds everything */
    jf_curve curve;
    double smoothing;
    jf_repair repair;
    jf_segments segments;

    /* Derived, so not exported. */
    double *relative_sizes;
    jf_amplitudes cycles;
    jf_b_spline *b_spline;
};

/* Moves `made` into a new handle if `status` is success, and releases it otherwise. */
jumpfit_status jf_spline_finish(jumpfit_spline *made, jumpfit_status status,
                                jumpfit_spline **spline);

#endif
