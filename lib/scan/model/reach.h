/* How far the place of an event is in doubt, and how far it is felt. */
#ifndef JF_SCAN_MODEL_REACH_H
#define JF_SCAN_MODEL_REACH_H

#include "scan/model/smoother.h"

/* How many gaps either side of a jump or kink of this size could hold it instead. */
size_t jf_jump_reach(const jf_track *track, size_t gap, double size);
size_t jf_kink_reach(const jf_track *track, size_t gap, double size);

/* How many gaps either side of an event that the model lacks have their scores disturbed by it. */
size_t jf_influence(const jf_track *track, size_t gap);

#endif
