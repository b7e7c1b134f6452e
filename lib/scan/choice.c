#include "scan/choice.h"

#include "core/order.h"
#include "core/sort.h"
#include "core/status.h"
#include "scan/edges.h"
#include "scan/proposals.h"
#include "scan/report.h"
#include "scan/tuning.h"

#include <string.h>

enum { MOST_STALLS = 32 };

/* The search's scratch space, as this file uses it. */
typedef struct lists {
    double *rank;     /* the lowest comes first */
    uint32_t *order;  /* the candidates */
    uint8_t *blocked; /* per sample */
} lists;

static lists start_lists(const jf_search *search) {
    lists l = {.rank = search->scratch};
    l.order = (uint32_t *)(l.rank + search->track.count);
    l.blocked = (uint8_t *)(l.order + search->track.count);
    return l;
}

/* The curve at the sample before a gap, as the caller would read it. */
static double level_before(const jf_search *search, size_t i) {
    const jf_model *model = &search->model;
    const jf_sample *sample = &model->samples[i - 1];
    const jf_score *score = jf_score_at(&search->smoother, i - 1);
    const double noise =
        jf_local_variance(model, i - 1) * sample->white * search->smoother.rates.white;
    const double share = sample->label == JF_WILD ? 1 : noise / score->residual_variance;
    return search->track.series->y_center +
           jf_y_scale(&search->track) * (jf_reading(model, i - 1) - share * score->residual);
}

bool jf_is_wanted(const jf_search *search, size_t i, double size) {
    const jumpfit_options *options = search->track.options;
    const double rise = size * jf_y_scale(&search->track);
    const double share = jf_option(options, JUMPFIT_OPTION_MIN_RELATIVE_SIZE, 0);
    return rise * jf_option(options, JUMPFIT_OPTION_DIRECTION, 0) >= 0 &&
           fabs(rise) >= jf_option(options, JUMPFIT_OPTION_MIN_SIZE, 0) &&
           (share == 0 || fabs(rise) >= share * fabs(level_before(search, i)));
}

static bool is_too_near(const jf_model *model, size_t other, double location) {
    const double distance = jf_option(model->track->options, JUMPFIT_OPTION_MIN_DISTANCE, 0);
    const double x =
        model->samples[other].step > 0 ? jf_jump_location(model, other) : jf_x(model, other);
    return fabs(x - location) < distance;
}

/* Rules out the gaps within `reach` gaps of this one, or nearer than the caller's distance. */
static void block_around(const jf_model *model, size_t i, size_t reach, uint8_t *blocked) {
    const double location = jf_jump_location(model, i);
    blocked[i] = 1;
    for (int direction = -1; direction <= 1; direction += 2)
        for (size_t k = 1, other = i + (size_t)direction;
             other > 0 && other < model->track->count &&
             (k <= reach || is_too_near(model, other, location));
             k++, other += (size_t)direction)
            blocked[other] = 1;
}

static bool sort(jf_search *search, const lists *l, size_t count) {
    if (search->status == JUMPFIT_OK)
        search->status = jf_sort_rows(l->rank, l->order, count);
    return search->status == JUMPFIT_OK;
}

/* Jumps with log odds of `certain` or more come first, by their size in deviations of the noise.
 * Returns how many were chosen, and leaves the gaps that they rule out blocked. */
static size_t choose(jf_search *search, jf_verdicts *verdicts, double certain) {
    const jumpfit_options *options = search->track.options;
    const bool counted = jf_option_is_set(options, JUMPFIT_OPTION_COUNT);
    const double most = jf_min(jf_option(options, JUMPFIT_OPTION_COUNT, INFINITY),
                               jf_option(options, JUMPFIT_OPTION_MAX_COUNT, INFINITY));
    const lists l = start_lists(search);
    size_t found = 0;
    memset(l.blocked, 0, search->track.count);
    for (size_t k = 0; k < verdicts->count; k++) {
        jf_verdict *verdict = &verdicts->each[k];
        verdict->chosen = jf_event_at(&search->model, verdict->edge.peak)->given;
        if (verdict->chosen)
            block_around(&search->model, verdict->edge.peak, 0, l.blocked);
        const double size =
            fabs(verdict->edge.size) / sqrt(jf_local_variance(&search->model, verdict->edge.peak));
        l.rank[k] = verdict->log_odds >= certain ? -JF_CERTAIN - size : -verdict->log_odds;
        if ((counted || verdict->log_odds > jf_reporting_threshold(options)) && !verdict->chosen &&
            !verdict->brief && jf_is_wanted(search, verdict->edge.first, verdict->edge.size))
            l.order[found++] = (uint32_t)k;
    }
    size_t chosen = 0;
    for (size_t k = sort(search, &l, found) ? 0 : found; k < found && (double)chosen < most; k++) {
        jf_verdict *verdict = &verdicts->each[l.order[k]];
        verdict->chosen = !l.blocked[verdict->edge.peak];
        chosen += verdict->chosen;
        if (verdict->chosen)
            block_around(&search->model, verdict->edge.peak, 0, l.blocked);
    }
    return chosen;
}

/* Adds up to `wanted` jumps that hardly disturb each other's scores. With `cramped`, pieces may be
 * as short as one sample. */
static size_t add_jumps(jf_search *search, size_t wanted, bool cramped) {
    jf_model *model = &search->model;
    const size_t count = search->track.count;
    const lists l = start_lists(search);
    size_t found = 0;
    for (size_t i = 1; i < count; i++) {
        if (l.blocked[i] || model->samples[i].step == 0 || jf_has_jump(model, i) ||
            !(cramped || jf_is_free_place(model, i)))
            continue;
        const jf_proposal jump = jf_propose_lone_jump(search, i);
        l.rank[i] = jf_narrow(-jump.gain);
        if (jf_is_wanted(search, i, jump.event.size))
            l.order[found++] = (uint32_t)i;
    }
    size_t added = 0;
    for (size_t k = sort(search, &l, found) ? 0 : found; k < found && added < wanted; k++) {
        const size_t i = l.order[k];
        if (l.blocked[i])
            continue;
        const jf_proposal jump = jf_propose_lone_jump(search, i);
        jf_event event = jump.gain > -INFINITY ? jump.event : jf_jump_event(model, i, 0, 0);
        event.pinned = true;
        jf_set_event(model, i, event);
        block_around(model, i, count / (4 * wanted) + (cramped ? 0 : JF_MIN_PIECE), l.blocked);
        added++;
    }
    return added;
}

void jf_choose_jumps(jf_search *search, jf_verdicts *verdicts) {
    const double required = jf_option(search->track.options, JUMPFIT_OPTION_COUNT, 0);
    if (jf_option(search->track.options, JUMPFIT_OPTION_MIN_RELATIVE_SIZE, 0) > 0)
        jf_refresh(search);
    size_t chosen = choose(search, verdicts, JF_CERTAIN);
    /* The required jumps were added to fit around those that this order chooses. */
    if ((double)chosen < required)
        chosen = choose(search, verdicts, -INFINITY);
    if ((double)chosen < required && search->status == JUMPFIT_OK)
        search->status = JF_FAIL(JUMPFIT_ERROR_DATA,
                                 "count is %.0f, but only %zu jumps meet the direction, min_size, "
                                 "min_relative_size and min_distance given",
                                 required, chosen);
}

void jf_add_required_jumps(jf_search *search) {
    const size_t required = (size_t)jf_option(search->track.options, JUMPFIT_OPTION_COUNT, 0);
    bool cramped = false;
    jf_verdicts verdicts;
    for (size_t most = 0, stalls = 0; required > 0 && stalls < MOST_STALLS && jf_goes_on(search) &&
                                      jf_list_verdicts(search, &verdicts);) {
        const size_t chosen = choose(search, &verdicts, -INFINITY);
        if (chosen == required)
            return;
        stalls += chosen <= most;
        most = jf_max_size(chosen, most);
        if (add_jumps(search, (required - chosen + 1) / 2, cramped) == 0) {
            if (cramped)
                return;
            cramped = true;
        }
        jf_refresh(search);
    }
}
