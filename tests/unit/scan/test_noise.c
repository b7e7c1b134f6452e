/* The steps that fit the dynamics, the loudness, the regimes and the cycles, on known truths. */
#include "scan/climb.h"
#include "scan/loudness.h"
#include "scan/periods.h"
#include "scan/regimes.h"
#include "searching.h"

static jf_model *const model = &search.model;

static void start_and_climb(void) {
    start_search();
    jf_climb(&search, true);
    jf_refresh(&search);
}

START_TEST(the_climb_finds_white_noise) {
    make_noise(_i);
    start_and_climb();
    ck_assert_int_eq(model->dynamics.colour, JF_WHITE);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < COUNT; i++) {
        sum += readings[i];
        squares += readings[i] * readings[i];
    }
    ck_assert_double_eq_tol(model->variance / pow(reading_unit(), 2),
                            (squares - sum * sum / COUNT) / (COUNT - 1), 0.02);
}
END_TEST

START_TEST(the_climb_finds_an_autoregression) {
    make_noise(_i);
    for (size_t i = 1; i < COUNT; i++)
        readings[i] += 0.7 * readings[i - 1];
    start_and_climb();
    ck_assert_int_eq(model->dynamics.colour, JF_FADING);
    ck_assert_double_eq_tol(exp(-pow(10, -model->dynamics.memory)), 0.7, 0.12);
}
END_TEST

START_TEST(loudness_changes_only_where_the_noise_does) {
    const double factor = _i ? 4 : 1;
    make_noise(0);
    for (size_t i = 250; i < COUNT; i++)
        readings[i] *= factor;
    start_search();
    ck_assert(jf_fit_loudness(&search, 1) == (factor > 1));
    for (size_t i = 0; i < COUNT; i++) {
        const double ratio = sqrt((double)model->samples[i].loudness / model->samples->loudness);
        if (i < 240 || i > 260)
            ck_assert_double_eq_tol(ratio / (i < 250 ? 1 : factor), 1, 0.25);
    }
}
END_TEST

START_TEST(a_rough_regime_covers_just_a_peak) {
    make_noise(0);
    for (size_t i = 0; i < COUNT; i++)
        readings[i] += _i * 30 * exp(-pow(((double)i - 200) / 6, 2));
    start_search();
    model->dynamics = (jf_dynamics){.trend = JF_BENDING, .roughness = -9};
    jf_refresh(&search);
    const double before = search.log_posterior;
    ck_assert(jf_fit_regimes(&search) == _i);
    jf_refresh(&search);
    ck_assert_double_ge(search.log_posterior, before + 100 * _i);
    for (size_t i = 0; i < COUNT; i += 50)
        ck_assert((model->regimes[model->samples[i].regime].bending > 0) == (_i && i == 200));
}
END_TEST

static void add_wave(double period, double amplitude) {
    for (size_t i = 0; i < COUNT; i++)
        readings[i] += amplitude * sin(2 * M_PI * (double)i / period + 1);
}

START_TEST(plain_noise_has_no_period) {
    make_noise(_i);
    start_search();
    ck_assert_double_eq(jf_find_period(&search), 0);
}
END_TEST

START_TEST(a_cycle_grows_its_harmonics) {
    const double period = 17.3;
    make_noise(0);
    add_wave(period, 2);
    add_wave(period / 3, 1);
    start_search();
    const double found = jf_find_period(&search);
    ck_assert_double_eq_tol(COUNT / found, COUNT / period, 0.25);
    jf_grow_cycles(&search, found);
    assert_ok(search.status);
    ck_assert_uint_eq(model->cycles.count, 1);
    ck_assert_double_eq_tol(model->cycles.each->period, period, 0.05);
    memset(readings, 0, sizeof readings);
    add_wave(period, 2);
    add_wave(period / 3, 1);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_double_eq_tol(jf_cycles_at(&model->cycles, model->waves, (double)i, 0) /
                                    reading_unit(),
                                readings[i], 0.7);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_climb_finds_white_noise, 0, 3);
    tcase_add_loop_test(tests, the_climb_finds_an_autoregression, 0, 2);
    tcase_add_loop_test(tests, loudness_changes_only_where_the_noise_does, 0, 2);
    tcase_add_loop_test(tests, a_rough_regime_covers_just_a_peak, 0, 2);
    tcase_add_loop_test(tests, plain_noise_has_no_period, 0, 3);
    tcase_add_test(tests, a_cycle_grows_its_harmonics);
}
