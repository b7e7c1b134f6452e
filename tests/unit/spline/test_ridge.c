#include "reference.h"
#include "spline/basis.h"
#include "spline/two_sided.h"

#include <lapacke.h>

enum { COUNT = 80, MOST = COUNT / 5 + 3, LONG = 200000 };

static double x[LONG], y[LONG], weights[COUNT];
static jf_pool pool;

static void release(void) { jf_pool_free(&pool); }

static void make_samples(size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double k = (double)i;
        x[i] = 3 + k + 0.4 * sin(k * k);
        y[i] = sin(k / 9) + 0.3 * cos(7 * k * k);
        weights[i % COUNT] = 5 + (double)(i % 4);
    }
}

/* With a noise of 1 at the caller's weight 1, so that variances are the textbook's. */
static jf_curve fit(size_t count, const double *weight, const double *location, double lambda) {
    jumpfit_series *series = NULL;
    jf_curve curve = {0};
    double spacing = 0;
    assert_ok(jumpfit_series_create(x, y, weight, count, &series));
    assert_ok(jf_fit_two_sided(series, location, (double[]){lambda, 2 * lambda},
                               1 / series->y_scale / sqrt(series->weight_scale), true, &pool,
                               &curve, &spacing));
    ck_assert_double_eq_tol(spacing * (double)(curve.edge_count - 1), series->x_span, 1e-6);
    jumpfit_series_free(series);
    return curve;
}

START_TEST(the_basis_agrees_with_the_recursion) {
    const double t = 2 + 0.23 * _i;
    double basis[4];
    const size_t first = jf_uniform_basis(t, basis);
    for (size_t j = 0; j < 4; j++) {
        const double k = (double)(first + j);
        double cubic[4];
        for (int power = 0; power < 4; power++)
            cubic[power] = jf_uniform_powers[power][j];
        ck_assert_double_eq_tol(basis[j], b_spline((double[]){k - 3, k - 2, k - 1, k, k + 1}, t),
                                1e-14);
        ck_assert_double_eq_tol(basis[j], jf_polynomial(cubic, 4, t - (double)first), 1e-14);
        ck_assert_double_eq_tol(jf_blossom(cubic, (double[]){-1, 0, 1}), j == 1, 1e-14);
    }
}
END_TEST

static double dense_variance(double (*covariance)[MOST], const double *knots, int size, double at) {
    double sum = 0;
    for (int a = 0; a < size; a++)
        for (int b = a; b < size; b++)
            sum += (a == b ? 1 : 2) * covariance[a][b] * b_spline(knots + a, at) *
                   b_spline(knots + b, at);
    return sum;
}

/* Inverts one side's dense normal equations and compares. Returns the variance at `limit`. */
static double compare_side(const jf_curve *curve, int begin, int end, double left, double right,
                           double lambda, double limit) {
    const int intervals = end - begin < 5 ? 1 : (end - begin) / 5;
    const int size = intervals + 3;
    double knots[MOST + 4] = {0};
    double normal[MOST][MOST] = {{0}};
    double solution[MOST] = {0};
    for (int j = 0; j < size + 4; j++)
        knots[j] = left + (j - 3) * (right - left) / intervals;
    for (int i = begin; i < end; i++)
        for (int a = 0; a < size; a++) {
            solution[a] += weights[i] * b_spline(knots + a, x[i]) * y[i];
            for (int b = 0; b < size; b++)
                normal[a][b] += weights[i] * b_spline(knots + a, x[i]) * b_spline(knots + b, x[i]);
        }
    for (int j = 0; j < intervals + 1; j++)
        for (int a = 0; a < 3; a++)
            for (int b = 0; b < 3; b++)
                normal[j + a][j + b] += lambda * lambda * (a == 1 ? -2 : 1) * (b == 1 ? -2 : 1);
    ck_assert_int_eq(LAPACKE_dposv(LAPACK_COL_MAJOR, 'L', size, 1, *normal, MOST, solution, MOST),
                     0);
    LAPACKE_dpotri(LAPACK_COL_MAJOR, 'L', size, *normal, MOST);
    for (int step = 0; step < 50; step++) {
        const double at = left + (right - left) * step / 50;
        const double variance = dense_variance(normal, knots, size, at);
        ck_assert_double_eq_tol(right_of(curve, at, 0), b_spline_sum(knots, solution, size, at),
                                1e-8);
        ck_assert_double_eq_tol(variance_at(curve, at) * pow(curve->noise, 2) / variance, 1, 1e-7);
    }
    return dense_variance(normal, knots, size, limit);
}

START_TEST(both_sides_agree_with_dense_solutions) {
    static const struct {
        int split;
        double lambda;
    } cases[] = {{33, 1}, {33, 0}, {2, 0.5}, {60, 300}};
    make_samples(COUNT);
    const int split = cases[_i].split;
    const double lambda = cases[_i].lambda;
    const double jump = (x[split - 1] + x[split]) / 2;
    const jf_curve curve = fit(COUNT, weights, &jump, lambda);
    const double variance =
        compare_side(&curve, 0, split, x[0], jump, lambda, jump) +
        compare_side(&curve, split, COUNT, jump, x[COUNT - 1], 2 * lambda, jump);
    ck_assert_double_eq_tol(curve.size_errors[0] / sqrt(variance), 1, 1e-7);
    ck_assert_double_eq_tol(curve.sizes[0], right_of(&curve, jump, 0) - left_of(&curve, jump, 0),
                            1e-12);
}
END_TEST

START_TEST(a_huge_lambda_gives_the_least_squares_line) {
    const size_t count = _i % 2 ? LONG : COUNT;
    make_samples(count);
    const jf_curve curve = fit(count, NULL, NULL, _i < 2 ? 1e12 : 1e300);
    const double n = (double)count;
    double center = 0;
    double level = 0;
    double spread = 0;
    double product = 0;
    for (size_t i = 0; i < count; i++) {
        center += x[i] / n;
        level += y[i] / n;
    }
    for (size_t i = 0; i < count; i++) {
        spread += (x[i] - center) * (x[i] - center);
        product += (x[i] - center) * y[i];
    }
    for (int step = -1; step < 12; step++) {
        const double away = n * step / 10 - center;
        ck_assert_double_eq_tol(right_of(&curve, center + away, 0), level + away * product / spread,
                                1e-8);
        ck_assert_double_eq_tol(variance_at(&curve, center + away) / (1 / n + away * away / spread),
                                1, 1e-6);
    }
}
END_TEST

/* Two samples on the left, and four clusters of ties for 18 coefficients on the right. */
START_TEST(lambda_zero_interpolates_too_few_samples) {
    make_samples(COUNT);
    for (size_t i = 2; i < COUNT; i++) {
        x[i] = 10 + pow((double)(i % 4), 3);
        y[i] = cos(x[i]);
    }
    const jf_curve curve = fit(COUNT, NULL, &(double){7}, 0);
    for (size_t i = 0; i < COUNT; i++) {
        ck_assert_double_eq_tol(right_of(&curve, x[i], 0), y[i], 1e-6);
        ck_assert_double_eq_tol(variance_at(&curve, x[i]), i < 2 ? 1 : 0.05, 0.02);
        ck_assert_double_lt(fabs(right_of(&curve, 3 + 0.4 * (double)i, 0)), 5);
    }
}
END_TEST

START_TEST(a_lone_last_sample_gives_a_constant) {
    make_samples(COUNT);
    const double jump = x[COUNT - 1] - 0.1 * _i;
    const jf_curve curve = fit(COUNT, NULL, &jump, 1);
    ck_assert_double_eq_tol(right_of(&curve, jump, 0), y[COUNT - 1], 1e-12);
    ck_assert_double_eq_tol(right_of(&curve, jump + 50, 0), y[COUNT - 1], 1e-12);
    ck_assert_double_eq_tol(variance_at(&curve, x[COUNT - 1]), 1, 1e-9);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, release);
    tcase_add_loop_test(tests, the_basis_agrees_with_the_recursion, 0, 6);
    tcase_add_loop_test(tests, both_sides_agree_with_dense_solutions, 0, 4);
    tcase_add_loop_test(tests, a_huge_lambda_gives_the_least_squares_line, 0, 4);
    tcase_add_test(tests, lambda_zero_interpolates_too_few_samples);
    tcase_add_loop_test(tests, a_lone_last_sample_gives_a_constant, 0, 2);
}
