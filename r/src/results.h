/* A detection or a fit as a plain R list. */
#ifndef JUMPFIT_R_RESULTS_H
#define JUMPFIT_R_RESULTS_H

#include "call.h"

SEXP detection_list(const jumpfit_detection *detection);

/* Adds the sizes, the curve's parts, its values at the samples, and the flat export. */
SEXP spline_list(const jumpfit_spline *spline, SEXP x, SEXP y);

#endif
