#include "model/track.h"

#include "core/random.h"
#include "core/status.h"
#include "model/dynamics.h"
#include "model/tuning.h"

#include <math.h>
#include <string.h>

/* Within a tie the series is sorted by y, which would look like a pattern. */
static void shuffle_ties(const jumpfit_series *series, uint32_t *rows) {
    jf_random random = jf_random_stream(0, 0);
    for (size_t i = 0, tie = 0; i < series->count; i++) {
        tie = series->x[i] == series->x[tie] ? tie : i;
        const size_t other = tie == i ? i : tie + jf_random_index(&random, i + 1 - tie);
        rows[i] = rows[other];
        rows[other] = (uint32_t)i;
    }
}

/* Leaves the rows in the order in which they were judged. */
static jumpfit_status mark_rows(jf_track *track, jf_pool *pool) {
    const jumpfit_series *series = track->series;
    jf_rows rows = {series->x, series->y, series->count, series->y_center, series->y_scale};
    if (series->distinct == series->count)
        return jf_mark_rows(&rows, pool, &track->marks);
    track->rows = JF_NEW(pool, uint32_t, series->count);
    double *shuffled = JF_NEW(pool, double, series->count);
    JF_TRY(jf_pool_status(pool));
    shuffle_ties(series, track->rows);
    for (size_t i = 0; i < series->count; i++)
        shuffled[i] = series->y[track->rows[i]];
    rows.y = shuffled;
    JF_TRY(jf_mark_rows(&rows, pool, &track->marks));
    for (size_t i = 0; i < series->count; i++)
        shuffled[track->rows[i]] = track->marks.mark[i];
    for (size_t i = 0; i < series->count; i++)
        track->marks.mark[i] = (uint8_t)shuffled[i];
    return JUMPFIT_OK;
}

static void mark_passages(jf_track *track) {
    const jumpfit_series *series = track->series;
    for (const jf_passage *p = track->passages; p < track->passages + track->passage_count; p++)
        for (size_t i = jf_count_below(series->x, series->count, p->from); series->x[i] < p->to;
             i++)
            if (series->x[i] > p->from && track->marks.mark[i] == JF_NEWS)
                track->marks.mark[i] = JF_PASSING;
}

/* A piece between given jumps needs a sample, even if none brings news. */
static void populate_pieces(jf_track *track) {
    const jumpfit_series *series = track->series;
    for (size_t piece = 0, begin = 0, end = 0; piece <= track->given_count; piece++, begin = end) {
        end = piece < track->given_count
                  ? jf_count_below(series->x, series->count, track->given[piece])
                  : series->count;
        size_t i = begin;
        while (i < end && track->marks.mark[i] > JF_PIN)
            i++;
        if (i == end)
            track->marks.mark[begin] = JF_PIN;
    }
}

/* A required count of jumps needs as many gaps, even if that takes rows without news. */
static void make_room_for_count(jf_track *track) {
    const jumpfit_series *series = track->series;
    const double required = jf_option(track->options, JUMPFIT_OPTION_COUNT, 0);
    double gaps = -1;
    double last = NAN;
    for (size_t i = 0; i < series->count && gaps < required; i++)
        if (track->marks.mark[i] <= JF_PIN) {
            gaps += series->x[i] != last;
            last = series->x[i];
        }
    for (size_t i = 0; gaps < required && i < series->count; i++)
        if (track->marks.mark[i] == JF_ECHO)
            track->marks.mark[i] = JF_NEWS;
}

static jumpfit_status keep_news(jf_track *track, jf_pool *pool) {
    const jumpfit_series *series = track->series;
    size_t count = series->count;
    size_t places = series->distinct - 1;
    if (!jf_all_are_news(&track->marks, series->count)) {
        uint32_t *rows = track->rows ? track->rows : JF_NEW(pool, uint32_t, count);
        JF_TRY(jf_pool_status(pool));
        count = places = 0;
        for (size_t i = 0; i < series->count; i++) {
            const size_t row = jf_row_in(track, i);
            if (track->marks.mark[row] > JF_PIN)
                continue;
            places += count > 0 && series->x[row] > series->x[rows[count - 1]];
            rows[count++] = (uint32_t)row;
        }
        track->rows = rows;
    }
    track->count = track->length = count;
    track->places = places;
    track->grouped = places + 1 < count && places >= JF_FEWEST_GROUPS;
    return JUMPFIT_OK;
}

/* The mean gap of each block of places, without the largest, which may be a pause in the record. */
static void measure_spacings(const jf_track *track, double *spacings) {
    const double *x = track->series->x;
    double last = x[jf_row_in(track, 0)];
    for (size_t block = 0, place = 0, i = 0; block < track->pace_count; block++) {
        double sum = 0;
        double largest = 0;
        const size_t first = place;
        for (const size_t end = (block + 1) * track->places / track->pace_count; place < end;) {
            const double step = x[jf_row_in(track, ++i)] - last;
            last = x[jf_row_in(track, i)];
            place += step > 0;
            sum += jf_min(step, largest);
            largest = jf_max(step, largest);
        }
        spacings[block] =
            place > first + 1 ? sum / (double)(place - first - 1) : jf_max(largest, 1);
    }
}

/* The trend bends by the sample, so that logarithmic x behaves like even x. Spacings within a
 * factor of the typical one count as typical, as those of random x do. */
static jumpfit_status measure_paces(jf_track *track, jf_pool *pool) {
    const size_t blocks = track->pace_count = jf_max_size(track->places / JF_SPACING_BLOCK, 1);
    double *spacings = track->paces = JF_NEW(pool, double, 2 * blocks);
    JF_TRY(jf_pool_status(pool));
    measure_spacings(track, spacings);
    jf_spend(track, track->count);
    memcpy(spacings + blocks, spacings, blocks * sizeof *spacings);
    track->x_unit = jf_max(jf_median(spacings + blocks, blocks), 1e-305);
    if (track->series->x_span > JF_WIDEST_SPAN * track->x_unit)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "x spans %g of its typical gaps; the limit is %g",
                       track->series->x_span / track->x_unit, JF_WIDEST_SPAN);
    for (size_t block = 0; block < blocks; block++) {
        const double pace = track->x_unit / spacings[block];
        track->paces[block] = jf_min(jf_max(1, pace / JF_EVEN_ENOUGH), pace * JF_EVEN_ENOUGH);
    }
    track->paces_per_place = (double)blocks / jf_max((double)track->places, 1);
    return JUMPFIT_OK;
}

static void measure_covariates(jf_track *track) {
    const jumpfit_series *series = track->series;
    for (size_t c = 0; c < track->covariate_count; c++) {
        double *mean = &track->covariate_means[c];
        for (size_t i = 0; i < series->count; i++)
            *mean +=
                (jf_covariates_of(track->options, series->row[i])[c] - *mean) / (double)(i + 1);
        for (size_t i = 0; i < series->count; i++)
            track->covariate_scales[c] +=
                fabs(jf_covariates_of(track->options, series->row[i])[c] - *mean) /
                (double)series->count;
    }
}

jumpfit_status jf_lay_track(jf_track *track, jf_pool *pool) {
    const jumpfit_series *series = track->series;
    const jumpfit_options *options = track->options;
    track->trend = (jumpfit_trend)jf_option(options, JUMPFIT_OPTION_TREND, 0);
    const size_t min_run = (size_t)jf_option(options, JUMPFIT_OPTION_MIN_RUN, JF_LONGEST_BURST + 1);
    track->longest_burst = jf_min_size(min_run - 1, JF_LONGEST_BURST);
    track->min_piece = jf_min_size(min_run, JF_MIN_PIECE);
    track->covariate_count = jf_covariate_count(options);
    track->kernel = jf_kernel(options);
    jf_spend(track, series->count);
    track->covariate_means = JF_NEW(pool, double, track->covariate_count);
    track->covariate_scales = JF_NEW(pool, double, track->covariate_count);
    JF_TRY(jf_pool_status(pool));
    JF_TRY(mark_rows(track, pool));
    jf_spend(track, series->count);
    if (track->passage_count > 0)
        mark_passages(track);
    populate_pieces(track);
    make_room_for_count(track);
    JF_TRY(keep_news(track, pool));
    measure_covariates(track);
    track->stiffest = jf_roughness(2 * (double)series->count);
    track->y_unit = track->marks.move;
    track->floor = pow(track->marks.dust / track->y_unit, 2);
    const double known = jf_option(options, JUMPFIT_OPTION_NOISE, 0) /
                         (series->y_scale * sqrt(series->weight_scale) * track->y_unit);
    track->known_variance = known > 0 ? jf_min(jf_max(known * known, track->floor), 1e100) : 0;
    return measure_paces(track, pool);
}

/* The sum of the clipped moves from one x to the next, near the end that a direction starts at.
 * Ties count by their mean, since their order is arbitrary. */
static double unrest(const jf_track *track, int direction) {
    const jumpfit_series *series = track->series;
    const size_t count = track->count;
    double total = 0;
    double last = NAN;
    for (size_t i = direction > 0 ? 0 : count - 1, seen = 0;
         2 * seen < count && seen < JF_PROBES;) {
        const double x = series->x[jf_row_in(track, i)];
        double sum = 0;
        size_t ties = 0;
        for (; i < count && series->x[jf_row_in(track, i)] == x; i += (size_t)direction, ties++)
            sum += series->y[jf_row_in(track, i)];
        const double mean = ties > 1 ? sum / (double)ties : sum;
        total += seen > 0 ? jf_min(fabs(mean - last), 2 * track->y_unit) : 0;
        last = mean;
        seen += ties;
    }
    return total / track->y_unit;
}

bool jf_runs_backwards(const jf_track *track) {
    return unrest(track, 1) > unrest(track, -1) + 1e-6;
}
