#include "scan/model/dynamics.h"

#include "core/cpu.h"
#include "core/order.h"

#include <math.h>
#include <string.h>

/* The AR(1) coefficient is memories[memory], and its variance 3^share times the white noise's. */
static const double memories[] = {0.3, 0.45, 0.6, 0.72, 0.82, 0.9, 0.96, 0.99, 0.998};
enum { MEMORY_COUNT = sizeof memories / sizeof *memories, MIN_SHARE = -3, MAX_SHARE = 6 };

/* Correlation is local, so on a long series a few stretches settle it. */
enum { STRETCHES = 4, STRETCH = 512, MAX_MOVES = 12 };

/* -log prior, against white noise around a straight line or a very smooth curve. */
#define CORRELATION_PRICE 2.5
#define CURVE_PRICE 1.0

/* When a slope competes with a flat trend, its prior rise over the series, in noise deviations. */
#define TYPICAL_RISE 10.0

/* A stiffer curve gains nothing from a walking curvature. */
#define CURVED_FROM (-6.0)

/* The resolution of the roughness, in decades. */
#define FINE_STRIDE 0.45

/* A spline of roughness q averages over q^(-1/4) samples. */
double jf_stiffest(const jf_track *track) { return -4 * log10(2 * (double)track->count); }

static double drift_share(const jf_dynamics *dynamics) {
    return dynamics->form == JF_CORRELATED ? 1 / (1 + pow(3, -dynamics->share)) : 0;
}

jf_rates jf_dynamics_rates(const jf_dynamics *dynamics) {
    const double share = drift_share(dynamics);
    /* A walk of the k-th derivative that averages over b samples has roughness b^(-2k - 2). */
    const bool curved = dynamics->form == JF_CURVED;
    const double per_reach = exp(M_LN10 * dynamics->log_rough / 4);
    const double squared = per_reach * per_reach;
    const double rough =
        dynamics->flat ? 0 : dynamics->level * squared * squared * (curved ? squared : 1);
    return (jf_rates){
        .white = dynamics->level * (1 - share),
        .drift = dynamics->level * share,
        .memory = memories[dynamics->memory],
        .rough = rough,
        .curvature = curved ? rough * 20 * (1 + 1 / per_reach) : 0,
        .sloped = !dynamics->flat,
    };
}

double jf_dynamics_correlation(const jf_dynamics *dynamics) {
    return drift_share(dynamics) * memories[dynamics->memory];
}

bool jf_has_long_memory(const jf_dynamics *dynamics) {
    return dynamics->form == JF_CORRELATED && memories[dynamics->memory] > 0.7;
}

void jf_load_lane(const jf_track *track, const jf_dynamics *dynamics, size_t first, int lane,
                  jf_lanes *lanes) {
    const jf_rates rates = jf_dynamics_rates(dynamics);
    const jf_state state = jf_first_state(track, &rates, first);
    double fields[JF_RATE_COUNT + JF_STATE_COUNT];
    memcpy(fields, &rates, sizeof rates);
    memcpy(fields + JF_RATE_COUNT, &state, sizeof state);
    for (int k = 0; k < JF_RATE_COUNT; k++)
        lanes->rates[k][lane] = fields[k];
    for (int k = 0; k < JF_STATE_COUNT; k++)
        lanes->state[k][lane] = fields[JF_RATE_COUNT + k];
    if (dynamics->form != JF_PLAIN)
        lanes->form = dynamics->form;
}

/* Holds a candidate to its grids and to what the caller said of the trend. */
static void constrain(const jf_track *track, jf_dynamics *dynamics) {
    const double stiffest = jf_stiffest(track);
    dynamics->flat = track->trend == JUMPFIT_TREND_FLAT ||
                     (dynamics->flat && track->trend == JUMPFIT_TREND_SMOOTH);
    dynamics->log_rough = track->trend != JUMPFIT_TREND_SMOOTH || dynamics->flat
                              ? stiffest
                              : jf_min(jf_max(dynamics->log_rough, stiffest), JF_ROUGHEST);
    dynamics->memory = (int)jf_min(jf_max(dynamics->memory, 0), MEMORY_COUNT - 1);
    dynamics->share = (int)jf_min(jf_max(dynamics->share, MIN_SHARE), MAX_SHARE);
    dynamics->level = track->model.dynamics.level;
}

/* Rescales the noise to fit, and gives log likelihood plus log prior. */
static void conclude(const jf_track *track, double log_det, double squares, double samples,
                     double starts, jf_candidate *trial) {
    jf_dynamics *dynamics = &trial->dynamics;
    const double lowest = track->floor / (dynamics->level * track->model.quietest);
    const double freedom = samples * (1 - track->sentinel_share) - starts;
    const double scale = track->known_level > 0 ? 1 : jf_max(squares / freedom, lowest);
    trial->evidence = -(log_det + squares / scale + freedom * log(scale)) / 2;
    if (!dynamics->flat) {
        const double rise = TYPICAL_RISE / (double)track->series->distinct;
        trial->evidence +=
            starts * log(track->slope_variance / (dynamics->level * rise * rise)) / 2;
    }
    trial->evidence -= CORRELATION_PRICE * (dynamics->form == JF_CORRELATED) +
                       CURVE_PRICE * (dynamics->form != JF_CURVED) *
                           jf_min(1, (dynamics->log_rough - jf_stiffest(track)) / 2);
    if (isfinite(trial->evidence))
        dynamics->level *= scale;
    else
        trial->evidence = -INFINITY;
}

static bool is_long(const jf_track *track) {
    return track->count > (size_t)2 * STRETCHES * STRETCH;
}

jf_candidate jf_weigh_dynamics(jf_track *track, jf_candidate *trials, bool whole) {
    jf_lanes_function *filter = JF_CHOOSE_KERNEL(jf_filter_lanes, jf_kernel(track->options));
    const size_t starts = whole || !is_long(track) ? 1 : STRETCHES;
    const size_t length = starts == 1 ? track->count : STRETCH;
    double log_det[JF_LANES] = {0};
    double squares[JF_LANES] = {0};
    for (size_t k = 0; k < starts && jf_track_continues(track); k++) {
        const size_t first = (track->count - length) * (2 * k + 1) / (2 * starts);
        jf_lanes lanes = {.form = JF_PLAIN};
        for (int lane = 0; lane < JF_LANES; lane++) {
            constrain(track, &trials[lane].dynamics);
            jf_load_lane(track, &trials[lane].dynamics, first, lane, &lanes);
        }
        filter(track->samples, first, first + length, &lanes);
        for (int lane = 0; lane < JF_LANES; lane++) {
            log_det[lane] += lanes.log_det[lane];
            squares[lane] += lanes.squares[lane];
        }
    }
    int best = 0;
    for (int lane = 0; lane < JF_LANES; lane++) {
        conclude(track, log_det[lane], squares[lane], (double)(starts * length), (double)starts,
                 &trials[lane]);
        if (trials[lane].evidence > trials[best].evidence + 1e-6)
            best = lane;
    }
    return trials[best];
}

static jf_candidate better(jf_candidate held, jf_candidate rival) {
    return rival.evidence > held.evidence + 1e-6 ? rival : held;
}

static jf_candidate with_roughness(jf_dynamics dynamics, double log_rough) {
    dynamics.log_rough = log_rough;
    dynamics.flat = false;
    return (jf_candidate){dynamics, -INFINITY};
}

static jf_candidate flattened(jf_dynamics dynamics) {
    dynamics.flat = true;
    return (jf_candidate){dynamics, -INFINITY};
}

/* Climbs in roughness from `start`, on a comb of `stride` decades that shrinks to under one. */
static jf_candidate climb_roughness(jf_track *track, jf_dynamics start, double stride) {
    static const double comb[JF_LANES - 1] = {0, -1, 1, -2, 2, -3.5, 3.5};
    jf_candidate best = {start, -INFINITY};
    for (int move = 0; move < MAX_MOVES; move++) {
        const double center = best.dynamics.log_rough;
        jf_candidate trials[JF_LANES] = {start.form == JF_CURVED
                                             ? with_roughness(start, center - 5 * stride)
                                             : flattened(start)};
        for (int lane = 1; lane < JF_LANES; lane++)
            trials[lane] = with_roughness(start, center + stride * comb[lane - 1]);
        best = better(best, jf_weigh_dynamics(track, trials, true));
        const double moved = fabs(best.dynamics.log_rough - center);
        if (best.dynamics.flat ? moved < 1e-9 : moved < 3 * stride && stride < 1)
            break;
        if (moved < 3 * stride)
            stride = jf_max(stride / 3, FINE_STRIDE);
    }
    return best;
}

static jf_candidate survey_roughness(jf_track *track, jf_dynamics start) {
    const double stride = -jf_stiffest(track) / (JF_LANES - 1);
    jf_candidate trials[JF_LANES];
    for (int lane = 0; lane < JF_LANES; lane++)
        trials[lane] = with_roughness(start, -stride * lane);
    const jf_candidate best = jf_weigh_dynamics(track, trials, true);
    return climb_roughness(track, best.dynamics, jf_min(jf_max(stride / 4, FINE_STRIDE), 0.9));
}

/* A rough curve in white noise and a smooth one in correlated noise are separate summits, so the
 * second is looked for from a few fixed starts, and from the present dynamics. */
static jf_candidate probe_correlation(jf_track *track, const jf_dynamics *white, double *to_beat) {
    static const struct {
        int memory, share;
        double stiffer;
    } starts[JF_LANES - 1] = {{1, 2, 1}, {2, 3, 3}, {2, 3, 8}, {4, 0, 2},
                              {4, 0, 8}, {6, 0, 8}, {6, 0, 2}};
    jf_candidate trials[JF_LANES] = {{*white, 0}};
    for (int lane = 1; lane < JF_LANES; lane++) {
        trials[lane] = with_roughness(*white, white->log_rough - starts[lane - 1].stiffer);
        trials[lane].dynamics.form = JF_CORRELATED;
        trials[lane].dynamics.memory = starts[lane - 1].memory;
        trials[lane].dynamics.share = starts[lane - 1].share;
    }
    if (track->model.dynamics.form == JF_CORRELATED)
        trials[JF_LANES - 1].dynamics = track->model.dynamics;
    jf_weigh_dynamics(track, trials, false);
    *to_beat = trials[0].evidence;
    jf_candidate best = trials[1];
    for (int lane = 2; lane < JF_LANES; lane++)
        best = better(best, trials[lane]);
    return best;
}

static jf_candidate climb_correlation(jf_track *track, jf_candidate best) {
    static const struct {
        int memory, share;
        double rough;
    } moves[JF_LANES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0}, {0, -1, 0},
                         {1, -1, 0}, {-1, 1, 0}, {0, 0, 1}, {0, 0, -1.5}};
    for (int move = 0; move < MAX_MOVES; move++) {
        jf_candidate trials[JF_LANES];
        for (int lane = 0; lane < JF_LANES; lane++) {
            trials[lane] = best;
            trials[lane].dynamics.memory += moves[lane].memory;
            trials[lane].dynamics.share += moves[lane].share;
            trials[lane].dynamics.log_rough += moves[lane].rough;
            trials[lane].dynamics.flat &= moves[lane].rough == 0;
        }
        const double before = best.evidence;
        best = better(best, jf_weigh_dynamics(track, trials, false));
        if (best.evidence < before + 0.2)
            break;
    }
    return best;
}

static jf_candidate best_of_all_forms(jf_track *track, bool afresh) {
    jf_dynamics white = track->model.dynamics;
    white.form = JF_PLAIN;
    jf_candidate best = afresh || track->model.dynamics.form == JF_CORRELATED
                            ? survey_roughness(track, white)
                            : climb_roughness(track, white, FINE_STRIDE);
    const jf_dynamics plain = best.dynamics;
    track->model.plain_rough = plain.log_rough;
    if (!plain.flat && plain.log_rough > CURVED_FROM) {
        jf_dynamics curved = plain;
        curved.form = JF_CURVED;
        curved.log_rough -= 0.5;
        best = better(best, climb_roughness(track, curved, FINE_STRIDE));
    }
    double to_beat = 0;
    jf_candidate rival = probe_correlation(track, &plain, &to_beat);
    if (!(rival.evidence > to_beat - CORRELATION_PRICE - 1.5))
        return best;
    rival = climb_correlation(track, rival);
    if (!(rival.evidence > to_beat - CORRELATION_PRICE))
        return best;
    return better(best, is_long(track) ? survey_roughness(track, rival.dynamics)
                                       : climb_roughness(track, rival.dynamics, FINE_STRIDE));
}

void jf_fit_dynamics(jf_track *track, bool afresh) {
    const jf_dynamics present = track->model.dynamics;
    /* A small change to a long series does not undo its correlation. */
    const jf_candidate best = !afresh && is_long(track) && present.form == JF_CORRELATED
                                  ? climb_roughness(track, present, FINE_STRIDE)
                                  : best_of_all_forms(track, afresh);
    track->scores_are_fresh = false;
    track->model.dynamics = best.dynamics;
    track->model.evidence = best.evidence;
}

void jf_start_as_random_walk(jf_track *track) {
    jf_dynamics *dynamics = &track->model.dynamics;
    const int share = 3;
    *dynamics = (jf_dynamics){.level = dynamics->level * pow(3, share),
                              .log_rough = jf_stiffest(track),
                              .form = JF_CORRELATED,
                              .memory = MEMORY_COUNT - 2,
                              .share = share};
}
