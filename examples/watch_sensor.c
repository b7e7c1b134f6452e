/* A sensor loop: raises an alarm when the readings jump, and keeps them corrected.
 *
 *     cc watch_sensor.c $(pkg-config --cflags --libs jumpfit) -o watch_sensor
 *     ./watch_sensor */
#include <inttypes.h>
#include <jumpfit/jumpfit.h>
#include <stdio.h>

/* Stands for the hardware: a slow warm-up with noise, a glitch at 300, and a knock at 600. */
static double read_sensor(int tick) {
    static uint32_t seed = 1;
    double noise = 0;
    for (int k = 0; k < 4; k++) {
        seed = seed * 1664525 + 1013904223;
        noise += 0.1 * (seed / 4294967296.0 - 0.5);
    }
    return 20 + 0.001 * tick + noise + (tick == 300 ? 5 : 0) + (tick >= 600 ? 0.5 : 0);
}

int main(void) {
    jumpfit_stream *stream = NULL;
    if (jumpfit_stream_create(NULL, &stream) != JUMPFIT_OK) {
        (void)fprintf(stderr, "%s\n", jumpfit_error_message());
        return 1;
    }
    for (int tick = 0; tick < 1000; tick++) {
        const double reading = read_sensor(tick);
        size_t taken = 0;
        if (jumpfit_stream_push(stream, NULL, &reading, NULL, 1, &taken) != JUMPFIT_OK)
            (void)fprintf(stderr, "%s\n", jumpfit_error_message()); /* the stream goes on */
        else if (jumpfit_stream_has_alarm(stream))
            printf("tick %d: jump of %+.2f +- %.2f after row %" PRIu64 "\n", tick,
                   jumpfit_stream_alarm_size(stream), jumpfit_stream_alarm_size_error(stream),
                   jumpfit_stream_alarm_index(stream));
    }
    printf("level %.1f, or %.1f without the jumps\n", jumpfit_stream_level(stream),
           jumpfit_stream_level(stream) - jumpfit_stream_offset(stream));
    jumpfit_stream_free(stream);
    return 0;
}
