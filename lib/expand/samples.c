/* Expanding samples: weighted least squares in the polynomials that are orthonormal on them.
 *
 * Column k holds sqrt(weight) p_k(u) at the samples. Each is u times the one before, made
 * orthogonal to the earlier ones (Lanczos), so no ill-conditioned matrix of powers is formed. */
#include "core/order.h"
#include "core/series.h"
#include "core/status.h"
#include "expand/expansion.h"

#include <math.h>

/* In sigmas. Farther samples weigh less than 1e-55, too little even for the highest degree. */
#define REACH 16
/* A column that shrinks below this on being made orthogonal is mostly rounding. */
#define LEAST_NORM 1e-13
/* A sample with less than this left of 1 - leverage has no residual that says anything. */
#define LEAST_FREEDOM 1e-9

typedef struct regression {
    jf_pool pool;
    const jumpfit_series *series;
    size_t first, count; /* the samples in reach */
    double *u;
    double *residual; /* times sqrt(weight), in the series' scaled y */
    double *scratch;
    double *columns[JF_MAX_TERMS];
} regression;

/* Four running sums, which the compiler may not make of one by itself. */
static double dot(const double *a, const double *b, size_t count) {
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static void add_multiple(double *sum, double factor, const double *term, size_t count) {
    for (size_t i = 0; i < count; i++)
        sum[i] += factor * term[i];
}

/* Takes the part along a unit column out of `vector`, and returns its length. */
static double remove_part(double *vector, const double *column, size_t count) {
    const double length = dot(vector, column, count);
    add_multiple(vector, -length, column, count);
    return length;
}

static double normalise(double *vector, size_t count) {
    const double length = sqrt(dot(vector, vector, count));
    const double inverse = length > 0 ? 1 / length : 0;
    for (size_t i = 0; i < count; i++)
        vector[i] *= inverse;
    return length;
}

static jumpfit_status select_samples(regression *fit, jumpfit_side side, jumpfit_expansion *draft) {
    const jumpfit_series *series = fit->series;
    const double reach = REACH * draft->sigma;
    const double low = side == JUMPFIT_SIDE_RIGHT ? draft->center : draft->center - reach;
    const double high =
        side == JUMPFIT_SIDE_LEFT ? draft->center : nextafter(draft->center + reach, INFINITY);
    fit->first = jf_count_below(series->x, series->count, low);
    fit->count = jf_count_below(series->x, series->count, high) - fit->first;
    const double *x = series->x + fit->first;
    size_t distinct = 0;
    for (size_t i = 0; i < fit->count && distinct < draft->terms; i++)
        distinct += i == 0 || x[i] > x[i - 1];
    static const char *const places[] = {"left of", "around", "right of"};
    if (fit->count <= draft->terms || distinct < draft->terms)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "there are %zu samples at %zu different x within %d sigma %s %.15g; degree "
                       "%zu needs %zu samples at %zu different x",
                       fit->count, distinct, REACH, places[side + 1], draft->center,
                       draft->terms - 1, draft->terms + 1, draft->terms);
    const double farthest = jf_max(draft->center - x[0], x[fit->count - 1] - draft->center);
    draft->unit = farthest > 0 ? farthest : draft->sigma;
    return JUMPFIT_OK;
}

static void weigh_samples(regression *fit, const jumpfit_expansion *draft) {
    const jumpfit_series *series = fit->series;
    double *root = fit->columns[0];
    for (size_t i = 0; i < fit->count; i++) {
        const double distance = series->x[fit->first + i] - draft->center;
        const double t = distance / draft->sigma;
        fit->u[i] = distance / draft->unit;
        root[i] = sqrt(jf_series_weight(series, fit->first + i)) * exp(-t * t / 4);
    }
    normalise(root, fit->count);
    for (size_t i = 0; i < fit->count; i++)
        fit->residual[i] = root[i] * series->y[fit->first + i];
}

static jumpfit_status refuse_narrow_weight(const jumpfit_expansion *draft) {
    return JF_FAIL(JUMPFIT_ERROR_DATA,
                   "too few samples carry weight for degree %zu with sigma %g; widen sigma or "
                   "lower the degree",
                   draft->terms - 1, draft->sigma);
}

static jumpfit_status add_column(regression *fit, size_t k, jumpfit_expansion *draft) {
    double *column = fit->columns[k];
    for (size_t i = 0; i < fit->count; i++)
        column[i] = fit->u[i] * fit->columns[k - 1][i];
    const double length = sqrt(dot(column, column, fit->count));
    draft->shift[k - 1] = remove_part(column, fit->columns[k - 1], fit->count);
    if (k > 1)
        remove_part(column, fit->columns[k - 2], fit->count);
    /* Exact arithmetic would be done here; rounding brings the earlier columns back. */
    for (size_t j = 0; j < k; j++)
        remove_part(column, fit->columns[j], fit->count);
    draft->norm[k] = normalise(column, fit->count);
    return draft->norm[k] > LEAST_NORM * length ? JUMPFIT_OK : refuse_narrow_weight(draft);
}

/* Turns each residual into the one that the fit without that sample would leave, r / (1 - h).
 * A sample that the fit passes through gets the typical residual of the others. */
static jumpfit_status leave_each_out(regression *fit, const jumpfit_expansion *draft) {
    const double *root = fit->columns[0];
    double *freedom = fit->scratch;
    for (size_t i = 0; i < fit->count; i++)
        freedom[i] = 1;
    for (size_t k = 0; k < draft->terms; k++)
        for (size_t i = 0; i < fit->count; i++)
            freedom[i] -= fit->columns[k][i] * fit->columns[k][i];
    double squares = 0;
    double weight = 0;
    for (size_t i = 0; i < fit->count; i++)
        if (freedom[i] >= LEAST_FREEDOM) {
            fit->residual[i] /= freedom[i];
            squares += fit->residual[i] * fit->residual[i];
            weight += root[i] * root[i];
        }
    if (weight == 0)
        return refuse_narrow_weight(draft);
    for (size_t i = 0; i < fit->count; i++)
        if (freedom[i] < LEAST_FREEDOM)
            fit->residual[i] = root[i] * sqrt(squares / weight);
    return JUMPFIT_OK;
}

/* The variance of a coefficient is the sum over samples of (influence times residual)^2. */
static void estimate_errors(regression *fit, jumpfit_expansion *draft) {
    jf_taylor_table table;
    jf_expansion_taylor(draft, 0, draft->terms, &table);
    double *influence = fit->scratch;
    for (size_t m = 0; m < draft->terms; m++) {
        for (size_t i = 0; i < fit->count; i++)
            influence[i] = 0;
        for (size_t k = m; k < draft->terms; k++)
            add_multiple(influence, table.of[k][m], fit->columns[k], fit->count);
        for (size_t i = 0; i < fit->count; i++)
            influence[i] *= fit->residual[i];
        draft->errors[m] = fit->series->y_scale * sqrt(dot(influence, influence, fit->count));
    }
}

static jumpfit_status regress(regression *fit, jumpfit_side side, jumpfit_expansion *draft) {
    JF_TRY(select_samples(fit, side, draft));
    fit->u = JF_NEW(&fit->pool, double, fit->count);
    fit->residual = JF_NEW(&fit->pool, double, fit->count);
    fit->scratch = fit->u; /* free once the columns stand */
    for (size_t k = 0; k < draft->terms; k++)
        fit->columns[k] = JF_NEW(&fit->pool, double, fit->count);
    JF_TRY(jf_pool_status(&fit->pool));
    weigh_samples(fit, draft);
    for (size_t k = 0; k < draft->terms; k++) {
        if (k > 0)
            JF_TRY(add_column(fit, k, draft));
        draft->orthogonal[k] =
            fit->series->y_scale * remove_part(fit->residual, fit->columns[k], fit->count);
    }
    draft->orthogonal[0] += fit->series->y_center;
    JF_TRY(leave_each_out(fit, draft));
    estimate_errors(fit, draft);
    return jf_expansion_finish(draft);
}

static jumpfit_status expand(const jumpfit_series *series, double center, double sigma, int degree,
                             jumpfit_side side, jumpfit_expansion *draft) {
    JF_REQUIRE(series);
    if (side < JUMPFIT_SIDE_LEFT || side > JUMPFIT_SIDE_RIGHT)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "side is %d; it must be -1, 0 or 1", (int)side);
    JF_TRY(jf_expansion_start(center, sigma, degree, draft));
    regression fit = {.series = series};
    const jumpfit_status status = regress(&fit, side, draft);
    jf_pool_free(&fit.pool);
    return status;
}

jumpfit_status jumpfit_expand_series(const jumpfit_series *series, double center, double sigma,
                                     int degree, jumpfit_side side, jumpfit_expansion **expansion) {
    JF_REQUIRE(expansion);
    *expansion = NULL;
    jumpfit_expansion draft;
    JF_TRY(expand(series, center, sigma, degree, side, &draft));
    return jf_expansion_publish(&draft, expansion);
}

jumpfit_status jumpfit_expand_jump(const jumpfit_series *series, double center, double sigma,
                                   int degree, double *sizes, double *errors) {
    JF_REQUIRE(sizes);
    JF_REQUIRE(errors);
    jumpfit_expansion left;
    jumpfit_expansion right;
    JF_TRY(expand(series, center, sigma, degree, JUMPFIT_SIDE_LEFT, &left));
    JF_TRY(expand(series, center, sigma, degree, JUMPFIT_SIDE_RIGHT, &right));
    double factorial = 1;
    for (size_t m = 0; m < left.terms; m++) {
        sizes[m] = factorial * (right.coefficients[m] - left.coefficients[m]);
        errors[m] = factorial * hypot(right.errors[m], left.errors[m]);
        if (!isfinite(sizes[m]) || !isfinite(errors[m]))
            return JF_FAIL(JUMPFIT_ERROR_NUMERIC, "the jump in derivative %zu overflows", m);
        factorial *= (double)(m + 1);
    }
    return JUMPFIT_OK;
}
