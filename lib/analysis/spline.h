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

/* Adds the segments and the repair to a spline that has its detection and its curve. */
jumpfit_status jf_describe_fit(const jumpfit_series *series, const jumpfit_options *options,
                               const jf_findings *findings, jumpfit_spline *spline);

/* The jf_flat_layout of a spline. */
void jf_spline_layout(jf_flat *flat, void *object);

/* Fills what is derived, in a spline that passes its layout's rules. */
jumpfit_status jf_spline_derive(jumpfit_spline *spline);

/* Rows that are finite but damaged can still overflow in the B-spline. */
jumpfit_status jf_spline_check_import(jumpfit_spline *spline);

/* Moves `made` into a new handle if `status` is success, and releases it otherwise. */
jumpfit_status jf_spline_finish(jumpfit_spline *made, jumpfit_status status,
                                jumpfit_spline **spline);

#endif
