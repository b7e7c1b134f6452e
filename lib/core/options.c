#include "core/options.h"

#include "core/cpu.h"
#include "core/order.h"
#include "core/pool.h"
#include "core/status.h"

#include <jumpfit/series.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SMALLEST (1 / JUMPFIT_MAX_MAGNITUDE)
#define LARGEST JUMPFIT_MAX_MAGNITUDE

static const struct rule {
    const char *name;
    double lowest, highest;
    bool whole;
} rules[JF_OPTION_SLOTS] = {
    [JUMPFIT_OPTION_METHOD] = {"method", 0, JUMPFIT_METHOD_FILTER, true},
    [JUMPFIT_OPTION_COUNT] = {"count", 0, JUMPFIT_MAX_SAMPLES, true},
    [JUMPFIT_OPTION_MAX_COUNT] = {"max_count", 0, JUMPFIT_MAX_SAMPLES, true},
    [JUMPFIT_OPTION_SENSITIVITY] = {"sensitivity", 1e-9, 0.99, false},
    [JUMPFIT_OPTION_MIN_SIZE] = {"min_size", 0, LARGEST, false},
    [JUMPFIT_OPTION_MIN_DISTANCE] = {"min_distance", 0, LARGEST, false},
    [JUMPFIT_OPTION_DIRECTION] = {"direction", -1, 1, true},
    [JUMPFIT_OPTION_KINKS] = {"kinks", 0, 1, true},
    [JUMPFIT_OPTION_MIN_RELATIVE_SIZE] = {"min_relative_size", 0, LARGEST, false},
    [JUMPFIT_OPTION_MIN_DURATION] = {"min_duration", 0, LARGEST, false},
    [JUMPFIT_OPTION_SEARCH] = {"search", 0, 1, true},
    [JUMPFIT_OPTION_NOISE] = {"noise", SMALLEST, LARGEST, false},
    [JUMPFIT_OPTION_TREND] = {"trend", 0, JUMPFIT_TREND_COMMON_SLOPE, true},
    [JUMPFIT_OPTION_PERIOD] = {"period", SMALLEST, LARGEST, false},
    [JUMPFIT_OPTION_CYCLES] = {"cycles", 0, 1, true},
    [JUMPFIT_OPTION_DAY] = {"day", SMALLEST, LARGEST, false},
    [JUMPFIT_OPTION_MAX_WIDTH] = {"max_width", 0, LARGEST, false},
    [JUMPFIT_OPTION_MIN_RUN] = {"min_run", 1, JUMPFIT_MAX_SAMPLES, true},
    [JUMPFIT_OPTION_KEEP_OUTLIERS] = {"keep_outliers", 0, 1, true},
    [JUMPFIT_OPTION_SMOOTHING] = {"smoothing", SMALLEST, LARGEST, false},
    [JUMPFIT_OPTION_LAMBDA_LEFT] = {"lambda_left", 0, 1e6, false},
    [JUMPFIT_OPTION_LAMBDA_RIGHT] = {"lambda_right", 0, 1e6, false},
    [JUMPFIT_OPTION_THREADS] = {"threads", 1, 1024, true},
    [JUMPFIT_OPTION_KERNEL] = {"kernel", 0, JUMPFIT_KERNEL_NEON, true},
    [JUMPFIT_OPTION_FLOAT32] = {"float32", 0, 1, true},
    [JUMPFIT_OPTION_SEED] = {"seed", 0, 0x1p53, true},
    [JUMPFIT_OPTION_STEPS] = {"steps", 1, 1e9, true},
    [JUMPFIT_OPTION_BATCH_SIZE] = {"batch_size", 1, 65536, true},
    [JUMPFIT_OPTION_LEARNING_RATE] = {"learning_rate", 1e-9, 1, false},
    [JUMPFIT_OPTION_WIDTH] = {"width", 1, 512, true},
    [JUMPFIT_OPTION_DEPTH] = {"depth", 1, 32, true},
    [JUMPFIT_OPTION_GATES] = {"gates", 0, 64, true},
    [JUMPFIT_OPTION_WINDOW] = {"window", 1, 1024, true},
    [JUMPFIT_OPTION_PERIODIC] = {"periodic", 0, 1, true},
};

static jumpfit_status check_key(jumpfit_option key) {
    if ((unsigned)key >= JF_OPTION_SLOTS || !rules[key].name)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "there is no option with key %d", (int)key);
    return JUMPFIT_OK;
}

const char *jf_option_name(jumpfit_option key) { return rules[key].name; }

jumpfit_status jumpfit_options_create(jumpfit_options **options) {
    JF_REQUIRE(options);
    *options = calloc(1, sizeof **options);
    return *options ? JUMPFIT_OK : JF_OUT_OF_MEMORY;
}

void jumpfit_options_free(jumpfit_options *options) {
    if (!options)
        return;
    free(options->positions);
    free(options->covariates);
    free(options);
}

jumpfit_status jumpfit_options_set(jumpfit_options *options, jumpfit_option key, double value) {
    JF_REQUIRE(options);
    JF_TRY(check_key(key));
    const struct rule *rule = &rules[key];
    if (!(value >= rule->lowest && value <= rule->highest) ||
        (rule->whole && value != floor(value)))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "%s is %g; it must be a %s from %.10g to %.10g",
                       rule->name, value, rule->whole ? "whole number" : "number", rule->lowest,
                       rule->highest);
    if (key == JUMPFIT_OPTION_KERNEL && !jf_kernel_available((jumpfit_kernel)value))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "kernel is %g, which this processor cannot run",
                       value);
    options->value[key] = value;
    options->is_set[key] = true;
    if (key == JUMPFIT_OPTION_PERIOD)
        options->further_period_count = 0;
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_options_unset(jumpfit_options *options, jumpfit_option key) {
    JF_REQUIRE(options);
    JF_TRY(check_key(key));
    options->is_set[key] = false;
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_options_get(const jumpfit_options *options, jumpfit_option key,
                                   double *value) {
    JF_REQUIRE(value);
    JF_TRY(check_key(key));
    *value = jf_option(options, key, NAN);
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_option_range(jumpfit_option key, double *lowest, double *highest) {
    JF_REQUIRE(lowest);
    JF_REQUIRE(highest);
    JF_TRY(check_key(key));
    *lowest = rules[key].lowest;
    *highest = rules[key].highest;
    return JUMPFIT_OK;
}

static jumpfit_status sort_positions(double *positions, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (!isfinite(positions[k]))
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "position %zu is %g; positions must be finite",
                           k, positions[k]);
    qsort(positions, count, sizeof *positions, jf_compare_doubles);
    for (size_t k = 1; k < count; k++)
        if (positions[k] == positions[k - 1])
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "position %.15g is given twice", positions[k]);
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_options_set_positions(jumpfit_options *options, const double *positions,
                                             size_t count) {
    JF_REQUIRE(options);
    if (count > 0)
        JF_REQUIRE(positions);
    if (count > JUMPFIT_MAX_SAMPLES)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "%zu positions are given; the limit is %d", count,
                       JUMPFIT_MAX_SAMPLES);
    double *copy = NULL;
    if (positions) {
        copy = calloc(count + 1, sizeof *copy);
        if (!copy)
            return JF_OUT_OF_MEMORY;
        memcpy(copy, positions, count * sizeof *copy);
        const jumpfit_status status = sort_positions(copy, count);
        if (status != JUMPFIT_OK) {
            free(copy);
            return status;
        }
    }
    free(options->positions);
    options->positions = copy;
    options->position_count = count;
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_options_set_periods(jumpfit_options *options, const double *periods,
                                           size_t count) {
    JF_REQUIRE(options);
    if (count == 0)
        return jumpfit_options_unset(options, JUMPFIT_OPTION_PERIOD);
    JF_REQUIRE(periods);
    if (count > JUMPFIT_MAX_PERIODS)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "%zu periods are given; the limit is %d", count,
                       JUMPFIT_MAX_PERIODS);
    double sorted[JUMPFIT_MAX_PERIODS];
    for (size_t k = 0; k < count; k++)
        JF_TRY(jumpfit_options_set(&(jumpfit_options){0}, JUMPFIT_OPTION_PERIOD,
                                   sorted[k] = periods[k]));
    qsort(sorted, count, sizeof *sorted, jf_compare_doubles);
    for (size_t k = 1; k < count; k++)
        if (sorted[k] == sorted[k - 1])
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "period %.15g is given twice", sorted[k]);
    JF_TRY(jumpfit_options_set(options, JUMPFIT_OPTION_PERIOD, sorted[0]));
    options->further_period_count = count - 1;
    memcpy(options->further_periods, sorted + 1, (count - 1) * sizeof *sorted);
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_options_set_covariates(jumpfit_options *options, const double *values,
                                              size_t rows, size_t columns) {
    JF_REQUIRE(options);
    if (columns > JUMPFIT_MAX_COVARIATES || rows > JUMPFIT_MAX_SAMPLES)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT,
                       "there are %zu covariates of %zu rows; the limits are %d and %d", columns,
                       rows, JUMPFIT_MAX_COVARIATES, JUMPFIT_MAX_SAMPLES);
    const size_t size = rows * columns;
    if (size > 0)
        JF_REQUIRE(values);
    for (size_t k = 0; k < size; k++)
        if (fabs(values[k]) > JUMPFIT_MAX_MAGNITUDE)
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "covariate %zu is %g in row %zu; values must be finite and at most %g "
                           "(NaN marks a missing one)",
                           k % columns, values[k], k / columns, JUMPFIT_MAX_MAGNITUDE);
    double *copy = size > 0 ? calloc(size, sizeof *copy) : NULL;
    if (size > 0 && !copy)
        return JF_OUT_OF_MEMORY;
    free(options->covariates);
    options->covariates = copy ? memcpy(copy, values, size * sizeof *copy) : NULL;
    options->covariate_rows = rows;
    options->covariate_count = columns;
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_options_set_model(jumpfit_options *options, const jumpfit_model *model) {
    JF_REQUIRE(options);
    options->model = model;
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_options_set_progress(jumpfit_options *options, jumpfit_progress progress,
                                            void *user_data) {
    JF_REQUIRE(options);
    options->progress = progress;
    options->progress_data = user_data;
    return JUMPFIT_OK;
}

jumpfit_status jf_refuse_other_options(const jumpfit_options *options, uint64_t honoured,
                                       const char *job) {
    if (!options)
        return JUMPFIT_OK;
    for (size_t key = 0; key < JF_OPTION_SLOTS; key++)
        if (options->is_set[key] && !(honoured >> key & 1))
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "%s is %g, but it does not apply to %s",
                           rules[key].name, options->value[key], job);
    if (options->positions && !(honoured & JF_POSITIONS_BIT))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "positions do not apply to %s", job);
    if (options->covariate_count > 0)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "covariates do not apply to %s", job);
    if (jf_period_count(options) > 1)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "several periods do not apply to %s", job);
    if (options->model && !(honoured & JF_MODEL_BIT))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "a detector model does not apply to %s", job);
    return JUMPFIT_OK;
}

jumpfit_status jf_report_progress(const jumpfit_options *options, double fraction, double loss) {
    if (options && options->progress && options->progress(fraction, loss, options->progress_data))
        return JF_FAIL(JUMPFIT_CANCELLED, "cancelled by the progress callback");
    return JUMPFIT_OK;
}

jumpfit_kernel jf_kernel(const jumpfit_options *options) {
    const jumpfit_kernel asked = (jumpfit_kernel)jf_option(options, JUMPFIT_OPTION_KERNEL, 0);
    return asked == JUMPFIT_KERNEL_BEST ? jf_best_kernel() : asked;
}

const char *jumpfit_kernel_name(const jumpfit_options *options) {
    static const char *const names[] = {[JUMPFIT_KERNEL_PORTABLE] = "portable",
                                        [JUMPFIT_KERNEL_AVX2] = "avx2",
                                        [JUMPFIT_KERNEL_AVX512_VNNI] = "avx512-vnni",
                                        [JUMPFIT_KERNEL_NEON] = "neon"};
    return names[jf_kernel(options)];
}
