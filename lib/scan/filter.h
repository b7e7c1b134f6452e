/* One step of the Kalman filter, written once for a single model and for a vector of them.
 *
 * Define JF_REAL as double or as a vector of doubles before including this. The state is (signal,
 * slope, drift), where drift is the AR(1) part of the noise and signal = level + drift. Observing
 * the first entry directly lets a jump of any size pass without cancellation. */
#ifndef JF_SCAN_FILTER_H
#define JF_SCAN_FILTER_H

#include "scan/track.h"

#ifndef JF_REAL
#define JF_REAL double
#endif

#define JF_INLINE static inline __attribute__((always_inline))

/* So far above any event that the first level is exactly diffuse in double precision. */
#define JF_DIFFUSE 1e80

typedef struct jf_state {
    JF_REAL signal, slope, drift;
    JF_REAL p00, p01, p02, p11, p12, p22;
} jf_state;

/* jf_dynamics as the filter uses it. */
typedef struct jf_rates {
    JF_REAL white, drift; /* the two variances of the noise, per unit of sample.noise */
    JF_REAL memory;       /* the AR(1) coefficient */
    JF_REAL rough;
    JF_REAL sloped; /* 1, or 0 for a flat trend */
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
                      .p22 = rates->drift * sample->noise};
}

/* `correlated` is a constant at each call, so that white noise pays for two states only. */
JF_INLINE jf_gain jf_observe(jf_state *s, const jf_rates *rates, const jf_sample *sample,
                             bool correlated) {
    const JF_REAL noise = rates->white * sample->noise + (double)sample->outlier;
    jf_gain gain = {.error = sample->y - s->signal, .variance = s->p00 + noise};
    gain.precision = 1 / gain.variance;
    gain.keep = noise * gain.precision;
    gain.k1 = s->p01 * gain.precision;
    s->signal = sample->y - gain.keep * gain.error;
    s->slope += gain.k1 * gain.error;
    /* The factor keeps the difference positive when a huge kink cancels in it. */
    s->p11 = s->p11 * (1 + 1e-14) - gain.k1 * s->p01;
    if (correlated) {
        gain.k2 = s->p02 * gain.precision;
        s->drift += gain.k2 * gain.error;
        s->p12 -= gain.k1 * s->p02;
        s->p22 = s->p22 * (1 + 1e-14) - gain.k2 * s->p02;
        s->p02 *= gain.keep;
    }
    s->p00 *= gain.keep;
    s->p01 *= gain.keep;
    return gain;
}

/* The AR(1) coefficient over a gap: 1 in a tie, and squared for each doubling of a long gap. */
JF_INLINE void jf_gap_memory(const jf_rates *rates, const jf_sample *sample, JF_REAL *memory) {
    *memory = sample->width > 0 ? rates->memory : rates->memory * 0 + 1;
    for (int span = 4; (float)span < sample->width && span < 1024; span *= 2)
        *memory *= *memory;
}

/* A change of slope with variance b, spread evenly over a gap h, adds b [h^2/3, h/2; h/2, 1]. */
JF_INLINE void jf_advance(jf_state *s, const jf_rates *rates, const jf_sample *sample,
                          bool correlated) {
    const double h = sample->step;
    const JF_REAL bend = rates->rough * sample->rough + (double)sample->bend;
    JF_REAL c0 = s->p00 + h * s->p01 + (bend * (h * h * (1.0 / 3)) + (double)sample->jump);
    JF_REAL c1 = s->p01 + h * s->p11;
    s->signal += h * s->slope;
    if (correlated) {
        JF_REAL memory;
        jf_gap_memory(rates, sample, &memory);
        const JF_REAL fade = memory - 1;
        const JF_REAL fresh = (1 - memory * memory) * rates->drift * sample[1].noise;
        const JF_REAL c2 = s->p02 + h * s->p12 + fade * s->p22;
        c0 += fade * (s->p02 + c2) + fresh;
        c1 += fade * s->p12;
        s->signal += fade * s->drift;
        s->drift *= memory;
        s->p02 = memory * c2 + fresh;
        s->p12 *= memory;
        s->p22 = memory * memory * s->p22 + fresh;
    }
    s->p00 = c0 + h * c1;
    s->p01 = c1 + bend * (h / 2);
    s->p11 += bend;
}

#endif
