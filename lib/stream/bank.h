/* A bank of the engine's filters, one in each lane, and the posterior weight of each.
 *
 * The steady lanes have different dynamics and no jump. A candidate is a copy of the leading steady
 * lane that was given a jump of free size before some recent sample. Every lane learns its own
 * noise level, and takes each sample only as far as it is not an outlier. */
#ifndef JF_STREAM_BANK_H
#define JF_STREAM_BANK_H

#include "core/kernel.h"
#include "stream/noise.h"

#include <stdbool.h>
#include <stddef.h>

enum { JF_STEADY = 12, JF_CANDIDATES = 4, JF_BANK_LANES = JF_STEADY + JF_CANDIDATES };

/* The form of every lane: a level, a slope and one state of coloured noise. */
enum { JF_BANK_TREND = 2, JF_BANK_NOISE = 1, JF_BANK_STATES = JF_BANK_TREND + JF_BANK_NOISE };

/* What a lane holds: a jf_state and those jf_rates that this form reads. */
typedef enum jf_lane_field {
    JF_LEVEL,
    JF_SLOPE,
    JF_COLOURED,
    JF_COVARIANCE,                    /* six entries; see jf_covariance_field */
    JF_SHARPNESS = JF_COVARIANCE + 6, /* 1 / the deviation that the variances are in units of */
    JF_RATE_WHITE,
    JF_RATE_VARIANCE,
    JF_RATE_FADE,
    JF_RATE_BENDING,
    JF_KEPT,   /* of the coloured noise over `carried_step` */
    JF_WEIGHT, /* the steady ones add up to 1; a candidate's is under a flat prior on its size */

    /* These are 0 in the steady lanes. */
    JF_SIZE,
    JF_DOUBT,                             /* the variance of the size */
    JF_SHARED,                            /* its covariance with each state */
    JF_ODDS = JF_SHARED + JF_BANK_STATES, /* against the steady lanes */
    JF_LANE_FIELDS
} jf_lane_field;

typedef struct jf_bank {
    double lanes[JF_LANE_FIELDS][JF_BANK_LANES];
    double carried_step;
    size_t leader; /* the steady lane that was best at the last hand-over */
} jf_bank;

static inline int jf_covariance_field(int i, int j) {
    return JF_COVARIANCE + (i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j);
}

typedef struct jf_bank_input {
    double y, step, white; /* as in a jf_sample */
    double learning;       /* the sample's share in the noise level; 0 if that is known */
    double most_sharpness;
    double chance;  /* of a jump just before the sample */
    size_t newborn; /* the lane that becomes the candidate for that jump */
} jf_bank_input;

typedef void jf_bank_function(jf_bank *bank, jf_noise *noise, const jf_bank_input *input);
JF_DECLARE_KERNEL(jf_bank_function, jf_step_bank);

/* Starts the steady lanes at a first sample, and leaves no candidate. */
void jf_start_bank(jf_bank *bank, double y, double sharpness);

/* Candidates are named by their lanes. */
size_t jf_best_candidate(const jf_bank *bank, size_t barred);

/* The prior probability of a jump in a gap, under the leader. */
double jf_jump_chance(const jf_bank *bank);

/* Chooses the leader, and lets lanes that have fallen far behind go on from its state. */
void jf_hand_over(jf_bank *bank);

/* All steady lanes go on from a candidate's state. No candidate keeps any weight. */
void jf_adopt_candidate(jf_bank *bank, size_t candidate);

/* Divides every lane's noise level by `factor`, and leaves what it knows of the trend. */
void jf_sharpen_bank(jf_bank *bank, double factor);

/* Gives the noise of every steady lane this standard deviation. */
void jf_fix_noise(jf_bank *bank, double noise);

/* The unit of the steps becomes `factor` times as long. */
void jf_stretch_bank(jf_bank *bank, double factor);

/* Posterior means over all lanes. */
typedef struct jf_estimate {
    double level, level_error, noise;
} jf_estimate;

jf_estimate jf_estimate_of(const jf_bank *bank);

#endif
