/* What the caller's covariates must satisfy. */
#ifndef JF_ANALYSIS_COVARIATES_H
#define JF_ANALYSIS_COVARIATES_H

#include "core/series.h"

#include <jumpfit/options.h>

/* If a covariate is missing in some rows, points `*series` at a series in the pool without them. */
jumpfit_status jf_drop_incomplete_rows(const jumpfit_series **series,
                                       const jumpfit_options *options, jf_pool *pool);

/* Refuses a covariate whose effect the samples cannot tell from the rest of the model. The given
 * positions must have been checked. */
jumpfit_status jf_check_covariates(const jumpfit_series *series, const jumpfit_options *options);

#endif
