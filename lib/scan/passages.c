/* From narrow to wide, a large step across some samples is fitted as a ramp on a line. */
#include "scan/passages.h"

#include "core/status.h"
#include "scan/steps.h"

#include <stdlib.h>

/* In samples. */
typedef struct ramp {
    double middle, width, size, gain;
} ramp;

typedef struct finding {
    const jf_model *model;
    jf_steps steps;
    double noise;
    uint8_t *taken; /* per sample: it lies on a jump that is known */
    jf_passages *passages;
} finding;

static double mean_of(const jf_steps *s, size_t first, size_t count) {
    return (s->y[first + count] - s->y[first]) / (double)count;
}

static double measure_noise(const finding *self) {
    const size_t count = jf_min_size(self->steps.count - 2, JF_PROBES);
    double sizes[JF_PROBES];
    double least = 0;
    for (size_t k = 0; k < count; k++) {
        const size_t i = k * (self->steps.count - 2) / count;
        sizes[k] = fabs(mean_of(&self->steps, i, 1) - 2 * mean_of(&self->steps, i + 1, 1) +
                        mean_of(&self->steps, i + 2, 1));
        least = jf_max(jf_least_variance(self->model, i), least);
    }
    return jf_max(jf_median(sizes, count) / JF_MEDIAN_SIZE / sqrt(2 + 2 * 2), sqrt(least));
}

/* Its size, and the squares that it takes from those around a line. */
static void fit_ramp(const jf_steps *s, size_t begin, size_t end, ramp *r) {
    enum { TIME, RAMP, Y, COLUMNS };
    const double count = (double)(end - begin);
    const double mean = mean_of(s, begin, end - begin);
    double sums[2][COLUMNS] = {0};
    double total = 0;
    for (size_t i = begin; i < end; i++) {
        const double row[] = {(double)(i - begin) - (count - 1) / 2,
                              jf_clamp(((double)i - r->middle) / r->width, -0.5, 0.5),
                              mean_of(s, i, 1) - mean};
        total += row[RAMP];
        for (int c = 0; c < COLUMNS; c++) {
            sums[TIME][c] += row[TIME] * row[c];
            sums[RAMP][c] += row[RAMP] * row[c];
        }
    }
    const double along = sums[TIME][RAMP] / sums[TIME][TIME];
    const double shared = sums[RAMP][Y] - along * sums[TIME][Y];
    const double own = sums[RAMP][RAMP] - total * total / count - along * sums[TIME][RAMP];
    r->size = shared / jf_max(own, JF_LEAST_GAIN);
    r->gain = r->size * shared;
}

static ramp best_ramp(const jf_steps *s, size_t begin, size_t end, ramp best) {
    fit_ramp(s, begin, end, &best);
    double stride = best.width / 2;
    for (int round = 0; round < JF_PROBES && stride > 0.5 / 2; round++) {
        const ramp old = best;
        for (int k = 0; k < 2 * 2; k++) {
            ramp other = old;
            const double step = k % 2 ? stride : -stride;
            other.middle += k < 2 ? step / 2 : 0;
            other.width = jf_max(other.width + (k < 2 ? 0 : step), 1);
            fit_ramp(s, begin, end, &other);
            best = other.gain > best.gain ? other : best;
        }
        stride /= best.gain > old.gain ? 1 : 2;
    }
    return best;
}

static bool is_free(const finding *self, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
        if (self->taken[i] || jf_event_at(self->model, i)->given)
            return false;
    return true;
}

/* A real edge has shoulders beyond the ramp. They end where the moves stop getting smaller, over
 * longer and longer spans. Returns the first sample on the level. */
static size_t pass_shoulder(const finding *self, const ramp *r, int direction) {
    const jf_steps *s = &self->steps;
    double span = ceil(r->width / JF_WIDEST_EDGE);
    double at = r->middle + direction * (r->width + span) / 2;
    while (span < 2 * r->width && fabs(at - r->middle) < JF_SHOULDERS * r->width) {
        const double far = at + direction * JF_MIN_PIECE * span;
        if (jf_min(at, far) < 0 || jf_max(at, far) + 1 > (double)s->count)
            break;
        const size_t w = (size_t)span;
        const size_t first = (size_t)(direction > 0 ? at : far + 1);
        const double bend =
            mean_of(s, first, w) - 2 * mean_of(s, first + w, w) + mean_of(s, first + 2 * w, w);
        const double outer = mean_of(s, first + (direction > 0 ? 2 * w : w), w) -
                             mean_of(s, first + (direction > 0 ? w : 0), w);
        /* The next edge may begin out there. */
        if (fabs(outer) > fabs(r->size) / 2 || !is_free(self, first, first + JF_MIN_PIECE * w))
            break;
        if (-direction * copysign(1, r->size) * bend > 2 * self->noise * sqrt((2 + 2 * 2) / span))
            at += direction * ceil(span / 2);
        else
            span *= 2;
    }
    return (size_t)jf_clamp(round(at + direction * r->width / JF_WIDEST_EDGE), 1,
                            (double)s->count - 2);
}

static double x_at(const jf_model *model, double place) {
    const double within = jf_clamp(place, 0, (double)model->track->count - 1);
    const size_t i = jf_min_size((size_t)within, model->track->count - 2);
    return jf_x(model, i) + (within - (double)i) * (jf_x(model, i + 1) - jf_x(model, i));
}

/* A ramp that fills much of its window may be part of a wider one, so the window grows with it.
 * Returns a width of 0 if it outgrows the free samples or `widest`. */
static ramp settle_ramp(const finding *self, size_t i, double widest) {
    const jf_steps *s = &self->steps;
    ramp r = {.middle = (double)i + ((double)s->between - 1) / 2, .width = (double)s->between / 2};
    size_t begin = i - 2 * s->width;
    size_t end = i + s->between + 2 * s->width;
    for (int round = 0; round < JF_MOST_ROUNDS; round++) {
        r = best_ramp(s, begin, end, r);
        if (x_at(self->model, r.middle + r.width / 2) - x_at(self->model, r.middle - r.width / 2) >
            widest)
            break;
        const size_t first = (size_t)jf_clamp(r.middle - 2 * r.width, 0, (double)begin);
        const size_t last = (size_t)jf_clamp(r.middle + 2 * r.width, (double)end, (double)s->count);
        const bool inside = r.middle - r.width > (double)begin && r.middle + r.width < (double)end;
        const bool has_room = is_free(self, first, last);
        if (inside && (!has_room || (double)(last - first - (end - begin)) < r.width / 2))
            return r;
        if (!has_room || (first == begin && last == end))
            break;
        begin = first;
        end = last;
    }
    return (ramp){0};
}

static void consider(const finding *self, size_t i) {
    const ramp r = settle_ramp(
        self, i,
        JF_WIDTH_SLACK * jf_option(self->model->track->options, JUMPFIT_OPTION_MAX_WIDTH, 0));
    const bool sharp = r.width < JF_MIN_PIECE;
    /* A sharp step shows most in the outer stretches, and with the other sign. */
    if (r.size * jf_step_at(&self->steps, i) <= 0 &&
        !(sharp && r.gain > pow(JF_SURE_SCORE * self->noise, 2)))
        return;
    const double width =
        x_at(self->model, r.middle + r.width / 2) - x_at(self->model, r.middle - r.width / 2);
    const size_t from = sharp ? (size_t)r.middle : pass_shoulder(self, &r, -1);
    const size_t to = sharp ? from + 1 : pass_shoulder(self, &r, 1);
    if (from >= to || !is_free(self, from - 1, to + 2))
        return;
    for (size_t k = from; k <= to; k++)
        self->taken[k] = true;
    if (!sharp)
        self->passages->each[self->passages->count++] = (jf_passage){
            jf_x(self->model, from), x_at(self->model, r.middle), jf_x(self->model, to), width};
}

/* Takes the known jumps out of the sums, where they would pass for the spread of the curve. */
static void level_out(const finding *self) {
    double *sums = self->steps.y;
    double old_sum = 0;
    double old_y = 0;
    double shift = 0;
    for (size_t i = 0; i < self->steps.count; i++) {
        const double y = sums[i + 1] - old_sum;
        shift += i > 0 && self->taken[i] && self->taken[i - 1] ? y - old_y : 0;
        old_sum = sums[i + 1];
        old_y = y;
        sums[i + 1] = sums[i] + y - shift;
    }
}

static void scan_width(const finding *self) {
    const jf_steps *s = &self->steps;
    const double least = JF_STEP_SEED * self->noise * jf_step_deviation(s);
    for (size_t i = jf_first_step(s); i <= jf_last_step(s); i++) {
        if (fabs(jf_step_at(s, i)) < least)
            continue;
        i = jf_top_step(s, i);
        if (is_free(self, i - 2 * s->width, i + s->between + 2 * s->width) &&
            fabs(jf_step_at(s, i)) > JF_STEP_SPREAD * jf_spread_of_steps(s, i))
            consider(self, i);
        i += s->between + 2 * s->width;
    }
}

jumpfit_status jf_find_passages(jf_search *search, jf_pool *pool, jf_passages *passages) {
    const jf_track *track = &search->track;
    const jf_model *model = &search->model;
    *passages = (jf_passages){JF_NEW(pool, jf_passage, track->count / JF_MIN_PIECE), 0};
    finding self = {model, .taken = JF_NEW(&search->pool, uint8_t, track->count),
                    .passages = passages};
    JF_TRY(jf_pool_status(pool));
    JF_TRY(jf_pool_status(&search->pool));
    const double widest = jf_option(track->options, JUMPFIT_OPTION_MAX_WIDTH, 0) / track->x_unit *
                          (double)track->count / (double)(track->places + 1);
    /* A cycle that was found may be nothing but wide edges, or hide one. */
    const bool found_cycles = model->cycles.count > jf_period_count(track->options);
    const bool plain = jf_period_count(track->options) + track->covariate_count == 0;
    for (int as_read = 0;
         as_read <= (found_cycles && plain) && track->count > JF_FEWEST_CYCLE_SAMPLES; as_read++) {
        self.steps = jf_sum_for_steps(model, as_read, search->scratch);
        self.noise = measure_noise(&self);
        /* Faint edges need longer stretches beside them than they are wide. */
        for (size_t width = JF_MIN_PIECE;
             (double)width < 2 * widest && 2 * JF_MIN_PIECE * width < track->count;
             width += width / 2) {
            self.steps.width = width;
            self.steps.between = (size_t)jf_min(2 * (double)width, JF_WIDTH_SLACK * widest + 1);
            level_out(&self);
            scan_width(&self);
        }
    }
    qsort(passages->each, passages->count, sizeof *passages->each, jf_compare_doubles);
    return JUMPFIT_OK;
}
