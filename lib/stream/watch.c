#include "stream/watch.h"

#include "core/order.h"
#include "stream/tuning.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Readings and noise levels stay within this factor of the unit of y, so no product overflows. */
#define RANGE 1e20

jumpfit_status jf_create_stream(const jf_stream_settings *settings, jumpfit_kernel kernel,
                                jumpfit_stream **stream) {
    jumpfit_stream made = {.settings = *settings,
                           .next = JF_STEADY,
                           .clock.latest_x = -DBL_MAX,
                           .step_bank = JF_CHOOSE_KERNEL(jf_step_bank, kernel)};
    if (settings->period > 0)
        made.season = JF_NEW(&made.pool, jf_season, 1);
    if (made.season)
        jf_start_season(made.season, settings->period);
    jumpfit_status status = jf_pool_status(&made.pool);
    *stream = jf_pool_adopt(&made.pool, &made, sizeof made, &status);
    return status;
}

static double clamp(double value, double lowest, double highest) {
    return jf_min(jf_max(value, lowest), highest);
}

/* a / b within bounds. In most feeds the two are equal, which saves the division. */
static double ratio(double a, double b, double lowest, double highest) {
    return a == b ? 1 : clamp(a / b, lowest, highest);
}

static double settling_size(const jumpfit_stream *stream) {
    return stream->bank.lanes[JF_SIZE][stream->settling] * stream->units.y;
}

double jf_stream_offset(const jumpfit_stream *stream) {
    return stream->tally.offset + (stream->tally.is_reported > 0 ? settling_size(stream) : 0);
}

double jf_stream_probability(const jumpfit_stream *stream) {
    return stream->tally.odds / (1 + stream->tally.rivals + stream->tally.odds);
}

static void end_settling(jumpfit_stream *stream) {
    const double offset = jf_stream_offset(stream);
    if (isfinite(offset)) /* else the digits have run out */
        stream->tally.offset = offset;
    stream->tally.is_reported = 0;
    stream->settling = 0;
}

/* A jump is reported once it is clearly larger than the least size, or still larger at the end. */
static void report_if_wanted(jumpfit_stream *stream) {
    jf_tally *tally = &stream->tally;
    const jf_stream_settings *settings = &stream->settings;
    const size_t lane = stream->settling;
    const double size = settling_size(stream);
    const double error = sqrt(jf_max(stream->bank.lanes[JF_DOUBT][lane], 0)) /
                         stream->bank.lanes[JF_SHARPNESS][lane] * stream->units.y;
    const double margin = settings->min_size > 0 && tally->settling_samples > 0 ? 2 * error : 0;
    if (size * settings->direction < 0 || fabs(size) < settings->min_size + margin)
        return;
    tally->is_reported = 1;
    tally->alarms++;
    stream->alarm = (jf_alarm){.place = stream->places[lane - JF_STEADY],
                               .raised = stream->clock.rows,
                               .size = size,
                               .size_error = error,
                               .probability = tally->settling_probability};
}

static void settle(jumpfit_stream *stream) {
    stream->tally.settling_samples--;
    if (stream->tally.is_reported == 0)
        report_if_wanted(stream);
    if (stream->tally.settling_samples <= 0)
        end_settling(stream);
}

/* A jump or a change of the noise has explained the last samples. */
static void forget_wild_run(jumpfit_stream *stream) {
    memset(stream->noise.odds, 0, sizeof stream->noise.odds);
    stream->noise.tame = 1;
    stream->clock.wild_run = 0;
}

static void accept_noise_change(jumpfit_stream *stream, double odds) {
    size_t best = 0;
    for (size_t k = 1; k < JF_NOISE_CHANGES; k++)
        best = stream->noise.odds[k] > stream->noise.odds[best] ? k : best;
    jf_sharpen_bank(&stream->bank, jf_noise_changes[best]);
    for (size_t lane = JF_STEADY; lane < JF_BANK_LANES; lane++)
        stream->bank.lanes[JF_WEIGHT][lane] /= odds;
    stream->noise.count = JF_FIRST_NOISE_COUNT;
    forget_wild_run(stream);
}

/* The filters follow every jump, also those that the caller does not want to hear of. */
static void accept_jump(jumpfit_stream *stream, size_t candidate) {
    end_settling(stream);
    stream->settling = candidate;
    stream->tally.settling_samples = JF_SETTLING;
    stream->tally.settling_probability = jf_stream_probability(stream);
    jf_adopt_candidate(&stream->bank, candidate);
    stream->next = candidate == JF_STEADY ? JF_STEADY + 1 : JF_STEADY;
    forget_wild_run(stream);
    if (stream->season)
        stream->season->state.has_jumped = 1;
}

/* Weighs the candidates against the steady lanes and a change of the noise. One sample cannot tell
 * a jump from an outlier, so the newborn has no say yet. Fails if the digits have run out. */
static bool decide(jumpfit_stream *stream) {
    const size_t newborn = stream->newborn;
    const double *odds = stream->bank.lanes[JF_ODDS];
    const double rivals = jf_sum_of_four(stream->noise.odds);
    const double all = jf_sum_of_four(&odds[JF_STEADY]);
    if (!(all >= 0 && all + rivals < DBL_MAX))
        return false;
    stream->tally.odds = all;
    stream->tally.rivals = rivals;
    if ((all - odds[newborn]) * stream->settings.false_alarms >
        JF_USUAL_FALSE_ALARMS * (1 + rivals))
        accept_jump(stream, jf_best_candidate(&stream->bank, newborn));
    else if (rivals > JF_NOISE_CHANGE_ODDS * (1 + all))
        accept_noise_change(stream, rivals);
    if (stream->settling)
        settle(stream);
    return true;
}

/* The least probable candidate that may go. The last newborn stays if its sample was wild: the
 * larger its jump, the less probable it is until a second sample agrees. Odds order as their bits
 * do, and the least of some integers takes no branch. */
static size_t weakest_candidate(const jumpfit_stream *stream, size_t last_newborn) {
    const size_t suspect = stream->clock.wild_run > 0 ? last_newborn : 0;
    const uint64_t spared = 1U << stream->newborn | 1U << stream->settling | 1U << suspect;
    uint64_t least = UINT64_MAX;
    for (size_t lane = JF_STEADY; lane < JF_BANK_LANES; lane++) {
        uint64_t odds = 0;
        memcpy(&odds, &stream->bank.lanes[JF_ODDS][lane], sizeof odds);
        const uint64_t key = spared >> lane << 63 | odds >> 8 << 7 | lane;
        least = key < least ? key : least;
    }
    return least % 128;
}

static void hand_over(jumpfit_stream *stream) {
    jf_stream_units *units = &stream->units;
    if (units->mean_gap != units->gap && units->gap > 0)
        jf_stretch_bank(&stream->bank, units->mean_gap / units->gap);
    if (units->mean_weight != units->weight)
        jf_sharpen_bank(&stream->bank, sqrt(units->mean_weight / units->weight));
    units->gap = units->mean_gap;
    units->weight = units->mean_weight;
    jf_hand_over(&stream->bank);
    const double strays =
        stream->noise.shares[JF_STRAY_BELOW] + stream->noise.shares[JF_STRAY_ABOVE];
    stream->block.chance = jf_jump_chance(&stream->bank) / (1 + JF_STRAY_CAUTION * strays);
    const double digits = JF_DIGITS * (fabs(stream->readings.last) + fabs(units->origin));
    const double least_noise = jf_max(jf_quantum(&stream->readings) / 2, digits);
    stream->block.most_sharpness = clamp(units->y / least_noise, 1 / RANGE, RANGE);
    if (stream->settings.noise > 0) {
        const double noise = stream->settings.noise / units->y / sqrt(units->weight);
        jf_fix_noise(&stream->bank, clamp(noise, 1 / RANGE, RANGE));
        stream->block.most_sharpness = DBL_MAX;
    }
    stream->block.samples = jf_min(stream->noise.count / 2, JF_HAND_OVER_BLOCK);
}

/* `noise` is a guess, unless it `is_sure`. */
static void start_watching(jumpfit_stream *stream, double level, double noise, bool is_sure) {
    end_settling(stream);
    stream->stage = JF_WATCHING;
    const double strays = JF_FIRST_STRAY_SHARE / 2;
    const double outliers = JF_FIRST_OUTLIER_SHARE / 2;
    is_sure = is_sure || stream->settings.noise > 0;
    stream->noise = (jf_noise){.shares = {strays, strays, outliers, outliers},
                               .share_count = JF_FIRST_SHARE_COUNT,
                               .count = is_sure ? JF_LEAST_NOISE_COUNT : JF_FIRST_NOISE_COUNT};
    forget_wild_run(stream);
    jf_start_bank(&stream->bank, level, 1 / clamp(noise, 1 / RANGE, RANGE));
    hand_over(stream);
}

/* Whether no steady lane knows where the data are, and no candidate either. */
static bool is_lost(const jumpfit_stream *stream) {
    return stream->clock.wild_run >= JF_LOST_RUN && stream->tally.odds < 1;
}

/* Takes a sample in the bank's units through it. */
static void filter(jumpfit_stream *stream, double x, double y, double white) {
    jf_bank *bank = &stream->bank;
    jf_stream_clock *clock = &stream->clock;
    const bool learns_noise = stream->settings.noise == 0;
    const double gap = x - clock->bank_x;
    const jf_noise *noise = &stream->noise;
    const jf_bank_input input = {
        .y = y,
        .step = gap > 0 ? ratio(gap, stream->units.gap, 0, JF_LONGEST_STEP) : 0,
        .white = white,
        .learning = learns_noise ? jf_learning_rate(noise->count, JF_NOISE_MEMORY) : 0,
        .most_sharpness = stream->block.most_sharpness,
        .chance = noise->count >= JF_LEAST_NOISE_COUNT ? stream->block.chance : 0,
        .newborn = stream->next};
    stream->places[input.newborn - JF_STEADY] = (jf_gap){clock->read, (clock->read_x + x) / 2};
    /* Choosing a sample ahead lets a candidate see two, and the next step need not wait. */
    const size_t last_newborn = stream->newborn;
    stream->newborn = input.newborn;
    stream->next = weakest_candidate(stream, last_newborn);
    stream->step_bank(bank, &stream->noise, &input);
    clock->bank_x = x;
    clock->wild_run = noise->tame < 0.5 ? clock->wild_run + 1 : 0;

    if (!decide(stream) || is_lost(stream))
        start_watching(stream, y, fabs(stream->readings.change) / stream->units.y, false);
    else if (--stream->block.samples <= 0)
        hand_over(stream);
}

/* Running means in which no one value counts for more than a few. */
static void learn_units(jf_stream_units *units, double gap, double weight) {
    if (units->gap == 0)
        units->gap = units->mean_gap = gap;
    units->count = jf_min(units->count + 1, JF_UNIT_MEMORY);
    if (gap == units->mean_gap && weight == units->mean_weight)
        return;
    const double share = 1 / (units->count + 1);
    units->mean_gap += share * (jf_min(gap, JF_UNIT_CLIP * units->mean_gap) - units->mean_gap);
    units->mean_weight +=
        share * (jf_min(weight, JF_UNIT_CLIP * units->mean_weight) - units->mean_weight);
}

/* Takes the cycle out of a sample, and tells whether it is known well enough for that. */
static bool remove_cycle(jumpfit_stream *stream, double x, double *y, double *white) {
    jf_stream_units *units = &stream->units;
    const jf_forecast forecast = jf_learn_season(stream->season, x, *y, *white, units->mean_gap);
    *y = clamp(*y - forecast.cycle, -RANGE, RANGE);
    *white = jf_min(forecast.white, RANGE);
    if (stream->stage == JF_WATCHING)
        return forecast.is_known;
    units->gap = units->mean_gap;
    units->weight = units->mean_weight;
    stream->clock.bank_x = x;
    if (forecast.is_known)
        start_watching(stream, *y, sqrt(stream->season->state.spread.variance), false);
    return false;
}

static void take_news(jumpfit_stream *stream, double x, double y, double weight) {
    jf_stream_units *units = &stream->units;
    learn_units(units, x - stream->clock.news_x, weight);
    stream->clock.news_x = x;
    double scaled = clamp((y - units->origin) / units->y, -RANGE, RANGE);
    double white = ratio(units->weight, weight, 1e-6, 1e12);
    if (stream->season && !remove_cycle(stream, x, &scaled, &white))
        return;
    filter(stream, x, scaled, white);
}

/* The first change gives the unit of y. It is also the first guess at the noise, unless the
 * readings stood still for longer than a hold: then there was next to none. */
static void take_first_change(jumpfit_stream *stream, double y, double weight) {
    const jf_readings *readings = &stream->readings;
    stream->units = (jf_stream_units){.origin = readings->last,
                                      .y = fabs(y - readings->last),
                                      .weight = weight,
                                      .mean_weight = weight};
    const bool was_exact = readings->run > JF_STREAM_HOLD;
    if (was_exact)
        stream->clock.news_x = stream->clock.bank_x = stream->clock.read_x;
    if (stream->season)
        stream->stage = JF_LEARNING_CYCLE;
    else
        start_watching(stream, 0, was_exact ? JF_QUIET_START : 1, was_exact);
}

/* Notes a reading, and tells whether it is news. */
static bool note(jumpfit_stream *stream, double x, double y, double weight) {
    jf_readings *readings = &stream->readings;
    if (stream->stage == JF_EMPTY) {
        stream->stage = JF_CONSTANT;
        stream->clock.news_x = stream->clock.bank_x = x;
        *readings = jf_first_reading(y);
        return false;
    }
    if (y != readings->last) {
        if (stream->stage == JF_CONSTANT)
            take_first_change(stream, y, weight);
        jf_note_change(readings, y);
        return true;
    }
    if (stream->stage != JF_WATCHING) {
        readings->run++;
        return stream->stage == JF_LEARNING_CYCLE;
    }
    const double noise = stream->units.y / stream->bank.lanes[JF_SHARPNESS][stream->bank.leader];
    return jf_note_repeat(readings, noise, stream->clock.wild_run > 0);
}

void jf_watch(jumpfit_stream *stream, double x, double y, double weight) {
    if (note(stream, x, y, weight))
        take_news(stream, x, y, weight);
    else if (stream->readings.is_level > 0) /* unlike a frozen reading, it hides no drift */
        stream->clock.news_x = stream->clock.bank_x = x;
    stream->clock.read = stream->clock.rows;
    stream->clock.read_x = x;
}
