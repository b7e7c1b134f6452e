/* One round of the search: add, move, exchange and drop events from left to right. */
#ifndef JF_SCAN_SWEEP_H
#define JF_SCAN_SWEEP_H

#include "scan/events.h"

typedef struct jf_sweep_result {
    double gain;     /* in log posterior */
    double movement; /* the sum of the sizes of the gains and losses */
    size_t new_jumps;
} jf_sweep_result;

/* Needs fresh scores. */
jumpfit_status jf_sweep(jf_track *track, jf_sweep_result *result);

/* How many gaps either side of a jump of this size could hold it instead. */
size_t jf_jump_reach(const jf_track *track, size_t gap, double size);

/* How many gaps either side of an event that the model lacks have their scores disturbed by it. */
size_t jf_influence(const jf_track *track, size_t gap);

#endif
