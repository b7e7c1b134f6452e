/* A smoother keeps the share C / (C + N) of a wave, where C and N are the spectra of the curve and
 * of the noise. Frequencies are in radians per typical gap. */
#include "model/smoothing.h"

#include "core/order.h"
#include "model/tuning.h"

#include <math.h>

enum { HALVINGS = 40 };

/* In spans of x. The trend is then a straight line. */
#define LONGEST_SMOOTHING 4.0
/* In gaps. The curve then all but passes through every sample, and a shorter length would
 * only widen its band between them. */
#define SHORTEST_SMOOTHING 0.2

void jf_find_slow_noise(const jf_model *model, double *slow) {
    const jf_track *track = model->track;
    const jf_rates rates = jf_rates_of(&model->dynamics);
    const double fastest = 1 / jf_min(JF_SLOW_NOISE, (double)track->places / JF_SLOW_NOISE);
    /* What the replicates at each of a few x share is the curve's value there. */
    const bool few_groups = !track->grouped && jf_density(track) >= 2;
    for (int k = 0; k < 3; k++)
        slow[k] = track->trend == JUMPFIT_TREND_SMOOTH && (k == 2 || rates.all_seen > 0) &&
                  (few_groups || (rates.spin[0] == 0 && rates.fade[k] < fastest));
}

/* Of the noise states that have a share of 1. */
static double coloured_spectrum(const jf_rates *rates, const double *shares, double frequency) {
    const double squared = frequency * frequency;
    if (rates->spin[0] != 0) {
        const double a = rates->spin[0] * rates->spin[0];
        const double b = rates->spin[1] * rates->spin[1];
        return shares[2] * 2 * rates->fade[0] * rates->variance[2] * a * b /
               (pow(rates->fade[0] * (b - squared), 2) + squared * pow(a + b - squared, 2));
    }
    double sum = 0;
    for (int k = 0; k < 3; k++)
        sum += shares[k] * 2 * rates->fade[k] * rates->variance[k] /
               (rates->fade[k] * rates->fade[k] + squared);
    return sum;
}

double jf_smoothing_of(const jf_model *model) {
    const jf_track *track = model->track;
    const jf_rates rates = jf_rates_of(&model->dynamics);
    double slow[3];
    jf_find_slow_noise(model, slow);
    const double fast[] = {1 - slow[0], 1 - slow[1], 1 - slow[2]};
    const double white = rates.white / jf_density(track);
    double kept = LONGEST_SMOOTHING * track->series->x_span / track->x_unit;
    double lost = SHORTEST_SMOOTHING;
    for (int k = 0; k < HALVINGS; k++) {
        const double length = sqrt(kept * lost);
        const double squared = length * length;
        const double curve = squared * squared * (rates.bending + squared * rates.curving) +
                             coloured_spectrum(&rates, slow, 1 / length);
        *(curve > white + coloured_spectrum(&rates, fast, 1 / length) ? &kept : &lost) = length;
    }
    return kept * track->x_unit;
}

void jf_impose_smoothing(jf_model *model, double smoothing) {
    jf_dynamics *dynamics = &model->dynamics;
    const jf_rates old = jf_rates_of(dynamics);
    const double length =
        jf_min(jf_max(smoothing / model->track->x_unit, SHORTEST_SMOOTHING), JF_WIDEST_SPAN);
    const double noise = old.white / jf_density(model->track) +
                         coloured_spectrum(&old, (const double[]){1, 1, 1}, 1 / length);
    const double order = dynamics->trend == JF_CURVING ? 6 : 4;
    const double own = jf_smoothing_of(model);
    dynamics->trend = dynamics->trend == JF_FLAT ? JF_BENDING : dynamics->trend;
    dynamics->roughness = jf_roughness(length * pow((old.white + old.spare) / noise, 1 / order));
    /* The unit of variance holds the trend's walk too. */
    const double unit = old.white / jf_rates_of(dynamics).white;
    model->variance *= unit;
    for (int k = 0; k < JF_REGIMES; k++)
        model->regimes[k].bending *= pow(jf_min(own / smoothing, 1), 4) / unit;
    for (size_t slot = 1; slot < model->slots; slot++)
        model->events[slot].bend /= unit;
}
