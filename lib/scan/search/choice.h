/* Applying the caller's count, direction, size and distance to the model's jumps. */
#ifndef JF_SCAN_SEARCH_CHOICE_H
#define JF_SCAN_SEARCH_CHOICE_H

#include "scan/model/track.h"

/* The log odds above which a jump is reported. */
double jf_reporting_threshold(const jumpfit_options *options);

/* What the log odds of a small jump lose before they are reported. */
double jf_caution(const jf_track *track);

/* The log odds to report for the jump in a gap. Needs fresh scores. */
double jf_jump_log_odds(const jf_track *track, size_t gap);

/* Has a jump of this size, in the track, the direction and size that the caller wants? */
bool jf_is_wanted(const jf_track *track, double size);

/* Lists the gaps of the jumps to report, in rising order, in the track's scratch space. Needs
 * fresh scores. */
jumpfit_status jf_choose_jumps(jf_track *track, const uint32_t **gaps, size_t *count);

/* Adds the best further jumps until as many can be reported as the caller's count asks for. */
jumpfit_status jf_add_required_jumps(jf_track *track);

#endif
