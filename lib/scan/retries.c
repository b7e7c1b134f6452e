#include "scan/retries.h"

#include "core/order.h"
#include "scan/climb.h"
#include "scan/edges.h"
#include "scan/regimes.h"
#include "scan/tuning.h"

/* Counts the edges that are no jumps, and clears them in `target` unless it is NULL. */
static size_t clear_strays(const jf_model *model, jf_model *target) {
    size_t strays = 0;
    for (jf_edge edge = {0}; jf_next_edge(model, &edge);) {
        if (jf_event_at(model, edge.peak)->pinned || jf_counts_as_jump(model, &edge))
            continue;
        strays++;
        if (target)
            jf_clear_edge(target, &edge);
    }
    return strays;
}

/* A short stretch that is far louder than the rest may be a peak. Evens out each such stretch in
 * `target` unless it is NULL, and returns whether there is any. */
static bool quieten(const jf_model *model, jf_model *target) {
    const jf_sample *samples = model->samples;
    bool any = false;
    for (size_t i = 1; model->loudness_price > JF_LINK_PRICE && i < model->track->count; i++) {
        const float usual = samples[i - 1].loudness;
        size_t end = i;
        while (end < model->track->count && samples[end].loudness > JF_FAR_LOUDER * usual)
            end++;
        const bool is_short = end > i && end - i <= JF_LONGEST_PATCH;
        any |= is_short;
        for (; i < end; i++)
            if (target && is_short)
                target->samples[i].loudness =
                    (float)jf_max(usual, jf_least_variance(model, i) / model->variance);
    }
    return any;
}

void jf_try_regimes(jf_search *search, jf_attempt *old) {
    jf_model *model = &search->model;
    /* Most series need no regime, which shows without a copy of the model. */
    if (!search->has_regimes && clear_strays(model, NULL) == 0 && !quieten(model, NULL)) {
        if (!jf_fit_regimes(search))
            return;
        for (size_t i = 0; i < search->track.count; i++)
            model->samples[i].regime = 0;
    }
    for (int round = 0; round < JF_MOST_ATTEMPTS && jf_begin_attempt(search, old); round++) {
        /* A smooth curve is a better account of a stray edge than its stairs, even at a loss. */
        const double allowance = JF_RISE_PRICE * (double)clear_strays(&old->model, model);
        quieten(&old->model, model);
        if (!jf_fit_regimes(search)) {
            jf_end_attempt(search, old, INFINITY);
            return;
        }
        jf_climb(search, true);
        jf_fit_regimes(search);
        jf_refresh(search);
        jf_settle(search, false);
        const bool again =
            search->log_posterior > old->log_posterior + JF_MUCH * jf_worthwhile(search);
        if (!jf_end_attempt(search, old, -allowance) || !again)
            return;
    }
}

/* Counts the modest events that have another nearby, and clears them in `target` unless NULL. */
static size_t thin_out(const jf_model *model, jf_model *target) {
    size_t crowded = 0;
    for (size_t i = 1, last = 0, last_edge = 0; i < model->track->count; i++) {
        const jf_event *event = jf_event_at(model, i);
        if (model->samples[i].slot == 0 || (event->variance == 0 && event->bend == 0))
            continue;
        const bool follows = last > 0 && jf_next_place(model, last, 1) == i;
        for (int side = 0;
             !follows && last > 0 && jf_apart(model, last, i) <= JF_CROWDED && side < 2; side++) {
            const size_t at = side ? i : last_edge;
            const jf_edge edge = jf_edge_at(model, at);
            if (jf_event_at(model, at)->pinned ||
                edge.size * edge.size >
                    JF_MODEST * JF_MODEST * jf_local_variance(model, at) * (double)edge.places)
                continue;
            /* Among cells the noise is known to be white, which leaves a sure jump no rival. */
            crowded += !model->track->cells || !jf_is_sure(model, &edge, edge.peak, edge.peak);
            if (target)
                jf_clear_edge(target, &edge);
        }
        /* So faint a jump in a long series may be noise that its excerpts did not show. */
        if (model->track->length > JF_LONG_SERIES && !event->pinned && event->variance > 0 &&
            !follows &&
            event->size * event->size <
                JF_FAINT_JUMP * JF_FAINT_JUMP * event->doubt * model->variance &&
            jf_edge_at(model, i).places == 1) {
            crowded++;
            if (target)
                jf_set_event(target, i, (jf_event){0});
        }
        last_edge = follows ? last_edge : i;
        last = i;
    }
    return crowded;
}

void jf_try_fewer(jf_search *search, jf_attempt *old) {
    /* So few among so many cannot sway the dynamics. */
    const double few =
        (search->track.cells ? JF_FEW_EVENTS : JF_RESTLESS) * (double)(search->model.slots - 1);
    if ((double)thin_out(&search->model, NULL) <= few || !jf_begin_attempt(search, old))
        return;
    search->thorough = true;
    thin_out(&old->model, &search->model);
    jf_climb(search, true);
    if (jf_fit_regimes(search)) {
        jf_climb(search, true);
        jf_fit_regimes(search);
    }
    jf_refresh(search);
    if (search->log_posterior >
        old->log_posterior - JF_REPAYABLE - JF_REPAYABLE_PER_SAMPLE * (double)search->track.length)
        jf_settle(search, false);
    search->thorough = false;
    jf_end_attempt(search, old, 0);
}
