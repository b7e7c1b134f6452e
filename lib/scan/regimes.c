#include "scan/regimes.h"

#include "core/order.h"
#include "model/lanes.h"

enum { FIRST_ROUGH = 3 };

static void list_regimes(jf_model *model) {
    const jf_dynamics *dynamics = &model->dynamics;
    const bool coloured = dynamics->colour != JF_WHITE;
    model->regimes[1] = (jf_regime){JF_CALMER, 0, 1};
    model->regimes[2] = (jf_regime){coloured ? 1 : JF_CALMER * JF_CALMER, 0, !coloured};
    /* Evenly in the logarithm, from well above the trend's own roughness. */
    const double lowest =
        jf_clamp(dynamics->roughness + JF_REGIME_LEAD, jf_roughness(JF_LONGEST_PULSE / 2.0), 0);
    const double on_top = model->track->trend == JUMPFIT_TREND_SMOOTH;
    for (int k = FIRST_ROUGH; k < JF_LANES; k++) {
        const double share = (double)(k - FIRST_ROUGH) / (JF_LANES - 1 - FIRST_ROUGH);
        model->regimes[k] =
            (jf_regime){1, on_top * pow(10, lowest + share * (JF_ROUGHEST_REGIME - lowest)), 1};
    }
}

static jf_rates rates_in(jf_rates rates, const jf_regime *regime) {
    rates.bending = rates.bending * regime->calm + regime->bending;
    rates.curving *= regime->calm;
    rates.white += rates.spare * (1 - regime->coloured);
    for (int k = 0; k < 3; k++)
        rates.fade[k] *= regime->coloured;
    for (int k = 0; k < 2; k++)
        rates.spin[k] *= regime->coloured;
    return rates;
}

bool jf_fit_regimes(jf_search *search) {
    jf_model *model = &search->model;
    const size_t count = search->track.count;
    bool unusual = false;
    /* A rigid trend in white noise is the same in every regime. */
    const bool rigid =
        search->track.trend != JUMPFIT_TREND_SMOOTH && model->dynamics.colour == JF_WHITE;
    for (size_t i = 0; i < count; i++) {
        unusual |= model->samples[i].regime > 0;
        model->samples[i].regime = 0;
    }
    if (rigid)
        return unusual;
    list_regimes(model);
    const jf_start start = jf_start_at(model, 0);
    const jf_rates rates = jf_rates_of(&model->dynamics);
    jf_lanes lanes = {.form = jf_form_of(&model->dynamics),
                      .end = count,
                      .level = start.level,
                      .slope = start.slope,
                      .handovers = (jf_handover *)search->scratch};
    for (int k = 0; k < JF_LANES; k++) {
        lanes.rates[k] = rates_in(rates, &model->regimes[k]);
        lanes.prices[k] = jf_regime_price(&search->track, k);
        lanes.costs[k] = k == 0 ? 0 : lanes.prices[k] / 2;
    }
    JF_CHOOSE_KERNEL(jf_filter_lanes, search->track.kernel)(model, &lanes);

    const size_t blocks = (count + JF_RELAY_BLOCK - 1) / JF_RELAY_BLOCK;
    uint8_t regime = lanes.handovers[blocks - 1].best;
    for (size_t block = blocks; block-- > 0;) {
        if (lanes.handovers[block].takers >> regime & 1)
            regime = lanes.handovers[block].best;
        const size_t end = jf_min_size((block + 1) * JF_RELAY_BLOCK, count);
        for (size_t i = block * JF_RELAY_BLOCK; regime > 0 && i < end; i++)
            model->samples[i].regime = regime;
        unusual |= regime > 0;
    }
    search->has_regimes |= unusual;
    return unusual;
}
