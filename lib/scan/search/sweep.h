/* One round of the search: add, move, exchange and drop events from left to right. */
#ifndef JF_SCAN_SEARCH_SWEEP_H
#define JF_SCAN_SEARCH_SWEEP_H

#include "scan/model/events.h"
#include "scan/model/reach.h"

typedef struct jf_sweep_result {
    double gain;     /* in log posterior */
    double movement; /* the sum of the sizes of the gains and losses */
    size_t new_jumps;
} jf_sweep_result;

/* Both need fresh scores, and add `leniency` to the log odds of jumps. */
jumpfit_status jf_sweep(jf_track *track, double leniency, jf_sweep_result *result);

/* Might such a sweep add a jump or kink? */
bool jf_has_near_miss(jf_track *track, double leniency);

#endif
