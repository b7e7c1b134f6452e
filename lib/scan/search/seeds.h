/* A first explanation from the differences alone: a robust noise level, and the events that
 * are too plain to miss. Without it they would inflate every estimate that follows. */
#ifndef JF_SCAN_SEARCH_SEEDS_H
#define JF_SCAN_SEARCH_SEEDS_H

#include "scan/model/track.h"

/* Replaces the whole model, and every event but the given jumps. With `steady_noise`, the level of
 * the quietest stretch holds everywhere. */
jumpfit_status jf_seed(jf_track *track, bool steady_noise);

#endif
