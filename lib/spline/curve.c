#include "spline/curve.h"

#include "core/status.h"

/* More edges or coefficients than any fit has. */
#define MOST (16 * (size_t)JUMPFIT_MAX_SAMPLES)

enum { FIRST_VERSIONS_HARMONICS = 12 };

static size_t factor_size(const jf_curve *curve) {
    const size_t size = jf_regressor_count(curve);
    return jf_wave_count(&curve->cycles) > JF_MAX_JOINT_WAVES ? size : size * (size + 1) / 2;
}

jumpfit_status jf_curve_allocate(jf_curve *curve, jf_pool *pool) {
    const size_t rows = curve->edge_count + 1;
    const size_t waves = jf_wave_count(&curve->cycles);
    curve->edges = JF_NEW(pool, double, curve->edge_count);
    curve->rows = JF_NEW(pool, double, rows *JF_ROW_SIZE);
    curve->variances = JF_NEW(pool, double, rows *JF_VARIANCE_TERMS);
    curve->jump_edges = JF_NEW(pool, size_t, curve->jump_count);
    curve->kink_edges = JF_NEW(pool, size_t, curve->kink_count);
    curve->left_limits = JF_NEW(pool, double, curve->jump_count);
    curve->right_limits = JF_NEW(pool, double, curve->jump_count);
    curve->sizes = JF_NEW(pool, double, curve->jump_count);
    curve->size_errors = JF_NEW(pool, double, curve->jump_count);
    curve->wave_coefficients = JF_NEW(pool, double, waves);
    curve->effects = JF_NEW(pool, double, curve->effect_count);
    curve->effect_errors = JF_NEW(pool, double, curve->effect_count);
    curve->covariate_means = JF_NEW(pool, double, curve->effect_count);
    curve->factor = JF_NEW(pool, double, factor_size(curve));
    curve->coupled = JF_NEW(pool, size_t, curve->coupled_count);
    curve->taken = JF_NEW(pool, double, rows * curve->coupled_count * JF_TERMS);
    return jf_pool_status(pool);
}

void jf_curve_set_limits(jf_curve *curve) {
    for (size_t k = 0; k < curve->jump_count; k++) {
        const double x = curve->edges[curve->jump_edges[k]];
        const double *row = curve->rows + curve->jump_edges[k] * JF_ROW_SIZE;
        const double cycles = jf_cycles_at(&curve->cycles, curve->wave_coefficients, x, 0);
        curve->left_limits[k] =
            jf_polynomial(row + JF_ROW_CUBIC, JF_TERMS, jf_place_in_row(row, x)) + cycles;
        curve->right_limits[k] = row[JF_ROW_SIZE + JF_ROW_CUBIC] + cycles;
    }
}

/* The arrays that all versions have. */
static void array_layout(jf_flat *flat, jf_curve *curve, size_t factor_length) {
    const size_t rows = curve->edge_count + 1;
    const size_t jumps = curve->jump_count;
    jf_flat_require(flat, "edge count", curve->edge_count >= jumps + 2);
    jf_flat_numbers(flat, "edges", &curve->edges, curve->edge_count, JF_FLAT_SORTED);
    jf_flat_numbers(flat, "polynomials", &curve->rows, rows * JF_ROW_SIZE, JF_FLAT_ANY);
    jf_flat_numbers(flat, "variances", &curve->variances, rows * JF_VARIANCE_TERMS, JF_FLAT_ANY);
    jf_flat_numbers(flat, "waves", &curve->wave_coefficients, jf_wave_count(&curve->cycles),
                    JF_FLAT_ANY);
    jf_flat_numbers(flat, "waves' precision", &curve->factor, factor_length, JF_FLAT_ANY);
    jf_flat_numbers(flat, "waves' trends", &curve->taken, rows * curve->coupled_count * JF_TERMS,
                    JF_FLAT_ANY);
    jf_flat_numbers(flat, "left limits", &curve->left_limits, jumps, JF_FLAT_ANY);
    jf_flat_numbers(flat, "right limits", &curve->right_limits, jumps, JF_FLAT_ANY);
    jf_flat_numbers(flat, "sizes", &curve->sizes, jumps, JF_FLAT_ANY);
    jf_flat_numbers(flat, "size errors", &curve->size_errors, jumps, JF_FLAT_NOT_NEGATIVE);
}

/* Version 1 told the breaks by their knots alone: fourfold at jumps, threefold at kinks. */
static void list_breaks(jf_flat *flat, const double *knots, size_t knot_count, jf_curve *curve) {
    size_t jumps = 0;
    size_t knot = JF_TERMS;
    for (size_t edge = 1; edge + 1 < curve->edge_count; edge++) {
        const size_t first = knot;
        while (knot < knot_count && knots[knot] == curve->edges[edge])
            knot++;
        if (knot - first == JF_TERMS)
            curve->jump_edges[jumps++] = edge;
        else if (knot - first > 1)
            curve->kink_edges[curve->kink_count++] = edge;
    }
    jf_flat_require(flat, "knots", jumps == curve->jump_count);
}

/* Version 1 had one given cycle with its phase from the first edge. All its waves were coupled, and
 * their factor was U' as a full matrix by columns. */
static void read_first_version(jf_flat *flat, jf_curve *curve) {
    jf_cycle *cycle = curve->cycles.each;
    size_t coefficient_count = 0;
    double *coefficients = NULL;
    double *knots = NULL;
    jf_flat_count(flat, "coefficient count", &coefficient_count, MOST);
    jf_flat_count(flat, "harmonics", &cycle->harmonic_count, FIRST_VERSIONS_HARMONICS);
    jf_flat_number(flat, "period", &cycle->period, JF_FLAT_NOT_NEGATIVE);
    jf_flat_number(flat, "noise level", &curve->noise, JF_FLAT_NOT_NEGATIVE);
    jf_flat_require(flat, "period", cycle->harmonic_count == 0 || cycle->period > 0);
    const size_t waves = 2 * cycle->harmonic_count;
    curve->cycles.count = waves > 0;
    curve->coupled_count = waves;
    array_layout(flat, curve, waves * waves);
    jf_flat_numbers(flat, "coefficients", &coefficients, coefficient_count, JF_FLAT_ANY);
    jf_flat_numbers(flat, "knots", &knots, coefficient_count + JF_TERMS, JF_FLAT_SORTED);
    if (flat->status != JUMPFIT_OK)
        return;
    const double *lower = curve->factor;
    curve->factor = JF_NEW(flat->pool, double, factor_size(curve));
    curve->coupled = JF_NEW(flat->pool, size_t, waves);
    curve->jump_edges = JF_NEW(flat->pool, size_t, curve->edge_count);
    curve->kink_edges = JF_NEW(flat->pool, size_t, curve->edge_count);
    flat->status = jf_pool_status(flat->pool);
    if (flat->status != JUMPFIT_OK)
        return;
    curve->cycles.origin = curve->edges[0];
    cycle->given = true;
    for (size_t w = 0; w < waves; w++) {
        cycle->harmonics[w / 2] = (uint16_t)(w / 2 + 1);
        curve->coupled[w] = w;
        for (size_t i = 0; i <= w; i++)
            curve->factor[w * (w + 1) / 2 + i] = lower[i * waves + w];
    }
    list_breaks(flat, knots, coefficient_count + JF_TERMS, curve);
}

static void cycle_layout(jf_flat *flat, jf_cycle *cycle) {
    size_t given = cycle->given;
    jf_flat_number(flat, "period", &cycle->period, JF_FLAT_NOT_NEGATIVE);
    jf_flat_require(flat, "period", cycle->period > 0);
    jf_flat_number(flat, "growth", &cycle->growth, JF_FLAT_ANY);
    jf_flat_count(flat, "kind of cycle", &given, 1);
    if (flat->reading)
        cycle->given = given;
    jf_flat_count(flat, "harmonic count", &cycle->harmonic_count, JF_MAX_WAVES / 2);
    for (size_t k = 0; k < cycle->harmonic_count; k++) {
        size_t harmonic = cycle->harmonics[k];
        jf_flat_count(flat, "harmonics", &harmonic, UINT16_MAX);
        jf_flat_require(flat, "harmonics", harmonic > (k > 0 ? cycle->harmonics[k - 1] : 0U));
        if (flat->reading)
            cycle->harmonics[k] = (uint16_t)harmonic;
    }
}

static void break_layout(jf_flat *flat, const char *name, size_t **edges, size_t count,
                         size_t edge_count) {
    jf_flat_indices(flat, name, edges, count, edge_count - 1);
    for (size_t k = 0; k < count && flat->status == JUMPFIT_OK; k++)
        jf_flat_require(flat, name, (*edges)[k] > (k > 0 ? (*edges)[k - 1] : 0));
}

void jf_curve_layout(jf_flat *flat, jf_curve *curve, size_t jump_count, int version) {
    if (flat->reading)
        curve->jump_count = jump_count;
    jf_flat_require(flat, "jump count", curve->jump_count == jump_count);
    jf_flat_count(flat, "edge count", &curve->edge_count, MOST);
    if (version == 1) {
        read_first_version(flat, curve);
        return;
    }
    jf_flat_count(flat, "kink count", &curve->kink_count, curve->edge_count);
    jf_flat_number(flat, "noise level", &curve->noise, JF_FLAT_NOT_NEGATIVE);
    jf_flat_number(flat, "origin of the cycles", &curve->cycles.origin, JF_FLAT_ANY);
    jf_flat_count(flat, "cycle count", &curve->cycles.count, JF_MAX_CYCLES);
    for (size_t c = 0; c < curve->cycles.count; c++)
        cycle_layout(flat, &curve->cycles.each[c]);
    const size_t waves = jf_wave_count(&curve->cycles);
    jf_flat_require(flat, "harmonic count", waves <= JF_MAX_WAVES);
    jf_flat_count(flat, "effect count", &curve->effect_count, JUMPFIT_MAX_COVARIATES);
    jf_flat_numbers(flat, "effects", &curve->effects, curve->effect_count, JF_FLAT_ANY);
    jf_flat_numbers(flat, "effects' errors", &curve->effect_errors, curve->effect_count,
                    JF_FLAT_NOT_NEGATIVE);
    jf_flat_numbers(flat, "covariates' means", &curve->covariate_means, curve->effect_count,
                    JF_FLAT_ANY);
    jf_flat_count(flat, "coupled count", &curve->coupled_count, jf_regressor_count(curve));
    jf_flat_indices(flat, "coupled waves", &curve->coupled, curve->coupled_count,
                    jf_regressor_count(curve));
    array_layout(flat, curve, factor_size(curve));
    break_layout(flat, "jumps' edges", &curve->jump_edges, curve->jump_count, curve->edge_count);
    break_layout(flat, "kinks' edges", &curve->kink_edges, curve->kink_count, curve->edge_count);
}
