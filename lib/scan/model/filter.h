/* One step of the Kalman filter, written once for a single model and for a vector of them.
 *
 * Define JF_REAL as double or as a vector of doubles before including this. The state is (signal,
 * slope, extra). In correlated noise, extra is the AR(1) part of the noise and signal = level +
 * extra: observing the first entry directly lets a jump of any size pass without cancellation. */
#ifndef JF_SCAN_MODEL_FILTER_H
#define JF_SCAN_MODEL_FILTER_H

#include "scan/model/track.h"

#ifndef JF_REAL
#define JF_REAL double
#endif

#define JF_INLINE static inline __attribute__((always_inline))

/* So far above any event that the first level is exactly diffuse in double precision. */
#define JF_DIFFUSE 1e80

typedef struct jf_state {
    JF_REAL signal, slope, extra;
    JF_REAL p00, p01, p02, p11, p12, p22;
} jf_state;

/* jf_dynamics as the filter uses it. */
typedef struct jf_rates {
    JF_REAL white, drift; /* the two variances of the noise, per unit of sample.noise */
    JF_REAL memory;       /* the AR(1) coefficient */
    JF_REAL rough;
    JF_REAL curvature; /* the variance of the first one */
    JF_REAL sloped;    /* 1, or 0 for a flat trend */
} jf_rates;

/* What observing a sample leaves for the backward pass. */
typedef struct jf_gain {
    JF_REAL error, variance, precision; /* of the prediction */
    JF_REAL keep, k1, k2;               /* 1 - k0, and the other two Kalman gains */
} jf_gain;

JF_INLINE jf_state jf_first_state(const jf_track *track, const jf_rates *rates, size_t first) {
    const JF_REAL zero = rates->white * 0;
    const jf_sample *sample = &track->samples[first];
    return (jf_state){.signal = zero + sample->y,
                      .slope = rates->sloped * track->slope_mean,
                      .p00 = zero + JF_DIFFUSE,
                      .p11 = rates->sloped * track->slope_variance,
                      .p22 = rates->drift * sample->noise + rates->curvature};
}

/* `form` is a constant at each call, so that each form pays only for what it has. */
JF_INLINE jf_gain jf_observe(jf_state *s, const jf_rates *rates, const jf_sample *sample,
                             jf_form form) {
    const JF_REAL noise = rates->white * sample->noise + (double)sample->outlier;
    jf_gain gain = {.error = sample->y - s->signal, .variance = s->p00 + noise};
    gain.precision = 1 / gain.variance;
    gain.keep = noise * gain.precision;
    gain.k1 = s->p01 * gain.precision;
    /* As a weighted mean, so that neither a wild sample nor a wild jump swamps the other. */
    s->signal = gain.keep * s->signal + s->p00 * gain.precision * sample->y;
    s->slope += gain.k1 * gain.error;
    /* The factor keeps the difference positive when a huge kink cancels in it. */
    s->p11 = s->p11 * (1 + 1e-14) - gain.k1 * s->p01;
    if (form != JF_PLAIN) {
        gain.k2 = s->p02 * gain.precision;
        s->extra += gain.k2 * gain.error;
        s->p12 -= gain.k1 * s->p02;
        s->p22 = s->p22 * (1 + 1e-14) - gain.k2 * s->p02;
        s->p02 *= gain.keep;
    }
    s->p00 *= gain.keep;
    s->p01 *= gain.keep;
    return gain;
}

/* How the extra state carries over a gap: the last column of the transition matrix. */
typedef struct jf_carry {
    JF_REAL to_signal, to_slope, to_extra;
} jf_carry;

/* The AR(1) coefficient is 1 in a tie, and is squared for each doubling of a long gap. */
JF_INLINE jf_carry jf_gap_carry(const jf_rates *rates, const jf_sample *sample, jf_form form) {
    const JF_REAL zero = {0};
    if (form == JF_CURVED)
        return (jf_carry){zero + sample->step * sample->step / 2, zero + sample->step, zero + 1};
    JF_REAL memory = sample->width > 0 ? rates->memory : zero + 1;
    for (int span = 4; (float)span < sample->width && span < 1024; span *= 2)
        memory *= memory;
    return (jf_carry){memory - 1, zero, memory};
}

/* A change of slope with variance b, spread evenly over a gap h, adds b [h^2/3, h/2; h/2, 1]. */
JF_INLINE void jf_advance(jf_state *s, const jf_rates *rates, const jf_sample *sample,
                          jf_form form) {
    const JF_REAL zero = {0};
    const double h = sample->step;
    const JF_REAL wander = rates->rough * sample->rough;
    const JF_REAL bend = (form == JF_CURVED ? zero : wander) + (double)sample->bend;
    JF_REAL c0 = s->p00 + h * s->p01 + (bend * (h * h * (1.0 / 3)) + (double)sample->jump);
    JF_REAL c1 = s->p01 + h * s->p11;
    JF_REAL cross = bend * (h / 2);
    s->signal += h * s->slope;
    if (form != JF_PLAIN) {
        const jf_carry carry = jf_gap_carry(rates, sample, form);
        /* The curvature changes half before the gap and half after. */
        if (form == JF_CURVED)
            s->p22 += wander / 2;
        const JF_REAL c2 = s->p02 + h * s->p12 + carry.to_signal * s->p22;
        c0 += carry.to_signal * (s->p02 + c2);
        c1 += carry.to_signal * s->p12;
        s->signal += carry.to_signal * s->extra;
        if (form == JF_CURVED) {
            s->slope += h * s->extra;
            cross += h * c2;
            s->p11 += h * (2 * s->p12 + h * s->p22);
            s->p02 = c2;
            s->p12 += h * s->p22;
            s->p22 += wander / 2;
        } else {
            const JF_REAL memory = carry.to_extra;
            const JF_REAL fresh = (1 - memory * memory) * rates->drift * sample[1].noise;
            c0 += fresh;
            s->extra *= memory;
            s->p02 = memory * c2 + fresh;
            s->p12 *= memory;
            s->p22 = memory * memory * s->p22 + fresh;
        }
    }
    s->p00 = c0 + h * c1;
    s->p01 = c1 + cross;
    s->p11 += bend;
}

#endif
