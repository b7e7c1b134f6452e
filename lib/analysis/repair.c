#include "analysis/repair.h"

#include "core/status.h"
#include "scan/tuning.h"

#include <float.h>

typedef struct planning {
    const jumpfit_series *series;
    const jumpfit_options *options;
    const jf_jump *jumps;
    jf_decays decays; /* of the reported jumps */
    const jf_curve *curve;
    jf_repair *repair; /* without arrays, its points are only counted */
    double offset;     /* the sum of what lasts so far */
} planning;

static void add_point(const planning *self, double x, double passing) {
    jf_repair *repair = self->repair;
    if (repair->x) {
        repair->x[repair->count] = x;
        repair->offsets[repair->count] = self->offset + passing;
    }
    repair->count++;
}

static double passing_at(const planning *self, double x, bool right) {
    return self->series->y_scale * jf_passing_at(&self->decays, x, right).value;
}

/* Adds a point for each x among the samples [begin, end): how far they lie from a line through
 * `level` at `origin`, with the regressors on it. */
static void add_samples(const planning *self, size_t begin, size_t end, double origin, double level,
                        double slope) {
    const jumpfit_series *series = self->series;
    const jf_curve *curve = self->curve;
    double sum = 0;
    for (size_t i = begin, first = begin; i < end; i++) {
        const double x = series->x[i];
        sum += series->y_center + series->y_scale * series->y[i];
        for (size_t c = 0; c < curve->effect_count; c++)
            sum -= curve->effects[c] *
                   (jf_covariates_of(self->options, series->row[i])[c] - curve->covariate_means[c]);
        if (i + 1 < end && series->x[i + 1] == x)
            continue;
        add_point(self, x,
                  sum / (double)(i + 1 - first) - level - slope * (x - origin) -
                      jf_cycles_at(&curve->cycles, curve->wave_coefficients, x, 0));
        first = i + 1;
        sum = 0;
    }
}

static bool moves_freely(const jumpfit_series *series, size_t from, int direction) {
    size_t moves = 0;
    size_t still = 0;
    for (size_t i = from; moves + still < JF_FEWEST_HEADS && i + (size_t)direction < series->count;
         i += (size_t)direction)
        ++*(series->y[i + (size_t)direction] == series->y[i] ? &still : &moves);
    return moves > still;
}

/* An outage is one value, held from jump k to a later one, in a signal that otherwise moves.
 * Returns that later jump, or 0. */
static size_t end_of_outage(const planning *self, size_t k) {
    const jumpfit_series *series = self->series;
    const jf_jump *jumps = self->jumps;
    const size_t begin = jf_max_size(jumps[k].gap + 1, jumps[k].to);
    size_t end = begin;
    while (end < series->count && series->y[end] == series->y[begin])
        end++;
    size_t last = k;
    while (last + 1 < self->curve->jump_count && jumps[last + 1].gap < end + JF_MIN_PIECE - 1)
        last++;
    return last > k && end - begin > JF_LONGEST_BURST && jumps[last].gap + JF_MIN_PIECE >= end &&
                   moves_freely(series, jumps[k].gap, -1) &&
                   moves_freely(series, jumps[last].gap + 1, 1)
               ? last
               : 0;
}

/* Whether a log that otherwise moves is at zero from jump k to its start, or to its end. Any other
 * constant at an end may be the true level. */
static bool is_cut_off(const planning *self, size_t k, int direction) {
    const jumpfit_series *series = self->series;
    const jf_jump *jump = &self->jumps[k];
    const size_t before = jump->from < jump->to ? jump->from - 1 : jump->gap;
    const size_t after = jf_max_size(jump->gap + 1, jump->to);
    const size_t first = direction < 0 ? before : after;
    size_t i = first;
    while (i < series->count && series->y[i] == series->y[first])
        i += (size_t)direction;
    return i >= series->count &&
           fabs(series->y_center / series->y_scale + series->y[first]) < FLT_EPSILON &&
           moves_freely(series, direction < 0 ? after : before, -direction);
}

/* The signal goes on unseen, at the level where it was last or first seen. */
static void bridge_to_end(const planning *self, const jf_jump *jump, int direction) {
    const jumpfit_series *series = self->series;
    const size_t begin = jump->from < jump->to ? jump->from : jump->gap + 1;
    const size_t end = jf_max_size(jump->gap + 1, jump->to);
    const double level = jf_trend_at(self->curve, jump->location,
                                     direction < 0 ? JUMPFIT_SIDE_RIGHT : JUMPFIT_SIDE_LEFT, 0);
    if (direction > 0)
        add_point(self, series->x[begin - 1], 0);
    add_samples(self, direction < 0 ? 0 : begin, direction < 0 ? end : series->count, 0, level, 0);
    if (direction < 0)
        add_point(self, series->x[end], 0);
}

/* The signal goes on unseen, in a straight line from where it was lost to where it is back. */
static void bridge_outage(const planning *self, const jf_jump *first, const jf_jump *last) {
    const jumpfit_series *series = self->series;
    const size_t begin = first->from < first->to ? first->from : first->gap + 1;
    const size_t end = jf_max_size(last->gap + 1, last->to);
    const double from = jf_trend_at(self->curve, first->location, JUMPFIT_SIDE_LEFT, 0);
    const double to = jf_trend_at(self->curve, last->location, JUMPFIT_SIDE_RIGHT, 0);
    add_point(self, series->x[begin - 1], 0);
    add_samples(self, begin, end, first->location, from,
                (to - from) / (last->location - first->location));
    add_point(self, series->x[end], 0);
}

static void cross_jump(planning *self, size_t k) {
    const jumpfit_series *series = self->series;
    const jf_jump *jump = &self->jumps[k];
    const bool wide = jump->from < jump->to;
    const double start = wide ? series->x[jump->from - 1] : jump->location;
    add_point(self, start, passing_at(self, start, false));
    if (wide)
        add_samples(self, jump->from, jump->to, jump->location,
                    jf_trend_at(self->curve, jump->location, JUMPFIT_SIDE_LEFT, 0),
                    jf_trend_at(self->curve, series->x[jump->from - 1], JUMPFIT_SIDE_RIGHT, 1));
    self->offset += self->repair->lasting[k];
    const size_t first = wide ? jump->to : jump->gap + 1;
    const double stop = wide ? series->x[first] : jump->location;
    double passing = passing_at(self, stop, true);
    add_point(self, stop, passing);
    const jf_jump *next = k + 1 < self->curve->jump_count ? jump + 1 : NULL;
    const size_t end = !next ? series->count : next->from < next->to ? next->from : next->gap + 1;
    for (size_t i = first; passing != 0 && i < end; i++)
        add_point(self, series->x[i], passing = passing_at(self, series->x[i], true));
}

static void trace(planning *self) {
    self->offset = 0;
    self->repair->count = 0;
    for (size_t k = 0; k < self->curve->jump_count; k++) {
        const size_t last = end_of_outage(self, k);
        if (last > 0)
            bridge_outage(self, &self->jumps[k], &self->jumps[last]);
        else if (is_cut_off(self, k, -1))
            bridge_to_end(self, &self->jumps[k], -1);
        else if (is_cut_off(self, k, 1))
            bridge_to_end(self, &self->jumps[k], 1);
        else
            cross_jump(self, k);
        k = jf_max_size(k, last);
    }
}

/* A jump that undoes the one before, to within their errors, does so exactly. Otherwise each pulse
 * would leave its errors behind as an offset. */
static void find_lasting(const planning *self) {
    const jf_curve *curve = self->curve;
    double *lasting = self->repair->lasting;
    for (size_t k = 0, open = SIZE_MAX; k < curve->jump_count; k++) {
        const size_t last = end_of_outage(self, k);
        if (last > 0 || is_cut_off(self, k, -1) || is_cut_off(self, k, 1)) {
            k = jf_max_size(k, last);
            continue;
        }
        const double location = self->jumps[k].location;
        const double passing = passing_at(self, location, true) - passing_at(self, location, false);
        lasting[k] = curve->sizes[k] - passing;
        /* So little may be left over by a recovery that is not quite of the decay's shape. */
        if (passing != 0 && fabs(lasting[k]) < jf_max(JF_CHANCE_SCORE * curve->size_errors[k],
                                                      JF_RETURN_SPREAD * fabs(passing))) {
            lasting[k] = 0;
            continue;
        }
        const double miss = open < k ? lasting[open] + lasting[k] : INFINITY;
        const bool undoes =
            open < k && lasting[open] * lasting[k] < 0 &&
            fabs(miss) < JF_CHANCE_SCORE * hypot(curve->size_errors[open], curve->size_errors[k]);
        if (undoes) {
            lasting[open] -= miss / 2;
            lasting[k] = -lasting[open];
        }
        open = undoes ? SIZE_MAX : k;
    }
}

jumpfit_status jf_plan_repair(const jumpfit_series *series, const jumpfit_options *options,
                              const jf_findings *findings, const jf_curve *curve, jf_pool *pool,
                              jf_repair *repair) {
    planning self = {series,
                     options,
                     findings->jumps,
                     {JF_NEW(pool, jf_decay, findings->decays.count), 0},
                     curve,
                     repair,
                     0};
    *repair = (jf_repair){.lasting = JF_NEW(pool, double, curve->jump_count)};
    JF_TRY(jf_pool_status(pool));
    for (size_t d = 0, k = 0; d < findings->decays.count; d++) {
        const jf_decay *decay = &findings->decays.each[d];
        while (k < curve->jump_count && self.jumps[k].location < decay->location)
            k++;
        if (k < curve->jump_count && self.jumps[k].location == decay->location)
            self.decays.each[self.decays.count++] = *decay;
    }
    find_lasting(&self);
    trace(&self);
    repair->x = JF_NEW(pool, double, repair->count);
    repair->offsets = JF_NEW(pool, double, repair->count);
    JF_TRY(jf_pool_status(pool));
    trace(&self);
    /* Events that touch share a sample. */
    for (size_t k = 1; k < repair->count; k++)
        repair->x[k] = jf_max(repair->x[k], repair->x[k - 1]);
    return JUMPFIT_OK;
}

void jf_repair_layout(jf_flat *flat, jf_repair *repair, const jf_curve *curve, int version) {
    if (version > 1) {
        jf_flat_numbers(flat, "lasting sizes", &repair->lasting, curve->jump_count, JF_FLAT_ANY);
        jf_flat_count(flat, "repair's length", &repair->count,
                      JF_TERMS * (size_t)JUMPFIT_MAX_SAMPLES);
        jf_flat_numbers(flat, "repair's x", &repair->x, repair->count, JF_FLAT_SORTED);
        jf_flat_numbers(flat, "repair's offsets", &repair->offsets, repair->count, JF_FLAT_ANY);
        return;
    }
    if (flat->status != JUMPFIT_OK)
        return;
    *repair = (jf_repair){.count = 2 * curve->jump_count, .lasting = curve->sizes};
    repair->x = JF_NEW(flat->pool, double, repair->count);
    repair->offsets = JF_NEW(flat->pool, double, repair->count);
    flat->status = jf_pool_status(flat->pool);
    for (size_t k = 0; k < repair->count && flat->status == JUMPFIT_OK; k++) {
        repair->x[k] = curve->edges[curve->jump_edges[k / 2]];
        repair->offsets[k] =
            (k > 0 ? repair->offsets[k - 1] : 0) + (k % 2 ? curve->sizes[k / 2] : 0);
    }
}

double jf_repair_at(const jf_repair *repair, double x, size_t *guess) {
    const double *xs = repair->x;
    size_t passed = *guess;
    if ((passed > 0 && x < xs[passed - 1]) || (passed < repair->count && xs[passed] <= x))
        passed = *guess = jf_count_below(xs, repair->count, nextafter(x, INFINITY));
    if (passed == 0 || passed == repair->count)
        return passed > 0 ? repair->offsets[passed - 1] : 0;
    const double *offsets = repair->offsets + passed - 1;
    return offsets[0] +
           (offsets[1] - offsets[0]) * ((x - xs[passed - 1]) / (xs[passed] - xs[passed - 1]));
}
