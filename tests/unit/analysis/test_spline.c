/* Reading a fitted spline, and the paper's estimator, against textbook B-splines. */
#include "samples.h"

#include <lapacke.h>

static const double position = 0.4;

/* Cox and de Boor's recursion for the cubic B-spline on five knots. */
static double b_spline(const double *knots, double x) {
    double value[4];
    for (int i = 0; i < 4; i++)
        value[i] = knots[i] <= x && x < knots[i + 1];
    for (int degree = 1; degree <= 3; degree++)
        for (int i = 0; i + degree <= 3; i++) {
            const double rise = knots[i + degree] - knots[i];
            const double fall = knots[i + degree + 1] - knots[i + 1];
            value[i] = (rise > 0 ? (x - knots[i]) / rise * value[i] : 0) +
                       (fall > 0 ? (knots[i + degree + 1] - x) / fall * value[i + 1] : 0);
        }
    return value[0];
}

static double b_spline_sum(const double *knots, const double *coefficients, size_t count,
                           double x) {
    double sum = 0;
    for (size_t j = 0; j < count; j++)
        sum += coefficients[j] * b_spline(knots + j, x);
    return sum;
}

/* Solves the stacked system [M; lambda D] c = [y; 0] for one side, and compares. */
static void compare_side(const jumpfit_spline *spline, size_t begin, size_t end, double left,
                         double right, double lambda) {
    enum { ROWS = 80, COLUMNS = 20 };
    const size_t count = end - begin;
    const size_t intervals = count < 5 ? 1 : count / 5;
    const size_t size = intervals + 3;
    double knots[COLUMNS + 4] = {0};
    double matrix[COLUMNS][ROWS] = {{0}};
    double solution[ROWS] = {0};
    for (size_t j = 0; j < size + 4; j++)
        knots[j] = left + ((double)j - 3) * (right - left) / (double)intervals;
    for (size_t i = 0; i < count; i++) {
        const double root = samples.weights ? sqrt(samples.weights[begin + i]) : 1;
        solution[i] = root * samples.y[begin + i];
        for (size_t j = 0; j < size; j++)
            matrix[j][i] = root * b_spline(knots + j, samples.x[begin + i]);
    }
    for (size_t j = 0; j + 2 < size; j++) {
        matrix[j][count + j] = matrix[j + 2][count + j] = lambda;
        matrix[j + 1][count + j] = -2 * lambda;
    }
    ck_assert_int_eq(LAPACKE_dgels(LAPACK_COL_MAJOR, 'N', (int)(count + size - 2), (int)size, 1,
                                   matrix[0], ROWS, solution, ROWS),
                     0);
    for (int step = 0; step < 50; step++) {
        const double x = left + (right - left) * step / 50;
        ck_assert_double_eq_tol(value_at(spline, x, 0, JUMPFIT_SIDE_RIGHT),
                                b_spline_sum(knots, solution, size, x), 1e-8);
    }
}

START_TEST(lambdas_give_the_papers_estimator) {
    static const struct {
        size_t left_count;
        double left, right;
        bool weighted;
    } cases[] = {{16, 1, 0.3, false}, {16, 0, 1e4, false}, {2, 0.5, 20, false}, {27, 2, 5, true}};
    static double weights[40];
    make_samples(40, wave_with_jump, 0.3);
    for (size_t i = 0; i < 40; i++) {
        samples.x[i] = 3 + 50 * (samples.x[i] + 0.008 * sin((double)(i * i)));
        weights[i] = 5 + (double)(i % 4);
    }
    samples.weights = cases[_i].weighted ? weights : NULL;
    const size_t split = cases[_i].left_count;
    const double jump = (samples.x[split - 1] + samples.x[split]) / 2;
    set_positions(&jump, 1);
    set_option(JUMPFIT_OPTION_LAMBDA_LEFT, cases[_i].left);
    set_option(JUMPFIT_OPTION_LAMBDA_RIGHT, cases[_i].right);
    jumpfit_spline *spline = fit_samples();
    compare_side(spline, 0, split, samples.x[0], jump, cases[_i].left);
    compare_side(spline, split, 40, jump, samples.x[39], cases[_i].right);
    jumpfit_spline_free(spline);
}
END_TEST

static double wave_with_jump_and_kink(double x) { return wave_with_jump(x) + 20 * fabs(x - 0.7); }

static jumpfit_spline *fit_example(double period) {
    make_samples(500, wave_with_jump_and_kink, 0.05);
    set_positions(&position, 1);
    if (period > 0)
        set_option(JUMPFIT_OPTION_PERIOD, period);
    for (size_t i = 0; period > 0 && i < samples.count; i++)
        samples.y[i] += sin(2 * M_PI * samples.x[i] / period + 1);
    return fit_samples();
}

START_TEST(knots_and_coefficients_give_the_trend) {
    jumpfit_spline *spline = fit_example(0);
    const size_t count = jumpfit_spline_coefficient_count(spline);
    const double *knots = jumpfit_spline_knots(spline);
    size_t at_jump = 0;
    for (size_t j = 0; j < count + 4; j++)
        at_jump += knots[j] == position;
    ck_assert_uint_eq(at_jump, 4);
    ck_assert(knots[3] == 0 && knots[count] == 1);
    for (size_t i = 0; i + 1 < samples.count; i++)
        ck_assert_double_eq_tol(
            b_spline_sum(knots, jumpfit_spline_coefficients(spline), count, samples.x[i]),
            samples.fitted[i], 1e-11);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(derivatives_match_differences) {
    jumpfit_spline *spline = fit_example(_i ? 0.07 : 0);
    const double step = 1e-7;
    for (int order = 1; order <= 3; order++)
        for (int k = -2; k < 12; k++) {
            const double x = 0.01234 + 0.1 * k;
            const double difference = value_at(spline, x + step, order - 1, JUMPFIT_SIDE_RIGHT) -
                                      value_at(spline, x - step, order - 1, JUMPFIT_SIDE_RIGHT);
            const double derivative = value_at(spline, x, order, JUMPFIT_SIDE_RIGHT);
            ck_assert_double_eq_tol(difference / (2 * step), derivative,
                                    1e-5 * (1 + fabs(derivative)));
        }
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(limits_are_the_curves_own) {
    jumpfit_spline *spline = fit_example(_i ? 0.07 : 0);
    const double left = value_at(spline, position, 0, JUMPFIT_SIDE_LEFT);
    const double right = value_at(spline, position, 0, JUMPFIT_SIDE_RIGHT);
    ck_assert_double_eq_tol(jumpfit_spline_left_limits(spline)[0], left, 1e-12);
    ck_assert_double_eq_tol(jumpfit_spline_right_limits(spline)[0], right, 1e-12);
    ck_assert_double_eq_tol(jumpfit_spline_sizes(spline)[0], right - left, 1e-12);
    ck_assert_double_eq_tol(right - left, 2, 4 * jumpfit_spline_size_errors(spline)[0]);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(goes_on_as_a_line_outside_the_data) {
    jumpfit_spline *spline = fit_example(0);
    for (int end = 0; end <= 1; end++) {
        const double beyond = end ? 3 : -3;
        const double line = value_at(spline, end, 0, JUMPFIT_SIDE_LEFT) +
                            beyond * value_at(spline, end, 1, JUMPFIT_SIDE_LEFT);
        ck_assert_double_eq_tol(value_at(spline, end + beyond, 0, JUMPFIT_SIDE_LEFT), line, 1e-9);
        ck_assert_double_eq(value_at(spline, end, 3, JUMPFIT_SIDE_LEFT),
                            value_at(spline, end, 3, JUMPFIT_SIDE_RIGHT));
    }
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(points_in_bulk_equal_points_alone) {
    enum { POINTS = 5001 };
    static double x[POINTS];
    static double values[POINTS];
    static double lower[POINTS];
    static double upper[POINTS];
    jumpfit_spline *spline = fit_example(0);
    for (size_t i = 0; i < POINTS; i++)
        x[i] = -0.1 + 1.2 * (double)(_i ? i * 1237 % POINTS : i) / POINTS;
    x[1000] = position;
    x[2010] = NAN;
    assert_ok(jumpfit_spline_band(spline, x, POINTS, 0.9, lower, upper));
    memcpy(values, x, sizeof x);
    assert_ok(jumpfit_spline_evaluate(spline, values, POINTS, 1, JUMPFIT_SIDE_LEFT, values));
    ck_assert(isnan(values[2010]) && isnan(lower[2010]) && isnan(upper[2010]));
    for (size_t i = 0; i < POINTS; i++) {
        double band[2];
        assert_ok(jumpfit_spline_band(spline, x + i, 1, 0.9, band, band + 1));
        ck_assert(isnan(x[i]) || fabs(values[i] - value_at(spline, x[i], 1, JUMPFIT_SIDE_LEFT)) +
                                         fabs(band[0] - lower[i]) + fabs(band[1] - upper[i]) <
                                     1e-12);
    }
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(band_widens_by_normal_quantiles) {
    jumpfit_spline *spline = fit_example(0);
    const double levels[] = {0.6826894921370859, 0.01, 0.95, 0.999999};
    const double quantiles[] = {1, 0.012533469508069276, 1.959963984540054, 4.891638475698};
    double widths[4];
    for (int k = 0; k < 4; k++) {
        double band[2];
        assert_ok(jumpfit_spline_band(spline, &position, 1, levels[k], band, band + 1));
        widths[k] = band[1] - band[0];
        ck_assert_double_eq_tol(widths[k] / widths[0], quantiles[k], 1e-8);
    }
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(removes_the_jumps_left_of_each_point) {
    jumpfit_spline *spline = fit_example(0);
    const double size = jumpfit_spline_sizes(spline)[0];
    const double x[] = {0.9, 0.1, position, NAN};
    double y[] = {5, 5, 5, 5};
    assert_ok(jumpfit_spline_remove_jumps(spline, x, y, 4, y));
    ck_assert(y[0] == 5 - size && y[1] == 5 && y[2] == 5 - size && isnan(y[3]));
    assert_ok(jumpfit_spline_remove_jumps(spline, NULL, y, 2, y));
    ck_assert(y[0] == 5 - size && y[1] == 5 - size);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(refuses_bad_arguments) {
    jumpfit_spline *spline = fit_example(0);
    const jumpfit_side side = JUMPFIT_SIDE_LEFT;
    const jumpfit_status argument = JUMPFIT_ERROR_ARGUMENT;
    const double x[] = {0.5, 1.7e308, INFINITY};
    double out[3];
    assert_refused(jumpfit_spline_evaluate(NULL, x, 1, 0, side, out), argument, "spline");
    assert_refused(jumpfit_spline_evaluate(spline, NULL, 1, 0, side, out), argument, "x must");
    assert_refused(jumpfit_spline_evaluate(spline, x, 1, 4, side, out), argument, "is 4");
    assert_refused(jumpfit_spline_evaluate(spline, x, 1, 0, 0, out), argument, "side is 0");
    assert_refused(jumpfit_spline_evaluate(spline, x, 2, 0, side, out), JUMPFIT_ERROR_NUMERIC,
                   "x 1 is 1.7e+308");
    assert_refused(jumpfit_spline_band(spline, x + 2, 1, 0.9, out, out + 1), JUMPFIT_ERROR_DATA,
                   "x 0 is inf");
    assert_refused(jumpfit_spline_band(spline, x, 1, 95, out, out + 1), argument, "level is 95");
    assert_refused(jumpfit_spline_remove_jumps(spline, NULL, x, 3, out), JUMPFIT_ERROR_DATA,
                   "row 2");
    assert_ok(jumpfit_spline_evaluate(spline, NULL, 0, 0, side, NULL));
    assert_ok(jumpfit_spline_band(spline, NULL, 0, 0.9, NULL, NULL));
    assert_ok(jumpfit_spline_remove_jumps(spline, NULL, NULL, 0, NULL));
    ck_assert(!jumpfit_spline_sizes(NULL) && !jumpfit_spline_detection(NULL));
    ck_assert(isnan(jumpfit_spline_smoothing(NULL)));
    jumpfit_spline_free(spline);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, lambdas_give_the_papers_estimator, 0, 4);
    tcase_add_test(tests, knots_and_coefficients_give_the_trend);
    tcase_add_loop_test(tests, derivatives_match_differences, 0, 2);
    tcase_add_loop_test(tests, limits_are_the_curves_own, 0, 2);
    tcase_add_test(tests, goes_on_as_a_line_outside_the_data);
    tcase_add_loop_test(tests, points_in_bulk_equal_points_alone, 0, 2);
    tcase_add_test(tests, band_widens_by_normal_quantiles);
    tcase_add_test(tests, removes_the_jumps_left_of_each_point);
    tcase_add_test(tests, refuses_bad_arguments);
}
