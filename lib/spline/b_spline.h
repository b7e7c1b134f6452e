/* A curve's trend and the cycles that were found, as one cubic B-spline. Cycles can take several
 * knots per sample and few callers ask, so the arrays are filled on first use. */
#ifndef JF_SPLINE_B_SPLINE_H
#define JF_SPLINE_B_SPLINE_H

#include "spline/curve.h"

typedef struct jf_b_spline {
    size_t count; /* of the coefficients; there are four more knots */
    double *knots, *coefficients;
    double step;       /* between the knots that the cycles need, or infinite */
    size_t most_parts; /* that those knots cut one row into */
    bool filled;
} jf_b_spline;

/* Counts the knots and reserves their room, so that filling cannot run out of memory. NULL when
 * this does. */
jf_b_spline *jf_b_spline_reserve(const jf_curve *curve, size_t sample_count, jf_pool *pool);

/* Any thread may call this at any time. */
jumpfit_status jf_b_spline_fill(jf_b_spline *spline, const jf_curve *curve);

#endif
