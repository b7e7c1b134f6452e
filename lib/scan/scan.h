/* The state-space scan: any number of jumps, and the noise model for every method. */
#ifndef JF_SCAN_SCAN_H
#define JF_SCAN_SCAN_H

#include "core/series.h"
#include "scan/findings.h"

#include <jumpfit/options.h>

/* Fills all of `findings` for a series that is not constant. Jumps that it holds are given. */
jumpfit_status jf_scan(const jumpfit_series *series, const jumpfit_options *options,
                       jf_findings *findings);

/* Takes the gaps of findings->jumps as given, and fills their `kinked`, the kinks, the rough spots
 * and the noise model. With `weigh`, also each jump's probability and those of the series. */
jumpfit_status jf_scan_given(const jumpfit_series *series, const jumpfit_options *options,
                             bool weigh, jf_findings *findings);

#endif
