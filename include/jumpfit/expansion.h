/* The best polynomial around a point under a Gaussian weight:
 *
 *     minimise the mean of (f(x) - p(x))^2, weighted by exp(-(x - center)^2 / (2 sigma^2))
 *
 * As sigma shrinks it tends to the Taylor polynomial, but it needs no derivatives. */
#ifndef JUMPFIT_EXPANSION_H
#define JUMPFIT_EXPANSION_H

#include <jumpfit/series.h>

#define JUMPFIT_MAX_DEGREE 30

/* Immutable; may be shared between threads. */
typedef struct jumpfit_expansion jumpfit_expansion;

/* Stores f(x[i]) in values[i] for each i below `count`. Return nonzero to cancel. */
typedef int (*jumpfit_function)(const double *x, size_t count, double *values, void *user_data);

/* Expands a function by quadrature that is refined until it converges, also across jumps and
 * kinks. The function must be finite within 13 sigma of the center, and beyond for as long as its
 * growth outweighs the Gaussian. JUMPFIT_ERROR_NUMERIC means that the integrals do not settle. */
JUMPFIT_API jumpfit_status jumpfit_expand_function(jumpfit_function function, void *user_data,
                                                   double center, double sigma, int degree,
                                                   jumpfit_expansion **expansion);

/* Expands the samples on one side of the center, or on both, by least squares with their own
 * weights times the Gaussian. It needs more samples than coefficients within 16 sigma. */
JUMPFIT_API jumpfit_status jumpfit_expand_series(const jumpfit_series *series, double center,
                                                 double sigma, int degree, jumpfit_side side,
                                                 jumpfit_expansion **expansion);

/* Expands each side on its own, and stores right minus left for the value, the slope, the second
 * derivative and so on, with standard errors. Both arrays hold degree + 1 numbers. */
JUMPFIT_API jumpfit_status jumpfit_expand_jump(const jumpfit_series *series, double center,
                                               double sigma, int degree, double *sizes,
                                               double *errors);

JUMPFIT_API void jumpfit_expansion_free(jumpfit_expansion *expansion);

JUMPFIT_API double jumpfit_expansion_center(const jumpfit_expansion *expansion);
JUMPFIT_API double jumpfit_expansion_sigma(const jumpfit_expansion *expansion);

/* Each array below has degree + 1 entries. */
JUMPFIT_API int jumpfit_expansion_degree(const jumpfit_expansion *expansion);

/* The coefficients of 1, (x - center), (x - center)^2, ... Rounding in f reaches the k-th as about
 * 1e-16 |f| / sigma^k, so a small sigma swamps the high ones; their errors tell when. */
JUMPFIT_API const double *jumpfit_expansion_coefficients(const jumpfit_expansion *expansion);

/* For samples, the standard errors of those coefficients, valid for independent noise of any
 * variance (HC3). For a function, a cautious estimate of the quadrature and rounding error. */
JUMPFIT_API const double *jumpfit_expansion_errors(const jumpfit_expansion *expansion);

/* The coefficients of the polynomials that are orthonormal under the weight, whose total is taken
 * as 1. They do not change as the degree grows. For a function those polynomials are the Hermite
 * polynomials He_k((x - center) / sigma) / sqrt(k!). */
JUMPFIT_API const double *
jumpfit_expansion_orthogonal_coefficients(const jumpfit_expansion *expansion);

/* The polynomial, or its derivative of the given order, at `count` points. It sums the orthogonal
 * form, which stays accurate where the ordinary coefficients cancel. NaN gives NaN. */
JUMPFIT_API jumpfit_status jumpfit_expansion_evaluate(const jumpfit_expansion *expansion,
                                                      const double *x, size_t count, int derivative,
                                                      double *values);

/* Stores the length of the flat form, and with a non-NULL `values` of that capacity, the form
 * itself, from which jumpfit_expansion_import rebuilds the expansion. */
JUMPFIT_API jumpfit_status jumpfit_expansion_export(const jumpfit_expansion *expansion,
                                                    double *values, size_t capacity, size_t *count);
JUMPFIT_API jumpfit_status jumpfit_expansion_import(const double *values, size_t count,
                                                    jumpfit_expansion **expansion);

#endif
