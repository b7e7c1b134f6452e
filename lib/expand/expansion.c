#include "expand/expansion.h"

#include "core/pool.h"
#include "core/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

jumpfit_status jf_expansion_start(double center, double sigma, int degree,
                                  jumpfit_expansion *draft) {
    if (!(fabs(center) <= JUMPFIT_MAX_MAGNITUDE))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "center is %g; its magnitude must be at most %g",
                       center, JUMPFIT_MAX_MAGNITUDE);
    if (!(sigma >= 1 / JUMPFIT_MAX_MAGNITUDE && sigma <= JUMPFIT_MAX_MAGNITUDE))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "sigma is %g; it must be positive, from %g to %g",
                       sigma, 1 / JUMPFIT_MAX_MAGNITUDE, JUMPFIT_MAX_MAGNITUDE);
    if (degree < 0 || degree > JUMPFIT_MAX_DEGREE)
        return JF_FAIL(degree < 0 ? JUMPFIT_ERROR_ARGUMENT : JUMPFIT_ERROR_LIMIT,
                       "degree is %d; it must be from 0 to %d", degree, JUMPFIT_MAX_DEGREE);
    *draft = (jumpfit_expansion){
        .center = center, .sigma = sigma, .unit = sigma, .terms = (size_t)degree + 1};
    return JUMPFIT_OK;
}

void jf_expansion_taylor(const jumpfit_expansion *expansion, double u, size_t orders,
                         jf_taylor_table *table) {
    for (size_t m = 0; m < orders; m++)
        table->of[0][m] = m == 0;
    for (size_t k = 0; k + 1 < expansion->terms; k++) {
        const double inverse = 1 / expansion->norm[k + 1];
        for (size_t m = 0; m < orders; m++) {
            const double lower_order = m > 0 ? table->of[k][m - 1] : 0;
            const double lower_degree = k > 0 ? expansion->norm[k] * table->of[k - 1][m] : 0;
            table->of[k + 1][m] =
                ((u - expansion->shift[k]) * table->of[k][m] + lower_order - lower_degree) *
                inverse;
        }
    }
}

static double taylor_coefficient(const jumpfit_expansion *expansion, const jf_taylor_table *table,
                                 size_t order) {
    double sum = 0;
    for (size_t k = expansion->terms; k-- > order;)
        sum += expansion->orthogonal[k] * table->of[k][order];
    return sum;
}

/* One division at a time, since unit^power may overflow where the quotient does not. */
static double divide_by_power(double value, double unit, size_t power) {
    for (size_t k = 0; k < power; k++)
        value /= unit;
    return value;
}

jumpfit_status jf_expansion_finish(jumpfit_expansion *draft) {
    jf_taylor_table table;
    jf_expansion_taylor(draft, 0, draft->terms, &table);
    for (size_t m = 0; m < draft->terms; m++) {
        draft->coefficients[m] =
            divide_by_power(taylor_coefficient(draft, &table, m), draft->unit, m);
        draft->errors[m] = divide_by_power(draft->errors[m], draft->unit, m);
        if (!isfinite(draft->coefficients[m]) || !isfinite(draft->errors[m]))
            return JF_FAIL(JUMPFIT_ERROR_NUMERIC,
                           "the coefficient of power %zu overflows with sigma %g; lower the degree "
                           "or change the units of x",
                           m, draft->sigma);
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_expansion_publish(const jumpfit_expansion *draft, jumpfit_expansion **expansion) {
    *expansion = malloc(sizeof **expansion);
    if (!*expansion)
        return JF_OUT_OF_MEMORY;
    **expansion = *draft;
    return JUMPFIT_OK;
}

void jumpfit_expansion_free(jumpfit_expansion *expansion) { free(expansion); }

double jumpfit_expansion_center(const jumpfit_expansion *expansion) {
    return expansion ? expansion->center : NAN;
}

double jumpfit_expansion_sigma(const jumpfit_expansion *expansion) {
    return expansion ? expansion->sigma : NAN;
}

int jumpfit_expansion_degree(const jumpfit_expansion *expansion) {
    return expansion ? (int)expansion->terms - 1 : 0;
}

const double *jumpfit_expansion_coefficients(const jumpfit_expansion *expansion) {
    return expansion ? expansion->coefficients : NULL;
}

const double *jumpfit_expansion_errors(const jumpfit_expansion *expansion) {
    return expansion ? expansion->errors : NULL;
}

const double *jumpfit_expansion_orthogonal_coefficients(const jumpfit_expansion *expansion) {
    return expansion ? expansion->orthogonal : NULL;
}

static double derivative_at(const jumpfit_expansion *expansion, double x, size_t order) {
    if (order >= expansion->terms)
        return 0;
    jf_taylor_table table;
    jf_expansion_taylor(expansion, (x - expansion->center) / expansion->unit, order + 1, &table);
    double value = taylor_coefficient(expansion, &table, order);
    for (size_t m = 1; m <= order; m++)
        value *= (double)m / expansion->unit;
    return value;
}

jumpfit_status jumpfit_expansion_evaluate(const jumpfit_expansion *expansion, const double *x,
                                          size_t count, int derivative, double *values) {
    JF_REQUIRE(expansion);
    if (derivative < 0)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "derivative is %d; it must not be negative",
                       derivative);
    if (count == 0)
        return JUMPFIT_OK;
    JF_REQUIRE(x);
    JF_REQUIRE(values);
    for (size_t i = 0; i < count; i++) {
        const double point = x[i];
        if (isinf(point))
            return JF_FAIL(JUMPFIT_ERROR_DATA, "x %zu is %g; values must be finite", i, point);
        values[i] = isnan(point) ? NAN : derivative_at(expansion, point, (size_t)derivative);
        if (!isnan(point) && !isfinite(values[i]))
            return JF_FAIL(JUMPFIT_ERROR_NUMERIC, "the polynomial overflows at x %zu, which is %g",
                           i, point);
    }
    return JUMPFIT_OK;
}

/* The flat form: the version, center, sigma and unit, then the five arrays. */
enum { FLAT_VERSION = 1, FLAT_HEAD = 4, FLAT_ARRAYS = 5 };
#define ARRAYS_OF(e)                                                                               \
    { (e)->shift, (e)->norm, (e)->orthogonal, (e)->coefficients, (e)->errors }

jumpfit_status jumpfit_expansion_export(const jumpfit_expansion *expansion, double *values,
                                        size_t capacity, size_t *count) {
    JF_REQUIRE(expansion);
    JF_REQUIRE(count);
    *count = FLAT_HEAD + FLAT_ARRAYS * expansion->terms;
    if (!values)
        return JUMPFIT_OK;
    if (capacity < *count)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "capacity is %zu; the expansion needs %zu", capacity,
                       *count);
    const double head[] = {FLAT_VERSION, expansion->center, expansion->sigma, expansion->unit};
    const double *arrays[] = ARRAYS_OF(expansion);
    memcpy(values, head, sizeof head);
    for (size_t a = 0; a < FLAT_ARRAYS; a++)
        memcpy(values + FLAT_HEAD + a * expansion->terms, arrays[a],
               expansion->terms * sizeof *values);
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_expansion_import(const double *values, size_t count,
                                        jumpfit_expansion **expansion) {
    JF_REQUIRE(expansion);
    *expansion = NULL;
    JF_REQUIRE(values);
    const size_t terms = count > FLAT_HEAD ? (count - FLAT_HEAD) / FLAT_ARRAYS : 0;
    if (terms == 0 || terms > JF_MAX_TERMS || count != FLAT_HEAD + FLAT_ARRAYS * terms ||
        values[0] != FLAT_VERSION)
        return JF_FAIL(JUMPFIT_ERROR_FORMAT, "these %zu numbers are no exported expansion", count);
    for (size_t i = 0; i < count; i++) {
        const bool is_divisor =
            i == 2 || i == 3 || (i > FLAT_HEAD + terms && i < FLAT_HEAD + 2 * terms);
        if (!isfinite(values[i]) || (is_divisor && values[i] <= 0))
            return JF_FAIL(JUMPFIT_ERROR_FORMAT, "number %zu of the exported expansion is %g", i,
                           values[i]);
    }
    jumpfit_expansion draft = {
        .center = values[1], .sigma = values[2], .unit = values[3], .terms = terms};
    double *arrays[] = ARRAYS_OF(&draft);
    for (size_t a = 0; a < FLAT_ARRAYS; a++)
        memcpy(arrays[a], values + FLAT_HEAD + a * terms, terms * sizeof *values);
    return jf_expansion_publish(&draft, expansion);
}
