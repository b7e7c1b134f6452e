#include "core/series.h"

#include "core/order.h"
#include "core/sort.h"
#include "core/status.h"

#include <float.h>
#include <math.h>

/* Relative weights below this would overflow the variances made from them. */
#define LIGHTEST_WEIGHT 1e-100

typedef struct rows {
    const double *x, *y, *weights;
    size_t count;
} rows;

static jumpfit_status refuse_value(const char *name, size_t row, double value) {
    if (isinf(value))
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "%s %zu is %g; values must be finite (NaN marks a missing one)", name, row,
                       value);
    return JF_FAIL(JUMPFIT_ERROR_LIMIT, "%s %zu is %g; the largest magnitude allowed is %g", name,
                   row, value, JUMPFIT_MAX_MAGNITUDE);
}

/* Most series come complete and in order, which one pass without a branch shows. */
static bool is_tidy(const rows *given) {
    const double *x = given->x;
    const double *y = given->y;
    uint64_t signs = 0;
    for (size_t i = 0; i < given->count; i++)
        signs |= jf_bits(jf_max(JUMPFIT_MAX_MAGNITUDE - fabs(y[i]), -1));
    for (size_t i = 1; x && i < given->count; i++)
        signs |= jf_bits(jf_max(x[i] - x[i - 1] - DBL_MIN, -1));
    return !given->weights && given->count > 0 && !jf_any_negative(signs) &&
           (!x || (fabs(x[0]) <= JUMPFIT_MAX_MAGNITUDE &&
                   fabs(x[given->count - 1]) <= JUMPFIT_MAX_MAGNITUDE));
}

static void take_as_given(const rows *given, jumpfit_series *series) {
    const int32_t count = (int32_t)given->count;
    series->count = series->distinct = given->count;
    for (int32_t i = 0; i < count; i++)
        series->row[i] = (uint32_t)i;
    if (given->x)
        memcpy(series->x, given->x, given->count * sizeof *series->x);
    for (int32_t i = 0; !given->x && i < count; i++)
        series->x[i] = i;
}

static jumpfit_status list_usable_rows(const rows *given, jumpfit_series *series) {
    for (size_t i = 0; i < given->count; i++) {
        const double x = given->x ? given->x[i] : 0;
        const double y = given->y[i];
        const double weight = given->weights ? given->weights[i] : 1;
        if (fabs(x) > JUMPFIT_MAX_MAGNITUDE)
            return refuse_value("x", i, x);
        if (fabs(y) > JUMPFIT_MAX_MAGNITUDE)
            return refuse_value("y", i, y);
        if (weight < 0)
            return JF_FAIL(JUMPFIT_ERROR_DATA, "weight %zu is %g; weights must not be negative", i,
                           weight);
        if (isnan(x) || isnan(y) || weight == 0)
            continue;
        if (!isfinite(weight))
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "weight %zu is %g; weights must be finite (0 skips a row)", i, weight);
        series->row[series->count++] = (uint32_t)i;
    }
    if (series->count == 0)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "there are no usable samples among the %zu rows",
                       given->count);
    return JUMPFIT_OK;
}

static jumpfit_status sort_by_x(const rows *given, jumpfit_series *series) {
    uint32_t *row = series->row;
    for (size_t i = 1; given->x && i < series->count; i++)
        if (given->x[row[i]] < given->x[row[i - 1]]) {
            JF_TRY(jf_sort_rows(given->x, row, series->count));
            break;
        }
    for (size_t i = 0; i < series->count; i++)
        series->x[i] = given->x ? given->x[row[i]] : row[i];
    for (size_t begin = 0, end = 1; begin < series->count; begin = end++) {
        while (end < series->count && series->x[end] == series->x[begin])
            end++;
        series->distinct++;
        if (end - begin > 1 && given->weights)
            JF_TRY(jf_sort_rows(given->weights, row + begin, end - begin));
        if (end - begin > 1)
            JF_TRY(jf_sort_rows(given->y, row + begin, end - begin));
    }
    return JUMPFIT_OK;
}

static void scale_y(const rows *given, jumpfit_series *series) {
    enum { PROBES = 31 };
    double probes[PROBES];
    for (size_t k = 0; k < PROBES; k++)
        probes[k] = given->y[series->row[(2 * k + 1) * series->count / PROBES / 2]];
    const double center = jf_median(probes, PROBES);
    double *y = series->y;
    const size_t count = series->count;
    for (size_t i = 0; !series->as_given && i < count; i++)
        y[i] = given->y[series->row[i]];
    const double *from = series->as_given ? given->y : y;
    const jf_range range = jf_range_of(from, count);
    const double largest = jf_max(range.high - center, center - range.low);
    const double scale = largest > 0 ? largest : 1;
    for (size_t i = 0; i < count; i++)
        y[i] = (from[i] - center) / scale;
    series->y_center = center;
    series->constant = largest == 0;
    series->y_scale = scale;
}

static bool is_skewed_down(const jumpfit_series *series) {
    double mean = 0;
    for (size_t i = 0; i < series->count; i++)
        mean += series->y[i] / (double)series->count;
    double cubes = 0;
    for (size_t i = 0; i < series->count; i++)
        cubes += (series->y[i] - mean) * (series->y[i] - mean) * (series->y[i] - mean);
    return cubes < 0;
}

/* Reverses each run of rows that share their x, and their entry of `also` unless it is NULL. */
static void reverse_runs(jumpfit_series *series, const double *also) {
    uint32_t *row = series->row;
    for (size_t begin = 0, end = 1; begin < series->count; begin = end++) {
        while (end < series->count && series->x[end] == series->x[begin] &&
               (!also || also[row[end]] == also[row[begin]]))
            end++;
        for (size_t low = begin, high = end - 1; low < high; low++, high--) {
            const uint32_t held = row[low];
            row[low] = row[high];
            row[high] = held;
        }
    }
}

/* Ties run towards the longer tail of y, so that a change of y's sign keeps their order. */
static void orient_ties(const rows *given, jumpfit_series *series) {
    if (series->distinct == series->count || !is_skewed_down(series))
        return;
    reverse_runs(series, NULL);
    reverse_runs(series, given->y);
    scale_y(given, series);
}

/* Brings the mean of the weights to 1, and keeps weight_scale true. */
static void normalise_weights(jumpfit_series *series) {
    double total = 0;
    for (size_t i = 0; i < series->count; i++)
        total += series->weight[i];
    const double mean = total / (double)series->count;
    for (size_t i = 0; i < series->count; i++)
        series->weight[i] /= mean;
    series->weight_scale *= mean;
}

static jumpfit_status scale_weights(const rows *given, jumpfit_series *series) {
    double heaviest = given->weights ? 0 : 1;
    double lightest = given->weights ? INFINITY : 1;
    for (size_t i = 0; given->weights && i < series->count; i++) {
        heaviest = jf_max(given->weights[series->row[i]], heaviest);
        lightest = jf_min(given->weights[series->row[i]], lightest);
    }
    series->weight_scale = heaviest;
    if (!given->weights || lightest == heaviest)
        return JUMPFIT_OK;
    series->weight = JF_NEW(&series->pool, double, series->count);
    if (!series->weight)
        return JF_OUT_OF_MEMORY;
    for (size_t i = 0; i < series->count; i++)
        series->weight[i] = jf_max(given->weights[series->row[i]] / heaviest, LIGHTEST_WEIGHT);
    normalise_weights(series);
    return JUMPFIT_OK;
}

static jumpfit_status fill(const rows *given, jumpfit_series *series) {
    series->row_count = given->count;
    series->row = JF_ROOM(&series->pool, uint32_t, given->count);
    series->x = JF_ROOM(&series->pool, double, given->count);
    series->y = JF_ROOM(&series->pool, double, given->count);
    JF_TRY(jf_pool_status(&series->pool));
    series->as_given = is_tidy(given);
    if (series->as_given) {
        take_as_given(given, series);
    } else {
        JF_TRY(list_usable_rows(given, series));
        JF_TRY(sort_by_x(given, series));
    }
    series->x_span = series->x[series->count - 1] - series->x[0];
    scale_y(given, series);
    orient_ties(given, series);
    return scale_weights(given, series);
}

jumpfit_status jumpfit_series_create(const double *x, const double *y, const double *weights,
                                     size_t count, jumpfit_series **series) {
    JF_REQUIRE(series);
    *series = NULL;
    if (count > 0)
        JF_REQUIRE(y);
    if (count > JUMPFIT_MAX_SAMPLES)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "the series has %zu rows; the limit is %d", count,
                       JUMPFIT_MAX_SAMPLES);
    jf_pool pool = {0};
    jf_pool_reserve(&pool,
                    count * (2 * sizeof(double) + sizeof(uint32_t)) + 4 * sizeof(jumpfit_series));
    jumpfit_series *made = JF_NEW(&pool, jumpfit_series, 1);
    if (!made)
        return JF_OUT_OF_MEMORY;
    made->pool = pool;
    const jumpfit_status status = fill(&(rows){x, y, weights, count}, made);
    if (status == JUMPFIT_OK)
        *series = made;
    else
        jumpfit_series_free(made);
    return status;
}

jumpfit_series *jf_series_part(const jumpfit_series *whole, size_t count, jf_pool *pool) {
    jumpfit_series *part = JF_NEW(pool, jumpfit_series, 1);
    if (!part)
        return NULL;
    *part = *whole;
    part->pool = (jf_pool){0};
    part->count = part->distinct = 0;
    part->constant = true;
    part->as_given = false;
    part->x = JF_NEW(pool, double, count);
    part->y = JF_NEW(pool, double, count);
    part->weight = whole->weight ? JF_NEW(pool, double, count) : NULL;
    part->row = JF_NEW(pool, uint32_t, count);
    return part->row ? part : NULL;
}

void jf_series_take(jumpfit_series *part, const jumpfit_series *whole, size_t sample) {
    const size_t i = part->count++;
    part->x[i] = whole->x[sample];
    part->y[i] = whole->y[sample];
    part->row[i] = whole->row[sample];
    if (whole->weight)
        part->weight[i] = whole->weight[sample];
    part->distinct += i == 0 || part->x[i] > part->x[i - 1];
    part->constant &= part->y[i] == part->y[0];
}

void jf_series_close(jumpfit_series *part) {
    part->x_span = part->x[part->count - 1] - part->x[0];
    if (part->weight)
        normalise_weights(part);
}

void jumpfit_series_free(jumpfit_series *series) {
    if (series)
        jf_pool_free(&series->pool);
}
