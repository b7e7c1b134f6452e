#include "stream/bank.h"

#include "core/order.h"
#include "model/filter.h"
#include "stream/tuning.h"

#include <string.h>

static const jf_lane_tuning tunings[JF_STEADY] = JF_LANE_TUNINGS;

static jf_dynamics dynamics_of(size_t lane) {
    const double reach = tunings[lane].reach;
    const double correlation = tunings[lane].correlation;
    return (jf_dynamics){.trend = reach > 0 ? JF_BENDING : JF_FLAT,
                         .colour = correlation > 0 ? JF_FADING : JF_WHITE,
                         .roughness = reach > 0 ? -4 * log10(reach) : 0,
                         .strength = tunings[lane].strength,
                         .memory = correlation > 0 ? -log10(-log(correlation)) : 0};
}

void jf_start_bank(jf_bank *bank, double y, double sharpness) {
    *bank = (jf_bank){.carried_step = -1};
    const jf_sample sample = {.y = y, .pace = 1, .white = 1, .loudness = 1};
    const jf_regime plain = {.calm = 1, .coloured = 1};
    for (size_t lane = 0; lane < JF_BANK_LANES; lane++) {
        const jf_dynamics dynamics = dynamics_of(lane % JF_STEADY);
        const jf_rates rates = jf_rates_of(&dynamics);
        jf_state state;
        jf_gain gain;
        jf_first_state(&rates, &sample, (jf_start){y, 0}, &state, JF_BANK_TREND, JF_BANK_NOISE);
        jf_predict(&state, &rates, &plain, &sample, &gain, JF_BANK_TREND, JF_BANK_NOISE);
        jf_observe(&state, &gain, JF_BANK_STATES);
        /* The first slope is no freer than the noise, or flat lanes would start far ahead. */
        state.covariance[1][1] = rates.sloped;
        for (int i = 0; i < JF_BANK_STATES; i++) {
            bank->lanes[JF_LEVEL + i][lane] = state.mean[i];
            for (int j = i; j < JF_BANK_STATES; j++)
                bank->lanes[jf_covariance_field(i, j)][lane] = state.covariance[i][j];
        }
        bank->lanes[JF_SHARPNESS][lane] = sharpness;
        bank->lanes[JF_KEPT][lane] = 1;
        bank->lanes[JF_RATE_WHITE][lane] = rates.white;
        bank->lanes[JF_RATE_VARIANCE][lane] = rates.variance[2];
        bank->lanes[JF_RATE_FADE][lane] = rates.fade[2];
        bank->lanes[JF_RATE_BENDING][lane] = rates.bending;
        bank->lanes[JF_WEIGHT][lane] = lane < JF_STEADY ? 1.0 / JF_STEADY : 0;
    }
}

static size_t largest(const double *values, size_t count) {
    size_t best = 0;
    double most = values[0];
    for (size_t k = 1; k < count; k++) {
        best = values[k] > most ? k : best;
        most = jf_max(values[k], most);
    }
    return best;
}

size_t jf_best_candidate(const jf_bank *bank, size_t barred) {
    double odds[JF_CANDIDATES];
    memcpy(odds, &bank->lanes[JF_ODDS][JF_STEADY], sizeof odds);
    odds[barred - JF_STEADY] = 0;
    return JF_STEADY + largest(odds, JF_CANDIDATES);
}

double jf_jump_chance(const jf_bank *bank) { return tunings[bank->leader].chance; }

/* A lane goes on from another's state, less the slope or coloured noise if it has none. */
static void take_over(jf_bank *bank, size_t lane, size_t source) {
    const bool has[] = {true, bank->lanes[JF_RATE_BENDING][lane] > 0,
                        bank->lanes[JF_RATE_VARIANCE][lane] > 0};
    JF_EACH(i, JF_BANK_STATES) {
        bank->lanes[JF_LEVEL + i][lane] = has[i] ? bank->lanes[JF_LEVEL + i][source] : 0;
        JF_EACH(j, i + 1) {
            double *covariances = bank->lanes[jf_covariance_field(i, j)];
            covariances[lane] = has[i] && has[j] ? covariances[source] : 0;
        }
    }
    bank->lanes[JF_SHARPNESS][lane] = bank->lanes[JF_SHARPNESS][source];
}

void jf_hand_over(jf_bank *bank) {
    double *weights = bank->lanes[JF_WEIGHT];
    double total = 0;
    for (size_t lane = 0; lane < JF_STEADY; lane++) {
        weights[lane] *= 1 - tunings[lane].toll;
        total += weights[lane];
    }
    for (size_t lane = 0; lane < JF_STEADY; lane++)
        weights[lane] /= total;
    bank->leader = largest(weights, JF_STEADY);
    const double offer = JF_SWITCH_CHANCE * weights[bank->leader];
    for (size_t lane = 0; lane < JF_STEADY; lane++) {
        if (weights[lane] >= offer)
            continue;
        take_over(bank, lane, bank->leader);
        weights[lane] = offer;
    }
}

void jf_adopt_candidate(jf_bank *bank, size_t candidate) {
    double *weights = bank->lanes[JF_WEIGHT];
    for (size_t lane = 0; lane < JF_STEADY; lane++) {
        take_over(bank, lane, candidate);
        weights[lane] = jf_max(weights[lane], JF_AFTER_JUMP_CHANCE);
    }
    /* It may have been the start of a ramp, which the last and supplest lane is left free to climb.
     */
    const double size = bank->lanes[JF_SIZE][candidate] * bank->lanes[JF_SHARPNESS][candidate];
    bank->lanes[jf_covariance_field(1, 1)][JF_STEADY - 1] += jf_min(size * size, JF_DIFFUSE);
    for (size_t lane = JF_STEADY; lane < JF_BANK_LANES; lane++)
        weights[lane] = bank->lanes[JF_ODDS][lane] = 0;
}

void jf_sharpen_bank(jf_bank *bank, double factor) {
    for (size_t lane = 0; lane < JF_BANK_LANES; lane++)
        bank->lanes[JF_SHARPNESS][lane] *= factor;
}

static double noise_in_units(const jf_bank *bank, size_t lane) {
    return sqrt(bank->lanes[JF_RATE_WHITE][lane] + bank->lanes[JF_RATE_VARIANCE][lane]);
}

void jf_fix_noise(jf_bank *bank, double noise) {
    for (size_t lane = 0; lane < JF_STEADY; lane++)
        bank->lanes[JF_SHARPNESS][lane] = noise_in_units(bank, lane) / noise;
}

void jf_stretch_bank(jf_bank *bank, double factor) {
    for (size_t lane = 0; lane < JF_BANK_LANES; lane++) {
        bank->lanes[JF_SLOPE][lane] *= factor;
        bank->lanes[JF_SHARED + 1][lane] *= factor;
        for (int i = 0; i < JF_BANK_STATES; i++)
            bank->lanes[jf_covariance_field(1, i)][lane] *= i == 1 ? factor * factor : factor;
    }
}

static double weight_of(const jf_bank *bank, size_t lane) {
    return bank->lanes[lane < JF_STEADY ? JF_WEIGHT : JF_ODDS][lane];
}

jf_estimate jf_estimate_of(const jf_bank *bank) {
    const double *levels = bank->lanes[JF_LEVEL];
    double total = 0;
    double shift = 0;
    double square = 0;
    double noise = 0;
    for (size_t lane = 0; lane < JF_BANK_LANES; lane++) {
        const double weight = weight_of(bank, lane);
        const double deviation = 1 / bank->lanes[JF_SHARPNESS][lane];
        const double apart = levels[lane] - levels[bank->leader];
        total += weight;
        shift += weight * apart;
        square +=
            weight * (apart * apart + bank->lanes[JF_COVARIANCE][lane] * deviation * deviation);
        noise += weight * deviation * noise_in_units(bank, lane);
    }
    shift /= total;
    return (jf_estimate){.level = levels[bank->leader] + shift,
                         .level_error = sqrt(jf_max(square / total - shift * shift, 0)),
                         .noise = noise / total};
}
