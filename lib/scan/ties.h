/* Searching a series with many samples at each x through its means.
 *
 * Pieces, half-way samples and steep rises are then counted in values of x, as the eye counts them.
 */
#ifndef JF_SCAN_TIES_H
#define JF_SCAN_TIES_H

#include "core/series.h"
#include "scan/findings.h"

bool jf_is_heavily_tied(const jumpfit_series *series);

/* One sample per x: the mean under this noise model, in the series' scaled y, weighted by its
 * precision. */
jumpfit_status jf_merge_ties(const jumpfit_series *series, const jf_noise_model *noise,
                             jumpfit_series **means);

/* Turns findings about the means into findings about the series, but for the noise model. */
jumpfit_status jf_unmerge_findings(const jumpfit_series *series, jf_findings *findings);

/* A mean beside a jump that is an outlier in `findings` lies part of the way up. Its samples get no
 * weight in `noise`. */
void jf_set_aside_halfway_ties(const jumpfit_series *series, const jf_findings *findings,
                               jf_noise_model *noise);

#endif
