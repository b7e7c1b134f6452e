#include "spline/solver.h"

#include "core/lock.h"
#include "core/order.h"
#include "core/status.h"

#include <cblas.h>
#include <float.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

/* A relative ridge that keeps penalised unknowns and the season positive through rounding. */
#define RIDGE 1e-12
/* A level or slope with less of its information left than this is undetermined, and set to 0. */
#define UNDETERMINED 1e-11
#define SMALLEST_PIVOT 1e-280

enum { RIDGE_ATTEMPTS = 12 };

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The least cost of everything right of a knot, given the unknowns z there and weights w of the
 * columns: z' normal z - 2 z' sides w + w' products w. */
typedef struct cost_form {
    jf_matrix normal;
    jf_vector sides[JF_MAX_COLUMNS];
    double products[JF_MAX_COLUMNS * JF_MAX_COLUMNS];
} cost_form;

/* An eliminated unknown is, per column, offset - gain . z, give or take this variance. */
typedef struct elimination {
    jf_vector gain;
    double variance;
} elimination;

typedef struct sweep {
    const jf_problem *problem;
    const jf_mesh *mesh;
    const jf_penalty *penalty;
    elimination *steps; /* a stack, or NULL when only the evidence is wanted */
    double *offsets;    /* [step][column] */
    size_t step_count;
    double determinant; /* the part of evidence.log_det whose logarithm is yet to be taken */
    double magnitude;   /* the sum of the terms that cancel in the cost */
    jf_evidence evidence;
    cost_form form;
} sweep;

/* A penalty as a quadratic form in an interval's a2 and a3. */
typedef struct roughness {
    double bend, cross, twist;
} roughness;

/* Adds weight * (a2 at the interval's right end)^2. */
static roughness with_end(roughness form, double width, double weight) {
    return (roughness){form.bend + weight, form.cross + 3 * width * weight,
                       form.twist + 9 * width * width * weight};
}

ALWAYS_INLINE roughness roughness_of(const sweep *self, size_t k, size_t piece) {
    const jf_interval *interval = &self->mesh->intervals[k];
    const jf_penalty *penalty = self->penalty;
    const double h = interval->width;
    if (!penalty->differences) {
        /* A stretch multiplies the length and divides the density. */
        const double stretch = interval->stretch;
        const double cubed = stretch * stretch * stretch;
        const double bending = penalty->bending * cubed * h;
        const double twisting = penalty->twisting * cubed * stretch * stretch * h;
        return (roughness){4 * bending, 6 * bending * h, 12 * bending * h * h + 36 * twisting};
    }
    /* Each second difference of the coefficients is h^2 f'' at one knot. */
    const double weight = 4 * h * h * h * h * penalty->differences[piece];
    const bool ends_piece = k + 1 == self->mesh->count || interval[1].start.level;
    return with_end((roughness){weight, 0, 0}, h, ends_piece ? weight : 0);
}

/* Whether the interval has this unknown of its own, rather than from its left neighbour. */
static inline bool is_new(const jf_problem *problem, const jf_interval *interval, int unknown) {
    const jf_break start = interval->start;
    switch (unknown) {
    case JF_LEVEL:
        return start.level;
    case JF_SLOPE:
        return start.shape;
    case JF_BEND:
        return start.shape || (start.level && problem->bends_at_jumps);
    default:
        return true;
    }
}

/* The step from an interval's unknowns to those that the next one inherits. */
typedef struct transition {
    double h;
    jf_vector earlier;
} transition;

static inline transition transition_of(const jf_interval *interval) {
    const double t = interval->last;
    if (interval->has_samples)
        return (transition){interval->width, {1, t, t * t, t * t * t, 0}};
    return (transition){interval->width, {[JF_EARLIER] = 1}};
}

ALWAYS_INLINE double dot(const jf_vector a, const jf_vector b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4];
}

ALWAYS_INLINE void push_forward(const transition *step, jf_vector z) {
    const double h = step->h;
    z[JF_EARLIER] = dot(step->earlier, z);
    z[0] += h * (z[1] + h * (z[2] + h * z[3]));
    z[1] += h * (2 * z[2] + 3 * h * z[3]);
    z[2] += 3 * h * z[3];
    z[3] = 0;
}

/* The transpose of push_forward. */
ALWAYS_INLINE void pull_back(const transition *step, jf_vector v) {
    const double h = step->h;
    const double earlier = v[JF_EARLIER];
    v[3] = h * h * h * v[0] + 3 * h * h * v[1] + 3 * h * v[2];
    v[2] += h * h * v[0] + 2 * h * v[1];
    v[1] += h * v[0];
    for (int i = 0; i < JF_TERMS; i++)
        v[i] += step->earlier[i] * earlier;
    v[JF_EARLIER] = step->earlier[JF_EARLIER] * earlier;
}

/* Applies a map to both sides of a symmetric matrix, and leaves it exactly symmetric. */
ALWAYS_INLINE void map_both_sides(void (*map)(const transition *, jf_vector),
                                  const transition *step, jf_matrix matrix) {
    jf_matrix half;
#pragma GCC unroll 5
    for (int i = 0; i < JF_UNKNOWNS; i++) {
        map(step, matrix[i]);
        for (int j = 0; j < JF_UNKNOWNS; j++)
            half[j][i] = matrix[i][j];
    }
#pragma GCC unroll 5
    for (int i = 0; i < JF_UNKNOWNS; i++) {
        map(step, half[i]);
        for (int j = i; j < JF_UNKNOWNS; j++)
            matrix[i][j] = matrix[j][i] = half[i][j];
    }
}

/* Restates the form for a level that is measured from a base higher by `rise`. */
ALWAYS_INLINE void move_base(cost_form *form, size_t columns, double rise) {
    for (size_t c = 0; c < columns; c++)
        form->products[c] -= rise * form->sides[c][JF_LEVEL];
    for (int i = 0; i < JF_UNKNOWNS; i++)
        form->sides[0][i] -= rise * form->normal[JF_LEVEL][i];
    form->products[0] -= rise * form->sides[0][JF_LEVEL];
}

ALWAYS_INLINE void take_in_interval(sweep *self, size_t k, size_t columns, roughness rough) {
    const jf_mesh *mesh = self->mesh;
    const jf_interval *interval = &mesh->intervals[k];
    const transition step = transition_of(interval);
    cost_form *form = &self->form;
    if (k + 1 < mesh->count)
        move_base(form, columns, interval->base - interval[1].base);
    map_both_sides(pull_back, &step, form->normal);
    for (size_t c = 0; c < columns; c++) {
        pull_back(&step, form->sides[c]);
        for (int i = 0; i < JF_UNKNOWNS; i++)
            form->sides[c][i] += mesh->sides[k * columns + c][i];
    }
    form->normal[JF_BEND][JF_BEND] += rough.bend;
    form->normal[JF_BEND][JF_TWIST] += rough.cross;
    form->normal[JF_TWIST][JF_TWIST] += rough.twist;
#pragma GCC unroll 5
    for (int i = 0; i < JF_UNKNOWNS; i++)
        for (int j = i; j < JF_UNKNOWNS; j++)
            form->normal[j][i] = form->normal[i][j] += interval->normal[i][j];
    self->magnitude += fabs(form->products[0]);
}

ALWAYS_INLINE void multiply_determinant(sweep *self, double factor) {
    const double product = self->determinant * factor;
    if (product > 1e-200 && product < 1e200) {
        self->determinant = product;
    } else {
        self->evidence.log_det += log(self->determinant) + log(factor);
        self->determinant = 1;
    }
}

ALWAYS_INLINE void forget(cost_form *form, int unknown, size_t columns) {
    for (int i = 0; i < JF_UNKNOWNS; i++)
        form->normal[unknown][i] = form->normal[i][unknown] = 0;
    for (size_t c = 0; c < columns; c++)
        form->sides[c][unknown] = 0;
}

/* Minimises the form over one unknown. `diagonal` is its entry before any was eliminated here, and
 * `prior` its pivot under the penalty alone. */
ALWAYS_INLINE void eliminate(sweep *self, int unknown, size_t columns, double diagonal,
                             double prior) {
    cost_form *form = &self->form;
    const bool penalised = unknown >= JF_BEND;
    const double pivot = form->normal[unknown][unknown] + (penalised ? RIDGE * diagonal : 0);
    const double least = jf_max(penalised ? 0 : UNDETERMINED * diagonal, SMALLEST_PIVOT);
    elimination step = {.variance = 0};
    if (unknown <= self->problem->degree && pivot > least) {
        step.variance = 1 / pivot;
        self->evidence.freedom -= penalised ? 0 : 1;
        multiply_determinant(self, prior > SMALLEST_PIVOT ? pivot / prior : pivot);
    }
    jf_vector row;
    for (int i = 0; i < JF_UNKNOWNS; i++) {
        row[i] = i == unknown ? 0 : form->normal[unknown][i];
        step.gain[i] = row[i] * step.variance;
    }
#pragma GCC unroll 5
    for (int i = 0; i < JF_UNKNOWNS; i++)
        for (int j = i; j < JF_UNKNOWNS; j++)
            if (i != unknown && j != unknown)
                form->normal[j][i] = form->normal[i][j] -= step.gain[i] * row[j];
    for (size_t c = 0; c < columns; c++) {
        const double offset = form->sides[c][unknown] * step.variance;
        for (size_t d = c; d < columns; d++)
            form->products[c * columns + d] -= offset * form->sides[d][unknown];
        for (int i = 0; i < JF_UNKNOWNS; i++)
            form->sides[c][i] -= offset * row[i];
        if (self->steps)
            self->offsets[self->step_count * columns + c] = offset;
    }
    forget(form, unknown, columns);
    if (self->steps)
        self->steps[self->step_count++] = step;
}

ALWAYS_INLINE void sweep_left(sweep *self, size_t columns) {
    size_t piece = self->problem->break_count; /* the paper's breaks are all jumps */
    double inherited = 0; /* the least penalty right of the knot, per squared a2 there */
    for (size_t k = self->mesh->count; k-- > 0;) {
        const jf_interval *interval = &self->mesh->intervals[k];
        const roughness rough = roughness_of(self, k, piece);
        roughness prior = with_end(rough, interval->width, inherited);
        take_in_interval(self, k, columns, rough);
        double diagonal[JF_TERMS];
        for (int i = 0; i < JF_TERMS; i++)
            diagonal[i] = self->form.normal[i][i];
        if (interval->start.level) {
            eliminate(self, JF_LEVEL, columns, diagonal[JF_LEVEL], 0);
            /* A lone sample says nothing of the slope: what is left of it is rounding. */
            if (self->form.normal[JF_SLOPE][JF_SLOPE] <= UNDETERMINED * diagonal[JF_SLOPE])
                forget(&self->form, JF_SLOPE, columns);
            piece--;
        }
        if (interval->start.shape)
            eliminate(self, JF_SLOPE, columns, diagonal[JF_SLOPE], 0);
        if (is_new(self->problem, interval, JF_BEND)) {
            eliminate(self, JF_BEND, columns, diagonal[JF_BEND], prior.bend);
            prior.twist -= prior.cross * (prior.cross / jf_max(prior.bend, SMALLEST_PIVOT));
            inherited = 0;
        } else {
            inherited =
                prior.bend - prior.cross * (prior.cross / jf_max(prior.twist, SMALLEST_PIVOT));
        }
        eliminate(self, JF_TWIST, columns, diagonal[JF_TWIST], prior.twist);
    }
}

/* Rounding can leave a wave that the trend mimics with a negative precision, so the ridge grows
 * until it outweighs that. */
static bool factor_season(const sweep *self, double *factor) {
    const size_t columns = self->mesh->columns;
    const size_t size = columns - 1;
    const double *products = self->form.products;
    const double *initial = self->mesh->products;
    double ridge = RIDGE * (initial[columns + 1] + initial[2 * columns + 2]);
    for (int attempt = 0; attempt < RIDGE_ATTEMPTS; attempt++) {
        ridge *= 10;
        for (size_t c = 0; c < size; c++)
            for (size_t d = c; d < size; d++)
                factor[c * size + d] = products[(c + 1) * columns + d + 1] + (c == d ? ridge : 0);
        jf_blas_begin();
        const int info = LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', (int)size, factor, (int)size);
        jf_blas_end();
        if (info == 0)
            return true;
    }
    return false;
}

/* Minimises what remains, a small dense form, over the season's coefficients. */
static jumpfit_status solve_season(sweep *self, double *season, double *factor) {
    const size_t size = self->mesh->columns - 1;
    const int order = (int)size;
    if (!factor_season(self, factor))
        return JF_FAIL(JUMPFIT_ERROR_NUMERIC, "a season of period %g cannot be told from the trend",
                       self->problem->period);
    memcpy(season, self->form.products + 1, size * sizeof *season);
    jf_blas_begin();
    cblas_dtrsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, order, factor, order, season,
                1);
    for (size_t c = 0; c < size; c++) {
        self->evidence.cost -= season[c] * season[c];
        self->evidence.log_det += 2 * log(factor[c * size + c]);
    }
    cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, order, factor, order, season,
                1);
    jf_blas_end();
    self->evidence.freedom -= (double)size;
    return JUMPFIT_OK;
}

static jumpfit_status factorise(sweep *self, double *season, double *season_factor) {
    const size_t columns = self->mesh->columns;
    self->determinant = 1;
    self->evidence.freedom = (double)self->mesh->samples;
    memcpy(self->form.products, self->mesh->products, columns * columns * sizeof(double));
    if (columns == 1) /* the usual case, compiled without loops over the columns */
        sweep_left(self, 1);
    else
        sweep_left(self, columns);
    self->evidence.log_det += log(self->determinant) + self->mesh->log_det;
    self->evidence.cost = self->form.products[0];
    if (columns > 1)
        JF_TRY(solve_season(self, season, season_factor));
    self->evidence.cost = jf_max(self->evidence.cost, 0) + DBL_EPSILON * self->magnitude;
    return JUMPFIT_OK;
}

jumpfit_status jf_solve_evidence(const jf_problem *problem, const jf_mesh *mesh,
                                 const jf_penalty *penalty, jf_evidence *evidence) {
    sweep self = {.problem = problem, .mesh = mesh, .penalty = penalty};
    double season[JF_MAX_COLUMNS];
    double factor[JF_MAX_COLUMNS * JF_MAX_COLUMNS];
    const jumpfit_status status = factorise(&self, season, factor);
    *evidence = self.evidence;
    return status;
}

/* Gives the unknown of the topmost elimination its mean and its covariance with the others. */
static void recover(sweep *self, int unknown, const double *season, jf_local_solution *local) {
    const size_t columns = self->mesh->columns;
    const elimination *step = &self->steps[--self->step_count];
    double *offsets = self->offsets + self->step_count * columns;
    for (size_t c = 1; c < columns; c++)
        offsets[0] -= season[c - 1] * offsets[c];
    for (size_t c = 0; c < columns; c++) {
        const double mean = offsets[c] - dot(step->gain, local->mean[c]);
        local->jump[c] = mean - local->mean[c][unknown];
        local->mean[c][unknown] = mean;
    }
    jf_vector shared;
    for (int i = 0; i < JF_UNKNOWNS; i++)
        shared[i] = -dot(step->gain, local->covariance[i]);
    const double variance = step->variance - dot(step->gain, shared);
    local->jump_variance = variance - 2 * shared[unknown] + local->covariance[unknown][unknown];
    shared[unknown] = variance;
    for (int i = 0; i < JF_UNKNOWNS; i++)
        local->covariance[unknown][i] = local->covariance[i][unknown] = shared[i];
}

static double leverage(const jf_interval *interval, const jf_local_solution *local) {
    double sum = 0;
    for (int i = 0; i < JF_UNKNOWNS; i++)
        for (int j = i; j < JF_UNKNOWNS; j++)
            sum += (i == j ? 1 : 2) * interval->normal[i][j] * local->covariance[i][j];
    return sum;
}

static void sweep_right(sweep *self, jf_solution_sink sink, void *context, jf_solution *solution) {
    const jf_mesh *mesh = self->mesh;
    jf_local_solution local = {0};
    double penalty = 0;
    size_t pieces = 0;
    solution->parameters = (double)mesh->columns - 1;
    for (size_t k = 0; k < mesh->count; k++) {
        const jf_interval *interval = &mesh->intervals[k];
        if (k > 0) {
            const transition step = transition_of(interval - 1);
            map_both_sides(push_forward, &step, local.covariance);
            for (size_t c = 0; c < mesh->columns; c++)
                push_forward(&step, local.mean[c]);
            local.mean[0][JF_LEVEL] += interval[-1].base - interval->base;
        }
        /* The level comes last, so that the jump which `local` records is the level's. */
        for (int unknown = JF_TWIST; unknown >= JF_LEVEL; unknown--)
            if (is_new(self->problem, interval, unknown))
                recover(self, unknown, solution->season, &local);
        pieces += interval->start.level;
        const roughness rough = roughness_of(self, k, pieces - 1);
        const double *a = local.mean[0];
        local.penalty =
            a[2] * (rough.bend * a[2] + 2 * rough.cross * a[3]) + rough.twist * a[3] * a[3];
        local.leverage = leverage(interval, &local);
        penalty += local.penalty;
        solution->parameters += local.leverage;
        sink(k, &local, context);
    }
    solution->squared_error = jf_max(self->evidence.cost - penalty, 0);
}

jumpfit_status jf_solve(const jf_problem *problem, const jf_mesh *mesh, const jf_penalty *penalty,
                        jf_solution_sink sink, void *context, jf_solution *solution) {
    const size_t most_steps = mesh->count + 3 * (problem->break_count + 1);
    jf_pool scratch = {0};
    sweep self = {.problem = problem, .mesh = mesh, .penalty = penalty};
    self.steps = JF_NEW(&scratch, elimination, most_steps);
    self.offsets = JF_NEW(&scratch, double, most_steps * mesh->columns);
    const jumpfit_status status = self.steps && self.offsets
                                      ? factorise(&self, solution->season, solution->season_factor)
                                      : JF_OUT_OF_MEMORY;
    if (status == JUMPFIT_OK)
        sweep_right(&self, sink, context, solution);
    jf_pool_free(&scratch);
    return status;
}
