/* Pairs of jumps, away and back, of which neither would be found alone. */
#ifndef JF_SCAN_SEARCH_PULSES_H
#define JF_SCAN_SEARCH_PULSES_H

#include "scan/model/track.h"

/* Adds the pulses that the residuals show. Needs fresh scores. Returns how many. */
size_t jf_add_pulses(jf_track *track);

#endif
