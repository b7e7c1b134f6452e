/* The best place for the one jump that the caller asked for in a short series. */
#ifndef JF_SCAN_SEARCH_PLACEMENT_H
#define JF_SCAN_SEARCH_PLACEMENT_H

#include "scan/model/track.h"

/* Moves the required jump to the gap that is most probable, each gap at its own best smoothness. */
void jf_place_only_jump(jf_track *track);

#endif
