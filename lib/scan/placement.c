#include "scan/placement.h"

#include "core/order.h"
#include "scan/choice.h"
#include "scan/climb.h"
#include "scan/edges.h"
#include "scan/proposals.h"
#include "scan/tuning.h"

static bool is_plain(double size, double variance) {
    return size * size > JF_PLAIN_SCORE * JF_PLAIN_SCORE * variance;
}

/* Doubtful events may only have stood in for the jump. */
static void clear_doubtful(jf_search *search) {
    jf_model *model = &search->model;
    for (size_t i = 0; i < search->track.count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        jf_set_event(model, i, (jf_event){0});
        model->samples[i].regime = 0;
        if (model->samples[i].quantum == 0)
            model->samples[i].loudness = 1;
        if (model->samples[i].label == JF_WILD &&
            !is_plain(score->residual, score->residual_variance))
            jf_set_label(model, i, JF_MAIN);
    }
}

/* Adds one dynamics' posterior of each gap, with the jump's size and the variance integrated out.
 */
static void add_dynamics(jf_search *search, const jf_trial *trial, double *log_posterior) {
    jf_model *model = &search->model;
    model->dynamics = trial->dynamics;
    model->variance = trial->variance;
    jf_smooth(&search->smoother);
    const double freedom = search->smoother.sums.observed - 1;
    for (size_t i = 1; i < search->track.count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        if (!(score->level_info > 0) || !jf_is_free_place(model, i) ||
            !jf_is_wanted(search, i, score->level / score->level_info))
            continue;
        const double gain = jf_shift_gain(score);
        const double fit = search->track.known_variance > 0
                               ? gain
                               : -(freedom - 1) / 2 * log(jf_max(1 - 2 * gain / freedom, 1e-14));
        /* Someone who knows of a jump has usually sampled both its sides. */
        const double central = (double)(i + 2) * (double)(search->track.count - i + 2);
        const double place =
            jf_min(model->samples[i].step * model->samples[i].pace, JF_WIDEST_PLACE);
        log_posterior[i] =
            jf_log_sum(log_posterior[i], trial->evidence + fit + log(place * central) -
                                             log(score->level_info * trial->variance) / 2);
    }
}

void jf_place_only_jump(jf_search *search) {
    jf_model *model = &search->model;
    const size_t count = search->track.count;
    bool plain = count > JF_SHORT_SERIES;
    for (jf_edge edge = {0}; !plain && jf_next_edge(model, &edge);)
        plain = is_plain(edge.size, jf_event_at(model, edge.peak)->doubt * model->variance);
    if (plain)
        return;
    clear_doubtful(search);
    double log_posterior[JF_SHORT_SERIES];
    for (size_t i = 0; i < count; i++)
        log_posterior[i] = -INFINITY;
    const jf_dynamics found = model->dynamics;
    const double top = jf_max(found.roughness, 0) + 0.5;
    const double stride = (top - search->track.stiffest - 2) / (JF_LANES - 1);
    for (int part = 0; part < 2 + (found.colour != JF_WHITE); part++) {
        jf_trial trials[JF_LANES];
        for (int k = 0; k < JF_LANES; k++) {
            trials[k].dynamics =
                part == 2 ? found : (jf_dynamics){.trend = part ? JF_CURVING : JF_BENDING};
            trials[k].dynamics.roughness = top - stride * (k + 0.5 * (part == 1));
        }
        jf_weigh(search, 0, count, trials, JF_LANES);
        for (int k = 0; k < JF_LANES; k++) {
            trials[k].evidence -= (part == 2) * JF_MIMIC_PRICE;
            add_dynamics(search, &trials[k], log_posterior);
        }
    }
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        best = log_posterior[i] > log_posterior[best] ? i : best;
    model->dynamics = found;
    if (best > 0) {
        jf_event event = jf_jump_event(model, best, 0, model->variance);
        event.pinned = true;
        jf_set_event(model, best, event);
        jf_refresh(search);
    }
    jf_climb(search, true);
    jf_refresh(search);
}
