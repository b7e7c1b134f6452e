/* Makes a curve from a smoother's estimates at nodes. */
#ifndef JF_SPLINE_BUILD_H
#define JF_SPLINE_BUILD_H

#include "spline/curve.h"

/* The trend at one x. Two nodes at one x are the sides of a break: a jump if the second says so,
 * or else a kink. A break lies above the first x, and may lie at the last. */
typedef struct jf_node {
    double x;
    double value, slope;
    double variance, covariance, slope_variance; /* of those two, given the cycles */
    double bridge; /* adds bridge * 16 u^2 (1 - u)^2 to the variance on the way to the next node */
    bool straight; /* that way is a straight line, with a kink at each end */
    bool jump;
} jf_node;

/* x is the caller's, and y is scaled: the caller's is y_center + y_scale * y. Slopes are per `unit`
 * of x. Variances and the precision are relative to noise^2. The curve copies what it needs. */
typedef struct jf_estimate {
    const jf_node *nodes; /* in rising x; at least one */
    size_t node_count;
    int degree; /* 3, or 1 and 0 for linear and flat pieces */
    double unit;
    double y_center, y_scale;
    double noise;
    const double *sizes, *size_errors; /* per jump, in scaled y: not relative to the noise */

    const jf_cycles *cycles; /* or NULL without regressors, and then the rest is not read */
    const double *wave_coefficients;
    size_t effect_count;
    const double *effects; /* per `covariate_scales` */
    const double *covariate_means, *covariate_scales;
    const double *factor; /* of the regressors' precision, as dpptrf leaves it for 'U' by columns */
    size_t coupled_count;
    const size_t *coupled; /* the regressors that the trend takes a part of */
    const double *taken;   /* [node][coupled one][value, slope]: the trend fitted to it */
} jf_estimate;

/* Between breaks the trend is the cubic spline through the nodes' values that has the slopes of
 * the two outer ones. Fills a zeroed curve with arrays from `pool`. */
jumpfit_status jf_curve_build(const jf_estimate *estimate, jf_pool *pool, jf_curve *curve);

#endif
