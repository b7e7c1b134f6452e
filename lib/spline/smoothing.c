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
/* The score that a free curvature at the jumps must gain: Akaike's price of a parameter. */
#define FREE_BEND_PRICE 2.0
/* Keeps spacings off whole multiples of an even grid, where rounding would decide the knots. */
#define OFF_GRID 1.0137

enum {
    FEWEST_INTERVALS = 8,
    FIRST_INTERVALS = 32,
    FIRST_SAMPLES_PER_INTERVAL = 200,
    REFINEMENT = 4
};

/* One search: its stretch, and the knots that it has come to. */
typedef struct smoother {
    const jf_problem *problem;
    jf_stretch stretch;
    double shortest;
    jf_mesh mesh;
} smoother;

jf_stretch jf_smoothing_stretch(const jf_problem *problem, bool follows_spacing) {
    const jf_sampling *sampling = &problem->sampling;
    return (jf_stretch){follows_spacing ? sampling->blocks : 0, sampling->starts,
                        sampling->factors};
}

double jf_shortest_length(const jf_problem *problem) {
    const double representable = jf_max(JF_SHORTEST_LENGTH * problem->unit, DBL_TRUE_MIN);
    return jf_max(problem->sampling.closest / 16, representable);
}

static double shortest_before_stretch(const jf_problem *problem, const jf_stretch *stretch) {
    double least = 1;
    for (size_t k = 0; k < stretch->blocks; k++)
        least = jf_min(stretch->factors[k], least);
    return jf_shortest_length(problem) / least;
}

static jf_penalty penalty_for(const jf_problem *problem, double length) {
    const double whitened =
        problem->sampling.total_precision * (1 - problem->correlation) / (1 + problem->correlation);
    const double density = whitened / (problem->sampling.extent / problem->unit);
    const double b = jf_min(length / problem->unit, 1e6);
    const double fourth = density * b * b * b * b;
    return (jf_penalty){.bending = BENDING * fourth, .twisting = fourth * b * b};
}

jumpfit_status jf_apply_smoothing(const jf_problem *problem, double length,
                                  const jf_stretch *stretch, jf_penalty *penalty, jf_mesh *mesh) {
    length = jf_max(length, shortest_before_stretch(problem, stretch));
    *penalty = penalty_for(problem, length);
    const double widest = problem->sampling.extent / (FEWEST_INTERVALS * OFF_GRID);
    const double spacing = problem->degree == 3 ? jf_min(KNOT_SPACING * length, widest) : INFINITY;
    return jf_mesh_spaced(problem, spacing, stretch, mesh);
}

jumpfit_status jf_score_smoothing(const jf_problem *problem, const jf_mesh *mesh,
                                  const jf_penalty *penalty, jf_smoothing *result) {
    jf_evidence evidence;
    JF_TRY(jf_solve_evidence(problem, mesh, penalty, &evidence));
    const double cost = evidence.cost + DBL_MIN;
    const double freedom = jf_max(evidence.freedom, 1);
    const double misfit = problem->noise_is_known
                              ? cost / jf_max(problem->noise * problem->noise, 1e-200)
                              : freedom * log(cost);
    result->score = misfit + evidence.log_det;
    result->variance = cost / freedom;
    return JUMPFIT_OK;
}

static jumpfit_status try_length(const smoother *self, double length, jf_smoothing *result) {
    const jf_penalty penalty = penalty_for(self->problem, length);
    *result = (jf_smoothing){.length = length, .follows_spacing = self->stretch.blocks > 0};
    return jf_score_smoothing(self->problem, &self->mesh, &penalty, result);
}

/* The length at the lowest point of the parabola through three trials a factor of `ratio` apart. */
static double vertex(jf_smoothing shorter, jf_smoothing middle, jf_smoothing longer, double ratio) {
    const double curvature = shorter.score - 2 * middle.score + longer.score;
    if (!(curvature > 0))
        return middle.length;
    const double shift = (shorter.score - longer.score) / (2 * curvature);
    return middle.length * pow(ratio, jf_max(-1, jf_min(shift, 1)));
}

/* Doubles the length from `shortest` until it passes `longest`, then closes in on the best. */
static jumpfit_status search_mesh(const smoother *self, double shortest, double longest,
                                  jf_smoothing *best) {
    jf_smoothing shorter = {0};
    jf_smoothing longer = {0};
    jf_smoothing previous = {0};
    /* Structure that longer lengths miss by this much, still longer ones cannot win back. */
    const double hopeless = 40 + 0.02 * (double)self->mesh.samples;
    *best = (jf_smoothing){.length = shortest, .score = INFINITY};
    for (int doublings = 0; previous.length < longest; doublings++) {
        jf_smoothing current;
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
static bool wants_finer_knots(const smoother *self, jf_smoothing best, double spacing,
                              double gain) {
    const jf_problem *problem = self->problem;
    const bool saturated =
        self->mesh.saturated || (double)self->mesh.count > 0.7 * (double)problem->sampling.distinct;
    if (spacing <= 2 * self->shortest)
        return false;
    if (best.length * KNOT_SPACING < spacing)
        return !saturated || gain > 2;
    const double margin = 1.15 + 3 / sqrt((double)self->mesh.samples);
    return !saturated && best.variance > margin * problem->noise * problem->noise;
}

/* A shift of the level leaves the curvature as it was; a change of regime need not. */
static jumpfit_status weigh_bends(const smoother *self, jf_smoothing *best) {
    jf_problem bending = *self->problem;
    bending.bends_at_jumps = true;
    const jf_penalty penalty = penalty_for(&bending, best->length);
    jf_smoothing tied;
    jf_smoothing loose;
    JF_TRY(jf_score_smoothing(self->problem, &self->mesh, &penalty, &tied));
    JF_TRY(jf_score_smoothing(&bending, &self->mesh, &penalty, &loose));
    best->bends_at_jumps = loose.score + FREE_BEND_PRICE < tied.score;
    return JUMPFIT_OK;
}

/* Searches on few knots first, and on more only where the data call for them. */
static jumpfit_status search_meshes(smoother *self, const jumpfit_options *options,
                                    jf_smoothing *best) {
    const jf_problem *problem = self->problem;
    const size_t intervals =
        jf_max_size(FIRST_INTERVALS, problem->sampling.distinct / FIRST_SAMPLES_PER_INTERVAL);
    double spacing =
        jf_max(problem->sampling.extent / ((double)intervals * OFF_GRID), self->shortest);
    double longest = LONGEST_IN_UNITS * problem->unit;
    const double done = self->stretch.blocks > 0 ? 0.5 : 0; /* that search comes second */
    *best = (jf_smoothing){.score = INFINITY};
    for (int round = 1;; round++) {
        JF_TRY(jf_mesh_spaced(problem, spacing, &self->stretch, &self->mesh));
        jf_smoothing found;
        JF_TRY(search_mesh(self, jf_max(spacing / 2, self->shortest), longest, &found));
        const double gain = best->score - found.score;
        if (gain > 0 || best->length < REFINEMENT * spacing)
            *best = found;
        if (problem->count >= JF_LONG_PROBLEM)
            JF_TRY(jf_report_progress(options, done + round / (2 * round + 2.0), NAN));
        if (!wants_finer_knots(self, *best, spacing, gain))
            return problem->break_count > 0 ? weigh_bends(self, best) : JUMPFIT_OK;
        longest = 1.9 * spacing;
        spacing /= REFINEMENT;
    }
}

/* A flat or linear trend has no smoothing to choose, only a score. */
static jumpfit_status score_rigid(smoother *self, jf_smoothing *result) {
    JF_TRY(jf_mesh_spaced(self->problem, INFINITY, &self->stretch, &self->mesh));
    return try_length(self, self->problem->unit, result);
}

static jumpfit_status search(const jf_problem *problem, bool follows_spacing,
                             const jumpfit_options *options, jf_smoothing *best) {
    smoother self = {.problem = problem, .stretch = jf_smoothing_stretch(problem, follows_spacing)};
    self.shortest = shortest_before_stretch(problem, &self.stretch);
    const jumpfit_status status =
        problem->degree == 3 ? search_meshes(&self, options, best) : score_rigid(&self, best);
    jf_pool_free(&self.mesh.pool);
    return status;
}

jumpfit_status jf_choose_smoothing(const jf_problem *problem, const jumpfit_options *options,
                                   jf_smoothing *chosen) {
    JF_TRY(search(problem, false, options, chosen));
    if (problem->degree == 3 && problem->sampling.blocks > 0) {
        jf_smoothing stretched;
        JF_TRY(search(problem, true, options, &stretched));
        if (stretched.score < chosen->score)
            *chosen = stretched;
    }
    chosen->length = jf_min(chosen->length, JUMPFIT_MAX_MAGNITUDE);
    return JUMPFIT_OK;
}
