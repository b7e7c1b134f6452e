#include "model/model.h"

#include "core/options.h"
#include "core/order.h"
#include "core/random.h"
#include "core/status.h"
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

static void mark_passages(jf_track *track) {
    const jumpfit_series *series = track->series;
    for (const jf_passage *p = track->passages; p < track->passages + track->passage_count; p++)
        for (size_t i = jf_count_below(series->x, series->count, p->from); series->x[i] < p->to;
             i++)
            if (series->x[i] > p->from && track->marks.mark[i] == JF_NEWS)
                track->marks.mark[i] = JF_PASSING;
}

static void mark_crowds(jf_model *model) {
    for (size_t first = 0, end = 0; model->track->grouped && first < model->track->count;
         first = end) {
        end = jf_next_place(model, first, 1);
        for (size_t i = first; end - first >= JF_LEAST_CROWD && i < end; i++)
            model->samples[i].in_crowd = true;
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

static jumpfit_status gather(jf_pool *pool, jf_track *track, jf_model *model) {
    const jumpfit_series *series = track->series;
    uint32_t *rows = track->rows = JF_NEW(pool, uint32_t, series->count);
    double *shuffled =
        series->distinct < series->count ? JF_NEW(pool, double, series->count) : NULL;
    model->samples = JF_NEW(pool, jf_sample, series->count);
    JF_TRY(jf_pool_status(pool));
    shuffle_ties(series, rows);
    for (size_t i = 0; shuffled && i < series->count; i++)
        shuffled[i] = series->y[rows[i]];
    JF_TRY(jf_mark_rows(&(jf_rows){series->x, shuffled ? shuffled : series->y, series->count,
                                   series->y_center, series->y_scale},
                        pool, &track->marks));
    for (size_t i = 0; shuffled && i < series->count; i++)
        shuffled[rows[i]] = track->marks.mark[i];
    for (size_t i = 0; shuffled && i < series->count; i++)
        track->marks.mark[i] = (uint8_t)shuffled[i];
    if (track->passage_count > 0)
        mark_passages(track);
    populate_pieces(track);
    make_room_for_count(track);
    track->y_unit = track->marks.move;
    track->floor = pow(track->marks.dust / track->y_unit, 2);
    for (size_t i = 0; i < series->count; i++) {
        if (track->marks.mark[rows[i]] > JF_PIN)
            continue;
        const size_t kept = track->count++;
        rows[kept] = rows[i];
        model->samples[kept] =
            (jf_sample){.y = jf_reading(model, kept),
                        .step = kept > 0 ? jf_x(model, kept) - jf_x(model, kept - 1) : 0,
                        .white = jf_narrow(1 / jf_series_weight(series, rows[kept])),
                        .loudness = 1,
                        .out = track->marks.mark[rows[kept]] == JF_OUT,
                        .quantum = track->marks.quantum[i]};
        track->places += model->samples[kept].step > 0;
    }
    track->grouped = track->places + 1 < track->count && track->places >= JF_FEWEST_GROUPS;
    mark_crowds(model);
    return JUMPFIT_OK;
}

/* The mean gap of each block of places, without the largest, which may be a pause in the record. */
static void measure_spacings(const jf_model *model, size_t blocks, double *spacings) {
    const jf_track *track = model->track;
    for (size_t block = 0, i = 0, place = 0; block < blocks; block++) {
        double sum = 0;
        double largest = 0;
        const size_t first = place;
        for (; place < (block + 1) * track->places / blocks; i++) {
            const double step = model->samples[i].step;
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
static jumpfit_status measure_gaps(jf_pool *pool, jf_track *track, jf_model *model) {
    const size_t blocks = jf_max_size(track->places / JF_SPACING_BLOCK, 1);
    double *spacings = JF_NEW(pool, double, 2 * blocks);
    JF_TRY(jf_pool_status(pool));
    measure_spacings(model, blocks, spacings);
    memcpy(spacings + blocks, spacings, blocks * sizeof *spacings);
    track->x_unit = jf_max(jf_median(spacings + blocks, blocks), 1e-305);
    if (track->series->x_span > JF_WIDEST_SPAN * track->x_unit)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "x spans %g of its typical gaps; the limit is %g",
                       track->series->x_span / track->x_unit, JF_WIDEST_SPAN);
    for (size_t block = 0; block < blocks; block++) {
        const double pace = track->x_unit / spacings[block];
        spacings[block] = jf_min(jf_max(1, pace / JF_EVEN_ENOUGH), pace * JF_EVEN_ENOUGH);
    }
    const double per_place = (double)blocks / jf_max((double)track->places, 1);
    for (size_t i = 0, place = 0; i < track->count; i++) {
        jf_sample *sample = &model->samples[i];
        sample->step /= track->x_unit;
        place += sample->step > 0;
        const double at = jf_max(((double)place - 0.5) * per_place - 0.5, 0);
        const size_t block = jf_min_size((size_t)at, blocks - 1);
        const double rise = block + 1 < blocks ? spacings[block + 1] - spacings[block] : 0;
        sample->pace = jf_narrow(spacings[block] + (at - (double)block) * rise);
        track->widest = jf_max(sample->step * sample->pace, track->widest);
    }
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

jumpfit_status jf_create_model(jf_track *track, jf_pool *pool, jf_model *model) {
    const jumpfit_series *series = track->series;
    const jumpfit_options *options = track->options;
    track->trend = (jumpfit_trend)jf_option(options, JUMPFIT_OPTION_TREND, 0);
    const size_t min_run = (size_t)jf_option(options, JUMPFIT_OPTION_MIN_RUN, JF_LONGEST_BURST + 1);
    track->longest_burst = jf_min_size(min_run - 1, JF_LONGEST_BURST);
    track->min_piece = jf_min_size(min_run, JF_MIN_PIECE);
    track->covariate_count = jf_covariate_count(options);
    track->kernel = jf_kernel(options);
    *model = (jf_model){.track = track, .slots = 1, .variance = 1, .regimes = {{1, 0, 1}}};
    JF_TRY(gather(pool, track, model));
    JF_TRY(measure_gaps(pool, track, model));
    const double known = jf_option(options, JUMPFIT_OPTION_NOISE, 0) /
                         (series->y_scale * sqrt(series->weight_scale) * track->y_unit);
    track->known_variance = known > 0 ? jf_min(jf_max(known * known, track->floor), 1e100) : 0;
    model->least_variance = track->floor;
    model->events = JF_NEW(pool, jf_event, track->count + 1);
    model->effects = JF_NEW(pool, double, track->covariate_count);
    track->covariate_means = JF_NEW(pool, double, track->covariate_count);
    track->covariate_scales = JF_NEW(pool, double, track->covariate_count);
    JF_TRY(jf_pool_status(pool));
    measure_covariates(track);
    return JUMPFIT_OK;
}

jumpfit_status jf_copy_model(const jf_model *model, jf_pool *pool, jf_model *copy) {
    const size_t count = model->track->count;
    jf_sample *samples = copy->samples ? copy->samples : JF_NEW(pool, jf_sample, count);
    jf_event *events = copy->events ? copy->events : JF_NEW(pool, jf_event, count + 1);
    const size_t covariates = model->track->covariate_count;
    double *effects = copy->effects ? copy->effects : JF_NEW(pool, double, covariates);
    JF_TRY(jf_pool_status(pool));
    *copy = *model;
    copy->effects = memcpy(effects, model->effects, covariates * sizeof *effects);
    copy->samples = memcpy(samples, model->samples, count * sizeof *samples);
    copy->events = memcpy(events, model->events, model->slots * sizeof *events);
    return JUMPFIT_OK;
}

void jf_reverse_model(jf_model *model) {
    jf_sample *samples = model->samples;
    const size_t count = model->track->count;
    for (size_t i = 0; i < count / 2; i++) {
        const jf_sample left = samples[i];
        samples[i] = samples[count - 1 - i];
        samples[count - 1 - i] = left;
    }
    /* Each gap is now stored with the sample before it. */
    const jf_sample none = samples[count - 1];
    for (size_t i = count; i-- > 0;) {
        const jf_sample *from = i > 0 ? &samples[i - 1] : &none;
        samples[i].step = from->step;
        samples[i].pace = from->pace;
        samples[i].slot = from->slot;
        samples[i].regime = from->regime;
    }
    samples[0].regime = samples[count > 1].regime;
    samples[0].pace = samples[count > 1].pace;
    for (size_t slot = 1; slot < model->slots; slot++) {
        jf_event *event = &model->events[slot];
        event->push = -event->push;
        event->size = -event->size;
        event->lever = 1 - event->lever;
    }
    model->reversed = !model->reversed;
}

const jf_passage *jf_passage_before(const jf_model *model, size_t i) {
    const jf_passage *passages = model->track->passages;
    size_t count = model->track->passage_count;
    if (count == 0 || i == 0)
        return NULL;
    const double low = jf_min(jf_x(model, i - 1), jf_x(model, i));
    const double high = jf_max(jf_x(model, i - 1), jf_x(model, i));
    for (; count > 1; count -= count / 2)
        passages += passages[count / 2].middle <= high ? count / 2 : 0;
    return passages->middle > low && passages->middle <= high ? passages : NULL;
}

double jf_stiffest(const jf_track *track) { return jf_roughness(2 * (double)track->series->count); }

void jf_set_event(jf_model *model, size_t i, jf_event event) {
    uint32_t *slot = &model->samples[i].slot;
    if (*slot == 0 && (event.variance > 0 || event.bend > 0))
        *slot = (uint32_t)model->slots++;
    if (*slot > 0)
        model->events[*slot] = event;
}

void jf_set_label(jf_model *model, size_t i, jf_label label) {
    jf_sample *sample = &model->samples[i];
    sample->y +=
        model->second_mode * ((sample->label == JF_SECOND_MODE) - (label == JF_SECOND_MODE));
    sample->label = (uint8_t)label;
}

jf_event jf_jump_event(const jf_model *model, size_t i, double size, double doubt) {
    const double relative = doubt / model->variance;
    return (jf_event){.push = size,
                      .size = size,
                      .variance = JF_FREE * jf_max(relative, (double)model->samples[i].loudness +
                                                                 model->samples[i - 1].loudness),
                      .doubt = relative,
                      /* Through a hole the earlier trend goes on. */
                      .lever = jf_is_hole(&model->samples[i]) ? (float)model->reversed : 0.5F};
}

jf_edge jf_edge_at(const jf_model *model, size_t i) {
    jf_edge edge = {
        .first = i, .last = i, .peak = i, .places = 1, .size = jf_event_at(model, i)->size};
    for (int direction = -1;
         direction <= 1 && !jf_event_at(model, i)->pinned && model->track->min_piece > 1;
         direction += 2)
        for (size_t at = jf_next_place(model, i, direction);
             at < model->track->count && jf_has_jump(model, at) && !jf_event_at(model, at)->pinned;
             at = jf_next_place(model, at, direction)) {
            const double size = jf_event_at(model, at)->size;
            *(direction < 0 ? &edge.first : &edge.last) = at;
            edge.peak = fabs(size) > fabs(jf_event_at(model, edge.peak)->size) ? at : edge.peak;
            edge.size += size;
            edge.places++;
        }
    return edge;
}
