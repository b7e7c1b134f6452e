/* What a stream learns of its noise beside each lane's level: the shares of wild samples, and the
 * odds that the level has just changed, which rival those of a jump.
 *
 * This runs for every sample, inside the bank's kernel. It has no branch that the data could make
 * unpredictable, and its loops vectorise. */
#ifndef JF_STREAM_NOISE_H
#define JF_STREAM_NOISE_H

#include "core/order.h"
#include "model/carry.h"
#include "stream/tuning.h"

#include <float.h>

#define JF_DENSITY(name) jf_##name
#define JF_DENSITY_REAL double
#include "stream/density.h"

/* A stray is the heavy tail of the noise itself, and an outlier has little to do with the noise. */
enum { JF_STRAY_BELOW, JF_STRAY_ABOVE, JF_OUTLIER_BELOW, JF_OUTLIER_ABOVE, JF_WILD_KINDS };
enum { JF_NOISE_CHANGES = 4 };

typedef struct jf_noise {
    double shares[JF_WILD_KINDS];  /* of the samples */
    double odds[JF_NOISE_CHANGES]; /* of each change, against the steady lanes */
    double share_count, count;     /* of the samples that the shares and the level rest on */
    double tame;                   /* the probability that the last sample was not wild */
} jf_noise;

/* What all lanes assume of a sample. */
typedef struct jf_outlook {
    double tame_share;           /* the prior probability that it is not wild */
    double kinds[JF_WILD_KINDS]; /* that of each kind, times the density of such a sample here */
    double wild_density;         /* their sum */
} jf_outlook;

JF_INLINE double jf_sum_of_four(const double *terms) {
    return (terms[0] + terms[2]) + (terms[1] + terms[3]);
}

/* For a sample that the leader, of this sharpness, missed by `error`. */
JF_INLINE jf_outlook jf_expect_noise(const jf_noise *noise, double error, double sharpness) {
    const double squared = (error * sharpness) * (error * sharpness);
    const double burst = 1 + JF_OUTLIER_BURST * (1 - noise->tame);
    const double stray = jf_near_density(squared, JF_USUAL_STRAY);
    const double outlier = jf_far_density(squared, JF_USUAL_OUTLIER);
    const double side = copysign(sharpness, error);
    const double sides[] = {sharpness - side, sharpness + side};
    double shares[JF_WILD_KINDS];
    jf_outlook outlook;
    JF_EACH(k, 2) {
        const int near = JF_STRAY_BELOW + k;
        const int far = JF_OUTLIER_BELOW + k;
        shares[near] = noise->shares[near] + JF_LEAST_STRAY_SHARE / 2;
        shares[far] = (noise->shares[far] + JF_LEAST_OUTLIER_SHARE / 2) * burst;
        outlook.kinds[near] = shares[near] * sides[k] * stray;
        outlook.kinds[far] = shares[far] * sides[k] * outlier;
    }
    outlook.tame_share = 1 - 0.5 * jf_min(2 * jf_sum_of_four(shares), 1);
    outlook.wild_density = jf_sum_of_four(outlook.kinds);
    return outlook;
}

/* 1 / count, without a division once the count has reached its limit. */
JF_INLINE double jf_learning_rate(double count, double memory) {
    return __builtin_expect(count < memory, 0) ? 1 / count : 1 / memory;
}

/* Running means of the posterior probabilities: expectation and maximisation, a sample at a time.
 * The level's count grows by halves, which forgets the first, poorly judged samples sooner. */
JF_INLINE void jf_learn_noise(jf_noise *noise, const jf_outlook *outlook, double tame) {
    noise->count = jf_min(noise->count + 0.5, JF_NOISE_MEMORY);
    noise->share_count = jf_min(noise->share_count + 1, JF_SHARE_MEMORY);
    noise->tame = tame;
    const double learning = jf_learning_rate(noise->share_count, JF_SHARE_MEMORY);
    const double wild = (1 - tame) * (learning / (outlook->wild_density + DBL_MIN));
    for (int k = 0; k < JF_WILD_KINDS; k++)
        noise->shares[k] = noise->shares[k] * (1 - learning) + outlook->kinds[k] * wild;
}

/* The factor on the sharpness in each change of the noise. */
static const double jf_noise_changes[JF_NOISE_CHANGES] = JF_NOISE_CHANGE_FACTORS;

/* The recursion of Shiryaev and Roberts is odds = (odds + chance) times the likelihood ratio. This
 * leaves out the ratio's denominator. `sharpness` is that of the leader's prediction. */
JF_INLINE void jf_weigh_noise_changes(const jf_noise *noise, const jf_outlook *outlook,
                                      double error, double sharpness, double most_sharpness,
                                      double *weights) {
    const double tame_share = JF_TAME_PEAK * outlook->tame_share;
#pragma GCC unroll 1
    for (int k = 0; k < JF_NOISE_CHANGES; k++) {
        const double changed = jf_noise_changes[k] * sharpness;
        const double squared = jf_min((error * changed) * (error * changed), JF_FARTHEST_TAME);
        const double density = tame_share * changed / jf_tame_falloff(squared);
        const double weight =
            (noise->odds[k] + JF_NOISE_CHANGE_CHANCE) * (density + outlook->wild_density);
        weights[k] = changed > most_sharpness ? 0 : weight;
    }
}

#endif
