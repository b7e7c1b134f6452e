#include "model/lanes.h"

#include <string.h>

/* No vector crosses a call, so how one would be passed does not matter. */
#pragma GCC diagnostic ignored "-Wpsabi"

typedef double reals __attribute__((vector_size(JF_LANES * sizeof(double))));
typedef int64_t words __attribute__((vector_size(JF_LANES * sizeof(double))));

typedef struct lane_rates {
    JF_RATE_FIELDS(reals)
} lane_rates;

#define JF_REAL reals
#define JF_RATES lane_rates
#include "model/filter.h"

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023, RATES = sizeof(jf_rates) / sizeof(double) };
#define MANTISSA (((int64_t)1 << MANTISSA_BITS) - 1)
#define EXPONENT_OF_ONE ((int64_t)EXPONENT_BIAS << MANTISSA_BITS)

/* The product of the variances, kept as mantissa and exponent, replaces a logarithm per sample. */
typedef struct totals {
    reals squares, mantissa;
    words exponent;
    words unsound; /* negative once a variance was, which means that the digits ran out */
} totals;

JF_INLINE void add_sample(totals *t, const jf_gain *gain) {
    const words bits = (words)(t->mantissa * gain->variance);
    t->squares += gain->error * gain->error * gain->precision;
    t->unsound |= bits;
    t->exponent += (bits >> MANTISSA_BITS) - EXPONENT_BIAS;
    t->mantissa = (reals)((bits & MANTISSA) | EXPONENT_OF_ONE);
}

/* Books a block's cost, and lets the lanes that have fallen behind take over the best one's state.
 * The logarithm of a mantissa 1 + u is a cubic in u to within 1e-3. */
JF_INLINE jf_handover hand_over(totals *t, jf_state *s, reals *costs, const reals *prices,
                                double precision, int states) {
    const reals u = t->mantissa - 1;
    *costs += (t->squares * precision + M_LN2 * __builtin_convertvector(t->exponent, reals) +
               u * (0.9862 + u * (-0.4056 + u * 0.1125))) /
              2;
    jf_handover handover = {0};
    double least = INFINITY;
    for (int k = 0; k < JF_LANES; k++) {
        const bool better = (*costs)[k] < least && t->unsound[k] >= 0;
        handover.best = better ? (uint8_t)k : handover.best;
        least = better ? (*costs)[k] : least;
    }
    const reals offer = least + *prices;
    const words stays = (*costs <= offer) & (t->unsound >= 0);
    for (int k = 0; k < JF_LANES; k++)
        handover.takers |= (uint8_t)(~stays[k] & (1 << k));
#define TAKE(own, other) (reals)(((words)(own)&stays) | ((words)(other) & ~stays))
    const reals zero = {0};
    *costs = TAKE(*costs, offer);
    JF_EACH(i, states) {
        s->mean[i] = TAKE(s->mean[i], zero + s->mean[i][handover.best]);
        JF_EACH(j, i + 1)
        s->covariance[j][i] = TAKE(s->covariance[j][i], zero + s->covariance[j][i][handover.best]);
    }
    jf_mirror(s, states);
    *t = (totals){.mantissa = zero + 1};
    return handover;
}

JF_INLINE void run(const jf_model *model, jf_lanes *lanes, const lane_rates *rates, int trend,
                   int noise) {
    jf_state s;
    jf_first_state(rates, &model->samples[lanes->begin], (jf_start){lanes->level, lanes->slope}, &s,
                   trend, noise);
    jf_carry carry = {.step = -1};
    totals t = {.mantissa = (reals){0} + 1};
    reals costs;
    reals prices;
    memcpy(&costs, lanes->costs, sizeof costs);
    memcpy(&prices, lanes->prices, sizeof prices);
    jf_handover *handovers = lanes->handovers;
    const size_t end = lanes->end;
    size_t observed = 0;
    size_t jumps = 0;
    for (size_t i = lanes->begin; i < end; i++) {
        const jf_sample *sample = &model->samples[i];
        jf_advance(&s, rates, model, sample, &carry, trend, noise);
        jumps += sample->slot > 0 && jf_has_jump(model, i);
        if (sample->label != JF_WILD) {
            jf_gain gain;
            jf_predict(&s, rates, model, sample, &gain, trend, noise);
            jf_observe(&s, &gain, trend + noise);
            add_sample(&t, &gain);
            observed++;
        }
        if (handovers && ((i + 1) % JF_RELAY_BLOCK == 0 || i + 1 == end))
            handovers[i / JF_RELAY_BLOCK] =
                hand_over(&t, &s, &costs, &prices, 1 / model->variance, trend + noise);
    }
    memcpy(lanes->costs, &costs, sizeof costs);
    lanes->observed = (double)observed;
    lanes->jumps = (double)jumps;
    for (int k = 0; k < JF_LANES; k++) {
        lanes->squares[k] = t.squares[k];
        lanes->log_det[k] =
            t.unsound[k] < 0 ? INFINITY : log(t.mantissa[k]) + M_LN2 * (double)t.exponent[k];
    }
}

void JF_KERNEL(jf_filter_lanes)(const jf_model *model, jf_lanes *lanes) {
    double by_lane[JF_LANES][RATES];
    double by_rate[RATES][JF_LANES];
    lane_rates rates;
    memcpy(by_lane, lanes->rates, sizeof by_lane);
    for (int k = 0; k < RATES * JF_LANES; k++)
        by_rate[k / JF_LANES][k % JF_LANES] = by_lane[k % JF_LANES][k / JF_LANES];
    memcpy(&rates, by_rate, sizeof rates);
#define RUN(trend, noise) run(model, lanes, &rates, trend, noise)
    JF_WITH_FORM(lanes->form, RUN);
}
