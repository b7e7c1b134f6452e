/* Watching a live feed: samples go in one after another, and an alarm follows each jump.
 *
 *     for (size_t done = 0, taken; done < count; done += taken) {
 *         if (jumpfit_stream_push(stream, NULL, y + done, NULL, count - done, &taken))
 *             break;
 *         if (jumpfit_stream_has_alarm(stream))
 *             printf("%+g\n", jumpfit_stream_alarm_size(stream));
 *     }
 *
 * Rows are counted from 0 at the first push, missing ones included. No result depends on how they
 * are split into pushes. */
#ifndef JUMPFIT_STREAM_H
#define JUMPFIT_STREAM_H

#include <jumpfit/options.h>
#include <stdint.h>

/* Changes with every push, so it serves one thread at a time. It takes under 4 KB, or 32 KB with a
 * period, and allocates nothing after it is made. */
typedef struct jumpfit_stream jumpfit_stream;

/* Reads the options minimum size, direction, noise, period and kernel, and refuses any other. */
JUMPFIT_API jumpfit_status jumpfit_stream_create(const jumpfit_options *options,
                                                 jumpfit_stream **stream);

JUMPFIT_API void jumpfit_stream_free(jumpfit_stream *stream);

/* The rate of false alarms per sample to aim for, from 1e-12 to 0.01; 1e-4 unless set. It may
 * change between pushes. */
JUMPFIT_API jumpfit_status jumpfit_stream_set_false_alarms(jumpfit_stream *stream, double rate);
JUMPFIT_API double jumpfit_stream_false_alarms(const jumpfit_stream *stream);

/* Takes rows until one raises an alarm or all `count` are taken, and stores how many it took.
 *
 * x        NULL means the rows' numbers; may be uneven or tied, but must not go back.
 * weights  NULL means 1; otherwise proportional to 1 / variance.
 *
 * A row with NaN in x or y, or with weight zero, is missing. The call fails at a row with a value
 * that is infinite or past JUMPFIT_MAX_MAGNITUDE, a negative or NaN weight, or x going back. That
 * row changes nothing, and `taken` counts those before it. */
JUMPFIT_API jumpfit_status jumpfit_stream_push(jumpfit_stream *stream, const double *x,
                                               const double *y, const double *weights, size_t count,
                                               size_t *taken);

/* Fails as pushing all these rows would, but takes none. */
JUMPFIT_API jumpfit_status jumpfit_stream_check(const jumpfit_stream *stream, const double *x,
                                                const double *y, const double *weights,
                                                size_t count);

/* 1 if the last row taken raised an alarm, and otherwise 0. */
JUMPFIT_API int jumpfit_stream_has_alarm(const jumpfit_stream *stream);

/* The latest alarm, as it was raised. Before the first, these give 0 or NaN. */
/* The row of the last sample left of the jump. */
JUMPFIT_API uint64_t jumpfit_stream_alarm_index(const jumpfit_stream *stream);
/* The midpoint of the jump's gap. */
JUMPFIT_API double jumpfit_stream_alarm_location(const jumpfit_stream *stream);
/* The row that raised it. */
JUMPFIT_API uint64_t jumpfit_stream_alarm_raised(const jumpfit_stream *stream);
JUMPFIT_API double jumpfit_stream_alarm_size(const jumpfit_stream *stream);
JUMPFIT_API double jumpfit_stream_alarm_size_error(const jumpfit_stream *stream);
JUMPFIT_API double jumpfit_stream_alarm_probability(const jumpfit_stream *stream);

JUMPFIT_API uint64_t jumpfit_stream_row_count(const jumpfit_stream *stream);
JUMPFIT_API uint64_t jumpfit_stream_alarm_count(const jumpfit_stream *stream);

/* The level at the latest sample, with its jumps and without its cycle, and its standard error.
 * Both are NaN before the first sample, and while a cycle is being learnt. */
JUMPFIT_API double jumpfit_stream_level(const jumpfit_stream *stream);
JUMPFIT_API double jumpfit_stream_level_error(const jumpfit_stream *stream);

/* The standard deviation of the noise at weight 1; NaN when the level is. */
JUMPFIT_API double jumpfit_stream_noise(const jumpfit_stream *stream);

/* The sum of the jumps that raised alarms. Each size goes on improving for 30 samples. */
JUMPFIT_API double jumpfit_stream_offset(const jumpfit_stream *stream);

/* The probability that a jump has just happened. It starts afresh at the sample after an alarm. */
JUMPFIT_API double jumpfit_stream_probability(const jumpfit_stream *stream);

/* As jumpfit_detection_export and jumpfit_detection_import. The imported stream has the same
 * settings, and goes on bit for bit as the exported one would. */
JUMPFIT_API jumpfit_status jumpfit_stream_export(const jumpfit_stream *stream, double *values,
                                                 size_t capacity, size_t *count);
JUMPFIT_API jumpfit_status jumpfit_stream_import(const double *values, size_t count,
                                                 jumpfit_stream **stream);

#endif
