#include "results.h"

#include "lists.h"

/* `spline` may be NULL. */
static SEXP jump_frame(const jumpfit_detection *found, const jumpfit_spline *spline) {
    const size_t count = jumpfit_detection_jump_count(found);
    named_list list = open_list();
    put(&list, "index", row_vector(jumpfit_detection_indices(found), count));
    put(&list, "location", double_vector(jumpfit_detection_locations(found), count));
    put(&list, "interval_start", double_vector(jumpfit_detection_interval_starts(found), count));
    put(&list, "interval_end", double_vector(jumpfit_detection_interval_ends(found), count));
    put(&list, "probability", double_vector(jumpfit_detection_probabilities(found), count));
    if (spline) {
        put(&list, "size", double_vector(jumpfit_spline_sizes(spline), count));
        put(&list, "size_error", double_vector(jumpfit_spline_size_errors(spline), count));
        put(&list, "left", double_vector(jumpfit_spline_left_limits(spline), count));
        put(&list, "right", double_vector(jumpfit_spline_right_limits(spline), count));
    }
    put(&list, "width", double_vector(jumpfit_detection_widths(found), count));
    put(&list, "given", logical_vector(jumpfit_detection_given(found), count));
    if (spline) {
        put(&list, "relative_size", double_vector(jumpfit_spline_relative_sizes(spline), count));
        put(&list, "lasting", double_vector(jumpfit_spline_lasting_sizes(spline), count));
    }
    return close_frame(&list, count);
}

static SEXP kink_frame(const jumpfit_detection *found) {
    const size_t count = jumpfit_detection_kink_count(found);
    named_list list = open_list();
    put(&list, "location", double_vector(jumpfit_detection_kink_locations(found), count));
    put(&list, "probability", double_vector(jumpfit_detection_kink_probabilities(found), count));
    return close_frame(&list, count);
}

static SEXP segment_frame(const jumpfit_spline *spline) {
    const size_t count = jumpfit_detection_jump_count(jumpfit_spline_detection(spline)) + 1;
    named_list list = open_list();
    put(&list, "start", double_vector(jumpfit_spline_segment_starts(spline), count));
    put(&list, "end", double_vector(jumpfit_spline_segment_ends(spline), count));
    put(&list, "rows", count_vector(jumpfit_spline_segment_rows(spline), count));
    put(&list, "level", double_vector(jumpfit_spline_segment_levels(spline), count));
    put(&list, "level_error", double_vector(jumpfit_spline_segment_level_errors(spline), count));
    put(&list, "slope", double_vector(jumpfit_spline_segment_slopes(spline), count));
    put(&list, "slope_error", double_vector(jumpfit_spline_segment_slope_errors(spline), count));
    return close_frame(&list, count);
}

static SEXP cycle_frame(const jumpfit_spline *spline) {
    const size_t count = jumpfit_spline_cycle_count(spline);
    named_list list = open_list();
    put(&list, "period", double_vector(jumpfit_spline_cycle_periods(spline), count));
    put(&list, "amplitude", double_vector(jumpfit_spline_cycle_amplitudes(spline), count));
    return close_frame(&list, count);
}

/* R fills in the names. */
static SEXP effect_frame(const jumpfit_spline *spline) {
    const size_t count = jumpfit_spline_effect_count(spline);
    named_list list = open_list();
    put(&list, "name", Rf_allocVector(STRSXP, (R_xlen_t)count));
    put(&list, "value", double_vector(jumpfit_spline_effects(spline), count));
    put(&list, "error", double_vector(jumpfit_spline_effect_errors(spline), count));
    put(&list, "mean", double_vector(jumpfit_spline_covariate_means(spline), count));
    return close_frame(&list, count);
}

static void put_detection(named_list *list, const jumpfit_detection *found,
                          const jumpfit_spline *spline) {
    const size_t rows = jumpfit_detection_row_count(found);
    const size_t outliers = jumpfit_detection_outlier_count(found);
    const size_t idle = jumpfit_detection_idle_count(found);
    put(list, "jumps", jump_frame(found, spline));
    put(list, "kinks", kink_frame(found));
    put(list, "any_probability", double_scalar(jumpfit_detection_any_probability(found)));
    put(list, "gap_probability", double_vector(jumpfit_detection_gap_probabilities(found), rows));
    put(list, "outliers", row_vector(jumpfit_detection_outliers(found), outliers));
    put(list, "skipped", Rf_ScalarInteger((int)jumpfit_detection_skipped_count(found)));
    put(list, "idle_rows", row_vector(jumpfit_detection_idle_rows(found), idle));
    put(list, "idle_count", Rf_ScalarInteger((int)idle));
    put(list, "noise", double_scalar(jumpfit_detection_noise(found)));
}

SEXP detection_list(const jumpfit_detection *detection) {
    named_list list = open_list();
    put_detection(&list, detection, NULL);
    return close_list(&list);
}

static double *put_space(named_list *list, const char *name, size_t count) {
    put(list, name, Rf_allocVector(REALSXP, (R_xlen_t)count));
    return REAL(CAR(list->last));
}

static jumpfit_status put_curve(named_list *list, const jumpfit_spline *spline, SEXP x, SEXP y) {
    const size_t rows = (size_t)Rf_xlength(y);
    double *values = put_space(list, "fitted", rows);
    jumpfit_status status =
        jumpfit_spline_evaluate(spline, REAL_RO(x), rows, 0, JUMPFIT_SIDE_RIGHT, values);
    if (status != JUMPFIT_OK)
        return status;
    mark_missing(CAR(list->last));

    values = put_space(list, "corrected", rows);
    status = jumpfit_spline_remove_jumps(spline, REAL_RO(x), REAL_RO(y), rows, values);
    if (status != JUMPFIT_OK)
        return status;
    mark_missing(CAR(list->last));

    size_t count = 0;
    status = jumpfit_spline_export(spline, NULL, 0, &count);
    if (status != JUMPFIT_OK)
        return status;
    values = put_space(list, "flat", count);
    return jumpfit_spline_export(spline, values, count, &count);
}

SEXP spline_list(const jumpfit_spline *spline, SEXP x, SEXP y) {
    named_list list = open_list();
    put_detection(&list, jumpfit_spline_detection(spline), spline);
    put(&list, "segments", segment_frame(spline));
    put(&list, "cycles", cycle_frame(spline));
    put(&list, "effects", effect_frame(spline));
    put(&list, "smoothing", double_scalar(jumpfit_spline_smoothing(spline)));
    const jumpfit_status status = put_curve(&list, spline, x, y);
    SEXP result = close_list(&list);
    RETURN_IF_FAILED(status);
    return result;
}
