#include "core/random.h"
#include "core/resolution.h"
#include "support/runner.h"

#include <math.h>

enum { COUNT = 200 };

#define QUANTUM 0.25

/* A noisy line, rounded unless the quantum is 0, and then tilted. */
static jf_resolution measure(double slope, double noise, double quantum, double tilt) {
    jf_random random = jf_random_stream(2, 0);
    double y[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const double value = slope * i + noise * jf_random_normal(&random);
        y[i] = (quantum > 0 ? quantum * round(value / quantum) : value) + tilt * i;
    }
    return jf_measure_resolution(y, COUNT, 1e-9);
}

START_TEST(finds_the_grid_of_rounded_noise_even_if_tilted) {
    ck_assert_double_eq_tol(measure(0, 0.2, QUANTUM, _i * 0.0137).quantum, QUANTUM, 1e-9);
}
END_TEST

START_TEST(finds_no_grid_where_there_is_none) {
    ck_assert_double_eq(measure(0.01, 0.2, 0, 0).quantum, 0);
    ck_assert_double_eq(measure(0.01, 0, 0, 0).quantum, 0);
    ck_assert_double_eq(measure(0, 0, 0, 0).quantum, 0);
}
END_TEST

START_TEST(a_rounded_ramp_climbs) {
    const jf_resolution ramp = measure(_i ? 0.013 : -0.013, 0, QUANTUM, 0);
    ck_assert(ramp.climbs);
    ck_assert_double_eq(ramp.quantum, QUANTUM);
}
END_TEST

START_TEST(levels_that_last_are_no_rounding) {
    double y[COUNT];
    for (int i = 0; i < COUNT; i++)
        y[i] = (i > 20) + (i > 35) - (i > 110) + (i > 170);
    const jf_resolution levels = jf_measure_resolution(y, COUNT, 1e-9);
    ck_assert(levels.quantum == 0 && !levels.climbs);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, finds_the_grid_of_rounded_noise_even_if_tilted, 0, 2);
    tcase_add_test(tests, finds_no_grid_where_there_is_none);
    tcase_add_loop_test(tests, a_rounded_ramp_climbs, 0, 2);
    tcase_add_test(tests, levels_that_last_are_no_rounding);
}
