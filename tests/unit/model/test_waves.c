/* The cycles' coefficients against dense generalised least squares. */
#include "dense.h"
#include "model/regressors.h"

#include <lapacke.h>

enum { WAVES = 4, AMPLITUDE = 30 };

static jf_model *const model = &example.model;

static void make_cycle(int form, double period, bool given) {
    make_example(form, AMPLITUDE);
    model->variance = pow(example.track.y_unit * example.series->y_scale, -2);
    model->cycles = (jf_cycles){.origin = 20, .count = 1, .each = {{period, .given = given}}};
    ck_assert(jf_add_harmonic(model, 0, 2) && jf_add_harmonic(model, 0, 1));
}

/* Solves (X' C^-1 X + R) b = X' C^-1 y, and leaves the matrix's Cholesky factor. A harmonic's prior
 * variance in R is its squared amplitude in `guess`, or infinite without one. */
static void least_squares(const double *guess, double factor[WAVES][WAVES], double *solution) {
    const dense *all = write_out(COUNT, COUNT);
    double columns[WAVES][COUNT];
    double readings[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const double phase = 2 * M_PI * (jf_x(model, i) - model->cycles.origin) / EXAMPLE_PERIOD;
        for (int w = 0; w < WAVES; w++)
            columns[w][i] = (w % 2 ? sin : cos)(w < 2 ? phase : 2 * phase);
        readings[i] = jf_reading(model, i) - all->mean[i];
    }
    for (int w = 0; w < WAVES; w++) {
        for (int v = 0; v < WAVES; v++)
            factor[w][v] = weighed(all, columns[w], columns[v]);
        if (guess)
            factor[w][w] += model->variance / (pow(guess[w], 2) + pow(guess[w ^ 1], 2));
        solution[w] = weighed(all, columns[w], readings);
    }
    ck_assert(!LAPACKE_dposv(LAPACK_COL_MAJOR, 'U', WAVES, 1, *factor, WAVES, solution, WAVES));
}

START_TEST(coefficients_are_those_of_generalised_least_squares) {
    make_cycle(_i, EXAMPLE_PERIOD, true);
    model->variance *= 4; /* so that chance shows no growth */
    double factor[WAVES][WAVES];
    double plain[WAVES];
    double shrunk[WAVES];
    least_squares(NULL, factor, plain);
    least_squares(plain, factor, shrunk);
    assert_ok(jf_fit_regressors(&example.smoother));
    ck_assert_uint_eq(jf_wave_count(&model->cycles), WAVES);
    for (int w = 0; w < WAVES; w++)
        assert_near(model->waves[w], shrunk[w], 1e-4);
    double packed[WAVES * (WAVES + 1) / 2];
    assert_ok(jf_factor_regressors(&example.smoother, packed));
    least_squares(model->waves, factor, shrunk);
    for (int w = 0, k = 0; w < WAVES; w++)
        for (int v = 0; v <= w; v++, k++)
            assert_near(packed[k], factor[w][v], 1e-5);
}
END_TEST

START_TEST(a_harmonic_that_does_not_pay_is_dropped) {
    make_cycle(1, EXAMPLE_PERIOD, true);
    model->variance *= 4;
    ck_assert(jf_add_harmonic(model, 0, 3) && !jf_add_harmonic(model, 0, 3));
    assert_ok(jf_fit_regressors(&example.smoother));
    const jf_cycle *cycle = model->cycles.each;
    ck_assert(cycle->harmonic_count == 2 && cycle->harmonics[0] == 1 && cycle->harmonics[1] == 2);
}
END_TEST

START_TEST(only_a_found_period_is_refined) {
    const double guess = 1.01 * EXAMPLE_PERIOD;
    make_cycle(1, guess, _i);
    for (int round = 0; round < 6; round++)
        assert_ok(jf_fit_regressors(&example.smoother));
    ck_assert_double_eq_tol(model->cycles.each->period, _i ? guess : EXAMPLE_PERIOD, 0.02);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, coefficients_are_those_of_generalised_least_squares, 0, FORMS);
    tcase_add_test(tests, a_harmonic_that_does_not_pay_is_dropped);
    tcase_add_loop_test(tests, only_a_found_period_is_refined, 0, 2);
}
