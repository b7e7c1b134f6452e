#include "analysis/detect.h"
#include "core/options.h"
#include "core/parallel.h"
#include "core/status.h"

#include <jumpfit/batch.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Between series, the callback hears of progress about once per this many rows. It also
 * hears from inside a series that is long enough to take a while. */
enum { ROWS_PER_REPORT = 20000, LONG_SERIES = 4000 };

typedef struct outcome {
    jumpfit_status status;
    char *message;
    jumpfit_detection *detection;
    jumpfit_spline *spline;
} outcome;

struct jumpfit_batch {
    jf_pool pool;
    size_t count;
    outcome *outcomes;
};

typedef struct job {
    const double *const *x, *const *y, *const *weights;
    const size_t *lengths;
    size_t count;
    const jumpfit_options *options;
    jf_task task;
    outcome *outcomes;
    atomic_size_t finished;
    atomic_bool cancelled;
    size_t unreported_rows; /* touched by the calling thread alone */
} job;

static int is_cancelled(double fraction, double loss, void *data) {
    (void)fraction;
    (void)loss;
    job *work = data;
    return atomic_load(&work->cancelled);
}

/* The calling thread reports the share of finished series, also from inside a long one. */
static int report_and_check(double fraction, double loss, void *data) {
    job *work = data;
    const double share = (double)atomic_load(&work->finished) / (double)work->count;
    if (!is_cancelled(fraction, loss, work) &&
        jf_report_progress(work->options, share, NAN) != JUMPFIT_OK)
        atomic_store(&work->cancelled, true);
    return is_cancelled(fraction, loss, work);
}

static jumpfit_status run_series(const job *work, size_t k, const jumpfit_options *options) {
    outcome *result = &work->outcomes[k];
    jumpfit_series *series = NULL;
    JF_TRY(jumpfit_series_create(work->x ? work->x[k] : NULL, work->y[k],
                                 work->weights ? work->weights[k] : NULL, work->lengths[k],
                                 &series));
    const jumpfit_status status = work->task == JF_TASK_FIT
                                      ? jumpfit_fit(series, options, &result->spline)
                                      : jumpfit_detect(series, options, &result->detection);
    jumpfit_series_free(series);
    return status;
}

static void run_item(size_t k, size_t worker, void *context) {
    job *work = context;
    if (worker == 0) {
        work->unreported_rows += work->lengths[k];
        if (work->unreported_rows >= ROWS_PER_REPORT) {
            work->unreported_rows = 0;
            report_and_check(0, NAN, work);
        }
    }
    if (atomic_load(&work->cancelled))
        return;
    jumpfit_options options = work->options ? *work->options : (jumpfit_options){0};
    if (options.progress && work->lengths[k] >= LONG_SERIES)
        options.progress = worker == 0 ? report_and_check : is_cancelled;
    else
        options.progress = NULL;
    options.progress_data = work;
    options.is_set[JUMPFIT_OPTION_THREADS] = true;
    options.value[JUMPFIT_OPTION_THREADS] = 1;

    outcome *result = &work->outcomes[k];
    result->status = run_series(work, k, &options);
    if (result->status != JUMPFIT_OK) {
        result->message = strdup(jumpfit_error_message());
        if (!result->message)
            result->status = JUMPFIT_ERROR_MEMORY;
    }
    atomic_fetch_add(&work->finished, 1);
}

static void watch(void *work) { report_and_check(0, NAN, work); }

static jumpfit_status run_all(job *work) {
    JF_TRY(jf_report_progress(work->options, 0, NAN));
    jf_watched_for(work->count, jf_worker_count(work->options, work->count), run_item, watch, work);
    if (atomic_load(&work->cancelled))
        return JF_FAIL(JUMPFIT_CANCELLED, "cancelled by the progress callback");
    return jf_report_progress(work->options, 1, NAN);
}

static jumpfit_status run_batch(const double *const *x, const double *const *y,
                                const double *const *weights, const size_t *lengths, size_t count,
                                const jumpfit_options *options, jf_task task,
                                jumpfit_batch **batch) {
    JF_REQUIRE(batch);
    *batch = NULL;
    if (count > 0) {
        JF_REQUIRE(y);
        JF_REQUIRE(lengths);
    }
    JF_TRY(jf_check_options(options, task));
    jumpfit_batch empty = {.count = count};
    empty.outcomes = JF_NEW(&empty.pool, outcome, count);
    jumpfit_status status = jf_pool_status(&empty.pool);
    jumpfit_batch *made = jf_pool_adopt(&empty.pool, &empty, sizeof empty, &status);
    if (!made)
        return status;
    status = run_all(&(job){.x = x,
                            .y = y,
                            .weights = weights,
                            .lengths = lengths,
                            .count = count,
                            .options = options,
                            .task = task,
                            .outcomes = made->outcomes});
    if (status == JUMPFIT_OK)
        *batch = made;
    else
        jumpfit_batch_free(made);
    return status;
}

jumpfit_status jumpfit_detect_many(const double *const *x, const double *const *y,
                                   const double *const *weights, const size_t *lengths,
                                   size_t count, const jumpfit_options *options,
                                   jumpfit_batch **batch) {
    return run_batch(x, y, weights, lengths, count, options, JF_TASK_DETECT, batch);
}

jumpfit_status jumpfit_fit_many(const double *const *x, const double *const *y,
                                const double *const *weights, const size_t *lengths, size_t count,
                                const jumpfit_options *options, jumpfit_batch **batch) {
    return run_batch(x, y, weights, lengths, count, options, JF_TASK_FIT, batch);
}

void jumpfit_batch_free(jumpfit_batch *batch) {
    if (!batch)
        return;
    for (size_t k = 0; k < batch->count; k++) {
        free(batch->outcomes[k].message);
        jumpfit_detection_free(batch->outcomes[k].detection);
        jumpfit_spline_free(batch->outcomes[k].spline);
    }
    jf_pool_free(&batch->pool);
}

size_t jumpfit_batch_count(const jumpfit_batch *batch) { return batch ? batch->count : 0; }

static const outcome *outcome_of(const jumpfit_batch *batch, size_t k) {
    static const outcome missing = {.status = JUMPFIT_ERROR_ARGUMENT,
                                    .message = "the batch has no such series"};
    return k < jumpfit_batch_count(batch) ? &batch->outcomes[k] : &missing;
}

jumpfit_status jumpfit_batch_status(const jumpfit_batch *batch, size_t k) {
    return outcome_of(batch, k)->status;
}

const char *jumpfit_batch_message(const jumpfit_batch *batch, size_t k) {
    const outcome *result = outcome_of(batch, k);
    if (result->message)
        return result->message;
    return result->status == JUMPFIT_OK ? "" : "out of memory";
}

const jumpfit_detection *jumpfit_batch_detection(const jumpfit_batch *batch, size_t k) {
    const outcome *result = outcome_of(batch, k);
    return result->spline ? jumpfit_spline_detection(result->spline) : result->detection;
}

const jumpfit_spline *jumpfit_batch_spline(const jumpfit_batch *batch, size_t k) {
    return outcome_of(batch, k)->spline;
}
