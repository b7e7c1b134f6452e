/* A large penalty would round away what the samples say about the straight lines, which it leaves
 * free. So c is a line plus a rest that is 0 at both ends. The banded system is solved for the
 * rest alone, with the two lines as right-hand sides beside y. */
#include "spline/ridge.h"

#include "core/lock.h"
#include "core/order.h"
#include "core/pool.h"
#include "core/status.h"
#include "spline/basis.h"

#include <float.h>
#include <lapacke.h>
#include <string.h>

/* Relative to the mean weight. The least settles what the samples leave open, well above rounding;
 * the largest keeps squares finite. */
#define LEAST_PENALTY 1e-12
#define LARGEST_PENALTY 1e100

enum { LEVEL, SLOPE, DATA, COLUMNS };
enum { WIDTH = 4 };

typedef struct solver {
    const jf_ridge *ridge;
    size_t size;
    double penalty;
    double center;  /* the samples' mean t */
    double padding; /* the share by which the diagonal was raised against rounding */
    jf_band *normal, *factor;
    double *rest[COLUMNS]; /* one array: the right-hand sides, and then their solutions */
} solver;

static double weight_of(const jf_ridge *ridge, size_t sample) {
    return ridge->weight ? ridge->weight[sample] : 1;
}

/* Taking y from its first value keeps the digits of a side far from 0. */
static size_t read_sample(const solver *self, size_t sample, double *basis, double *columns) {
    const jf_ridge *ridge = self->ridge;
    columns[LEVEL] = 1;
    columns[SLOPE] = ridge->t[sample] - self->center;
    columns[DATA] = ridge->y[sample] - ridge->y[0];
    return jf_uniform_basis(ridge->t[sample], basis);
}

static void add_square(jf_band *band, const double *row, size_t length, double weight) {
    for (size_t i = 0; i < length; i++)
        for (size_t j = i; j < length; j++)
            band[i][j - i] += weight * row[i] * row[j];
}

static void sum_normal_equations(solver *self) {
    const jf_ridge *ridge = self->ridge;
    double total = 0;
    for (size_t i = 0; i < ridge->count; i++) {
        total += weight_of(ridge, i);
        self->center += weight_of(ridge, i) * ridge->t[i];
    }
    self->center /= total;
    const double mean = total / (double)ridge->count;
    self->penalty = jf_min(jf_max(ridge->penalty, LEAST_PENALTY * mean), LARGEST_PENALTY * mean);
    for (size_t i = 0; i < ridge->count; i++) {
        double basis[WIDTH];
        double columns[COLUMNS];
        const size_t first = read_sample(self, i, basis, columns);
        add_square(self->normal + first, basis, WIDTH, weight_of(ridge, i));
        for (size_t c = 0; c < COLUMNS; c++)
            for (size_t j = 0; j < WIDTH; j++)
                self->rest[c][first + j] += weight_of(ridge, i) * basis[j] * columns[c];
    }
    for (size_t j = 0; j + 2 < self->size; j++)
        add_square(self->normal + j, (const double[]){1, -2, 1}, 3, self->penalty);
}

/* A band's rows are LAPACK's columns of the lower triangle. */
static bool solve_rest(solver *self) {
    const lapack_int inner = (lapack_int)self->size - 2;
    memcpy(self->factor, self->normal, self->size * sizeof *self->factor);
    for (size_t j = 0; j < self->size; j++)
        self->factor[j][0] *= 1 + self->padding;
    jf_blas_begin();
    const bool solved =
        LAPACKE_dpbtrf_work(LAPACK_COL_MAJOR, 'L', inner, WIDTH - 1, self->factor[1], WIDTH) == 0 &&
        LAPACKE_dpbtrs_work(LAPACK_COL_MAJOR, 'L', inner, WIDTH - 1, COLUMNS, self->factor[1],
                            WIDTH, self->rest[0] + 1, inner + 2) == 0;
    jf_blas_end();
    for (size_t c = 0; c < COLUMNS; c++)
        self->rest[c][0] = self->rest[c][self->size - 1] = 0;
    return solved;
}

/* The band of (L L')^-1, from the last row up (Takahashi, Fagan and Chen 1973). */
static void invert_rest(const solver *self, jf_band *inverse) {
    memset(inverse, 0, self->size * sizeof *inverse);
    for (size_t i = self->size - 2; i > 0; i--) {
        const double *column = self->factor[i];
        const size_t reach = jf_min_size(WIDTH, self->size - 1 - i);
        for (size_t j = reach; j-- > 0;) {
            double sum = j == 0 ? 1 / column[0] : 0;
            for (size_t k = 1; k < reach; k++)
                sum -= column[k] * (k < j ? inverse[i + k][j - k] : inverse[i + j][k - j]);
            inverse[i][j] = sum / column[0];
        }
    }
}

/* The cost that each column's rest leaves, as a form. A sum of squares, so nothing cancels. */
static void sum_costs(const solver *self, jf_band *costs) {
    double left[COLUMNS];
    for (size_t i = 0; i < self->ridge->count; i++) {
        double basis[WIDTH];
        const size_t first = read_sample(self, i, basis, left);
        for (size_t c = 0; c < COLUMNS; c++)
            for (size_t j = 0; j < WIDTH; j++)
                left[c] -= basis[j] * self->rest[c][first + j];
        add_square(costs, left, COLUMNS, weight_of(self->ridge, i));
    }
    for (size_t j = 1; j + 1 < self->size; j++) {
        double bend[COLUMNS];
        for (size_t c = 0; c < COLUMNS; c++) {
            left[c] = self->rest[c][j];
            bend[c] = self->rest[c][j - 1] - 2 * left[c] + self->rest[c][j + 1];
        }
        add_square(costs, bend, COLUMNS, self->penalty);
        add_square(costs, left, COLUMNS, self->padding * self->normal[j][0]);
    }
}

/* Adds the multiple of a shape that is independent of all else, given its precision and score. */
static void add_shape(const solver *self, const double *shape, double precision, double score,
                      double *coefficients, jf_band *covariance) {
    for (size_t i = 0; i < self->size; i++) {
        coefficients[i] += shape[i] * (score / precision);
        for (size_t j = i; j < jf_min_size(i + WIDTH, self->size); j++)
            covariance[i][j - i] += shape[i] * shape[j] / precision;
    }
}

/* Each line less its rest is a shape, and the slope's is freed of the level's. */
static void add_lines(const solver *self, double *coefficients, jf_band *covariance) {
    const jf_ridge *ridge = self->ridge;
    jf_band costs[COLUMNS] = {{0}};
    sum_costs(self, costs);
    const double shared = costs[LEVEL][SLOPE] / costs[LEVEL][0];
    double *level = self->rest[LEVEL];
    double *slope = self->rest[SLOPE];
    for (size_t j = 0; j < self->size; j++) {
        coefficients[j] = ridge->y[0] + self->rest[DATA][j];
        level[j] = 1 - level[j];
        slope[j] = (double)j - 1 - self->center - slope[j] - shared * level[j];
    }
    add_shape(self, level, costs[LEVEL][0], costs[LEVEL][DATA], coefficients, covariance);
    const double precision = costs[SLOPE][0] - shared * costs[LEVEL][SLOPE];
    if (ridge->t[0] < ridge->t[ridge->count - 1] && precision > 0)
        add_shape(self, slope, precision, costs[SLOPE][DATA - SLOPE] - shared * costs[LEVEL][DATA],
                  coefficients, covariance);
}

static jumpfit_status solve(solver *self, double *coefficients, jf_band *covariance) {
    sum_normal_equations(self);
    while (!solve_rest(self)) {
        self->padding *= 16;
        if (self->padding > 1)
            return JF_FAIL(JUMPFIT_ERROR_NUMERIC, "the weights differ too much to fit a spline");
    }
    invert_rest(self, covariance);
    add_lines(self, coefficients, covariance);
    return JUMPFIT_OK;
}

jumpfit_status jf_ridge_solve(const jf_ridge *ridge, double *coefficients, jf_band *covariance) {
    jf_pool scratch = {0};
    solver self = {.ridge = ridge, .size = ridge->intervals + 3, .padding = 2 * DBL_EPSILON};
    self.normal = JF_NEW(&scratch, jf_band, self.size);
    self.factor = JF_NEW(&scratch, jf_band, self.size);
    double *rests = JF_NEW(&scratch, double, COLUMNS *self.size);
    for (size_t c = 0; rests && c < COLUMNS; c++)
        self.rest[c] = rests + c * self.size;
    const jumpfit_status status = self.normal && self.factor && rests
                                      ? solve(&self, coefficients, covariance)
                                      : JF_OUT_OF_MEMORY;
    jf_pool_free(&scratch);
    return status;
}
