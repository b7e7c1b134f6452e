/* One sample through every lane of the bank. */
#include "model/rates.h"
#include "stream/vector.h"

typedef struct lane_rates {
    JF_RATE_FIELDS(reals)
} lane_rates;

#define JF_REAL reals
#define JF_RATES lane_rates
#include "model/filter.h"
#include "stream/bank.h"
#include "stream/noise.h"

#define JF_DENSITY(name) name
#define JF_DENSITY_REAL reals
#include "stream/density.h"

enum { TREND = JF_BANK_TREND, NOISE = JF_BANK_NOISE, STATES = JF_BANK_STATES };

/* The lanes go in groups of one register. The first groups have no candidate. */
enum { GROUPS = JF_BANK_LANES / WIDTH, STEADY_GROUPS = JF_STEADY / WIDTH };

#define EACH_GROUP(g) _Pragma("GCC unroll 8") for (int g = GROUPS - 1; g >= 0; g--) /* NOLINT */
#define FIELD(field) (&bank->lanes[field][(size_t)g * WIDTH])

/* A group on its way through a sample. */
typedef struct group {
    jf_state state;
    lane_rates rates;
    jf_carry carry;
    jf_gain gain;
    reals sharpness, push;
    reals squared, predicted_sharpness, tame, weight;
    mask newborn;
} group;

/* A group of lanes with white noise alone can skip the coloured state, which stays 0. */
JF_INLINE int noise_states(int g) { return (g + 1) * WIDTH <= JF_WHITE_LANES ? 0 : NOISE; }

JF_INLINE reals lane_numbers(int g) {
    reals numbers;
    for (int k = 0; k < WIDTH; k++)
        numbers[k] = g * WIDTH + k;
    return numbers;
}

JF_INLINE reals steady_or(int g, reals steady, reals candidate) {
    if (g < STEADY_GROUPS || g * WIDTH >= JF_STEADY)
        return g < STEADY_GROUPS ? steady : candidate;
    return choose(below(lane_numbers(g), spread(JF_STEADY)), steady, candidate);
}

JF_INLINE reals newborn_or(int g, const group *own, reals newborn, reals other) {
    return g < STEADY_GROUPS ? other : choose(own->newborn, newborn, other);
}

/* Loads a field, of which the newborn gets the leader's. */
JF_INLINE reals inherit(const jf_bank *bank, int g, const group *own, int field) {
    return newborn_or(g, own, spread(bank->lanes[field][bank->leader]), load(FIELD(field)));
}

/* For a field that nothing else stores. */
JF_INLINE reals inherit_for_good(jf_bank *bank, int g, const group *own, int field) {
    const reals values = inherit(bank, g, own, field);
    if (g >= STEADY_GROUPS)
        store(FIELD(field), values);
    return values;
}

JF_INLINE void predict(jf_bank *bank, int g, const jf_sample *sample, group *own) {
    const int noise = noise_states(g);
    JF_EACH(i, TREND + noise) {
        own->state.mean[i] = inherit(bank, g, own, JF_LEVEL + i);
        JF_EACH(j, TREND + noise)
        own->state.covariance[i][j] = inherit(bank, g, own, jf_covariance_field(i, j));
    }
    own->sharpness = inherit(bank, g, own, JF_SHARPNESS);
    lane_rates *rates = &own->rates;
    *rates = (lane_rates){.white = inherit_for_good(bank, g, own, JF_RATE_WHITE),
                          .variance[2] = inherit_for_good(bank, g, own, JF_RATE_VARIANCE),
                          .fade[2] = inherit_for_good(bank, g, own, JF_RATE_FADE),
                          .bending = inherit_for_good(bank, g, own, JF_RATE_BENDING)};
    own->carry.kept[2][2] = inherit(bank, g, own, JF_KEPT);
    own->carry.step = bank->carried_step;
    jf_regime regime = {.calm = 1, .bending = -0.0 /* costs no addition */, .coloured = 1};
    jf_advance(&own->state, rates, &regime, NULL, sample, &own->carry, TREND, noise);
    store(FIELD(JF_KEPT), own->carry.kept[2][2]);

    /* What a low weight adds to the variance is white, whatever the lane's colour. */
    if (sample->white > 1) {
        regime.coloured = 1.0 / sample->white;
        rates->spare = 1 - rates->white - rates->bending;
    }
    /* The newborn's jump has a prior that is centred on the sample, and so wide as to be flat. */
    reals *level_variance = &own->state.covariance[0][0];
    *level_variance = newborn_or(g, own, *level_variance + JF_DIFFUSE, *level_variance);
    jf_predict(&own->state, rates, &regime, sample, &own->gain, TREND, noise);
    own->push = own->gain.error;
    own->state.mean[0] = newborn_or(g, own, own->state.mean[0] + own->push, own->state.mean[0]);
    own->gain.error = newborn_or(g, own, spread(0), own->gain.error);
}

/* Weighs "tame" against "wild", and leaves the sample that share of its precision. */
JF_INLINE void weigh(const jf_bank *bank, int g, const jf_outlook *outlook, double chance,
                     group *own) {
    const reals scaled = own->gain.error * own->sharpness;
    own->squared = at_most(scaled * scaled * own->gain.precision, JF_FARTHEST_TAME);
    own->predicted_sharpness = own->sharpness * root(own->gain.precision);
    const reals falloff = tame_falloff(own->squared);
    const reals peak = own->predicted_sharpness * (JF_TAME_PEAK * outlook->tame_share);
    const reals both = peak + outlook->wild_density * falloff;
    const reals tame =
        choose(below(own->squared, spread(JF_FARTHEST_TAME)), peak, spread(0)) / both;
    const reals weight = load(FIELD(JF_WEIGHT)) * both / falloff;
    own->weight = newborn_or(g, own, spread(chance * outlook->tame_share), weight);
    own->tame = newborn_or(g, own, spread(1), tame);
    own->gain.precision *= own->tame;
}

/* The noise level takes a step of gradient ascent on the same likelihood. */
JF_INLINE void observe(jf_bank *bank, int g, const jf_bank_input *input, group *own) {
    const int states = TREND + noise_states(g);
    jf_observe(&own->state, &own->gain, states);
    JF_EACH(i, states) {
        store(FIELD(JF_LEVEL + i), own->state.mean[i]);
        JF_EACH(j, i + 1) store(FIELD(jf_covariance_field(j, i)), own->state.covariance[j][i]);
    }
    const reals excess = at_most((own->squared - 1) * (input->learning / 2) * own->tame, 0.5);
    store(FIELD(JF_SHARPNESS), at_most(own->sharpness * (1 - excess), input->most_sharpness));
}

/* The size of a jump is a state that never moves and is not seen, so it needs only its covariance
 * with the others. Returns the prior density of that size. */
JF_INLINE reals measure_jumps(jf_bank *bank, int g, double step, const group *own) {
    reals shared[STATES];
    JF_EACH(i, STATES)
    shared[i] = newborn_or(g, own, spread(i == 0 ? JF_DIFFUSE : 0), load(FIELD(JF_SHARED + i)));
    jf_transit(shared, step, &own->carry, TREND, NOISE);
    const reals seen = jf_seen(shared, &own->rates, TREND, NOISE);
    const reals gain = seen * own->gain.precision;
    const reals size = newborn_or(g, own, own->push, load(FIELD(JF_SIZE))) + gain * own->gain.error;
    const reals doubt = newborn_or(g, own, spread(JF_DIFFUSE), load(FIELD(JF_DOUBT))) - gain * seen;
    JF_EACH(i, STATES) store(FIELD(JF_SHARED + i), shared[i] - gain * own->gain.shared[i]);
    store(FIELD(JF_SIZE), size);
    store(FIELD(JF_DOUBT), doubt);
    const reals scaled = size * own->sharpness;
    return own->sharpness * near_density(scaled * scaled + doubt, JF_USUAL_JUMP);
}

/* The density of the sample by the steady lanes, added up in halves as `total` goes on to do. */
JF_INLINE double steady_density(const group *groups) {
    reals terms[GROUPS];
    EACH_GROUP(g) terms[g] = steady_or(g, groups[g].weight, spread(-0.0));
    for (int half = GROUPS / 2; half > 0; half /= 2)
        for (int g = 0; g < half; g++)
            terms[g] += terms[g + half];
    return total(terms[0]);
}

/* The leader's error, ahead of the vectors and short of any change in the gap. */
JF_INLINE double leader_error(const jf_bank *bank, const jf_sample *sample) {
    const size_t lane = bank->leader;
    const double trend = bank->lanes[JF_LEVEL][lane] + sample->step * bank->lanes[JF_SLOPE][lane];
    return sample->y - (trend + bank->lanes[JF_KEPT][lane] * bank->lanes[JF_COLOURED][lane]);
}

/* Each stage is a long chain of dependent operations. Taking all groups through one stage before
 * the next lets the processor overlap them. */
JF_INLINE void run(jf_bank *restrict bank, jf_noise *restrict noise,
                   const jf_bank_input *restrict input, double step, float white) {
    const jf_sample sample = {
        .y = input->y, .step = step, .white = white, .pace = 1, .loudness = 1};
    const size_t leader = bank->leader;
    const double error = leader_error(bank, &sample);
    const jf_outlook outlook = jf_expect_noise(noise, error, bank->lanes[JF_SHARPNESS][leader]);
    group groups[GROUPS];
    EACH_GROUP(g) {
        groups[g].newborn = equal(lane_numbers(g), spread((int)input->newborn));
        predict(bank, g, &sample, &groups[g]);
    }
    bank->carried_step = groups[GROUPS - 1].carry.step;

    double sharpness[JF_BANK_LANES];
    double tame[JF_BANK_LANES];
    double changes[JF_NOISE_CHANGES];
    EACH_GROUP(g) {
        weigh(bank, g, &outlook, input->chance, &groups[g]);
        store(&sharpness[(size_t)g * WIDTH], groups[g].predicted_sharpness);
        store(&tame[(size_t)g * WIDTH], groups[g].tame);
    }
    const double per_density = 1 / steady_density(groups);
    jf_weigh_noise_changes(noise, &outlook, error, sharpness[leader],
                           input->learning > 0 ? input->most_sharpness : 0, changes);
    jf_learn_noise(noise, &outlook, tame[leader]);
    EACH_GROUP(g) {
        observe(bank, g, input, &groups[g]);
        const reals weight = groups[g].weight * per_density;
        store(FIELD(JF_WEIGHT), steady_or(g, weight, weight * JF_CANDIDATE_FADING));
        if (g >= STEADY_GROUPS)
            store(FIELD(JF_ODDS), weight * measure_jumps(bank, g, step, &groups[g]));
    }
    for (int k = 0; k < JF_NOISE_CHANGES; k++)
        noise->odds[k] = changes[k] * per_density;
}

void JF_KERNEL(jf_step_bank)(jf_bank *bank, jf_noise *noise, const jf_bank_input *input) {
    /* The usual case needs fewer multiplications. */
    if (input->step == 1 && input->white == 1)
        run(bank, noise, input, 1, 1);
    else
        run(bank, noise, input, input->step, (float)input->white);
}
