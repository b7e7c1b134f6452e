/* The cycles' waves as regressors: columns that go through the same filter as the samples. */
#ifndef JF_MODEL_WAVES_H
#define JF_MODEL_WAVES_H

#include "model/smoother.h"

/* Fits the coefficients by generalised least squares, drops the harmonics and the cycles that do
 * not pay, and takes a Gauss-Newton step in each growth and each period that was not given. Leaves
 * the scores stale. */
jumpfit_status jf_fit_waves(jf_smoother *smoother);

/* The Cholesky factor of the coefficients' precision at variance 1, packed by columns. */
jumpfit_status jf_factor_waves(jf_smoother *smoother, double *factor);

/* Sets each sample's y from its reading, the cycles and its label. */
void jf_subtract_cycles(jf_model *model);

/* Adds a harmonic that the cycle does not have, with coefficients of 0, if there is room. */
bool jf_add_harmonic(jf_model *model, size_t cycle, size_t harmonic);

#endif
