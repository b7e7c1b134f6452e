#include "scan/climb.h"

#include "core/order.h"
#include "scan/tuning.h"

enum { MOST_ROUNDS = 12 };

static jf_trial with_trend(jf_trial trial, jf_trend trend, double roughness) {
    trial.dynamics.trend = trend;
    trial.dynamics.roughness = roughness;
    return trial;
}

static jf_trial climb_trend(jf_search *search, jf_trial best, double stride) {
    const double stiffest = jf_stiffest(&search->track);
    bool gain_was_up = false;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const jf_dynamics d = best.dynamics;
        const jf_trend own = d.trend == JF_FLAT ? JF_BENDING : d.trend;
        const jf_trend other = own == JF_BENDING ? JF_CURVING : JF_BENDING;
        const double across = d.roughness + (other == JF_CURVING ? -0.7 : 0.7);
        /* Near a straight line the evidence hardly depends on the roughness. */
        const double up = d.roughness < stiffest + 1 ? -stiffest / 6 : stride;
        jf_trial trials[JF_LANES] = {
            best,
            with_trend(best, own, d.roughness - stride),
            with_trend(best, own, d.roughness + up),
            with_trend(best, own, d.roughness + 2.5 * (up > stride || gain_was_up ? up : -stride)),
            with_trend(best, other, across - stride),
            with_trend(best, other, across + up * (up > stride ? 1.7 : 0.6)),
            with_trend(best, JF_FLAT, stiffest),
            with_trend(best, JF_BENDING, stiffest)};
        const int winner = jf_weigh_trends(search, trials, JF_LANES);
        const double gain = winner > 0 ? trials[winner].evidence - trials[0].evidence : 0;
        trials[0] = trials[winner];
        search->rigid_shortfall = trials[0].evidence - jf_max(trials[JF_LANES - 2].evidence,
                                                              trials[JF_LANES - 1].evidence);
        best = trials[0];
        gain_was_up = best.dynamics.roughness > d.roughness;
        if (gain < 3 * JF_SETTLED && stride < 0.8)
            break;
        /* A long way to go shows in the gain. */
        stride = gain > 20 && round > 0 ? jf_min(2 * stride, 1.5) : jf_max(stride / 2, 0.45);
    }
    return best;
}

/* Each round tries a step each way in each parameter. */
static jf_trial climb_colour(const jf_search *search, jf_trial best, double stride) {
    const bool shaped = best.dynamics.colour != JF_FADING;
    const double memory_share = best.dynamics.colour == JF_RINGING ? 0.3 : 1;
    for (int round = 0; round < MOST_ROUNDS && stride > 0.15; round++) {
        jf_trial trials[JF_LANES] = {best, best, best, best, best, best, best, best};
        for (int side = 0; side < 2; side++) {
            const double step = side ? stride : -stride;
            trials[1 + side].dynamics.strength += step;
            trials[3 + side].dynamics.memory += step * memory_share;
            if (shaped)
                trials[5 + side].dynamics.shape += step / 2;
            else
                trials[5 + side].dynamics.roughness += 2 * step;
        }
        /* Longer memory and a stiffer trend explain the same wiggles. */
        trials[7].dynamics.roughness -= 4 * stride;
        trials[7].dynamics.memory += stride * memory_share / 2;
        const int winner = jf_weigh(search, 0, 0, trials, JF_LANES);
        const double gain = trials[winner].evidence - trials[0].evidence;
        best = trials[winner];
        if (!(gain > JF_SETTLED))
            stride /= 2;
    }
    return best;
}

static jf_trial climb(jf_search *search, jf_trial best, double stride) {
    if (best.dynamics.colour != JF_WHITE)
        best = climb_colour(search, best, stride / 2);
    return climb_trend(search, best, stride);
}

jf_trial jf_climb_white(jf_search *search) {
    const double stiffest = jf_stiffest(&search->track);
    jf_trial trials[JF_LANES] = {0};
    for (int k = 0; k < JF_LANES; k++)
        trials[k] = with_trend(trials[k], k == 0 ? JF_FLAT : JF_BENDING,
                               stiffest + (1 - stiffest) * k / (JF_LANES - 1));
    trials[0] = trials[jf_weigh(search, 0, 0, trials, JF_LANES)];
    return climb_trend(search, trials[0], (1 - stiffest) / (3 * JF_LANES));
}

/* A first guess at a colour's parameters. */
typedef struct guess {
    double strength, memory, shape;
    double stiffening; /* of the best trend so far */
} guess;

enum { GUESSES = JF_LANES - 1, SHORT_GUESSES = 4 };

static const guess guesses[][GUESSES] = {[JF_FADING] = {{-0.3, 0.2, 0, 0.7},
                                                        {1, 0.2, 0, 1.2},
                                                        {1, 0.2, 0, 2.7},
                                                        {1, 0.3, 0, 4.5},
                                                        {-1, 0.9, 0, 4},
                                                        {-2, 1.6, 0, 6},
                                                        {0, 2.5, 0, 12}},
                                         [JF_FLICKER] = {{-1, 0.3, 0, 8},
                                                         {-0.3, 0.3, 0, 8},
                                                         {0.6, 0.3, 0, 8},
                                                         {0.5, 0, 0.4, 8},
                                                         {-1.5, 1, 0, 8},
                                                         {-0.7, 1, 0, 8},
                                                         {-1, 0, -0.4, 8}},
                                         [JF_RINGING] = {{2, 0, -0.2, 9},
                                                         {2, 0.3, -0.2, 9},
                                                         {2, 0.6, -0.2, 9},
                                                         {2, 0.2, -0.2, 4},
                                                         {-0.5, 0.3, -0.8, 7},
                                                         {-1.2, 0.55, -0.8, 7},
                                                         {0, 0, -0.8, 7}}};

/* Climbs from the best of some guesses, if it is promising. */
static jf_trial follow_up(jf_search *search, const jf_trial *trials, int count, double least) {
    jf_trial best = trials[0];
    for (int k = 1; k < count; k++)
        best = trials[k].evidence > best.evidence ? trials[k] : best;
    if (best.evidence > least) {
        best = climb(search, best, 1);
        jf_weigh(search, 0, 0, &best, 1);
    }
    return best;
}

/* Lets a colour of noise compete with the best so far. Returns how far it fell short. */
static double challenge(jf_search *search, jf_colour colour, jf_trial *best) {
    const jf_dynamics own = best->dynamics;
    jf_trial trials[JF_LANES] = {*best};
    for (int k = 0; k < GUESSES; k++) {
        const guess *g = &guesses[colour][k];
        trials[k + 1].dynamics =
            (jf_dynamics){own.trend == JF_FLAT ? JF_FLAT : JF_BENDING,
                          colour,
                          jf_min(own.roughness, 0) - g->stiffening,
                          g->strength,
                          g->memory,
                          g->shape};
    }
    /* The largest form has no walking curvature. */
    const bool apart = colour != JF_FADING && own.trend == JF_CURVING;
    if (apart)
        jf_weigh(search, 0, 0, trials, 1);
    jf_weigh(search, 0, 0, trials + apart, JF_LANES - apart);
    const double samples = jf_min((double)search->track.count, JF_LONG_SERIES);
    const bool rough_guesses = own.colour != JF_WHITE || own.roughness > JF_ROUGH;
    /* A resonance is too sharp a peak for any guess to come close. */
    const double slack = colour == JF_RINGING && search->may_ring ? samples * samples / 4000
                                                                  : samples / JF_SAMPLES_PER_SLACK;
    const double least = trials[0].evidence - JF_PROMISING - rough_guesses * slack;
    /* Short and long memory are separate hills, as are low-pass and resonant noise. */
    const int split = colour == JF_FLICKER ? GUESSES : SHORT_GUESSES;
    const bool on_short = own.colour == colour && own.memory < 0.7;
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

bool jf_may_have_colour(const jf_search *search, double hint) {
    enum { LAGS = 3 };
    const size_t count = jf_min_size(search->track.count, (size_t)4 * JF_LONG_SERIES);
    /* A rough trend takes the colour out of the errors. */
    if (search->model.dynamics.colour != JF_WHITE || search->model.dynamics.roughness > -JF_STIFF)
        return true;
    double recent[LAGS] = {0};
    double squares = 0;
    double products = 0;
    for (size_t i = 0; i < count; i++) {
        const double surprise = jf_score_at(&search->smoother, i)->surprise;
        const double z = copysign(sqrt(jf_min(fabs(surprise), 9)), surprise);
        squares += z * z;
        products += z * (recent[0] + (recent[1] + recent[2]) / 2);
        recent[2] = recent[1];
        recent[1] = recent[0];
        recent[0] = z;
    }
    return products * sqrt((double)count / 1.5) > hint * squares;
}

bool jf_may_ring(jf_search *search, jf_trial *best) {
    *best = (jf_trial){search->model.dynamics, search->model.variance, 0};
    search->may_ring = true;
    if (best->dynamics.colour == JF_RINGING)
        *best = climb(search, *best, 1);
    else if (best->dynamics.colour != JF_WHITE || best->dynamics.roughness > JF_ROUGH)
        challenge(search, JF_RINGING, best);
    return best->dynamics.colour == JF_RINGING;
}

void jf_climb(jf_search *search, bool explore) {
    jf_model *model = &search->model;
    const bool fresh = model->dynamics.colour == JF_WHITE && model->dynamics.roughness == 0;
    jf_trial best = fresh ? jf_climb_white(search)
                          : climb(search, (jf_trial){model->dynamics, model->variance, 0}, 0.5);
    if (explore && best.dynamics.colour != JF_WHITE) {
        jf_trial pair[] = {best, jf_climb_white(search)};
        jf_weigh(search, 0, 0, pair, 1);
        jf_weigh(search, 0, 0, pair + 1, 1);
        best = pair[pair[1].evidence > pair[0].evidence];
    }
    search->explored |= explore;
    if (explore) {
        const double shortfall = challenge(search, JF_FADING, &best);
        if (best.dynamics.colour != JF_FLICKER &&
            (shortfall < 1 || best.dynamics.colour != JF_WHITE))
            challenge(search, JF_FLICKER, &best);
        if ((search->may_ring || best.dynamics.roughness > 0) &&
            best.dynamics.colour != JF_RINGING &&
            (best.dynamics.colour != JF_WHITE || best.dynamics.roughness > JF_ROUGH))
            challenge(search, JF_RINGING, &best);
    }
    model->dynamics = best.dynamics;
    model->variance = best.variance;
}
