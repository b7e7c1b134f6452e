#include "spline/build.h"

#include "core/lock.h"
#include "core/order.h"
#include "core/status.h"

#include <lapacke.h>
#include <math.h>
#include <string.h>

/* Values this close, relative to their size, may differ by rounding alone. */
#define ROUNDING (64 * DBL_EPSILON)
/* In units. A curvature, which divides by the square of a width, then stays finite. */
#define NARROWEST 1e-100

static inline double width_after(const jf_estimate *estimate, const jf_node *node) {
    return jf_max((node[1].x - node->x) / estimate->unit, NARROWEST);
}

/* The slope of the chord to the next node. Between close nodes the values' rounding would swamp
 * it, so the nodes' own slopes serve wherever they agree with the values. */
static inline double chord_after(const jf_node *node, double h) {
    const double rise = node[1].value - node->value;
    const double slope = (node->slope + node[1].slope) / 2;
    return fabs(rise - h * slope) <= ROUNDING * fabs(node->value) ? slope : rise / h;
}

static inline bool is_straight(const jf_estimate *estimate, const jf_node *node) {
    return node->straight && estimate->degree > 0 && node->x < node[1].x;
}

/* The cubic in u with these values and derivatives at 0 and 1. */
static inline void hermite(double start, double start_slope, double end, double end_slope,
                           double *cubic) {
    cubic[0] = start;
    cubic[1] = start_slope;
    cubic[2] = 3 * (end - start) - 2 * start_slope - end_slope;
    cubic[3] = start_slope + end_slope - 2 * (end - start);
}

static inline void store_variance(const jf_estimate *estimate, const jf_node *node, double h,
                                  double *variance) {
    const double start = node->variance;
    const double end = node[1].variance;
    double start_slope = estimate->degree > 0 ? 2 * h * node->covariance : 0;
    double end_slope = estimate->degree > 0 ? 2 * h * node[1].covariance : 0;
    if (is_straight(estimate, node)) { /* (1 - u)^2 start + u^2 end: the ends are independent */
        start_slope = -2 * start;
        end_slope = 2 * end;
    } else if (estimate->degree > 1) { /* no Bernstein coefficient is negative; a line's is exact */
        start_slope = jf_max(start_slope, -3 * start);
        end_slope = jf_min(end_slope, 3 * end);
    }
    hermite(start, start_slope, end, end_slope, variance);
    variance[2] += 16 * node->bridge;
    variance[3] -= 32 * node->bridge;
    variance[4] = 16 * node->bridge;
}

static inline void store_taken(const jf_estimate *estimate, const jf_node *node, double h,
                               size_t row, jf_curve *curve) {
    const size_t count = curve->coupled_count;
    for (size_t c = 0; c < count; c++) {
        const double *start = estimate->taken + 2 * ((size_t)(node - estimate->nodes) * count + c);
        const double *end = start + 2 * count;
        const bool is_line = estimate->degree < 3 || is_straight(estimate, node);
        const double rise = end[0] - start[0];
        hermite(start[0], is_line ? rise : h * start[1], end[0], is_line ? rise : h * end[1],
                curve->taken + (row * count + c) * JF_TERMS);
    }
}

/* The row from a node to the next, given the curvatures at both. */
static inline void store_interval(const jf_estimate *estimate, const jf_node *node, double h,
                                  double chord, double bend, double next_bend, size_t row,
                                  jf_curve *curve) {
    curve->edges[row - 1] = node->x;
    double *cubic = jf_curve_open_row(curve, row, node[1].x - node->x);
    cubic[0] = estimate->y_center + estimate->y_scale * node->value;
    cubic[1] = estimate->y_scale * (h * (chord - h * (2 * bend + next_bend) / 6));
    cubic[2] = estimate->y_scale * (h * h * bend / 2);
    cubic[3] = estimate->y_scale * (h * h * (next_bend - bend) / 6);
    store_variance(estimate, node, h, curve->variances + row * JF_VARIANCE_TERMS);
    store_taken(estimate, node, h, row, curve);
}

/* The clamped spline over `count` intervals. With widths h and chords d, its curvatures M solve
 *
 *     h[k-1] M[k-1] + 2 (h[k-1] + h[k]) M[k] + h[k] M[k+1] = 6 (d[k] - d[k-1]),
 *
 * where past either end h is 0 and d the slope. The diagonal dominates, so one sweep each way
 * solves it; the first leaves M[k] = offset - gain M[k+1] in the rows that the second fills. */
static void store_spline(const jf_estimate *estimate, const jf_node *nodes, size_t count,
                         size_t row, jf_curve *curve) {
    enum { WIDTH, CHORD, GAIN, OFFSET };
    double *notes = curve->rows + row * JF_ROW_SIZE;
    double last[] = {[WIDTH] = 0, [CHORD] = nodes->slope, [GAIN] = 0, [OFFSET] = 0};
    for (size_t k = 0; k <= count; k++) {
        const double h = k < count ? width_after(estimate, nodes + k) : 0;
        const double chord = k < count ? chord_after(nodes + k, h) : nodes[k].slope;
        const double inverse = 1 / (2 * h + last[WIDTH] * (2 - last[GAIN]));
        last[OFFSET] = (6 * (chord - last[CHORD]) - last[WIDTH] * last[OFFSET]) * inverse;
        last[GAIN] = h * inverse;
        last[CHORD] = chord;
        last[WIDTH] = h;
        if (k < count)
            memcpy(notes + k * JF_ROW_SIZE, last, sizeof last);
    }
    double next_bend = last[OFFSET];
    for (size_t k = count; k-- > 0;) {
        const double *note = notes + k * JF_ROW_SIZE;
        const double bend = note[OFFSET] - note[GAIN] * next_bend;
        store_interval(estimate, nodes + k, note[WIDTH], note[CHORD], bend, next_bend, row + k,
                       curve);
        next_bend = bend;
    }
}

/* A row that goes straight on from one node. */
static void store_tangent(const jf_estimate *estimate, size_t index, size_t row, jf_curve *curve) {
    const jf_node *node = estimate->nodes + index;
    const double slopes = estimate->degree > 0;
    double *cubic = jf_curve_open_row(curve, row, estimate->unit);
    double *variance = curve->variances + row * JF_VARIANCE_TERMS;
    cubic[0] = estimate->y_center + estimate->y_scale * node->value;
    cubic[1] = slopes * estimate->y_scale * node->slope;
    variance[0] = node->variance;
    variance[1] = slopes * 2 * node->covariance;
    variance[2] = slopes * node->slope_variance;
    for (size_t c = 0; c < curve->coupled_count; c++) {
        const double *given = estimate->taken + 2 * (index * curve->coupled_count + c);
        double *taken = curve->taken + (row * curve->coupled_count + c) * JF_TERMS;
        taken[0] = given[0];
        taken[1] = slopes * given[1];
    }
}

static void store_piece(const jf_estimate *estimate, const jf_node *nodes, size_t count, size_t row,
                        jf_curve *curve) {
    if (estimate->degree > 1 && !is_straight(estimate, nodes)) {
        store_spline(estimate, nodes, count, row, curve);
        return;
    }
    for (size_t k = 0; k < count; k++) {
        const double h = width_after(estimate, nodes + k);
        const double chord = estimate->degree > 0 ? chord_after(nodes + k, h) : 0;
        store_interval(estimate, nodes + k, h, chord, 0, 0, row + k, curve);
    }
}

/* The number of intervals from a node to the next break. */
static size_t piece_length(const jf_estimate *estimate, size_t first) {
    const jf_node *nodes = estimate->nodes;
    size_t last = first;
    for (; last + 1 < estimate->node_count && nodes[last].x < nodes[last + 1].x; last++)
        if (is_straight(estimate, nodes + last))
            return last > first ? last - first : 1;
    return last - first;
}

/* Goes from break to break, and counts edges, jumps and kinks. Once the curve has its arrays, it
 * also fills them. */
static void walk_pieces(const jf_estimate *estimate, jf_curve *curve) {
    const jf_node *nodes = estimate->nodes;
    const size_t last = estimate->node_count - 1;
    size_t edge = 0;
    size_t first = 0;
    size_t count = 0;
    curve->jump_count = curve->kink_count = 0;
    do {
        bool jumps = false;
        while (first < last && nodes[first].x == nodes[first + 1].x)
            jumps |= nodes[++first].jump;
        size_t *breaks = jumps ? &curve->jump_count : &curve->kink_count;
        if (edge > 0 && curve->rows)
            (jumps ? curve->jump_edges : curve->kink_edges)[*breaks] = edge;
        *breaks += edge > 0;
        count = piece_length(estimate, first);
        if (count > 0 && curve->rows)
            store_piece(estimate, nodes + first, count, edge + 1, curve);
        edge += count;
        first += count;
    } while (count > 0 && first < last);
    /* A break at the very last x still needs an interval to its right. */
    curve->edge_count = edge + (count > 0 ? 1 : 2);
    if (!curve->rows)
        return;
    curve->edges[edge] = nodes[last].x;
    if (count == 0)
        curve->edges[edge + 1] = nextafter(nodes[last].x, INFINITY);
    store_tangent(estimate, 0, 0, curve);
    for (size_t row = edge + 1; row <= curve->edge_count; row++)
        store_tangent(estimate, last, row, curve);
}

/* Of too many waves the curve keeps the factor of independent ones with the same variances. */
static jumpfit_status store_regressors(const jf_estimate *estimate, jf_curve *curve) {
    const size_t waves = jf_wave_count(&curve->cycles);
    const size_t count = jf_regressor_count(curve);
    const size_t size = count * (count + 1) / 2;
    jf_pool scratch = {0};
    double *covariance = JF_NEW(&scratch, double, size);
    if (!covariance)
        return JF_OUT_OF_MEMORY;
    memcpy(covariance, estimate->factor, size * sizeof *covariance);
    jf_blas_begin();
    const int info = LAPACKE_dpptri_work(LAPACK_COL_MAJOR, 'U', (lapack_int)count, covariance);
    jf_blas_end();
    if (waves <= JF_MAX_JOINT_WAVES)
        memcpy(curve->factor, estimate->factor, size * sizeof *curve->factor);
    for (size_t k = 0; k < count; k++) {
        const double error = sqrt(covariance[k * (k + 3) / 2]);
        if (waves > JF_MAX_JOINT_WAVES)
            curve->factor[k] = 1 / error;
        if (k < waves) {
            curve->wave_coefficients[k] = estimate->y_scale * estimate->wave_coefficients[k];
            continue;
        }
        const size_t c = k - waves;
        curve->effects[c] =
            estimate->y_scale * estimate->effects[c] / estimate->covariate_scales[c];
        curve->effect_errors[c] = curve->noise * error / estimate->covariate_scales[c];
        curve->covariate_means[c] = estimate->covariate_means[c];
    }
    for (size_t c = 0; c < curve->coupled_count; c++)
        curve->coupled[c] = estimate->coupled[c];
    jf_pool_free(&scratch);
    return info == 0 ? JUMPFIT_OK
                     : JF_FAIL(JUMPFIT_ERROR_NUMERIC,
                               "a cycle or a covariate cannot be told from the trend");
}

jumpfit_status jf_curve_build(const jf_estimate *estimate, jf_pool *pool, jf_curve *curve) {
    const double scale = estimate->y_scale;
    if (estimate->cycles) {
        curve->cycles = *estimate->cycles;
        curve->effect_count = estimate->effect_count;
        curve->coupled_count = estimate->coupled_count;
    }
    walk_pieces(estimate, curve);
    JF_TRY(jf_curve_allocate(curve, pool));
    walk_pieces(estimate, curve);
    curve->noise = scale * estimate->noise;
    for (size_t k = 0; k < curve->jump_count; k++) {
        curve->sizes[k] = scale * estimate->sizes[k];
        curve->size_errors[k] = scale * estimate->size_errors[k];
    }
    if (jf_regressor_count(curve) > 0)
        JF_TRY(store_regressors(estimate, curve));
    jf_curve_set_limits(curve);
    return JUMPFIT_OK;
}
