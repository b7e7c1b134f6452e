#include "scan/report.h"

#include "core/order.h"
#include "core/status.h"
#include "scan/interval.h"
#include "scan/proposals.h"
#include "scan/window.h"

/* A kink stays this share of its gap away from the samples. */
#define INSET 0.001

/* The series' gap for the gap before a sample. Where rows without news were dropped from it, the
 * jump comes after those that echo the old level, and before those that are missing. */
static size_t series_gap(const jf_model *model, size_t i) {
    const jumpfit_series *series = model->track->series;
    const jf_passage *passage = jf_passage_before(model, i);
    if (passage)
        return jf_count_below(series->x, series->count, passage->middle) - 1;
    size_t gap = jf_row(model, i);
    const double x = series->x[gap];
    while (gap > 0 && (series->x[gap] == x || (model->track->marks.mark[gap] == JF_MISSING &&
                                               series->x[gap] > jf_x(model, i - 1))))
        gap--;
    while (!jf_series_gap_is_open(series, gap))
        gap++;
    return gap;
}

double jf_jump_location(const jf_model *model, size_t i) {
    return jf_series_gap_midpoint(model->track->series, series_gap(model, i));
}

/* The first of the series' samples at a sample's x, or the middle one of a cell. */
static size_t first_row_at(const jf_model *model, size_t i) {
    const jumpfit_series *series = model->track->series;
    return series->distinct == series->count
               ? jf_row_in(model->track, jf_first(model, i) + jf_span(model, i) / 2)
               : jf_count_below(series->x, series->count, jf_x(model, i));
}

static void describe(const jf_model *model, const jf_verdict *verdict, double *probability,
                     jf_jump *jump) {
    const jumpfit_series *series = model->track->series;
    const size_t i = verdict->edge.peak;
    /* In the model's samples first, where a gap is named by the sample after it. */
    *jump = (jf_jump){.gap = i};
    jf_credible_interval(probability, verdict->first, verdict->last + 1, jump);
    while (model->samples[jump->first].step == 0)
        jump->first++;
    while (model->samples[jump->last].step == 0)
        jump->last--;
    jump->first = first_row_at(model, jump->first - 1);
    jump->last = first_row_at(model, jump->last) - 1;
    jump->gap = series_gap(model, i);
    jump->location = jf_jump_location(model, i);
    const jf_passage *passage = jf_passage_before(model, i);
    const jf_edge *edge = &verdict->edge;
    if (!passage && edge->places == 1)
        return;
    const double before = jf_x(model, edge->first - 1);
    const double after = jf_x(model, edge->last);
    const double steepest =
        fabs(jf_event_at(model, i)->size) / (jf_x(model, i) - jf_x(model, i - 1));
    jump->width = passage ? passage->width : jf_min(fabs(edge->size) / steepest, after - before);
    jump->from = jf_count_below(series->x, series->count, nextafter(before, INFINITY));
    jump->to = jf_count_below(series->x, series->count, after);
}

/* The gap of the series before the x of a row that brings news. */
static size_t gap_before(const jf_track *track, size_t k) {
    size_t gap = jf_row_in(track, k) - 1;
    while (!jf_series_gap_is_open(track->series, gap))
        gap--;
    return gap;
}

/* A gap between cells stands for half the gaps within each of them too. */
static void spread(const jf_model *model, const double *probability, double *per_gap) {
    const jf_track *track = model->track;
    const double density = jf_density(track);
    double before = 0;
    for (size_t i = 1; i < track->count; i++) {
        const double gaps =
            model->samples[i].coarse ? (double)jf_apart(model, i - 1, i + 1) / (2 * density) : 1;
        const double own = jf_min(1, probability[i] / gaps);
        for (size_t k = track->starts[i - 1] + 1; !track->rows && k < track->starts[i]; k++)
            per_gap[k - 1] = (before + own) / 2;
        for (size_t k = track->starts[i - 1] + 1; track->rows && k < track->starts[i]; k++)
            if (jf_series_gap_is_open(track->news, k - 1))
                per_gap[gap_before(track, k)] = (before + own) / 2;
        if (jf_series_gap_is_open(track->news, track->starts[i] - 1))
            per_gap[series_gap(model, i)] = own;
        before = own;
    }
}

static jumpfit_status report_probabilities(const jf_search *search, const jf_verdicts *verdicts,
                                           jf_findings *findings) {
    const jf_model *model = &search->model;
    findings->gaps_in_result = findings->result && search->track.series->as_given;
    jf_pool *pool = findings->gaps_in_result ? findings->result : &findings->pool;
    findings->gap_probability = JF_NEW(pool, double, search->track.series->count);
    JF_TRY(jf_pool_status(pool));
    const bool aligned = search->track.places + 1 == search->track.series->count;
    if (search->track.cells)
        spread(model, verdicts->probability, findings->gap_probability);
    for (size_t i = 1; !search->track.cells && i < search->track.count; i++)
        if (model->samples[i].step > 0)
            findings->gap_probability[aligned ? i - 1 : series_gap(model, i)] =
                jf_min(1, verdicts->probability[i]);
    findings->any_probability = verdicts->any;
    jf_spend(&search->track, search->track.length);
    return JUMPFIT_OK;
}

jumpfit_status jf_report_verdicts(const jf_search *search, const jf_verdicts *verdicts,
                                  jf_findings *findings) {
    const jf_model *model = &search->model;
    const jf_jump *given = findings->jumps;
    if (verdicts->probability)
        JF_TRY(report_probabilities(search, verdicts, findings));
    findings->jumps = JF_NEW(&findings->pool, jf_jump, verdicts->count);
    findings->jump_count = 0;
    JF_TRY(jf_pool_status(&findings->pool));
    for (const jf_verdict *verdict = verdicts->each; verdict < verdicts->each + verdicts->count;
         verdict++) {
        const jf_event *event = jf_event_at(model, verdict->edge.peak);
        if (!verdict->chosen)
            continue;
        jf_jump *jump = &findings->jumps[findings->jump_count++];
        if (!event->given)
            describe(model, verdict, verdicts->probability, jump);
        else
            *jump = *given++;
        if (event->given && verdicts->probability)
            jump->probability = verdicts->probability[verdict->edge.peak];
        jump->kinked = event->bend > 0;
    }
    return JUMPFIT_OK;
}

/* Where the lines on the two sides meet: a bend by b at distance u before the sample also shifts
 * the level by b u. */
static double kink_location(const jf_search *search, size_t i) {
    const jf_score *score = jf_score_at(&search->smoother, i);
    const double h = search->model.samples[i].step;
    const double before =
        (h * score->level / 3 + score->slope / 2) / (h * score->level / 2 + score->slope);
    const double left = jf_x(&search->model, i - 1);
    const double right = jf_x(&search->model, i);
    const double location = right - jf_clamp(before, INSET, 1 - INSET) * (right - left);
    return location > left && location < right ? location : left / 2 + right / 2;
}

jumpfit_status jf_report_kinks(jf_search *search, jf_findings *findings) {
    jf_model *model = &search->model;
    findings->kinks = JF_NEW(&findings->pool, jf_kink, model->slots);
    JF_TRY(jf_pool_status(&findings->pool));
    for (size_t i = 1; i < search->track.count; i++) {
        const jf_event event = *jf_event_at(model, i);
        if (event.bend == 0 || event.variance > 0 || !jf_enter(search, i, i + 1))
            continue;
        jf_set_event(model, i, (jf_event){0});
        const double without = jf_value(search);
        jf_set_event(model, i, event);
        const double odds = jf_value(search) - without;
        const double location = kink_location(search, i);
        if (location > jf_x(model, 0) && location < jf_x(model, search->track.count - 1) &&
            odds > 0)
            findings->kinks[findings->kink_count++] = (jf_kink){location, 1 / (1 + exp(-odds))};
        jf_leave(search);
    }
    return jf_pool_status(&search->pool);
}

jumpfit_status jf_report_samples(const jf_search *search, jf_findings *findings) {
    const jf_model *model = &search->model;
    const jf_track *track = &search->track;
    findings->outlier = JF_NEW(&findings->pool, uint8_t, track->series->count);
    findings->idle = JF_NEW(&findings->pool, uint8_t, track->series->count);
    JF_TRY(jf_pool_status(&findings->pool));
    double variances[JF_PROBES];
    const size_t probes = jf_min_size(track->count, JF_PROBES);
    for (size_t k = 0; k < probes; k++)
        variances[k] = jf_local_variance(model, (2 * k + 1) * track->count / (2 * probes));
    const jf_rates rates = jf_rates_of(&model->dynamics);
    const double modes =
        pow(model->second_mode, 2) * model->second_share * (1 - model->second_share);
    findings->noise = track->y_unit * sqrt(jf_median(variances, probes) *
                                               jf_noise_variance(&rates, (double)track->places) +
                                           modes);
    const bool keeps = jf_option(track->options, JUMPFIT_OPTION_KEEP_OUTLIERS, 0) != 0;
    for (size_t i = 0; i < track->count && !keeps; i++)
        for (size_t k = 0; model->samples[i].label == JF_WILD && k < jf_span(model, i); k++)
            findings->outlier[jf_row_in(track, jf_first(model, i) + k)] = 1;
    const uint8_t *marks = track->marks.mark;
    uint8_t *restrict outlier = findings->outlier;
    uint8_t *restrict idle = findings->idle;
    for (size_t row = 0, count = track->series->count; row < count; row++) {
        outlier[row] |= marks[row] == JF_MISSING;
        idle[row] = marks[row] > JF_OUT && marks[row] != JF_PASSING;
    }
    return JUMPFIT_OK;
}
