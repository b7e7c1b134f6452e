#include "analysis/covariates.h"
#include "analysis/detect.h"
#include "core/cycle.h"
#include "core/options.h"
#include "core/order.h"
#include "core/status.h"

#include <jumpfit/detection.h>
#include <math.h>

/* With fewer cycles than this, a season cannot be told from the trend. */
#define FEWEST_CYCLES 1.5

/* Whether the option asks for anything: for some, zero spells out the default. */
static bool is_active(const jumpfit_options *options, jumpfit_option key) {
    switch (key) {
    case JUMPFIT_OPTION_METHOD:
    case JUMPFIT_OPTION_MIN_SIZE:
    case JUMPFIT_OPTION_MIN_DISTANCE:
    case JUMPFIT_OPTION_DIRECTION:
    case JUMPFIT_OPTION_KINKS:
    case JUMPFIT_OPTION_MIN_RELATIVE_SIZE:
    case JUMPFIT_OPTION_MIN_DURATION:
    case JUMPFIT_OPTION_SEARCH:
    case JUMPFIT_OPTION_MAX_WIDTH:
    case JUMPFIT_OPTION_KEEP_OUTLIERS:
    case JUMPFIT_OPTION_TREND:
    case JUMPFIT_OPTION_FLOAT32:
        return jf_option(options, key, 0) != 0;
    case JUMPFIT_OPTION_CYCLES: /* these two ask nothing of a method without cycles */
    case JUMPFIT_OPTION_DAY:
        return false;
    default:
        return jf_option_is_set(options, key);
    }
}

/* Refuses the active options with keys from `first` to `last`. */
static jumpfit_status refuse(const jumpfit_options *options, jumpfit_option first,
                             jumpfit_option last, const char *reason) {
    for (jumpfit_option key = first; key <= last; key++)
        if (is_active(options, key))
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "%s is %g, but %s", jf_option_name(key),
                           options->value[key], reason);
    return JUMPFIT_OK;
}

static jumpfit_status refuse_one(const jumpfit_options *options, jumpfit_option key,
                                 const char *reason) {
    return refuse(options, key, key, reason);
}

/* Refuses what only a search by the scan honours, from a first key on. */
static jumpfit_status refuse_choices(const jumpfit_options *options, jumpfit_option first,
                                     const char *reason) {
    JF_TRY(refuse(options, first, JUMPFIT_OPTION_DIRECTION, reason));
    JF_TRY(refuse(options, JUMPFIT_OPTION_MIN_RELATIVE_SIZE, JUMPFIT_OPTION_SEARCH, reason));
    return refuse(options, JUMPFIT_OPTION_MAX_WIDTH, JUMPFIT_OPTION_MIN_RUN, reason);
}

static jumpfit_status check_search(const jumpfit_options *options) {
    if (options->positions && !is_active(options, JUMPFIT_OPTION_SEARCH))
        return refuse_choices(options, JUMPFIT_OPTION_METHOD,
                              "given positions skip the search unless search is set");
    if (is_active(options, JUMPFIT_OPTION_METHOD)) {
        const char *reason = "only the scan takes that option";
        if (jf_option(options, JUMPFIT_OPTION_COUNT, 1) != 1)
            return refuse_one(options, JUMPFIT_OPTION_COUNT,
                              "this method finds exactly one jump; the scan finds any number");
        if (options->covariate_count > 0)
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                           "covariates are given, but only the scan takes them");
        JF_TRY(refuse_choices(options, JUMPFIT_OPTION_MAX_COUNT, reason));
        return refuse_one(options, JUMPFIT_OPTION_KINKS, reason);
    }
    if (options->positions)
        JF_TRY(refuse_one(options, JUMPFIT_OPTION_COUNT,
                          "positions are given too; max_count limits the jumps found beside them"));
    if (!is_active(options, JUMPFIT_OPTION_COUNT))
        return JUMPFIT_OK;
    const char *reason = "count already fixes the number of jumps";
    JF_TRY(refuse_one(options, JUMPFIT_OPTION_MIN_DURATION, reason));
    return refuse(options, JUMPFIT_OPTION_MAX_COUNT, JUMPFIT_OPTION_SENSITIVITY, reason);
}

static jumpfit_status check_network(const jumpfit_options *options) {
    if (jf_option(options, JUMPFIT_OPTION_METHOD, 0) == JUMPFIT_METHOD_NETWORK)
        return JUMPFIT_OK;
    if (options->model)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                       "a model is given, but only the network method runs one");
    return refuse_one(options, JUMPFIT_OPTION_FLOAT32, "only the network method takes that option");
}

static jumpfit_status check_lambdas(const jumpfit_options *options) {
    const bool left = is_active(options, JUMPFIT_OPTION_LAMBDA_LEFT);
    if (left != is_active(options, JUMPFIT_OPTION_LAMBDA_RIGHT))
        return refuse(options, JUMPFIT_OPTION_LAMBDA_LEFT, JUMPFIT_OPTION_LAMBDA_RIGHT,
                      "the two-sided estimator needs both lambda_left and lambda_right");
    if (!left)
        return JUMPFIT_OK;
    const char *one_jump = "the lambdas select the two-sided estimator, which has exactly one jump";
    if (options->positions && options->position_count != 1)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "%zu positions are given, but %s",
                       options->position_count, one_jump);
    if (jf_option(options, JUMPFIT_OPTION_COUNT, 1) != 1)
        return refuse_one(options, JUMPFIT_OPTION_COUNT, one_jump);
    JF_TRY(refuse(options, JUMPFIT_OPTION_MAX_COUNT, JUMPFIT_OPTION_SENSITIVITY, one_jump));
    JF_TRY(refuse(options, JUMPFIT_OPTION_MIN_DURATION, JUMPFIT_OPTION_SEARCH, one_jump));
    if (options->covariate_count > 0)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "covariates are given, but the lambdas select the "
                                               "two-sided estimator, which takes none");
    return refuse(options, JUMPFIT_OPTION_TREND, JUMPFIT_OPTION_SMOOTHING,
                  "the lambdas select the two-sided estimator, which does not take that option");
}

static jumpfit_status check_trend(const jumpfit_options *options) {
    if (jf_option(options, JUMPFIT_OPTION_TREND, 0) == JUMPFIT_TREND_FLAT)
        JF_TRY(refuse_one(options, JUMPFIT_OPTION_KINKS, "a flat trend has no slope to break"));
    if (jf_option(options, JUMPFIT_OPTION_TREND, 0) == JUMPFIT_TREND_COMMON_SLOPE)
        JF_TRY(refuse_one(options, JUMPFIT_OPTION_KINKS, "a common slope does not break"));
    if (is_active(options, JUMPFIT_OPTION_TREND))
        return refuse_one(options, JUMPFIT_OPTION_SMOOTHING,
                          "a flat or linear trend is not smoothed");
    return JUMPFIT_OK;
}

jumpfit_status jf_check_options(const jumpfit_options *options, jf_task task) {
    if (!options)
        return JUMPFIT_OK;
    JF_TRY(refuse(options, JUMPFIT_OPTION_SEED, (jumpfit_option)(JF_OPTION_SLOTS - 1),
                  "only training takes that option"));
    if (task == JF_TASK_DETECT)
        JF_TRY(refuse(options, JUMPFIT_OPTION_SMOOTHING, JUMPFIT_OPTION_LAMBDA_RIGHT,
                      "only a fit takes that option"));
    JF_TRY(check_search(options));
    JF_TRY(check_network(options));
    JF_TRY(check_lambdas(options));
    return check_trend(options);
}

static jumpfit_status check_positions(const jumpfit_series *series,
                                      const jumpfit_options *options) {
    const double *positions = options->positions;
    size_t previous = 0;
    for (size_t k = 0; k < options->position_count; k++) {
        const size_t below = jf_count_below(series->x, series->count, positions[k]);
        if (below == 0 || below == series->count)
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "position %.15g needs samples on both sides, but x runs from %.15g to "
                           "%.15g",
                           positions[k], series->x[0], series->x[series->count - 1]);
        if (below == previous)
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "positions %.15g and %.15g have no sample between them",
                           positions[k - 1], positions[k]);
        previous = below;
    }
    return JUMPFIT_OK;
}

static jumpfit_status check_period(const jumpfit_series *series, double period) {
    if (period * FEWEST_CYCLES > series->x_span)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "period is %g, too long: x spans %g and must hold %g cycles", period,
                       series->x_span, FEWEST_CYCLES);
    double closest = INFINITY;
    for (size_t gap = 0; gap + 1 < series->count; gap++)
        if (jf_series_gap_is_open(series, gap))
            closest = jf_min(series->x[gap + 1] - series->x[gap], closest);
    if (period < JF_NYQUIST * closest)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "period is %g, too short: samples are at least %g apart and a cycle needs "
                       "two (the period is in units of x)",
                       period, closest);
    return JUMPFIT_OK;
}

jumpfit_status jf_check_series(const jumpfit_series *series, const jumpfit_options *options) {
    if (series->count < JUMPFIT_MIN_SAMPLES)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "too few usable samples: %zu; at least %d are needed",
                       series->count, JUMPFIT_MIN_SAMPLES);
    if (series->distinct < JUMPFIT_MIN_DISTINCT_X)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "too few different values of x: %zu; at least %d are needed",
                       series->distinct, JUMPFIT_MIN_DISTINCT_X);
    if (!options)
        return JUMPFIT_OK;
    const double count = jf_option(options, JUMPFIT_OPTION_COUNT, 0);
    if (count >= (double)series->distinct)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "count is %.0f, but there are only %zu gaps between different x", count,
                       series->distinct - 1);
    for (size_t k = 0; k < jf_period_count(options); k++) {
        const double period = jf_period(options, k);
        JF_TRY(check_period(series, period));
        if (k > 0 && jf_run_alike(period, jf_period(options, k - 1), series->x_span))
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "periods %g and %g are too close to be told apart over a span of %g",
                           jf_period(options, k - 1), period, series->x_span);
    }
    JF_TRY(check_positions(series, options));
    return jf_check_covariates(series, options);
}
