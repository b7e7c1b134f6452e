/* Each test spoils known rows of a noisy series, and expects marks on just those. */
#include "core/marks.h"
#include "core/random.h"
#include "support/runner.h"

#include <math.h>

enum { COUNT = 400, FIRST = 150, END = 230 };

static double x[COUNT];
static double y[COUNT];
static uint8_t expected[COUNT];
static jf_pool pool;

static jf_random make_noise(void) {
    jf_random random = jf_random_stream(4, 0);
    for (int i = 0; i < COUNT; i++) {
        x[i] = i + jf_random_uniform(&random, 0, 0.5);
        y[i] = 20 + jf_random_normal(&random);
        expected[i] = JF_NEWS;
    }
    return random;
}

static jf_marks mark(void) {
    jf_marks marks;
    jf_pool_free(&pool);
    assert_ok(jf_mark_rows(&(jf_rows){x, y, COUNT, 0, 1}, &pool, &marks));
    return marks;
}

static void assert_marks(void) {
    const jf_marks marks = mark();
    for (int i = 0; i < COUNT; i++)
        ck_assert_msg(marks.mark[i] == expected[i], "row %d has mark %d", i, marks.mark[i]);
}

static void spoil(int row, double value, jf_mark kind) {
    y[row] = value;
    expected[row] = (uint8_t)kind;
}

START_TEST(plain_noise_is_all_news) {
    make_noise();
    assert_marks();
    /* The median of the absolute difference of two standard normals. */
    ck_assert_double_eq_tol(mark().move, 0.6745 * M_SQRT2, 0.2);
    ck_assert(!mark().quantum && !mark().terraced);
}
END_TEST

START_TEST(a_stuck_reading_echoes) {
    make_noise();
    for (int i = FIRST; i < END; i++)
        spoil(i, y[i - 1], JF_ECHO);
    assert_marks();
}
END_TEST

START_TEST(held_and_filled_readings_echo) {
    jf_random random = make_noise();
    for (int i = 1; i < COUNT; i++)
        if (_i ? i % 5 > 0 : jf_random_uniform(&random, 0, 1) < 0.5)
            spoil(i, y[i - 1], JF_ECHO);
    assert_marks();
}
END_TEST

START_TEST(interpolated_readings_echo) {
    make_noise();
    const double slope = (y[END] - y[FIRST]) / (x[END] - x[FIRST]);
    for (int i = FIRST + 1; i < END; i++)
        spoil(i, y[FIRST] + slope * (x[i] - x[FIRST]), JF_ECHO);
    assert_marks();
}
END_TEST

START_TEST(codes_are_missing_in_runs_of_any_length) {
    const double codes[] = {-999, -9999, 99999, -999.9, -32768};
    make_noise();
    spoil(3, codes[_i], JF_MISSING);
    for (int i = FIRST; i < END; i++)
        spoil(i, codes[_i], JF_MISSING);
    assert_marks();
}
END_TEST

START_TEST(nines_among_the_data_are_data) {
    make_noise();
    for (int i = 0; i < COUNT; i++)
        y[i] += 978;
    y[FIRST] = 999;
    assert_marks();
}
END_TEST

START_TEST(a_constant_away_from_the_curve_is_an_outage) {
    make_noise();
    for (int i = FIRST; i < END; i++)
        spoil(i, 0, JF_OUT);
    assert_marks();
}
END_TEST

START_TEST(the_zeros_of_rainfall_are_news) {
    make_noise();
    for (int i = 0; i < COUNT; i++)
        y[i] = fmax(y[i] - 20.3, 0);
    assert_marks();
}
END_TEST

START_TEST(repeats_from_rounding_are_news) {
    make_noise();
    for (int i = 0; i < COUNT; i++)
        y[i] = 2 * round(y[i] / 2);
    assert_marks();
    const jf_marks marks = mark();
    ck_assert_double_eq_tol(marks.quantum[FIRST] * marks.move, 2, 1e-6);
}
END_TEST

START_TEST(a_few_pins_hold_a_frozen_end) {
    make_noise();
    for (int i = END; i < COUNT; i++)
        y[i] = y[i - 1];
    const jf_marks marks = mark();
    int pins = 0;
    for (int i = 0; i < COUNT; i++) {
        ck_assert((marks.mark[i] == JF_NEWS) == (i < END));
        pins += marks.mark[i] == JF_PIN;
    }
    ck_assert(marks.mark[COUNT - 1] == JF_PIN && pins < 10);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, plain_noise_is_all_news);
    tcase_add_test(tests, a_stuck_reading_echoes);
    tcase_add_loop_test(tests, held_and_filled_readings_echo, 0, 2);
    tcase_add_test(tests, interpolated_readings_echo);
    tcase_add_loop_test(tests, codes_are_missing_in_runs_of_any_length, 0, 5);
    tcase_add_test(tests, nines_among_the_data_are_data);
    tcase_add_test(tests, a_constant_away_from_the_curve_is_an_outage);
    tcase_add_test(tests, the_zeros_of_rainfall_are_news);
    tcase_add_test(tests, repeats_from_rounding_are_news);
    tcase_add_test(tests, a_few_pins_hold_a_frozen_end);
}
