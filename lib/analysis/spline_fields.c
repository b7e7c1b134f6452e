/* What a finished fit lets the caller read. */
#include "analysis/spline.h"

const jumpfit_detection *jumpfit_spline_detection(const jumpfit_spline *spline) {
    return spline ? &spline->detection : NULL;
}

double jumpfit_spline_smoothing(const jumpfit_spline *spline) {
    return spline ? spline->smoothing : NAN;
}

size_t jumpfit_spline_coefficient_count(const jumpfit_spline *spline) {
    return spline ? spline->b_spline->count : 0;
}

static bool has_b_spline(const jumpfit_spline *spline) {
    return spline && jf_b_spline_fill(spline->b_spline, &spline->curve) == JUMPFIT_OK;
}

const double *jumpfit_spline_coefficients(const jumpfit_spline *spline) {
    return has_b_spline(spline) ? spline->b_spline->coefficients : NULL;
}

const double *jumpfit_spline_knots(const jumpfit_spline *spline) {
    return has_b_spline(spline) ? spline->b_spline->knots : NULL;
}

const double *jumpfit_spline_left_limits(const jumpfit_spline *spline) {
    return spline ? spline->curve.left_limits : NULL;
}

const double *jumpfit_spline_right_limits(const jumpfit_spline *spline) {
    return spline ? spline->curve.right_limits : NULL;
}

const double *jumpfit_spline_sizes(const jumpfit_spline *spline) {
    return spline ? spline->curve.sizes : NULL;
}

const double *jumpfit_spline_size_errors(const jumpfit_spline *spline) {
    return spline ? spline->curve.size_errors : NULL;
}

const double *jumpfit_spline_relative_sizes(const jumpfit_spline *spline) {
    return spline ? spline->relative_sizes : NULL;
}

const double *jumpfit_spline_lasting_sizes(const jumpfit_spline *spline) {
    return spline ? spline->repair.lasting : NULL;
}

const size_t *jumpfit_spline_segment_rows(const jumpfit_spline *spline) {
    return spline ? spline->segments.rows : NULL;
}

const double *jumpfit_spline_segment_starts(const jumpfit_spline *spline) {
    return spline ? spline->segments.starts : NULL;
}

const double *jumpfit_spline_segment_ends(const jumpfit_spline *spline) {
    return spline ? spline->segments.ends : NULL;
}

const double *jumpfit_spline_segment_levels(const jumpfit_spline *spline) {
    return spline ? spline->segments.levels : NULL;
}

const double *jumpfit_spline_segment_level_errors(const jumpfit_spline *spline) {
    return spline ? spline->segments.level_errors : NULL;
}

const double *jumpfit_spline_segment_slopes(const jumpfit_spline *spline) {
    return spline ? spline->segments.slopes : NULL;
}

const double *jumpfit_spline_segment_slope_errors(const jumpfit_spline *spline) {
    return spline ? spline->segments.slope_errors : NULL;
}

size_t jumpfit_spline_cycle_count(const jumpfit_spline *spline) {
    return spline ? spline->cycles.count : 0;
}

const double *jumpfit_spline_cycle_periods(const jumpfit_spline *spline) {
    return spline ? spline->cycles.periods : NULL;
}

const double *jumpfit_spline_cycle_amplitudes(const jumpfit_spline *spline) {
    return spline ? spline->cycles.amplitudes : NULL;
}

size_t jumpfit_spline_effect_count(const jumpfit_spline *spline) {
    return spline ? spline->curve.effect_count : 0;
}

const double *jumpfit_spline_effects(const jumpfit_spline *spline) {
    return spline ? spline->curve.effects : NULL;
}

const double *jumpfit_spline_effect_errors(const jumpfit_spline *spline) {
    return spline ? spline->curve.effect_errors : NULL;
}

const double *jumpfit_spline_covariate_means(const jumpfit_spline *spline) {
    return spline ? spline->curve.covariate_means : NULL;
}
