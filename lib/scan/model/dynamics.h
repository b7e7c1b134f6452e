/* Choosing the roughness of the curve and the level and correlation of the noise. */
#ifndef JF_SCAN_MODEL_DYNAMICS_H
#define JF_SCAN_MODEL_DYNAMICS_H

#include "scan/model/filter.h"
#include "scan/model/lanes.h"

/* log10 of the roughness at which the curve passes through every sample. */
#define JF_ROUGHEST 6.0

/* And at which it is a straight line. */
double jf_stiffest(const jf_track *track);

jf_rates jf_dynamics_rates(const jf_dynamics *dynamics);

/* The correlation of the noise between neighbours. */
double jf_dynamics_correlation(const jf_dynamics *dynamics);

/* Is the noise correlated over enough samples to pass for steps? */
bool jf_has_long_memory(const jf_dynamics *dynamics);

/* Puts these dynamics in a lane, ready to filter from sample `first`. */
void jf_load_lane(const jf_track *track, const jf_dynamics *dynamics, size_t first, int lane,
                  jf_lanes *lanes);

typedef struct jf_candidate {
    jf_dynamics dynamics;
    double evidence;
} jf_candidate;

/* Fits the level of JF_LANES candidates and gives each its evidence, on the whole track or on a few
 * stretches of a long one. Returns the best. */
jf_candidate jf_weigh_dynamics(jf_track *track, jf_candidate *trials, bool whole);

/* Sets the model's dynamics and evidence to the best for its events. `afresh` searches the whole
 * range; otherwise the search starts from the present values. */
void jf_fit_dynamics(jf_track *track, bool afresh);

/* Sets dynamics that commit to little: white noise on a slow random walk. */
void jf_start_as_random_walk(jf_track *track);

#endif
