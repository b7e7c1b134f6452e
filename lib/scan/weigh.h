/* The evidence for dynamics, given the events, eight to a pass. */
#ifndef JF_SCAN_WEIGH_H
#define JF_SCAN_WEIGH_H

#include "model/lanes.h"
#include "scan/state.h"

typedef struct jf_trial {
    jf_dynamics dynamics;
    double variance; /* the best for them */
    double evidence; /* the log posterior, up to what the dynamics do not change */
} jf_trial;

/* Weighs up to JF_LANES trials on the samples in [begin, end), or with an `end` of 0 on the whole
 * series or enough of it. Holds each to the caller's trend. Returns the best one's index. */
int jf_weigh(const jf_search *search, size_t begin, size_t end, jf_trial *trials, int count);

/* The same for trials that differ only in their trend, on as few samples as tell them apart. It may
 * take the first one's variance for all, unless that is 0. */
int jf_weigh_trends(const jf_search *search, jf_trial *trials, int count);

/* The share of the variance that is new noise in a sample, which the resolution bounds from below.
 * Within a tie only white noise is new. The mean is geometric, as it is in the likelihood. */
double jf_fresh_share(const jf_track *track, const jf_rates *rates);

#endif
