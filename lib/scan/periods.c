#include "scan/periods.h"

#include "core/order.h"
#include "model/regressors.h"
#include "scan/climb.h"
#include "scan/edges.h"
#include "scan/periodogram.h"
#include "scan/tuning.h"

/* A sharp cycle makes events, so where there is one the plain move stands for the error. */
static double clipped_error(const jf_search *search, size_t i) {
    const jf_model *model = &search->model;
    const jf_sample *sample = &model->samples[i];
    double surprise = jf_score_at(&search->smoother, i)->surprise;
    if (i > 0 && (sample->label != JF_MAIN || sample[-1].label != JF_MAIN ||
                  (sample->slot > 0 && jf_has_jump(model, i)))) {
        const double move = sample->y - sample[-1].y +
                            model->second_mode * ((sample->label == JF_SECOND_MODE) -
                                                  (sample[-1].label == JF_SECOND_MODE));
        surprise = move * fabs(move) / (2 * jf_local_variance(model, i));
    }
    return copysign(jf_min(sqrt(fabs(surprise)), JF_WILD_COUNTS_AS), surprise);
}

/* What the model's events do not explain of the move into a sample, or 0 beside a wild one. */
static double plain_move(const jf_search *search, size_t i) {
    const jf_sample *sample = &search->model.samples[i];
    const size_t before = i - jf_min_size(i, 1);
    if (sample->label == JF_WILD || search->model.samples[before].label == JF_WILD ||
        jf_has_jump(&search->model, i))
        return 0;
    return sample->y - search->model.samples[before].y;
}

/* Of the samples' errors, or if `slow` of their moves. */
static bool measure(jf_search *search, bool slow, jf_periodogram *self) {
    const jf_track *track = &search->track;
    const double span = track->series->x_span;
    const double fine =
        jf_min(span / track->x_unit,
               track->cells ? (double)track->count : JF_MOST_CELLS * (double)track->places);
    if (!jf_open_periodogram(search, track->series->x[0], span,
                             slow ? jf_min(fine / 2, JF_SLOW_CELLS) : fine, self))
        return false;
    for (size_t i = 0; i < track->count; i++)
        jf_add_to_periodogram(self, jf_x(&search->model, i),
                              (float)(slow ? jf_clamp(plain_move(search, i), -JF_FREE, JF_FREE)
                                           : clipped_error(search, i)));
    jf_close_periodogram(track, self);
    return true;
}

static double find_period(jf_search *search, bool slow) {
    const jf_pool earlier = search->pool;
    jf_periodogram self;
    double strength = 0;
    const double turns = measure(search, slow, &self)
                             ? jf_strongest_line(&search->track, &self, JF_LINE_POWER, &strength)
                             : 0;
    jf_pool_rewind(&search->pool, earlier);
    const bool weak = slow && strength * self.bins_per_turn < JF_SLOW_SHARE * (double)self.bins;
    return turns > 0 && !weak ? search->track.series->x_span / turns : 0;
}

/* A trend that follows a slow cycle leaves no line in the errors. Such a cycle makes up much of the
 * samples' moves instead. */
double jf_find_period(jf_search *search) {
    const double period = find_period(search, false);
    return period > 0 ? period : find_period(search, true);
}

void jf_refit_regressors(jf_search *search) {
    if (search->status == JUMPFIT_OK)
        search->status = jf_fit_regressors(&search->smoother);
}

static bool add_cycle(jf_model *model, double period, bool given) {
    const jumpfit_series *series = model->track->series;
    if (model->cycles.count == JF_MAX_CYCLES)
        return false;
    model->cycles.origin = series->x[0] + series->x_span / 2;
    model->cycles.each[model->cycles.count++] = (jf_cycle){.period = period, .given = given};
    return jf_add_harmonic(model, model->cycles.count - 1, 1);
}

/* A harmonic's power over its background, or 0 if that is plainly too little. */
static double harmonic_power(const jf_periodogram *self, double bin) {
    const size_t nearest = jf_min_size((size_t)(bin + 0.5), self->bins - 1);
    const double power = self->power[nearest];
    return power > JF_HARMONIC_POWER * JF_LEAST_BACKGROUND
               ? power / jf_max(jf_background(self, nearest), JF_LEAST_BACKGROUND)
               : 0;
}

/* Among many harmonics some pass by chance. Weak ones are taken only if far more pass than that. */
static bool add_harmonics(jf_model *model, const jf_periodogram *self) {
    bool added = false;
    for (size_t c = 0; c < model->cycles.count; c++) {
        const double bins =
            model->track->series->x_span / model->cycles.each[c].period * self->bins_per_turn;
        double powers[JF_MAX_WAVES / 2];
        size_t count = 0;
        double passing = 0;
        for (; count < JF_MAX_WAVES / 2 && (double)(count + 1) * bins < (double)self->bins;
             count++) {
            powers[count] = harmonic_power(self, (double)(count + 1) * bins);
            passing += powers[count] > JF_HARMONIC_POWER;
        }
        const double chance = (double)count * exp(-JF_HARMONIC_POWER);
        const bool many = passing > chance + JF_CHANCE_SCORE * sqrt(chance);
        for (size_t h = 1; h <= count; h++)
            if (powers[h - 1] > JF_HARMONIC_POWER + (many ? 0 : log((double)h)))
                added |= jf_add_harmonic(model, c, h);
    }
    return added;
}

/* A line joins a cycle if, to within its own doubt, it is a harmonic of a multiple of the period.
 */
static bool add_line(jf_model *model, double turns, double strength) {
    const double span = model->track->series->x_span;
    const double tolerance = JF_LINE_DOUBT / sqrt(jf_min(strength, JF_STRONGEST_LINE));
    for (size_t multiple = 1; multiple <= JF_MOST_SUBHARMONIC; multiple++)
        for (size_t c = 0; c < model->cycles.count; c++) {
            jf_cycle *cycle = &model->cycles.each[c];
            const double lowest = span / (cycle->period * (double)multiple);
            const double harmonic = round(turns / lowest);
            const size_t highest =
                cycle->harmonic_count > 0 ? cycle->harmonics[cycle->harmonic_count - 1] : 0;
            if (multiple > 1 &&
                (cycle->given || lowest < JF_FEWEST_TURNS || highest * multiple > JF_MAX_WAVES))
                continue;
            if (harmonic < 1 || fabs(turns - harmonic * lowest) > tolerance)
                continue;
            cycle->period *= (double)multiple;
            for (size_t h = 0; h < cycle->harmonic_count; h++)
                cycle->harmonics[h] *= (uint16_t)multiple;
            return jf_add_harmonic(model, c, (size_t)harmonic);
        }
    return add_cycle(model, span / turns, false);
}

/* The second fit starts from periods that the first has refined. */
static void fit_cycles(jf_search *search) {
    const double before = search->log_posterior;
    bool found = false;
    for (size_t c = 0; c < search->model.cycles.count; c++)
        found |= !search->model.cycles.each[c].given;
    for (int fit = 0; fit < 1 + found; fit++)
        jf_refit_regressors(search);
    jf_refresh(search);
    if (jf_colour_holds(search, fabs(search->log_posterior - before)))
        return;
    jf_climb(search, true);
    jf_refit_regressors(search);
    jf_refresh(search);
}

bool jf_extend_cycles(jf_search *search) {
    jf_model *model = &search->model;
    const double before = search->log_posterior;
    const jf_pool earlier = search->pool;
    jf_periodogram self;
    bool added = false;
    if (jf_goes_on(search) && measure(search, false, &self)) {
        double strength = 0;
        const bool free = jf_option(search->track.options, JUMPFIT_OPTION_CYCLES, 1) != 0;
        const double turns =
            free ? jf_strongest_line(&search->track, &self, JF_LINE_POWER, &strength) : 0;
        added = turns > 0 && add_line(model, turns, strength);
        added |= add_harmonics(model, &self);
        jf_pool_rewind(&search->pool, earlier);
    }
    if (added)
        fit_cycles(search);
    return added && search->log_posterior > before + JF_SETTLED;
}

void jf_forget_events(jf_model *model, double jump, double wild) {
    for (size_t i = 0; i < model->track->count; i++) {
        jf_sample *sample = &model->samples[i];
        jf_event event = *jf_event_at(model, i);
        event.bend = 0;
        event.variance = event.variance > 0 ? JF_FREE : 0;
        jf_set_event(model, i,
                     event.pinned || fabs(event.size) > jump ||
                             (i > 0 && sample->out != sample[-1].out)
                         ? event
                         : (jf_event){0});
        const double move = sample->y - sample[i > 0 ? -1 : 1].y;
        const double back = sample->y - sample[i + 1 < model->track->count ? 1 : -1].y;
        if (sample->label != JF_WILD || jf_max(fabs(move), fabs(back)) <= wild)
            jf_set_label(model, i, JF_MAIN);
        sample->loudness = 1;
        sample->regime = sample->level = 0;
    }
    model->second_mode = model->loudness_price = 0;
    model->dynamics = (jf_dynamics){0};
}

/* A size that a cycle's own moves stay under, since it makes such moves in every turn. */
static double beyond_cycle(const jf_search *search, double period) {
    const jf_model *model = &search->model;
    const size_t count = search->track.count - 1;
    for (size_t i = 0; i < count; i++)
        search->scratch[i] = -fabs(model->samples[i + 1].y - model->samples[i].y);
    const double turns = search->track.series->x_span / period;
    return -2 *
           jf_select(search->scratch, count,
                     (size_t)jf_min(turns / 2, JF_LONGEST_BURST + (double)count / JF_SHORT_SERIES));
}

static void extend_fully(jf_search *search) {
    fit_cycles(search);
    for (int round = 0;
         round < JF_MOST_ROUNDS && search->model.cycles.count > 0 && jf_extend_cycles(search);
         round++)
        continue;
}

void jf_add_cycle(jf_search *search, double period) {
    add_line(&search->model, search->track.series->x_span / period, INFINITY);
    extend_fully(search);
}

bool jf_add_gentle_cycle(jf_search *search, double period) {
    const double before = search->log_posterior;
    if (period < JF_LONGEST_PULSE * search->track.x_unit || !jf_colour_holds(search, 0))
        return false;
    jf_add_cycle(search, period);
    return jf_colour_holds(search, search->log_posterior - before);
}

static void add_given_cycles(jf_model *model) {
    const jumpfit_options *options = model->track->options;
    for (size_t c = 0; c < jf_period_count(options); c++)
        add_cycle(model, jf_period(options, c), true);
    for (size_t h = 2; h <= JF_FIRST_HARMONICS; h++)
        for (size_t c = 0; c < model->cycles.count; c++)
            if (JF_NYQUIST * (double)h * model->track->x_unit <= jf_period(options, c))
                jf_add_harmonic(model, c, h);
}

void jf_grow_cycles(jf_search *search, double period) {
    jf_model *model = &search->model;
    const double large =
        beyond_cycle(search, period > 0 ? period : jf_period(search->track.options, 0));
    const jf_dynamics dynamics = model->dynamics;
    jf_forget_events(model, large, large);
    model->dynamics = dynamics;
    if (period > 0)
        add_line(model, search->track.series->x_span / period, INFINITY);
    else
        add_given_cycles(model);
    jf_climb(search, true);
    jf_refresh(search);
    extend_fully(search);
}

static bool follows_the_calendar(const jf_track *track, double period) {
    static const double days[] = {1, 7, 365.25};
    const double day = jf_option(track->options, JUMPFIT_OPTION_DAY, 0);
    for (size_t k = 0; day > 0 && k < sizeof days / sizeof *days; k++)
        if (jf_run_alike(period, days[k] * day, track->series->x_span))
            return true;
    return false;
}

static double mean_log_variance(const jf_model *model) {
    const jf_rates rates = jf_rates_of(&model->dynamics);
    double sum = 0;
    for (size_t i = 0; i < model->track->count; i++)
        sum += log(jf_local_variance(model, i));
    return sum / (double)model->track->count - log(1 - rates.bending);
}

bool jf_is_nothing_but_jumps(const jf_model *plain, const jf_urn *urn, const jf_model *cycled) {
    double period = 0;
    for (size_t c = 0; c < cycled->cycles.count; c++) {
        const jf_cycle *cycle = &cycled->cycles.each[c];
        for (size_t h = 0; h < jf_min_size(cycle->harmonic_count, JF_MOST_SUBHARMONIC); h++)
            if (follows_the_calendar(plain->track, cycle->period / cycle->harmonics[h]))
                return false;
        period = jf_max(cycle->period, period);
    }
    double jumps = 0;
    for (jf_edge edge = {0}; jf_next_edge(plain, &edge);)
        jumps += jf_counts_as_jump(plain, &edge) && jf_is_clear_towards(cycled, edge.peak - 1, 1) &&
                 jf_is_clear_towards(cycled, edge.peak, -1);
    const double turns = plain->track->series->x_span / period;
    const double others = urn->seconds + urn->wild[0] + urn->wild[1] + urn->kinks;
    return jumps >= JF_JUMPS_PER_TURN * turns &&
           others <= JF_OTHERS_PER_TURN * jumps + 2 * JF_RESTLESS * (double)plain->track->count &&
           mean_log_variance(plain) <= mean_log_variance(cycled) + log(JF_AS_QUIET);
}
