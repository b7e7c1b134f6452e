/* A ladder of roughnesses is filtered side by side. Between cells a rung may take over the run of
 * a better one, state included, so that a stiff rung starts afresh where the curve calms down. */
#include "scan/model/roughness.h"

#include "core/cpu.h"
#include "core/order.h"

#include "scan/model/dynamics.h"
#include "scan/model/levels.h"

#include <math.h>

enum { MAX_GROUPS = 4, MAX_RUNGS = MAX_GROUPS * JF_LANES };

/* Decades of roughness between rungs. */
#define RUNG_SPACING 1.3

#define NEXT_RUNG_PRICE 4.5

typedef struct ladder {
    double log_rough[MAX_RUNGS];
    double far_price;
    jf_lanes groups[MAX_GROUPS];
    jf_levels levels;
} ladder;

static void start_ladder(const jf_track *track, double top, ladder *l) {
    const double bottom = jf_max(jf_stiffest(track), -14);
    const int rungs =
        JF_LANES * (int)jf_min(ceil((top - bottom) / RUNG_SPACING / JF_LANES), MAX_GROUPS);
    *l = (ladder){.levels.count = rungs, .far_price = log((double)track->count) + 3};
    for (int rung = 0; rung < l->levels.count; rung++) {
        jf_dynamics dynamics = track->model.dynamics;
        dynamics.flat = false;
        dynamics.log_rough = l->log_rough[rung] = bottom + (top - bottom) * rung / (rungs - 1);
        jf_load_lane(track, &dynamics, 0, rung % JF_LANES, &l->groups[rung / JF_LANES]);
    }
}

static void take_over_states(ladder *l, const uint8_t *came_from) {
    for (int field = 0; field < JF_STATE_COUNT; field++) {
        double before[MAX_RUNGS];
        for (int rung = 0; rung < l->levels.count; rung++)
            before[rung] = l->groups[rung / JF_LANES].state[field][rung % JF_LANES];
        for (int rung = 0; rung < l->levels.count; rung++)
            l->groups[rung / JF_LANES].state[field][rung % JF_LANES] = before[came_from[rung]];
    }
}

static void climb(const jf_track *track, ladder *l, size_t cells, uint8_t *came_from) {
    jf_lanes_function *filter = JF_CHOOSE_KERNEL(jf_filter_lanes, jf_kernel(track->options));
    for (size_t c = 0; c < cells; c++) {
        jf_levels_switch(&l->levels, NEXT_RUNG_PRICE, l->far_price,
                         came_from + c * (size_t)l->levels.count);
        take_over_states(l, came_from + c * (size_t)l->levels.count);
        for (int g = 0; g < l->levels.count / JF_LANES; g++) {
            jf_lanes *group = &l->groups[g];
            filter(track->samples, c * JF_BLOCK, jf_min_size((c + 1) * JF_BLOCK, track->count),
                   group);
            for (int lane = 0; lane < JF_LANES; lane++)
                l->levels.score[g * JF_LANES + lane] -=
                    jf_min(group->log_det[lane] + group->squares[lane], 1e100) / 2;
        }
    }
}

bool jf_adapt_roughness(jf_track *track, double roughest) {
    const size_t cells = (track->count + JF_BLOCK - 1) / JF_BLOCK;
    uint8_t *came_from = track->scratch;
    uint8_t *path = came_from + cells * MAX_RUNGS;
    for (size_t i = 0; i < track->count; i++)
        track->samples[i].rough = jf_plain_roughness(&track->samples[i]);
    if (track->model.dynamics.form == JF_CURVED)
        track->model.dynamics.form = JF_PLAIN;
    ladder l;
    start_ladder(track, jf_max(roughest, 0), &l);
    climb(track, &l, cells, came_from);
    jf_levels_trace(&l.levels, came_from, cells, path);

    double price = 0;
    for (size_t c = 1; c < cells; c++)
        if (path[c] != path[c - 1])
            price += fabs((double)path[c] - path[c - 1]) == 1 ? NEXT_RUNG_PRICE : l.far_price;

    /* The dynamics keep a middling roughness, so that they can still move either way. */
    const double middle = jf_stiffest(track) / 3;
    double factor[MAX_RUNGS];
    for (int rung = 0; rung < l.levels.count; rung++)
        factor[rung] = pow(10, l.log_rough[rung] - middle);
    for (size_t i = 0; i < track->count; i++)
        track->samples[i].rough *= factor[path[i / JF_BLOCK]];
    track->model.dynamics.log_rough = middle;
    track->model.dynamics.flat = false;
    track->model.rough_price = price;
    track->scores_are_fresh = false;
    return price > 0;
}
