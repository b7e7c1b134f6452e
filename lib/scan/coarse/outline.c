#include "scan/coarse/outline.h"

#include "scan/coarse/clean.h"
#include "scan/loudness.h"

#include <float.h>

enum { BIN = JF_SMALLEST_CELL };

/* The median of chi-squared with BIN - 2 degrees of freedom. */
#define MEDIAN_SCATTER (BIN - 2 - 2.0 / 3)

/* A third of a standard normal's magnitudes are under this. */
#define THIRD_SIZE 0.4307

/* All in the series' units. */
typedef struct outline {
    jf_sketch *sketch;
    jumpfit_series *series; /* a copy of the track's news, to be cleaned */
    size_t count, offset;   /* of the bins; one at an end takes what is left over */
    jf_summary *bins;
    double *chords; /* the slope from the bin before to the bin after */
    double *slopes;
    float *steps; /* across a bin, in their deviations */
    double variance;
} outline;

static size_t start_of(const outline *self, size_t k) {
    return k == 0 ? 0 : k == self->count ? self->series->count : self->offset + k * BIN;
}

static jf_summary summarise(const outline *self, size_t k) {
    return jf_summarise(self->series, self->sketch->track->x_unit, start_of(self, k),
                        start_of(self, k + 1));
}

static size_t probe_count(const outline *self) { return jf_min_size(self->count, JF_PROBES); }

/* Spread evenly, from the end at which the search starts. */
static size_t probe_at(const outline *self, size_t probe) {
    const size_t k = self->count > JF_PROBES ? probe * self->count / JF_PROBES : probe;
    return self->sketch->merging.backwards ? self->count - 1 - k : k;
}

static double measure_variance(const outline *self) {
    double scatters[JF_PROBES];
    for (size_t probe = 0; probe < probe_count(self); probe++)
        scatters[probe] = summarise(self, probe_at(self, probe)).scatter;
    return jf_median(scatters, probe_count(self)) / MEDIAN_SCATTER;
}

/* The chord this far from a bin, or at an end one from further on the other side. */
static double chord_near(const outline *self, size_t k, int offset) {
    const size_t other = k + (size_t)offset;
    const int further = offset > 0 ? offset + 1 : offset - 1;
    return self->chords[other - 1 < self->count - 2 ? other : k - (size_t)further];
}

/* A jump spoils up to three successive chords, so a bin's slope is the median of four that lie
 * apart. */
static void measure_slopes(const outline *self) {
    const jf_summary *bins = self->bins;
    if (self->sketch->track->trend == JUMPFIT_TREND_FLAT)
        return;
    for (size_t k = 1; k + 1 < self->count; k++)
        self->chords[k] = (bins[k + 1].y - bins[k - 1].y) / (bins[k + 1].x - bins[k - 1].x);
    enum { NEAR = 3, FAR = 6 };
    for (size_t k = 0; k < self->count; k++) {
        const double a = chord_near(self, k, -FAR);
        const double b = chord_near(self, k, -NEAR);
        const double c = chord_near(self, k, NEAR);
        const double d = chord_near(self, k, FAR);
        self->slopes[k] =
            (jf_max(jf_min(a, b), jf_min(c, d)) + jf_min(jf_max(a, b), jf_max(c, d))) / 2;
    }
}

/* Those that may yet turn out wild. A sample leaves more than half of its square in the scatter
 * about its bin's line. */
static void single_out_far_samples(const outline *self, double wild) {
    const jumpfit_series *series = self->series;
    const double score = jf_least_wild_score(self->sketch->track, wild / 2) * (BIN - 1) / BIN;
    const double limit = pow(score - JF_WILD_SLACK, 2) * self->variance;
    for (size_t k = 0; k < self->count; k++) {
        const jf_summary *bin = &self->bins[k];
        for (size_t i = start_of(self, k); bin->scatter > limit && i < start_of(self, k + 1); i++) {
            const double miss = series->y[i] - bin->y - self->slopes[k] * (series->x[i] - bin->x);
            if (miss * miss * jf_series_weight(series, i) > limit)
                jf_single_out(self->sketch, i, 0, 1);
        }
    }
}

static void single_out_holes(const outline *self) {
    const jf_track *track = self->sketch->track;
    const double *x = self->series->x;
    const double density = jf_density(track);
    for (size_t k = 0; k < self->count; k++) {
        const size_t first = jf_max_size(start_of(self, k), 1);
        const size_t end = start_of(self, k + 1);
        double widest = 0;
        for (size_t i = first; i < end; i++)
            widest = jf_max(x[i] - x[i - 1], widest);
        if (widest * BIN < JF_WIDEST_PLACE / 2 * density * (x[end - 1] - x[first - 1]))
            continue;
        for (size_t i = first; i < end; i++)
            if ((x[i] - x[i - 1]) * jf_pace_at(track, (double)i / jf_density(track)) >
                JF_WIDEST_PLACE * track->x_unit)
                jf_single_out(self->sketch, i, JF_WINDOW_MARGIN, JF_WINDOW_MARGIN);
    }
}

/* The variance that an estimated slope adds to a step, in that of a bin's mean. */
static double slope_doubt(const outline *self) {
    return self->sketch->track->trend == JUMPFIT_TREND_FLAT ? 0 : JF_SLOPE_DOUBT;
}

/* Returns the deviation that they really have, from the smallest third, which few jumps reach. */
static double measure_steps(const outline *self) {
    const jf_summary *bins = self->bins;
    const double variance = self->variance * (1 + slope_doubt(self) / 2);
    self->steps[0] = self->steps[self->count - 1] = 0;
    for (size_t k = 1; k + 1 < self->count; k++) {
        const jf_summary *a = &bins[k - 1];
        const jf_summary *b = &bins[k + 1];
        const double step = b->y - a->y - self->slopes[k] * (b->x - a->x);
        self->steps[k] =
            jf_narrow(step * step * a->weight * b->weight / ((a->weight + b->weight) * variance));
    }
    double squares[JF_PROBES];
    for (size_t probe = 0; probe < probe_count(self); probe++)
        squares[probe] = self->steps[probe_at(self, probe)];
    return sqrt(jf_select(squares, probe_count(self), probe_count(self) / 3)) / THIRD_SIZE;
}

static bool is_candidate(const outline *self, size_t k) {
    return k - 1 < self->count - 2 && self->steps[k] > JF_BIN_STEP * JF_BIN_STEP &&
           self->steps[k] >= self->steps[k - 1] && self->steps[k] > self->steps[k + 1];
}

/* It has less noise than a bin's own slope, and more bias. */
static double mean_slope(const outline *self, size_t k) {
    const size_t reach = jf_min_size(jf_min_size(k, self->count - 1 - k), JF_WIDE_SLOPE);
    double sum = 0;
    for (size_t other = k - reach; other <= k + reach; other++)
        sum += self->slopes[other];
    return sum / (double)(2 * reach + 1);
}

/* Seeds the best split of the samples around a bin, if it is clear. */
static void seed_step(const outline *self, size_t k) {
    enum { MOST = 6 * BIN };
    jf_sketch *sketch = self->sketch;
    const jumpfit_series *series = self->series;
    const bool clear_before = k > 1 && !is_candidate(self, k - 2) && !is_candidate(self, k - 3);
    const bool clear_after =
        k + 2 < self->count && !is_candidate(self, k + 2) && !is_candidate(self, k + 3);
    const size_t begin = start_of(self, k - 1 - clear_before);
    const size_t end = start_of(self, k + 2 + clear_after);
    double weights[MOST + 1] = {0};
    double sums[MOST + 1] = {0};
    for (size_t i = begin, j = 0; i < end; i++, j++) {
        /* What is left of a large jump is its error. */
        if (sketch->seeds[i] & JF_SEEDED_EDGE)
            return;
        const double weight = sketch->seeds[i] & JF_SEEDED_WILD ? 0 : jf_series_weight(series, i);
        weights[j + 1] = weights[j] + weight;
        sums[j + 1] = sums[j] + weight * (series->y[i] - self->bins[k].y -
                                          self->slopes[k] * (series->x[i] - self->bins[k].x));
    }
    const double weight = weights[end - begin];
    const double mean = sums[end - begin] / weight;
    size_t best = 0;
    double top = 0;
    for (size_t j = JF_MIN_END_PIECE; j + JF_MIN_END_PIECE <= end - begin; j++) {
        const double excess =
            jf_series_gap_is_open(series, begin + j - 1) ? weights[j] * mean - sums[j] : 0;
        const double gain = excess * excess / (weights[j] * (weight - weights[j]) + DBL_MIN);
        best = gain > top ? j : best;
        top = jf_max(gain, top);
    }
    const double doubt = weight / (weights[best] * (weight - weights[best]));
    const double size = (weights[best] * mean - sums[best]) * doubt;
    const double lever = (double)(end - begin) / (2 * 2 * BIN);
    const double variance =
        self->variance * (doubt + slope_doubt(self) * lever * lever / self->bins[k].weight);
    const double distance = (series->x[end - 1] - series->x[begin]) / 2;
    const double wider = size + (self->slopes[k] - mean_slope(self, k)) * distance;
    if (!(size * size > JF_CLEAR_STEP * JF_CLEAR_STEP * variance) ||
        !(wider * size > 0 && wider * wider > JF_CLEAR_STEP * JF_CLEAR_STEP * variance))
        return;
    sketch->seeds[begin + best] |= JF_SEEDED_STEP;
    jf_single_out_jump(sketch, begin + best, size * size / self->variance);
}

/* A bin that holds a jump says nothing. */
static bool may_be_even(const outline *self) {
    for (size_t k = 0; k < self->count; k++) {
        const double scatter =
            self->bins[self->sketch->merging.backwards ? self->count - 1 - k : k].scatter /
            self->variance;
        self->steps[k] = scatter < JF_LOUDEST_BIN * BIN ? (float)scatter : BIN;
    }
    return jf_mean_if_even(self->sketch->track, self->steps, self->count, BIN - 2, 2, false) > 0;
}

static bool survey(outline *self, bool searching, double *room) {
    jf_sketch *sketch = self->sketch;
    const jf_track *track = sketch->track;
    self->variance = measure_variance(self);
    sketch->last.variance = self->variance / pow(track->y_unit, 2);
    if (!(sketch->last.variance > JF_QUIETEST_CELLS &&
          self->variance > JF_QUIETEST_CELLS * DBL_EPSILON))
        return false;
    const double wild = (double)jf_clean(sketch, self->variance, room);
    jf_spend(track, track->length);
    if (wild > JF_MOST_WILD * (double)track->length)
        return false;
    self->series->y = room;
    for (size_t k = 0; k < self->count; k++)
        self->bins[k] = summarise(self, k);
    jf_spend(track, track->length);
    measure_slopes(self);
    if (!may_be_even(self) || !(measure_steps(self) < JF_PLAINLY_COLOURED))
        return false;
    single_out_far_samples(self, wild);
    single_out_holes(self);
    for (size_t k = 0; searching && k < self->count; k++)
        if (is_candidate(self, k))
            seed_step(self, k);
    jf_spend(track, track->length);
    return true;
}

bool jf_outline(jf_sketch *sketch, bool searching, jf_pool *pool) {
    const size_t length = sketch->track->length;
    const size_t count = length / BIN;
    sketch->merging.single = JF_NEW(pool, uint8_t, length);
    sketch->seeds = JF_NEW(pool, uint8_t, length);
    const jf_pool earlier = *pool;
    jumpfit_series series = *sketch->track->news;
    double *cleaned = JF_ROOM(pool, double, length);
    outline self = {.sketch = sketch,
                    .series = &series,
                    .count = count,
                    .offset = sketch->merging.backwards ? length % BIN : 0,
                    .bins = JF_ROOM(pool, jf_summary, count),
                    .chords = JF_ROOM(pool, double, count),
                    .slopes = JF_NEW(pool, double, count),
                    .steps = JF_ROOM(pool, float, 2 * (count + JF_PROBES))};
    const bool white = !pool->failed && survey(&self, searching, cleaned);
    jf_pool_rewind(pool, earlier);
    return white;
}
