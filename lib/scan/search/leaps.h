/* Trying other kinds of explanation than the one that the search has settled on. */
#ifndef JF_SCAN_SEARCH_LEAPS_H
#define JF_SCAN_SEARCH_LEAPS_H

#include "scan/model/track.h"

/* Leaves the most probable of them in the track. */
jumpfit_status jf_leap(jf_track *track);

#endif
