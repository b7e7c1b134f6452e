#include "analysis/covariates.h"

#include "core/lock.h"
#include "core/options.h"
#include "core/order.h"
#include "core/status.h"
#include "core/tuning.h"

#include <lapacke.h>
#include <math.h>

/* A column with less than this share of its variance to itself is a sum of others, to within the
 * digits that files hold. */
#define LEAST_OWN_SHARE 1e-10

static bool is_complete(const jumpfit_options *options, size_t row) {
    for (size_t c = 0; c < options->covariate_count; c++)
        if (isnan(jf_covariates_of(options, row)[c]))
            return false;
    return true;
}

jumpfit_status jf_drop_incomplete_rows(const jumpfit_series **series,
                                       const jumpfit_options *options, jf_pool *pool) {
    const jumpfit_series *whole = *series;
    if (jf_covariate_count(options) == 0)
        return JUMPFIT_OK;
    if (options->covariate_rows != whole->row_count)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "the covariates have %zu rows, but y has %zu",
                       options->covariate_rows, whole->row_count);
    size_t count = 0;
    for (size_t i = 0; i < whole->count; i++)
        count += is_complete(options, whole->row[i]);
    if (count == whole->count)
        return JUMPFIT_OK;
    if (count == 0)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "every usable row lacks a covariate");
    jumpfit_series *part = jf_series_part(whole, count, pool);
    if (!part)
        return JF_OUT_OF_MEMORY;
    for (size_t i = 0; i < whole->count; i++)
        if (is_complete(options, whole->row[i]))
            jf_series_take(part, whole, i);
    jf_series_close(part);
    *series = part;
    return JUMPFIT_OK;
}

/* Column 0 is x, and the covariates follow. Each is scaled to a range of 1. */
typedef struct columns {
    const jumpfit_series *series;
    const jumpfit_options *options;
    size_t count;
    double lowest[JUMPFIT_MAX_COVARIATES + 1], range[JUMPFIT_MAX_COVARIATES + 1];
    double *gram; /* of the deviations from the means between given positions, packed by columns */
} columns;

static double raw(const columns *self, size_t i, size_t c) {
    return c == 0 ? self->series->x[i]
                  : jf_covariates_of(self->options, self->series->row[i])[c - 1];
}

static jumpfit_status measure_ranges(columns *self) {
    for (size_t c = 0; c < self->count; c++) {
        double lowest = INFINITY;
        double highest = -INFINITY;
        for (size_t i = 0; i < self->series->count; i++) {
            lowest = jf_min(raw(self, i, c), lowest);
            highest = jf_max(raw(self, i, c), highest);
        }
        if (!(highest - lowest > JF_VALUE_DUST * fabs(lowest)))
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "covariate %zu is constant, so its effect cannot be told from the level",
                           c - 1);
        self->lowest[c] = lowest;
        self->range[c] = highest - lowest;
    }
    return JUMPFIT_OK;
}

/* By Welford's running means. */
static void add_piece(const columns *self, size_t begin, size_t end) {
    double means[JUMPFIT_MAX_COVARIATES + 1] = {0};
    double away[JUMPFIT_MAX_COVARIATES + 1];
    for (size_t i = begin; i < end; i++) {
        const double share = 1 / (double)(i + 1 - begin);
        double *entry = self->gram;
        for (size_t c = 0; c < self->count; c++) {
            away[c] = (raw(self, i, c) - self->lowest[c]) / self->range[c] - means[c];
            means[c] += share * away[c];
            for (size_t other = 0; other <= c; other++)
                *entry++ += (1 - share) * away[c] * away[other];
        }
    }
}

static jumpfit_status check_rank(const columns *self, bool sloped) {
    double *gram = self->gram;
    double totals[JUMPFIT_MAX_COVARIATES + 1];
    gram[0] = sloped && gram[0] > 0 ? gram[0] : JUMPFIT_MAX_MAGNITUDE;
    for (size_t c = 1; c < self->count; c++) {
        const double with_x = gram[c * (c + 1) / 2];
        totals[c] = gram[c * (c + 3) / 2];
        if (totals[c] < LEAST_OWN_SHARE)
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "covariate %zu changes only at given positions, so its effect cannot be "
                           "told from their jumps",
                           c - 1);
        if (totals[c] - with_x * with_x / gram[0] < LEAST_OWN_SHARE * totals[c])
            return JF_FAIL(
                JUMPFIT_ERROR_DATA,
                "covariate %zu is collinear with x, so its effect cannot be told from the trend",
                c - 1);
    }
    jf_blas_begin();
    const lapack_int failure =
        LAPACKE_dpptrf_work(LAPACK_COL_MAJOR, 'U', (lapack_int)self->count, gram);
    jf_blas_end();
    for (size_t c = 1; c < self->count; c++)
        if ((lapack_int)c + 1 == failure ||
            pow(gram[c * (c + 3) / 2], 2) < LEAST_OWN_SHARE * totals[c])
            return JF_FAIL(
                JUMPFIT_ERROR_DATA,
                "covariate %zu is collinear with the covariates before it%s; leave one out", c - 1,
                self->options->position_count > 0 ? ", the trend and the given jumps"
                                                  : " and the trend");
    return JUMPFIT_OK;
}

jumpfit_status jf_check_covariates(const jumpfit_series *series, const jumpfit_options *options) {
    if (options->covariate_count == 0)
        return JUMPFIT_OK;
    if (2 * options->covariate_count > series->count)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "%zu covariates need twice as many usable rows, but there are %zu",
                       options->covariate_count, series->count);
    columns self = {.series = series, .options = options, .count = options->covariate_count + 1};
    JF_TRY(measure_ranges(&self));
    jf_pool pool = {0};
    self.gram = JF_NEW(&pool, double, self.count *(self.count + 1) / 2);
    if (!self.gram)
        return JF_OUT_OF_MEMORY;
    for (size_t k = 0, begin = 0, end = 0; k <= options->position_count; k++, begin = end) {
        end = k < options->position_count
                  ? jf_count_below(series->x, series->count, options->positions[k])
                  : series->count;
        add_piece(&self, begin, end);
    }
    const jumpfit_status status =
        check_rank(&self, jf_option(options, JUMPFIT_OPTION_TREND, 0) != JUMPFIT_TREND_FLAT);
    jf_pool_free(&pool);
    return status;
}
