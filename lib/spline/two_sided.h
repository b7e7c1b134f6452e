/* The paper's estimator: on each side of one jump, cubic B-splines on even knots whose coefficients
 * c minimise  sum of weight * (y - f(x))^2 + lambda^2 |second differences of c|^2. */
#ifndef JF_SPLINE_TWO_SIDED_H
#define JF_SPLINE_TWO_SIDED_H

#include "core/series.h"
#include "spline/curve.h"

/* `location` lies above the first x and at most at the last, or is NULL for no jump. `lambdas` are
 * the caller's, left and right. `noise` is in the series' scaled y; unless it is known, the
 * residuals refine it. Fills a zeroed curve with arrays from `pool`. */
jumpfit_status jf_fit_two_sided(const jumpfit_series *series, const double *location,
                                const double lambdas[2], double noise, bool noise_is_known,
                                jf_pool *pool, jf_curve *curve, double *knot_spacing);

#endif
