/* What one round of a coarse search leaves for the next, by the rows that bring news. */
#ifndef JF_SCAN_COARSE_SKETCH_H
#define JF_SCAN_COARSE_SKETCH_H

#include "model/cells.h"
#include "scan/state.h"

/* What a row is taken for. A jump lies before it, and may be part of an edge or a step of its own.
 */
enum {
    JF_SUSPECTED = 1,
    JF_SEEDED_WILD = 1 << 1,
    JF_SEEDED_EDGE = 1 << 2,
    JF_SEEDED_STEP = 1 << 3
};

/* An event of the last round, before a row. */
typedef struct jf_hint {
    size_t row;
    jf_event event;
} jf_hint;

typedef struct jf_sketch {
    jf_pool pool;          /* of the hints */
    const jf_track *track; /* without cells */
    jf_merging merging;
    bool refined; /* since it was last merged */

    uint8_t *seeds; /* per row */
    jf_hint *hints; /* rising */
    size_t hint_count;
    jf_model last; /* without its arrays; at first it has only a variance */
} jf_sketch;

/* Keeps the rows within a distance of the gap before `row` from being merged, and their ties. */
static inline void jf_single_out(jf_sketch *sketch, size_t row, size_t before, size_t after) {
    const jumpfit_series *news = sketch->track->news;
    size_t begin = row - jf_min_size(row, before);
    size_t end = jf_min_size(row + after, news->count);
    while (begin > 0 && !jf_series_gap_is_open(news, begin - 1))
        begin--;
    while (end < news->count && !jf_series_gap_is_open(news, end - 1))
        end++;
    for (size_t i = begin; i < end; i++) {
        sketch->refined |= !sketch->merging.single[i];
        sketch->merging.single[i] = 1;
    }
}

/* Likewise around a jump of this squared size in deviations, wherever it might turn out to lie. */
static inline void jf_single_out_jump(jf_sketch *sketch, size_t row, double squared_size) {
    const size_t reach =
        (size_t)(JF_SINGLE_PLAY * jf_min(JF_BLUR_DOUBT / squared_size, JF_SHORT_SERIES)) +
        JF_WINDOW_MARGIN;
    jf_single_out(sketch, row, reach, reach);
}

#endif
