/* The search's one local move: explaining a few samples afresh. */
#ifndef JF_SCAN_SEARCH_REBUILD_H
#define JF_SCAN_SEARCH_REBUILD_H

#include "core/order.h"
#include "scan/search/sweep.h"

enum {
    JF_CORE = 2,       /* samples either side of a site whose events are taken out */
    JF_PEAK_WIDTH = 16 /* gaps either side of a peak of the scores that are worked out in full */
};

/* A squared z-score below this cannot pay for an event, so its gain is not worked out. */
#define JF_WORTH_A_LOOK 4.0

/* Inclusive. */
typedef struct jf_range {
    size_t first, last;
} jf_range;

static inline jf_range jf_around(size_t place, size_t reach, size_t limit) {
    return (jf_range){place - jf_min_size(place, reach), jf_min_size(place + reach, limit)};
}

/* A sweep under way. */
typedef struct jf_sweeper {
    jf_track *track;
    jf_odds odds;
    double jump_bar, kink_bar; /* the least squared z-score that might pay for a new one */
    jf_window window;
    jf_sweep_result result;
} jf_sweeper;

/* Notes that the events in `changed` have changed for good. */
void jf_record_change(jf_sweeper *s, double gain, jf_range changed);

/* Takes out the events around `place`, puts in the best ones within `reach` one at a time, and
 * keeps the outcome unless it is worse. */
void jf_rebuild(jf_sweeper *s, size_t place, size_t reach);

#endif
