/* One step of the Kalman filter, written once for any form, and for one model or a vector of them.
 *
 * To get the vector copy, define JF_REAL as a vector of doubles and JF_RATES as a struct of
 * JF_RATE_FIELDS(JF_REAL) first. The state is level, slope, perhaps curvature, and then the noise:
 * none, the last of its three states, or all of them. `trend` and `noise` count them, and are
 * constants at every call. */
#ifndef JF_MODEL_FILTER_H
#define JF_MODEL_FILTER_H

#include "model/carry.h"
#include "model/model.h"

#include <math.h>

/* The first level and slope have this many times the noise's variance, so they are free. */
#define JF_DIFFUSE 1e5

typedef struct jf_state {
    JF_REAL mean[JF_MAX_STATES];
    JF_REAL covariance[JF_MAX_STATES][JF_MAX_STATES];
} jf_state;

/* What observing a sample leaves for the backward pass. */
typedef struct jf_gain {
    JF_REAL error, variance, precision; /* of its prediction */
    JF_REAL shared[JF_MAX_STATES];      /* the prediction's covariance with the state */
} jf_gain;

/* Where the filter starts. */
typedef struct jf_start {
    double level, slope;
} jf_start;

/* Where the noise is white, its states stand still. */
JF_INLINE void jf_update_carry(const JF_RATES *rates, const jf_regime *regime,
                               const jf_sample *sample, int noise, jf_carry *carry) {
    const double step = sample->step * regime->coloured;
    if (noise > 0 && !(fabs(step - carry->step) <= 1e-6 * step))
        jf_carry_over(rates, step, noise, carry);
}

/* v = F v, for the transition F over a gap h. */
JF_INLINE void jf_transit(JF_REAL *v, double h, const jf_carry *carry, int trend, int noise) {
    v[0] += h * v[1];
    if (trend == 3) {
        v[0] += h * h / 2 * v[2];
        v[1] += h * v[2];
    }
    if (noise == 1 || (noise == 3 && carry->apart)) {
        JF_EACH(k, noise) v[trend + k] *= carry->kept[3 - noise + k][3 - noise + k];
    } else if (noise == 3) {
        const JF_REAL z[] = {v[trend], v[trend + 1], v[trend + 2]};
        JF_EACH(k, 3)
        v[trend + k] =
            carry->kept[k][0] * z[0] + carry->kept[k][1] * z[1] + carry->kept[k][2] * z[2];
    }
}

/* H v: the part of y that a state stands for. */
JF_INLINE JF_REAL jf_seen(const JF_REAL *v, const JF_RATES *rates, int trend, int noise) {
    if (noise == 3)
        return (v[0] + v[trend + 2]) + rates->all_seen * (v[trend] + v[trend + 1]);
    return noise == 1 ? v[0] + v[trend] : v[0];
}

JF_INLINE void jf_mirror(jf_state *s, int states) {
    JF_EACH(i, states) JF_EACH(j, i) s->covariance[i][j] = s->covariance[j][i];
}

JF_INLINE void jf_add_stationary(jf_state *s, const JF_RATES *rates, double factor, int trend,
                                 int noise) {
    JF_EACH(k, noise)
    s->covariance[trend + k][trend + k] += factor * rates->variance[3 - noise + k];
}

JF_INLINE void jf_first_state(const JF_RATES *rates, const jf_sample *sample, jf_start start,
                              jf_state *s, int trend, int noise) {
    const JF_REAL zero = {0};
    const double per_gap = (double)sample->pace * sample->pace * sample->loudness;
    JF_EACH(i, trend + noise) {
        s->mean[i] = zero;
        JF_EACH(j, trend + noise) s->covariance[i][j] = zero;
    }
    s->mean[0] += start.level;
    s->mean[1] += start.slope * rates->sloped;
    s->covariance[0][0] = JF_DIFFUSE * sample->loudness *
                          (1 + rates->variance[0] + rates->variance[1] + rates->variance[2]);
    s->covariance[1][1] = JF_DIFFUSE * per_gap * rates->sloped;
    if (trend == 3)
        s->covariance[2][2] = rates->first_curvature * (per_gap * sample->pace * sample->pace);
    jf_add_stationary(s, rates, sample->loudness, trend, noise);
}

/* The covariance that the walks of the slope and the curvature add over a gap h. */
JF_INLINE void jf_add_walks(jf_state *s, const JF_RATES *rates, const jf_sample *sample,
                            const jf_regime *regime, int trend) {
    const double h = sample->step;
    const double squared_pace = (double)sample->pace * sample->pace;
    const double amount = h * sample->pace * squared_pace * sample->loudness;
    const JF_REAL bend = (rates->bending * regime->calm + regime->bending) * amount;
    s->covariance[0][0] += bend * (h * h * (1.0 / 3));
    s->covariance[0][1] += bend * (h / 2);
    s->covariance[1][1] += bend;
    if (trend == 3) {
        const JF_REAL curve = rates->curving * (regime->calm * amount * squared_pace);
        s->covariance[0][0] += curve * (h * h * h * h * (1.0 / 20));
        s->covariance[0][1] += curve * (h * h * h * (1.0 / 8));
        s->covariance[0][2] += curve * (h * h * (1.0 / 6));
        s->covariance[1][1] += curve * (h * h * (1.0 / 3));
        s->covariance[1][2] += curve * (h / 2);
        s->covariance[2][2] += curve;
    }
}

/* The variance of a bend's place within its gap. A hole in the record gives it no more room than a
 * gap of two, or any jump there could pass for a kink. */
static inline double jf_play_of_a_bend(const jf_sample *sample) {
    const double room = sample->step * sample->pace < 2 ? sample->step : 2 / sample->pace;
    return room * room / 12;
}

/* A bend b at a distance u before the sample also moves the level by b u. */
JF_INLINE void jf_add_event(jf_state *s, const JF_RATES *rates, const jf_sample *sample,
                            const jf_event *event, int trend) {
    const double u = event->lever * sample->step;
    s->mean[0] += event->push;
    s->covariance[0][0] += event->variance + event->bend * (u * u + jf_play_of_a_bend(sample));
    s->covariance[0][1] += event->bend * u;
    s->covariance[1][1] += event->bend;
    if (trend == 3 && event->bend > 0)
        s->covariance[2][2] += rates->first_curvature * (pow(sample->pace, 4) * sample->loudness);
}

/* Moves the state over the gap before a sample. With a stationary covariance S, the noise's
 * covariance becomes F (P - S) F' + S. */
JF_INLINE void jf_advance(jf_state *s, const JF_RATES *rates, const jf_regime *regime,
                          const jf_event *events, const jf_sample *sample, jf_carry *carry,
                          int trend, int noise) {
    const int states = trend + noise;
    const double stationary = sample->loudness;
    jf_update_carry(rates, regime, sample, noise, carry);
    jf_transit(s->mean, sample->step, carry, trend, noise);
    jf_add_stationary(s, rates, -stationary, trend, noise);
    JF_REAL turned[JF_MAX_STATES][JF_MAX_STATES];
    JF_EACH(i, states) {
        jf_transit(s->covariance[i], sample->step, carry, trend, noise);
        JF_EACH(j, states) turned[j][i] = s->covariance[i][j];
    }
    JF_EACH(i, states) {
        jf_transit(turned[i], sample->step, carry, trend, noise);
        JF_EACH(j, states) s->covariance[i][j] = turned[i][j];
    }
    jf_add_stationary(s, rates, stationary, trend, noise);
    jf_add_walks(s, rates, sample, regime, trend);
    if (sample->slot > 0)
        jf_add_event(s, rates, sample, &events[sample->slot], trend);
    jf_mirror(s, states);
}

JF_INLINE void jf_predict(const jf_state *s, const JF_RATES *rates, const jf_regime *regime,
                          const jf_sample *sample, jf_gain *gain, int trend, int noise) {
    JF_REAL white = rates->white;
    if (noise > 0)
        white += rates->spare * (1 - regime->coloured);
    JF_EACH(i, trend + noise) gain->shared[i] = jf_seen(s->covariance[i], rates, trend, noise);
    gain->error = sample->y - jf_seen(s->mean, rates, trend, noise);
    gain->variance = jf_seen(gain->shared, rates, trend, noise) +
                     white * ((double)sample->loudness * sample->white);
    gain->precision = 1 / gain->variance;
}

/* The factor on the diagonal keeps the covariance positive when a huge variance cancels in it. */
JF_INLINE void jf_observe(jf_state *s, const jf_gain *gain, int states) {
    JF_EACH(i, states) {
        s->mean[i] += gain->shared[i] * gain->error * gain->precision;
        s->covariance[i][i] *= 1 + 1e-14;
        JF_EACH(j, states)
        s->covariance[i][j] -= gain->shared[i] * gain->shared[j] * gain->precision;
    }
    jf_mirror(s, states);
}

#endif
