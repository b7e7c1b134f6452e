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

/* Needs fresh scores. */
jumpfit_status jf_sweep(jf_track *track, jf_sweep_result *result);

#endif
