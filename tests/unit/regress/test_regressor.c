#include "core/options.h"
#include "core/random.h"
#include "support/runner.h"

#include <jumpfit/regressor.h>
#include <math.h>

enum { COUNT = 1000, MOST_INPUTS = 2 };

static double inputs[COUNT * MOST_INPUTS];
static double y[COUNT];

static double on_line(const double *x) { return sin(3 * x[0]) + (x[0] > 0.4); }
static double on_plane(const double *x) { return x[0] * x[1] + (x[0] + x[1] > 0.9); }

static void draw(size_t columns, double noise) {
    jf_random random = jf_random_stream(1, columns);
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t c = 0; c < columns; c++)
            inputs[i * columns + c] = jf_random_uniform(&random, 0, 1);
        y[i] = (columns == 1 ? on_line : on_plane)(inputs + i * columns) +
               noise * jf_random_normal(&random);
    }
}

static jumpfit_options brief(double steps) {
    jumpfit_options options = {0};
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_STEPS, steps));
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_WIDTH, 12));
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_LEARNING_RATE, 0.02));
    return options;
}

static double predict(const jumpfit_regressor *regressor, const double *row) {
    double value;
    assert_ok(jumpfit_regressor_predict(regressor, row, 1, jumpfit_regressor_input_count(regressor),
                                        &value));
    return value;
}

static double train_and_predict(const double *weights, size_t count, size_t columns,
                                const jumpfit_options *options, const double *row) {
    jumpfit_regressor *regressor;
    assert_ok(jumpfit_regressor_train(inputs, y, weights, count, columns, options, &regressor));
    const double value = predict(regressor, row);
    jumpfit_regressor_free(regressor);
    return value;
}

START_TEST(keeps_a_step_on_a_line_despite_an_outlier) {
    draw(1, 0.02);
    y[5] = -999;
    const jumpfit_options options = brief(600);
    jumpfit_regressor *regressor;
    assert_ok(jumpfit_regressor_train(inputs, y, NULL, COUNT, 1, &options, &regressor));
    ck_assert_uint_eq(jumpfit_regressor_gate_count(regressor), 1);
    const double x[] = {0.05, 0.397, 0.403, 0.9};
    for (size_t i = 0; i < 4; i++)
        ck_assert_double_eq_tol(predict(regressor, x + i), on_line(x + i), 0.02);
    ck_assert_double_nan(predict(regressor, (double[]){NAN}));
    jumpfit_regressor_free(regressor);
}
END_TEST

START_TEST(keeps_a_step_on_a_plane_where_a_plain_network_blurs) {
    draw(2, 0);
    double worst[2] = {0};
    for (int gates = 0; gates < 2; gates++) {
        jumpfit_options options = brief(600);
        assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_GATES, gates));
        jumpfit_regressor *regressor;
        assert_ok(jumpfit_regressor_train(inputs, y, NULL, COUNT, 2, &options, &regressor));
        for (int i = 2; i < 16; i++) {
            const double row[] = {0.05 * i, (i % 2 ? 0.89 : 0.91) - 0.05 * i};
            worst[gates] = fmax(worst[gates], fabs(predict(regressor, row) - on_plane(row)));
        }
        jumpfit_regressor_free(regressor);
    }
    ck_assert_double_gt(worst[0], 0.1);
    ck_assert_double_lt(worst[1], 0.02);
}
END_TEST

START_TEST(a_given_position_is_exact) {
    draw(1, 0);
    jumpfit_options options = brief(300);
    options.positions = (double[]){0.4};
    options.position_count = 1;
    ck_assert_double_eq_tol(train_and_predict(NULL, COUNT, 1, &options, (double[]){0.4}) -
                                train_and_predict(NULL, COUNT, 1, &options, (double[]){0.399999}),
                            1, 0.05);
    options.positions[0] = 7;
    jumpfit_regressor *regressor;
    assert_refused(jumpfit_regressor_train(inputs, y, NULL, COUNT, 1, &options, &regressor),
                   JUMPFIT_ERROR_DATA, "position 7");
    assert_refused(jumpfit_regressor_train(inputs, y, NULL, COUNT / 2, 2, &options, &regressor),
                   JUMPFIT_ERROR_ARGUMENT, "positions do not apply");
}
END_TEST

START_TEST(follows_units_and_ignores_order_and_missing_rows) {
    const size_t columns = (size_t)_i;
    const size_t last = COUNT - 1;
    const jumpfit_options options = brief(40);
    draw(columns, 0.01);
    const double expected = train_and_predict(NULL, last, columns, &options, (double[]){0.7, 0.7});

    /* The first row moves to the end and leaves a gap. */
    memcpy(inputs + last * columns, inputs, columns * sizeof *inputs);
    y[last] = y[0];
    inputs[columns - 1] = NAN;
    ck_assert_double_eq(train_and_predict(NULL, COUNT, columns, &options, (double[]){0.7, 0.7}),
                        expected);

    for (size_t i = 0; i < COUNT * columns; i++)
        inputs[i] = 1.7e18 + 1e12 * inputs[i];
    for (size_t i = 0; i < COUNT; i++)
        y[i] *= 1e-150;
    const double row[] = {1.7e18 + 0.7e12, 1.7e18 + 0.7e12};
    ck_assert_double_eq_tol(1e150 * train_and_predict(NULL, COUNT, columns, &options, row),
                            expected, 1e-3);
}
END_TEST

START_TEST(weights_tilt_the_fit_and_constant_data_stay_constant) {
    static double weights[COUNT];
    const jumpfit_options options = brief(300);
    for (size_t i = 0; i < COUNT; i++) {
        inputs[i] = 2;
        y[i] = (double)(i % 2);
        weights[i] = 1 + 2 * y[i];
    }
    ck_assert_double_eq_tol(train_and_predict(weights, COUNT, 1, &options, inputs), 0.75, 0.02);
    draw((size_t)_i, 0);
    for (size_t i = 0; i < COUNT; i++)
        y[i] = 3e-9;
    ck_assert_double_eq(train_and_predict(NULL, COUNT, (size_t)_i, &options, inputs), 3e-9);
}
END_TEST

START_TEST(a_file_of_format_version_1_loads_and_saves) {
    jumpfit_regressor *loaded;
    jumpfit_regressor *copy;
    assert_ok(jumpfit_regressor_load("tests/models/regressor-v1.safetensors", &loaded));
    static char bytes[8192];
    size_t size;
    assert_ok(jumpfit_regressor_save_memory(loaded, bytes, sizeof bytes, &size));
    assert_ok(jumpfit_regressor_load_memory(bytes, size, &copy));
    const double rows[][2] = {{0.4, 0.49}, {0.4, 0.51}, {0.9, 0.8}};
    for (size_t i = 0; i < 3; i++) {
        ck_assert_double_eq_tol(predict(loaded, rows[i]), on_plane(rows[i]), 0.01);
        ck_assert_double_eq(predict(copy, rows[i]), predict(loaded, rows[i]));
    }
    double value;
    assert_refused(jumpfit_regressor_predict(copy, rows[0], 1, 1, &value), JUMPFIT_ERROR_ARGUMENT,
                   "trained on 2");
    assert_refused(jumpfit_regressor_predict(copy, (double[]){0, INFINITY}, 1, 2, &value),
                   JUMPFIT_ERROR_DATA, "row 0, column 1");
    jumpfit_regressor_free(loaded);
    jumpfit_regressor_free(copy);
    ck_assert_int_eq(jumpfit_regressor_load_memory(bytes, size - 1, &copy), JUMPFIT_ERROR_FORMAT);
    assert_refused(jumpfit_regressor_load("tests/models/forecaster-v1.safetensors", &copy),
                   JUMPFIT_ERROR_FORMAT, "forecaster");
    ck_assert_ptr_null(copy);
}
END_TEST

static int cancel_after(double fraction, double loss, void *limit) {
    (void)loss;
    return fraction >= *(const double *)limit;
}

START_TEST(names_what_is_wrong_and_can_be_cancelled) {
    draw(2, 0);
    jumpfit_regressor *made;
    jumpfit_options options = brief(20);
    assert_refused(jumpfit_regressor_train(NULL, y, NULL, 9, 1, NULL, &made),
                   JUMPFIT_ERROR_ARGUMENT, "inputs");
    assert_refused(jumpfit_regressor_train(inputs, y, NULL, 7, 1, NULL, &made), JUMPFIT_ERROR_DATA,
                   "7 usable");
    assert_refused(jumpfit_regressor_train(inputs, y, NULL, 9, 0, NULL, &made),
                   JUMPFIT_ERROR_ARGUMENT, "0 inputs");
    assert_refused(jumpfit_regressor_train(inputs, y, NULL, SIZE_MAX, 2, NULL, &made),
                   JUMPFIT_ERROR_LIMIT, "limit");
    for (int late = 0; late < 2; late++) {
        assert_ok(jumpfit_options_set_progress(&options, cancel_after, (double[]){late / 2.0}));
        assert_refused(jumpfit_regressor_train(inputs, y, NULL, COUNT, 2, &options, &made),
                       JUMPFIT_CANCELLED, "cancelled");
    }
    assert_ok(jumpfit_options_set(&options, JUMPFIT_OPTION_WINDOW, 3));
    assert_refused(jumpfit_regressor_train(inputs, y, NULL, COUNT, 2, &options, &made),
                   JUMPFIT_ERROR_ARGUMENT, "window is 3");
    ck_assert_ptr_null(made);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, keeps_a_step_on_a_line_despite_an_outlier);
    tcase_add_test(tests, keeps_a_step_on_a_plane_where_a_plain_network_blurs);
    tcase_add_test(tests, a_given_position_is_exact);
    tcase_add_loop_test(tests, follows_units_and_ignores_order_and_missing_rows, 1, 3);
    tcase_add_loop_test(tests, weights_tilt_the_fit_and_constant_data_stay_constant, 1, 3);
    tcase_add_test(tests, a_file_of_format_version_1_loads_and_saves);
    tcase_add_test(tests, names_what_is_wrong_and_can_be_cancelled);
}
