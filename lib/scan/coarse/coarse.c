#include "scan/coarse/coarse.h"

#include "model/regressors.h"
#include "scan/climb.h"
#include "scan/coarse/audit.h"
#include "scan/coarse/outline.h"
#include "scan/coarse/refine.h"
#include "scan/edges.h"
#include "scan/leaps.h"
#include "scan/levels.h"
#include "scan/periods.h"
#include "scan/retries.h"
#include "scan/search.h"

/* A bin has to span more than one x. */
static bool has_long_tie(const jumpfit_series *series) {
    for (size_t i = JF_SMALLEST_CELL - 1; series->distinct < series->count && i < series->count;
         i++)
        if (series->x[i] == series->x[i + 1 - JF_SMALLEST_CELL])
            return true;
    return false;
}

/* Each of these settings asks something of every sample. */
static bool may_merge(const jf_track *track) {
    static const jumpfit_option keys[] = {JUMPFIT_OPTION_COUNT, JUMPFIT_OPTION_PERIOD,
                                          JUMPFIT_OPTION_MAX_WIDTH, JUMPFIT_OPTION_KEEP_OUTLIERS};
    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++)
        if (jf_option(track->options, keys[k], 0) != 0)
            return false;
    const size_t rows = track->series->count;
    return track->length >= JF_FEWEST_TO_MERGE && !has_long_tie(track->series) &&
           track->longest_burst == JF_LONGEST_BURST &&
           track->covariate_count + track->decays.count == 0 &&
           !memchr(track->marks.mark, JF_OUT, rows) && !memchr(track->marks.mark, JF_PIN, rows);
}

static void single_out_given(jf_sketch *sketch) {
    const jf_track *track = sketch->track;
    jf_single_out(sketch, 0, 0, JF_WINDOW_MARGIN);
    jf_single_out(sketch, track->length, JF_WINDOW_MARGIN, 0);
    for (size_t k = 0; k < track->given_count; k++)
        jf_single_out(sketch, jf_count_below(track->news->x, track->length, track->given[k]),
                      JF_MIN_PIECE, JF_MIN_PIECE);
}

/* From the last sample that is not wild to the next. */
static double move_at(const jf_model *model, size_t i) {
    size_t before = i - 1;
    while (before > 0 && model->samples[before].label == JF_WILD)
        before--;
    while (i + 1 < model->track->count && model->samples[i].label == JF_WILD)
        i++;
    return model->samples[i].y - model->samples[before].y;
}

static void plant(const jf_sketch *sketch, bool searching, jf_model *model) {
    const size_t count = model->track->count;
    for (size_t i = 0; i < count; i++) {
        model->samples[i].label =
            sketch->seeds[jf_first(model, i)] & JF_SEEDED_WILD ? JF_WILD : JF_MAIN;
        model->least_variance = jf_max(jf_least_variance(model, i), model->least_variance);
    }
    const jf_hint *hint = sketch->hints;
    for (size_t i = 1, hints_left = sketch->hint_count; i < count; i++) {
        const uint8_t seed = searching ? sketch->seeds[jf_first(model, i)] : 0;
        jf_event *given = &model->events[model->samples[i].slot];
        if (hints_left > 0 && hint->row == jf_first(model, i)) {
            jf_set_event(model, i, hint++->event);
            hints_left--;
        } else if (given->given) {
            given->push = given->size = move_at(model, i);
        } else if (seed & JF_SEEDED_EDGE
                       ? model->samples[i].step > 0 && jf_has_room_at_the_ends(model, i)
                       : seed & JF_SEEDED_STEP && jf_is_free_place(model, i)) {
            jf_set_event(model, i, jf_jump_event(model, i, move_at(model, i), 0));
        }
    }
}

static void carry_over(const jf_model *last, jf_model *model) {
    model->dynamics = last->dynamics;
    model->variance = last->variance;
    if (last->cycles.count == 0)
        return;
    model->cycles = last->cycles;
    model->cycle_price = last->cycle_price;
    memcpy(model->waves, last->waves, sizeof model->waves);
    jf_subtract_regressors(model);
}

/* Each event keeps its gap, and each wild sample its row. */
static void take_hints(jf_model *model, jf_sketch *sketch) {
    if (model->reversed)
        jf_reverse_model(model);
    sketch->last = *model;
    sketch->hints = JF_NEW(&sketch->pool, jf_hint, model->slots);
    sketch->hint_count = 0;
    for (size_t i = 0; sketch->hints && i < model->track->count; i++) {
        const jf_event *event = jf_event_at(model, i);
        const size_t row = jf_first(model, i);
        const bool wild = model->samples[i].label == JF_WILD && jf_span(model, i) == 1;
        sketch->seeds[row] = wild ? JF_SEEDED_WILD : 0;
        if (event->variance > 0 || event->bend > 0) {
            sketch->hints[sketch->hint_count++] = (jf_hint){row, *event};
            jf_single_out(sketch, row, 1, 1);
        }
    }
}

static bool merge(jf_search *search, jf_sketch *sketch) {
    *search = (jf_search){.pool = search->pool,
                          .track = *sketch->track,
                          .searching = search->searching,
                          .clock = search->clock};
    sketch->refined = false;
    if (sketch->pool.failed || (double)jf_count_cells(&sketch->merging, sketch->track->length) >
                                   JF_MOST_UNMERGED * (double)sketch->track->length)
        return false;
    search->status = jf_merge_track(&sketch->merging, &search->pool, &search->track);
    if (search->status == JUMPFIT_OK)
        search->status = jf_begin_search(search);
    if (search->status != JUMPFIT_OK)
        return false;
    carry_over(&sketch->last, &search->model);
    plant(sketch, search->searching, &search->model);
    if (sketch->merging.backwards)
        jf_reverse_model(&search->model);
    /* Values that are mostly rounding, or mostly one atom, are no normal noise. */
    return search->model.least_variance < JF_MOST_ROUNDING * sketch->last.variance;
}

/* Such edges have tails, and often share a filter with the noise. */
static bool has_blurred_edges(const jf_model *model) {
    double excess = 0;
    for (jf_edge edge = {0}; jf_next_edge(model, &edge);)
        excess += (edge.places >= JF_MIN_PIECE) - JF_FEW_EVENTS;
    return excess > 0;
}

static bool passes(jf_search *search, jf_sketch *sketch) {
    jf_refresh_if_stale(search);
    return jf_goes_on(search) && !jf_may_switch(search) && !has_blurred_edges(&search->model) &&
           jf_audit(search, sketch);
}

/* Returns false for a cycle that needs all samples: a fast one, or one that may have sharp parts,
 * as the calendar's have. The audit looks for those that the cells hide. */
static bool try_cycle(jf_search *search, const jf_sketch *sketch, jf_attempt *old) {
    const jf_track *track = &search->track;
    const jf_model *model = &search->model;
    if (jf_option(track->options, JUMPFIT_OPTION_CYCLES, 1) == 0 || model->cycles.count > 0 ||
        model->dynamics.trend == JF_FLAT)
        return true;
    jf_refresh_if_stale(search);
    const double period = jf_find_period(search);
    if (period == 0)
        return true;
    const double turns = track->series->x_span / period;
    if (period < JF_CELLS_PER_TURN * (double)sketch->merging.size * track->x_unit ||
        (jf_option_is_set(track->options, JUMPFIT_OPTION_DAY) &&
         (double)model->slots > JF_JUMPS_PER_TURN * turns) ||
        !jf_begin_attempt(search, old))
        return false;
    jf_add_cycle(search, period);
    jf_settle(search, false);
    jf_end_attempt(search, old, 0);
    return true;
}

/* Returns whether cells may still do. It stops as soon as they have to change. */
static bool explain(jf_search *search, jf_sketch *sketch) {
    jf_climb(search, false);
    if (!jf_fit_cells_to_trend(search, sketch))
        return false;
    if (sketch->refined)
        return true;
    if (search->model.variance > JF_HEAVIEST_TAILS * sketch->last.variance &&
        search->track.known_variance == 0)
        return false;
    jf_refresh(search);
    jf_settle(search, true);
    jf_attempt old = {0};
    /* Faint jumps look like slow noise until they are all in. */
    if (search->model.dynamics.colour != JF_WHITE)
        jf_leap(search, &old);
    if (!try_cycle(search, sketch, &old) || !passes(search, sketch))
        return false;
    if (sketch->refined)
        return true;
    const double settled = search->log_posterior;
    jf_leap(search, &old);
    jf_try_regimes(search, &old);
    jf_try_fewer(search, &old);
    jf_refresh_if_stale(search);
    return fabs(search->log_posterior - settled) < JF_LEAST_GAIN || passes(search, sketch);
}

bool jf_explain_coarsely(jf_search *search, bool backwards) {
    if (!may_merge(&search->track))
        return false;
    jf_track whole = search->track;
    const jf_pool before_sketch = search->pool;
    const double cells =
        whole.trend == JUMPFIT_TREND_SMOOTH ? JF_CELLS_TO_START : JF_CELLS_TO_START / 4;
    const double size = jf_clamp((double)whole.length / cells, JF_SMALLEST_CELL, JF_LARGEST_CELL);
    jf_sketch sketch = {.track = &whole, .merging = {.size = (size_t)size, .backwards = backwards}};
    bool holds = jf_gather_news(&whole, &search->pool) == JUMPFIT_OK &&
                 jf_outline(&sketch, search->searching, &search->pool);
    if (holds)
        single_out_given(&sketch);
    const jf_pool before_cells = search->pool;
    for (int round = 0; holds && sketch.refined; round++) {
        if (round > 0)
            take_hints(&search->model, &sketch);
        jf_pool_rewind(&search->pool, before_cells);
        holds = round < JF_MOST_MERGINGS && merge(search, &sketch) && explain(search, &sketch);
    }
    search->pool.failed |= sketch.pool.failed;
    jf_pool_free(&sketch.pool);
    if (holds)
        return true;
    jf_pool_rewind(&search->pool, before_sketch);
    whole.news = NULL;
    *search = (jf_search){.pool = search->pool,
                          .status = search->status,
                          .track = whole,
                          .searching = search->searching,
                          .clock = search->clock};
    return false;
}
