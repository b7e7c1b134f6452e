#include "analysis/detection.h"

#include "core/options.h"
#include "core/order.h"
#include "core/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* "JFD" and the version of the layout. */
#define DETECTION_TAG 0x4A464402

/* The caller's last row among the samples that share the x left of an open gap. */
static size_t row_before_gap(const jumpfit_series *series, size_t gap) {
    size_t row = series->row[gap];
    for (size_t i = gap; i > 0 && !jf_series_gap_is_open(series, i - 1); i--)
        row = jf_max_size(row, series->row[i - 1]);
    return row;
}

/* A sum of probabilities can pass 1 by rounding. */
static double at_most_one(double probability) { return jf_min(1, probability); }

static jumpfit_status fill_jumps(const jumpfit_series *series, const jf_findings *findings,
                                 jumpfit_detection *detection) {
    const size_t count = detection->jump_count = findings->jump_count;
    detection->indices = JF_NEW(&detection->pool, size_t, count);
    detection->given = JF_NEW(&detection->pool, size_t, count);
    double *columns = JF_NEW(&detection->pool, double, 5 * count);
    if (!detection->indices || !columns)
        return JF_OUT_OF_MEMORY;
    detection->locations = columns;
    detection->interval_starts = columns + count;
    detection->interval_ends = columns + 2 * count;
    detection->probabilities = columns + 3 * count;
    detection->widths = columns + 4 * count;
    for (size_t k = 0; k < count; k++) {
        const jf_jump *jump = &findings->jumps[k];
        detection->indices[k] = row_before_gap(series, jump->gap);
        detection->given[k] = jump->given;
        detection->widths[k] = jump->width;
        detection->locations[k] = jump->location;
        detection->interval_starts[k] = series->x[jump->first];
        detection->interval_ends[k] = series->x[jump->last + 1];
        detection->probabilities[k] = at_most_one(jump->probability);
    }
    return JUMPFIT_OK;
}

static jumpfit_status fill_kinks(const jf_kink *kinks, size_t count, jumpfit_detection *detection) {
    double *columns = JF_NEW(&detection->pool, double, 2 * count);
    if (!columns)
        return JF_OUT_OF_MEMORY;
    detection->kink_count = count;
    detection->kink_locations = columns;
    detection->kink_probabilities = columns + count;
    for (size_t k = 0; k < count; k++) {
        detection->kink_locations[k] = kinks[k].location;
        detection->kink_probabilities[k] = at_most_one(kinks[k].probability);
    }
    return JUMPFIT_OK;
}

static int compare_rows(const void *a, const void *b) {
    const size_t left = *(const size_t *)a;
    const size_t right = *(const size_t *)b;
    return (left > right) - (left < right);
}

static const jumpfit_series *with_copies(const jumpfit_series *series) {
    return series->with_copies ? series->with_copies : series;
}

/* Counts the rows of the flagged samples and of their copies, and stores them unless `rows` is
 * NULL. */
static size_t list_rows(const jumpfit_series *series, const uint8_t *flags, size_t *rows) {
    const jumpfit_series *whole = with_copies(series);
    size_t count = 0;
    for (size_t i = 0, original = 0; flags && i < whole->count; i++) {
        if (whole == series)
            original = i;
        else
            original +=
                i > 0 && original + 1 < series->count && series->x[original + 1] == whole->x[i];
        if (!flags[original])
            continue;
        if (rows)
            rows[count] = whole->row[i];
        count++;
    }
    return count;
}

static jumpfit_status fill_rows(const jumpfit_series *series, const uint8_t *flags, jf_pool *pool,
                                size_t *count, size_t **rows) {
    *count = flags && memchr(flags, 1, series->count) ? list_rows(series, flags, NULL) : 0;
    *rows = JF_NEW(pool, size_t, *count);
    if (!*rows)
        return JF_OUT_OF_MEMORY;
    if (*count > 0)
        list_rows(series, flags, *rows);
    qsort(*rows, *count, sizeof **rows, compare_rows);
    return JUMPFIT_OK;
}

static jumpfit_status fill_gaps(const jumpfit_series *series, const jf_findings *findings,
                                jumpfit_detection *detection) {
    const double *probability = findings->gap_probability;
    if (findings->gaps_in_result) {
        detection->gap_probabilities = findings->gap_probability;
        return JUMPFIT_OK;
    }
    detection->gap_probabilities = JF_NEW(&detection->pool, double, series->row_count);
    if (!detection->gap_probabilities)
        return JF_OUT_OF_MEMORY;
    for (size_t gap = 0; probability && gap + 1 < series->count; gap++)
        if (jf_series_gap_is_open(series, gap))
            detection->gap_probabilities[row_before_gap(series, gap)] =
                at_most_one(probability[gap]);
    return JUMPFIT_OK;
}

jumpfit_status jf_detection_fill(const jumpfit_series *series, const jumpfit_options *options,
                                 const jf_findings *findings, jumpfit_detection *detection) {
    const double noise = findings->noise * series->y_scale * sqrt(series->weight_scale);
    detection->row_count = series->row_count;
    detection->skipped_count = series->row_count - with_copies(series)->count;
    detection->any_probability = at_most_one(findings->any_probability);
    detection->noise = jf_option(options, JUMPFIT_OPTION_NOISE, noise);
    JF_TRY(fill_jumps(series, findings, detection));
    JF_TRY(fill_kinks(findings->kinks, findings->kink_count, detection));
    JF_TRY(fill_rows(series, findings->outlier, &detection->pool, &detection->outlier_count,
                     &detection->outliers));
    JF_TRY(fill_rows(series, findings->idle, &detection->pool, &detection->idle_count,
                     &detection->idle_rows));
    return fill_gaps(series, findings, detection);
}

jumpfit_status jf_detection_finish(jumpfit_detection *made, jumpfit_status status,
                                   jumpfit_detection **detection) {
    if (status == JUMPFIT_OK)
        status = jf_flat_verify(jf_detection_layout, made);
    *detection = jf_pool_adopt(&made->pool, made, sizeof *made, &status);
    return status;
}

void jumpfit_detection_free(jumpfit_detection *detection) {
    if (detection)
        jf_pool_free(&detection->pool);
}

static void jump_layout(jf_flat *flat, jumpfit_detection *self) {
    jf_flat_count(flat, "jump count", &self->jump_count, self->row_count);
    const size_t count = self->jump_count;
    jf_flat_indices(flat, "jump indices", &self->indices, count, self->row_count);
    jf_flat_numbers(flat, "locations", &self->locations, count, JF_FLAT_SORTED);
    jf_flat_numbers(flat, "interval starts", &self->interval_starts, count, JF_FLAT_ANY);
    jf_flat_numbers(flat, "interval ends", &self->interval_ends, count, JF_FLAT_ANY);
    jf_flat_numbers(flat, "probabilities", &self->probabilities, count, JF_FLAT_PROBABILITY);
    for (size_t k = 0; k < count && flat->status == JUMPFIT_OK; k++)
        jf_flat_require(flat, "intervals",
                        self->interval_starts[k] <= self->locations[k] &&
                            self->locations[k] <= self->interval_ends[k]);
}

static void row_layout(jf_flat *flat, const char *name, size_t **rows, size_t count, size_t limit) {
    jf_flat_indices(flat, name, rows, count, limit);
    for (size_t k = 1; k < count && flat->status == JUMPFIT_OK; k++)
        jf_flat_require(flat, name, (*rows)[k - 1] < (*rows)[k]);
}

void jf_detection_layout(jf_flat *flat, void *object) {
    jumpfit_detection *self = object;
    const int version = jf_flat_tag(flat, "detection", DETECTION_TAG);
    jf_flat_count(flat, "row count", &self->row_count, JUMPFIT_MAX_SAMPLES);
    jf_flat_count(flat, "skipped count", &self->skipped_count, self->row_count);
    if (version > 1)
        jf_flat_count(flat, "idle count", &self->idle_count, self->row_count - self->skipped_count);
    jf_flat_number(flat, "probability of any jump", &self->any_probability, JF_FLAT_PROBABILITY);
    jf_flat_number(flat, "noise level", &self->noise, JF_FLAT_NOT_NEGATIVE);
    jf_flat_numbers(flat, "gap probabilities", &self->gap_probabilities, self->row_count,
                    JF_FLAT_PROBABILITY);
    jump_layout(flat, self);
    jf_flat_count(flat, "kink count", &self->kink_count, self->row_count);
    jf_flat_numbers(flat, "kink locations", &self->kink_locations, self->kink_count,
                    JF_FLAT_SORTED);
    jf_flat_numbers(flat, "kink probabilities", &self->kink_probabilities, self->kink_count,
                    JF_FLAT_PROBABILITY);
    jf_flat_count(flat, "outlier count", &self->outlier_count, self->row_count);
    row_layout(flat, "outliers", &self->outliers, self->outlier_count, self->row_count);
    if (version > 1) {
        row_layout(flat, "idle rows", &self->idle_rows, self->idle_count, self->row_count);
        jf_flat_numbers(flat, "widths", &self->widths, self->jump_count, JF_FLAT_NOT_NEGATIVE);
        jf_flat_indices(flat, "given jumps", &self->given, self->jump_count, 2);
    } else if (flat->status == JUMPFIT_OK) {
        self->idle_rows = JF_NEW(flat->pool, size_t, 0);
        self->widths = JF_NEW(flat->pool, double, self->jump_count);
        self->given = JF_NEW(flat->pool, size_t, self->jump_count);
        flat->status = jf_pool_status(flat->pool);
    }
}

jumpfit_status jumpfit_detection_export(const jumpfit_detection *detection, double *values,
                                        size_t capacity, size_t *count) {
    JF_REQUIRE(detection);
    return jf_flat_export(jf_detection_layout, detection, values, capacity, count);
}

jumpfit_status jumpfit_detection_import(const double *values, size_t count,
                                        jumpfit_detection **detection) {
    JF_REQUIRE(detection);
    jumpfit_detection made = {0};
    const jumpfit_status status =
        jf_flat_import(jf_detection_layout, values, count, &made.pool, &made);
    return jf_detection_finish(&made, status, detection);
}

size_t jumpfit_detection_jump_count(const jumpfit_detection *detection) {
    return detection ? detection->jump_count : 0;
}

size_t jumpfit_detection_kink_count(const jumpfit_detection *detection) {
    return detection ? detection->kink_count : 0;
}

size_t jumpfit_detection_outlier_count(const jumpfit_detection *detection) {
    return detection ? detection->outlier_count : 0;
}

size_t jumpfit_detection_row_count(const jumpfit_detection *detection) {
    return detection ? detection->row_count : 0;
}

size_t jumpfit_detection_skipped_count(const jumpfit_detection *detection) {
    return detection ? detection->skipped_count : 0;
}

size_t jumpfit_detection_idle_count(const jumpfit_detection *detection) {
    return detection ? detection->idle_count : 0;
}

const size_t *jumpfit_detection_indices(const jumpfit_detection *detection) {
    return detection ? detection->indices : NULL;
}

const size_t *jumpfit_detection_outliers(const jumpfit_detection *detection) {
    return detection ? detection->outliers : NULL;
}

const size_t *jumpfit_detection_idle_rows(const jumpfit_detection *detection) {
    return detection ? detection->idle_rows : NULL;
}

const size_t *jumpfit_detection_given(const jumpfit_detection *detection) {
    return detection ? detection->given : NULL;
}

const double *jumpfit_detection_widths(const jumpfit_detection *detection) {
    return detection ? detection->widths : NULL;
}

const double *jumpfit_detection_locations(const jumpfit_detection *detection) {
    return detection ? detection->locations : NULL;
}

const double *jumpfit_detection_interval_starts(const jumpfit_detection *detection) {
    return detection ? detection->interval_starts : NULL;
}

const double *jumpfit_detection_interval_ends(const jumpfit_detection *detection) {
    return detection ? detection->interval_ends : NULL;
}

const double *jumpfit_detection_probabilities(const jumpfit_detection *detection) {
    return detection ? detection->probabilities : NULL;
}

const double *jumpfit_detection_kink_locations(const jumpfit_detection *detection) {
    return detection ? detection->kink_locations : NULL;
}

const double *jumpfit_detection_kink_probabilities(const jumpfit_detection *detection) {
    return detection ? detection->kink_probabilities : NULL;
}

const double *jumpfit_detection_gap_probabilities(const jumpfit_detection *detection) {
    return detection ? detection->gap_probabilities : NULL;
}

double jumpfit_detection_any_probability(const jumpfit_detection *detection) {
    return detection ? detection->any_probability : NAN;
}

double jumpfit_detection_noise(const jumpfit_detection *detection) {
    return detection ? detection->noise : NAN;
}
