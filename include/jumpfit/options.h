/* Settings for detection, fitting and training. None is required. */
#ifndef JUMPFIT_OPTIONS_H
#define JUMPFIT_OPTIONS_H

#include <jumpfit/model.h>
#include <jumpfit/status.h>
#include <stddef.h>

/* May be shared between threads while nobody changes it. NULL means the defaults everywhere. */
typedef struct jumpfit_options jumpfit_options;

typedef enum jumpfit_method {
    JUMPFIT_METHOD_SCAN = 0,      /* any number of jumps */
    JUMPFIT_METHOD_NETWORK = 1,   /* exactly one, by the convolutional network */
    JUMPFIT_METHOD_SIGNATURE = 2, /* exactly one, at the largest fourth difference */
    JUMPFIT_METHOD_FILTER = 3     /* exactly one, at the largest difference of local means */
} jumpfit_method;

/* The shape of the curve between jumps. */
typedef enum jumpfit_trend {
    JUMPFIT_TREND_SMOOTH = 0,
    JUMPFIT_TREND_LINEAR = 1,
    JUMPFIT_TREND_FLAT = 2,
    JUMPFIT_TREND_COMMON_SLOPE = 3 /* straight, with one slope through all pieces */
} jumpfit_trend;

typedef enum jumpfit_direction {
    JUMPFIT_DIRECTION_DOWN = -1,
    JUMPFIT_DIRECTION_BOTH = 0,
    JUMPFIT_DIRECTION_UP = 1
} jumpfit_direction;

/* The instruction set of the inner loops. */
typedef enum jumpfit_kernel {
    JUMPFIT_KERNEL_BEST = 0,
    JUMPFIT_KERNEL_PORTABLE = 1,
    JUMPFIT_KERNEL_AVX2 = 2,
    JUMPFIT_KERNEL_AVX512_VNNI = 3,
    JUMPFIT_KERNEL_NEON = 4
} jumpfit_kernel;

/* The numbers are permanent. */
typedef enum jumpfit_option {
    JUMPFIT_OPTION_METHOD = 1, /* a jumpfit_method; default: the scan */

    /* The search. Only the scan takes these, apart from a count of 1. */
    JUMPFIT_OPTION_COUNT = 10,        /* exactly this many jumps */
    JUMPFIT_OPTION_MAX_COUNT = 11,    /* at most this many, the most certain ones */
    JUMPFIT_OPTION_SENSITIVITY = 12,  /* report jumps more probable than 1 - this; default 0.5 */
    JUMPFIT_OPTION_MIN_SIZE = 13,     /* the smallest jump to report, in units of y */
    JUMPFIT_OPTION_MIN_DISTANCE = 14, /* between reported jumps, in units of x */
    JUMPFIT_OPTION_DIRECTION = 15,    /* a jumpfit_direction; default: both */
    JUMPFIT_OPTION_KINKS = 16,        /* 1 also reports breaks of the slope */
    JUMPFIT_OPTION_MIN_RELATIVE_SIZE = 17, /* as a share of the level before the jump */
    JUMPFIT_OPTION_MIN_DURATION = 18, /* leave out excursions that are back sooner, in units of x */
    JUMPFIT_OPTION_SEARCH = 19,       /* 1 searches for more jumps beside the given positions */

    /* What is known about the data. */
    JUMPFIT_OPTION_NOISE = 20,         /* standard deviation at weight 1; default: estimated */
    JUMPFIT_OPTION_TREND = 21,         /* a jumpfit_trend; default: smooth */
    JUMPFIT_OPTION_PERIOD = 22,        /* of a cycle of any shape, in units of x */
    JUMPFIT_OPTION_CYCLES = 23,        /* 0 looks for no cycle besides that one; default 1 */
    JUMPFIT_OPTION_DAY = 24,           /* the length of a day in units of x, if x is a date */
    JUMPFIT_OPTION_MAX_WIDTH = 25,     /* a rise over up to this much x is a jump */
    JUMPFIT_OPTION_MIN_RUN = 26,       /* so many samples are a level, not outliers; default 4 */
    JUMPFIT_OPTION_KEEP_OUTLIERS = 27, /* 1 lets outliers count in the curve and the sizes */

    /* The fit. */
    JUMPFIT_OPTION_SMOOTHING = 30,    /* see jumpfit_spline_smoothing; default: from the data */
    JUMPFIT_OPTION_LAMBDA_LEFT = 31,  /* together these select the two-sided estimator, with */
    JUMPFIT_OPTION_LAMBDA_RIGHT = 32, /* this penalty on each side's second differences */

    /* The machine. One series uses one thread. */
    JUMPFIT_OPTION_THREADS = 40, /* for batches, channels and training; default: one per core */
    JUMPFIT_OPTION_KERNEL = 41,  /* a jumpfit_kernel that this processor has; default: the best */
    JUMPFIT_OPTION_FLOAT32 = 42, /* 1 runs the network in float32 instead of 8 bits */

    /* Training. Each trainer documents the ones it reads and their defaults. */
    JUMPFIT_OPTION_SEED = 50,          /* of the first weights and the order of the examples */
    JUMPFIT_OPTION_STEPS = 51,         /* of the optimiser */
    JUMPFIT_OPTION_BATCH_SIZE = 52,    /* examples per step */
    JUMPFIT_OPTION_LEARNING_RATE = 53, /* at its peak */
    JUMPFIT_OPTION_WIDTH = 54,         /* channels per layer */
    JUMPFIT_OPTION_DEPTH = 55,         /* layers */
    JUMPFIT_OPTION_GATES = 56,         /* the most step terms of a regressor or forecaster */
    JUMPFIT_OPTION_WINDOW = 57,        /* past states that a forecaster reads */
    JUMPFIT_OPTION_PERIODIC = 58       /* 1: a forecaster's last cell borders its first */
} jumpfit_option;

/* Called during long calls, always on the calling thread; in the scan of one series, every few
 * hundredths of a second of work. `fraction` rises from 0 to 1, but not in step with the time.
 * `loss` is the training loss, or NaN outside training. Return nonzero to cancel. */
typedef int (*jumpfit_progress)(double fraction, double loss, void *user_data);

JUMPFIT_API jumpfit_status jumpfit_options_create(jumpfit_options **options);
JUMPFIT_API void jumpfit_options_free(jumpfit_options *options);

/* An unknown key or a value out of range is refused and changes nothing. */
JUMPFIT_API jumpfit_status jumpfit_options_set(jumpfit_options *options, jumpfit_option key,
                                               double value);

/* Returns the option to its default. */
JUMPFIT_API jumpfit_status jumpfit_options_unset(jumpfit_options *options, jumpfit_option key);

/* Stores the value that was set, or NaN while the default applies. */
JUMPFIT_API jumpfit_status jumpfit_options_get(const jumpfit_options *options, jumpfit_option key,
                                               double *value);

/* Stores the smallest and largest value that `key` accepts. */
JUMPFIT_API jumpfit_status jumpfit_option_range(jumpfit_option key, double *lowest,
                                                double *highest);

/* Puts jumps at these x, in any order, and without JUMPFIT_OPTION_SEARCH skips the search; a sample
 * exactly at a position lies to its right. The array is copied. A count of 0 with a non-NULL array
 * means "no jumps"; NULL brings the search back. */
JUMPFIT_API jumpfit_status jumpfit_options_set_positions(jumpfit_options *options,
                                                         const double *positions, size_t count);

/* Several cycles, up to JUMPFIT_MAX_PERIODS. This replaces JUMPFIT_OPTION_PERIOD, and setting or
 * unsetting that replaces these. */
#define JUMPFIT_MAX_PERIODS 8
JUMPFIT_API jumpfit_status jumpfit_options_set_periods(jumpfit_options *options,
                                                       const double *periods, size_t count);

/* Variables that y depends on linearly: `columns` values for each of the series' `rows`, row after
 * row. The array is copied. A row with a NaN is skipped. No columns removes them. */
#define JUMPFIT_MAX_COVARIATES 256
JUMPFIT_API jumpfit_status jumpfit_options_set_covariates(jumpfit_options *options,
                                                          const double *values, size_t rows,
                                                          size_t columns);

/* The model that the network method runs and that training starts from. It is borrowed and must
 * outlive the calls that use these options. NULL means the built-in model, or a new one in
 * training. */
JUMPFIT_API jumpfit_status jumpfit_options_set_model(jumpfit_options *options,
                                                     const jumpfit_model *model);

/* NULL removes the callback. */
JUMPFIT_API jumpfit_status jumpfit_options_set_progress(jumpfit_options *options,
                                                        jumpfit_progress progress, void *user_data);

/* The kernel that calls with these options run: "avx512-vnni", "avx2", "neon" or "portable". */
JUMPFIT_API const char *jumpfit_kernel_name(const jumpfit_options *options);

#endif
