/* Fits at given positions, on the kinds of data that strain a spline. */
#include "core/random.h"
#include "samples.h"

static const double position = 0.4;

static double wave(double x) { return sin(6 * x); }
static double fast_wave(double x) { return sin(3000 * x); }
static double line_with_jump(double x) { return 3 * x + (x >= 0.4 ? 2 : 0); }
static double front(double x) { return 3 * tanh((x - 0.7) / 0.03); }
static double constant(double x) { return 0 * x + 7; }

static void assert_fit_within(double tolerance) {
    jumpfit_spline_free(fit_samples());
    ck_assert_double_lt(rms_error(), tolerance);
}

START_TEST(smooths_noise_and_follows_clean_data) {
    make_samples(1000, wave_with_jump, _i ? 0.2 : 0);
    set_positions(&position, 1);
    assert_fit_within(_i ? 0.03 : 1e-6);
}
END_TEST

START_TEST(finds_detail_finer_than_its_first_knots) {
    make_samples(50000, fast_wave, 0.5);
    set_positions(NULL, 0);
    assert_fit_within(0.12);
}
END_TEST

/* One length for all of it would leave an error of about 0.03. */
START_TEST(smooths_less_where_the_curve_is_sharp) {
    make_samples(2000, front, 0.2);
    set_positions(NULL, 0);
    set_option(JUMPFIT_OPTION_NOISE, 0.2);
    assert_fit_within(0.021);
}
END_TEST

/* Each x holds 100 samples, whose shared offset is three times the error of their mean. */
START_TEST(does_not_chase_the_offsets_of_ties) {
    jf_random random = jf_random_stream(3, 0);
    make_samples(6000, constant, 0.1);
    for (size_t first = 0; first < samples.count; first += 100) {
        const double offset = 0.03 * jf_random_normal(&random);
        for (size_t i = first; i < first + 100; i++) {
            samples.x[i] = samples.x[first];
            samples.y[i] += offset;
        }
    }
    set_positions(&(double){0.51}, 1);
    set_option(JUMPFIT_OPTION_TREND, _i);
    jumpfit_spline *spline = fit_samples();
    ck_assert_double_lt(rms_error(), 0.015);
    const double error_of_two_means = sqrt(0.03 * 0.03 + 0.01 * 0.01) * sqrt(2.0 / 30);
    ck_assert_double_gt(jumpfit_spline_size_errors(spline)[0], 0.7 * error_of_two_means);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(an_oscillation_is_not_correlated_noise) {
    make_samples(_i ? 1000 : 300, constant, 0.3);
    for (size_t i = 0; i < samples.count; i++) {
        samples.truth[i] += sin(0.5 * (double)i);
        samples.y[i] += sin(0.5 * (double)i);
    }
    set_positions(NULL, 0);
    assert_fit_within(0.2);
}
END_TEST

START_TEST(bands_cover_under_correlated_noise) {
    /* On a long series the correlation is checked on an excerpt instead of averaged over. */
    enum { LONG = 2400 };
    const size_t count = _i ? LONG : 120;
    const int draws = _i ? 20 : 60;
    jf_random random = jf_random_stream(5, 0);
    make_samples(count, wave_with_jump, 0);
    set_positions(&position, 1);
    int covered = 0;
    for (int draw = 0; draw < draws; draw++) {
        double noise = jf_random_normal(&random);
        for (size_t i = 0; i < count; i++) {
            noise = 0.6 * noise + 0.8 * jf_random_normal(&random);
            samples.y[i] = samples.truth[i] + 0.1 * noise;
        }
        jumpfit_spline *spline = fit_samples();
        double lower[LONG];
        double upper[LONG];
        assert_ok(jumpfit_spline_band(spline, samples.x, count, 0.95, lower, upper));
        for (size_t i = 0; i < count; i++)
            covered += lower[i] < samples.truth[i] && samples.truth[i] < upper[i];
        jumpfit_spline_free(spline);
    }
    ck_assert_double_eq_tol((double)covered / draws / (double)count, 0.93, 0.06);
}
END_TEST

START_TEST(given_smoothing_reproduces_the_fit) {
    make_samples(400, _i == 2 ? front : wave_with_jump, 0.2);
    for (size_t i = 0; _i == 1 && i < samples.count; i++)
        samples.x[i] = position * exp(12 * (samples.x[i] - position));
    set_positions(&position, 1);
    jumpfit_spline *spline = fit_samples();
    const double error = rms_error();
    memcpy(samples.truth, samples.fitted, sizeof samples.truth);
    ck_assert_double_lt(error, 0.06);
    set_option(JUMPFIT_OPTION_SMOOTHING, jumpfit_spline_smoothing(spline));
    assert_fit_within(1e-12);
    set_option(JUMPFIT_OPTION_SMOOTHING, jumpfit_spline_smoothing(spline) / 10);
    jumpfit_spline_free(fit_samples());
    ck_assert_double_gt(rms_error(), 0.04);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(follows_any_units) {
    static const struct {
        double x_origin, x_unit, y_unit;
    } units[] = {{1.7e18, 0x1p40, 1e-150}, {0, 1e-200, 1e150}, {-1e250, 1e250, -1e290}};
    make_samples(257, wave_with_jump, 0.2);
    set_positions(&position, 1);
    jumpfit_spline *plain = fit_samples();
    for (size_t i = 0; i < samples.count; i++) {
        samples.x[i] = units[_i].x_origin + units[_i].x_unit * samples.x[i];
        samples.y[i] *= units[_i].y_unit;
        samples.truth[i] = samples.fitted[i];
    }
    const double moved = units[_i].x_origin + units[_i].x_unit * position;
    set_positions(&moved, 1);
    jumpfit_spline *spline = fit_samples();
    for (size_t i = 0; i < samples.count; i++)
        ck_assert_double_eq_tol(samples.fitted[i] / units[_i].y_unit, samples.truth[i], 1e-6);
    ck_assert_double_eq_tol(jumpfit_spline_size_errors(spline)[0] / fabs(units[_i].y_unit),
                            jumpfit_spline_size_errors(plain)[0], 1e-6);
    ck_assert_double_eq_tol(jumpfit_spline_smoothing(spline) / units[_i].x_unit,
                            jumpfit_spline_smoothing(plain), 1e-6);
    jumpfit_spline_free(plain);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(a_huge_jump_costs_no_accuracy) {
    make_samples(1000, wave_with_jump, 0.2);
    for (size_t i = 700; i < samples.count; i++) {
        samples.y[i] += 2e8;
        samples.truth[i] += 2e8;
    }
    set_positions((const double[]){position, 0.7}, 2);
    assert_fit_within(0.03);
}
END_TEST

START_TEST(thousands_of_pieces_some_of_one_sample) {
    enum { JUMPS = 2000 };
    static double positions[JUMPS];
    make_samples(30 * JUMPS / 2 + 30, wave, 0.1);
    for (size_t k = 0; k < JUMPS; k++) {
        const size_t first = 30 * (k / 2) + 15 + k % 2;
        positions[k] = (samples.x[first - 1] + samples.x[first]) / 2;
        samples.y[first] += k % 2 ? 0 : 5;
    }
    set_positions(positions, JUMPS);
    jumpfit_spline *spline = fit_samples();
    int covered = 0;
    for (size_t k = 0; k < JUMPS; k++)
        covered += fabs(jumpfit_spline_sizes(spline)[k] - (k % 2 ? -5 : 5)) <
                   1.96 * jumpfit_spline_size_errors(spline)[k];
    ck_assert(covered > 0.91 * JUMPS && covered < 0.98 * JUMPS);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(every_sample_may_be_a_piece) {
    make_samples(10, wave, 0.1);
    set_positions(samples.x + 1, 9);
    set_option(JUMPFIT_OPTION_TREND, _i);
    memcpy(samples.truth, samples.y, sizeof samples.y);
    assert_fit_within(1e-9);
}
END_TEST

START_TEST(bridges_a_long_gap_without_a_swing) {
    const double gap = _i ? 1e9 : 5;
    make_samples(600, wave, 0.1);
    for (size_t i = 300; i < samples.count; i++)
        samples.x[i] += gap;
    set_positions(NULL, 0);
    jumpfit_spline *spline = fit_samples();
    ck_assert_double_lt(rms_error(), 0.025);
    for (int k = 1; k < 10; k++)
        ck_assert_double_lt(fabs(value_at(spline, 0.5 + gap * k / 10, 0, JUMPFIT_SIDE_LEFT)), 0.2);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(little_smoothing_stays_sane_when_gaps_span_decades) {
    jf_random random = jf_random_stream(9, 0);
    make_samples(600, constant, 1);
    for (size_t i = 1; i < samples.count; i++)
        samples.x[i] = samples.x[i - 1] + pow(10, jf_random_uniform(&random, -9, 0));
    set_positions(NULL, 0);
    set_option(JUMPFIT_OPTION_NOISE, 2);
    set_option(JUMPFIT_OPTION_SMOOTHING, 1e-6);
    assert_fit_within(1.1);
}
END_TEST

START_TEST(fits_heavy_ties) {
    make_samples(1200, wave, 0.1);
    for (size_t i = 0; i < samples.count; i++) {
        samples.x[i] = (double)(i % 6);
        samples.y[i] += sin(samples.x[i]) - samples.truth[i];
        samples.truth[i] = sin(samples.x[i]);
    }
    set_positions(NULL, 0);
    assert_fit_within(0.015);
}
END_TEST

START_TEST(a_flat_or_linear_trend_is_just_that) {
    make_samples(200, line_with_jump, 0.1);
    set_positions(&position, 1);
    set_option(JUMPFIT_OPTION_TREND, _i);
    jumpfit_spline *spline = fit_samples();
    const bool flat = _i == JUMPFIT_TREND_FLAT;
    for (size_t i = 0; i < samples.count; i++)
        ck_assert_double_eq(value_at(spline, samples.x[i], flat ? 1 : 2, JUMPFIT_SIDE_LEFT), 0);
    if (!flat)
        ck_assert_double_lt(rms_error(), 0.025);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(known_noise_sets_the_errors) {
    static double weights[100];
    make_samples(100, constant, 0.3);
    for (size_t i = 0; i < 100; i++)
        weights[i] = 4;
    samples.weights = weights;
    set_positions(&position, 1);
    set_option(JUMPFIT_OPTION_TREND, JUMPFIT_TREND_FLAT);
    set_option(JUMPFIT_OPTION_NOISE, 0.7);
    jumpfit_spline *spline = fit_samples();
    ck_assert_double_eq_tol(jumpfit_spline_size_errors(spline)[0], 0.35 * sqrt(1.0 / 40 + 1.0 / 60),
                            1e-5);
    jumpfit_spline_free(spline);
}
END_TEST

START_TEST(constant_data_gives_its_constant) {
    make_samples(20, constant, 0);
    if (_i == 1)
        set_option(JUMPFIT_OPTION_PERIOD, 0.25);
    if (_i == 2) {
        set_option(JUMPFIT_OPTION_LAMBDA_LEFT, 1);
        set_option(JUMPFIT_OPTION_LAMBDA_RIGHT, 1);
    }
    assert_fit_within(1e-300);
}
END_TEST

START_TEST(refuses_x_that_is_too_uneven) {
    make_samples(100, wave, 0.1);
    samples.x[99] = 1e40;
    jumpfit_spline *spline = NULL;
    assert_refused(try_fit(&spline), JUMPFIT_ERROR_LIMIT, "typical gaps");
    ck_assert_ptr_null(spline);
}
END_TEST

typedef struct watcher {
    double latest;
    int calls_left;
} watcher;

static int watch(double fraction, double loss, void *data) {
    watcher *self = data;
    ck_assert(fraction >= self->latest && fraction <= 1 && isnan(loss));
    self->latest = fraction;
    return --self->calls_left == 0;
}

START_TEST(reports_rising_progress_and_can_be_cancelled) {
    make_samples(50000, wave, 0.1);
    set_positions(NULL, 0);
    watcher seen = {0};
    assert_ok(jumpfit_options_set_progress(samples.options, watch, &seen));
    jumpfit_spline_free(fit_samples());
    ck_assert_double_eq(seen.latest, 1);
    seen = (watcher){.calls_left = -seen.calls_left - 1};
    jumpfit_spline *spline = NULL;
    assert_refused(try_fit(&spline), JUMPFIT_CANCELLED, "cancelled");
    ck_assert_ptr_null(spline);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, smooths_noise_and_follows_clean_data, 0, 2);
    tcase_add_test(tests, finds_detail_finer_than_its_first_knots);
    tcase_add_loop_test(tests, given_smoothing_reproduces_the_fit, 0, 3);
    tcase_add_test(tests, smooths_less_where_the_curve_is_sharp);
    tcase_add_loop_test(tests, does_not_chase_the_offsets_of_ties, 0, 3);
    tcase_add_loop_test(tests, an_oscillation_is_not_correlated_noise, 0, 2);
    tcase_add_loop_test(tests, bands_cover_under_correlated_noise, 0, 2);
    tcase_add_loop_test(tests, follows_any_units, 0, 3);
    tcase_add_test(tests, a_huge_jump_costs_no_accuracy);
    tcase_add_test(tests, thousands_of_pieces_some_of_one_sample);
    tcase_add_loop_test(tests, every_sample_may_be_a_piece, 0, 3);
    tcase_add_loop_test(tests, bridges_a_long_gap_without_a_swing, 0, 2);
    tcase_add_test(tests, little_smoothing_stays_sane_when_gaps_span_decades);
    tcase_add_test(tests, fits_heavy_ties);
    tcase_add_loop_test(tests, a_flat_or_linear_trend_is_just_that, 1, 3);
    tcase_add_test(tests, known_noise_sets_the_errors);
    tcase_add_loop_test(tests, constant_data_gives_its_constant, 0, 3);
    tcase_add_test(tests, refuses_x_that_is_too_uneven);
    tcase_add_test(tests, reports_rising_progress_and_can_be_cancelled);
}
