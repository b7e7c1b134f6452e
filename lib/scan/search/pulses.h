/* Pairs of jumps, away and back, of which neither would be found alone. */
#ifndef JF_SCAN_SEARCH_PULSES_H
#define JF_SCAN_SEARCH_PULSES_H

#include "scan/model/track.h"

/* Both need fresh scores. */
bool jf_has_pulse(jf_track *track);

/* Adds the pulses that the residuals show, and returns how many. */
size_t jf_add_pulses(jf_track *track);

#endif
