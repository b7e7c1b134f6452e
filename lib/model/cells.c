#include "model/cells.h"

#include "core/status.h"
#include "model/carry.h"
#include "model/tuning.h"

#include <string.h>

/* Two samples at a time, on any processor. */
typedef double pair __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));

typedef struct sums {
    pair w, x, y, xx, xy, yy;
} sums;

JF_INLINE void add(sums *s, pair w, pair x, pair y) {
    const pair wx = w * x;
    const pair wy = w * y;
    *s = (sums){s->w + w, s->x + wx, s->y + wy, s->xx + wx * x, s->xy + wx * y, s->yy + wy * y};
}

static inline pair load(const double *values) { return (pair){values[0], values[1]}; }
static inline double total(pair values) { return values[0] + values[1]; }

/* Sums are taken from the first sample, so that an offset costs no digits. */
JF_INLINE jf_summary summarise(const double *x, const double *y, const double *weight, size_t count,
                               double unit) {
    const double scale = 1 / unit;
    sums s = {.w = {0}};
    for (size_t i = count % 2; i < count; i += 2)
        add(&s, weight ? load(weight + i) : (pair){1, 1}, (load(x + i) - x[0]) * scale,
            load(y + i) - y[0]);
    const double w = total(s.w) + (count % 2 == 0 ? 0 : weight ? weight[0] : 1);
    const double share = 1 / w;
    const double mean_x = total(s.x) * share;
    const double mean_y = total(s.y) * share;
    const double xx = total(s.xx) - mean_x * total(s.x);
    const double xy = total(s.xy) - mean_x * total(s.y);
    const double yy = total(s.yy) - mean_y * total(s.y);
    return (jf_summary){w, x[0] + mean_x * unit, y[0] + mean_y,
                        jf_max(yy - (xx > 0 ? xy * xy / xx : 0), 0)};
}

jf_summary jf_summarise(const jumpfit_series *series, double unit, size_t begin, size_t end) {
    const double *x = series->x + begin;
    const double *y = series->y + begin;
    return series->weight ? summarise(x, y, series->weight + begin, end - begin, unit)
                          : summarise(x, y, NULL, end - begin, unit);
}

/* Counts the cells, and lists their first rows unless `rows` is NULL. A stretch between single
 * samples is cut into equal parts. */
static size_t cut(const jf_merging *merging, size_t length, uint32_t *rows) {
    size_t count = 0;
    for (size_t begin = 0, end = 0; begin < length; begin = end) {
        const bool single = merging->single[begin];
        const uint8_t *next = memchr(merging->single + begin, !single, length - begin);
        end = next ? (size_t)(next - merging->single) : length;
        const size_t size = end - begin;
        const size_t parts =
            single || size < JF_MIN_PIECE ? size : (size + merging->size - 1) / merging->size;
        for (size_t k = 0; rows && k < parts; k++)
            rows[count + k] =
                (uint32_t)(begin + (parts == size
                                        ? k
                                        : (k * size + merging->backwards * (parts - 1)) / parts));
        count += parts;
    }
    return count;
}

size_t jf_count_cells(const jf_merging *merging, size_t length) {
    return cut(merging, length, NULL);
}

jumpfit_status jf_gather_news(jf_track *track, jf_pool *pool) {
    track->news = track->series;
    if (!track->rows)
        return JUMPFIT_OK;
    jumpfit_series *news = jf_series_part(track->series, track->count, pool);
    JF_TRY(jf_pool_status(pool));
    for (size_t k = 0; k < track->count; k++)
        jf_series_take(news, track->series, track->rows[k]);
    track->news = news;
    return JUMPFIT_OK;
}

jumpfit_status jf_merge_track(const jf_merging *merging, jf_pool *pool, jf_track *track) {
    const jumpfit_series *series = track->news;
    const size_t count = track->count = cut(merging, track->length, NULL);
    uint32_t *rows = JF_NEW(pool, uint32_t, count + 1);
    jf_cell *cells = JF_NEW(pool, jf_cell, count + 1);
    JF_TRY(jf_pool_status(pool));
    cut(merging, track->length, rows);
    rows[count] = (uint32_t)track->length;
    const double scale = 1 / (track->y_unit * track->y_unit);
    for (size_t k = 0; k < count; k++) {
        const size_t span = rows[k + 1] - rows[k];
        const jf_summary own = span > 1 ? jf_summarise(series, track->x_unit, rows[k], rows[k + 1])
                                        : (jf_summary){jf_series_weight(series, rows[k]),
                                                       series->x[rows[k]], series->y[rows[k]], 0};
        cells[k].x = own.x;
        cells[k].y = own.y;
        cells[k].weight = own.weight;
        cells[k + 1].scatter = cells[k].scatter + scale * own.scatter;
        cells[k + 1].freedom = cells[k].freedom + (double)(span - jf_min_size(span, 2));
    }
    track->cells = cells;
    track->starts = rows;
    jf_spend(track, track->length);
    return JUMPFIT_OK;
}
