/* The sweeps against dense generalised least squares in the truncated power basis. */
#include "core/random.h"
#include "spline/curve.h"
#include "spline/smoothing.h"
#include "support/runner.h"

#include <lapacke.h>
#include <math.h>

enum { COUNT = 90, MOST = 48 };

typedef struct scenario {
    double correlation;
    size_t harmonics;
    int degree;
    bool messy; /* uneven weights, outliers and ties */
    size_t break_count;
    jf_break breaks[3];
} scenario;

static const scenario scenarios[] = {
    {0, 0, 3, false, 0, {{0, false, false}}},
    {0, 0, 3, true, 2, {{0.3, true, false}, {0.7, true, true}}},
    {0.6, 0, 3, false, 2, {{0.3, true, false}, {0.6, false, true}}},
    {0.8, 2, 3, true, 3, {{0.3, true, true}, {0.5, false, true}, {0.8, true, false}}},
    {0.5, 1, 3, false, 2, {{0.5, true, false}, {0.511, true, false}}}, /* a piece of one sample */
    {0.5, 1, 1, true, 2, {{0.3, true, false}, {0.7, true, true}}},
    {0.5, 1, 0, true, 2, {{0.3, true, false}, {0.7, true, true}}},
};

static const jf_penalty penalty = {.bending = 2e-4, .twisting = 3e-6};
static const jf_stretch no_stretch = {0};

static double x[COUNT];
static double y[COUNT];
static double precision[COUNT];

static jf_problem make_problem(const scenario *given) {
    jf_random random = jf_random_stream(1, 0);
    jf_sampling sampling;
    for (size_t i = 0; i < COUNT; i++) {
        x[i] = given->messy && i % 7 == 3 ? x[i - 1] : (double)i / (COUNT - 1);
        y[i] = sin(7 * x[i]) + (x[i] > 0.3) + 0.2 * jf_random_normal(&random);
        precision[i] = given->messy ? jf_random_uniform(&random, 0.2, 3) : 1;
        if (given->messy && (i % 11 == 5 || i == 0 || i == 26))
            precision[i] = 0;
    }
    assert_ok(jf_measure_sampling(x, precision, COUNT, &sampling));
    return (jf_problem){.x = x,
                        .y = y,
                        .precision = precision,
                        .count = COUNT,
                        .unit = 1,
                        .sampling = sampling,
                        .noise = 1,
                        .noise_is_known = true,
                        .correlation = given->correlation,
                        .period = 0.13,
                        .harmonics = given->harmonics,
                        .breaks = given->breaks,
                        .break_count = given->break_count,
                        .bends_at_jumps = given->harmonics == 2,
                        .degree = given->degree};
}

/* The functions (x - knot)^power for x >= knot, then the season. */
typedef struct dense {
    const jf_problem *problem;
    int powers, size, unpenalised;
    double knot[MOST];
    int power[MOST];
    double normal[MOST][MOST], roughness[MOST][MOST];
    double side[MOST], solution[MOST];
    double cost, log_det;
} dense;

static void dense_row(const dense *self, double at, int derivative, double *row) {
    for (int j = 0; j < self->powers; j++) {
        const int power = self->power[j];
        row[j] = at >= self->knot[j] && power >= derivative
                     ? pow(at - self->knot[j], power - derivative)
                     : 0;
        for (int order = 0; order < derivative; order++)
            row[j] *= power - order;
    }
    for (int j = self->powers; j < self->size; j++) {
        const int wave = j - self->powers;
        const int harmonic = wave / 2 + 1;
        const double angle = 2 * M_PI * harmonic * at / self->problem->period;
        row[j] = derivative > 0 ? 0 : wave % 2 ? sin(angle) : cos(angle);
    }
}

static void add_outer(double (*matrix)[MOST], const double *row, int size, double weight) {
    for (int i = 0; i < size; i++)
        for (int j = 0; j < size; j++)
            matrix[i][j] += weight * row[i] * row[j];
}

static void dense_basis(const jf_mesh *mesh, dense *self) {
    for (int power = 0; power <= self->problem->degree; power++)
        for (size_t k = 0; k < mesh->count; k++) {
            const jf_break start = mesh->intervals[k].start;
            const bool bends = power == 2 && start.level && self->problem->bends_at_jumps;
            if (power == 3 || bends || (power == 0 ? start.level : start.shape)) {
                self->knot[self->powers] = start.location;
                self->power[self->powers++] = power;
                self->unpenalised += power < 2;
            }
        }
    self->size = self->powers + 2 * (int)self->problem->harmonics;
}

/* Two Gauss points integrate each interval's roughness exactly. */
static void dense_roughness(const jf_mesh *mesh, dense *self) {
    for (size_t k = 0; k < mesh->count; k++)
        for (int point = -1; point <= 1; point += 2) {
            const double half = (jf_mesh_knot(mesh, k + 1) - jf_mesh_knot(mesh, k)) / 2;
            const double at = jf_mesh_knot(mesh, k) + half * (1 + point / sqrt(3));
            double row[MOST] = {0};
            dense_row(self, at, 2, row);
            add_outer(self->roughness, row, self->size, half * penalty.bending);
            dense_row(self, at, 3, row);
            add_outer(self->roughness, row, self->size, half * penalty.twisting);
        }
}

static void dense_samples(dense *self) {
    double before[MOST + 1] = {0};
    int previous = -1;
    for (int i = 0; i < COUNT; i++) {
        if (precision[i] == 0)
            continue;
        const double correlation =
            previous < 0 || x[previous] == x[i] ? 0 : pow(self->problem->correlation, i - previous);
        double row[MOST + 1] = {0};
        dense_row(self, x[i], 0, row);
        row[self->size] = y[i];
        for (int j = 0; j <= self->size; j++) {
            const double standard = row[j] * sqrt(precision[i]);
            row[j] = (standard - correlation * before[j]) / sqrt(1 - correlation * correlation);
            before[j] = standard;
        }
        add_outer(self->normal, row, self->size, 1);
        for (int j = 0; j < self->size; j++)
            self->side[j] += row[j] * row[self->size];
        self->cost += row[self->size] * row[self->size];
        self->log_det += log(1 - correlation * correlation);
        previous = i;
    }
}

static double factor_log_det(double *matrix, int size) {
    ck_assert_int_eq(LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'L', size, matrix, MOST), 0);
    double sum = 0;
    for (size_t i = 0; i < (size_t)size; i++)
        sum += 2 * log(matrix[i * MOST + i]);
    return sum;
}

static void dense_divide(const dense *self, const double *side, double *solution) {
    memcpy(solution, side, MOST * sizeof *side);
    LAPACKE_dpotrs(LAPACK_COL_MAJOR, 'L', self->size, 1, self->normal[0], MOST, solution, MOST);
}

static double dense_dot(const double *a, const double *b) {
    double sum = 0;
    for (int j = 0; j < MOST; j++)
        sum += a[j] * b[j];
    return sum;
}

static double dense_error(const dense *self, const double *row) {
    double divided[MOST];
    dense_divide(self, row, divided);
    return sqrt(dense_dot(row, divided));
}

static void dense_solve(const jf_problem *problem, const jf_mesh *mesh, dense *self) {
    *self = (dense){.problem = problem};
    dense_basis(mesh, self);
    dense_roughness(mesh, self);
    dense_samples(self);
    for (int i = 0; i < self->size; i++)
        for (int j = 0; j < self->size; j++)
            self->normal[i][j] += self->roughness[i][j];
    const int lines = self->unpenalised;
    self->log_det += factor_log_det(self->normal[0], self->size) -
                     factor_log_det(&self->roughness[lines][lines], self->powers - lines);
    dense_divide(self, self->side, self->solution);
    self->cost -= dense_dot(self->side, self->solution);
}

static void compare_curves(const dense *expected, const jf_curve *curve) {
    for (int step = 0; step <= 200; step++) {
        const double at = step / 200.0;
        double row[MOST] = {0};
        double lower = 0;
        double upper = 0;
        dense_row(expected, at, 0, row);
        assert_ok(jf_curve_band(curve, &at, 1, erf(M_SQRT1_2), &lower, &upper));
        ck_assert_double_eq_tol((upper + lower) / 2, dense_dot(row, expected->solution), 1e-6);
        ck_assert_double_eq_tol((upper - lower) / 2 / curve->noise, dense_error(expected, row),
                                1e-6);
    }
    for (int j = 1; j < expected->powers && expected->power[j] == 0; j++) {
        double row[MOST] = {0};
        row[j] = 1;
        ck_assert_double_eq_tol(curve->sizes[j - 1], expected->solution[j], 1e-6);
        ck_assert_double_eq_tol(curve->size_errors[j - 1] / curve->noise,
                                dense_error(expected, row), 1e-6);
    }
}

START_TEST(matches_dense_least_squares) {
    const jf_problem problem = make_problem(&scenarios[_i]);
    jf_mesh mesh = {0};
    assert_ok(jf_mesh_spaced(&problem, 0.09, &no_stretch, &mesh));
    static dense expected;
    dense_solve(&problem, &mesh, &expected);

    jf_evidence evidence;
    assert_ok(jf_solve_evidence(&problem, &mesh, &penalty, &evidence));
    ck_assert_double_eq_tol(evidence.cost, expected.cost, 1e-7);
    ck_assert_double_eq_tol(evidence.log_det, expected.log_det, 1e-5);
    ck_assert_double_eq(evidence.freedom, (double)mesh.samples - expected.unpenalised -
                                              2 * (double)problem.harmonics);
    jf_curve curve = {0};
    assert_ok(jf_curve_fit(&problem, &mesh, &penalty, (jf_y_units){0, 1}, &mesh.pool, &curve));
    ck_assert(problem.correlation == 0 ? curve.noise == 1 : curve.noise > 1 && curve.noise < 1.5);
    compare_curves(&expected, &curve);
    jf_pool_free(&mesh.pool);
}
END_TEST

static double score_at(const jf_problem *problem, double length) {
    jf_mesh mesh = {0};
    jf_penalty chosen;
    jf_evidence evidence;
    assert_ok(jf_apply_smoothing(problem, length, &no_stretch, &chosen, &mesh));
    assert_ok(jf_mesh_spaced(problem, 1e-3, &no_stretch, &mesh));
    assert_ok(jf_solve_evidence(problem, &mesh, &chosen, &evidence));
    jf_pool_free(&mesh.pool);
    return evidence.freedom * log(evidence.cost) + evidence.log_det;
}

START_TEST(search_finds_the_best_length_for_a_knot_at_every_sample) {
    jf_problem problem = make_problem(&scenarios[1]);
    problem.noise_is_known = false;
    jf_smoothing chosen;
    assert_ok(jf_choose_smoothing(&problem, NULL, &chosen));
    const double found = score_at(&problem, chosen.length);
    for (int step = 0; step < 120; step++)
        ck_assert_double_lt(found, score_at(&problem, 0.003 * pow(1.05, step)) + 0.05);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, matches_dense_least_squares, 0,
                        sizeof scenarios / sizeof *scenarios);
    tcase_add_test(tests, search_finds_the_best_length_for_a_knot_at_every_sample);
}
