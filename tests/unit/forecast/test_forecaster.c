#include "forecast/forecaster.h"
#include "support/runner.h"

#include <math.h>

enum { CELLS = 16, KNOWN = 100, AHEAD = 30, PHASE = 37 };

static double states[KNOWN + AHEAD][CELLS];
static double forecast[AHEAD][CELLS];

static double van_der_corput(size_t n) {
    double value = 0;
    for (int digit = 1; n > 0; digit++, n /= 2)
        value += ldexp((double)(n % 2), -digit);
    return value;
}

/* A box that drifts 0.3 cells per step by random choice, to the right or to the left. */
static void drift(bool rightwards, double unit) {
    size_t start = 0;
    for (size_t step = 0; step < KNOWN + AHEAD; step++) {
        for (size_t cell = 0; cell < CELLS; cell++)
            states[step][cell] = unit * ((cell - start) % CELLS < 5 ? 3 : 1);
        const double sample = van_der_corput(PHASE + step);
        start += rightwards ? sample < 0.3 : -(size_t)(sample > 0.7);
    }
}

static jumpfit_options brief(double window) {
    jumpfit_options options = {0};
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_STEPS, 500));
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_BATCH_SIZE, 64));
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_WIDTH, 8));
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_WINDOW, window));
    return options;
}

static void assert_forecast_matches(size_t steps, double tolerance) {
    for (size_t step = 0; step < steps; step++)
        for (size_t cell = 0; cell < CELLS; cell++)
            ck_assert_double_eq_tol(forecast[step][cell], states[KNOWN + step][cell], tolerance);
}

static void train_and_forecast(const jumpfit_options *options) {
    jumpfit_forecaster *forecaster;
    assert_ok(jumpfit_forecaster_train(states[0], KNOWN, CELLS, options, &forecaster));
    assert_ok(jumpfit_forecaster_forecast(forecaster, AHEAD, NULL, forecast[0]));
    jumpfit_forecaster_free(forecaster);
}

START_TEST(thresholds_open_a_gate_in_its_share_of_any_run) {
    for (size_t first = 0; first < 5000; first += 97) {
        double opened = 0;
        for (size_t tick = first; tick < first + 100; tick++) {
            float thresholds[JF_COPY_GATES];
            jf_thresholds(tick, thresholds);
            ck_assert_double_eq_tol(thresholds[JF_LEFT_GATE], van_der_corput(tick), 2e-4);
            opened += thresholds[JF_RIGHT_GATE] < 0.37F;
        }
        ck_assert_double_eq_tol(opened, 37, 2.5);
    }
}
END_TEST

START_TEST(moves_a_front_at_the_right_steps_in_any_units) {
    const double unit = (double[]){1, 1e150, 1e-150}[_i];
    drift(_i != 1, unit);
    states[20][3] = NAN;
    const jumpfit_options options = brief(_i == 2 ? 3 : 1);
    train_and_forecast(&options);
    assert_forecast_matches(AHEAD, 1e-3 * unit);
}
END_TEST

START_TEST(learns_diffusion_between_closed_ends_without_gates) {
    for (size_t cell = 0; cell < CELLS; cell++)
        states[0][cell] = cell < 6;
    for (size_t step = 1; step < KNOWN + AHEAD; step++)
        for (size_t cell = 0; cell < CELLS; cell++) {
            const double *u = states[step - 1] + cell;
            states[step][cell] = 0.8 * u[0] + 0.1 * (u[-(cell > 0)] + u[cell + 1 < CELLS]);
        }
    jumpfit_options options = brief(1);
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_PERIODIC, 0));
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_LEARNING_RATE, 0.02));
    jumpfit_forecaster *forecaster;
    assert_ok(jumpfit_forecaster_train(states[0], KNOWN, CELLS, &options, &forecaster));
    ck_assert_uint_eq(forecaster->network.shape.gates, 0);
    assert_ok(jumpfit_forecaster_forecast(forecaster, AHEAD, NULL, forecast[0]));
    assert_forecast_matches(AHEAD, 0.01); /* the field changes by up to 0.07 */
    jumpfit_forecaster_free(forecaster);
}
END_TEST

START_TEST(a_constant_field_stays_constant) {
    drift(true, 0);
    const jumpfit_options options = brief(2);
    train_and_forecast(&options);
    assert_forecast_matches(AHEAD, 1e-300);
}
END_TEST

START_TEST(a_file_of_each_format_version_loads_and_saves) {
    const char *const paths[] = {"tests/models/forecaster-v1.safetensors",
                                 "tests/models/forecaster-v2.safetensors"};
    drift(true, 1);
    jumpfit_forecaster *loaded;
    jumpfit_forecaster *copy;
    assert_ok(jumpfit_forecaster_load(paths[_i], &loaded));
    ck_assert_int_eq(isinf(loaded->leeway.above) != 0, _i == 0);
    ck_assert_uint_eq(jumpfit_forecaster_window(loaded), 2);
    ck_assert_uint_eq(jumpfit_forecaster_cell_count(loaded), CELLS);
    assert_ok(jumpfit_forecaster_forecast(loaded, AHEAD, NULL, forecast[0]));
    assert_forecast_matches(AHEAD, 1e-3);

    static char bytes[8192];
    size_t size;
    assert_ok(jumpfit_forecaster_save_memory(loaded, bytes, sizeof bytes, &size));
    assert_ok(jumpfit_forecaster_load_memory(bytes, size, &copy));
    static double again[AHEAD][CELLS];
    assert_ok(
        jumpfit_forecaster_forecast_from(copy, states[0], KNOWN, CELLS, AHEAD, NULL, again[0]));
    ck_assert_mem_eq(again, forecast, sizeof forecast);
    assert_refused(jumpfit_forecaster_forecast_from(copy, states[0], 1, CELLS, 1, NULL, again[0]),
                   JUMPFIT_ERROR_DATA, "window of 2");
    assert_refused(jumpfit_forecaster_forecast(copy, SIZE_MAX, NULL, again[0]), JUMPFIT_ERROR_LIMIT,
                   "limit");
    jumpfit_forecaster_free(loaded);
    jumpfit_forecaster_free(copy);
    ck_assert_int_eq(jumpfit_forecaster_load_memory(bytes, size - 1, &copy), JUMPFIT_ERROR_FORMAT);
    ck_assert_ptr_null(copy);
}
END_TEST

START_TEST(refuses_a_negative_leeway) {
    jumpfit_forecaster *loaded;
    assert_ok(jumpfit_forecaster_load("tests/models/forecaster-v2.safetensors", &loaded));
    loaded->leeway.above = -1;
    static char bytes[8192];
    size_t size;
    assert_ok(jumpfit_forecaster_save_memory(loaded, bytes, sizeof bytes, &size));
    jumpfit_forecaster_free(loaded);
    assert_refused(jumpfit_forecaster_load_memory(bytes, size, &loaded), JUMPFIT_ERROR_FORMAT,
                   "leeway");
}
END_TEST

static int cancel(double fraction, double loss, void *user_data) {
    (void)loss, (void)user_data;
    return fraction > 0.1;
}

START_TEST(names_what_is_wrong_and_can_be_cancelled) {
    drift(true, 1);
    jumpfit_forecaster *made;
    jumpfit_options options = brief(1);
    assert_refused(jumpfit_forecaster_train(NULL, 9, CELLS, NULL, &made), JUMPFIT_ERROR_ARGUMENT,
                   "states");
    assert_refused(jumpfit_forecaster_train(states[0], 9, 0, NULL, &made), JUMPFIT_ERROR_DATA,
                   "no cells");
    assert_refused(jumpfit_forecaster_train(states[0], 1, CELLS, NULL, &made), JUMPFIT_ERROR_DATA,
                   "no step to learn from");
    assert_ok(jumpfit_options_set_progress(&options, cancel, NULL));
    assert_refused(jumpfit_forecaster_train(states[0], KNOWN, CELLS, &options, &made),
                   JUMPFIT_CANCELLED, "cancelled");
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_GATES, 5));
    assert_refused(jumpfit_forecaster_train(states[0], KNOWN, CELLS, &options, &made),
                   JUMPFIT_ERROR_ARGUMENT, "gates is 5");
    states[8][2] = NAN;
    assert_refused(jumpfit_forecaster_train(states[0], 9, CELLS, NULL, &made), JUMPFIT_ERROR_DATA,
                   "cell 2 of state 8");
    states[4][1] = INFINITY;
    assert_refused(jumpfit_forecaster_train(states[0], 9, CELLS, NULL, &made), JUMPFIT_ERROR_DATA,
                   "inf in row 4, column 1");
    ck_assert_ptr_null(made);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, thresholds_open_a_gate_in_its_share_of_any_run);
    tcase_add_loop_test(tests, moves_a_front_at_the_right_steps_in_any_units, 0, 3);
    tcase_add_test(tests, learns_diffusion_between_closed_ends_without_gates);
    tcase_add_test(tests, a_constant_field_stays_constant);
    tcase_add_test(tests, refuses_a_negative_leeway);
    tcase_add_loop_test(tests, a_file_of_each_format_version_loads_and_saves, 0, 2);
    tcase_add_test(tests, names_what_is_wrong_and_can_be_cancelled);
}
