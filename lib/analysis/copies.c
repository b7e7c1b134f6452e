#include "analysis/copies.h"

#include "core/order.h"

#include <jumpfit/detection.h>

/* Ties are copies if this share of them agree exactly, while few neighbours along x do. */
#define LEAST_AGREEING_TIES 0.9
#define MOST_AGREEING_NEIGHBOURS 0.25

static size_t end_of_tie(const jumpfit_series *series, size_t begin) {
    size_t end = begin + 1;
    while (end < series->count && series->x[end] == series->x[begin])
        end++;
    return end;
}

static bool all_agree(const jumpfit_series *series, size_t begin, size_t end) {
    for (size_t i = begin + 1; i < end; i++)
        if (series->y[i] != series->y[begin] ||
            jf_series_weight(series, i) != jf_series_weight(series, begin))
            return false;
    return true;
}

static size_t count_copies(const jumpfit_series *series) {
    size_t copies = 0;
    double ties = 0;
    double agreeing_ties = 0;
    double agreeing_neighbours = 0;
    for (size_t begin = 0, end = 0; begin < series->count; begin = end) {
        end = end_of_tie(series, begin);
        agreeing_neighbours += end < series->count && series->y[end] == series->y[begin];
        ties += end - begin > 1;
        if (end - begin > 1 && all_agree(series, begin, end)) {
            agreeing_ties++;
            copies += end - begin - 1;
        }
    }
    const bool past_chance =
        agreeing_ties >= LEAST_AGREEING_TIES * ties &&
        agreeing_neighbours <= MOST_AGREEING_NEIGHBOURS * (double)series->distinct;
    return past_chance ? copies : 0;
}

/* Each stands for its copies under the last of their rows. */
static void keep_originals(const jumpfit_series *whole, jumpfit_series *thinned) {
    for (size_t begin = 0, end = 0; begin < whole->count; begin = end) {
        end = end_of_tie(whole, begin);
        const size_t last = all_agree(whole, begin, end) ? begin : end - 1;
        for (size_t i = begin; i <= last; i++)
            jf_series_take(thinned, whole, i);
        uint32_t *row = &thinned->row[thinned->count - 1];
        for (size_t i = last + 1; i < end; i++)
            *row = (uint32_t)jf_max_size(*row, whole->row[i]);
    }
}

jumpfit_status jf_drop_copies(const jumpfit_series **series, jf_pool *pool) {
    const jumpfit_series *whole = *series;
    const size_t count = whole->count - (whole->distinct < whole->count ? count_copies(whole) : 0);
    if (count == whole->count || count < JUMPFIT_MIN_SAMPLES)
        return JUMPFIT_OK;
    jumpfit_series *thinned = jf_series_part(whole, count, pool);
    if (!thinned)
        return JF_OUT_OF_MEMORY;
    thinned->with_copies = whole;
    keep_originals(whole, thinned);
    jf_series_close(thinned);
    *series = thinned;
    return JUMPFIT_OK;
}
