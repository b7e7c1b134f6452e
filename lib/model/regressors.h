/* The cycles' waves and then the covariates as regressors: columns that go through the same filter
 * as the samples. */
#ifndef JF_MODEL_REGRESSORS_H
#define JF_MODEL_REGRESSORS_H

#include "model/smoother.h"

static inline size_t jf_regressors_in(const jf_model *model) {
    return jf_wave_count(&model->cycles) + model->track->covariate_count;
}

/* Writes them all for one sample. */
void jf_regressors_at(const jf_model *model, size_t i, double *row);

/* Fits the coefficients by generalised least squares, drops the harmonics and the cycles that do
 * not pay, and takes a Gauss-Newton step in each growth and each period that was not given. Leaves
 * the scores stale. */
jumpfit_status jf_fit_regressors(jf_smoother *smoother);

/* The Cholesky factor of the coefficients' precision at variance 1, packed by columns. */
jumpfit_status jf_factor_regressors(jf_smoother *smoother, double *factor);

/* Sets each sample's y from its reading, the regressors and its label. */
void jf_subtract_regressors(jf_model *model);

/* Adds a harmonic that the cycle does not have, and no given one before it could have, with
 * coefficients of 0, if there is room. */
bool jf_add_harmonic(jf_model *model, size_t cycle, size_t harmonic);

#endif
