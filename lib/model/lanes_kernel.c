#include "model/lanes.h"

#include "model/reals.h"

#include <string.h>

/* The lanes go in groups of one register each. */
enum { GROUPS = JF_LANES / WIDTH };

typedef int64_t words __attribute__((vector_size(WIDTH * sizeof(double))));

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

typedef struct group {
    jf_state state;
    totals totals;
    reals costs, prices;
} group;

/* The logarithm of a mantissa 1 + u is a cubic in u to within 1e-3. */
JF_INLINE void book_cost(group *own, double precision) {
    const totals *t = &own->totals;
    const reals u = t->mantissa - 1;
    own->costs += (t->squares * precision + M_LN2 * __builtin_convertvector(t->exponent, reals) +
                   u * (0.9862 + u * (-0.4056 + u * 0.1125))) /
                  2;
}

/* Books a block's cost, and lets the lanes that have fallen behind take over the best one's state.
 */
JF_INLINE jf_handover hand_over(group *groups, double precision, int states) {
    jf_handover handover = {0};
    double least = INFINITY;
    JF_EACH(g, GROUPS) {
        book_cost(&groups[g], precision);
        for (int k = 0; k < WIDTH; k++) {
            const bool better = groups[g].costs[k] < least && groups[g].totals.unsound[k] >= 0;
            handover.best = better ? (uint8_t)(g * WIDTH + k) : handover.best;
            least = better ? groups[g].costs[k] : least;
        }
    }
    jf_state best;
    const reals zero = {0};
    JF_EACH(g, GROUPS) JF_EACH(i, states) {
        if (g > 0 && g != handover.best / WIDTH)
            continue;
        const jf_state *s = &groups[g].state;
        best.mean[i] = zero + s->mean[i][handover.best % WIDTH];
        JF_EACH(j, i + 1) best.covariance[j][i] = zero + s->covariance[j][i][handover.best % WIDTH];
    }
#define TAKE(own, other) (reals)(((words)(own)&stays) | ((words)(other) & ~stays))
    JF_EACH(g, GROUPS) {
        group *own = &groups[g];
        jf_state *s = &own->state;
        const reals offer = least + own->prices;
        const words stays = (own->costs <= offer) & (own->totals.unsound >= 0);
        for (int k = 0; k < WIDTH; k++)
            handover.takers |= (uint8_t)(~stays[k] & (1 << (g * WIDTH + k)));
        own->costs = TAKE(own->costs, offer);
        JF_EACH(i, states) {
            s->mean[i] = TAKE(s->mean[i], best.mean[i]);
            JF_EACH(j, i + 1)
            s->covariance[j][i] = TAKE(s->covariance[j][i], best.covariance[j][i]);
        }
        jf_mirror(s, states);
        own->totals = (totals){.mantissa = zero + 1};
    }
    return handover;
}

JF_INLINE void run(const jf_model *model, jf_lanes *lanes, const lane_rates *rates, int trend,
                   int noise, bool apart) {
    group groups[GROUPS];
    jf_carry carries[GROUPS];
    JF_EACH(g, GROUPS) {
        jf_first_state(&rates[g], &model->samples[lanes->begin],
                       (jf_start){lanes->level, lanes->slope}, &groups[g].state, trend, noise);
        carries[g] = (jf_carry){.step = -1, .apart = apart};
        groups[g].totals = (totals){.mantissa = (reals){0} + 1};
        memcpy(&groups[g].costs, &lanes->costs[(size_t)g * WIDTH], sizeof(reals));
        memcpy(&groups[g].prices, &lanes->prices[(size_t)g * WIDTH], sizeof(reals));
    }
    jf_handover *handovers = lanes->handovers;
    const size_t end = lanes->end;
    size_t observed = 0;
    size_t jumps = 0;
    for (size_t i = lanes->begin; i < end; i++) {
        const jf_sample *sample = &model->samples[i];
        const jf_regime *regime = &model->regimes[sample->regime];
        jumps += sample->slot > 0 && jf_has_jump(model, i);
        observed += sample->label != JF_WILD;
        JF_EACH(g, GROUPS) {
            jf_state *s = &groups[g].state;
            jf_advance(s, &rates[g], regime, model->events, sample, &carries[g], trend, noise);
            if (sample->label == JF_WILD)
                continue;
            jf_gain gain;
            jf_predict(s, &rates[g], regime, sample, &gain, trend, noise);
            jf_observe(s, &gain, trend + noise);
            add_sample(&groups[g].totals, &gain);
        }
        if (handovers && ((i + 1) % JF_RELAY_BLOCK == 0 || i + 1 == end))
            handovers[i / JF_RELAY_BLOCK] = hand_over(groups, 1 / model->variance, trend + noise);
    }
    lanes->observed = (double)observed;
    lanes->jumps = (double)jumps;
    JF_EACH(g, GROUPS) for (int k = 0; k < WIDTH; k++) {
        const totals t = groups[g].totals;
        lanes->costs[g * WIDTH + k] = groups[g].costs[k];
        lanes->squares[g * WIDTH + k] = t.squares[k];
        lanes->log_det[g * WIDTH + k] =
            t.unsound[k] < 0 ? INFINITY : log(t.mantissa[k]) + M_LN2 * (double)t.exponent[k];
    }
}

void JF_KERNEL(jf_filter_lanes)(const jf_model *model, jf_lanes *lanes) {
    double by_lane[JF_LANES][RATES];
    double by_rate[GROUPS][RATES][WIDTH];
    lane_rates rates[GROUPS];
    memcpy(by_lane, lanes->rates, sizeof by_lane);
    for (int lane = 0; lane < JF_LANES; lane++)
        for (int k = 0; k < RATES; k++)
            by_rate[lane / WIDTH][k][lane % WIDTH] = by_lane[lane][k];
    memcpy(rates, by_rate, sizeof rates);
#define RUN(trend, noise, apart) run(model, lanes, rates, trend, noise, apart)
    JF_WITH_FORM(lanes->form, RUN);
    jf_spend(model->track, lanes->end - lanes->begin);
}
