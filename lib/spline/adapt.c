/* At the best smoothing, the penalty paid equals the noise variance times the number of parameters
 * that the data determine (MacKay's condition). Where the curve pays more than that locally the
 * length shrinks, and where it pays less the length grows, for a few rounds. */
#include "spline/adapt.h"

#include "core/options.h"
#include "core/order.h"
#include "core/status.h"

#include <math.h>
#include <string.h>

/* The local sums fade over this many parameters, and start from this many in balance. */
#define REACH 2.0
#define BALANCED 0.3
/* The penalty grows as the sixth power of the length; steps twice that large converge sooner. */
#define EXPONENT 0.33
/* In -2 log probability: what a varying stretch must gain, in all and per parameter. */
#define PRICE 8.0
#define PRICE_PER_PARAMETER 0.3
/* A curve that uses this share of the samples as parameters has no noise left to smooth. */
#define INTERPOLATING 0.6

enum { ROUNDS = 6, SPOT_STEPS = 16 };

typedef struct usage {
    double paid;       /* penalty over noise variance */
    double parameters; /* penalised ones that the data determine */
} usage;

/* One round's stretch, and what the fit under it shows. */
typedef struct round_state {
    jf_pool pool;
    jf_stretch stretch;
    jf_penalty penalty;
    jf_mesh mesh;
    jf_smoothing scored;
    usage *usages;
    double parameters;
} round_state;

static void release(round_state *round) {
    jf_pool_free(&round->pool);
    jf_pool_free(&round->mesh.pool);
}

static void note_usage(size_t k, const jf_local_solution *local, void *context) {
    round_state *round = context;
    const jf_break start = round->mesh.intervals[k].start;
    round->usages[k] = (usage){local->penalty / round->scored.variance,
                               jf_max(local->leverage - (start.level + start.shape) / 2.0, 0)};
    round->parameters += round->usages[k].parameters;
}

static jumpfit_status measure_usage(const jf_problem *problem, round_state *round) {
    round->usages = JF_NEW(&round->pool, usage, round->mesh.count);
    if (!round->usages)
        return JF_OUT_OF_MEMORY;
    JF_TRY(jf_score_smoothing(problem, &round->mesh, &round->penalty, &round->scored));
    if (problem->noise_is_known)
        round->scored.variance = jf_max(problem->noise * problem->noise, 1e-200);
    double season[JF_MAX_COLUMNS];
    double factor[JF_MAX_COLUMNS * JF_MAX_COLUMNS];
    return jf_solve(problem, &round->mesh, &round->penalty, note_usage, round,
                    &(jf_solution){.season = season, .season_factor = factor});
}

static usage faded_sum(usage carried, usage own) {
    const double kept = 1 / (1 + own.parameters / REACH);
    return (usage){kept * (carried.paid + own.paid), kept * (carried.parameters + own.parameters)};
}

/* Fills next->stretch, a step per interval. `promise` is about what it would gain in score. */
static jumpfit_status propose(const jf_problem *problem, double length, const round_state *round,
                              round_state *next, double *promise) {
    const size_t count = round->mesh.count;
    double *starts = JF_NEW(&next->pool, double, 2 * count);
    usage *before = JF_NEW(&next->pool, usage, count);
    if (!starts || !before)
        return JF_OUT_OF_MEMORY;
    double *factors = starts + count;
    for (size_t k = 1; k < count; k++)
        before[k] = faded_sum(before[k - 1], round->usages[k - 1]);
    const double least = jf_shortest_length(problem) / length;
    usage after = {0};
    *promise = 0;
    for (size_t k = count; k-- > 0;) {
        const usage own = round->usages[k];
        const double log_ratio =
            log((before[k].paid + own.paid + after.paid + BALANCED) /
                (before[k].parameters + own.parameters + after.parameters + BALANCED));
        const double factor = round->mesh.intervals[k].stretch * exp(-EXPONENT * log_ratio);
        starts[k] = jf_mesh_knot(&round->mesh, k);
        factors[k] = jf_max(factor, least);
        *promise += own.paid * (1 - exp(-log_ratio)) - own.parameters * log_ratio;
        after = faded_sum(after, own);
    }
    next->stretch = (jf_stretch){count, starts, factors};
    return JUMPFIT_OK;
}

/* A peak narrower than the knots leaves no trace in the usage, so the known spots get a round of
 * their own. Away from a spot the length grows with the distance, which leads the knots in. */
static jumpfit_status propose_spots(const jf_problem *problem, double length, round_state *next) {
    const size_t most = problem->spot_count * (2 * SPOT_STEPS + 2) + 1;
    double *starts = JF_NEW(&next->pool, double, 2 * most);
    if (!starts)
        return JF_OUT_OF_MEMORY;
    double *factors = starts + most;
    size_t count = 1;
    starts[0] = problem->x[0];
    factors[0] = 1;
    for (size_t k = 0; k < problem->spot_count; k++) {
        const jf_rough_spot *spot = &problem->spots[k];
        const double shortest = jf_max(spot->length, jf_shortest_length(problem));
        const double before = k > 0 ? spot[-1].to / 2 + spot->from / 2 : starts[0];
        const double after =
            k + 1 < problem->spot_count ? spot->to / 2 + spot[1].from / 2 : INFINITY;
        for (int step = -SPOT_STEPS; step <= SPOT_STEPS + 1; step++) {
            const double local = ldexp(shortest, step < 0 ? -step - 1 : step - 1);
            const double start = step <= 0 ? jf_max(spot->from - (step < 0 ? 4 * local : 0), before)
                                           : spot->to + (step > 1 ? 2 * local : 0);
            if (start >= after)
                break;
            count -= start <= starts[count - 1];
            starts[count] = start;
            factors[count++] = step > SPOT_STEPS ? 1 : jf_min(jf_max(local, shortest) / length, 1);
        }
    }
    next->stretch = (jf_stretch){count, starts, factors};
    return JUMPFIT_OK;
}

static double price_of(const round_state *round) {
    return PRICE + PRICE_PER_PARAMETER * round->parameters;
}

typedef enum proposal { FROM_SPOTS, FIRST_FROM_USAGE, FROM_USAGE } proposal;

/* Replaces `round` by the next if that is better, and otherwise sets `settled`. */
static jumpfit_status advance(const jf_problem *problem, double length, proposal kind,
                              round_state *round, bool *settled) {
    round_state next = {0};
    double promise = 0;
    jumpfit_status status = kind == FROM_SPOTS ? propose_spots(problem, length, &next)
                                               : propose(problem, length, round, &next, &promise);
    *settled = true;
    if (status == JUMPFIT_OK && (kind != FIRST_FROM_USAGE || promise > price_of(round) / 2)) {
        if (kind != FROM_SPOTS)
            jf_pool_free(&round->mesh.pool);
        status = jf_apply_smoothing(problem, length, &next.stretch, &next.penalty, &next.mesh);
        if (status == JUMPFIT_OK)
            status = measure_usage(problem, &next);
        *settled = status != JUMPFIT_OK || !(next.scored.score < round->scored.score - 0.5);
    }
    release(*settled ? &next : round);
    if (!*settled)
        *round = next;
    return status;
}

static jumpfit_status adapt(const jf_problem *problem, double length,
                            const jumpfit_options *options, jf_pool *pool, round_state *round,
                            jf_stretch *stretch) {
    JF_TRY(measure_usage(problem, round));
    const double plain_score = round->scored.score;
    bool settled = false;
    if (problem->spot_count > 0 && stretch->blocks == 0)
        JF_TRY(advance(problem, length, FROM_SPOTS, round, &settled));
    settled = round->parameters > INTERPOLATING * (double)round->mesh.samples;
    for (int k = 0; k < ROUNDS && !settled; k++) {
        JF_TRY(advance(problem, length, k == 0 ? FIRST_FROM_USAGE : FROM_USAGE, round, &settled));
        if (problem->count >= JF_LONG_PROBLEM)
            JF_TRY(jf_report_progress(options, (double)k / ROUNDS, NAN));
    }
    if (plain_score == round->scored.score && round->mesh.pool.newest)
        return JUMPFIT_OK;
    if (plain_score - round->scored.score > price_of(round)) {
        const size_t blocks = round->stretch.blocks;
        double *kept = JF_NEW(pool, double, 2 * blocks);
        if (!kept)
            return JF_OUT_OF_MEMORY;
        memcpy(kept, round->stretch.starts, blocks * sizeof *kept);
        memcpy(kept + blocks, round->stretch.factors, blocks * sizeof *kept);
        *stretch = (jf_stretch){blocks, kept, kept + blocks};
    }
    return jf_apply_smoothing(problem, length, stretch, &round->penalty, &round->mesh);
}

jumpfit_status jf_adapt_stretch(const jf_problem *problem, double length,
                                const jumpfit_options *options, jf_pool *pool, jf_stretch *stretch,
                                jf_penalty *penalty, jf_mesh *mesh) {
    round_state round = {0};
    jumpfit_status status =
        jf_apply_smoothing(problem, length, stretch, &round.penalty, &round.mesh);
    if (status == JUMPFIT_OK && problem->degree == 3)
        status = adapt(problem, length, options, pool, &round, stretch);
    *penalty = round.penalty;
    *mesh = round.mesh;
    jf_pool_free(&round.pool);
    return status;
}
