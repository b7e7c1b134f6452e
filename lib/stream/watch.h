/* A stream's state, and the way of one checked sample through it. */
#ifndef JF_STREAM_WATCH_H
#define JF_STREAM_WATCH_H

#include "core/pool.h"
#include "stream/bank.h"
#include "stream/noise.h"
#include "stream/readings.h"
#include "stream/season.h"

#include <jumpfit/stream.h>

/* The small structs hold only doubles, so that they can be exported whole. Counts are exact up to
 * 2^53. */

/* In the caller's units; 0 where there is none. */
typedef struct jf_stream_settings {
    double false_alarms, min_size, direction, noise, period;
} jf_stream_settings;

typedef enum jf_stream_stage {
    JF_EMPTY,
    JF_CONSTANT, /* all readings were equal, so there is no unit of y */
    JF_LEARNING_CYCLE,
    JF_WATCHING
} jf_stream_stage;

typedef struct jf_stream_clock {
    double rows;
    double latest_x;     /* of any row */
    double read, read_x; /* the last row that was not missing */
    double news_x;       /* of the last that brought news */
    double bank_x;       /* of the last that the bank saw */
    double wild_run;     /* of samples that were probably wild, up to the last */
} jf_stream_clock;

/* The bank works on (y - origin) / y, on steps in typical gaps, and on relative weights. */
typedef struct jf_stream_units {
    double origin, y, gap, weight;
    double mean_gap, mean_weight, count; /* what the last two become at the next hand-over */
} jf_stream_units;

/* What holds from one hand-over to the next. */
typedef struct jf_stream_block {
    double samples; /* that are left */
    double chance;  /* of a jump in each gap */
    double most_sharpness;
} jf_stream_block;

/* The gap in which a candidate's jump lies. */
typedef struct jf_gap {
    double index, location;
} jf_gap;

/* In the caller's units. */
typedef struct jf_alarm {
    jf_gap place;
    double raised, size, size_error, probability;
} jf_alarm;

/* The jumps so far. The latest settles: its candidate goes on measuring it for a while. */
typedef struct jf_tally {
    double odds, rivals; /* of a new jump and of a change of the noise, at the last sample */
    double alarms;
    double offset; /* of the reported jumps that have settled */
    double settling_samples, settling_probability;
    double is_reported; /* 1 once the settling jump has raised its alarm */
} jf_tally;

struct jumpfit_stream {
    jf_bank bank;
    jf_gap places[JF_CANDIDATES];
    size_t settling; /* a candidate, or 0 */
    size_t newborn;  /* the candidate of the last sample, or 0 */
    size_t next;     /* the candidate that the next sample replaces */
    size_t stage;    /* a jf_stream_stage */
    jf_noise noise;
    jf_readings readings;
    jf_stream_clock clock;
    jf_stream_units units;
    jf_stream_block block;
    jf_stream_settings settings;
    jf_tally tally;
    jf_alarm alarm; /* the latest */

    jf_season *season; /* NULL without a period */
    jf_bank_function *step_bank;
    jf_pool pool;
};

jumpfit_status jf_create_stream(const jf_stream_settings *settings, jumpfit_kernel kernel,
                                jumpfit_stream **stream);

/* Takes the next row, which is not missing. */
void jf_watch(jumpfit_stream *stream, double x, double y, double weight);

/* The sum of the reported jumps, as they are now known. */
double jf_stream_offset(const jumpfit_stream *stream);

/* Of a jump that was not yet accepted before the last sample. */
double jf_stream_probability(const jumpfit_stream *stream);

#endif
