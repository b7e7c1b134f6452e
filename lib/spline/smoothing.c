#include "spline/smoothing.h"

#include "core/options.h"
#include "core/order.h"
#include "core/status.h"

#include <float.h>
#include <jumpfit/series.h>
#include <math.h>

/* With length b, the penalty is density * integral of (b^6 f'''^2 + BENDING b^4 f''^2). The third
 * derivative leaves peaks their height; the second calms the ends and leaves only lines free. */
#define BENDING 0.1
/* Knots this many lengths apart cost no accuracy. */
#define KNOT_SPACING 1.0
/* Sixth powers of lengths must not underflow. */
#define SHORTEST_IN_UNITS 1e-30
#define LONGEST_IN_UNITS 4.0

enum {
    BLOCKS = 31,
    FIRST_INTERVALS = 32,
    FIRST_SAMPLES_PER_INTERVAL = 128,
    REFINEMENT = 4,
    LONG_SERIES = 50000
};

/* The median width of blocks of equally many samples ignores both gaps and clumps. */
static double typical_extent(const jf_problem *problem) {
    const size_t gaps = problem->count - 1;
    const size_t blocks = jf_min_size(BLOCKS, gaps / 4);
    double widths[BLOCKS];
    size_t open = 0;
    for (size_t k = 0; k < blocks; k++) {
        widths[open] = problem->x[(k + 1) * gaps / blocks] - problem->x[k * gaps / blocks];
        open += widths[open] > 0;
    }
    return jf_median(widths, open) * (double)open;
}

jumpfit_status jf_measure_sampling(const jf_problem *problem, jf_sampling *sampling) {
    double closest = INFINITY;
    double total = jf_problem_precision(problem, 0);
    size_t distinct = 1;
    for (size_t i = 1; i < problem->count; i++) {
        const double gap = problem->x[i] - problem->x[i - 1];
        closest = jf_min(gap > 0 ? gap : INFINITY, closest);
        distinct += gap > 0;
        total += jf_problem_precision(problem, i);
    }
    const double extent = typical_extent(problem);
    if (extent / problem->unit < 1e6 * SHORTEST_IN_UNITS)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT,
                       "x is too uneven to fit: it spans %g, but most samples lie within %g",
                       problem->x[problem->count - 1] - problem->x[0], extent);
    const double whitened = total * (1 - problem->correlation) / (1 + problem->correlation);
    *sampling = (jf_sampling){extent, closest, whitened / (extent / problem->unit), distinct};
    return JUMPFIT_OK;
}

/* Below this the spline already passes through every sample. */
static double shortest_length(const jf_problem *problem, const jf_sampling *sampling) {
    return jf_max(sampling->closest / 16, jf_max(SHORTEST_IN_UNITS * problem->unit, DBL_TRUE_MIN));
}

static jf_penalty penalty_for(const jf_problem *problem, const jf_sampling *sampling,
                              double length) {
    const double b = jf_min(length / problem->unit, 1e6);
    const double fourth = sampling->density * b * b * b * b;
    return (jf_penalty){.bending = BENDING * fourth, .twisting = fourth * b * b};
}

jumpfit_status jf_apply_smoothing(const jf_problem *problem, const jf_sampling *sampling,
                                  double length, jf_penalty *penalty, jf_mesh *mesh) {
    length = jf_max(length, shortest_length(problem, sampling));
    *penalty = penalty_for(problem, sampling, length);
    const double spacing = jf_min(KNOT_SPACING * length, problem->unit / 7.3);
    return jf_mesh_spaced(problem, problem->degree == 3 ? spacing : INFINITY, mesh);
}

typedef struct trial {
    double length;
    double score;    /* -2 log of the restricted likelihood, up to a constant */
    double variance; /* of the noise, as this fit sees it */
} trial;

typedef struct search {
    const jf_problem *problem;
    const jf_sampling *sampling;
    jf_noise_hint noise;
    jf_mesh mesh;
    trial best;
} search;

static jumpfit_status try_length(const search *self, double length, trial *result) {
    const jf_penalty penalty = penalty_for(self->problem, self->sampling, length);
    jf_evidence evidence;
    JF_TRY(jf_solve_evidence(self->problem, &self->mesh, &penalty, &evidence));
    const double cost = evidence.cost + DBL_MIN;
    const double freedom = jf_max(evidence.freedom, 1);
    const double misfit = self->noise.known
                              ? cost / jf_max(self->noise.level * self->noise.level, 1e-200)
                              : freedom * log(cost);
    *result = (trial){length, misfit + evidence.log_det, cost / freedom};
    return JUMPFIT_OK;
}

/* Moves `middle` to the lowest point of the parabola through it and its neighbours, which are a
 * factor of `ratio` shorter and longer. */
static double vertex(trial shorter, trial middle, trial longer, double ratio) {
    const double curvature = shorter.score - 2 * middle.score + longer.score;
    if (!(curvature > 0))
        return middle.length;
    const double shift = (shorter.score - longer.score) / (2 * curvature);
    return middle.length * pow(ratio, jf_max(-1, jf_min(shift, 1)));
}

/* Doubles the length from `shortest` until it passes `longest`, then closes in on the best. */
static jumpfit_status search_mesh(const search *self, double shortest, double longest,
                                  trial *best) {
    trial shorter = {0};
    trial longer = {0};
    trial previous = {0};
    *best = (trial){.length = shortest, .score = INFINITY};
    for (int doublings = 0; previous.length < longest; doublings++) {
        trial current;
        JF_TRY(try_length(self, ldexp(shortest, doublings), &current));
        if (current.score < best->score) {
            shorter = previous;
            *best = current;
            longer.length = 0;
        } else if (longer.length == 0) {
            longer = current;
        }
        previous = current;
    }
    if (shorter.length == 0 || longer.length == 0)
        return JUMPFIT_OK;
    const double ratio = 1.2;
    const double guess = vertex(shorter, *best, longer, 2);
    JF_TRY(try_length(self, guess / ratio, &shorter));
    JF_TRY(try_length(self, guess, best));
    JF_TRY(try_length(self, guess * ratio, &longer));
    best->length = vertex(shorter, *best, longer, ratio);
    return JUMPFIT_OK;
}

/* Detail finer than the knots looks like noise, so more noise than expected calls for more knots,
 * as does a length that they barely resolve. */
static bool wants_finer_knots(const search *self, double spacing, double gain) {
    const bool saturated =
        self->mesh.saturated ||
        (double)self->mesh.count > 0.7 * (double)self->sampling->distinct;
    if (self->best.length < spacing)
        return !saturated || gain > 2;
    const double expected = self->noise.level * self->noise.level;
    const double margin = 1.15 + 3 / sqrt((double)self->mesh.samples);
    return !saturated && self->best.variance > margin * expected;
}

/* Searches on few knots first, and on more only where the data call for them. */
static jumpfit_status search_meshes(search *self, const jumpfit_options *options) {
    const jf_problem *problem = self->problem;
    const double finest = shortest_length(problem, self->sampling);
    const size_t intervals =
        jf_max_size(FIRST_INTERVALS, self->sampling->distinct / FIRST_SAMPLES_PER_INTERVAL);
    /* Not a whole share of the extent, so that rounding cannot move a knot on an even grid. */
    double spacing = jf_max(self->sampling->extent / ((double)intervals * 1.0137), finest);
    double longest = LONGEST_IN_UNITS * problem->unit;
    for (int round = 1;; round++) {
        JF_TRY(jf_mesh_spaced(problem, spacing, &self->mesh));
        trial found;
        JF_TRY(search_mesh(self, jf_max(spacing / 2, finest), longest, &found));
        const double gain = self->best.score - found.score;
        if (round == 1 || gain > 0 || self->best.length < REFINEMENT * spacing)
            self->best = found;
        if (problem->count >= LONG_SERIES)
            JF_TRY(jf_report_progress(options, round / (round + 1.0), NAN));
        if (spacing <= 2 * finest || !wants_finer_knots(self, spacing, gain))
            return JUMPFIT_OK;
        longest = 1.9 * spacing;
        spacing /= REFINEMENT;
    }
}

jumpfit_status jf_choose_smoothing(const jf_problem *problem, const jf_sampling *sampling,
                                   jf_noise_hint noise, const jumpfit_options *options,
                                   double *length) {
    search self = {.problem = problem, .sampling = sampling, .noise = noise};
    self.best.score = INFINITY;
    const jumpfit_status status = search_meshes(&self, options);
    jf_pool_free(&self.mesh.pool);
    *length = jf_min(self.best.length, JUMPFIT_MAX_MAGNITUDE);
    return status;
}
