#include "series_checks.h"

#include "core/options.h"

#include <math.h>

series_case given;
double exported[MOST_EXPORTED], exported_again[MOST_EXPORTED];

static double option(jumpfit_option key, double fallback) {
    return jf_option(given.options, key, fallback);
}

bool is_probability(double value) { return value >= 0 && value <= 1; }

bool is_usable(size_t row) {
    for (size_t c = 0; row < given.count && c < given.options->covariate_count; c++)
        if (isnan(jf_covariates_of(given.options, row)[c]))
            return false;
    return row < given.count && !isnan(given.x[row]) && !isnan(given.y[row]) &&
           given.weights[row] > 0;
}

/* The smallest x past that of `row`: infinity at the end, and NaN within a tie. */
static double next_x(size_t row) {
    double next = INFINITY;
    for (size_t i = 0; i < given.count; i++) {
        if (is_usable(i) && i > row && given.x[i] == given.x[row])
            return NAN;
        if (is_usable(i) && given.x[i] > given.x[row] && given.x[i] < next)
            next = given.x[i];
    }
    return next;
}

static void check_jumps(const jumpfit_detection *found) {
    const double *locations = jumpfit_detection_locations(found);
    const size_t *is_given = jumpfit_detection_given(found);
    for (size_t k = 0; k < jumpfit_detection_jump_count(found); k++) {
        const size_t row = jumpfit_detection_indices(found)[k];
        require(is_usable(row) && isfinite(next_x(row)));
        require(given.x[row] < locations[k] && locations[k] <= next_x(row));
        require(jumpfit_detection_interval_starts(found)[k] <= locations[k]);
        require(jumpfit_detection_interval_ends(found)[k] >= locations[k]);
        require(is_probability(jumpfit_detection_probabilities(found)[k]));
        require(k == 0 || locations[k] > locations[k - 1]);
        require(jumpfit_detection_widths(found)[k] >= 0);
        require(k == 0 || is_given[k] || is_given[k - 1] ||
                locations[k] - locations[k - 1] >= 0.999 * option(JUMPFIT_OPTION_MIN_DISTANCE, 0));
    }
}

void check_count(const jumpfit_detection *found) {
    size_t known = 0;
    for (size_t k = 0; k < jumpfit_detection_jump_count(found); k++)
        if (jumpfit_detection_given(found)[k]) {
            require(known < given.options->position_count);
            require(jumpfit_detection_locations(found)[k] == given.options->positions[known++]);
        }
    require(known == given.options->position_count);
    const double count = (double)(jumpfit_detection_jump_count(found) - known);
    require(count <= option(JUMPFIT_OPTION_MAX_COUNT, count));
    require(count <= option(JUMPFIT_OPTION_COUNT, count));
    require(option(JUMPFIT_OPTION_METHOD, 0) == JUMPFIT_METHOD_SCAN || count <= 1);
    require(!given.options->positions || option(JUMPFIT_OPTION_SEARCH, 0) != 0 || count == 0);
}

void check_detection(const jumpfit_detection *found) {
    check_jumps(found);
    size_t skipped = 0;
    for (size_t row = 0; row < given.count; row++) {
        const double probability = jumpfit_detection_gap_probabilities(found)[row];
        require(is_probability(probability));
        require(probability == 0 || (is_usable(row) && (row > 64 || isfinite(next_x(row)))));
        skipped += !is_usable(row);
    }
    require(jumpfit_detection_row_count(found) == given.count);
    require(jumpfit_detection_skipped_count(found) == skipped);
    require(jumpfit_detection_idle_count(found) <= given.count - skipped);
    for (size_t k = 0; k < jumpfit_detection_idle_count(found); k++)
        require(is_usable(jumpfit_detection_idle_rows(found)[k]));
    for (size_t k = 0; k < jumpfit_detection_outlier_count(found); k++)
        require(is_usable(jumpfit_detection_outliers(found)[k]));
    for (size_t k = 0; k < jumpfit_detection_kink_count(found); k++) {
        require(isfinite(jumpfit_detection_kink_locations(found)[k]));
        require(is_probability(jumpfit_detection_kink_probabilities(found)[k]));
    }
    require(is_probability(jumpfit_detection_any_probability(found)));
    require(isfinite(jumpfit_detection_noise(found)) && jumpfit_detection_noise(found) >= 0);
}

/* The segments share out the usable rows, and lie between the jumps. */
void check_segments(const jumpfit_spline *spline) {
    const jumpfit_detection *found = jumpfit_spline_detection(spline);
    const double *locations = jumpfit_detection_locations(found);
    const double *starts = jumpfit_spline_segment_starts(spline);
    const double *ends = jumpfit_spline_segment_ends(spline);
    const size_t count = jumpfit_detection_jump_count(found) + 1;
    size_t rows = 0;
    for (size_t k = 0; k < count; k++) {
        require(starts[k] <= ends[k] && jumpfit_spline_segment_rows(spline)[k] > 0);
        require(k == 0 || (ends[k - 1] < locations[k - 1] && locations[k - 1] <= starts[k]));
        rows += jumpfit_spline_segment_rows(spline)[k];
    }
    require(rows == given.count - jumpfit_detection_skipped_count(found));
    require(all_finite(jumpfit_spline_segment_levels(spline), count));
    require(all_finite(jumpfit_spline_segment_level_errors(spline), count));
    /* Far apart units of x and y can have a slope that no double holds. */
    require(!given.plausible || all_finite(jumpfit_spline_segment_slopes(spline), count));
    require(!given.plausible || all_finite(jumpfit_spline_segment_slope_errors(spline), count));
}

void check_regressors(const jumpfit_spline *spline) {
    const size_t effects = jumpfit_spline_effect_count(spline);
    require(effects == given.options->covariate_count);
    require(all_finite(jumpfit_spline_effects(spline), effects));
    require(all_finite(jumpfit_spline_effect_errors(spline), effects));
    require(all_finite(jumpfit_spline_covariate_means(spline), effects));
    const double *amplitudes = jumpfit_spline_cycle_amplitudes(spline);
    for (size_t k = 0; k < jumpfit_spline_cycle_count(spline); k++) {
        require(jumpfit_spline_cycle_periods(spline)[k] > 0);
        require(amplitudes[k] >= 0 && (k == 0 || amplitudes[k] <= amplitudes[k - 1]));
    }
}

size_t damage(fuzz_input *input, size_t length) {
    for (size_t edits = 1 + take_below(input, 3); edits > 0; edits--) {
        double *value = &exported[take_below(input, length < 65536 ? length : 65536)];
        *value = take_chance(input, 2) ? take_double(input) : (double)take_below(input, 12);
    }
    return take_chance(input, 16) ? length / 2 : length;
}

void take_points(fuzz_input *input, double *points) {
    for (size_t k = 0; k < POINTS; k++)
        points[k] = take_point(input, &given);
}

void require_finite_unless_missing(const double *points, const double *values) {
    for (size_t k = 0; k < POINTS; k++)
        require(isnan(points[k]) ? isnan(values[k]) : isfinite(values[k]));
}

void use_spline(fuzz_input *input, const jumpfit_spline *spline) {
    const size_t jumps = jumpfit_detection_jump_count(jumpfit_spline_detection(spline));
    require(all_finite(jumpfit_spline_left_limits(spline), jumps));
    require(all_finite(jumpfit_spline_right_limits(spline), jumps));
    require(all_finite(jumpfit_spline_sizes(spline), jumps));
    require(all_finite(jumpfit_spline_size_errors(spline), jumps));
    require(all_finite(jumpfit_spline_lasting_sizes(spline), jumps));
    require(isfinite(jumpfit_spline_smoothing(spline)));
    const size_t coefficients = jumpfit_spline_coefficient_count(spline);
    require(all_finite(jumpfit_spline_coefficients(spline), coefficients));
    require(all_finite(jumpfit_spline_knots(spline), coefficients + 4));
    double points[POINTS], values[POINTS], upper[POINTS];
    take_points(input, points);
    const int derivative = (int)take_below(input, 4);
    const jumpfit_side side = take_chance(input, 2) ? JUMPFIT_SIDE_LEFT : JUMPFIT_SIDE_RIGHT;
    if (succeeded(jumpfit_spline_evaluate(spline, points, POINTS, derivative, side, values)))
        require_finite_unless_missing(points, values);
    if (succeeded(jumpfit_spline_evaluate_trend(spline, points, POINTS, derivative, side, values)))
        require_finite_unless_missing(points, values);
    if (succeeded(jumpfit_spline_band(spline, points, POINTS, 0.95, values, upper))) {
        require_finite_unless_missing(points, values);
        require_finite_unless_missing(points, upper);
        for (size_t k = 0; k < POINTS; k++)
            require(!(values[k] > upper[k]));
    }
    if (succeeded(jumpfit_spline_remove_jumps(spline, points, points, POINTS, values)))
        require_finite_unless_missing(points, values);
}

void use_detection(fuzz_input *input, const jumpfit_detection *found) {
    (void)input;
    const size_t rows = jumpfit_detection_row_count(found);
    require(all_finite(jumpfit_detection_gap_probabilities(found), rows));
    for (size_t k = 0; k < jumpfit_detection_jump_count(found); k++)
        require(jumpfit_detection_indices(found)[k] < rows);
}

bool answered(jumpfit_status status) {
    require(!given.plausible || status != JUMPFIT_ERROR_NUMERIC);
    return succeeded(status);
}

int check_progress(double fraction, double loss, void *data) {
    double *reached = data;
    require(fraction >= *reached && fraction <= 1 && isnan(loss));
    *reached = fraction;
    return 0;
}
