/* The network detector. */
#ifndef JF_NETWORK_NETWORK_H
#define JF_NETWORK_NETWORK_H

#include <jumpfit/options.h>
#include <jumpfit/series.h>

/* Fills one probability per gap of the series: 0 for closed gaps, summing to 1. Reads the options
 * model, kernel, float32 and progress. */
jumpfit_status jf_network_gap_probabilities(const jumpfit_series *series,
                                            const jumpfit_options *options, double *probability);

#endif
