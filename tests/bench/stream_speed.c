/* Times a stream on each kernel, and with a number of millions, runs one for that long.
 * Usage: stream_speed [MILLIONS] */
#include "core/cpu.h"
#include "core/random.h"

#include <jumpfit/jumpfit.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { MILLION = 1000000, JUMP_ROW = MILLION / 2, HORIZON = 30, REPEATS = 9, PARTS = 4 };

static double x[MILLION], y[MILLION];

static void require_ok(jumpfit_status status) {
    if (status != JUMPFIT_OK) {
        (void)fprintf(stderr, "%s\n", jumpfit_error_message());
        exit(1);
    }
}

static double seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

/* The least of several runs, in nanoseconds per sample. */
static double time_stream(const jumpfit_options *options, const double *at, size_t batch) {
    double least = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        jumpfit_stream *stream = NULL;
        require_ok(jumpfit_stream_create(options, &stream));
        const double start = seconds();
        for (size_t done = 0, taken = 0; done < MILLION; done += taken)
            require_ok(jumpfit_stream_push(stream, at ? at + done : NULL, y + done, NULL,
                                           MILLION - done < batch ? MILLION - done : batch,
                                           &taken));
        least = fmin(least, seconds() - start);
        jumpfit_stream_free(stream);
    }
    return least * 1e9 / MILLION;
}

/* On a staircase with a jump of 3 to 8 deviations every 250 samples. */
static void time_kernels(void) {
    jf_random random = jf_random_stream(1, 0);
    double level = 0;
    for (size_t i = 0; i < MILLION; i++) {
        if (i % 250 == 0)
            level += copysign(jf_random_uniform(&random, 3, 8), jf_random_normal(&random));
        x[i] = (double)i + jf_random_uniform(&random, 0, 1);
        y[i] = level + jf_random_normal(&random);
    }
    jumpfit_options *options = NULL;
    require_ok(jumpfit_options_create(&options));
    for (int kernel = JUMPFIT_KERNEL_PORTABLE; kernel <= JUMPFIT_KERNEL_NEON; kernel++) {
        if (!jf_kernel_available(kernel))
            continue;
        require_ok(jumpfit_options_set(options, JUMPFIT_OPTION_KERNEL, kernel));
        printf("%-12s %5.1f ns per sample; one at a time %5.1f; with uneven x %5.1f\n",
               jumpfit_kernel_name(options), time_stream(options, NULL, MILLION),
               time_stream(options, NULL, 1), time_stream(options, x, MILLION));
    }
    require_ok(jumpfit_options_set(options, JUMPFIT_OPTION_PERIOD, 24));
    printf("with a period of 24 samples: %.0f ns\n", time_stream(options, NULL, MILLION));
    jumpfit_options_free(options);
}

typedef struct score {
    double jumps, found, delays, false_alarms;
} score;

static void watch_a_million(jumpfit_stream *stream, score *sum) {
    bool is_found = false;
    for (size_t done = 0, taken = 0; done < MILLION; done += taken) {
        require_ok(jumpfit_stream_push(stream, NULL, y + done, NULL, MILLION - done, &taken));
        if (!jumpfit_stream_has_alarm(stream))
            continue;
        const double delay = (double)(done + taken) - JUMP_ROW;
        const bool finds = !is_found && delay >= 1 && delay <= HORIZON;
        is_found = is_found || finds;
        sum->delays += finds ? delay : 0;
        sum->false_alarms += !finds;
    }
    sum->jumps++;
    sum->found += is_found;
}

/* The level rises by 3 deviations in the middle of every million samples. */
static void endure(size_t millions) {
    jf_random random = jf_random_stream(2, 0);
    jumpfit_stream *stream = NULL;
    require_ok(jumpfit_stream_create(NULL, &stream));
    printf("%.0f million samples\n", (double)millions); /* so that printing has its memory */
    score sum = {0};
    for (size_t million = 1; million <= millions; million++) {
        for (size_t i = 0; i < MILLION; i++)
            y[i] = 3 * (double)(million + (i >= JUMP_ROW)) + jf_random_normal(&random);
        watch_a_million(stream, &sum);
        if (million * PARTS % millions >= PARTS)
            continue;
        struct rusage usage;
        (void)getrusage(RUSAGE_SELF, &usage);
        printf("to %zu million: found %.0f of %.0f, delay %.2f, false alarms per 10,000 %.2f, "
               "peak memory %ld KB\n",
               million, sum.found, sum.jumps, sum.delays / sum.found,
               sum.false_alarms / sum.jumps / 100, usage.ru_maxrss);
        sum = (score){0};
    }
    jumpfit_stream_free(stream);
}

int main(int argc, char **argv) {
    if (argc > 1)
        endure(strtoul(argv[1], NULL, 10));
    else
        time_kernels();
    return 0;
}
