#include "scan/search/choice.h"

#include "core/options.h"
#include "core/order.h"
#include "core/sort.h"
#include "core/status.h"
#include "scan/search/sweep.h"

#include <math.h>
#include <string.h>

/* In noise deviations. */
#define SMALL_JUMP 6.0

/* The track's scratch space, as this file uses it. */
typedef struct lists {
    double *rank;     /* per gap; the lowest comes first */
    uint32_t *gaps;   /* the candidates */
    uint8_t *blocked; /* per gap */
} lists;

static lists start_lists(const jf_track *track) {
    lists l = {.rank = track->scratch};
    l.gaps = (uint32_t *)(l.rank + track->count);
    l.blocked = (uint8_t *)(l.gaps + track->count);
    return l;
}

double jf_reporting_threshold(const jumpfit_options *options) {
    const double sensitivity = jf_option(options, JUMPFIT_OPTION_SENSITIVITY, 0.5);
    return log((1 - sensitivity) / sensitivity);
}

/* The priors suit a curve that bends within a few samples, where the model overrates the curve's
 * freedom and a jump's scores vary less than it expects. Elsewhere a small jump must be surer: most
 * of all in correlated noise of changing level, which is full of step-like excursions. */
double jf_caution(const jf_track *track) {
    const jf_dynamics *dynamics = &track->model.dynamics;
    if (dynamics->form == JF_CORRELATED)
        return 1.3 +
               6 * jf_min(track->model.noise_price / jf_max(40, 0.01 * (double)track->count), 1);
    return 1.5 * (dynamics->flat ? 1 : jf_min(jf_max((-3 - dynamics->log_rough) / 2, 0), 1));
}

double jf_jump_log_odds(const jf_track *track, size_t gap) {
    const double size = jf_jump_size(track, gap);
    const bool small = size * size < SMALL_JUMP * SMALL_JUMP * jf_gap_noise(track, gap);
    return track->samples[gap].log_odds - track->leniency - (small ? jf_caution(track) : 0);
}

bool jf_is_wanted(const jf_track *track, double size) {
    const double rise = (track->mirrored ? -size : size) * track->y_unit * track->series->y_scale;
    return rise * jf_option(track->options, JUMPFIT_OPTION_DIRECTION, 0) >= 0 &&
           fabs(rise) >= jf_option(track->options, JUMPFIT_OPTION_MIN_SIZE, 0);
}

/* Rules out the gaps within `reach` gaps of this one, or nearer than the caller's distance. */
static void block_around(const jf_track *track, size_t gap, size_t reach, uint8_t *blocked) {
    const double distance = jf_option(track->options, JUMPFIT_OPTION_MIN_DISTANCE, 0);
    const double location = jf_series_gap_midpoint(track->series, jf_track_gap(track, gap));
    blocked[gap] = 1;
    for (int direction = -1; direction <= 1; direction += 2)
        for (size_t k = 1, other = gap + (size_t)direction; other < track->count - 1;
             k++, other += (size_t)direction) {
            const double there = jf_series_gap_midpoint(track->series, jf_track_gap(track, other));
            if (k > reach && fabs(there - location) >= distance)
                break;
            blocked[other] = 1;
        }
}

jumpfit_status jf_choose_jumps(jf_track *track, const uint32_t **gaps, size_t *count) {
    const jumpfit_options *options = track->options;
    const bool counted = jf_option_is_set(options, JUMPFIT_OPTION_COUNT);
    const double most = jf_min(jf_option(options, JUMPFIT_OPTION_COUNT, INFINITY),
                               jf_option(options, JUMPFIT_OPTION_MAX_COUNT, INFINITY));
    const double threshold = counted ? -INFINITY : jf_reporting_threshold(options);
    const lists l = start_lists(track);
    size_t found = 0;
    for (size_t gap = 0; gap + 1 < track->count; gap++) {
        const jf_sample *sample = &track->samples[gap];
        if (sample->jump > 0 && jf_jump_log_odds(track, gap) > threshold &&
            jf_is_wanted(track, jf_jump_size(track, gap))) {
            l.rank[gap] = -sample->log_odds;
            l.gaps[found++] = (uint32_t)gap;
        }
    }
    JF_TRY(jf_sort_rows(l.rank, l.gaps, found));
    memset(l.blocked, 0, track->count);
    *count = 0;
    for (size_t k = 0; k < found && (double)*count < most; k++) {
        const uint32_t gap = l.gaps[k];
        if (!l.blocked[gap]) {
            block_around(track, gap, 0, l.blocked);
            l.gaps[(*count)++] = gap;
            l.rank[gap] = gap;
        }
    }
    *gaps = l.gaps;
    return jf_sort_rows(l.rank, l.gaps, *count);
}

/* Adds up to `wanted` jumps that do not disturb each other's scores. With `cramped`, pieces may be
 * as short as one sample. */
static jumpfit_status add_jumps(jf_track *track, size_t wanted, bool cramped, size_t *added) {
    const jumpfit_options *options = track->options;
    const bool restricted = jf_option_is_set(options, JUMPFIT_OPTION_DIRECTION) ||
                            jf_option_is_set(options, JUMPFIT_OPTION_MIN_SIZE) ||
                            jf_option_is_set(options, JUMPFIT_OPTION_MIN_DISTANCE);
    const jf_odds odds = jf_event_odds(track, NULL);
    const lists l = start_lists(track);
    size_t found = 0;
    double total;
    for (size_t gap = 0; gap + 1 < track->count; gap++) {
        const jf_sample *sample = &track->samples[gap];
        if (l.blocked[gap] || sample->step == 0 || sample->jump > 0 ||
            !(cramped || jf_jump_is_allowed(track, gap, INFINITY)))
            continue;
        const jf_proposal jump = jf_propose_jump(track, &odds, gap, &total);
        if (jf_is_wanted(track, jump.size)) {
            l.rank[gap] = -jf_max(total, -1e30);
            l.gaps[found++] = (uint32_t)gap;
        }
    }
    JF_TRY(jf_sort_rows(l.rank, l.gaps, found));
    *added = 0;
    for (size_t k = 0; k < found && *added < wanted; k++) {
        const size_t gap = l.gaps[k];
        if (l.blocked[gap])
            continue;
        const jf_proposal jump = jf_propose_jump(track, &odds, gap, &total);
        block_around(track, gap,
                     jf_min_size(jf_influence(track, gap), track->count / (2 * wanted)) +
                         (cramped ? 0 : JF_MIN_PIECE),
                     l.blocked);
        if (isfinite(jump.gain))
            jf_accept(track, &jump);
        else
            jf_place_jump(track, gap, 0);
        track->samples[gap].flags |= JF_REQUIRED | (restricted || cramped ? JF_FIXED : 0);
        track->scores_are_fresh = false;
        ++*added;
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_add_required_jumps(jf_track *track) {
    const size_t required = (size_t)jf_option(track->options, JUMPFIT_OPTION_COUNT, 0);
    if (required == 0 || !track->searching)
        return JUMPFIT_OK;
    bool cramped = false;
    size_t stalls = 0;
    for (size_t most = 0; jf_track_continues(track);) {
        const uint32_t *gaps = NULL;
        size_t chosen = 0;
        size_t added = 0;
        jf_smooth(track);
        JF_TRY(jf_choose_jumps(track, &gaps, &chosen));
        if (chosen == required) {
            for (size_t i = 0; i < track->count; i++)
                track->samples[i].flags &= ~JF_REQUIRED;
            for (size_t k = 0; k < chosen; k++)
                track->samples[gaps[k]].flags |= JF_REQUIRED;
            break;
        }
        stalls += chosen <= most;
        most = jf_max_size(chosen, most);
        JF_TRY(add_jumps(track, (required - chosen + 1) / 2, cramped, &added));
        if ((added == 0 && cramped) || stalls > 32)
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "count is %zu, but only %zu jumps meet the direction, min_size and "
                           "min_distance given",
                           required, most);
        cramped |= added == 0;
    }
    return track->status;
}
