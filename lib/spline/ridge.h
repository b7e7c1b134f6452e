/* Penalised least squares for cubic B-splines on even knots. The coefficients c minimise
 *
 *     sum of weight * (y - f(t))^2  +  penalty * |second differences of c|^2. */
#ifndef JF_SPLINE_RIDGE_H
#define JF_SPLINE_RIDGE_H

#include <jumpfit/status.h>
#include <stddef.h>

typedef struct jf_ridge {
    size_t count;    /* of the samples; at least one */
    const double *t; /* sorted, in knot spacings: from 0 to below `intervals` */
    const double *y;
    const double *weight; /* NULL means 1 */
    size_t intervals;     /* three less than the coefficients */
    double penalty;       /* 0 gives the smoothest of the best fits */
} jf_ridge;

/* Row i of a symmetric band matrix: the entries (i, i) to (i, i + 3). */
typedef double jf_band[4];

/* The covariance is the posterior one, for noise of variance 1 / weight. Samples that all share one
 * t give a constant. */
jumpfit_status jf_ridge_solve(const jf_ridge *ridge, double *coefficients, jf_band *covariance);

#endif
