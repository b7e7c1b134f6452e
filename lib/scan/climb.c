#include "scan/climb.h"

#include "core/lock.h"
#include "core/order.h"
#include "scan/tuning.h"

#include <cblas.h>

static jf_trial with_trend(jf_trial trial, jf_trend trend, double roughness) {
    trial.dynamics.trend = trend;
    trial.dynamics.roughness = roughness;
    return trial;
}

static jf_trial climb_trend(jf_search *search, jf_trial best, double stride) {
    const double stiffest = search->track.stiffest;
    double way = -1;
    for (int round = 0; round < JF_MOST_ROUNDS; round++) {
        const jf_dynamics d = best.dynamics;
        const jf_trend own = d.trend == JF_FLAT ? JF_BENDING : d.trend;
        const jf_trend other = own == JF_BENDING ? JF_CURVING : JF_BENDING;
        const double across = d.roughness + (other == JF_CURVING ? -JF_STRIDE : JF_STRIDE);
        /* Near a straight line the evidence hardly depends on the roughness. */
        const double up = d.roughness < stiffest + 1 ? -stiffest / (JF_LANES - 2) : stride;
        jf_trial trials[JF_LANES] = {
            best,
            with_trend(best, own, d.roughness - stride),
            with_trend(best, own, d.roughness + up),
            with_trend(best, own, d.roughness + JF_LONG_STRIDE * (up > stride ? up : way * stride)),
            with_trend(best, other, across - stride),
            with_trend(best, other, across + (up > stride ? 2 * up : stride / 2)),
            with_trend(best, JF_FLAT, stiffest),
            with_trend(best, JF_BENDING, stiffest)};
        best = trials[jf_weigh_trends(search, trials, JF_LANES)];
        search->rigid_shortfall =
            best.evidence - jf_max(trials[JF_LANES - 2].evidence, trials[JF_LANES - 1].evidence);
        const double gain = best.evidence - trials[0].evidence;
        if ((!(gain > 1) && stride < 2 * JF_STRIDE) || search->track.trend != JUMPFIT_TREND_SMOOTH)
            break;
        way = best.dynamics.roughness > d.roughness ? 1 : -1;
        /* A long way to go shows in the gain. */
        stride = gain > JF_REPAYABLE / 2 && round > 0 ? 1 : jf_max(stride / 2, JF_STRIDE);
    }
    return best;
}

static double memory_share(jf_colour colour) {
    return colour == JF_RINGING ? JF_RINGING_STRIDE : 1;
}

/* Each round tries a step each way in each parameter. */
static jf_trial climb_colour(const jf_search *search, jf_trial best, double stride) {
    const bool shaped = best.dynamics.colour != JF_FADING;
    for (int round = 0; round < JF_MOST_ROUNDS && stride > JF_FINEST_STRIDE; round++) {
        jf_trial trials[JF_LANES] = {best, best, best, best, best, best, best, best};
        jf_trial *next = trials + 1;
        for (int side = -1; side <= 1; side += 2) {
            const double step = side * stride;
            next++->dynamics.strength += step;
            next++->dynamics.memory += step * memory_share(best.dynamics.colour);
            if (shaped)
                next++->dynamics.shape += step / 2;
            else
                next++->dynamics.roughness += 2 * step;
        }
        /* Longer memory and a stiffer trend explain the same wiggles. */
        next->dynamics.roughness -= JF_PER_DECADE * stride;
        next->dynamics.memory += stride * memory_share(best.dynamics.colour) / 2;
        best = trials[jf_weigh(search, 0, 0, trials, JF_LANES)];
        if (!(best.evidence - trials[0].evidence > JF_SETTLED))
            stride /= 2;
    }
    return best;
}

static jf_trial climb(jf_search *search, jf_trial best, double stride) {
    if (best.dynamics.colour != JF_WHITE)
        best = climb_colour(search, best, stride / 2);
    const bool done =
        best.dynamics.colour != JF_WHITE && search->track.trend != JUMPFIT_TREND_SMOOTH;
    return done ? best : climb_trend(search, best, stride);
}

jf_trial jf_climb_white(jf_search *search) {
    const double stiffest = search->track.stiffest;
    jf_trial trials[JF_LANES] = {0};
    for (int k = 0; k < JF_LANES; k++)
        trials[k] = with_trend(trials[k], k == 0 ? JF_FLAT : JF_BENDING,
                               stiffest + (1 - stiffest) * k / (JF_LANES - 1));
    trials[0] = trials[jf_weigh(search, 0, 0, trials, JF_LANES)];
    return climb_trend(search, trials[0], (1 - stiffest) / (2 * JF_LANES));
}

enum { GUESSES = JF_LANES - 1, NEAR_GUESSES = JF_LANES / 2 };

/* A colour has a near and a far hill. The guesses at each lie around its entry in JF_HILLS. */
static jf_dynamics guess(jf_colour colour, jf_dynamics own, int k) {
    enum { CENTRE, LONGER, STIFFER, WEAKER };
    static const jf_dynamics hills[][2] = JF_HILLS;
    const int variant = k % NEAR_GUESSES;
    jf_dynamics d = hills[colour][k / NEAR_GUESSES];
    d.trend = own.trend == JF_FLAT ? JF_FLAT : JF_BENDING;
    d.colour = colour;
    d.roughness = jf_min(own.roughness, 0) + d.roughness * (variant == WEAKER ? 0.5 : variant + 1);
    d.strength -= variant == WEAKER || (variant == LONGER && d.strength < 0);
    d.memory += variant % WEAKER * memory_share(colour) *
                (k < NEAR_GUESSES && colour != JF_RINGING ? 0 : 1);
    return d;
}

/* Climbs from the best of some guesses, if it is promising. */
static jf_trial follow_up(jf_search *search, const jf_trial *trials, int count, double least) {
    jf_trial best = trials[0];
    for (int k = 1; k < count; k++)
        best = trials[k].evidence > best.evidence ? trials[k] : best;
    if (best.evidence > least) {
        search->hasty = true;
        best = climb(search, best, 1);
        search->hasty = false;
        jf_weigh(search, 0, 0, &best, 1);
    }
    return best;
}

/* Lets a colour of noise compete with the best so far. Returns how far it fell short. */
static double challenge(jf_search *search, jf_colour colour, jf_trial *best) {
    const jf_dynamics own = best->dynamics;
    jf_trial trials[JF_LANES] = {*best};
    for (int k = 0; k < GUESSES; k++)
        trials[k + 1].dynamics = guess(colour, own, k);
    /* The largest form has no walking curvature. */
    const bool apart = colour != JF_FADING && own.trend == JF_CURVING;
    if (apart)
        jf_weigh(search, 0, 0, trials, 1);
    jf_weigh(search, 0, 0, trials + apart, JF_LANES - apart);
    const double samples = jf_min((double)search->track.count, JF_LONG_SERIES);
    const bool rough_guesses = own.colour != JF_WHITE || own.roughness > JF_ROUGH;
    /* A resonance is too sharp a peak for any guess to come close. */
    const double slack = colour == JF_RINGING && search->may_ring
                             ? pow(samples / JF_SAMPLES_PER_SLACK, 2)
                             : samples / JF_SAMPLES_PER_SLACK;
    const double least = trials[0].evidence - JF_PROMISING - rough_guesses * slack;
    const int split = colour == JF_FLICKER ? GUESSES : NEAR_GUESSES;
    const bool on_short = own.colour == colour && own.memory < JF_LONGEST_RINGING;
    jf_trial rival = follow_up(search, trials + 1, split, on_short ? INFINITY : least);
    if (split < GUESSES && (own.colour != colour || on_short)) {
        const jf_trial other =
            follow_up(search, trials + 1 + split, GUESSES - split,
                      colour == JF_RINGING ? least : jf_max(least, rival.evidence - JF_PROMISING));
        rival = other.evidence > rival.evidence ? other : rival;
    }
    *best = rival.evidence > trials[0].evidence ? rival : trials[0];
    return trials[0].evidence - rival.evidence;
}

/* The errors' correlations at the first lags, in their deviations. */
static void correlate(const jf_search *search, int lags, double *scores) {
    const size_t count = jf_min_size(search->track.count, JF_LONG_SERIES);
    double *z = search->scratch;
    for (size_t i = 0; i < count; i++) {
        const double surprise = jf_score_at(&search->smoother, i)->surprise;
        z[i] = copysign(jf_min(sqrt(fabs(surprise)), JF_WILD_COUNTS_AS), surprise);
    }
    jf_blas_begin();
    const double squares = cblas_ddot((int)count, z, 1, z, 1);
    for (int k = 1; k <= lags; k++)
        scores[k - 1] = (size_t)k < count ? cblas_ddot((int)count - k, z, 1, z + k, 1) *
                                                sqrt((double)count) / squares
                                          : 0;
    jf_blas_end();
}

bool jf_may_have_colour(const jf_search *search, double hint) {
    /* A rough trend takes the colour out of the errors. */
    if (search->model.dynamics.colour != JF_WHITE || search->model.dynamics.roughness > -JF_STIFF)
        return true;
    double scores[JF_MIN_PIECE];
    correlate(search, JF_MIN_PIECE, scores);
    return scores[0] + (scores[1] + scores[2]) / 2 > hint * sqrt(1 + 0.5);
}

/* About what any other noise could gain. */
static double misfit(const jf_search *search) {
    double scores[JF_FEWEST_CYCLE_SAMPLES];
    double sum = 0;
    correlate(search, JF_FEWEST_CYCLE_SAMPLES, scores);
    for (int k = 0; k < JF_FEWEST_CYCLE_SAMPLES; k++)
        sum += (scores[k] * scores[k] - 1) / 2;
    return sum;
}

bool jf_may_ring(jf_search *search, jf_trial *best) {
    *best = (jf_trial){search->model.dynamics, search->model.variance, 0};
    const jf_dynamics *own = &best->dynamics;
    const bool whitens =
        own->colour != JF_WHITE && own->colour != JF_RINGING && own->roughness < JF_ROUGH &&
        misfit(search) <
            JF_RINGING_MISFIT * (double)jf_min_size(search->track.count, JF_LONG_SERIES);
    search->may_ring = !whitens;
    if (own->colour == JF_RINGING)
        *best = climb(search, *best, 1);
    else if (!whitens && (own->colour != JF_WHITE || own->roughness > JF_ROUGH))
        challenge(search, JF_RINGING, best);
    return best->dynamics.colour == JF_RINGING;
}

static void climb_model(jf_search *search, double variance, bool explore) {
    jf_model *model = &search->model;
    const bool fresh = model->dynamics.colour == JF_WHITE && model->dynamics.roughness == 0;
    jf_trial best = fresh ? jf_climb_white(search)
                          : climb(search, (jf_trial){model->dynamics, variance, 0}, 0.5);
    /* A colour that has faded as the events came in may no longer be worth its price. */
    if ((explore || best.dynamics.strength < -1) && best.dynamics.colour != JF_WHITE) {
        jf_trial pair[] = {best, jf_climb_white(search)};
        jf_weigh(search, 0, 0, pair, 1);
        jf_weigh(search, 0, 0, pair + 1, 1);
        search->colour_lead = pair[0].evidence - pair[1].evidence;
        best = pair[pair[1].evidence > pair[0].evidence];
    }
    search->explored |= explore;
    if (explore) {
        const jf_dynamics own = best.dynamics;
        const bool was_white = best.dynamics.colour == JF_WHITE;
        const double shortfall = challenge(search, JF_FADING, &best);
        search->colour_lead = was_white ? -shortfall : search->colour_lead;
        if (best.dynamics.colour != JF_FLICKER &&
            (shortfall < 1 || best.dynamics.colour != JF_WHITE))
            challenge(search, JF_FLICKER, &best);
        if ((search->may_ring || best.dynamics.roughness > 0) &&
            best.dynamics.colour != JF_RINGING &&
            (best.dynamics.colour != JF_WHITE || best.dynamics.roughness > JF_ROUGH))
            challenge(search, JF_RINGING, &best);
        /* A rival has won on excerpts, which cannot show how far its trend reaches. */
        if (search->track.count > JF_LONG_SERIES && !search->thorough &&
            (best.dynamics.colour != own.colour || best.dynamics.roughness != own.roughness))
            best = climb_trend(search, best, 1);
    }
    model->dynamics = best.dynamics;
    model->variance = best.variance;
}

void jf_climb(jf_search *search, bool explore) {
    climb_model(search, search->model.variance, explore);
}

void jf_climb_anew(jf_search *search) { climb_model(search, 0, false); }
