#include "analysis/spline.h"

#include "core/order.h"
#include "core/status.h"

#include <math.h>

/* "JFS" and the version of the layout. */
#define SPLINE_TAG 0x4A465302

void jf_spline_layout(jf_flat *flat, void *object) {
    jumpfit_spline *self = object;
    const int version = jf_flat_tag(flat, "spline", SPLINE_TAG);
    jf_detection_layout(flat, &self->detection);
    jf_flat_number(flat, "smoothing", &self->smoothing, JF_FLAT_NOT_NEGATIVE);
    jf_curve_layout(flat, &self->curve, self->detection.jump_count, version);
    jf_repair_layout(flat, &self->repair, &self->curve, version);
    jf_segments_layout(flat, &self->segments, &self->curve, version);
}

jumpfit_status jf_spline_derive(jumpfit_spline *spline) {
    const size_t jumps = spline->detection.jump_count;
    spline->relative_sizes = JF_NEW(&spline->detection.pool, double, jumps);
    spline->b_spline =
        jf_b_spline_reserve(&spline->curve, spline->detection.row_count, &spline->detection.pool);
    if (!spline->b_spline)
        return JF_OUT_OF_MEMORY;
    for (size_t k = 0; k < jumps; k++)
        spline->relative_sizes[k] = spline->curve.sizes[k] / fabs(spline->curve.left_limits[k]);
    jf_measure_amplitudes(&spline->curve, &spline->cycles);
    return jf_measure_segments(&spline->curve, spline->smoothing, &spline->detection.pool,
                               &spline->segments);
}

jumpfit_status jf_spline_finish(jumpfit_spline *made, jumpfit_status status,
                                jumpfit_spline **spline) {
    if (status == JUMPFIT_OK)
        status = jf_flat_verify(jf_spline_layout, made);
    if (status == JUMPFIT_OK)
        status = jf_spline_derive(made);
    *spline = jf_pool_adopt(&made->detection.pool, made, sizeof *made, &status);
    return status;
}

void jumpfit_spline_free(jumpfit_spline *spline) {
    if (spline)
        jf_pool_free(&spline->detection.pool);
}

jumpfit_status jumpfit_spline_export(const jumpfit_spline *spline, double *values, size_t capacity,
                                     size_t *count) {
    JF_REQUIRE(spline);
    return jf_flat_export(jf_spline_layout, spline, values, capacity, count);
}

jumpfit_status jf_spline_check_import(jumpfit_spline *spline) {
    JF_TRY(jf_b_spline_fill(spline->b_spline, &spline->curve));
    for (size_t k = 0; k < spline->b_spline->count; k++)
        if (!isfinite(spline->b_spline->coefficients[k]))
            return JF_FAIL(JUMPFIT_ERROR_FORMAT, "the exported values hold a bad curve");
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_spline_import(const double *values, size_t count, jumpfit_spline **spline) {
    JF_REQUIRE(spline);
    jumpfit_spline made = {0};
    jumpfit_status status =
        jf_flat_import(jf_spline_layout, values, count, &made.detection.pool, &made);
    JF_TRY(jf_spline_finish(&made, status, spline));
    status = jf_spline_check_import(*spline);
    if (status != JUMPFIT_OK) {
        jumpfit_spline_free(*spline);
        *spline = NULL;
    }
    return status;
}

static jumpfit_status evaluate(const jumpfit_spline *spline, bool with_cycles, const double *x,
                               size_t count, int derivative, jumpfit_side side, double *values) {
    JF_REQUIRE(spline);
    if (derivative < 0 || derivative > 3)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "derivative is %d; it must be from 0 to 3",
                       derivative);
    if (side != JUMPFIT_SIDE_LEFT && side != JUMPFIT_SIDE_RIGHT)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "side is %d; it must be -1 (left) or 1 (right)",
                       (int)side);
    if (count == 0)
        return JUMPFIT_OK;
    JF_REQUIRE(x);
    JF_REQUIRE(values);
    return jf_curve_evaluate(&spline->curve, with_cycles, x, count, derivative, side, values);
}

jumpfit_status jumpfit_spline_evaluate(const jumpfit_spline *spline, const double *x, size_t count,
                                       int derivative, jumpfit_side side, double *values) {
    return evaluate(spline, true, x, count, derivative, side, values);
}

jumpfit_status jumpfit_spline_evaluate_trend(const jumpfit_spline *spline, const double *x,
                                             size_t count, int derivative, jumpfit_side side,
                                             double *values) {
    return evaluate(spline, false, x, count, derivative, side, values);
}

jumpfit_status jumpfit_spline_band(const jumpfit_spline *spline, const double *x, size_t count,
                                   double level, double *lower, double *upper) {
    JF_REQUIRE(spline);
    if (!(level > 0 && level < 1))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                       "level is %g; it must lie between 0 and 1, such as 0.95", level);
    if (count == 0)
        return JUMPFIT_OK;
    JF_REQUIRE(x);
    JF_REQUIRE(lower);
    JF_REQUIRE(upper);
    return jf_curve_band(&spline->curve, x, count, level, lower, upper);
}

jumpfit_status jumpfit_spline_remove_jumps(const jumpfit_spline *spline, const double *x,
                                           const double *y, size_t count, double *corrected) {
    JF_REQUIRE(spline);
    if (count == 0)
        return JUMPFIT_OK;
    JF_REQUIRE(y);
    JF_REQUIRE(corrected);
    size_t guess = 0;
    for (size_t i = 0; i < count; i++) {
        const double place = x ? x[i] : (double)i;
        const double value =
            isnan(place) ? NAN : y[i] - jf_repair_at(&spline->repair, place, &guess);
        if (isinf(place) || isinf(value))
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "row %zu has x %g and y %g, which give no finite result", i, place,
                           y[i]);
        corrected[i] = value;
    }
    return JUMPFIT_OK;
}
