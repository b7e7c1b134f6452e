#include "scan/coarse/clean.h"

enum { REACH = JF_LONGEST_BURST, AROUND = 2 * REACH + 1 };

typedef struct cleaning {
    jf_sketch *sketch;
    const jumpfit_series *series;
    double variance;
    double *cleaned;
} cleaning;

/* The median slope of the gaps around the one before a sample, or 0 if noise could make it. */
static double slope_near(const cleaning *self, size_t i) {
    const double *x = self->series->x;
    const double *y = self->series->y;
    if (self->sketch->track->trend == JUMPFIT_TREND_FLAT)
        return 0;
    const size_t first =
        jf_min_size(jf_max_size(i, REACH + 1) - REACH, self->series->count - AROUND);
    double slopes[AROUND];
    for (size_t k = first; k < first + AROUND; k++)
        slopes[k - first] = x[k] > x[k - 1] ? (y[k] - y[k - 1]) / (x[k] - x[k - 1]) : 0;
    const double slope = jf_median(slopes, AROUND);
    const double rise = slope * (x[first + AROUND - 1] - x[first - 1]) / AROUND;
    return rise * rise > JF_SEED_TAIL * JF_SEED_TAIL * self->variance ? slope : 0;
}

/* Whether so many samples in one direction agree with this one that they are no burst. Beside a
 * jump, the median cannot tell. */
static bool starts_a_level(const cleaning *self, size_t i, double slope, int direction) {
    const jumpfit_series *series = self->series;
    size_t agreeing = 0;
    for (size_t k = 1, other = i + (size_t)direction; k < AROUND && other < series->count;
         k++, other += (size_t)direction) {
        const double rise = series->y[other] - series->y[i];
        const double miss =
            jf_min(fabs(rise), fabs(rise - slope * (series->x[other] - series->x[i])));
        const double variance = self->variance * (1 / jf_series_weight(series, other) +
                                                  1 / jf_series_weight(series, i));
        agreeing += miss * miss < JF_SEED * JF_SEED * variance;
    }
    return agreeing >= REACH;
}

/* By the median of the samples around, which a longest burst cannot move. */
static bool replace_if_wild(const cleaning *self, size_t i, double slope, double before) {
    const jumpfit_series *series = self->series;
    const size_t reach = jf_max_size(jf_min_size(jf_min_size(i, series->count - 1 - i), REACH), 1);
    const size_t first = jf_min_size(i - jf_min_size(i, reach), series->count - 2 * reach - 1);
    double values[AROUND];
    for (size_t k = 0; k <= 2 * reach; k++)
        values[k] = series->y[first + k] - slope * (series->x[first + k] - series->x[i]);
    const double median = jf_median(values, 2 * reach + 1);
    if (pow(series->y[i] - median, 2) * jf_series_weight(series, i) <=
            2 * JF_SEED * JF_SEED * self->variance ||
        starts_a_level(self, i, slope, -1) || starts_a_level(self, i, slope, 1))
        return false;
    /* It goes on from the sample before, so that no jump is seen at it. */
    self->cleaned[i] = i > 0 ? before + slope * (series->x[i] - series->x[i - 1]) : median;
    self->sketch->seeds[i] |= JF_SEEDED_WILD;
    jf_single_out(self->sketch, i, 1, 2);
    return true;
}

/* Marks the samples at which the slope changes by far more than noise makes it. */
static void mark_suspects(const cleaning *self) {
    const double *restrict y = self->series->y;
    const double *restrict weight = self->series->weight;
    const double limit = 2 * 2 * JF_SEED * JF_SEED * self->variance;
    uint8_t *restrict seeds = self->sketch->seeds;
    for (size_t i = 1, last = self->series->count - 1; i < last; i++) {
        const double bend = 2 * y[i] - y[i - 1] - y[i + 1];
        if (bend * bend * (weight ? weight[i] : 1) > limit)
            seeds[i - 1] = seeds[i] = seeds[i + 1] = JF_SUSPECTED;
    }
}

/* The next suspect from a row on, or the count. Rows ahead have no other mark. */
static size_t next_suspect(const cleaning *self, size_t i) {
    const uint8_t *seeds = self->sketch->seeds;
    const uint8_t *next = memchr(seeds + i, JF_SUSPECTED, self->series->count - i);
    return next ? (size_t)(next - seeds) : self->series->count;
}

/* The move into a sample beyond its slope, if that is a large jump, or else 0. */
static double large_move(const cleaning *self, size_t i, double slope, double before) {
    const jumpfit_series *series = self->series;
    const double gap = series->x[i] - series->x[i - 1];
    const double gaps =
        gap / self->sketch->track->x_unit *
        jf_pace_at(self->sketch->track, (double)i / jf_density(self->sketch->track));
    const double move = self->cleaned[i] - before - slope * gap;
    const double variance =
        self->variance * (1 / jf_series_weight(series, i - 1) + 1 / jf_series_weight(series, i)) /
        2;
    return gap > 0 &&
                   move * move > JF_LARGE_MOVE * JF_LARGE_MOVE * variance * jf_max(gaps * gaps, 1)
               ? move
               : 0;
}

size_t jf_clean(jf_sketch *sketch, double variance, double *cleaned) {
    const jumpfit_series *series = sketch->track->news;
    const cleaning self = {sketch, series, variance, cleaned};
    mark_suspects(&self);
    size_t wild = 0;
    double pushed = 0;
    for (size_t done = 0; done < series->count;) {
        const size_t i = next_suspect(&self, done);
        for (; done < i; done++)
            cleaned[done] = series->y[done] - pushed;
        if (i == series->count)
            break;
        const double slope = slope_near(&self, i);
        cleaned[i] = series->y[i];
        const double before = i > 0 ? cleaned[i - 1] + pushed : 0;
        wild += replace_if_wild(&self, i, slope, before);
        const double move = i > 0 ? large_move(&self, i, slope, before) : 0;
        pushed += move;
        cleaned[done++] -= pushed;
        if (move == 0)
            continue;
        /* With one sample between them, two jumps are one edge. */
        if (i > 1 && sketch->seeds[i - 2] & JF_SEEDED_EDGE)
            sketch->seeds[i - 1] |= JF_SEEDED_EDGE;
        sketch->seeds[i] |= JF_SEEDED_EDGE;
        jf_single_out_jump(sketch, i, move * move / variance);
    }
    return wild;
}
