/* What R may call. Each takes a named list, whose types and lengths R has checked, and returns its
 * result or a failure. */
#ifndef JUMPFIT_R_ENTRIES_H
#define JUMPFIT_R_ENTRIES_H

#include "call.h"

/* x, y, weights, fit, progress and the settings. A batch has lists of x, y and weights, and a joint
 * search lists of y and weights. */
SEXP analyse_one(SEXP request);
SEXP analyse_many(SEXP request);
SEXP analyse_joint(SEXP request);

/* flat and x; then derivative, side and trend, or level, or y. */
SEXP curve_values(SEXP request);
SEXP curve_band(SEXP request);
SEXP remove_jumps(SEXP request);

/* false_alarms and the settings; or flat, x, y and weights. */
SEXP stream_create(SEXP request);
SEXP stream_push(SEXP request);

#endif
