#include "core/cycle.h"
#include "support/runner.h"

#include <math.h>

static const jf_cycles cycles = {
    .origin = 3,
    .count = 2,
    .each = {{.period = 7, .growth = 0.02, .harmonic_count = 4, .harmonics = {1, 2, 5, 27}},
             {.period = 365.25, .harmonic_count = 2, .harmonics = {3, 1000}}}};

START_TEST(waves_are_cosines_and_sines) {
    const double x = -40.3 + 31.7 * _i;
    const double t = x - cycles.origin;
    double waves[JF_MAX_WAVES];
    ck_assert_uint_eq(jf_wave_count(&cycles), 12);
    ck_assert_uint_eq(jf_waves_at(&cycles, x, waves), 12);
    const double *wave = waves;
    for (const jf_cycle *cycle = cycles.each; cycle < cycles.each + cycles.count; cycle++)
        for (size_t k = 0; k < cycle->harmonic_count; k++, wave += 2) {
            const double angle = 2 * M_PI * cycle->harmonics[k] * t / cycle->period;
            ck_assert_double_eq_tol(wave[0], (1 + cycle->growth * t) * cos(angle), 1e-11);
            ck_assert_double_eq_tol(wave[1], (1 + cycle->growth * t) * sin(angle), 1e-11);
        }
}
END_TEST

START_TEST(the_sum_and_its_derivatives_agree_with_the_waves) {
    const double x = -40.3 + 31.7 * _i;
    const double step = 1e-5;
    double waves[JF_MAX_WAVES];
    double coefficients[12];
    double sum = 0;
    jf_waves_at(&cycles, x, waves);
    for (int w = 0; w < 12; w++) {
        coefficients[w] = sin(w * w + 1);
        sum += coefficients[w] * waves[w];
    }
    ck_assert_double_eq_tol(jf_cycles_at(&cycles, coefficients, x, 0), sum, 1e-12);
    for (int order = 1; order <= 3; order++) {
        const double rise = jf_cycles_at(&cycles, coefficients, x + step, order - 1) -
                            jf_cycles_at(&cycles, coefficients, x - step, order - 1);
        ck_assert_double_eq_tol(jf_cycles_at(&cycles, coefficients, x, order), rise / (2 * step),
                                1e-7 * pow(25, order));
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, waves_are_cosines_and_sines, 0, 5);
    tcase_add_loop_test(tests, the_sum_and_its_derivatives_agree_with_the_waves, 0, 5);
}
