/* A jump's odds are against all its rivals together: the best events and labels without it, other
 * dynamics without it, and a shock of the noise itself. */
#include "scan/odds.h"

#include "core/order.h"
#include "scan/edges.h"
#include "scan/proposals.h"
#include "scan/rivals.h"
#include "scan/tuning.h"
#include "scan/window.h"

#include <float.h>

enum { NEAR_MISS_REACH = JF_CROWDED / 2 };

/* Of the odds against two rivals, those against both. */
static double against_both(double a, double b) { return -jf_log_sum(-a, -b); }

bool jf_list_verdicts(jf_search *search, jf_verdicts *verdicts) {
    const jf_model *model = &search->model;
    *verdicts = (jf_verdicts){.each = JF_NEW(&search->pool, jf_verdict, model->slots)};
    for (jf_edge edge = {0}; verdicts->each && jf_next_edge(model, &edge);)
        if (jf_event_at(model, edge.peak)->pinned || search->switches ||
            jf_counts_as_jump(model, &edge)) {
            jf_take_in_tail(model, &edge);
            verdicts->each[verdicts->count++] = (jf_verdict){.edge = edge,
                                                             .first = edge.first,
                                                             .last = edge.last,
                                                             .log_odds = INFINITY,
                                                             .chosen = true};
        }
    return verdicts->each;
}

/* The gaps without a jump, whose odds are those of adding one. Nearby gaps compete for the same
 * jump. Returns the odds of any. */
static double weigh_near_misses(const jf_search *search, double *probability) {
    const jf_model *model = &search->model;
    const size_t count = search->track.count;
    const double prior = JF_FIRST_JUMP / (double)search->track.places;
    double *own = search->scratch;
    for (size_t i = 0; i < count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        const jf_sample *sample = &model->samples[i];
        const double variance = JF_JUMP_SIZE * JF_JUMP_SIZE * jf_local_variance(model, i);
        const double left = 1 / (1 + jf_max(score->level_info, 0) * variance);
        const double exponent = score->level * score->level * variance * left / 2;
        own[i] = 2 * exponent > JF_LEAST_SQUARED_SCORE
                     ? exp(jf_min(jf_propose_jump(search, i).gain, JF_CERTAIN))
                     : prior * jf_gaps_before(sample) * sqrt(left) * expf((float)exponent);
    }
    double nearby = 0;
    double total = 0;
    for (size_t ahead = 0; ahead < count + NEAR_MISS_REACH; ahead++) {
        nearby += ahead < count ? own[ahead] : 0;
        if (ahead < NEAR_MISS_REACH)
            continue;
        const size_t i = ahead - NEAR_MISS_REACH;
        /* The search has turned this jump down, so it is no more likely than not. */
        probability[i] = own[i] / (jf_max(nearby, 1) + jf_max(nearby, 0));
        total += nearby > 1 ? own[i] / nearby : own[i];
        nearby -= i >= NEAR_MISS_REACH ? own[i - NEAR_MISS_REACH] : 0;
    }
    return total;
}

/* Shares a probability of 1 out over the verdict's gaps, from scores without its edge. A sure jump
 * may stay `in_place`. */
static void locate(const jf_search *search, const jf_verdict *verdict, bool in_place,
                   double *shares) {
    const jf_model *model = &search->model;
    const jf_edge *edge = &verdict->edge;
    double top = -INFINITY;
    double total = 0;
    for (size_t i = verdict->first; i <= verdict->last; i++) {
        if (in_place)
            shares[i] =
                i == edge->peak ? 0 : jf_moving_gain(jf_score_at(&search->smoother, i), edge->size);
        else
            shares[i] = i == edge->peak || jf_is_free_place(model, i)
                            ? jf_propose_lone_jump(search, i).gain
                            : -INFINITY;
        top = jf_max(shares[i], top);
    }
    for (size_t i = verdict->first; i <= verdict->last; i++) {
        const double prior = in_place
                                 ? jf_max(jf_gaps_before(&model->samples[i]), JF_NARROWEST_PLACE) *
                                       (model->samples[i].step > 0)
                                 : 1;
        total += shares[i] = isfinite(top) ? prior * exp(shares[i] - top) : i == edge->peak;
    }
    for (size_t i = verdict->first; i <= verdict->last; i++)
        shares[i] /= total;
}

/* An edge of several gaps lies in each by its part of the move. */
static void locate_wide(const jf_model *model, const jf_edge *edge, double *shares) {
    double total = 0;
    for (size_t i = edge->first; i <= edge->last; i++)
        total += shares[i] = fabs(jf_event_at(model, i)->size);
    for (size_t i = edge->first; i <= edge->last; i++)
        shares[i] /= total;
}

/* The two edges of a pulse stand or fall together. */
static const jf_edge *partner(const jf_model *model, const jf_verdicts *verdicts, size_t k,
                              size_t other) {
    if (other >= verdicts->count)
        return NULL;
    const jf_edge *own = &verdicts->each[k].edge;
    const jf_edge *edge = &verdicts->each[other].edge;
    const size_t distance = other > k ? jf_apart(model, own->last, edge->first)
                                      : jf_apart(model, edge->last, own->first);
    return distance <= JF_LONGEST_PULSE && edge->size * own->size < 0 ? edge : NULL;
}

/* The tails that the noise has at a jump, whatever its scores show. */
static double least_tails(const jf_search *search, const jf_verdicts *verdicts, size_t k) {
    const jf_dynamics *dynamics = &search->model.dynamics;
    const jf_rates *rates = &search->smoother.rates;
    const bool filtered = dynamics->colour == JF_RINGING;
    /* Coloured noise goes on excursions, far more often than if it were normal. */
    if (jf_steadiness(dynamics) < JF_UNSTEADY && (partner(&search->model, verdicts, k, k - 1) ||
                                                  partner(&search->model, verdicts, k, k + 1)))
        return jf_min(rates->spare / JF_MUCH_COLOUR, 1) / JF_EXCURSION_FREEDOM;
    /* Averaging makes white noise normal, but nothing does that for what drives a smooth process.
     */
    const double driven = 1 - rates->white - rates->spare +
                          filtered * jf_max(1 - rates->white / JF_MUCH_COLOUR * 2, 0) / 2;
    return driven > JF_MUCH_COLOUR / 2 ? JF_DRIVEN_TAILS * driven : 0;
}

/* The samples to the next jump in a direction, if it is one more step of the same stairs. */
static size_t next_stair(const jf_model *model, const jf_verdicts *verdicts, size_t k,
                         int direction) {
    const size_t other = k + (size_t)direction;
    if (other >= verdicts->count)
        return 0;
    const jf_edge *own = &verdicts->each[k].edge;
    const jf_edge *edge = &verdicts->each[other].edge;
    const size_t distance = direction < 0 ? jf_apart(model, edge->last, own->first)
                                          : jf_apart(model, own->last, edge->first);
    return distance <= JF_LONGEST_PULSE && edge->size * own->size > 0 ? distance : 0;
}

/* The width up to which smooth rises are worth weighing against a sharp and modest edge, or 0. It
 * is doubtful or not alone, or else the samples beside it lean towards a rise. */
static double widest_rise(const jf_search *search, const jf_verdicts *verdicts, size_t k) {
    const jf_model *model = &search->model;
    const jf_edge *edge = &verdicts->each[k].edge;
    const double squared = edge->size * edge->size;
    if (edge->places >= JF_MIN_PIECE || jf_is_hole(&model->samples[edge->peak]) ||
        squared >= JF_MODEST * JF_MODEST * jf_local_variance(model, edge->peak))
        return 0;
    const size_t stair =
        jf_max_size(next_stair(model, verdicts, k, -1), next_stair(model, verdicts, k, 1));
    const double likeliest =
        model->dynamics.colour == JF_WHITE && search->track.trend == JUMPFIT_TREND_SMOOTH
            ? jf_likeliest_rise(search, edge, stair > 0 ? 0 : JF_PLAIN_RISE)
            : 0;
    if (likeliest > 0)
        return JF_RISE_RATIO * jf_max(likeliest, (double)stair) + 1;
    const bool alone =
        (k == 0 || jf_apart(model, verdicts->each[k - 1].edge.last, edge->first) > JF_CROWDED) &&
        (k + 1 == verdicts->count ||
         jf_apart(model, edge->last, verdicts->each[k + 1].edge.first) > JF_CROWDED);
    const double doubt = jf_event_at(model, edge->peak)->doubt * model->variance;
    return !alone || squared < JF_SURE_SCORE * JF_SURE_SCORE * doubt ? JF_NARROWEST_RISE : 0;
}

/* Where a sharp jump could lie: within its play, and nearer to itself than to its neighbours. */
static void bound_places(const jf_search *search, jf_verdicts *verdicts, size_t k) {
    const jf_model *model = &search->model;
    jf_verdict *verdict = &verdicts->each[k];
    const jf_edge *edge = &verdict->edge;
    if (edge->places > 1)
        return;
    const size_t play = jf_play(model, edge->peak, edge->size) * 2;
    const size_t first =
        jf_places_away(model, jf_samples_away(model, edge->peak, play, -1), JF_MIN_PIECE, -1);
    const size_t last =
        jf_places_away(model, jf_samples_away(model, edge->peak, play, 1), JF_MIN_PIECE, 1);
    verdict->first = jf_max_size(first, k > 0 ? (verdict[-1].edge.last + edge->peak) / 2 + 1 : 1);
    verdict->last =
        jf_min_size(last, k + 1 < verdicts->count ? (verdict[1].edge.first + edge->peak) / 2
                                                  : search->track.count - 1);
}

/* Under a stiff trend in white noise, no local rival leaves a sure jump in doubt, unless the caller
 * asks for more than certainty. Returns whether it is one.
 */
static bool weigh_sure_jump(const jf_search *search, jf_verdict *verdict, double *probability) {
    const jf_model *model = &search->model;
    const jf_edge *edge = &verdict->edge;
    const jf_event *event = jf_event_at(model, edge->peak);
    if (model->dynamics.colour != JF_WHITE || model->dynamics.roughness >= -JF_STIFF ||
        jf_reporting_threshold(search->track.options) > JF_CERTAIN ||
        verdict->first <= JF_MIN_PIECE || verdict->last + JF_MIN_PIECE >= search->track.count ||
        model->regimes[model->samples[edge->peak].regime].bending > 0 ||
        !jf_is_sure(model, edge, verdict->first - JF_MIN_PIECE, verdict->last + JF_MIN_PIECE))
        return false;
    locate(search, verdict, true, probability);
    const double squared = edge->size * edge->size / model->variance;
    double odds =
        squared / (2 * event->doubt) - (event->given ? 0 : log((double)search->track.places));
    /* A modest jump may be sure only because the trend is stiff, so looser dynamics get their say.
     */
    if (odds < 2 * JF_SURE_SCORE * JF_SURE_SCORE)
        odds = jf_min(odds, jf_max(squared / model->samples[edge->peak].loudness, JF_DOUBTFUL - 1));
    verdict->log_odds = against_both(verdict->log_odds, odds);
    return true;
}

static void weigh_locally(jf_search *search, jf_verdicts *verdicts, size_t k, double tails) {
    jf_model *model = &search->model;
    jf_verdict *verdict = &verdicts->each[k];
    const jf_edge *edge = &verdict->edge;
    const bool pinned = jf_event_at(model, edge->peak)->pinned;
    const bool found = search->searching && !jf_event_at(model, edge->peak)->given;
    if (found && !(pinned && search->track.decays.count > 0))
        bound_places(search, verdicts, k);
    const jf_edge *next = pinned ? NULL : partner(model, verdicts, k, k + 1);
    next = next && jf_event_at(model, next->peak)->pinned ? NULL : next;
    const double widest = found ? widest_rise(search, verdicts, k) : 0;
    const bool may_be_a_rise = widest > 0;
    if ((!next || jf_apart(model, edge->last, next->first) > JF_CROWDED) && !may_be_a_rise &&
        (tails == 0 || !found) && weigh_sure_jump(search, verdict, verdicts->probability))
        return;
    const size_t margin = may_be_a_rise ? JF_WIDEST_RISE : JF_MIN_PIECE;
    const size_t shoulder = (size_t)(2 * widest);
    const size_t begin = jf_min_size(jf_places_away(model, verdict->first, margin, -1),
                                     jf_samples_away(model, edge->first, shoulder, -1));
    const size_t end = jf_max_size(
        jf_places_away(model, jf_max_size(verdict->last, next ? next->last : 0), margin, 1),
        jf_samples_away(model, edge->last, shoulder, 1));
    if (!jf_enter(search, begin, end))
        return;
    jf_value(search);
    const double with = jf_grow(search, false);
    jf_keep(search);
    if (edge->places > 1) {
        locate_wide(model, edge, verdicts->probability);
    } else {
        jf_clear_edge(model, edge);
        jf_value(search);
        locate(search, verdict, false, verdicts->probability);
    }
    /* Under a stiff trend in white noise, no rival makes up for so much. */
    const bool plain = model->dynamics.colour == JF_WHITE &&
                       model->dynamics.roughness < -JF_STIFF &&
                       with - search->last_value > 2 * JF_SURE_SCORE * JF_SURE_SCORE;
    double odds = with - (plain ? search->last_value : jf_value_without(search, edge, edge));
    jf_restore(search);
    if (found && pinned)
        odds += log(JF_FIRST_JUMP / (double)search->track.places);
    tails = jf_max(least_tails(search, verdicts, k), tails);
    if (found && tails > 0)
        odds = jf_min(jf_odds_against_a_shock(search, edge, odds, tails), odds);
    if (may_be_a_rise && (odds < 2 * JF_DOUBTFUL || widest > JF_NARROWEST_RISE))
        odds = against_both(odds,
                            with - jf_value_as_a_rise(search, edge, widest, with - JF_CLOSE_LEAP));
    verdict->log_odds = against_both(verdict->log_odds, odds);
    if (next && odds < JF_FREE) {
        const double pair = with - jf_value_without(search, edge, next);
        verdict->log_odds = against_both(verdict->log_odds, pair);
        verdict[1].log_odds = pair;
    }
    jf_leave(search);
}

/* Between levels that recur, the probabilities are known already. Each jump takes those near it. */
static void weigh_switches(const jf_search *search, jf_verdicts *verdicts) {
    verdicts->probability = search->switches;
    verdicts->any = 1;
    for (size_t k = 0; k < verdicts->count; k++) {
        jf_verdict *verdict = &verdicts->each[k];
        bound_places(search, verdicts, k);
        double sum = 0;
        for (size_t i = verdict->first; i <= verdict->last; i++)
            sum += search->switches[i];
        verdict->log_odds = log(sum / jf_max(1 - sum, DBL_EPSILON));
    }
}

void jf_weigh_verdicts(jf_search *search, jf_verdicts *verdicts) {
    const size_t count = search->track.count;
    if (search->switches) {
        weigh_switches(search, verdicts);
        return;
    }
    double *probability = verdicts->probability = JF_NEW(&search->pool, double, count);
    if (!probability)
        return;
    double none = 1 / (1 + weigh_near_misses(search, probability));
    const double tails = verdicts->count > 0 ? jf_measure_tails(search) : 0;
    for (size_t k = 0; k < verdicts->count && !jf_has_stopped(search); k++)
        weigh_locally(search, verdicts, k, tails);
    const size_t reach = jf_min_size(
        jf_max_size(JF_EXCERPTS * search->track.length / (verdicts->count + 1), JF_LONGEST_PULSE),
        JF_EXCERPT);
    const double leniency = jf_min(jf_reporting_threshold(search->track.options), 0);
    for (size_t k = 0; k < verdicts->count && !jf_has_stopped(search); k++) {
        jf_verdict *verdict = &verdicts->each[k];
        const jf_edge *edge = &verdict->edge;
        if ((verdict->log_odds < JF_DOUBTFUL || count <= JF_LONGEST_PULSE / 2) &&
            !jf_event_at(&search->model, edge->peak)->pinned &&
            (edge->last - edge->first + 1) * sizeof(jf_event) <= count * sizeof *search->scratch) {
            const double odds =
                jf_odds_over_dynamics(search, edge, reach, (jf_event *)search->scratch);
            verdict->log_odds = jf_min(odds, verdict->log_odds);
        }
        verdict->log_odds = isnan(verdict->log_odds) ? -INFINITY : verdict->log_odds + leniency;
        const double certainty = 1 / (1 + exp(-verdict->log_odds));
        none *= 1 - certainty;
        for (size_t i = verdict->first; i <= verdict->last; i++)
            probability[i] *= certainty;
    }
    verdicts->any = 1 - none;
}
