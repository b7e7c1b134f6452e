#include "scan/decays.h"

#include "core/status.h"
#include "scan/decay_fit.h"
#include "scan/report.h"

#include <string.h>

/* Of the samples from this far after a gap on, which may lie within cells. */
static double mean_of(const jf_model *model, size_t gap, int offset, int count) {
    const jf_track *track = model->track;
    const size_t begin = jf_position(model, gap) + (size_t)offset;
    double sum = 0;
    for (size_t i = begin; i < begin + (size_t)count; i++)
        sum += track->cells ? track->news->y[i] / track->y_unit : model->samples[i].y;
    return sum / count;
}

/* The model bends after the jump, or the samples turn back at once. */
static bool may_pass(const jf_model *model, const jf_edge *edge) {
    enum { NEAR = JF_MIN_PIECE, FAR = 2 * NEAR };
    const double noise = sqrt(jf_local_variance(model, edge->first - 1));
    if (model->samples[edge->last].out || model->samples[edge->first - 1].out || edge->places > 2 ||
        fabs(edge->size) < JF_WILD_SIZE * noise ||
        jf_position(model, edge->first) < (size_t)2 * FAR ||
        jf_position(model, edge->last) + (size_t)2 * FAR > model->track->length)
        return false;
    for (size_t i = edge->first;
         jf_position(model, i) < jf_position(model, edge->last) + (size_t)2 * FAR; i++)
        if (jf_event_at(model, i)->pinned > jf_event_at(model, i)->given ||
            jf_event_at(model, i)->bend > 0 || model->regimes[model->samples[i].regime].bending > 0)
            return true;
    const double before =
        mean_of(model, edge->first, -FAR, FAR) - mean_of(model, edge->first, -2 * FAR, FAR);
    const double after = mean_of(model, edge->last, FAR, FAR) - mean_of(model, edge->last, 0, NEAR);
    const double turn = after - before * (FAR + NEAR / 2.0) / FAR;
    return -turn * copysign(1, edge->size) >
           jf_max(JF_RETURN_SPREAD * fabs(edge->size), JF_CHANCE_SCORE * noise);
}

typedef struct finding {
    const jf_model *model;
    const jf_verdicts *verdicts;
    double least_odds; /* among many places, one would pass for a decay by chance */
    size_t next;       /* the first verdict that has not been passed */
    size_t known; /* likewise of the decays found before, which stay if they are not found again */
    size_t begin; /* of the samples that earlier jumps leave undisturbed */
} finding;

/* Where the next jump begins. Smaller ones soon after may be part of the decay, and then
 * `second` is the first of them. */
static size_t find_end(const finding *self, const jf_edge *own, size_t *second) {
    for (size_t k = self->next; k < self->verdicts->count; k++) {
        const jf_verdict *verdict = &self->verdicts->each[k];
        const bool pinned = jf_event_at(self->model, verdict->edge.peak)->pinned;
        if (verdict->edge.first <= own->last || (!pinned && verdict->log_odds < 0))
            continue;
        if (pinned || jf_apart(self->model, own->last, verdict->edge.first) >= JF_LONGEST_PULSE ||
            fabs(verdict->edge.size) > JF_TAIL_SHARE * fabs(own->size))
            return verdict->edge.first;
        *second = *second > 0 ? *second : verdict->edge.peak;
    }
    return self->model->track->count;
}

static double location_of(const jf_model *model, size_t i) {
    const jf_track *track = model->track;
    if (jf_event_at(model, i)->given)
        return track->given[jf_count_below(track->given, track->given_count,
                                           nextafter(jf_x(model, i - 1), INFINITY))];
    return jf_jump_location(model, i);
}

/* A decay starts at a believed jump, or with outliers. */
static jf_decay try_onset(finding *self, size_t i, bool searching) {
    const jf_model *model = self->model;
    const jf_sample *sample = &model->samples[i];
    const jf_verdict *verdict = &self->verdicts->each[self->next];
    const bool at_jump = self->next < self->verdicts->count && verdict->edge.first == i;
    const bool believed = at_jump && (verdict->log_odds > 0 || jf_event_at(model, i)->pinned);
    self->next += at_jump;
    if (!at_jump &&
        !(searching && sample->label == JF_WILD && sample[-1].label != JF_WILD && sample->step > 0))
        return (jf_decay){0};
    jf_edge edge = {i, i, i, 1, sample->y - sample[-1].y};
    if (believed && fabs(edge.size) < fabs(verdict->edge.size) / 2)
        edge = (jf_edge){i, verdict->edge.last, i, verdict->edge.places, verdict->edge.size};
    const size_t begin = self->begin;
    self->begin = believed ? jf_max_size(verdict->edge.last, begin) : begin;
    const size_t later = jf_min_size(i + JF_LONGEST_BURST, model->track->count - 1);
    const bool lingers = (model->samples[later].y - sample[-1].y) / edge.size > JF_RETURN_SPREAD &&
                         (sample[i < later].y - sample[-1].y) / edge.size > 0.5 / 2;
    const bool large = fabs(edge.size) > JF_LARGE_DIP * sqrt(jf_local_variance(model, i - 1));
    if (begin >= i || !(believed || (lingers && large)) || !may_pass(model, &edge) ||
        jf_passage_before(model, i))
        return (jf_decay){0};
    size_t second = 0;
    const size_t end = find_end(self, &edge, &second);
    const bool has_room = jf_apart(model, edge.last, end) >= JF_CROWDED / 2;
    jf_decay decay = has_room
                         ? jf_fit_decay(model, &edge, begin, end, second, !believed || second > 0)
                         : (jf_decay){0};
    decay.amplitude *= decay.log_odds > self->least_odds;
    decay.location = location_of(model, edge.last);
    const jf_decays *known = &model->track->decays;
    while (self->known < known->count && known->each[self->known].location < decay.location)
        self->known++;
    if (decay.amplitude == 0 && self->known < known->count &&
        known->each[self->known].location == decay.location)
        decay = known->each[self->known];
    for (size_t k = edge.last; decay.amplitude != 0 && 2 * k < edge.last + end &&
                               jf_decay_share(&decay, jf_x(model, k)) > JF_LEAST_GAIN;
         k++)
        self->begin = k;
    return decay;
}

static void add_known(jf_model *model, double sign) {
    const jf_track *track = model->track;
    for (size_t i = 0; track->decays.count > 0 && i < track->count; i++)
        model->samples[i].y +=
            sign * jf_passing_at(&track->decays, jf_x(model, i), true).value / track->y_unit;
}

static bool agree(const jf_decays *a, const jf_decays *b) {
    for (size_t k = 0; a->count == b->count && k < a->count; k++)
        if (a->each[k].location != b->each[k].location ||
            pow(a->each[k].amplitude - b->each[k].amplitude, 2) > a->each[k].variance)
            return false;
    return a->count == b->count;
}

jumpfit_status jf_find_decays(jf_search *search, const jf_verdicts *verdicts, jf_pool *pool,
                              jf_decays *decays, bool *changed) {
    jf_model *model = &search->model;
    const jf_track *track = &search->track;
    const bool has_wild = search->urn.wild[0] + search->urn.wild[1] > 0.5;
    if (track->trend != JUMPFIT_TREND_SMOOTH ||
        jf_option_is_set(track->options, JUMPFIT_OPTION_COUNT))
        return JUMPFIT_OK;
    const double places = 1 + (double)verdicts->count + search->urn.wild[0] + search->urn.wild[1];
    finding self = {model, verdicts, .least_odds = JF_CERTAIN + log(places / JF_FEW_ONSETS)};
    jf_decays found = {(jf_decay *)search->smoother.traces, 0};
    add_known(model, 1);
    for (size_t i = 1;
         i < track->count && !jf_has_stopped(search) && (has_wild || self.next < verdicts->count);
         i++) {
        i = has_wild ? i : verdicts->each[self.next].edge.first;
        const jf_decay decay = try_onset(&self, i, search->searching);
        if (decay.amplitude != 0)
            found.each[found.count++] = decay;
    }
    add_known(model, -1);
    *changed = !agree(&found, decays);
    if (!*changed)
        return JUMPFIT_OK;
    *decays = (jf_decays){JF_NEW(pool, jf_decay, found.count), found.count};
    JF_TRY(jf_pool_status(pool));
    memcpy(decays->each, found.each, found.count * sizeof *found.each);
    return JUMPFIT_OK;
}

jumpfit_status jf_take_out_decays(const jf_decays *decays, const jumpfit_series **series,
                                  jf_pool *pool) {
    if (decays->count == 0)
        return JUMPFIT_OK;
    jumpfit_series *rest = JF_NEW(pool, jumpfit_series, 1);
    double *y = JF_NEW(pool, double, (*series)->count);
    JF_TRY(jf_pool_status(pool));
    *rest = **series;
    for (size_t i = 0; i < rest->count; i++)
        y[i] = rest->y[i] - jf_passing_at(decays, rest->x[i], true).value;
    rest->y = y;
    *series = rest;
    return JUMPFIT_OK;
}

void jf_pin_decays(jf_model *model) {
    const jf_decays *decays = &model->track->decays;
    for (size_t k = 0, i = 1; k < decays->count; k++) {
        while (i < model->track->count && jf_x(model, i) < decays->each[k].location)
            i++;
        if (i == model->track->count || jf_has_jump(model, i) || model->samples[i].step == 0)
            continue;
        jf_event event = jf_jump_event(model, i, 0, 0);
        event.pinned = true;
        jf_set_event(model, i, event);
    }
}

void jf_credit_decays(const jf_model *model, jf_verdicts *verdicts) {
    const jf_decays *decays = &model->track->decays;
    for (size_t k = 0, d = 0; k < verdicts->count; k++) {
        jf_verdict *verdict = &verdicts->each[k];
        const size_t i = verdict->edge.peak;
        for (; d < decays->count && decays->each[d].location <= jf_x(model, i); d++) {
            if (decays->each[d].location <= jf_x(model, i - 1))
                continue;
            verdict->edge.size += decays->each[d].amplitude / model->track->y_unit;
            verdict->log_odds = jf_max(decays->each[d].log_odds, verdict->log_odds);
            verdict->first = verdict->last = i;
            if (verdicts->probability)
                verdicts->probability[i] = 1 / (1 + exp(-verdict->log_odds));
            verdicts->any = jf_max(1 / (1 + exp(-verdict->log_odds)), verdicts->any);
        }
    }
}
