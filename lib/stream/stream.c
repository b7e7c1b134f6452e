/* The public calls: making a stream, checking its rows, and reading its state. */
#include "core/options.h"
#include "core/status.h"
#include "stream/tuning.h"
#include "stream/watch.h"

#include <float.h>
#include <jumpfit/series.h>
#include <math.h>

jumpfit_status jumpfit_stream_create(const jumpfit_options *options, jumpfit_stream **stream) {
    JF_REQUIRE(stream);
    *stream = NULL;
    const uint64_t honoured = JF_OPTION_BIT(MIN_SIZE) | JF_OPTION_BIT(DIRECTION) |
                              JF_OPTION_BIT(NOISE) | JF_OPTION_BIT(PERIOD) | JF_OPTION_BIT(KERNEL);
    JF_TRY(jf_refuse_other_options(options, honoured, "a stream"));
    const jf_stream_settings settings = {
        .false_alarms = JF_USUAL_FALSE_ALARMS,
        .min_size = jf_option(options, JUMPFIT_OPTION_MIN_SIZE, 0),
        .direction = jf_option(options, JUMPFIT_OPTION_DIRECTION, JUMPFIT_DIRECTION_BOTH),
        .noise = jf_option(options, JUMPFIT_OPTION_NOISE, 0),
        .period = jf_option(options, JUMPFIT_OPTION_PERIOD, 0)};
    return jf_create_stream(&settings, jf_kernel(options), stream);
}

void jumpfit_stream_free(jumpfit_stream *stream) {
    if (stream)
        jf_pool_free(&stream->pool);
}

jumpfit_status jumpfit_stream_set_false_alarms(jumpfit_stream *stream, double rate) {
    JF_REQUIRE(stream);
    if (!(rate >= 1e-12 && rate <= 0.01))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                       "false_alarms is %g; it must be a rate per sample, from 1e-12 to 0.01",
                       rate);
    stream->settings.false_alarms = rate;
    return JUMPFIT_OK;
}

double jumpfit_stream_false_alarms(const jumpfit_stream *stream) {
    return stream ? stream->settings.false_alarms : NAN;
}

typedef struct row {
    double number, x, y, weight;
} row;

static inline row row_at(const double *x, const double *y, const double *weights, size_t k,
                         double number) {
    return (row){number, x ? x[k] : number, y[k], weights ? weights[k] : 1};
}

static inline bool is_missing(row given) {
    return isnan(given.x) || isnan(given.y) || given.weight == 0;
}

static jumpfit_status refuse_value(const char *name, double number, double value) {
    if (!isfinite(value))
        return JF_FAIL(JUMPFIT_ERROR_DATA, "%s of row %.0f is %g; it must be finite", name, number,
                       value);
    return JF_FAIL(JUMPFIT_ERROR_LIMIT, "%s of row %.0f is %g; the largest magnitude allowed is %g",
                   name, number, value, JUMPFIT_MAX_MAGNITUDE);
}

/* `latest_x` only changes if the row is good. */
static inline jumpfit_status check_row(row given, double *latest_x) {
    if (fabs(given.x) > JUMPFIT_MAX_MAGNITUDE)
        return refuse_value("x", given.number, given.x);
    if (fabs(given.y) > JUMPFIT_MAX_MAGNITUDE)
        return refuse_value("y", given.number, given.y);
    if (given.weight < 0)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "the weight of row %.0f is %g; it must not be negative",
                       given.number, given.weight);
    if (!(given.weight <= JUMPFIT_MAX_MAGNITUDE) && !is_missing(given))
        return refuse_value("the weight", given.number, given.weight);
    if (given.x < *latest_x)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "x of row %.0f goes back, from %.15g to %.15g",
                       given.number, *latest_x, given.x);
    if (!isnan(given.x))
        *latest_x = given.x;
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_stream_check(const jumpfit_stream *stream, const double *x, const double *y,
                                    const double *weights, size_t count) {
    JF_REQUIRE(stream);
    if (count > 0)
        JF_REQUIRE(y);
    double latest_x = stream->clock.latest_x;
    for (size_t k = 0; k < count; k++)
        JF_TRY(check_row(row_at(x, y, weights, k, stream->clock.rows + (double)k), &latest_x));
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_stream_push(jumpfit_stream *stream, const double *x, const double *y,
                                   const double *weights, size_t count, size_t *taken) {
    JF_REQUIRE(taken);
    *taken = 0;
    JF_REQUIRE(stream);
    if (count > 0)
        JF_REQUIRE(y);
    const double alarms = stream->tally.alarms;
    for (size_t k = 0; k < count && stream->tally.alarms == alarms; k++) {
        const row next = row_at(x, y, weights, k, stream->clock.rows);
        JF_TRY(check_row(next, &stream->clock.latest_x));
        if (!is_missing(next))
            jf_watch(stream, next.x, next.y, next.weight);
        stream->clock.rows++;
        *taken = k + 1;
    }
    return JUMPFIT_OK;
}

static bool has_alarmed(const jumpfit_stream *stream) { return stream && stream->tally.alarms > 0; }

int jumpfit_stream_has_alarm(const jumpfit_stream *stream) {
    return has_alarmed(stream) && stream->alarm.raised == stream->clock.rows - 1;
}

uint64_t jumpfit_stream_alarm_index(const jumpfit_stream *stream) {
    return has_alarmed(stream) ? (uint64_t)stream->alarm.place.index : 0;
}

double jumpfit_stream_alarm_location(const jumpfit_stream *stream) {
    return has_alarmed(stream) ? stream->alarm.place.location : NAN;
}

uint64_t jumpfit_stream_alarm_raised(const jumpfit_stream *stream) {
    return has_alarmed(stream) ? (uint64_t)stream->alarm.raised : 0;
}

double jumpfit_stream_alarm_size(const jumpfit_stream *stream) {
    return has_alarmed(stream) ? stream->alarm.size : NAN;
}

double jumpfit_stream_alarm_size_error(const jumpfit_stream *stream) {
    return has_alarmed(stream) ? stream->alarm.size_error : NAN;
}

double jumpfit_stream_alarm_probability(const jumpfit_stream *stream) {
    return has_alarmed(stream) ? stream->alarm.probability : NAN;
}

uint64_t jumpfit_stream_row_count(const jumpfit_stream *stream) {
    return stream ? (uint64_t)stream->clock.rows : 0;
}

uint64_t jumpfit_stream_alarm_count(const jumpfit_stream *stream) {
    return stream ? (uint64_t)stream->tally.alarms : 0;
}

/* In the caller's units. Readings that have never changed are their own level. */
static jf_estimate estimate(const jumpfit_stream *stream) {
    if (!stream || stream->stage == JF_EMPTY || stream->stage == JF_LEARNING_CYCLE)
        return (jf_estimate){NAN, NAN, NAN};
    if (stream->stage == JF_CONSTANT)
        return (jf_estimate){stream->readings.last, stream->settings.noise, stream->settings.noise};
    const jf_stream_units *units = &stream->units;
    const jf_estimate found = jf_estimate_of(&stream->bank);
    return (jf_estimate){units->origin + found.level * units->y, found.level_error * units->y,
                         found.noise * units->y * sqrt(units->weight)};
}

double jumpfit_stream_level(const jumpfit_stream *stream) { return estimate(stream).level; }

double jumpfit_stream_level_error(const jumpfit_stream *stream) {
    return estimate(stream).level_error;
}

double jumpfit_stream_noise(const jumpfit_stream *stream) { return estimate(stream).noise; }

double jumpfit_stream_offset(const jumpfit_stream *stream) {
    return stream ? jf_stream_offset(stream) : NAN;
}

double jumpfit_stream_probability(const jumpfit_stream *stream) {
    return stream ? jf_stream_probability(stream) : NAN;
}
