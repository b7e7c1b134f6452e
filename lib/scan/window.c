#include "scan/window.h"

#include "core/order.h"
#include "scan/edges.h"
#include "scan/proposals.h"
#include "scan/tuning.h"

enum { MOST_CHANGES = 64, MOST_REGRETS = 2 };

typedef struct jf_kept {
    jf_event event;
    jf_score score;
    double y;
    uint8_t label, regime;
} jf_kept;

bool jf_enter(jf_search *search, size_t begin, size_t end) {
    jf_smoother *smoother = &search->smoother;
    jf_open_window(smoother, begin, end);
    const size_t size = smoother->end - smoother->begin;
    if (size > search->kept_room) {
        search->kept_room = jf_min_size(2 * size, search->track.count);
        search->kept = JF_ROOM(&search->pool, jf_kept, search->kept_room);
    }
    jf_draw(smoother, smoother->begin, smoother->end, -1, &search->urn);
    search->first_value = NAN;
    return search->kept;
}

void jf_leave(jf_search *search) {
    search->smoother.changed |= !(fabs(search->last_value - search->first_value) < JF_LEAST_GAIN);
    jf_draw(&search->smoother, search->smoother.begin, search->smoother.end, 1, &search->urn);
}

double jf_value(jf_search *search) {
    jf_smoother *smoother = &search->smoother;
    jf_urn urn = search->urn;
    const double likelihood = jf_smooth_window(smoother);
    const double value = likelihood + jf_draw(smoother, smoother->begin, smoother->end, 1, &urn);
    search->last_value = value < INFINITY ? value : -INFINITY;
    search->first_value = isnan(search->first_value) ? search->last_value : search->first_value;
    return search->last_value;
}

void jf_keep(jf_search *search) {
    const jf_model *model = &search->model;
    search->kept_value = search->last_value;
    for (size_t i = search->smoother.begin; i < search->smoother.end; i++)
        search->kept[i - search->smoother.begin] =
            (jf_kept){*jf_event_at(model, i), *jf_score_at(&search->smoother, i),
                      model->samples[i].y, model->samples[i].label, model->samples[i].regime};
}

void jf_restore(jf_search *search) {
    jf_model *model = &search->model;
    search->last_value = search->kept_value;
    for (size_t i = search->smoother.begin; i < search->smoother.end; i++) {
        const jf_kept *kept = &search->kept[i - search->smoother.begin];
        if (model->samples[i].slot > 0)
            jf_set_event(model, i, kept->event);
        search->smoother.traces[i].score = kept->score;
        model->samples[i].y = kept->y;
        model->samples[i].label = kept->label;
        model->samples[i].regime = kept->regime;
    }
}

void jf_clear(jf_search *search, size_t begin, size_t end) {
    jf_model *model = &search->model;
    const jf_smoother *smoother = &search->smoother;
    for (size_t i = jf_max_size(begin, smoother->begin); i < jf_min_size(end, smoother->end); i++) {
        /* Some wild values would swamp the digits of all others. */
        if (model->samples[i].label == JF_WILD && !search->skewed && !model->samples[i].in_crowd &&
            fabs(jf_score_at(smoother, i)->residual) < 1e9 * sqrt(jf_local_variance(model, i)))
            jf_set_label(model, i, JF_MAIN);
        jf_event event = *jf_event_at(model, i);
        event.bend = 0;
        jf_set_event(model, i, event);
        if (event.variance > 0 && !event.pinned) {
            const jf_edge edge = jf_edge_at(model, i);
            if (edge.first >= smoother->begin && edge.last < smoother->end)
                jf_clear_edge(model, &edge);
        }
    }
}

typedef struct regrets {
    jf_proposal proposals[MOST_REGRETS];
    int count;
} regrets;

static void consider(const regrets *past, jf_proposal proposal, jf_proposal *best) {
    for (int k = 0; k < past->count; k++)
        if (past->proposals[k].at == proposal.at &&
            past->proposals[k].relabels == proposal.relabels)
            return;
    if (proposal.gain > best->gain)
        *best = proposal;
}

/* An event at the window's rim may belong beyond it. */
static bool is_inside(const jf_search *search, size_t i) {
    return i > search->smoother.begin &&
           (i + 1 < search->smoother.end || i + 1 == search->track.count);
}

static void find_jump(const jf_search *search, const regrets *past, jf_proposal *best) {
    const size_t begin = search->smoother.begin;
    const size_t end = search->smoother.end;
    size_t top = begin;
    for (size_t i = begin; i < end; i++)
        top = jf_shift_gain(jf_score_at(&search->smoother, i)) >
                      jf_shift_gain(jf_score_at(&search->smoother, top))
                  ? i
                  : top;
    /* The likeliest goes first, since it spares the others most of the work. */
    for (size_t k = begin; k <= end; k++) {
        const size_t i = k == begin ? top : k - 1;
        if (jf_shift_gain(jf_score_at(&search->smoother, i)) >
                best->gain + JF_NEAR_MISS - search->model.daring &&
            is_inside(search, i) && (k == begin || i != top))
            consider(past, jf_propose_jump(search, i), best);
    }
}

static jf_proposal find_change(const jf_search *search, bool jumps, const regrets *past) {
    jf_proposal best = {.gain = JF_LEAST_GAIN, .at = SIZE_MAX};
    if (jumps && search->searching)
        find_jump(search, past, &best);
    for (size_t i = search->smoother.begin; i < search->smoother.end; i++) {
        if (jf_may_relabel(search, i, best.gain) && !search->model.samples[i].in_crowd)
            consider(past, jf_propose_label(search, i), &best);
        if (jf_may_bend(search, i) && (is_inside(search, i) || jf_has_jump(&search->model, i)))
            consider(past, jf_propose_bend(search, i, best.gain), &best);
    }
    return best;
}

static double grow(jf_search *search, bool jumps, double aim) {
    jf_model *model = &search->model;
    regrets past = {.count = 0};
    double value = search->last_value;
    for (int change = 0; change < MOST_CHANGES && past.count < MOST_REGRETS; change++) {
        const jf_proposal best = find_change(search, jumps, &past);
        if (best.at == SIZE_MAX || value + JF_STEPS_LEFT * best.gain < aim)
            break;
        jf_proposal undo = best;
        undo.label = model->samples[best.at].label;
        undo.event = *jf_event_at(model, best.at);
        jf_accept(model, &best);
        const double changed = jf_value(search);
        if (changed > value) {
            value = changed;
        } else {
            jf_accept(model, &undo);
            jf_value(search);
            past.proposals[past.count++] = best;
        }
    }
    return value;
}

double jf_grow(jf_search *search, bool jumps) { return grow(search, jumps, -INFINITY); }

double jf_grow_towards(jf_search *search, double aim) { return grow(search, false, aim); }

size_t jf_play(const jf_model *model, size_t i, double size) {
    const double squared_ratio = size * size / jf_local_variance(model, i);
    return (size_t)jf_min(jf_min(JF_BLUR_DOUBT / squared_ratio, (double)model->track->length / 4),
                          JF_SHORT_SERIES);
}
