/* The two classical detectors that the paper compares its network with.
 *
 * Each fills one value per gap of the series: 0 for closed gaps, summing to 1, largest at the jump.
 * They are scores, not calibrated probabilities: a softmax of z^2 / 2, where z is the detector's
 * response over its root mean square. */
#ifndef JF_NETWORK_BASELINES_H
#define JF_NETWORK_BASELINES_H

#include <jumpfit/options.h>
#include <jumpfit/series.h>

/* The response is the fourth difference of the five samples that have the gap second. */
jumpfit_status jf_signature_gap_probabilities(const jumpfit_series *series,
                                              const jumpfit_options *options, double *probability);

/* The response is the difference of the means of three samples on each side. */
jumpfit_status jf_filter_gap_probabilities(const jumpfit_series *series,
                                           const jumpfit_options *options, double *probability);

#endif
