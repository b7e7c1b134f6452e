/* The search for the most probable explanation of a track. */
#ifndef JF_SCAN_SEARCH_SEARCH_H
#define JF_SCAN_SEARCH_SEARCH_H

#include "scan/model/track.h"

/* Leaves the best model in the track, and stores how many harmonics the season has. */
jumpfit_status jf_search(jf_track *track, size_t *harmonics);

#endif
