#include "core/random.h"
#include "support/runner.h"

#include <jumpfit/expansion.h>
#include <lapacke.h>
#include <math.h>

typedef struct scalar {
    double (*function)(double);
} scalar;

static int apply(const double *x, size_t count, double *values, void *user_data) {
    for (size_t i = 0; i < count; i++)
        values[i] = ((const scalar *)user_data)->function(x[i]);
    return 0;
}

static jumpfit_status expand(double (*function)(double), double center, double sigma, int degree,
                             jumpfit_expansion **expansion) {
    return jumpfit_expand_function(apply, &(scalar){function}, center, sigma, degree, expansion);
}

static double flat_at_zero(double x) { return exp(-1 / (x * x)); }
static double step_at_third(double x) { return x > 1.0 / 3; }
static double sinc(double x) { return sin(x) / x; }
static double single_precision_exp(double x) { return (float)exp(x); }
static double wild(double x) { return sin(1e9 * x); }
static double outgrows_the_weight(double x) { return exp(x * x * 0.49); }

/* The mean of f(sigma t) He_k(t) / sqrt(k!) by the trapezoid rule, with He_k as its explicit sum.
 */
static double slow_moment(double (*function)(double), double sigma, int k) {
    const double step = 1.0 / 256;
    long double sum = 0;
    for (int i = -20 * 256; i < 20 * 256; i++) {
        const double t = (i + 0.5) * step;
        long double hermite = 0;
        for (int m = 0; 2 * m <= k; m++)
            hermite += pow(-0.5, m) * pow(t, k - 2 * m) / tgamma(m + 1) / tgamma(k - 2 * m + 1);
        sum += function(sigma * t) * hermite * exp(-t * t / 2);
    }
    return (double)sum * step * sqrt(tgamma(k + 1) / (2 * M_PI));
}

START_TEST(reproduces_the_function_without_a_taylor_series) {
    const double sigma = (double[]){1, 2, 0.01}[_i];
    jumpfit_expansion *expansion;
    assert_ok(expand(flat_at_zero, 0, sigma, 10, &expansion));
    const double *found = jumpfit_expansion_orthogonal_coefficients(expansion);
    const double mean = exp(-M_SQRT2 / sigma); /* the integral has this closed form */
    ck_assert_double_eq_tol(found[0] / mean, 1, 1e-9);
    for (int k = 0; k <= 10; k++) {
        const double even = slow_moment(flat_at_zero, sigma, k + k % 2);
        ck_assert_double_eq_tol(found[k], k % 2 ? 0 : even, 1e-9 * fabs(even));
    }
    jumpfit_expansion_free(expansion);
}
END_TEST

START_TEST(tends_to_the_taylor_coefficients) {
    const double center = 0.5;
    const double of_sine[] = {sin(center), cos(center), -sin(center), -cos(center), sin(center)};
    for (int tenfold = 1; tenfold <= 2; tenfold++) {
        const double sigma = pow(0.1, tenfold);
        jumpfit_expansion *expansion;
        assert_ok(expand(_i ? sin : exp, center, sigma, 4, &expansion));
        for (int k = 0; k <= 4; k++)
            ck_assert_double_eq_tol(jumpfit_expansion_coefficients(expansion)[k] * tgamma(k + 1),
                                    _i ? of_sine[k] : exp(center), sigma * sigma);
        jumpfit_expansion_free(expansion);
    }
}
END_TEST

START_TEST(errors_own_up_to_rounding) {
    jumpfit_expansion *expansion;
    assert_ok(expand(exp, 0, 1e-3, 8, &expansion));
    const double *errors = jumpfit_expansion_errors(expansion);
    for (int k = 0; k <= 8; k++)
        ck_assert_double_le(fabs(jumpfit_expansion_coefficients(expansion)[k] - 1 / tgamma(k + 1)),
                            errors[k]);
    ck_assert_double_lt(errors[2], 1e-7);
    ck_assert_double_gt(errors[8], 1);
    jumpfit_expansion_free(expansion);
}
END_TEST

START_TEST(values_and_derivatives_are_accurate_at_high_degree) {
    jumpfit_expansion *low;
    jumpfit_expansion *high;
    assert_ok(expand(sin, 1, 0.5, 3, &low));
    assert_ok(expand(sin, 1, 0.5, 20, &high));
    ck_assert_mem_eq(jumpfit_expansion_orthogonal_coefficients(low),
                     jumpfit_expansion_orthogonal_coefficients(high), 4 * sizeof(double));
    const double x[] = {-0.5, 0.3, 1, 2.5, NAN};
    double values[5];
    for (int order = 0; order < 3; order++) {
        assert_ok(jumpfit_expansion_evaluate(high, x, 5, order, values));
        for (size_t i = 0; i < 4; i++)
            ck_assert_double_eq_tol(values[i], sin(x[i] + order * M_PI_2), 1e-11);
        ck_assert_double_nan(values[4]);
    }
    assert_ok(jumpfit_expansion_evaluate(low, x, 1, 4, values));
    ck_assert_double_eq(values[0], 0);
    assert_refused(jumpfit_expansion_evaluate(high, (double[]){1e200}, 1, 0, values),
                   JUMPFIT_ERROR_NUMERIC, "1e+200");
    jumpfit_expansion_free(low);
    jumpfit_expansion_free(high);
}
END_TEST

START_TEST(converges_on_awkward_functions) {
    const struct {
        double (*function)(double);
        double sigma, mean, tolerance;
    } cases[] = {
        {step_at_third, 1, erfc(M_SQRT1_2 / 3) / 2, 1e-13},
        {fabs, 1, sqrt(2 / M_PI), 1e-13},
        {sinc, 1, sqrt(M_PI_2) * erf(M_SQRT1_2), 1e-13},
        {single_precision_exp, 1, exp(0.5), 1e-7},
        {exp, 8, exp(32), 1e-12},
    };
    jumpfit_expansion *expansion;
    assert_ok(expand(cases[_i].function, 0, cases[_i].sigma, 0, &expansion));
    ck_assert_double_eq_tol(jumpfit_expansion_coefficients(expansion)[0] / cases[_i].mean, 1,
                            cases[_i].tolerance);
    jumpfit_expansion_free(expansion);
}
END_TEST

enum { COUNT = 400, TERMS = 4 };

typedef struct samples {
    double x[COUNT], y[COUNT], weights[COUNT];
} samples;

/* At x = 2 the value jumps by 1, the slope by -2 and the second derivative by 3. */
static jumpfit_series *draw(uint64_t seed, samples *drawn) {
    jf_random random = jf_random_stream(seed, 0);
    for (size_t i = 0; i < COUNT; i++) {
        const double d = jf_random_uniform(&random, -1, 1);
        drawn->x[i] = 2 + d;
        drawn->weights[i] = jf_random_uniform(&random, 0.5, 2);
        drawn->y[i] = 5 + d + (d >= 0 ? 1 - 2 * d + 1.5 * d * d : 0) +
                      (0.2 - 0.15 * fabs(d)) * jf_random_normal(&random);
    }
    jumpfit_series *series;
    assert_ok(jumpfit_series_create(drawn->x, drawn->y, drawn->weights, COUNT, &series));
    return series;
}

static void solve_densely(const samples *drawn, int sides, size_t left_out, double *solution) {
    static double powers[TERMS][COUNT];
    double target[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const double d = drawn->x[i] - 2;
        const double weight = drawn->weights[i] * exp(-d * d / (2 * 0.3 * 0.3));
        const double root = d * sides < 0 || i == left_out ? 0 : sqrt(weight);
        for (int k = 0; k < TERMS; k++)
            powers[k][i] = root * pow(d, k);
        target[i] = root * drawn->y[i];
    }
    ck_assert_int_eq(
        LAPACKE_dgels(LAPACK_COL_MAJOR, 'N', COUNT, TERMS, 1, powers[0], COUNT, target, COUNT), 0);
    memcpy(solution, target, TERMS * sizeof *solution);
}

START_TEST(samples_match_dense_least_squares_and_the_jackknife) {
    samples drawn;
    jumpfit_series *series = draw(1, &drawn);
    double solution[TERMS];
    double variance[TERMS] = {0};
    solve_densely(&drawn, _i, COUNT, solution);
    for (size_t i = 0; i < COUNT; i++) {
        double without[TERMS];
        solve_densely(&drawn, _i, i, without);
        for (size_t k = 0; k < TERMS; k++)
            variance[k] += pow(without[k] - solution[k], 2);
    }
    jumpfit_expansion *expansion;
    assert_ok(jumpfit_expand_series(series, 2, 0.3, TERMS - 1, (jumpfit_side)_i, &expansion));
    for (size_t k = 0; k < TERMS; k++) {
        ck_assert_double_eq_tol(jumpfit_expansion_coefficients(expansion)[k], solution[k], 1e-10);
        ck_assert_double_eq_tol(jumpfit_expansion_errors(expansion)[k], sqrt(variance[k]), 1e-9);
    }
    jumpfit_expansion_free(expansion);
    jumpfit_series_free(series);
}
END_TEST

START_TEST(jump_intervals_cover_the_truth) {
    enum { TRIALS = 400 };
    const double truth[] = {1, -2, 3};
    int covered[3] = {0};
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        samples drawn;
        jumpfit_series *series = draw(seed, &drawn);
        double sizes[3];
        double errors[3];
        assert_ok(jumpfit_expand_jump(series, 2, 0.5, 2, sizes, errors));
        for (size_t k = 0; k < 3; k++)
            covered[k] += fabs(sizes[k] - truth[k]) < 1.96 * errors[k];
        jumpfit_series_free(series);
    }
    for (size_t k = 0; k < 3; k++)
        ck_assert_double_eq_tol((double)covered[k] / TRIALS, 0.95, 0.035);
}
END_TEST

START_TEST(samples_follow_units_at_degree_twenty) {
    const double origin = (double[]){0, 1.7e18}[_i];
    const double x_unit = (double[]){1, 0x1p30}[_i];
    const double y_unit = (double[]){1e150, 1e-150}[_i];
    double x[COUNT];
    double y[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        /* The last sample lies far out, where plain Lanczos loses orthogonality. */
        const double t = i + 1 < COUNT ? (double)i / 128 - 1.5 : 9;
        x[i] = origin + x_unit * t;
        y[i] = y_unit * sin(2 * t);
    }
    jumpfit_series *series;
    jumpfit_expansion *expansion;
    assert_ok(jumpfit_series_create(x, y, NULL, COUNT, &series));
    assert_ok(jumpfit_expand_series(series, origin, x_unit, 20, JUMPFIT_SIDE_BOTH, &expansion));
    double values[COUNT];
    assert_ok(jumpfit_expansion_evaluate(expansion, x, COUNT - 1, 0, values));
    for (size_t i = 0; i + 1 < COUNT; i++)
        ck_assert_double_eq_tol(values[i] / y_unit, y[i] / y_unit, 1e-11);
    jumpfit_expansion_free(expansion);
    jumpfit_series_free(series);
}
END_TEST

START_TEST(survives_export_and_refuses_damage) {
    jumpfit_expansion *made;
    jumpfit_expansion *copy;
    assert_ok(expand(exp, 1, 2, 3, &made));
    double flat[64];
    size_t count;
    assert_refused(jumpfit_expansion_export(made, flat, 3, &count), JUMPFIT_ERROR_ARGUMENT,
                   "capacity is 3");
    assert_ok(jumpfit_expansion_export(made, flat, 64, &count));
    assert_ok(jumpfit_expansion_import(flat, count, &copy));
    double values[2];
    assert_ok(jumpfit_expansion_evaluate(made, (double[]){0.7}, 1, 1, &values[0]));
    assert_ok(jumpfit_expansion_evaluate(copy, (double[]){0.7}, 1, 1, &values[1]));
    ck_assert_double_eq(values[0], values[1]);
    ck_assert_int_eq(jumpfit_expansion_degree(copy), 3);
    ck_assert_double_eq(jumpfit_expansion_center(copy), 1);
    ck_assert_double_eq(jumpfit_expansion_sigma(copy), 2);
    jumpfit_expansion_free(made);
    jumpfit_expansion_free(copy);
    assert_refused(jumpfit_expansion_import(flat, count - 1, &copy), JUMPFIT_ERROR_FORMAT,
                   "no exported expansion");
    flat[3] = 0;
    assert_refused(jumpfit_expansion_import(flat, count, &copy), JUMPFIT_ERROR_FORMAT, "number 3");
}
END_TEST

static int cancel(const double *x, size_t count, double *values, void *user_data) {
    return !apply(x, count, values, user_data);
}

START_TEST(names_what_is_wrong_with_a_function) {
    jumpfit_expansion *made;
    assert_refused(expand(exp, NAN, 1, 2, &made), JUMPFIT_ERROR_ARGUMENT, "center is nan");
    assert_refused(expand(exp, 0, 0, 2, &made), JUMPFIT_ERROR_ARGUMENT, "sigma is 0");
    assert_refused(expand(sin, 1e9, 1e-9, 2, &made), JUMPFIT_ERROR_ARGUMENT, "rounding");
    assert_refused(expand(exp, 0, 1, 31, &made), JUMPFIT_ERROR_LIMIT, "degree is 31");
    assert_refused(expand(log, 1, 1, 2, &made), JUMPFIT_ERROR_DATA, "nan at x = -0.6");
    assert_refused(expand(wild, 0, 1, 2, &made), JUMPFIT_ERROR_NUMERIC, "does not converge");
    assert_refused(expand(outgrows_the_weight, 0, 1, 2, &made), JUMPFIT_ERROR_NUMERIC, "grows");
    assert_refused(expand(fabs, 0, 1e-200, 4, &made), JUMPFIT_ERROR_NUMERIC, "overflows");
    assert_refused(jumpfit_expand_function(cancel, &(scalar){exp}, 0, 1, 2, &made),
                   JUMPFIT_CANCELLED, "cancelled");
    assert_refused(jumpfit_expand_function(NULL, NULL, 0, 1, 2, &made), JUMPFIT_ERROR_ARGUMENT,
                   "function");
    ck_assert_ptr_null(made);
    ck_assert_ptr_null(jumpfit_expansion_coefficients(NULL));
}
END_TEST

START_TEST(names_what_is_wrong_with_samples) {
    jumpfit_series *series;
    jumpfit_expansion *made;
    assert_ok(jumpfit_series_create((double[]){0, 0, 0, 1, 1, 1}, (double[]){1, 2, 3, 4, 5, 6},
                                    NULL, 6, &series));
    assert_refused(jumpfit_expand_series(series, 0, 1, 2, JUMPFIT_SIDE_BOTH, &made),
                   JUMPFIT_ERROR_DATA, "6 samples at 2 different x");
    assert_refused(jumpfit_expand_series(series, 0, 1, 0, JUMPFIT_SIDE_LEFT, &made),
                   JUMPFIT_ERROR_DATA, "left of 0");
    assert_refused(jumpfit_expand_series(series, 0, 1, 0, (jumpfit_side)2, &made),
                   JUMPFIT_ERROR_ARGUMENT, "side is 2");
    assert_refused(jumpfit_expand_series(NULL, 0, 1, 0, JUMPFIT_SIDE_BOTH, &made),
                   JUMPFIT_ERROR_ARGUMENT, "series");
    jumpfit_series_free(series);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, reproduces_the_function_without_a_taylor_series, 0, 3);
    tcase_add_loop_test(tests, tends_to_the_taylor_coefficients, 0, 2);
    tcase_add_test(tests, errors_own_up_to_rounding);
    tcase_add_test(tests, values_and_derivatives_are_accurate_at_high_degree);
    tcase_add_loop_test(tests, converges_on_awkward_functions, 0, 5);
    tcase_add_loop_test(tests, samples_match_dense_least_squares_and_the_jackknife, -1, 2);
    tcase_add_test(tests, jump_intervals_cover_the_truth);
    tcase_add_loop_test(tests, samples_follow_units_at_degree_twenty, 0, 2);
    tcase_add_test(tests, survives_export_and_refuses_damage);
    tcase_add_test(tests, names_what_is_wrong_with_a_function);
    tcase_add_test(tests, names_what_is_wrong_with_samples);
}
