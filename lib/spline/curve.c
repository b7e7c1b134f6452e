#include "spline/curve.h"

#include "core/order.h"
#include "core/status.h"

#include <math.h>

/* The residuals count the earlier estimate of the noise as this many samples. */
#define PRIOR_SAMPLES 2.0
/* With v degrees of freedom, Student's 95% quantile is about 1 + 1.3 / v times the normal one. */
#define STUDENT_WIDENING 1.3
/* A correlation r from n samples leaves the variance of their mean with n (1 - r^2) / 2 degrees of
 * freedom, and in simulations with about a quarter of that when a curve is fitted too. */
#define CORRELATION_DOUBT 8.0

typedef struct builder {
    const jf_problem *problem;
    const jf_mesh *mesh;
    jf_y_units units;
    jf_curve *curve;
    size_t jumps;
} builder;

/* Stores the solution in interval k as a row that spans `width`, with u = 0 at t = `at` and only
 * the first `terms` Taylor terms there. */
static void store_row(const builder *self, size_t k, const jf_local_solution *local, size_t row,
                      double at, double width, int terms) {
    jf_curve *curve = self->curve;
    width = jf_max(width, 1 / JUMPFIT_MAX_MAGNITUDE);
    const double w = width / self->problem->unit;
    const double taylor[JF_TERMS][JF_TERMS] = {{1, at, at * at, at * at * at},
                                               {0, w, 2 * at * w, 3 * at * at * w},
                                               {0, 0, w * w, 3 * at * w * w},
                                               {0, 0, 0, w * w * w}};
    const size_t waves = 2 * curve->harmonics;
    double *stored = curve->rows + row * JF_ROW_SIZE;
    double *cubic = stored + JF_ROW_CUBIC;
    double *variance = curve->variances + row * JF_VARIANCE_TERMS;
    stored[JF_ROW_ORIGIN] = curve->edges[row > 0 ? row - 1 : 0];
    stored[JF_ROW_SCALE] = 1 / width;
    for (int i = 0; i < terms; i++) {
        double shared[JF_TERMS] = {0};
        for (int m = i; m < JF_TERMS; m++) {
            cubic[i] += taylor[i][m] * local->mean[0][m];
            for (size_t c = 0; c < waves; c++)
                curve->season_trends[(row * waves + c) * JF_TERMS + i] +=
                    taylor[i][m] * local->mean[c + 1][m];
            for (int j = 0; j < JF_TERMS; j++)
                shared[j] += taylor[i][m] * local->covariance[m][j];
        }
        for (int j = 0; j < terms; j++)
            for (int m = j; m < JF_TERMS; m++)
                variance[i + j] += shared[m] * taylor[j][m];
    }
    cubic[0] += self->mesh->intervals[k].base;
    for (int i = 0; i < terms; i++)
        cubic[i] *= self->units.scale;
    cubic[0] += self->units.center;
}

/* Leaves the size's error relative to the noise, which is known only after the last interval. */
static void store_jump(builder *self, size_t row, const jf_local_solution *local) {
    jf_curve *curve = self->curve;
    const size_t jump = self->jumps++;
    const double *left = curve->rows + (row - 1) * JF_ROW_SIZE;
    const double u = (curve->edges[row - 1] - left[JF_ROW_ORIGIN]) * left[JF_ROW_SCALE];
    const double before = jf_polynomial(left + JF_ROW_CUBIC, JF_TERMS, u);
    const double after = left[JF_ROW_SIZE + JF_ROW_CUBIC];
    const double season = self->units.scale * jf_curve_season(curve, curve->edges[row - 1], 0);
    curve->left_limits[jump] = before + season;
    curve->right_limits[jump] = after + season;
    curve->sizes[jump] = after - before;
    double weights[JF_MAX_COLUMNS];
    for (size_t c = 0; c < 2 * curve->harmonics; c++)
        weights[c] = local->jump[c + 1];
    curve->size_errors[jump] =
        sqrt(jf_max(0, local->jump_variance) + jf_curve_season_variance(curve, weights));
}

static void store_interval(size_t k, const jf_local_solution *local, void *context) {
    builder *self = context;
    const jf_interval *interval = &self->mesh->intervals[k];
    const double *edges = self->curve->edges;
    const double unit = self->problem->unit;
    store_row(self, k, local, k + 1, 0, edges[k + 1] - edges[k], JF_TERMS);
    if (k == 0)
        store_row(self, k, local, 0, 0, unit, 2);
    else if (interval->start.level)
        store_jump(self, k + 1, local);
    if (k + 1 == self->mesh->count)
        store_row(self, k, local, k + 2, interval->width, unit, 2);
}

static size_t multiplicity(const jf_mesh *mesh, size_t knot) {
    if (knot == mesh->count || mesh->intervals[knot].start.level)
        return JF_TERMS;
    return mesh->intervals[knot].start.shape ? JF_TERMS - 1 : 1;
}

/* A B-spline coefficient is the blossom of any cubic under it, at its three inner knots. */
static double blossom(const double *row, const double *knots) {
    double u[3];
    for (int i = 0; i < 3; i++)
        u[i] = (knots[i] - row[JF_ROW_ORIGIN]) * row[JF_ROW_SCALE];
    const double *c = row + JF_ROW_CUBIC;
    return c[0] + c[1] * ((u[0] + u[1] + u[2]) / 3) +
           c[2] * ((u[0] * u[1] + u[0] * u[2] + u[1] * u[2]) / 3) + c[3] * (u[0] * u[1] * u[2]);
}

static void store_b_spline(const jf_mesh *mesh, jf_curve *curve) {
    double *knot = curve->knots;
    for (size_t k = 0; k <= mesh->count; k++)
        for (size_t copy = multiplicity(mesh, k); copy > 0; copy--)
            *knot++ = curve->edges[k];
    size_t first = 0;
    for (size_t i = 0; i < curve->coefficient_count; i++) {
        while (curve->edges[first] < curve->knots[i])
            first++;
        size_t widest = first; /* extrapolates least */
        for (size_t k = first; curve->edges[k] < curve->knots[i + JF_TERMS]; k++)
            if (mesh->intervals[k].width > mesh->intervals[widest].width)
                widest = k;
        curve->coefficients[i] =
            blossom(curve->rows + (widest + 1) * JF_ROW_SIZE, curve->knots + i + 1);
    }
}

typedef struct array {
    const char *name;
    double **numbers;
    size_t count;
    jf_flat_rule rule;
} array;

enum { ARRAYS = 12 };

typedef struct array_list {
    array arrays[ARRAYS];
} array_list;

static array_list arrays_of(jf_curve *curve, size_t jumps) {
    const size_t rows = curve->edge_count + 1;
    const size_t waves = 2 * curve->harmonics;
    return (array_list){{
        {"edges", &curve->edges, curve->edge_count, JF_FLAT_SORTED},
        {"polynomials", &curve->rows, rows * JF_ROW_SIZE, JF_FLAT_ANY},
        {"variances", &curve->variances, rows * JF_VARIANCE_TERMS, JF_FLAT_ANY},
        {"season", &curve->season, waves, JF_FLAT_ANY},
        {"season's precision", &curve->season_factor, waves * waves, JF_FLAT_ANY},
        {"season's trends", &curve->season_trends, rows * waves * JF_TERMS, JF_FLAT_ANY},
        {"left limits", &curve->left_limits, jumps, JF_FLAT_ANY},
        {"right limits", &curve->right_limits, jumps, JF_FLAT_ANY},
        {"sizes", &curve->sizes, jumps, JF_FLAT_ANY},
        {"size errors", &curve->size_errors, jumps, JF_FLAT_NOT_NEGATIVE},
        {"coefficients", &curve->coefficients, curve->coefficient_count, JF_FLAT_ANY},
        {"knots", &curve->knots, curve->coefficient_count + JF_TERMS, JF_FLAT_SORTED},
    }};
}

void jf_curve_layout(jf_flat *flat, jf_curve *curve, size_t jump_count) {
    const size_t most = 16 * (size_t)JUMPFIT_MAX_SAMPLES;
    jf_flat_count(flat, "edge count", &curve->edge_count, most);
    jf_flat_count(flat, "coefficient count", &curve->coefficient_count, most);
    jf_flat_count(flat, "harmonics", &curve->harmonics, JF_MAX_HARMONICS);
    jf_flat_number(flat, "period", &curve->period, JF_FLAT_NOT_NEGATIVE);
    jf_flat_number(flat, "noise level", &curve->noise, JF_FLAT_NOT_NEGATIVE);
    jf_flat_require(flat, "edge count", curve->edge_count >= jump_count + 2);
    jf_flat_require(flat, "coefficient count", curve->coefficient_count >= curve->edge_count + 2);
    jf_flat_require(flat, "period", curve->harmonics == 0 || curve->period > 0);
    const array_list list = arrays_of(curve, jump_count);
    for (size_t k = 0; k < ARRAYS; k++)
        jf_flat_numbers(flat, list.arrays[k].name, list.arrays[k].numbers, list.arrays[k].count,
                        list.arrays[k].rule);
}

static jumpfit_status allocate(const jf_mesh *mesh, size_t jumps, jf_pool *pool, jf_curve *curve) {
    curve->edge_count = mesh->count + 1;
    for (size_t k = 0; k < mesh->count; k++)
        curve->coefficient_count += multiplicity(mesh, k);
    const array_list list = arrays_of(curve, jumps);
    size_t total = 0;
    for (size_t k = 0; k < ARRAYS; k++)
        total += list.arrays[k].count;
    double *room = JF_NEW(pool, double, total);
    if (!room)
        return JF_OUT_OF_MEMORY;
    for (size_t k = 0; k < ARRAYS; k++) {
        *list.arrays[k].numbers = room;
        room += list.arrays[k].count;
    }
    return JUMPFIT_OK;
}

/* The noise that errors and bands are computed from. Its variance, and far more so its
 * correlation, are themselves estimates: the factor that turns the normal 95% quantile into
 * Student's, with the matching degrees of freedom, allows for that. */
static double effective_noise(const jf_problem *problem, const jf_mesh *mesh,
                              const jf_solution *solution) {
    const double freedom = jf_max((double)mesh->samples - solution->parameters, 0) + PRIOR_SAMPLES;
    const double squared = problem->correlation * problem->correlation;
    double doubt = squared > 0 ? jf_min(CORRELATION_DOUBT / (1 - squared) / freedom, 0.5) : 0;
    double noise = problem->noise;
    if (!problem->noise_is_known) {
        noise = sqrt((solution->squared_error + PRIOR_SAMPLES * noise * noise) / freedom);
        doubt += 1 / freedom;
    }
    return noise * (1 + STUDENT_WIDENING * doubt);
}

jumpfit_status jf_curve_fit(const jf_problem *problem, const jf_mesh *mesh,
                            const jf_penalty *penalty, jf_y_units units, jf_pool *pool,
                            jf_curve *curve) {
    size_t jumps = 0;
    for (size_t k = 0; k < problem->break_count; k++)
        jumps += problem->breaks[k].level;
    curve->harmonics = problem->harmonics;
    curve->period = problem->period;
    JF_TRY(allocate(mesh, jumps, pool, curve));
    for (size_t k = 0; k <= mesh->count; k++)
        curve->edges[k] = jf_mesh_knot(mesh, k);

    builder self = {.problem = problem, .mesh = mesh, .units = units, .curve = curve};
    jf_solution solution = {.season = curve->season, .season_factor = curve->season_factor};
    JF_TRY(jf_solve(problem, mesh, penalty, store_interval, &self, &solution));
    curve->noise = units.scale * effective_noise(problem, mesh, &solution);
    for (size_t k = 0; k < jumps; k++)
        curve->size_errors[k] *= curve->noise;
    for (size_t c = 0; c < 2 * curve->harmonics; c++)
        curve->season[c] *= units.scale;
    store_b_spline(mesh, curve);
    return JUMPFIT_OK;
}
