/* Turning the final model into findings, in the series' own order. */
#ifndef JF_SCAN_REPORT_H
#define JF_SCAN_REPORT_H

#include "scan/findings.h"
#include "scan/model/track.h"

/* Three samples that leave the curve and come back are a burst of outliers, not two jumps; and a
 * jump too doubtful to report leaves its change of slope behind as a kink. */
void jf_demote_jumps(jf_track *track);

/* These need fresh scores. jf_report_jumps leaves them stale. */
jumpfit_status jf_report_noise(const jf_track *track, jf_findings *findings);
jumpfit_status jf_report_kinks(const jf_track *track, jf_findings *findings);
jumpfit_status jf_report_spots(const jf_track *track, jf_findings *findings);

/* Chooses the jumps, unless the caller gave them, and gives them and every gap a probability. */
jumpfit_status jf_report_jumps(jf_track *track, jf_findings *findings);

#endif
