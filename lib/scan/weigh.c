#include "scan/weigh.h"

#include "core/order.h"
#include "model/regressors.h"
#include "scan/tuning.h"

/* Over a gap this wide a walking curvature would use up the digits. */
#define WIDEST_CURVING 1e3

static void constrain(const jf_search *search, jf_dynamics *d) {
    const jf_track *track = &search->track;
    const double stiffest = track->stiffest;
    if (track->trend == JUMPFIT_TREND_FLAT)
        d->trend = JF_FLAT;
    else if (track->trend != JUMPFIT_TREND_SMOOTH ||
             (d->trend == JF_CURVING && (d->colour > JF_FADING || track->widest > WIDEST_CURVING)))
        d->trend = JF_BENDING;
    if (track->trend != JUMPFIT_TREND_SMOOTH)
        d->roughness = JF_PER_DECADE * stiffest;
    else
        d->roughness =
            d->trend == JF_FLAT ? stiffest : jf_clamp(d->roughness, stiffest, JF_ROUGHEST);
    d->strength = jf_clamp(d->strength, search->pooled ? -INFINITY : -JF_STRONGEST, JF_STRONGEST);
    /* A noise level that the caller knows is one that shows from sample to sample. */
    if (track->known_variance > 0 && d->colour != JF_WHITE)
        *d = (jf_dynamics){d->trend, JF_FADING, d->roughness, d->strength, jf_min(d->memory, 1),
                           0,        0};
    const double longest = -stiffest / JF_PER_DECADE;
    if (d->colour == JF_RINGING) { /* its period is a small part of the series */
        d->memory =
            jf_clamp(d->memory, -JF_SHORTEST_MEMORY, jf_min(JF_LONGEST_RINGING, longest - 2));
        d->shape =
            jf_clamp(d->shape, search->may_ring ? JF_LEAST_DAMPING : -JF_DAMPING, JF_DAMPING);
    } else {
        d->memory = jf_clamp(d->memory, d->colour == JF_FADING ? -1 : -JF_SHORTEST_MEMORY, longest);
        d->shape = jf_clamp(d->shape, -JF_FLICKER_TILT, JF_FLICKER_TILT);
        /* The error of a straight slope comes from noise as slow as the series is long. */
        const bool straight =
            track->trend != JUMPFIT_TREND_SMOOTH && track->trend != JUMPFIT_TREND_FLAT;
        const double slowest = log10((double)track->places);
        d->stretch = straight ? jf_max((slowest - d->memory) / 2 - 1, 0) : 0;
    }
}

double jf_fresh_share(const jf_track *track, const jf_rates *rates) {
    const double noise = rates->white + rates->spare;
    const double tied = 1 - (double)(track->places + 1) / (double)track->length;
    return tied > 0 ? noise * pow(rates->white / noise, tied) : noise;
}

/* A jump's size is free, so like the first level it takes one sample's worth from the variance. */
static void conclude(const jf_model *model, const jf_rates *rates, size_t first, jf_sums sums,
                     double starts, double jumps, double fixed_variance, jf_trial *trial) {
    const jf_track *track = model->track;
    const double fitted = sums.squares / jf_max(sums.observed - starts - jumps, 1);
    trial->variance = track->known_variance > 0
                          ? track->known_variance / jf_noise_variance(rates, (double)track->places)
                          : jf_max(fitted, model->least_variance / jf_fresh_share(track, rates));
    if (fixed_variance > 0)
        trial->variance = fixed_variance;
    const double one_start =
        starts > 1 ? jf_log_likelihood(model, rates, first, (jf_sums){0}, trial->variance) : 0;
    trial->evidence = jf_log_likelihood(model, rates, first, sums, trial->variance) +
                      (starts - 1) * one_start +
                      (jumps > 0 ? jumps * log(trial->variance / model->variance) / 2 : 0) +
                      jf_dynamics_log_prior(track, &trial->dynamics);
    if (!(trial->evidence < INFINITY && trial->variance < INFINITY))
        *trial = (jf_trial){trial->dynamics, model->variance, -INFINITY};
}

static int weigh(const jf_search *search, const jf_model *model, size_t begin, size_t end,
                 double fixed_variance, jf_trial *trials, int count) {
    const size_t length = model->track->count;
    jf_lanes lanes = {.form = {.trend = 2}};
    for (int k = 0; k < JF_LANES; k++) {
        if (k < count)
            constrain(search, &trials[k].dynamics);
        const jf_form form = jf_form_of(&trials[k < count ? k : 0].dynamics);
        lanes.rates[k] = k < count ? jf_rates_of(&trials[k].dynamics) : lanes.rates[0];
        lanes.form.trend = form.trend > lanes.form.trend ? form.trend : lanes.form.trend;
        lanes.form.noise = form.noise > lanes.form.noise ? form.noise : lanes.form.noise;
        lanes.form.spins |= form.spins;
    }
    const size_t starts =
        end == 0 && length > JF_LONG_SERIES && !search->thorough ? JF_EXCERPTS : 1;
    jf_sums sums[JF_LANES] = {0};
    double jumps = 0;
    for (size_t part = 0; part < starts && !jf_has_stopped(search); part++) {
        lanes.begin = starts > 1 ? (length - JF_EXCERPT) * (2 * part + 1) / (2 * starts) : begin;
        lanes.end = starts > 1 ? lanes.begin + JF_EXCERPT : end > 0 ? end : length;
        const jf_start start = jf_start_at(model, lanes.begin);
        lanes.level = start.level;
        lanes.slope = start.slope;
        JF_CHOOSE_KERNEL(jf_filter_lanes, search->track.kernel)(model, &lanes);
        for (int k = 0; k < count; k++) {
            sums[k] =
                (jf_sums){sums[k].log_det + lanes.log_det[k], sums[k].squares + lanes.squares[k],
                          sums[k].observed + lanes.observed};
            jf_add_hidden(model, &lanes.rates[k], lanes.begin, lanes.end, &sums[k]);
        }
        jumps += lanes.jumps + (double)jf_regressors_in(model) * lanes.observed / (double)length;
    }
    int best = 0;
    for (int k = 0; k < count; k++) {
        conclude(model, &lanes.rates[k], lanes.begin, sums[k], (double)starts, jumps,
                 fixed_variance, &trials[k]);
        best = trials[k].evidence > trials[best].evidence ? k : best;
    }
    return best;
}

int jf_weigh(const jf_search *search, size_t begin, size_t end, jf_trial *trials, int count) {
    return weigh(search, &search->model, begin, end, 0, trials, count);
}

/* Merges runs of up to `size` samples into one, which a trend that reaches much further cannot tell
 * from them, and makes them `louder`. Events, regimes and wide gaps start a new run. Returns their
 * number, or 0 if there is no room. */
static size_t merge_samples(const jf_model *model, size_t size, double louder, size_t room,
                            jf_sample *merged) {
    const size_t count = model->track->count;
    size_t runs = 0;
    double behind = 0; /* from the last run's centre to its end */
    for (size_t i = 0; i < count && runs < room; runs++) {
        const jf_sample *first = &model->samples[i];
        /* An event keeps its own gap, with single samples on both sides. So do rough regimes. */
        const size_t end = first->slot > 0 || model->regimes[first->regime].bending > 0
                               ? i + 1
                               : jf_min_size(i + size, count);
        double x = -first->step;
        double sums[3] = {0};
        do {
            const jf_sample *sample = &model->samples[i];
            const double weight =
                sample->label == JF_WILD ? 0 : 1 / (sample->white * sample->loudness);
            x += sample->step;
            sums[0] += weight;
            sums[1] += weight * x;
            sums[2] += weight > 0 ? weight * sample->y : 0;
        } while (++i < end && model->samples[i].slot == 0 &&
                 model->samples[i].regime == first->regime &&
                 model->samples[i].step * first->pace < (double)size &&
                 (i + 1 == count || model->samples[i + 1].slot == 0));
        const double centre = sums[0] > 0 ? sums[1] / sums[0] : 0;
        merged[runs] = *first;
        merged[runs].step += behind + centre;
        behind = x - centre;
        if (sums[0] > 0) {
            merged[runs].label = JF_MAIN;
            merged[runs].y = sums[2] / sums[0];
            merged[runs].white = (float)(louder / (sums[0] * first->loudness));
        }
        if (i == count)
            return runs + 1;
    }
    return 0;
}

/* Noise that fades well within a run is white to the trend, with its variance at frequency 0.
 * Returns the best trial's index, or -1 if merging would not do. */
static int weigh_merged(const jf_search *search, double size, jf_trial *trials, int count) {
    const jf_dynamics noise = trials->dynamics;
    const bool white = noise.colour == JF_WHITE;
    if (size < JF_MIN_PIECE || search->track.cells || trials->variance == 0 ||
        !(white || (noise.colour == JF_FADING && search->track.count > JF_LONG_SERIES &&
                    !search->has_regimes &&
                    size > JF_MEMORIES_PER_RUN * exp(M_LN10 * jf_max(noise.memory, 0)))))
        return -1;
    const jf_rates rates = jf_rates_of(&noise);
    const double louder = white ? 1 : rates.white + rates.variance[2] / tanh(rates.fade[2] / 2);
    jf_track track = search->track;
    jf_model merged = search->model;
    merged.track = &track;
    merged.samples = (jf_sample *)search->scratch;
    track.count = merge_samples(
        &search->model, (size_t)size, louder,
        track.count * JF_SCRATCH_ARRAYS * sizeof(double) / sizeof(jf_sample), merged.samples);
    if (track.count == 0)
        return -1;
    for (int k = 0; k < count; k++)
        trials[k].dynamics.colour = JF_WHITE;
    const int best = weigh(search, &merged, 0, track.count, trials->variance, trials, count);
    for (int k = 0; k < count; k++)
        trials[k].dynamics.colour = noise.colour;
    return best;
}

int jf_weigh_trends(const jf_search *search, jf_trial *trials, int count) {
    const size_t length = search->track.count;
    double roughest = -INFINITY;
    for (int k = 0; k < count; k++) {
        constrain(search, &trials[k].dynamics);
        roughest = jf_max(trials[k].dynamics.roughness, roughest);
    }
    const int best = weigh_merged(
        search, jf_min(jf_reach(roughest) / 2, (double)length / JF_FEWEST_RUNS), trials, count);
    if (best >= 0)
        return best;
    /* A trend that reaches further than an excerpt shows must be weighed on the whole series. */
    const bool whole = !search->hasty &&
                       trials->dynamics.roughness < jf_roughness(2.0 * JF_EXCERPT / JF_FEWEST_RUNS);
    return jf_weigh(search, 0, whole ? length : 0, trials, count);
}
