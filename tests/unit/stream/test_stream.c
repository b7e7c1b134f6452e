/* The promises of stream.h. */
#include "core/cpu.h"
#include "core/random.h"
#include "support/runner.h"

#include <jumpfit/jumpfit.h>
#include <math.h>

enum { ROWS = 1500, MOST_EXPORTED = 4096 };

static double x[ROWS], y[ROWS], weights[ROWS];

/* Uneven, weighted, with a cycle, missing and held rows, outliers, and jumps at 500 and 1000. */
static void make_data(void) {
    jf_random random = jf_random_stream(4, 0);
    for (int i = 0; i < ROWS; i++) {
        x[i] = i < 700 ? i : x[i - 1] + jf_random_uniform(&random, 0, 2);
        weights[i] = i < 1200 ? 1 : 1 + i % 3;
        y[i] = 0.2 * sin(x[i] * M_PI / 100) + 0.2 * jf_random_normal(&random) + 4 * (i >= 500) -
               3 * (i >= 1000) + 9 * (i % 211 == 210);
        y[i] = i % 53 == 52 ? NAN : i % 61 == 60 ? y[i - 1] : y[i];
    }
}

static jumpfit_stream *create(jumpfit_kernel kernel, bool has_period) {
    jumpfit_options *options = NULL;
    jumpfit_stream *stream = NULL;
    assert_ok(jumpfit_options_create(&options));
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_KERNEL, kernel));
    if (has_period)
        assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_PERIOD, 200));
    assert_ok(jumpfit_stream_create(options, &stream));
    jumpfit_options_free(options);
    return stream;
}

static void push(jumpfit_stream *stream, size_t begin, size_t end) {
    for (size_t taken = 0; begin < end; begin += taken)
        assert_ok(jumpfit_stream_push(stream, x + begin, y + begin, weights + begin, end - begin,
                                      &taken));
}

typedef struct snapshot {
    double values[MOST_EXPORTED];
    size_t count;
} snapshot;

static snapshot snapshot_of(const jumpfit_stream *stream) {
    snapshot made = {0};
    assert_ok(jumpfit_stream_export(stream, made.values, MOST_EXPORTED, &made.count));
    return made;
}

static void assert_state(const jumpfit_stream *stream, const snapshot *expected) {
    const snapshot found = snapshot_of(stream);
    ck_assert_mem_eq(&found, expected, sizeof found);
}

static snapshot after_all_rows(bool has_period) {
    jumpfit_stream *stream = create(JUMPFIT_KERNEL_BEST, has_period);
    push(stream, 0, ROWS);
    const snapshot made = snapshot_of(stream);
    jumpfit_stream_free(stream);
    return made;
}

START_TEST(a_push_stops_at_each_alarm) {
    jumpfit_stream *stream = create(JUMPFIT_KERNEL_BEST, _i);
    size_t done = 0;
    size_t taken = 0;
    for (size_t jump = 500; jump <= 1000; jump += 500) {
        assert_ok(jumpfit_stream_push(stream, x + done, y + done, NULL, ROWS - done, &taken));
        done += taken;
        ck_assert(jumpfit_stream_has_alarm(stream));
        ck_assert_uint_eq(jumpfit_stream_alarm_index(stream), jump - 1);
        ck_assert_double_eq(jumpfit_stream_alarm_location(stream), (x[jump - 1] + x[jump]) / 2);
        ck_assert_uint_eq(jumpfit_stream_alarm_raised(stream), done - 1);
        ck_assert_uint_le(done, jump + 3);
        ck_assert_double_eq_tol(jumpfit_stream_alarm_size(stream), jump == 500 ? 4 : -3, 0.5);
        ck_assert_double_eq_tol(jumpfit_stream_alarm_size_error(stream), 0.17, 0.07);
        ck_assert_double_gt(jumpfit_stream_alarm_probability(stream), 0.5);
    }
    push(stream, done, ROWS);
    ck_assert(!jumpfit_stream_has_alarm(stream));
    ck_assert_uint_eq(jumpfit_stream_alarm_count(stream), 2);
    ck_assert_uint_eq(jumpfit_stream_row_count(stream), ROWS);
    ck_assert_double_eq_tol(jumpfit_stream_offset(stream), 1, 0.5);
    jumpfit_stream_free(stream);
}
END_TEST

START_TEST(every_kernel_gives_the_same_bits) {
    const snapshot expected = after_all_rows(_i);
    for (int kernel = JUMPFIT_KERNEL_PORTABLE; kernel <= JUMPFIT_KERNEL_NEON; kernel++) {
        if (!jf_kernel_available(kernel))
            continue;
        jumpfit_stream *stream = create(kernel, _i);
        push(stream, 0, ROWS);
        assert_state(stream, &expected);
        jumpfit_stream_free(stream);
    }
}
END_TEST

START_TEST(a_stream_restored_before_every_row_ends_the_same) {
    const snapshot expected = after_all_rows(_i);
    jumpfit_stream *stream = create(JUMPFIT_KERNEL_BEST, _i);
    for (size_t row = 0; row < ROWS; row++) {
        const snapshot saved = snapshot_of(stream);
        jumpfit_stream_free(stream);
        assert_ok(jumpfit_stream_import(saved.values, saved.count, &stream));
        push(stream, row, row + 1);
    }
    assert_state(stream, &expected);
    jumpfit_stream_free(stream);
}
END_TEST

static const struct {
    double x, y, weight;
    jumpfit_status status;
    const char *cause;
} bad_rows[] = {
    {700, INFINITY, 1, JUMPFIT_ERROR_DATA, "y of row 100 is inf"},
    {-INFINITY, 0, 1, JUMPFIT_ERROR_DATA, "x of row 100 is -inf"},
    {700, 1e301, 1, JUMPFIT_ERROR_LIMIT, "y of row 100 is 1e+301"},
    {98.5, 0, 1, JUMPFIT_ERROR_DATA, "x of row 100 goes back, from 99 to 98.5"},
    {98.5, NAN, 1, JUMPFIT_ERROR_DATA, "goes back"},
    {700, 0, -1, JUMPFIT_ERROR_DATA, "weight of row 100 is -1"},
    {700, 0, NAN, JUMPFIT_ERROR_DATA, "weight of row 100 is nan"},
};

START_TEST(a_bad_row_is_named_and_changes_nothing) {
    jumpfit_stream *clean = create(JUMPFIT_KERNEL_BEST, false);
    jumpfit_stream *stream = create(JUMPFIT_KERNEL_BEST, false);
    push(clean, 0, 100);
    const snapshot expected = snapshot_of(clean);
    x[100] = bad_rows[_i].x;
    y[100] = bad_rows[_i].y;
    weights[100] = bad_rows[_i].weight;
    size_t taken = 0;
    assert_refused(jumpfit_stream_check(stream, x, y, weights, ROWS), bad_rows[_i].status,
                   bad_rows[_i].cause);
    assert_refused(jumpfit_stream_push(stream, x, y, weights, ROWS, &taken), bad_rows[_i].status,
                   bad_rows[_i].cause);
    ck_assert_uint_eq(taken, 100);
    assert_state(stream, &expected);
    jumpfit_stream_free(clean);
    jumpfit_stream_free(stream);
}
END_TEST

START_TEST(other_settings_are_refused_by_name) {
    jumpfit_options *options = NULL;
    jumpfit_stream *stream = NULL;
    assert_ok(jumpfit_options_create(&options));
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_MAX_COUNT, 2));
    assert_refused(jumpfit_stream_create(options, &stream), JUMPFIT_ERROR_ARGUMENT, "max_count");
    assert_ok(jumpfit_stream_create(NULL, &stream));
    assert_refused(jumpfit_stream_set_false_alarms(stream, 1), JUMPFIT_ERROR_ARGUMENT,
                   "false_alarms is 1");
    ck_assert_double_eq(jumpfit_stream_false_alarms(stream), 1e-4);
    jumpfit_stream_free(stream);
    jumpfit_options_free(options);
}
END_TEST

START_TEST(a_damaged_export_is_refused) {
    snapshot saved = after_all_rows(_i);
    jumpfit_stream *stream = NULL;
    assert_refused(jumpfit_stream_import(saved.values, saved.count - 1, &stream),
                   JUMPFIT_ERROR_FORMAT, "truncated");
    assert_refused(jumpfit_stream_import(saved.values + 1, saved.count - 1, &stream),
                   JUMPFIT_ERROR_FORMAT, "not an exported stream");
    for (size_t k = 0; k < saved.count; k++) {
        const double good = saved.values[k];
        saved.values[k] = NAN;
        ck_assert_int_eq(jumpfit_stream_import(saved.values, saved.count, &stream),
                         JUMPFIT_ERROR_FORMAT);
        ck_assert_ptr_null(stream);
        saved.values[k] = good;
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, make_data, NULL);
    tcase_add_loop_test(tests, a_push_stops_at_each_alarm, 0, 2);
    tcase_add_loop_test(tests, every_kernel_gives_the_same_bits, 0, 2);
    tcase_add_loop_test(tests, a_stream_restored_before_every_row_ends_the_same, 0, 2);
    tcase_add_loop_test(tests, a_bad_row_is_named_and_changes_nothing, 0,
                        sizeof bad_rows / sizeof *bad_rows);
    tcase_add_test(tests, other_settings_are_refused_by_name);
    tcase_add_loop_test(tests, a_damaged_export_is_refused, 0, 2);
}
