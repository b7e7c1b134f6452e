/* A stream as flat doubles: its settings, and then all that it has learnt. */
#include "core/cpu.h"
#include "core/flat.h"
#include "core/status.h"
#include "stream/watch.h"

#include <math.h>
#include <string.h>

/* The version must rise with any change to the lanes or to the structs that are moved whole. */
#define STREAM_TAG 0x4A464C01

/* Moves a struct or array that holds nothing but doubles. */
static void move_all(jf_flat *flat, const char *name, void *part, size_t size) {
    for (char *at = part; at < (char *)part + size; at += sizeof(double)) {
        double number = 0;
        memcpy(&number, at, sizeof number);
        jf_flat_number(flat, name, &number, JF_FLAT_ANY);
        if (flat->reading)
            memcpy(at, &number, sizeof number);
    }
}

#define MOVE(name, part) move_all(flat, name, &(part), sizeof(part))

static void settings_layout(jf_flat *flat, jf_stream_settings *settings) {
    jf_flat_tag(flat, "stream", STREAM_TAG);
    jf_flat_number(flat, "false_alarms", &settings->false_alarms, JF_FLAT_PROBABILITY);
    jf_flat_number(flat, "min_size", &settings->min_size, JF_FLAT_NOT_NEGATIVE);
    jf_flat_number(flat, "direction", &settings->direction, JF_FLAT_ANY);
    jf_flat_number(flat, "noise", &settings->noise, JF_FLAT_NOT_NEGATIVE);
    jf_flat_number(flat, "period", &settings->period, JF_FLAT_NOT_NEGATIVE);
}

static bool is_count(double number, double largest) {
    return number >= 0 && number <= largest && number == floor(number);
}

/* These become integers. */
static bool has_sound_rows(const jumpfit_stream *stream) {
    const double rows = stream->clock.rows;
    bool sound = is_count(rows, 0x1p53) && is_count(stream->clock.read, rows) &&
                 is_count(stream->tally.alarms, rows) && is_count(stream->alarm.raised, rows) &&
                 is_count(stream->alarm.place.index, rows);
    for (size_t k = 0; k < JF_CANDIDATES; k++)
        sound = sound && is_count(stream->places[k].index, rows);
    return sound;
}

static void layout(jf_flat *flat, void *object) {
    jumpfit_stream *stream = object;
    settings_layout(flat, &stream->settings);
    jf_flat_count(flat, "stage", &stream->stage, JF_WATCHING);
    jf_flat_count(flat, "leader", &stream->bank.leader, JF_STEADY - 1);
    jf_flat_count(flat, "candidate", &stream->settling, JF_BANK_LANES - 1);
    jf_flat_require(flat, "candidate", stream->settling == 0 || stream->settling >= JF_STEADY);
    jf_flat_count(flat, "candidate", &stream->next, JF_BANK_LANES - 1);
    jf_flat_require(flat, "candidate", stream->next >= JF_STEADY);
    jf_flat_count(flat, "candidate", &stream->newborn, JF_BANK_LANES - 1);
    MOVE("clock", stream->clock);
    MOVE("tally", stream->tally);
    MOVE("alarm", stream->alarm);
    MOVE("places", stream->places);
    jf_flat_require(flat, "rows", has_sound_rows(stream));
    MOVE("units", stream->units);
    jf_flat_require(flat, "units",
                    stream->stage <= JF_CONSTANT ||
                        (stream->units.y > 0 && stream->units.weight > 0));
    MOVE("block", stream->block);
    MOVE("readings", stream->readings);
    MOVE("noise", stream->noise);
    MOVE("filters", stream->bank.lanes);
    MOVE("filters", stream->bank.carried_step);
    if (stream->season) {
        jf_flat_count(flat, "harmonics", &stream->season->cycles.each[0].harmonic_count,
                      JF_SEASON_HARMONICS);
        MOVE("cycle", stream->season->state);
    }
}

jumpfit_status jumpfit_stream_export(const jumpfit_stream *stream, double *values, size_t capacity,
                                     size_t *count) {
    JF_REQUIRE(stream);
    return jf_flat_export(layout, stream, values, capacity, count);
}

jumpfit_status jumpfit_stream_import(const double *values, size_t count, jumpfit_stream **stream) {
    JF_REQUIRE(stream);
    *stream = NULL;
    JF_REQUIRE(values);
    jf_stream_settings settings = {0};
    jf_flat head = {.reading = true, .source = values, .length = count};
    settings_layout(&head, &settings);
    JF_TRY(head.status);

    JF_TRY(jf_create_stream(&settings, jf_best_kernel(), stream));
    const jumpfit_status status = jf_flat_import(layout, values, count, NULL, *stream);
    if (status != JUMPFIT_OK) {
        jumpfit_stream_free(*stream);
        *stream = NULL;
    }
    return status;
}
