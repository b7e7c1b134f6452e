#include "model/dynamics.h"

#include "core/order.h"
#include "model/carry.h"
#include "model/tuning.h"

#include <math.h>

static double power(double exponent) { return exp(M_LN10 * exponent); }

/* Sets the coloured noise up to a factor, and returns what it adds over one gap. */
static double set_colour(const jf_dynamics *dynamics, jf_rates *rates) {
    const double rate = power(-dynamics->memory);
    const double shape = dynamics->colour == JF_FADING ? 0 : power(dynamics->shape);
    if (dynamics->colour == JF_FADING) {
        *rates = (jf_rates){.variance = {0, 0, 1}, .fade = {0, 0, rate}};
    } else if (dynamics->colour == JF_FLICKER) {
        const double apart = power(1 + dynamics->stretch);
        *rates = (jf_rates){.variance = {shape * shape, shape, 1},
                            .fade = {rate / (apart * apart), rate / apart, rate},
                            .all_seen = 1};
    } else {
        /* The poles of (s^2 + 2 shape s + 1) (s + lag), in units of the rate. */
        const double fade = 2 * shape + JF_RINGING_LAG;
        const double outer = JF_RINGING_LAG / fade;
        const double inner = 1 + 2 * shape * JF_RINGING_LAG - outer;
        *rates = (jf_rates){.variance = {1, 1, 1},
                            .fade = {fade * rate, 0, 0},
                            .spin = {sqrt(inner) * rate, sqrt(outer) * rate}};
    }
    jf_carry carry = {.apart = dynamics->colour != JF_RINGING};
    jf_carry_over(rates, 1, jf_form_of(dynamics).noise, &carry);
    double fresh = 0;
    for (int k = 0; k < 3; k++) {
        const double kept =
            carry.kept[2][k] + rates->all_seen * (carry.kept[0][k] + carry.kept[1][k]);
        fresh += rates->variance[k] * ((k == 2 ? 1 : rates->all_seen) - kept * kept);
    }
    return fresh;
}

jf_rates jf_rates_of(const jf_dynamics *dynamics) {
    jf_rates rates = {0};
    const double strength = dynamics->colour == JF_WHITE ? 0 : power(dynamics->strength);
    const double fresh = dynamics->colour == JF_WHITE ? 1 : set_colour(dynamics, &rates);
    /* A walk of the k-th derivative that averages over b samples has variance b^(-2k - 2). */
    const double per_reach = dynamics->trend == JF_FLAT ? 0 : 1 / jf_reach(dynamics->roughness);
    const double bending = per_reach * per_reach * per_reach * per_reach;
    if (dynamics->trend == JF_CURVING) {
        rates.curving = bending * per_reach * per_reach;
        rates.curving /= 1 + rates.curving;
        rates.first_curvature = JF_FIRST_CURVATURE * rates.curving * (1 + 1 / per_reach);
    } else {
        rates.bending = bending / (1 + bending);
    }
    rates.sloped = dynamics->trend != JF_FLAT;
    const double noise = 1 - rates.bending - rates.curving;
    rates.white = noise / (1 + strength);
    rates.spare = noise - rates.white;
    for (int k = 0; k < 3; k++)
        rates.variance[k] *= rates.spare / fresh;
    return rates;
}

double jf_noise_variance(const jf_rates *rates, double length) {
    double sum = rates->white;
    for (int k = 0; k < 3; k++)
        sum += (k == 2 ? 1 : rates->all_seen) * rates->variance[k] *
               jf_min((rates->fade[k] + rates->spin[1]) * length / 3, 1);
    return sum;
}
