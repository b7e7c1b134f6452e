#include "analysis/segments.h"

#include "core/status.h"

static jumpfit_status allocate(size_t count, jf_pool *pool, jf_segments *segments) {
    segments->starts = JF_NEW(pool, double, count);
    segments->ends = JF_NEW(pool, double, count);
    segments->rows = JF_NEW(pool, size_t, count);
    return jf_pool_status(pool);
}

jumpfit_status jf_delimit_segments(const jumpfit_series *series, const jumpfit_detection *detection,
                                   jf_pool *pool, jf_segments *segments) {
    const jumpfit_series *whole = series->with_copies ? series->with_copies : series;
    JF_TRY(allocate(detection->jump_count + 1, pool, segments));
    for (size_t k = 0, begin = 0, end = 0; k <= detection->jump_count; k++, begin = end) {
        end = k < detection->jump_count
                  ? jf_count_below(whole->x, whole->count, detection->locations[k])
                  : whole->count;
        segments->starts[k] = whole->x[begin];
        segments->ends[k] = whole->x[end - 1];
        segments->rows[k] = end - begin;
    }
    return JUMPFIT_OK;
}

void jf_segments_layout(jf_flat *flat, jf_segments *segments, const jf_curve *curve, int version) {
    const size_t jumps = curve->jump_count;
    if (version > 1) {
        jf_flat_numbers(flat, "segments' starts", &segments->starts, jumps + 1, JF_FLAT_SORTED);
        jf_flat_numbers(flat, "segments' ends", &segments->ends, jumps + 1, JF_FLAT_SORTED);
        jf_flat_indices(flat, "segments' rows", &segments->rows, jumps + 1,
                        JUMPFIT_MAX_SAMPLES + 1);
        for (size_t k = 0; k < jumps && flat->status == JUMPFIT_OK; k++)
            jf_flat_require(flat, "segments", segments->ends[k] <= segments->starts[k + 1]);
        return;
    }
    if (flat->status == JUMPFIT_OK)
        flat->status = allocate(jumps + 1, flat->pool, segments);
    for (size_t k = 0; k <= jumps && flat->status == JUMPFIT_OK; k++) {
        segments->starts[k] = curve->edges[k > 0 ? curve->jump_edges[k - 1] : 0];
        segments->ends[k] = k < jumps ? nextafter(curve->edges[curve->jump_edges[k]], -INFINITY)
                                      : curve->edges[curve->edge_count - 1];
    }
}

/* For a line, the variance in the middle is that of the mean, and with those at the ends it gives
 * that of the rise. A spline's value averages over 2 sqrt(2) smoothing lengths, and the mean of a
 * longer segment is the more certain for it. */
static void measure(const jf_curve *curve, double smoothing, size_t k,
                    const jf_segments *segments) {
    const double start = segments->starts[k];
    const double end = segments->ends[k];
    const double middle = jf_trend_variance(curve, start / 2 + end / 2);
    segments->levels[k] = jf_trend_mean(curve, start, end);
    segments->level_errors[k] =
        curve->noise * sqrt(middle * jf_min(2 * M_SQRT2 * smoothing / (end - start), 1));
    /* Around a single x, the slope is taken on the way to the next jump. */
    const double next =
        k < curve->jump_count ? curve->edges[curve->jump_edges[k]] : end + (end - curve->edges[0]);
    const double far = end > start ? end : start / 2 + next / 2;
    const double ends = jf_trend_variance(curve, start) + jf_trend_variance(curve, far);
    const double between = end > start ? middle : jf_trend_variance(curve, start / 2 + far / 2);
    double rise = jf_trend_at(curve, far, JUMPFIT_SIDE_RIGHT, 0) -
                  jf_trend_at(curve, start, JUMPFIT_SIDE_RIGHT, 0);
    /* The nodes of a flat piece differ by rounding. */
    rise = fabs(rise) > FLT_EPSILON * curve->noise ? rise : 0;
    const double run = jf_max(far - start, DBL_MIN);
    segments->slopes[k] = rise / run;
    segments->slope_errors[k] =
        rise == 0 ? 0
                  : curve->noise *
                        sqrt(jf_max(2 * (ends - 2 * between), smoothing < run ? ends : 0)) / run;
}

jumpfit_status jf_measure_segments(const jf_curve *curve, double smoothing, jf_pool *pool,
                                   jf_segments *segments) {
    const size_t count = curve->jump_count + 1;
    segments->levels = JF_NEW(pool, double, count);
    segments->level_errors = JF_NEW(pool, double, count);
    segments->slopes = JF_NEW(pool, double, count);
    segments->slope_errors = JF_NEW(pool, double, count);
    JF_TRY(jf_pool_status(pool));
    for (size_t k = 0; k < count; k++)
        measure(curve, smoothing, k, segments);
    return JUMPFIT_OK;
}
