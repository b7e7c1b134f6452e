/* The state-space scan: any number of jumps, and the noise model for every method. */
#ifndef JF_SCAN_SCAN_H
#define JF_SCAN_SCAN_H

#include "core/series.h"
#include "scan/findings.h"
#include "scan/odds.h"

#include <jumpfit/options.h>

/* Fills all of `findings` for a series that is not constant. Jumps that it holds are given. */
jumpfit_status jf_scan(const jumpfit_series *series, const jumpfit_options *options,
                       jf_findings *findings);

/* Takes the gaps of findings->jumps as given, and fills their `kinked`, the kinks, the rough spots
 * and the noise model. With `weigh`, also each jump's probability and those of the series. */
jumpfit_status jf_scan_given(const jumpfit_series *series, const jumpfit_options *options,
                             bool weigh, jf_findings *findings);

/* The same in two steps, between which the caller chooses among the verdicts and reports them.
 * `search` starts as {0} but for its `room`, and the caller frees its pool. */
jumpfit_status jf_begin_scan(const jumpfit_series *series, const jumpfit_options *options,
                             jf_search *search, jf_verdicts *verdicts, jf_findings *findings);
jumpfit_status jf_end_scan(jf_search *search, const jf_verdicts *verdicts, jf_findings *findings);

/* About the bytes that a search needs. */
size_t jf_scan_room(const jumpfit_series *series);

#endif
