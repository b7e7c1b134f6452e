#include "stream/season.h"

#include "core/order.h"
#include "model/filter.h"
#include "stream/tuning.h"

#include <string.h>

void jf_start_season(jf_season *season, double period) {
    jf_cycle *cycle = &season->cycles.each[0];
    season->cycles.count = 1;
    cycle->period = period;
    for (int k = 0; k < JF_SEASON_HARMONICS; k++) {
        cycle->harmonics[k] = (uint16_t)(k + 1);
        for (int wave = 2 * k; wave < 2 * k + 2; wave++)
            season->state.covariance[wave][wave] = JF_DIFFUSE / ((k + 1) * (k + 1));
    }
}

/* Moves the trend's filter up to the sample. */
static jf_gain predict_trend(jf_season_state *own, jf_sample *sample, jf_state *state) {
    const double reach = jf_max(JF_SEASON_REACH * sample->pace, JF_SEASON_LEAST_REACH);
    const jf_rates rates = {
        .white = 1, .sloped = 1, .bending = 1 / (reach * reach * reach * reach)};
    const jf_regime plain = {.calm = 1};
    const jf_event events[] = {{.variance = 0}, {.variance = JF_DIFFUSE * JF_DIFFUSE}};
    JF_EACH(i, 2) {
        state->mean[i] = own->trend[i];
        JF_EACH(j, 2) state->covariance[i][j] = own->trend_covariance[i][j];
    }
    if (own->samples == 0)
        jf_first_state(&rates, sample, (jf_start){sample->y, 0}, state, 2, 0);
    sample->slot = own->has_jumped > 0;
    own->has_jumped = 0;
    jf_carry carry = {.step = 0};
    jf_gain gain;
    jf_advance(state, &rates, &plain, events, sample, &carry, 2, 0);
    jf_predict(state, &rates, &plain, sample, &gain, 2, 0);
    return gain;
}

static void observe_trend(jf_season_state *own, const jf_gain *gain, jf_state *state) {
    jf_observe(state, gain, 2);
    JF_EACH(i, 2) {
        own->trend[i] = state->mean[i];
        JF_EACH(j, 2) own->trend_covariance[i][j] = state->covariance[i][j];
    }
}

/* Replaces each wave by the error that the same filter makes on it. */
static void filter_waves(jf_season_state *own, double step, const jf_gain *gain, double *waves,
                         size_t count) {
    for (size_t k = 0; k < count; k++) {
        double *trend = own->wave_trends[k];
        jf_transit(trend, step, NULL, 2, 0);
        waves[k] -= trend[0];
        JF_EACH(i, 2) trend[i] += gain->shared[i] * gain->precision * waves[k];
    }
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += a[k] * b[k];
    return sum;
}

static void add_error(jf_spread *spread, double squared, double memory) {
    spread->count = jf_min(spread->count + 1, memory);
    spread->variance += (squared - spread->variance) / spread->count;
}

/* Notes an error, and cuts it down to a few of the usual ones at this phase. That bounds what an
 * outlier can do, yet lets a recurring one be learnt. Returns how much louder than elsewhere the
 * errors have been here, as at an edge that is too sharp for the harmonics or does not keep time.
 */
static double judge_error(jf_season_state *own, double turns, double variance, double *error) {
    const double phase = jf_min(jf_max((turns - floor(turns)) * JF_PHASES, 0), JF_PHASES - 1);
    jf_spread *here = &own->phases[(size_t)phase];
    const double usual = own->spread.variance;
    const double squared = *error * *error / variance;
    if (!(usual > 0)) {
        add_error(&own->spread, squared, JF_NOISE_MEMORY);
        return 1;
    }
    /* Only earlier periods count, or a jump would excuse itself. */
    const double visit = floor(turns * JF_PHASES);
    if (visit != own->visit)
        own->loudness = jf_max(here->variance / usual - 1, 1);
    own->visit = visit;
    const double loudness = own->loudness;
    const double most = JF_SEASON_CLIP * JF_SEASON_CLIP;
    add_error(&own->spread, jf_min(squared, most * usual), JF_NOISE_MEMORY);
    add_error(here, jf_min(squared, most * most * usual * loudness), JF_SEASON_MEMORY);
    *error = copysign(sqrt(jf_min(squared, most * usual * loudness) * variance), *error);
    return loudness;
}

/* `shared` is the covariance of the coefficients with the sample. */
static void learn_coefficients(jf_season_state *own, const double *shared, size_t count,
                               double error, double variance, double pace) {
    const double precision = 1 / variance;
    const double memory = JF_SEASON_MEMORY * jf_max(pace, JF_SEASON_HARMONICS);
    /* The first period had no guard against outliers and jumps. While young, let a sample's weight
     * grow with the square of its number, so that the first ones fade fast. */
    const bool is_young = own->samples > pace && own->samples < 3 * memory;
    const double ageing = is_young ? 1 + 2 / own->samples : 1;
    for (size_t i = 0; i < count; i++) {
        own->coefficients[i] += shared[i] * error * precision;
        for (size_t j = 0; j < count; j++)
            own->covariance[i][j] =
                (own->covariance[i][j] - shared[i] * shared[j] * precision) * ageing;
        /* A walk of this variance forgets over `memory` samples. */
        own->covariance[i][i] += 2 / (memory * memory);
    }
}

jf_forecast jf_learn_season(jf_season *season, double x, double y, double white, double gap) {
    jf_season_state *own = &season->state;
    jf_cycle *cycle = &season->cycles.each[0];
    if (own->samples == 0)
        own->first_x = own->last_x = x;
    const double pace = gap > 0 ? jf_min(jf_max(cycle->period / gap, 1e-6), 1e9) : 2;
    const double turns = jf_min((x - own->first_x) / cycle->period, 1e15);
    const size_t resolved = (size_t)jf_min(jf_max(pace / 2 + 0.25, 1), JF_SEASON_HARMONICS);
    cycle->harmonic_count = jf_max_size(cycle->harmonic_count, resolved);

    double waves[JF_SEASON_WAVES];
    const size_t count = jf_waves_at(&season->cycles, turns * cycle->period, waves);
    jf_forecast forecast = {.cycle = dot(waves, own->coefficients, count)};
    jf_sample sample = {.y = y,
                        .step = jf_min((x - own->last_x) / cycle->period, JF_LONGEST_STEP / pace),
                        .pace = (float)pace,
                        .white = (float)white,
                        .loudness = 1};
    jf_state state;
    jf_gain gain = predict_trend(own, &sample, &state);
    filter_waves(own, sample.step, &gain, waves, count);
    own->last_x = x;
    own->samples++;

    double shared[JF_SEASON_WAVES] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            shared[j] += own->covariance[i][j] * waves[i];
    const double doubt = jf_max(dot(shared, waves, count), 0);
    const double whole_error = gain.error - dot(waves, own->coefficients, count);
    const double variance = gain.variance + doubt;
    double error = whole_error;
    if (turns >= 1 && doubt < JF_SEASON_DOUBT * gain.variance) {
        forecast.white = (white + doubt) * judge_error(own, turns, variance, &error);
        forecast.is_known = turns >= 2 && own->spread.count >= JF_LEAST_NOISE_COUNT;
    }
    gain.error -= whole_error - error;
    observe_trend(own, &gain, &state);
    learn_coefficients(own, shared, count, error, variance, pace);
    return forecast;
}
