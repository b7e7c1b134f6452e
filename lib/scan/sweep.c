#include "scan/sweep.h"

#include "core/order.h"
#include "scan/edges.h"
#include "scan/proposals.h"
#include "scan/tuning.h"
#include "scan/window.h"

#include <string.h>

/* Why a place is visited. */
enum { PROMISING = 1, OCCUPIED = 2, PULSE = 4, PATCH = 8 };

/* A visit rebuilds this many places on each side, in a window of this many more. */
enum { REBUILT = JF_MIN_PIECE, MARGIN = JF_WINDOW_MARGIN };

/* A missing event raises the scores over the whole reach of the trend, so of the candidates within
 * each other's reach only the best is visited. */
typedef struct candidate {
    float gain;
    uint32_t at;
} candidate;

typedef struct shortlist {
    candidate *stack; /* those still in the running, with falling gains */
    size_t size;
    uint8_t *reasons;
    size_t reach_end; /* of the best so far */
    double reach_gain;
    double best_jump;
    double promise; /* the sum of the gains */
} shortlist;

static void offer(const jf_search *search, shortlist *list, size_t i, double gain) {
    const double info = jf_max(jf_score_at(&search->smoother, i)->level_info, 0);
    const size_t reach =
        (size_t)jf_min(1 + JF_MIN_PIECE + JF_SHADOW * info * jf_local_variance(&search->model, i),
                       JUMPFIT_MAX_SAMPLES);
    const size_t position = jf_position(&search->model, i);
    if (position < list->reach_end && gain < list->reach_gain)
        return;
    for (; list->size > 0 &&
           jf_position(&search->model, list->stack[list->size - 1].at) + reach > position &&
           list->stack[list->size - 1].gain <= jf_narrow(gain);
         list->size--) {
        list->reasons[list->stack[list->size - 1].at] &= ~PROMISING;
        list->promise -= list->stack[list->size - 1].gain;
    }
    list->promise += jf_narrow(gain);
    list->stack[list->size++] = (candidate){jf_narrow(gain), (uint32_t)i};
    list->reasons[i] |= PROMISING;
    list->reach_end = position + reach;
    list->reach_gain = gain;
}

/* The length of a short stretch in another regime that starts at i, or 0. */
static size_t patch_at(const jf_model *model, size_t i) {
    const jf_sample *samples = model->samples;
    for (size_t end = i; i > 0 && end < jf_min_size(i + JF_LONGEST_PATCH + 1, model->track->count);
         end++)
        if (samples[end].regime == samples[i - 1].regime)
            return end - i;
    return 0;
}

static void mark_occupied(const jf_search *search, size_t i, uint8_t *reasons) {
    const jf_model *model = &search->model;
    const jf_sample *sample = &model->samples[i];
    if (sample->slot > 0 && (jf_has_jump(model, i) || jf_event_at(model, i)->bend > 0))
        reasons[i] |= OCCUPIED;
    if (!search->searching)
        return;
    if (i > 0 && sample->regime != sample[-1].regime && patch_at(model, i) > 0)
        reasons[i] |= PATCH;
}

static void mark_events(const jf_search *search, bool revisit, shortlist *list) {
    const jf_model *model = &search->model;
    for (size_t i = 0; i < search->track.count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        const jf_sample *sample = &model->samples[i];
        if (sample->slot > 0 && jf_has_jump(model, i))
            list->size = list->reach_end = 0;
        double gain = -INFINITY;
        if (search->searching && score->level * score->level >
                                     (JF_LEAST_SQUARED_SCORE - model->daring) * score->level_info) {
            gain = jf_propose_jump(search, i).gain;
            list->best_jump = jf_max(gain, list->best_jump);
            gain += model->daring > 0 ? 0 : JF_NEAR_MISS;
        }
        if (jf_may_bend(search, i) &&
            !(jf_position(model, i) < list->reach_end &&
              2 * list->reach_gain * score->slope_info > score->slope * score->slope))
            gain = jf_max(jf_propose_bend(search, i, jf_max(gain, 0)).gain, gain);
        if (gain > 0)
            offer(search, list, i, gain);
        if (jf_may_relabel(search, i, JF_SETTLED) && !sample->in_crowd &&
            jf_propose_label(search, i).gain > JF_SETTLED &&
            jf_position(model, i) >= list->reach_end)
            list->reasons[i] |= PROMISING;
        if (revisit)
            mark_occupied(search, i, list->reasons);
    }
}

/* A pulse that is short beside the trend's reach hardly shows in the score of either edge, but it
 * does in the sum of the residuals between them. Wild ones count too, since they may be part of it.
 */
static void mark_pulses(const jf_search *search, double *sums, uint8_t *reasons) {
    const size_t count = search->track.count;
    const size_t burst = search->track.longest_burst;
    const double clip = burst > 0 ? JF_WILD_SIZE : JF_SURE_SCORE;
    sums[0] = 0;
    for (size_t i = 0; i < count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        const double z = score->residual / sqrt(score->residual_variance);
        sums[i + 1] = sums[i] + jf_clamp(z, -clip, clip);
    }
    const double least = 2 * log((double)search->track.length) + JF_PULSE_MARGIN;
    double top = least;
    size_t top_at = 0;
    size_t top_end = 0;
    for (size_t i = 1; i < count; i++) {
        const jf_score *start = jf_score_at(&search->smoother, i);
        /* A pulse worth finding starts with samples that lean its way. */
        if (fabs(sums[jf_min_size(i + JF_LONGEST_BURST, count)] - sums[i]) <
                sqrt(JF_LEAST_SQUARED_SCORE - 1) &&
            i != top_end && i + 1 < count)
            continue;
        const double reach = jf_max(2 * start->level_info * start->residual_variance, 0);
        const size_t longest = jf_min_size(
            (size_t)jf_min((JF_LONGEST_BURST + 1) * (reach + 2), JF_LONGEST_PULSE), count - i - 1);
        for (size_t length = burst + 1; length <= longest; length += jf_max_size(length / 2, 1)) {
            const double sum = sums[i + length] - sums[i];
            double variance = jf_min((double)length, jf_max(reach, JF_LONGEST_BURST / 2.0));
            if (sum * sum <= top * variance || jf_apart(&search->model, i, i + length) > length)
                continue;
            /* Cells leave single samples mostly beside jumps, where the information at one end is
             * low for no other reason. */
            const jf_score *end = jf_score_at(&search->smoother, i + length);
            if (search->track.cells)
                variance = jf_clamp(2 * end->level_info * end->residual_variance, variance,
                                    (double)length);
            if (sum * sum > top * variance &&
                sum * sum > 2 * variance * jf_max(jf_shift_gain(start), jf_shift_gain(end))) {
                top = sum * sum / variance;
                top_at = i;
                top_end = i + length;
            }
        }
        if (top > least && (i >= top_end || i + 1 == count)) {
            reasons[(top_at + top_end) / 2] |= PULSE;
            top = least;
        }
    }
}

/* Keeps the better of the value so far and that of a rebuilding. */
static void rebuild(jf_search *search, size_t begin, size_t end, double *value) {
    jf_clear(search, begin, end);
    jf_value(search);
    const double rebuilt = jf_grow(search, true);
    if (rebuilt > *value - JF_LEAST_GAIN)
        *value = jf_max(rebuilt, *value);
    else
        jf_restore(search);
}

/* Where a faint edge is undone by the next, or 0. Neither could go alone. */
static size_t faint_return(const jf_model *model, const jf_edge *edge) {
    const double doubt = jf_event_at(model, edge->peak)->doubt * model->variance;
    for (size_t i = edge->last + 1;
         i < model->track->count && jf_apart(model, edge->last, i) < JF_CROWDED; i++)
        if (jf_has_jump(model, i))
            return jf_event_at(model, i)->size * edge->size < 0 &&
                           edge->size * edge->size < JF_SURE_SCORE * JF_SURE_SCORE * doubt
                       ? i
                       : 0;
    return 0;
}

/* A sure jump that would gain nothing by moving would only be put back. */
static bool is_settled(const jf_search *search, const jf_edge *edge, size_t begin, size_t end) {
    const jf_model *model = &search->model;
    if (!jf_is_sure(model, edge, begin, end))
        return false;
    const size_t play = jf_play(model, edge->peak, edge->size);
    end = jf_samples_away(model, end, play + 1, 1);
    for (size_t i = jf_samples_away(model, begin, play, -1); i < end; i++)
        if (i != edge->peak && model->samples[i].step > 0 && !jf_has_jump(model, i) &&
            jf_moving_gain(jf_score_at(&search->smoother, i), edge->size) > 0)
            return false;
    return true;
}

/* Returns the gain, and sets `end` past what it has dealt with. */
static double visit(jf_search *search, size_t i, uint8_t reasons, size_t *end) {
    const jf_model *model = &search->model;
    jf_edge edge = {.first = i, .last = i};
    size_t play = 0;
    if (jf_has_jump(model, i)) {
        edge = jf_edge_at(model, i);
        play = jf_max_size(jf_play(model, i, edge.size), edge.places - 1);
    }
    const size_t partner = jf_has_jump(model, i) ? faint_return(model, &edge) : 0;
    play = jf_max_size(partner - jf_min_size(partner, edge.last), play);
    const size_t begin = jf_places_away(model, edge.first, REBUILT, -1);
    *end = jf_places_away(model, edge.last, REBUILT, 1);
    if (reasons == OCCUPIED && is_settled(search, &edge, begin, *end))
        return 0;
    const size_t before = jf_places_away(model, begin, MARGIN, -1);
    if (!jf_enter(search, jf_samples_away(model, before, play, -1),
                  jf_samples_away(model, jf_places_away(model, *end, MARGIN, 1), play, 1)))
        return 0;
    const double old = jf_value(search);
    double value = old;
    const bool tempting =
        search->searching &&
        2 * jf_shift_gain(jf_score_at(&search->smoother, i)) > JF_LEAST_SQUARED_SCORE;
    if (!(reasons & OCCUPIED) || edge.places > 1)
        value = jf_grow(search, true);
    if ((reasons & OCCUPIED) || (tempting && !jf_is_bare(model, begin, *end))) {
        jf_keep(search);
        rebuild(search, begin, *end, &value);
    }
    if (partner > 0) {
        jf_keep(search);
        rebuild(search, begin, partner + 1, &value);
    }
    jf_leave(search);
    *end = jf_min_size(*end, edge.last + 2);
    return value > old ? value - old : 0;
}

/* Of the pulses around i, the one whose edges' scores differ most. */
static bool place_pulse(jf_search *search, size_t i, size_t begin, size_t end) {
    jf_model *model = &search->model;
    size_t edges[2] = {0};
    double top = 0;
    for (size_t a = begin; a <= i; a++)
        for (size_t b = jf_max_size(i + 1, a + search->track.longest_burst + 1); b < end; b++) {
            const jf_score *out = jf_score_at(&search->smoother, a);
            const jf_score *back = jf_score_at(&search->smoother, b);
            const double r = out->level - back->level;
            const double apart = (double)(b - a) / out->residual_variance;
            const double both = out->level_info + back->level_info;
            /* The information rises with the length until each edge stands alone. */
            const double gain = r * r * sqrt(1 / (apart * apart) + 1 / (both * both));
            if (gain > top && jf_is_free_place(model, a) && jf_is_free_place(model, b)) {
                top = gain;
                edges[0] = a;
                edges[1] = b;
            }
        }
    for (int k = 0; top > 0 && k < 2; k++)
        jf_set_event(model, edges[k],
                     jf_jump_event(model, edges[k], 0, jf_local_variance(model, i)));
    return top > 0 && jf_places_away(model, edges[0], search->track.longest_burst, 1) < edges[1];
}

static double visit_pulse(jf_search *search, size_t i) {
    jf_model *model = &search->model;
    const size_t begin = i - jf_min_size(i, JF_LONGEST_PULSE / 2);
    const size_t end = jf_min_size(i + JF_LONGEST_PULSE / 2, search->track.count);
    if (!jf_enter(search, begin, end))
        return 0;
    const double old = jf_value(search);
    jf_keep(search);
    const double side = jf_score_at(&search->smoother, i)->residual +
                        jf_score_at(&search->smoother, i - 1)->residual;
    for (size_t k = i - jf_min_size(i, MARGIN); k < jf_min_size(i + MARGIN, end); k++)
        if (model->samples[k].label == JF_WILD &&
            jf_score_at(&search->smoother, k)->residual * side > 0)
            jf_clear(search, k, k + 1);
    jf_value(search);
    const bool placed = place_pulse(search, i, begin, end) && jf_value(search) > -INFINITY;
    const double value = placed ? jf_grow(search, true) : old;
    if (!(value > old))
        jf_restore(search);
    jf_leave(search);
    return jf_max(value - old, 0);
}

/* A jump may do the work of a short patch. */
static double visit_patch(jf_search *search, size_t i) {
    jf_model *model = &search->model;
    const size_t end = i + patch_at(model, i);
    if (!jf_enter(search, jf_places_away(model, i, MARGIN, -1),
                  jf_places_away(model, end, MARGIN, 1)))
        return 0;
    const double old = jf_value(search);
    double value = old;
    jf_keep(search);
    for (size_t k = i; k < end; k++)
        model->samples[k].regime = model->samples[i - 1].regime;
    rebuild(search, i, end, &value);
    jf_leave(search);
    return value - old;
}

/* A window holds whole ties, so one for each label would cost the square of their size. In a crowd
 * the labels hardly depend on each other, and all change at once. */
static double relabel_crowds(jf_search *search) {
    double gain = 0;
    for (size_t i = 0; search->track.grouped && i < search->track.count; i++) {
        if (!search->model.samples[i].in_crowd || !jf_may_relabel(search, i, JF_SETTLED))
            continue;
        const jf_proposal label = jf_propose_label(search, i);
        if (label.gain > JF_SETTLED) {
            jf_accept(&search->model, &label);
            gain += label.gain;
            search->stale = true;
        }
    }
    return gain;
}

double jf_sweep(jf_search *search, double needed) {
    const size_t count = search->track.count;
    uint8_t *reasons = memset(search->scratch + count + 1, 0, count);
    shortlist list = {
        .stack = (candidate *)search->scratch, .reasons = reasons, .best_jump = -INFINITY};
    mark_events(search, needed <= 0, &list);
    search->jump_shortfall = -list.best_jump;
    jf_spend(&search->track, count);
    if (needed > 0 && list.promise < needed)
        return 0;
    /* While much else is on offer, another sweep will follow. */
    if (search->searching && needed == 0 &&
        list.promise < JF_REPAYABLE + JF_REPAYABLE_PER_SAMPLE * (double)search->track.length)
        mark_pulses(search, search->scratch, reasons);
    double gain = 0;
    for (size_t i = 0, done = 0; i < count && !jf_has_stopped(search); i++) {
        if (reasons[i] & PATCH)
            gain += visit_patch(search, i);
        if ((reasons[i] & PULSE) && !search->model.samples[i].in_crowd)
            gain += visit_pulse(search, i);
        if ((reasons[i] & (PROMISING | OCCUPIED)) && i >= done)
            gain += visit(search, i, reasons[i], &done);
    }
    gain += relabel_crowds(search);
    search->stale |= search->smoother.changed;
    search->log_posterior += gain;
    return gain;
}
