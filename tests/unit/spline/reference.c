#include "reference.h"

double b_spline(const double *knots, double x) {
    double value[4];
    for (int j = 0; j < 4; j++)
        value[j] = knots[j] <= x && x < knots[j + 1];
    for (int degree = 1; degree < 4; degree++)
        for (int j = 0; j + degree < 4; j++) {
            const double *t = knots + j;
            const double rising = value[j] > 0 ? (x - t[0]) / (t[degree] - t[0]) : 0;
            const double falling =
                value[j + 1] > 0 ? (t[degree + 1] - x) / (t[degree + 1] - t[1]) : 0;
            value[j] = rising * value[j] + falling * value[j + 1];
        }
    return value[0];
}

double b_spline_sum(const double *knots, const double *coefficients, size_t count, double x) {
    double sum = 0;
    for (size_t j = 0; j < count; j++)
        sum += coefficients[j] * b_spline(knots + j, x);
    return sum;
}

double left_of(const jf_curve *curve, double x, int derivative) {
    assert_ok(jf_curve_evaluate(curve, true, &x, 1, derivative, JUMPFIT_SIDE_LEFT, &x));
    return x;
}

double right_of(const jf_curve *curve, double x, int derivative) {
    assert_ok(jf_curve_evaluate(curve, true, &x, 1, derivative, JUMPFIT_SIDE_RIGHT, &x));
    return x;
}

double variance_at(const jf_curve *curve, double x) {
    double lower = 0;
    double upper = 0;
    assert_ok(jf_curve_band(curve, &x, 1, erf(M_SQRT1_2), &lower, &upper));
    return pow((upper - lower) / (2 * curve->noise), 2);
}
