/* Fuzzes a stream with stretches of plausible and of arbitrary rows. Its state must stay finite, a
 * twin that is exported and imported on the way must stay equal to it, and a damaged export must be
 * refused or run without a fault. */
#include "input.h"

#include "core/random.h"

#include <jumpfit/jumpfit.h>
#include <math.h>

enum { MOST_ROWS = 64, MOST_STRETCHES = 40, MOST_EXPORTED = 4096 };

typedef struct feed {
    double x[MOST_ROWS], y[MOST_ROWS], weights[MOST_ROWS];
    size_t count;
    double now, gap, level, slope, noise, weight;
    jf_random random;
} feed;

static jumpfit_stream *create(fuzz_input *input) {
    static const jumpfit_option keys[] = {JUMPFIT_OPTION_MIN_SIZE, JUMPFIT_OPTION_NOISE,
                                          JUMPFIT_OPTION_PERIOD};
    jumpfit_options *options = NULL;
    jumpfit_stream *stream = NULL;
    require(jumpfit_options_create(&options) == JUMPFIT_OK);
    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++) {
        const double value = take_chance(input, 4) ? take_double(input) : take_decade(input, -1, 2);
        if (take_chance(input, 3))
            (void)succeeded(jumpfit_options_set(options, keys[k], value));
    }
    require(succeeded(
        jumpfit_options_set(options, JUMPFIT_OPTION_DIRECTION, (double)take_below(input, 3) - 1)));
    require(jumpfit_stream_create(options, &stream) == JUMPFIT_OK);
    (void)succeeded(jumpfit_stream_set_false_alarms(stream, take_decade(input, -13, 0)));
    jumpfit_options_free(options);
    return stream;
}

static void change(fuzz_input *input, double *value) {
    if (take_chance(input, 5))
        *value = take_chance(input, 6) ? take_decade(input, -320, 300) : take_decade(input, -3, 3);
    if (take_chance(input, 20))
        *value = 0;
}

static void draw_stretch(fuzz_input *input, feed *rows) {
    double *const traits[] = {&rows->gap, &rows->level, &rows->slope, &rows->noise, &rows->weight};
    for (size_t k = 0; k < sizeof traits / sizeof *traits; k++)
        change(input, traits[k]);
    const bool is_rounded = take_chance(input, 4);
    rows->count = 1 + take_below(input, MOST_ROWS);
    for (size_t i = 0; i < rows->count; i++) {
        rows->x[i] = rows->now += rows->gap;
        rows->level += rows->slope;
        const double y = rows->level + rows->noise * jf_random_normal(&rows->random);
        rows->y[i] = is_rounded ? round(y) : y;
        rows->weights[i] = rows->weight;
    }
    double *const columns[] = {rows->y, rows->y, rows->weights, rows->x};
    if (take_chance(input, 4))
        columns[take_below(input, 4)][take_below(input, rows->count)] = take_double(input);
}

static void require_sound(const jumpfit_stream *stream) {
    const double probability = jumpfit_stream_probability(stream);
    require(probability >= 0 && probability <= 1);
    require(!isnan(jumpfit_stream_offset(stream)));
    if (!isnan(jumpfit_stream_level(stream)))
        require(jumpfit_stream_level_error(stream) >= 0 && jumpfit_stream_noise(stream) >= 0);
    if (!jumpfit_stream_has_alarm(stream))
        return;
    require(jumpfit_stream_alarm_index(stream) < jumpfit_stream_alarm_raised(stream));
    require(isfinite(jumpfit_stream_alarm_location(stream)));
    require(isfinite(jumpfit_stream_alarm_size(stream)));
    require(jumpfit_stream_alarm_size_error(stream) >= 0);
}

/* Pushes at most `batch` rows at a time, and steps over the bad ones. */
static void push(jumpfit_stream *stream, const feed *rows, size_t batch, bool is_intact) {
    for (size_t i = 0, taken = 0; i < rows->count; i += taken) {
        const size_t count = rows->count - i < batch ? rows->count - i : batch;
        const double *x = rows->x + i;
        const double *y = rows->y + i;
        const bool is_good =
            succeeded(jumpfit_stream_check(stream, x, y, rows->weights + i, count));
        if (!succeeded(jumpfit_stream_push(stream, x, y, rows->weights + i, count, &taken))) {
            require(!is_good);
            taken++;
        }
        if (is_intact)
            require_sound(stream);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static double values[2][MOST_EXPORTED];
    fuzz_input input = {data, size};
    jumpfit_stream *stream = create(&input);
    jumpfit_stream *twin = NULL;
    feed rows = {.gap = 1, .noise = 1, .weight = 1, .random = jf_random_stream(size, 0)};
    size_t count = 0;
    require(jumpfit_stream_export(stream, values[0], MOST_EXPORTED, &count) == JUMPFIT_OK);
    for (int stretch = 0; stretch < MOST_STRETCHES && input.size > 0; stretch++) {
        draw_stretch(&input, &rows);
        require(jumpfit_stream_import(values[0], count, &twin) == JUMPFIT_OK);
        push(stream, &rows, MOST_ROWS, true);
        push(twin, &rows, 1, true);
        require(jumpfit_stream_export(stream, values[0], MOST_EXPORTED, &count) == JUMPFIT_OK);
        require(jumpfit_stream_export(twin, values[1], MOST_EXPORTED, &count) == JUMPFIT_OK);
        require(all_equal(values[0], values[1], count));
        jumpfit_stream_free(twin);
    }

    fuzz_input again = {data, size};
    for (int k = 0; k < 3; k++)
        values[0][take_below(&again, count)] = take_double(&again);
    if (succeeded(jumpfit_stream_import(values[0], count, &twin))) {
        draw_stretch(&again, &rows);
        push(twin, &rows, MOST_ROWS, false);
        (void)jumpfit_stream_level(twin);
        (void)jumpfit_stream_alarm_index(twin);
    }
    jumpfit_stream_free(twin);
    jumpfit_stream_free(stream);
    return 0;
}
