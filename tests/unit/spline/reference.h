/* Slow and plain forms of what lib/spline computes, and short ways to ask a curve. */
#ifndef TESTS_SPLINE_REFERENCE_H
#define TESTS_SPLINE_REFERENCE_H

#include "spline/curve.h"
#include "support/runner.h"

/* The cubic B-spline on five knots, by Cox and de Boor's recursion. */
double b_spline(const double *knots, double x);
double b_spline_sum(const double *knots, const double *coefficients, size_t count, double x);

double left_of(const jf_curve *curve, double x, int derivative);
double right_of(const jf_curve *curve, double x, int derivative);

/* Read off the band, and relative to the noise. */
double variance_at(const jf_curve *curve, double x);

#endif
