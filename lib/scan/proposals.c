#include "scan/proposals.h"

#include "core/order.h"
#include "scan/edges.h"
#include "scan/tuning.h"

#define REFUSED ((jf_proposal){.gain = -INFINITY})

/* Past this, rounding error in the gain of a jump would outweigh that of its bend. */
#define OVERWHELMING 1e9

/* Two bends side by side would pass for a jump, and so would one in or beside a hole. */
static bool has_room_to_bend(const jf_model *model, size_t i, bool jumps) {
    if (!jumps && jf_is_hole(&model->samples[i]))
        return false;
    for (int direction = -1; direction <= 1; direction += 2)
        for (size_t k = 1, at = i; k < JF_MIN_PIECE; k++) {
            at = jf_next_place(model, at, direction);
            if (at == 0 || at == model->track->count || jf_event_at(model, at)->bend > 0 ||
                jf_is_hole(&model->samples[at]))
                return false;
        }
    return true;
}

/* A bend's scale is unknown, so its variance is the one that fits best, and at least a few times
 * what the data resolve. Returns its log Bayes factor, or -INFINITY if that cannot reach `least`.
 */
static double fit_bend(const jf_search *search, size_t i, const jf_score *score, double least,
                       jf_event *event) {
    const jf_model *model = &search->model;
    const double step = model->samples[i].step;
    const double lever = event->lever * step;
    const double r = score->slope + lever * score->level;
    const double n =
        score->slope_info + lever * (2 * score->cross_info + lever * score->level_info);
    if (!(n > 0) || search->rigid || model->track->trend == JUMPFIT_TREND_FLAT ||
        model->track->trend == JUMPFIT_TREND_COMMON_SLOPE)
        return -INFINITY;
    const double variance = jf_max(r * r / n - 1, JF_LEAST_BEND) / n;
    event->bend = variance / model->variance;
    /* Its place within the gap is unknown too, which frees the level a little. */
    const double shared = score->cross_info + lever * score->level_info;
    const double taken = shared * variance / (1 + n * variance);
    const double play = variance * jf_play_of_a_bend(&model->samples[i]);
    const double level = score->level - taken * r;
    /* A shift with score r, information n and variance v gives (r^2 v / s - log s) / 2, with s = 1
     * + n v. */
    const double spreads[] = {1 + n * variance,
                              1 + jf_max(score->level_info - taken * shared, 0) * play};
    const double fit = (r * r * variance / spreads[0] + level * level * play / spreads[1]) / 2;
    return fit < least || !has_room_to_bend(model, i, event->variance > 0)
               ? -INFINITY
               : fit - log(spreads[0] * spreads[1]) / 2;
}

/* With the log of the integral of the likelihood over the jump's size as its gain. */
static jf_proposal free_jump(const jf_search *search, size_t i) {
    const jf_score *score = jf_score_at(&search->smoother, i);
    const double doubt = 1 / score->level_info;
    if (!(doubt > 0 && isfinite(score->level * doubt)) || search->model.samples[i].step == 0)
        return REFUSED;
    jf_proposal jump = {jf_shift_gain(score) + log(2 * M_PI * doubt) / 2, i,
                        .event = jf_jump_event(&search->model, i, score->level * doubt, doubt)};
    jump.event.bend = jf_event_at(&search->model, i)->bend;
    return jump;
}

jf_proposal jf_propose_lone_jump(const jf_search *search, size_t i) {
    const jf_score *score = jf_score_at(&search->smoother, i);
    jf_proposal jump = free_jump(search, i);
    if (jump.gain == -INFINITY)
        return jump;
    const double alone = jf_jump_log_density(&search->model, &search->urn, i, jump.event.size,
                                             1 / score->level_info);
    jump.gain +=
        jf_max(jf_return_log_density(&search->model, &search->urn, i, jump.event.size), alone);
    const double taken = score->cross_info / score->level_info;
    const jf_score after = {.slope = score->slope - taken * score->level,
                            .slope_info = score->slope_info - taken * score->cross_info};
    if (jump.event.bend > 0 || jump.gain > OVERWHELMING ||
        after.slope * after.slope < 2 * JF_BEND_PRICE * after.slope_info)
        return jump;
    jf_event bent = jump.event;
    const double extra = fit_bend(search, i, &after, JF_BEND_PRICE, &bent) - JF_BEND_PRICE;
    if (extra > 0) {
        const double turn = after.slope / after.slope_info;
        bent.push = bent.size -= turn * (taken + bent.lever * search->model.samples[i].step);
        jump.gain += extra;
        jump.event = bent;
    }
    return jump;
}

jf_proposal jf_propose_jump(const jf_search *search, size_t i) {
    const jf_model *model = &search->model;
    if (model->samples[i].step == 0 || jf_has_jump(model, i) || !jf_has_room_at_the_ends(model, i))
        return REFUSED;
    const bool clear_before = jf_is_clear_towards(model, i, -1);
    if (clear_before == jf_is_clear_towards(model, i, 1))
        return clear_before ? jf_propose_lone_jump(search, i) : REFUSED;
    const size_t next = jf_next_place(model, i, clear_before ? 1 : -1);
    if (next == model->track->count || !jf_has_jump(model, next) ||
        jf_event_at(model, next)->pinned)
        return REFUSED;
    const double leader = jf_event_at(model, next)->size;
    jf_proposal follower = free_jump(search, i);
    const double size = follower.event.size;
    /* The follower takes its size from the leader. */
    follower.gain += jf_follower_log_density(model, i, size, leader - size / 2);
    return size * leader > 0 && fabs(size) < 2 * fabs(leader) ? follower : REFUSED;
}

jf_proposal jf_propose_bend(const jf_search *search, size_t i, double least) {
    const jf_model *model = &search->model;
    jf_proposal bend = {.at = i, .event = *jf_event_at(model, i)};
    if (bend.event.bend > 0 || model->samples[i].step == 0)
        return REFUSED;
    if (bend.event.variance == 0)
        bend.event.lever = 0.5F;
    bend.gain = fit_bend(search, i, jf_score_at(&search->smoother, i), least, &bend.event);
    if (bend.gain == -INFINITY)
        return bend;
    bend.gain += bend.event.pinned         ? -JF_GIVEN_BEND_PRICE
                 : bend.event.variance > 0 ? -JF_BEND_PRICE
                                           : jf_kink_log_odds(model, &search->urn, i);
    return bend;
}

jf_proposal jf_propose_label(const jf_search *search, size_t i) {
    const jf_model *model = &search->model;
    const jf_smoother *smoother = &search->smoother;
    const jf_score *score = jf_score_at(smoother, i);
    const jf_label own = model->samples[i].label;
    const double residual = score->residual + (own == JF_SECOND_MODE) * model->second_mode;
    const double peak = -log(2 * M_PI * score->residual_variance) / 2;
    const size_t run =
        jf_wild_run(smoother, i, residual, -1) + jf_wild_run(smoother, i, residual, 1);
    const double values[] = {
        [JF_MAIN] = peak - residual * residual / (2 * score->residual_variance),
        [JF_SECOND_MODE] =
            model->second_mode == 0
                ? -INFINITY
                : peak + jf_second_mode_log_odds(model, &search->urn) -
                      pow(residual - model->second_mode, 2) / (2 * score->residual_variance),
        [JF_WILD] = jf_wild_log_density(smoother, &search->urn, i, residual, run)};
    jf_proposal best = REFUSED;
    for (jf_label label = JF_MAIN; label <= JF_WILD; label++)
        if (label != own && values[label] - values[own] > best.gain)
            best = (jf_proposal){values[label] - values[own], i, .relabels = true, .label = label};
    return best;
}

void jf_accept(jf_model *model, const jf_proposal *proposal) {
    if (proposal->relabels)
        jf_set_label(model, proposal->at, proposal->label);
    else
        jf_set_event(model, proposal->at, proposal->event);
}
