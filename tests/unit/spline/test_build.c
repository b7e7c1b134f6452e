#include "reference.h"
#include "spline/b_spline.h"
#include "spline/build.h"

#include <lapacke.h>

/* The example has a jump at node JUMP and a kink at KINK, one interval later. */
enum { NODES = 16, JUMP = 7, KINK = 9, STRAIGHT = 12, WAVES = 80, CAPACITY = 4000 };

static const double unit = 4, center = 10, scale = 3;
static jf_node nodes[NODES];
static jf_cycles cycles;
static double coefficients[WAVES], factor[WAVES * WAVES], covariance[WAVES * WAVES];
static double taken[NODES][2];
static jf_estimate estimate;
static jf_pool pool;

static void set_up(void) {
    static const double size = 0.7;
    for (int k = 0; k < NODES; k++) {
        const double x = k == JUMP || k == KINK ? nodes[k - 1].x : k + 0.4 * sin(k * k);
        nodes[k] = (jf_node){.x = x,
                             .value = k == KINK ? nodes[k - 1].value : sin(x) + (k >= JUMP),
                             .slope = unit * cos(x + k),
                             .variance = 1 + 0.1 * k,
                             .covariance = 0.2,
                             .slope_variance = 2,
                             .straight = k == STRAIGHT,
                             .jump = k == JUMP};
        taken[k][0] = 0.05 * x;
        taken[k][1] = 0.05 * unit;
    }
    estimate = (jf_estimate){.nodes = nodes,
                             .node_count = NODES,
                             .degree = 3,
                             .unit = unit,
                             .y_center = center,
                             .y_scale = scale,
                             .noise = 0.5,
                             .sizes = &size,
                             .size_errors = &size};
}

static void tear_down(void) { jf_pool_free(&pool); }

/* A given cycle of one harmonic and a found one. The trend takes 0.05 x of wave 1. */
static void add_cycles(int waves) {
    static const size_t coupled = 1;
    cycles = (jf_cycles){.origin = 1,
                         .count = 2,
                         .each = {{5, 0, true, 1, {1}}, {3, 0.01, false, waves / 2 - 1, {0}}}};
    for (int j = 0; j < waves; j++) {
        cycles.each[1].harmonics[j] = (uint16_t)(j + 1);
        coefficients[j] = cos(j) / (j + 1);
        for (int i = 0; i <= j; i++)
            factor[j * (j + 1) / 2 + i] = 4 * pow(0.5, j - i);
    }
    ck_assert_int_eq(LAPACKE_dpptrf(LAPACK_COL_MAJOR, 'U', waves, factor), 0);
    memcpy(covariance, factor, sizeof factor);
    LAPACKE_dpptri(LAPACK_COL_MAJOR, 'U', waves, covariance);
    estimate.cycles = &cycles;
    estimate.wave_coefficients = coefficients;
    estimate.factor = factor;
    estimate.coupled_count = 1;
    estimate.coupled = &coupled;
    estimate.taken = *taken;
}

static jf_curve build(void) {
    jf_curve curve = {0};
    assert_ok(jf_curve_build(&estimate, &pool, &curve));
    return curve;
}

/* These conditions leave only one spline. */
START_TEST(pieces_are_clamped_splines) {
    const jf_curve curve = build();
    for (int k = 0; k < NODES; k++) {
        const double x = nodes[k].x;
        const bool ends = k == JUMP - 1 || k == KINK - 1 || k == STRAIGHT || k == NODES - 1;
        const bool starts = k == 0 || k == JUMP || k == KINK || k == STRAIGHT + 1;
        double (*const side)(const jf_curve *, double, int) = ends ? left_of : right_of;
        ck_assert_double_eq_tol(side(&curve, x, 0), center + scale * nodes[k].value, 1e-12);
        if (starts || ends)
            ck_assert_double_eq_tol(side(&curve, x, 1), scale * nodes[k].slope / unit, 1e-12);
        for (int order = 0; !starts && !ends && order < 3; order++)
            ck_assert_double_eq_tol(left_of(&curve, x, order), right_of(&curve, x, order), 1e-11);
    }
    const jf_node *gap = nodes + STRAIGHT;
    ck_assert_double_eq_tol(right_of(&curve, 0.75 * gap->x + 0.25 * gap[1].x, 0),
                            center + scale * (0.75 * gap->value + 0.25 * gap[1].value), 1e-12);
    ck_assert_double_eq_tol(right_of(&curve, -2 * unit, 0), center - 2 * scale * nodes->slope,
                            1e-12);
    ck_assert_double_eq_tol(curve.left_limits[0], center + scale * nodes[JUMP - 1].value, 1e-12);
    ck_assert_double_eq_tol(curve.right_limits[0], center + scale * nodes[JUMP].value, 1e-12);
    ck_assert_double_eq_tol(curve.sizes[0], scale * 0.7, 1e-12);
    ck_assert(curve.jump_count == 1 && curve.kink_count == 3);
}
END_TEST

START_TEST(variances_pass_the_nodes_and_stay_positive) {
    nodes[2].covariance = -40;
    nodes[3].covariance = 40;
    const jf_curve plain = build();
    nodes[4].bridge = 5;
    const jf_curve curve = build();
    for (size_t row = 1; row < curve.edge_count; row++)
        for (int step = 0; step <= 20; step++)
            ck_assert_double_gt(jf_polynomial(curve.variances + row * JF_VARIANCE_TERMS,
                                              JF_VARIANCE_TERMS, step / 20.0),
                                0);
    for (int k = 0; k < JUMP - 1; k++)
        ck_assert_double_eq_tol(variance_at(&curve, nodes[k].x), nodes[k].variance, 1e-9);
    const double middle = (nodes[4].x + nodes[5].x) / 2;
    ck_assert_double_eq_tol(variance_at(&curve, middle) - variance_at(&plain, middle), 5, 1e-9);
    ck_assert_double_eq_tol(variance_at(&curve, -3 * unit), 1 - 6 * 0.2 + 9 * 2, 1e-9);
}
END_TEST

START_TEST(low_degrees_are_exact) {
    const double slope = 0.3 * _i;
    estimate.degree = _i;
    estimate.node_count = JUMP;
    for (int k = 0; k < JUMP; k++) {
        const double t = nodes[k].x / unit - 1;
        nodes[k] = (jf_node){nodes[k].x,           1 + slope * t, slope,
                             0.01 + slope * t * t, slope * t,     .slope_variance = slope};
    }
    const jf_curve curve = build();
    for (int step = -5; step < 40; step++) {
        const double t = 0.05 * step - 1;
        const double x = (t + 1) * unit;
        ck_assert_double_eq_tol(right_of(&curve, x, 0), center + scale * (1 + slope * t), 1e-12);
        ck_assert_double_eq_tol(variance_at(&curve, x), 0.01 + slope * t * t, 1e-9);
        for (int order = _i + 1; order <= 3; order++)
            ck_assert_double_eq(right_of(&curve, x, order), 0);
    }
}
END_TEST

/* Beside a jump of 2e8, and with two nodes one rounding step apart. */
START_TEST(digits_survive) {
    nodes[3].x = nextafter(nodes[2].x, INFINITY);
    for (int k = 0; k < NODES; k++) {
        nodes[k].value = 0.1 * nodes[k].x + (k < JUMP ? 2e8 : 0);
        nodes[k].slope = 0.1 * unit;
    }
    const jf_curve curve = build();
    for (int step = 0; step < 150; step++) {
        const double x = 0.1 * step;
        const bool high = x < nodes[JUMP].x;
        ck_assert_double_eq_tol(right_of(&curve, x, 0),
                                center + scale * (0.1 * x + (high ? 2e8 : 0)), high ? 1e-6 : 1e-13);
    }
}
END_TEST

START_TEST(the_last_piece_may_be_one_node) {
    const jf_node *last = nodes + (_i ? JUMP : 0);
    estimate.node_count = (size_t)(last - nodes) + 1;
    const jf_curve curve = build();
    ck_assert_uint_eq(curve.jump_count, _i);
    ck_assert_double_eq_tol(right_of(&curve, last->x, 0), center + scale * last->value, 1e-12);
    ck_assert_double_eq_tol(right_of(&curve, last->x + unit, 0),
                            center + scale * (last->value + last->slope), 1e-12);
}
END_TEST

START_TEST(cycles_add_their_value_and_variance) {
    const int count = _i ? WAVES : 10;
    const jf_curve trend = build();
    add_cycles(count);
    const jf_curve curve = build();
    for (int step = -4; step < 40; step++) {
        const double x = 0.45 * step;
        double waves[WAVES];
        double variance = variance_at(&trend, x);
        jf_waves_at(&cycles, x, waves);
        waves[1] -= 0.05 * x;
        for (int j = 0; j < count; j++)
            for (int i = count > JF_MAX_JOINT_WAVES ? j : 0; i <= j; i++)
                variance +=
                    (i == j ? 1 : 2) * waves[i] * waves[j] * covariance[j * (j + 1) / 2 + i];
        ck_assert_double_eq_tol(variance_at(&curve, x), variance, 1e-9);
        ck_assert_double_eq_tol(right_of(&curve, x, 0) - right_of(&trend, x, 0),
                                scale * jf_cycles_at(&cycles, coefficients, x, 0), 1e-12);
    }
    ck_assert_double_eq_tol(curve.left_limits[0], left_of(&curve, nodes[JUMP].x, 0), 1e-12);
    ck_assert_double_eq_tol(curve.right_limits[0], right_of(&curve, nodes[JUMP].x, 0), 1e-12);
}
END_TEST

/* Without cycles, with them, and with a gap too long to follow them across. */
START_TEST(the_b_spline_has_the_trend_and_the_found_cycles) {
    const double gap = _i == 2 ? 3e6 : 0;
    for (int k = STRAIGHT + 1; k < NODES; k++)
        nodes[k].x += gap;
    if (_i > 0)
        add_cycles(6);
    cycles.each[1].growth *= gap == 0;
    const jf_curve curve = build();
    jf_b_spline *spline = jf_b_spline_reserve(&curve, 100, &pool);
    assert_ok(jf_b_spline_fill(spline, &curve));
    ck_assert_uint_lt(spline->count, 850);
    ck_assert(spline->knots[3] == 0 && spline->knots[spline->count] == nodes[NODES - 1].x);
    ck_assert_double_eq(spline->knots[spline->count + 3], nodes[NODES - 1].x);
    coefficients[0] = coefficients[1] = 0;
    const jf_curve expected = build();
    for (int step = 0; step < 290; step++) {
        const double x = 0.05 * step + (step > 250 ? gap : 0);
        ck_assert_double_eq_tol(b_spline_sum(spline->knots, spline->coefficients, spline->count, x),
                                right_of(&expected, x, 0), _i ? 0.01 : 1e-12);
    }
}
END_TEST

static void layout(jf_flat *flat, void *curve) { jf_curve_layout(flat, curve, 1, 2); }

static void use_if_accepted(const double *values, size_t count) {
    jf_pool own = {0};
    jf_curve curve = {0};
    double x[] = {-1, 0.2, 6, 13, 20};
    double results[2][5];
    if (jf_flat_import(layout, values, count, &own, &curve) == JUMPFIT_OK) {
        (void)jf_curve_band(&curve, x, 5, 0.9, results[0], results[1]);
        (void)jf_curve_evaluate(&curve, true, x, 5, 3, JUMPFIT_SIDE_LEFT, results[0]);
        assert_ok(jf_b_spline_fill(jf_b_spline_reserve(&curve, 20, &own), &curve));
    }
    jf_pool_free(&own);
}

START_TEST(the_flat_form_is_whole_and_damage_is_harmless) {
    static double flat[CAPACITY];
    add_cycles(_i ? WAVES : 6);
    const jf_curve curve = build();
    jf_curve copy = {0};
    size_t count = 0;
    assert_ok(jf_flat_export(layout, &curve, flat, CAPACITY, &count));
    assert_ok(jf_flat_import(layout, flat, count, &pool, &copy));
    ck_assert(copy.cycles.each[0].given && !copy.cycles.each[1].given);
    ck_assert_double_eq(right_of(&copy, 7.7, 1), right_of(&curve, 7.7, 1));
    ck_assert_double_eq(variance_at(&copy, 7.7), variance_at(&curve, 7.7));
    const double damage[] = {-1e308, 0, 1e-320, 1, 6, 256, 1e8, 1e308};
    for (size_t k = 0; k < count; k++) {
        const double intact = flat[k];
        for (size_t d = 0; d < sizeof damage / sizeof *damage; d++) {
            flat[k] = damage[d];
            use_if_accepted(flat, count);
        }
        flat[k] = intact;
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, pieces_are_clamped_splines);
    tcase_add_test(tests, variances_pass_the_nodes_and_stay_positive);
    tcase_add_loop_test(tests, low_degrees_are_exact, 0, 2);
    tcase_add_test(tests, digits_survive);
    tcase_add_loop_test(tests, the_last_piece_may_be_one_node, 0, 2);
    tcase_add_loop_test(tests, cycles_add_their_value_and_variance, 0, 2);
    tcase_add_loop_test(tests, the_b_spline_has_the_trend_and_the_found_cycles, 0, 3);
    tcase_add_loop_test(tests, the_flat_form_is_whole_and_damage_is_harmless, 0, 2);
}
