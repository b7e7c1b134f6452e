#include "jobs.h"

#include "core/random.h"
#include "core/status.h"
#include "support/runner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROWS = 96, CELLS = 8, STATES = 24, MOST_EXPORTED = 8192, MOST_BYTES = 1 << 16 };

#define DETECTOR_FILE "tests/models/detector-v1.safetensors"
#define REGRESSOR_FILE "tests/models/regressor-v1.safetensors"
#define FORECASTER_FILE "tests/models/forecaster-v1.safetensors"

/* Runs `call` unless `status` already holds a failure. */
#define THEN(call) (status = status == JUMPFIT_OK ? (call) : status)
#define SET(key, value) JF_TRY(jumpfit_options_set(options, JUMPFIT_OPTION_##key, (value)))

static double x[ROWS], y[ROWS], seasonal[ROWS], weights[ROWS], plane[ROWS][2];
static double states[STATES][CELLS];
static jumpfit_model *shared_model;
static jumpfit_regressor *shared_regressor;
static jumpfit_forecaster *shared_forecaster;
static jumpfit_series *shared_series;
static jumpfit_spline *shared_spline;

/* Unsorted, with a tie, a missing row, an outlier, a kink and correlated noise. */
static void make_data(void) {
    jf_random random = jf_random_stream(3, 0);
    double noise = 0;
    for (int i = 0; i < ROWS; i++) {
        const int row = ROWS - 1 - i;
        noise = 0.6 * noise + 0.05 * jf_random_normal(&random);
        x[row] = i == 11 ? 10 : i;
        y[row] = fabs(i - 70.0) / 8 + (i > 30 ? 4 : 0) + (i == 50 ? 9 : 0) + noise;
        seasonal[row] = y[row] + sin(i * M_PI / 4);
        weights[row] = i == 5 ? 0 : 1 + i % 2;
        plane[row][0] = x[row];
        plane[row][1] = jf_random_uniform(&random, 0, 1);
    }
    for (int step = 0; step < STATES; step++)
        for (int cell = 0; cell < CELLS; cell++)
            states[step][cell] = (cell + 4 * CELLS - step / 2) % CELLS < 4;
}

void prepare_jobs(void) {
    make_data();
    assert_ok(jumpfit_model_load(DETECTOR_FILE, &shared_model));
    assert_ok(jumpfit_regressor_load(REGRESSOR_FILE, &shared_regressor));
    assert_ok(jumpfit_forecaster_load(FORECASTER_FILE, &shared_forecaster));
    assert_ok(jumpfit_series_create(x, y, weights, ROWS, &shared_series));
    assert_ok(jumpfit_fit(shared_series, NULL, &shared_spline));
}

/* FNV-1a. */
static jumpfit_status digest(job_run *run, const void *bytes, size_t size) {
    for (size_t k = 0; k < size; k++)
        run->digest = (run->digest ^ ((const uint8_t *)bytes)[k]) * 0x100000001B3;
    return JUMPFIT_OK;
}

/* Defines digest_KIND for a result, by way of its export and import. */
#define DEFINE_RESULT_DIGEST(kind)                                                                 \
    static jumpfit_status digest_##kind(job_run *run, const jumpfit_##kind *result) {              \
        double values[MOST_EXPORTED];                                                              \
        size_t count = 0;                                                                          \
        jumpfit_##kind *copy = NULL;                                                               \
        JF_TRY(jumpfit_##kind##_export(result, values, MOST_EXPORTED, &count));                    \
        JF_TRY(jumpfit_##kind##_import(values, count, &copy));                                     \
        jumpfit_##kind##_free(copy);                                                               \
        return digest(run, values, count * sizeof *values);                                        \
    }
DEFINE_RESULT_DIGEST(detection)
DEFINE_RESULT_DIGEST(spline)
DEFINE_RESULT_DIGEST(expansion)
DEFINE_RESULT_DIGEST(joint)

/* Defines digest_KIND for a model, and KIND_file: the job of copying one through a file. */
#define DEFINE_MODEL_JOBS(kind)                                                                    \
    static jumpfit_status digest_##kind(job_run *run, const jumpfit_##kind *model) {               \
        char bytes[MOST_BYTES];                                                                    \
        size_t size = 0;                                                                           \
        JF_TRY(jumpfit_##kind##_save_memory(model, bytes, MOST_BYTES, &size));                     \
        return digest(run, bytes, size);                                                           \
    }                                                                                              \
    static jumpfit_status kind##_file(job_run *run, jumpfit_options *options) {                    \
        (void)options;                                                                             \
        char path[] = "/tmp/jumpfit-XXXXXX";                                                       \
        close(mkstemp(path));                                                                      \
        jumpfit_##kind *copy = NULL;                                                               \
        jumpfit_status status = jumpfit_##kind##_save(shared_##kind, path);                        \
        THEN(jumpfit_##kind##_load(path, &copy));                                                  \
        THEN(digest_##kind(run, copy));                                                            \
        jumpfit_##kind##_free(copy);                                                               \
        unlink(path);                                                                              \
        return status;                                                                             \
    }
DEFINE_MODEL_JOBS(model)
DEFINE_MODEL_JOBS(regressor)
DEFINE_MODEL_JOBS(forecaster)

static jumpfit_status detect(job_run *run, const jumpfit_options *options, size_t rows) {
    jumpfit_series *series = NULL;
    jumpfit_detection *found = NULL;
    jumpfit_status status = jumpfit_series_create(x, y, weights, rows, &series);
    THEN(jumpfit_detect(series, options, &found));
    THEN(digest_detection(run, found));
    jumpfit_detection_free(found);
    jumpfit_series_free(series);
    return status;
}

static jumpfit_status use_spline(job_run *run, const jumpfit_spline *spline) {
    double values[5][ROWS];
    JF_TRY(jumpfit_spline_evaluate(spline, x, ROWS, 1, JUMPFIT_SIDE_LEFT, values[0]));
    JF_TRY(jumpfit_spline_band(spline, x, ROWS, 0.9, values[1], values[2]));
    JF_TRY(jumpfit_spline_remove_jumps(spline, x, y, ROWS, values[3]));
    JF_TRY(jumpfit_spline_evaluate_trend(spline, x, ROWS, 1, JUMPFIT_SIDE_RIGHT, values[4]));
    const size_t segments = jumpfit_detection_jump_count(jumpfit_spline_detection(spline)) + 1;
    JF_TRY(digest(run, jumpfit_spline_segment_levels(spline), segments * sizeof(double)));
    JF_TRY(digest(run, jumpfit_spline_segment_slope_errors(spline), segments * sizeof(double)));
    JF_TRY(digest(run, jumpfit_spline_cycle_amplitudes(spline),
                  jumpfit_spline_cycle_count(spline) * sizeof(double)));
    JF_TRY(digest_spline(run, spline));
    return digest(run, values, sizeof values);
}

static jumpfit_status fit_rows(job_run *run, const jumpfit_options *options, const double *points,
                               const double *values, const double *own_weights, size_t rows) {
    jumpfit_series *series = NULL;
    jumpfit_spline *spline = NULL;
    jumpfit_status status = jumpfit_series_create(points, values, own_weights, rows, &series);
    THEN(jumpfit_fit(series, options, &spline));
    THEN(use_spline(run, spline));
    jumpfit_spline_free(spline);
    jumpfit_series_free(series);
    return status;
}

static jumpfit_status fit(job_run *run, const jumpfit_options *options, const double *points,
                          const double *values) {
    return fit_rows(run, options, points, values, weights, ROWS);
}

static jumpfit_status scan(job_run *run, jumpfit_options *options) {
    SET(KINKS, 1);
    SET(COUNT, 3);
    SET(MIN_DISTANCE, 3);
    return detect(run, options, ROWS);
}

static jumpfit_status signature(job_run *run, jumpfit_options *options) {
    SET(METHOD, JUMPFIT_METHOD_SIGNATURE);
    return detect(run, options, ROWS);
}

static jumpfit_status filter(job_run *run, jumpfit_options *options) {
    SET(METHOD, JUMPFIT_METHOD_FILTER);
    return detect(run, options, ROWS);
}

static jumpfit_status builtin_network(job_run *run, jumpfit_options *options) {
    SET(METHOD, JUMPFIT_METHOD_NETWORK);
    return detect(run, options, 8);
}

static jumpfit_status network(job_run *run, jumpfit_options *options) {
    SET(METHOD, JUMPFIT_METHOD_NETWORK);
    JF_TRY(jumpfit_options_set_model(options, shared_model));
    return detect(run, options, ROWS);
}

static jumpfit_status float_network(job_run *run, jumpfit_options *options) {
    SET(FLOAT32, 1);
    return network(run, options);
}

static jumpfit_status default_fit(job_run *run, jumpfit_options *options) {
    return fit(run, options, x, y);
}

static jumpfit_status seasonal_fit(job_run *run, jumpfit_options *options) {
    SET(PERIOD, 8);
    SET(SMOOTHING, 2);
    return fit(run, options, x, seasonal);
}

static jumpfit_status two_sided_fit(job_run *run, jumpfit_options *options) {
    JF_TRY(jumpfit_options_set_positions(options, (double[]){30.5}, 1));
    SET(LAMBDA_LEFT, 1);
    SET(LAMBDA_RIGHT, 2);
    return fit(run, options, x, y);
}

/* Long enough for the paths that short series skip. */
static jumpfit_status long_fit(job_run *run, jumpfit_options *options) {
    enum { LONG_ROWS = 450 };
    double values[LONG_ROWS], noise = 0;
    jf_random random = jf_random_stream(4, 0);
    for (int i = 0; i < LONG_ROWS; i++) {
        noise = 0.6 * noise + 0.05 * jf_random_normal(&random);
        values[i] = tanh((i - 300) / 9.0) + (i > 100) + noise;
    }
    return fit_rows(run, options, NULL, values, NULL, LONG_ROWS);
}

/* In white noise, so that it is merged, and with a faint jump that has it merged again. */
static jumpfit_status merged_fit(job_run *run, jumpfit_options *options) {
    enum { MERGED_ROWS = 900 };
    double values[MERGED_ROWS];
    jf_random random = jf_random_stream(7, 0);
    for (int i = 0; i < MERGED_ROWS; i++)
        values[i] = 6 * (i > 200) + (i > 600) + 9 * (i == 400) + jf_random_normal(&random);
    return fit_rows(run, options, NULL, values, NULL, MERGED_ROWS);
}

/* Two cycles that have to be found, skewed noise, a stuck stretch and missing codes. */
static jumpfit_status field_fit(job_run *run, jumpfit_options *options) {
    enum { FIELD_ROWS = 240 };
    double values[FIELD_ROWS];
    jf_random random = jf_random_stream(5, 0);
    for (int i = 0; i < FIELD_ROWS; i++) {
        const double value = 4 * sin(i / 2.0) + 3 * sin(1.3 * i) + 9 * (i > 150) +
                             exp(jf_random_normal(&random) / 2);
        values[i] = i % 100 == 7 ? -999 : i > 60 && i < 70 ? values[i - 1] : value;
    }
    return fit_rows(run, options, NULL, values, NULL, FIELD_ROWS);
}

/* A given jump beside a search, two periods, and covariates of which one row lacks a value. */
static jumpfit_status informed_fit(job_run *run, jumpfit_options *options) {
    double covariates[ROWS][2], values[ROWS];
    for (int i = 0; i < ROWS; i++) {
        covariates[i][0] = plane[i][1];
        covariates[i][1] = i == 20 ? NAN : cos(i * i);
        values[i] = seasonal[i] + 2 * plane[i][1];
    }
    JF_TRY(jumpfit_options_set_covariates(options, covariates[0], ROWS, 2));
    JF_TRY(jumpfit_options_set_periods(options, (double[]){8, 13}, 2));
    JF_TRY(jumpfit_options_set_positions(options, (double[]){60.5}, 1));
    SET(SEARCH, 1);
    SET(TREND, JUMPFIT_TREND_COMMON_SLOPE);
    SET(KEEP_OUTLIERS, 1);
    return fit(run, options, x, values);
}

/* A wide edge, a dip that decays, an outage, and a pulse that is too short to report. */
static jumpfit_status shaped_fit(job_run *run, jumpfit_options *options) {
    enum { SHAPED_ROWS = 240 };
    double values[SHAPED_ROWS];
    jf_random random = jf_random_stream(6, 0);
    for (int i = 0; i < SHAPED_ROWS; i++) {
        const double events = 2 * tanh((i - 40) / 4.0) - (i >= 90 ? 5 * exp((90 - i) / 8.0) : 0) +
                              (i >= 210 && i < 215 ? 3 : 0);
        values[i] = i >= 160 && i < 180 ? 0 : 20 + events + 0.1 * jf_random_normal(&random);
    }
    SET(MAX_WIDTH, 16);
    SET(MIN_DURATION, 8);
    SET(MIN_RELATIVE_SIZE, 0.01);
    return fit_rows(run, options, NULL, values, NULL, SHAPED_ROWS);
}

/* Fast switching between two levels. */
static jumpfit_status switching_fit(job_run *run, jumpfit_options *options) {
    double values[ROWS], level = 0;
    jf_random random = jf_random_stream(7, 0);
    for (int i = 0; i < ROWS; i++) {
        level = jf_random_index(&random, 4) == 0 ? 1 - level : level;
        values[i] = level + 0.1 * jf_random_normal(&random);
    }
    SET(TREND, JUMPFIT_TREND_FLAT);
    SET(MIN_RUN, 1);
    return fit_rows(run, options, NULL, values, NULL, ROWS);
}

static jumpfit_status tied_fit(job_run *run, jumpfit_options *options) {
    double tied[ROWS];
    for (int i = 0; i < ROWS; i++)
        tied[i] = floor(x[i] / 4);
    return fit(run, options, tied, y);
}

static jumpfit_status shared_result(job_run *run, jumpfit_options *options) {
    (void)options;
    return use_spline(run, shared_spline);
}

/* A series that ran out of memory fails the job, and the one that is too short must not. */
static jumpfit_status digest_batch(job_run *run, const jumpfit_batch *batch) {
    for (size_t k = 0; k < jumpfit_batch_count(batch); k++) {
        const char *message = jumpfit_batch_message(batch, k);
        if (jumpfit_batch_status(batch, k) == JUMPFIT_ERROR_MEMORY)
            return JF_FAIL(JUMPFIT_ERROR_MEMORY, "%s", message);
        JF_TRY(digest(run, message, strlen(message)));
        if (jumpfit_batch_detection(batch, k))
            JF_TRY(digest_detection(run, jumpfit_batch_detection(batch, k)));
        if (jumpfit_batch_spline(batch, k))
            JF_TRY(digest_spline(run, jumpfit_batch_spline(batch, k)));
    }
    return JUMPFIT_OK;
}

static jumpfit_status batch_of(job_run *run, const jumpfit_options *options, bool fits) {
    const double *const rows[] = {y + 56, y, y + 40};
    const size_t lengths[] = {16, 3, 12};
    jumpfit_batch *batch = NULL;
    jumpfit_status status = (fits ? jumpfit_fit_many : jumpfit_detect_many)(
        NULL, rows, NULL, lengths, 3, options, &batch);
    THEN(digest_batch(run, batch));
    jumpfit_batch_free(batch);
    return status;
}

static jumpfit_status fit_batch(job_run *run, jumpfit_options *options) {
    SET(THREADS, run->threads);
    return batch_of(run, options, true);
}

static jumpfit_status network_batch(job_run *run, jumpfit_options *options) {
    SET(THREADS, run->threads);
    SET(METHOD, JUMPFIT_METHOD_NETWORK);
    JF_TRY(jumpfit_options_set_model(options, shared_model));
    return batch_of(run, options, false);
}

/* Three channels with common noise, a copy in other units, a constant and an empty one. */
static jumpfit_status joint_of(job_run *run, jumpfit_options *options, size_t first, bool fits) {
    enum { CHANNELS = 6, JOINT_ROWS = 48 };
    double values[CHANNELS][JOINT_ROWS];
    const double *channels[CHANNELS];
    jf_random random = jf_random_stream(8, 0);
    for (int i = 0; i < JOINT_ROWS; i++) {
        const double common = 3 * jf_random_normal(&random);
        values[0][i] = common + jf_random_normal(&random) - 9 * (i > 30);
        values[1][i] = i == 9 ? NAN : i / 4.0 + common + jf_random_normal(&random);
        values[2][i] = common + jf_random_normal(&random) + 20 * (i > 30);
        values[3][i] = 32 - 1.8 * values[2][i];
        values[4][i] = 7;
        values[5][i] = NAN;
    }
    for (int k = 0; k < CHANNELS; k++)
        channels[k] = values[k];
    SET(THREADS, run->threads);
    jumpfit_joint *joint = NULL;
    jumpfit_status status = (fits ? jumpfit_fit_joint : jumpfit_detect_joint)(
        NULL, channels + first, NULL, JOINT_ROWS, CHANNELS - first, options, &joint);
    THEN(digest_joint(run, joint));
    jumpfit_joint_free(joint);
    return status;
}

static jumpfit_status joint_scan(job_run *run, jumpfit_options *options) {
    SET(MIN_DURATION, 4);
    SET(MAX_COUNT, 2);
    return joint_of(run, options, 0, false);
}

static jumpfit_status joint_fit(job_run *run, jumpfit_options *options) {
    JF_TRY(jumpfit_options_set_positions(options, (double[]){15.5}, 1));
    SET(SEARCH, 1);
    return joint_of(run, options, 0, true);
}

/* Only one of these channels has a say, which takes another path. */
static jumpfit_status lone_joint_fit(job_run *run, jumpfit_options *options) {
    return joint_of(run, options, 2, true);
}

static int kinked(const double *points, size_t count, double *values, void *data) {
    const job_run *run = data;
    for (size_t i = 0; i < count; i++)
        values[i] = fabs(points[i] - 0.3);
    return run->progress && run->progress(1, NAN, run->progress_data);
}

static jumpfit_status expand_function(job_run *run, jumpfit_options *options) {
    (void)options;
    jumpfit_expansion *expansion = NULL;
    jumpfit_status status = jumpfit_expand_function(kinked, run, 0, 1, 3, &expansion);
    THEN(digest_expansion(run, expansion));
    jumpfit_expansion_free(expansion);
    return status;
}

static jumpfit_status expand_samples(job_run *run, jumpfit_options *options) {
    (void)options;
    double values[3][3];
    jumpfit_expansion *expansion = NULL;
    jumpfit_status status = jumpfit_expand_jump(shared_series, 30.5, 5, 2, values[0], values[1]);
    THEN(jumpfit_expand_series(shared_series, 60, 5, 2, JUMPFIT_SIDE_BOTH, &expansion));
    THEN(jumpfit_expansion_evaluate(expansion, x, 3, 1, values[2]));
    THEN(digest(run, values, sizeof values));
    jumpfit_expansion_free(expansion);
    return status;
}

static jumpfit_status train_briefly(const job_run *run, jumpfit_options *options) {
    SET(THREADS, run->threads);
    SET(STEPS, 3);
    SET(BATCH_SIZE, 8);
    SET(WIDTH, 4);
    SET(DEPTH, 2);
    return JUMPFIT_OK;
}

static jumpfit_status train_detector(job_run *run, jumpfit_options *options) {
    jumpfit_model *first = NULL, *second = NULL;
    double signal[2][16];
    size_t index = 0;
    jumpfit_status status = train_briefly(run, options);
    THEN(jumpfit_generate_signal(1, 16, 1, 0.1, signal[0], signal[1], &index));
    THEN(digest(run, signal, sizeof signal));
    THEN(jumpfit_train(options, &first));
    THEN(jumpfit_options_set_model(options, first));
    THEN(jumpfit_options_set(options, JUMPFIT_OPTION_WIDTH, 8));
    THEN(jumpfit_train_labelled((const jumpfit_series *[]){shared_series}, (size_t[]){ROWS - 31}, 1,
                                options, &second));
    THEN(digest_model(run, second));
    jumpfit_model_free(first);
    jumpfit_model_free(second);
    return status;
}

static jumpfit_status regress(job_run *run, jumpfit_options *options, const double *inputs,
                              size_t input_count) {
    double values[ROWS];
    jumpfit_regressor *regressor = NULL;
    jumpfit_status status = train_briefly(run, options);
    THEN(jumpfit_regressor_train(inputs, y, weights, ROWS, input_count, options, &regressor));
    THEN(jumpfit_regressor_predict(regressor, inputs, ROWS, input_count, values));
    THEN(digest(run, values, sizeof values));
    jumpfit_regressor_free(regressor);
    return status;
}

static jumpfit_status regress_on_line(job_run *run, jumpfit_options *options) {
    return regress(run, options, x, 1);
}

static jumpfit_status regress_on_plane(job_run *run, jumpfit_options *options) {
    return regress(run, options, plane[0], 2);
}

static jumpfit_status train_forecaster(job_run *run, jumpfit_options *options) {
    jumpfit_forecaster *forecaster = NULL;
    jumpfit_status status = train_briefly(run, options);
    THEN(jumpfit_forecaster_train(states[0], STATES, CELLS, options, &forecaster));
    THEN(digest_forecaster(run, forecaster));
    jumpfit_forecaster_free(forecaster);
    return status;
}

static jumpfit_status forecast(job_run *run, jumpfit_options *options) {
    double values[2][64] = {{0}};
    JF_TRY(jumpfit_forecaster_forecast(shared_forecaster, 2, options, values[0]));
    JF_TRY(jumpfit_forecaster_forecast_from(shared_forecaster, states[0], STATES, CELLS, 2, options,
                                            values[1]));
    return digest(run, values, sizeof values);
}

static jumpfit_status predict(job_run *run, jumpfit_options *options) {
    (void)options;
    double values[ROWS];
    JF_TRY(jumpfit_regressor_predict(shared_regressor, plane[0], ROWS, 2, values));
    return digest(run, values, sizeof values);
}

static jumpfit_status resume_stream(job_run *run, jumpfit_options *options) {
    double values[MOST_EXPORTED];
    size_t count = 0;
    jumpfit_stream *first = NULL, *second = NULL;
    SET(PERIOD, 8);
    jumpfit_status status = jumpfit_stream_create(options, &first);
    THEN(jumpfit_stream_push(first, NULL, seasonal, weights, ROWS / 2, &count));
    THEN(jumpfit_stream_export(first, values, MOST_EXPORTED, &count));
    THEN(jumpfit_stream_import(values, count, &second));
    THEN(jumpfit_stream_push(second, NULL, seasonal + ROWS / 2, NULL, ROWS / 2, &count));
    THEN(jumpfit_stream_export(second, values, MOST_EXPORTED, &count));
    THEN(digest(run, values, count * sizeof *values));
    jumpfit_stream_free(first);
    jumpfit_stream_free(second);
    return status;
}

#define LONG(name)                                                                                 \
    { #name, true, name }
#define QUICK(name)                                                                                \
    { #name, false, name }

const job jobs[] = {
    LONG(builtin_network),  LONG(scan),
    LONG(signature),        LONG(filter),
    LONG(network),          LONG(float_network),
    LONG(default_fit),      LONG(seasonal_fit),
    LONG(two_sided_fit),    LONG(long_fit),
    LONG(field_fit),        LONG(tied_fit),
    LONG(informed_fit),     LONG(shaped_fit),
    LONG(switching_fit),    LONG(fit_batch),
    LONG(network_batch),    LONG(expand_function),
    LONG(train_detector),   LONG(regress_on_line),
    LONG(regress_on_plane), LONG(train_forecaster),
    LONG(forecast),         QUICK(predict),
    QUICK(shared_result),   QUICK(expand_samples),
    QUICK(model_file),      QUICK(regressor_file),
    QUICK(forecaster_file), QUICK(resume_stream),
    LONG(joint_scan),       LONG(joint_fit),
    LONG(lone_joint_fit),   LONG(merged_fit),
};
const int job_count = sizeof jobs / sizeof *jobs;

jumpfit_status run_job(const job *chosen, job_run *run) {
    jumpfit_options *options = NULL;
    run->digest = 1;
    run->threads = run->threads ? run->threads : 1;
    jumpfit_status status = jumpfit_options_create(&options);
    THEN(jumpfit_options_set_progress(options, run->progress, run->progress_data));
    THEN(chosen->run(run, options));
    jumpfit_options_free(options);
    return status;
}

const job *job_named(const char *name) {
    const job *found = jobs;
    while (strcmp(found->name, name) != 0)
        ck_assert(++found < jobs + job_count);
    return found;
}

uint64_t expected_digest(const job *chosen) {
    job_run run = {0};
    ck_assert_msg(run_job(chosen, &run) == JUMPFIT_OK, "%s: %s", chosen->name,
                  jumpfit_error_message());
    return run.digest;
}
