/* Merging runs of a series into cells. In white noise, a trend that reaches further than a run
 * learns as much from the run's mean as from its samples. */
#ifndef JF_MODEL_CELLS_H
#define JF_MODEL_CELLS_H

#include "model/track.h"

/* A run's weight and means, and its weighted squares about its own line. In the series' units. */
typedef struct jf_summary {
    double weight, x, y, scatter;
} jf_summary;

/* Of the samples in [begin, end), which are at least two. `unit` is their typical gap. */
jf_summary jf_summarise(const jumpfit_series *series, double unit, size_t begin, size_t end);

/* How a series is to be merged. */
typedef struct jf_merging {
    uint8_t *single; /* per sample; 1 where it stays alone, and else 0 */
    size_t size;     /* of the largest cell */
    bool backwards;  /* rounds the cells' borders as their mirror image would be rounded */
} jf_merging;

size_t jf_count_cells(const jf_merging *merging, size_t length);

/* Sets the track's news. */
jumpfit_status jf_gather_news(jf_track *track, jf_pool *pool);

/* For a track that has its news. */
jumpfit_status jf_merge_track(const jf_merging *merging, jf_pool *pool, jf_track *track);

#endif
