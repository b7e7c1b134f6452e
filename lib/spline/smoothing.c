#include "spline/smoothing.h"

#include "core/options.h"
#include "core/order.h"
#include "core/status.h"

#include <float.h>
#include <jumpfit/series.h>
#include <math.h>

/* With length b, the penalty is density * integral of (b^6 f'''^2 + BENDING b^4 f''^2). The third
 * derivative leaves peaks their height; the second calms the ends and leaves only lines free. */
#define BENDING 0.02
/* Knots this many lengths apart cost no accuracy. */
#define KNOT_SPACING 1.25
#define LONGEST_IN_UNITS 8.0
/* Keeps spacings off whole multiples of an even grid, where rounding would decide the knots. */
#define OFF_GRID 1.0137

enum {
    FEWEST_INTERVALS = 8,
    FIRST_INTERVALS = 32,
    FIRST_SAMPLES_PER_INTERVAL = 200,
    REFINEMENT = 4,
    LONG_SERIES = 50000
};

static const jf_stretch no_stretch = {0};

/* One way to turn lengths into penalties, and the knots that it is being tried on. */
typedef struct smoother {
    const jf_problem *problem;
    const jf_stretch *stretch;
    double density;  /* whitened precision per unit */
    double shortest; /* below this length the spline already passes through every sample */
    jf_mesh mesh;
} smoother;

typedef struct trial {
    double length;
    double score;    /* -2 log of the restricted likelihood, up to a constant */
    double variance; /* of the noise, as this fit sees it */
} trial;

static smoother smoother_for(const jf_problem *problem, const jf_stretch *stretch) {
    const jf_sampling *sampling = &problem->sampling;
    const double whitened =
        sampling->total_precision * (1 - problem->correlation) / (1 + problem->correlation);
    double least = 1;
    for (size_t k = 0; k < stretch->blocks; k++)
        least = jf_min(stretch->factors[k], least);
    const double shortest = jf_max(sampling->closest / 16, JF_SHORTEST_LENGTH * problem->unit);
    return (smoother){.problem = problem,
                      .stretch = stretch,
                      .density = whitened / (sampling->extent / problem->unit),
                      .shortest = jf_max(shortest / least, DBL_TRUE_MIN)};
}

static jf_penalty penalty_for(const smoother *self, double length) {
    const double b = jf_min(length / self->problem->unit, 1e6);
    const double fourth = self->density * b * b * b * b;
    return (jf_penalty){.bending = BENDING * fourth, .twisting = fourth * b * b};
}

static jumpfit_status try_length(const smoother *self, double length, trial *result) {
    const jf_problem *problem = self->problem;
    const jf_penalty penalty = penalty_for(self, length);
    jf_evidence evidence;
    JF_TRY(jf_solve_evidence(problem, &self->mesh, &penalty, &evidence));
    const double cost = evidence.cost + DBL_MIN;
    const double freedom = jf_max(evidence.freedom, 1);
    const double misfit = problem->noise_is_known
                              ? cost / jf_max(problem->noise * problem->noise, 1e-200)
                              : freedom * log(cost);
    *result = (trial){length, misfit + evidence.log_det, cost / freedom};
    return JUMPFIT_OK;
}

/* The length at the lowest point of the parabola through three trials a factor of `ratio` apart. */
static double vertex(trial shorter, trial middle, trial longer, double ratio) {
    const double curvature = shorter.score - 2 * middle.score + longer.score;
    if (!(curvature > 0))
        return middle.length;
    const double shift = (shorter.score - longer.score) / (2 * curvature);
    return middle.length * pow(ratio, jf_max(-1, jf_min(shift, 1)));
}

/* Doubles the length from `shortest` until it passes `longest`, then closes in on the best. */
static jumpfit_status search_mesh(const smoother *self, double shortest, double longest,
                                  trial *best) {
    trial shorter = {0};
    trial longer = {0};
    trial previous = {0};
    /* Structure that longer lengths miss by this much, still longer ones cannot win back. */
    const double hopeless = 40 + 0.02 * (double)self->mesh.samples;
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
        if (current.score > best->score + hopeless)
            break;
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
static bool wants_finer_knots(const smoother *self, trial best, double spacing, double gain) {
    const jf_problem *problem = self->problem;
    const bool saturated = self->mesh.saturated ||
                           (double)self->mesh.count > 0.7 * (double)problem->sampling.distinct;
    if (spacing <= 2 * self->shortest)
        return false;
    if (best.length * KNOT_SPACING < spacing)
        return !saturated || gain > 2;
    const double margin = 1.15 + 3 / sqrt((double)self->mesh.samples);
    return !saturated && best.variance > margin * problem->noise * problem->noise;
}

/* Searches on few knots first, and on more only where the data call for them. */
static jumpfit_status search_meshes(smoother *self, const jumpfit_options *options, double done,
                                    trial *best) {
    const jf_problem *problem = self->problem;
    const size_t intervals =
        jf_max_size(FIRST_INTERVALS, problem->sampling.distinct / FIRST_SAMPLES_PER_INTERVAL);
    double spacing =
        jf_max(problem->sampling.extent / ((double)intervals * OFF_GRID), self->shortest);
    double longest = LONGEST_IN_UNITS * problem->unit;
    *best = (trial){.score = INFINITY};
    for (int round = 1;; round++) {
        JF_TRY(jf_mesh_spaced(problem, spacing, self->stretch, &self->mesh));
        trial found;
        JF_TRY(search_mesh(self, jf_max(spacing / 2, self->shortest), longest, &found));
        const double gain = best->score - found.score;
        if (gain > 0 || best->length < REFINEMENT * spacing)
            *best = found;
        if (problem->count >= LONG_SERIES)
            JF_TRY(jf_report_progress(options, done + round / (2 * round + 2.0), NAN));
        if (!wants_finer_knots(self, *best, spacing, gain))
            return JUMPFIT_OK;
        longest = 1.9 * spacing;
        spacing /= REFINEMENT;
    }
}

/* Lays the final knots for a length. Scoring them costs a sweep, so it is optional. */
static jumpfit_status settle(smoother *self, double length, bool scored, trial *result) {
    const jf_problem *problem = self->problem;
    *result = (trial){.length = jf_max(length, self->shortest)};
    const double widest = problem->sampling.extent / (FEWEST_INTERVALS * OFF_GRID);
    const double spacing =
        problem->degree == 3 ? jf_min(KNOT_SPACING * result->length, widest) : INFINITY;
    JF_TRY(jf_mesh_spaced(problem, spacing, self->stretch, &self->mesh));
    return scored ? try_length(self, result->length, result) : JUMPFIT_OK;
}

static jumpfit_status search(const jf_problem *problem, const jf_stretch *stretch,
                             const jumpfit_options *options, trial *best) {
    smoother self = smoother_for(problem, stretch);
    const jumpfit_status status = problem->degree == 3 ? search_meshes(&self, options, stretch->blocks ? 0.5 : 0, best) : settle(&self, problem->unit, true, best);
    jf_pool_free(&self.mesh.pool);
    return status;
}

jumpfit_status jf_choose_smoothing(const jf_problem *problem, const jumpfit_options *options, jf_smoothing *chosen) {
    trial plain;
    trial stretched = {.score = INFINITY};
    JF_TRY(search(problem, &no_stretch, options, &plain));
    if (problem->degree == 3 && problem->sampling.stretch.blocks > 0)
        JF_TRY(search(problem, &problem->sampling.stretch, options, &stretched));
    const trial best = stretched.score < plain.score ? stretched : plain;
    *chosen = (jf_smoothing){jf_min(best.length, JUMPFIT_MAX_MAGNITUDE), best.score};
    return JUMPFIT_OK;
}

jumpfit_status jf_apply_smoothing(const jf_problem *problem, double length, jf_penalty *penalty,
                                  jf_mesh *mesh) {
    const bool uneven = problem->degree == 3 && problem->sampling.stretch.blocks > 0;
    smoother rivals[2] = {smoother_for(problem, &no_stretch),
                          smoother_for(problem, &problem->sampling.stretch)};
    trial trials[2] = {{0}};
    jumpfit_status status = settle(&rivals[0], length, uneven, &trials[0]);
    if (status == JUMPFIT_OK && uneven)
        status = settle(&rivals[1], length, uneven, &trials[1]);
    const int winner = trials[1].score < trials[0].score;
    *penalty = penalty_for(&rivals[winner], trials[winner].length);
    *mesh = rivals[winner].mesh;
    jf_pool_free(&rivals[!winner].mesh.pool);
    return status;
}
