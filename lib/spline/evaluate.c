#include "core/lock.h"
#include "core/order.h"
#include "core/status.h"
#include "spline/curve.h"

#include <cblas.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* Points are taken this many at a time: sorted ones then mostly share a row, and vectorise. */
enum { BLOCK = 32 };

static inline bool belongs_right(const jf_curve *curve, size_t edge, jumpfit_side side) {
    return edge == 0 || (side == JUMPFIT_SIDE_RIGHT && edge + 1 < curve->edge_count);
}

/* At the outer edges the inner rows hold, whatever the side. Sorted points mostly move on by one
 * row from the `previous`, which spares the search. */
static inline size_t find_row(const jf_curve *curve, double x, jumpfit_side side, size_t previous) {
    const double *next = curve->edges + previous;
    const bool is_next = previous + 1 < curve->edge_count && next[0] <= x && x < next[1];
    const double *edge = is_next ? next : curve->edges;
    for (size_t count = is_next ? 1 : curve->edge_count; count > 1; count -= count / 2)
        edge = edge[count / 2] <= x ? edge + count / 2 : edge;
    const size_t index = (size_t)(edge - curve->edges);
    return index + (x == *edge ? belongs_right(curve, index, side) : x > *edge);
}

/* A row and its edges, kept from one point to the next. All zero holds nowhere. */
typedef struct cursor {
    size_t row;
    double low, high;
} cursor;

static inline size_t seek(const jf_curve *curve, double x, jumpfit_side side, cursor *at) {
    if ((x > at->low) + (x < at->high) != 2) {
        at->row = find_row(curve, x, side, at->row);
        at->low = at->row > 0 ? curve->edges[at->row - 1] : -INFINITY;
        at->high = at->row < curve->edge_count ? curve->edges[at->row] : INFINITY;
    }
    return at->row;
}

/* Tests on the bits vectorise in every instruction set, which comparisons do not. */
static inline uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Whether these are a full block of points strictly inside one row, which is then the cursor's.
 * NaN may pass: it gives NaN in any row. */
static inline bool share_a_row(const jf_curve *curve, const double *x, size_t count, cursor *at) {
    seek(curve, x[0], JUMPFIT_SIDE_RIGHT, at);
    if (count < BLOCK || !(x[BLOCK - 1] < at->high))
        return false;
    uint64_t signs = UINT64_MAX;
    for (int i = 0; i < BLOCK; i++)
        signs &= bits_of(at->low - x[i]) & bits_of(x[i] - at->high);
    return signs >> 63;
}

static inline void differentiate(const double *row, int derivative, double *cubic) {
    memcpy(cubic, row + JF_ROW_CUBIC, JF_TERMS * sizeof *cubic);
    for (int order = 0; order < derivative; order++) {
        for (int k = 1; k < JF_TERMS; k++)
            cubic[k - 1] = k * cubic[k] * row[JF_ROW_SCALE];
        cubic[JF_TERMS - 1] = 0;
    }
}

/* Copies a block of results out, unless one is not finite for a point that is a number. */
static jumpfit_status deliver(const double *x, size_t first, size_t count, const double *block,
                              double *values) {
    uint64_t suspect = 0; /* zero times a value is NaN unless the value is finite */
    for (size_t i = 0; i < count; i++)
        suspect |= bits_of(0.0 * block[i] + 0.0);
    for (size_t i = 0; suspect && i < count; i++) {
        if (isinf(x[i]))
            return JF_FAIL(JUMPFIT_ERROR_DATA, "x %zu is %g; points must be finite or NaN",
                           first + i, x[i]);
        if (!isfinite(block[i]) && !isnan(x[i]))
            return JF_FAIL(JUMPFIT_ERROR_NUMERIC, "x %zu is %g, where the result overflows",
                           first + i, x[i]);
    }
    memcpy(values + first, block, count * sizeof *block);
    return JUMPFIT_OK;
}

static void evaluate_block(const jf_curve *curve, const double *x, size_t count, int derivative,
                           jumpfit_side side, cursor *at, double *restrict values) {
    double cubic[JF_TERMS];
    if (share_a_row(curve, x, count, at)) {
        const double *row = curve->rows + at->row * JF_ROW_SIZE;
        differentiate(row, derivative, cubic);
        for (int i = 0; i < BLOCK; i++)
            values[i] = jf_polynomial(cubic, JF_TERMS, jf_place_in_row(row, x[i]));
    } else {
        for (size_t i = 0; i < count; i++) {
            const double *row = curve->rows + seek(curve, x[i], side, at) * JF_ROW_SIZE;
            differentiate(row, derivative, cubic);
            values[i] = jf_polynomial(cubic, JF_TERMS, jf_place_in_row(row, x[i]));
        }
    }
}

jumpfit_status jf_curve_evaluate(const jf_curve *curve, bool with_cycles, const double *x,
                                 size_t count, int derivative, jumpfit_side side, double *values) {
    cursor at = {0};
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = jf_min_size(BLOCK, count - first);
        double block[BLOCK];
        evaluate_block(curve, x + first, size, derivative, side, &at, block);
        for (size_t i = 0; with_cycles && curve->cycles.count > 0 && i < size; i++)
            block[i] +=
                jf_cycles_at(&curve->cycles, curve->wave_coefficients, x[first + i], derivative);
        JF_TRY(deliver(x + first, first, size, block, values));
    }
    return JUMPFIT_OK;
}

/* The z with P(|standard normal| < z) = level. Newton's steps on log erfc, which is concave,
 * converge from any start. */
static double normal_quantile(double level) {
    double z = 1;
    for (int step = 0; step < 50; step++) {
        const double tail = erfc(z);
        const double change = log(tail / (1 - level)) * tail * exp(z * z) / M_2_SQRTPI;
        z += change;
        if (fabs(change) < 1e-12)
            break;
    }
    return M_SQRT2 * jf_max(z, 0);
}

static inline void moments_in_row(const jf_curve *curve, size_t index, double x, double *mean,
                                  double *variance) {
    const double *row = curve->rows + index * JF_ROW_SIZE;
    const double u = jf_place_in_row(row, x);
    *mean = jf_polynomial(row + JF_ROW_CUBIC, JF_TERMS, u);
    *variance = jf_polynomial(curve->variances + index * JF_VARIANCE_TERMS, JF_VARIANCE_TERMS, u);
}

/* A regressor is uncertain only in so far as the trend cannot stand in for it: the variance grows
 * by |U^-T (regressors - what the trend takes of them)|^2. Uses the regressors up. */
static double regressor_variance(const jf_curve *curve, size_t index, double x,
                                 double *regressors) {
    const double u = jf_place_in_row(curve->rows + index * JF_ROW_SIZE, x);
    const double *taken = curve->taken + index * curve->coupled_count * JF_TERMS;
    const int count = (int)jf_regressor_count(curve);
    for (size_t c = 0; c < curve->coupled_count; c++)
        regressors[curve->coupled[c]] -= jf_polynomial(taken + c * JF_TERMS, JF_TERMS, u);
    jf_blas_begin();
    if (jf_wave_count(&curve->cycles) <= JF_MAX_JOINT_WAVES)
        cblas_dtpsv(CblasColMajor, CblasUpper, CblasTrans, CblasNonUnit, count, curve->factor,
                    regressors, 1);
    else
        for (int k = 0; k < count; k++)
            regressors[k] /= curve->factor[k];
    const double variance = cblas_ddot(count, regressors, 1, regressors, 1);
    jf_blas_end();
    return variance;
}

/* The covariates are at their means, which are their 0. */
static void add_regressor_moments(const jf_curve *curve, size_t index, double x, double *mean,
                                  double *variance) {
    double regressors[JF_MAX_REGRESSORS];
    const size_t waves = jf_waves_at(&curve->cycles, x, regressors);
    memset(regressors + waves, 0, curve->effect_count * sizeof *regressors);
    for (size_t w = 0; w < waves; w++)
        *mean += regressors[w] * curve->wave_coefficients[w];
    *variance += regressor_variance(curve, index, x, regressors);
}

double jf_trend_at(const jf_curve *curve, double x, jumpfit_side side, int derivative) {
    const double *row = curve->rows + find_row(curve, x, side, 0) * JF_ROW_SIZE;
    double cubic[JF_TERMS];
    differentiate(row, derivative, cubic);
    return jf_polynomial(cubic, JF_TERMS, jf_place_in_row(row, x));
}

double jf_trend_variance(const jf_curve *curve, double x) {
    const size_t row = find_row(curve, x, JUMPFIT_SIDE_RIGHT, 0);
    double mean = 0;
    double variance = 0;
    moments_in_row(curve, row, x, &mean, &variance);
    if (jf_regressor_count(curve) > 0)
        variance += regressor_variance(curve, row, x, (double[JF_MAX_REGRESSORS]){0});
    return fabs(variance);
}

/* Simpson's rule is exact for each cubic. */
double jf_trend_mean(const jf_curve *curve, double from, double to) {
    const double base = jf_trend_at(curve, from, JUMPFIT_SIDE_RIGHT, 0);
    double sum = 0;
    double left = from;
    for (size_t index = find_row(curve, from, JUMPFIT_SIDE_RIGHT, 0);
         left < to && index <= curve->edge_count; index++) {
        const double *row = curve->rows + index * JF_ROW_SIZE;
        const double right = index < curve->edge_count ? jf_min(curve->edges[index], to) : to;
        const double points[] = {left, left / 2 + right / 2, right};
        for (int k = 0; k < 3; k++)
            sum += (right - left) / (to - from) * (k == 1 ? 4 : 1) / 6 *
                   (jf_polynomial(row + JF_ROW_CUBIC, JF_TERMS, jf_place_in_row(row, points[k])) -
                    base);
        left = right;
    }
    return base + sum;
}

static void band_block(const jf_curve *curve, const double *x, size_t count, double reach,
                       cursor *at, double *restrict lower, double *restrict upper) {
    double mean[BLOCK];
    double variance[BLOCK];
    if (jf_regressor_count(curve) == 0 && share_a_row(curve, x, count, at)) {
        for (int i = 0; i < BLOCK; i++)
            moments_in_row(curve, at->row, x[i], &mean[i], &variance[i]);
    } else {
        for (size_t i = 0; i < count; i++) {
            const size_t row = seek(curve, x[i], JUMPFIT_SIDE_RIGHT, at);
            moments_in_row(curve, row, x[i], &mean[i], &variance[i]);
            if (curve->cycles.count + curve->effect_count > 0)
                add_regressor_moments(curve, row, x[i], &mean[i], &variance[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const double half = reach * sqrt(fabs(variance[i]));
        lower[i] = mean[i] - half;
        upper[i] = mean[i] + half;
    }
}

jumpfit_status jf_curve_band(const jf_curve *curve, const double *x, size_t count, double level,
                             double *lower, double *upper) {
    const double reach = normal_quantile(level) * curve->noise;
    cursor at = {0};
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = jf_min_size(BLOCK, count - first);
        double below[BLOCK];
        double above[BLOCK];
        band_block(curve, x + first, size, reach, &at, below, above);
        JF_TRY(deliver(x + first, first, size, below, lower));
        JF_TRY(deliver(x + first, first, size, above, upper));
    }
    return JUMPFIT_OK;
}
