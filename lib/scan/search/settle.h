/* Climbing to the nearest summit of the posterior. */
#ifndef JF_SCAN_SEARCH_SETTLE_H
#define JF_SCAN_SEARCH_SETTLE_H

#include "scan/model/track.h"

/* New dynamics are not expected to overturn a jump with higher log odds. */
#define JF_BEYOND_DOUBT 9.0

/* How far the dynamics are from fitting the events. */
typedef enum jf_fitness { JF_FITTED, JF_NEAR, JF_FAR } jf_fitness;

/* A change in log posterior too small to be worth another round. */
static inline double jf_negligible(const jf_track *track) {
    return 1 + 3e-4 * (double)track->count;
}

/* Fits the dynamics to the events, and works out the posterior. */
void jf_refit(jf_track *track, bool afresh);

/* Improves dynamics, events, local noise and patches in turn, until none gains. */
jumpfit_status jf_settle(jf_track *track, jf_fitness dynamics);

/* A sweep weighs a jump under dynamics that were fitted with it. This weighs the doubtful ones
 * against the fair rival, the model without them at its own best dynamics, and drops the losers. */
jumpfit_status jf_audit(jf_track *track);

#endif
