#include "spline/b_spline.h"

#include "core/lock.h"
#include "core/order.h"
#include "core/status.h"
#include "spline/basis.h"

#include <math.h>

enum {
    KNOTS_PER_WAVELENGTH = 8, /* follows the shortest wave to 0.6% of its amplitude */
    KNOTS_PER_SAMPLE = 8      /* twice what a wave of two samples takes */
};

static double step_for_cycles(const jf_curve *curve) {
    double step = INFINITY;
    for (size_t c = 0; c < curve->cycles.count; c++) {
        const jf_cycle *cycle = &curve->cycles.each[c];
        if (!cycle->given && cycle->harmonic_count > 0)
            step = jf_min(step, cycle->period / cycle->harmonics[cycle->harmonic_count - 1]);
    }
    return jf_max(step / KNOTS_PER_WAVELENGTH,
                  jf_finest_step(curve->edges[0], curve->edges[curve->edge_count - 1]));
}

static size_t parts_of(const jf_b_spline *spline, const double *edge) {
    const double wanted = ceil((edge[1] - edge[0]) / spline->step);
    return (size_t)jf_max(jf_min(wanted, (double)spline->most_parts), 1);
}

static size_t count_added(const jf_b_spline *spline, const jf_curve *curve) {
    size_t added = 0;
    for (size_t edge = 0; isfinite(spline->step) && edge + 1 < curve->edge_count; edge++)
        added += parts_of(spline, curve->edges + edge) - 1;
    return added;
}

jf_b_spline *jf_b_spline_reserve(const jf_curve *curve, size_t sample_count, jf_pool *pool) {
    jf_b_spline *spline = JF_NEW(pool, jf_b_spline, 1);
    if (!spline)
        return NULL;
    const size_t allowed = KNOTS_PER_SAMPLE * sample_count;
    spline->step = step_for_cycles(curve);
    spline->most_parts = allowed;
    size_t added = 0;
    while ((added = count_added(spline, curve)) > allowed) /* the longest gaps give way first */
        spline->most_parts /= 2;
    spline->count = curve->edge_count + 2 + 3 * curve->jump_count + 2 * curve->kink_count + added;
    spline->knots = JF_NEW(pool, double, spline->count + JF_TERMS);
    spline->coefficients = JF_NEW(pool, double, spline->count);
    return spline->coefficients ? spline : NULL;
}

/* A row with too few parts has them at its two ends, where the samples are. */
static void store_knots(const jf_b_spline *spline, const jf_curve *curve) {
    double *knot = spline->knots;
    size_t jump = 0;
    size_t kink = 0;
    for (size_t edge = 0; edge < curve->edge_count; edge++) {
        const double *ends = curve->edges + edge;
        const bool is_last = edge + 1 == curve->edge_count;
        const size_t jumps = jump < curve->jump_count && curve->jump_edges[jump] == edge;
        const size_t kinks = kink < curve->kink_count && curve->kink_edges[kink] == edge;
        jump += jumps;
        kink += kinks;
        size_t copies = edge == 0 || is_last ? JF_TERMS : 1 + 3 * jumps + 2 * kinks;
        while (copies-- > 0)
            *knot++ = ends[0];
        const size_t parts = is_last ? 0 : parts_of(spline, ends);
        for (size_t k = 1; k < parts; k++) {
            const double step = jf_min((ends[1] - ends[0]) / (double)parts, spline->step);
            *knot++ =
                2 * k <= parts ? ends[0] + (double)k * step : ends[1] - (double)(parts - k) * step;
        }
    }
}

/* The blossom of the cycles' Taylor polynomial at the middle knot (de Boor and Fix 1973). Its cubic
 * term drops out there, and it is not trusted beyond one step. */
static double cycles_coefficient(const jf_b_spline *spline, const jf_curve *curve,
                                 const double *knots) {
    const double *coefficients = curve->wave_coefficients;
    double taylor[JF_TERMS] = {0};
    for (size_t c = 0; c < curve->cycles.count; c++) {
        const jf_cycle *cycle = &curve->cycles.each[c];
        if (!cycle->given)
            jf_cycle_add(cycle, coefficients, knots[1] - curve->cycles.origin, spline->step, 2,
                         taylor);
        coefficients += 2 * cycle->harmonic_count;
    }
    taylor[2] /= 2;
    return jf_blossom(taylor, (const double[]){jf_max((knots[0] - knots[1]) / spline->step, -1), 0,
                                               jf_min((knots[2] - knots[1]) / spline->step, 1)});
}

static void store_coefficients(const jf_b_spline *spline, const jf_curve *curve) {
    const double *edges = curve->edges;
    size_t first = 0;
    for (size_t i = 0; i < spline->count; i++) {
        const double *knots = spline->knots + i;
        while (first + 2 < curve->edge_count && edges[first + 1] <= knots[0])
            first++;
        size_t widest = first; /* extrapolates least */
        for (size_t k = first; k + 1 < curve->edge_count && edges[k] < knots[JF_TERMS]; k++)
            if (edges[k + 1] - edges[k] > edges[widest + 1] - edges[widest])
                widest = k;
        const double *row = curve->rows + (widest + 1) * JF_ROW_SIZE;
        double places[3];
        for (int k = 0; k < 3; k++)
            places[k] = jf_place_in_row(row, knots[k + 1]);
        spline->coefficients[i] = jf_blossom(row + JF_ROW_CUBIC, places);
        if (isfinite(spline->step))
            spline->coefficients[i] += cycles_coefficient(spline, curve, knots + 1);
    }
}

jumpfit_status jf_b_spline_fill(jf_b_spline *spline, const jf_curve *curve) {
    JF_TRY(jf_lock(JF_LOCK_B_SPLINE));
    if (!spline->filled) {
        store_knots(spline, curve);
        store_coefficients(spline, curve);
        spline->filled = true;
    }
    jf_unlock(JF_LOCK_B_SPLINE);
    return JUMPFIT_OK;
}
