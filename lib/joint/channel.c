#include "joint/channel.h"

#include "core/status.h"
#include "scan/climb.h"
#include "scan/edges.h"
#include "scan/report.h"
#include "scan/rivals.h"
#include "scan/scan.h"

#include <float.h>
#include <string.h>

size_t jf_shared_gap(const jf_team *team, const jf_channel *channel, size_t i) {
    return jf_count_below(team->rows->x, team->rows->count,
                          nextafter(jf_x(&channel->search.model, i - 1), INFINITY));
}

/* The squared score at which a normal size would give the log odds of the channel's own search. */
static double implied_square(const jf_channel *channel, const jf_verdict *verdict) {
    const jf_model *model = &channel->search.model;
    const jf_event *event = jf_event_at(model, verdict->edge.peak);
    const double info = model->samples[verdict->edge.peak].loudness / event->doubt;
    const double prior = event->given ? 0 : log(JF_FIRST_JUMP / (double)model->track->places);
    return jf_clamp(2 * (verdict->log_odds - prior) + log1p(JF_JUMP_SIZE * JF_JUMP_SIZE * info), 0,
                    JF_LOUDEST);
}

/* The channel's search has weighed rivals that a score knows nothing of. */
static void note_doubts(const jf_team *team, const jf_channel *channel, const jf_verdict *verdict) {
    const jf_model *model = &channel->search.model;
    const jf_event *event = jf_event_at(model, verdict->edge.peak);
    const double square = event->size * event->size / (event->doubt * model->variance);
    const double discount = square - implied_square(channel, verdict) - 2 * JF_FREE_DOUBT;
    if (discount > 0 && verdict->log_odds < 2 * JF_DOUBTFUL)
        for (size_t gap = jf_shared_gap(team, channel, verdict->first);
             gap < team->rows->count && channel->after[gap] <= verdict->last; gap++)
            channel->discounts[gap] = jf_narrow(discount);
}

jumpfit_status jf_start_channel(jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    const jf_model *model = &search->model;
    const size_t gaps = team->rows->count;
    JF_TRY(jf_begin_scan(channel->series, &channel->options, search, &channel->verdicts,
                         &channel->findings));
    float **columns[] = {&channel->scores,    &channel->infos, &channel->sizes,
                         &channel->discounts, &channel->hits,  &channel->residuals,
                         &channel->moves};
    for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
        *columns[k] = JF_NEW(&search->pool, float, gaps);
    channel->after = JF_NEW(&search->pool, uint32_t, gaps);
    channel->common = JF_NEW(&search->pool, double, search->track.count);
    channel->movable = JF_NEW(&search->pool, bool, search->track.count);
    channel->fixed = JF_NEW(&search->pool, bool, search->track.count);
    JF_TRY(jf_pool_status(&search->pool));
    for (size_t gap = 0, i = 0; gap < gaps; gap++) {
        while (i < search->track.count && jf_x(model, i) < team->rows->x[gap])
            i++;
        channel->after[gap] = (uint32_t)i;
    }
    for (size_t k = 0; k < channel->verdicts.count; k++) {
        const jf_verdict *verdict = &channel->verdicts.each[k];
        const size_t i = verdict->edge.peak;
        channel->movable[i] = verdict->edge.places == 1 && !jf_event_at(model, i)->pinned &&
                              !jf_passage_before(model, i);
        memset(channel->fixed + verdict->edge.first, !channel->movable[i],
               verdict->edge.last + 1 - verdict->edge.first);
        if (channel->movable[i])
            note_doubts(team, channel, verdict);
    }
    jf_trial trials[] = {{.dynamics = model->dynamics}, {.dynamics = {.trend = JF_FLAT}}};
    channel->dynamics = model->dynamics;
    jf_weigh(search, 0, 0, trials, 2);
    channel->flat_shortfall = trials[0].evidence - trials[1].evidence;
    jf_refresh(search);
    channel->tails = jf_measure_tails(search);
    return JUMPFIT_OK;
}

static bool has_gap(const jf_channel *channel, size_t i) {
    return i > 0 && i < channel->search.track.count;
}

/* A jump that stays where it is keeps its bend. */
static void place_jumps(const jf_team *team, jf_channel *channel) {
    jf_model *model = &channel->search.model;
    for (int adding = 0; adding < 2; adding++) {
        size_t passed = 0;
        for (const jf_shared_jump *jump = team->jumps; jump <= team->jumps + team->jump_count;
             jump++) {
            const bool is_last = jump == team->jumps + team->jump_count;
            if (!is_last && channel->hits[jump->gap] <= team->least_hit)
                continue;
            const size_t i = is_last ? channel->search.track.count : channel->after[jump->gap];
            for (; !adding && passed < i; passed++)
                if (channel->movable[passed]) {
                    jf_set_event(model, passed, (jf_event){0});
                    channel->movable[passed] = false;
                    channel->moved = true;
                }
            passed = i + 1;
            if (adding && has_gap(channel, i) && jf_is_free_place(model, i) && !channel->fixed[i]) {
                const double size = channel->sizes[jump->gap] * sqrt(jf_local_variance(model, i));
                jf_set_event(model, i, jf_jump_event(model, i, size, 0));
                channel->moved = channel->movable[i] = true;
            }
        }
    }
}

double jf_normal_square(const jf_channel *channel, double square) {
    const double tails = channel->tails;
    square =
        jf_min(square, JF_LOUDEST) / (1 + JF_VARIANCE_BIAS / (double)channel->search.track.count);
    return tails > 0 ? jf_min((1 / tails + 1) * log1p(square * tails), square) : square;
}

static void store_scores(const jf_team *team, const jf_channel *channel, size_t first, size_t end) {
    const jf_model *model = &channel->search.model;
    for (size_t gap = first; gap < jf_min_size(end, team->rows->count); gap++) {
        const size_t i = channel->after[gap];
        channel->scores[gap] = channel->infos[gap] = channel->sizes[gap] = 0;
        if (!has_gap(channel, i) || !jf_has_room_at_the_ends(model, i) || jf_has_jump(model, i))
            continue;
        const jf_score *score = jf_score_at(&channel->search.smoother, i);
        if (!(score->level_info > 0))
            continue;
        const double size = score->level / score->level_info;
        const double plain = jf_min(size * score->level, JF_LOUDEST);
        const double square = jf_normal_square(channel, plain);
        const double variance = jf_local_variance(model, i);
        channel->scores[gap] = (float)copysign(
            sqrt(jf_max(jf_min(square, plain - channel->discounts[gap]), jf_min(square, 1))), size);
        channel->infos[gap] = jf_narrow(score->level_info * variance);
        channel->sizes[gap] = (float)jf_clamp(size / sqrt(variance), -JF_LOUDEST, JF_LOUDEST);
    }
}

static void store_without(const jf_team *team, jf_channel *channel, const jf_shared_jump *jump) {
    jf_search *search = &channel->search;
    const size_t i = channel->after[jump->gap];
    const jf_event event = *jf_event_at(&search->model, i);
    jf_open_window(&search->smoother, channel->after[jump->first],
                   jf_min_size(channel->after[jump->last] + 1, search->track.count));
    jf_set_event(&search->model, i, (jf_event){0});
    jf_smooth_window(&search->smoother);
    store_scores(team, channel, jump->first, jump->last + 1);
    jf_set_event(&search->model, i, event);
    jf_smooth_window(&search->smoother);
}

/* A wide edge speaks for a jump anywhere along it, and most at its steepest. */
static void store_fixed(const jf_team *team, const jf_channel *channel, const jf_verdict *verdict) {
    const jf_model *model = &channel->search.model;
    const jf_edge *edge = &verdict->edge;
    const double square = implied_square(channel, verdict);
    for (size_t gap = jf_shared_gap(team, channel, edge->first);
         gap < team->rows->count && channel->after[gap] <= edge->last; gap++) {
        channel->scores[gap] = (float)copysign(
            sqrt(jf_max(square - 2 * (channel->after[gap] != edge->peak), 0)), edge->size);
        channel->infos[gap] =
            jf_narrow(model->samples[edge->peak].loudness / jf_event_at(model, edge->peak)->doubt);
        channel->sizes[gap] = (float)jf_clamp(
            edge->size / sqrt(jf_local_variance(model, edge->peak)), -JF_LOUDEST, JF_LOUDEST);
    }
}

/* Whether two shared gaps lie in one gap of the channel, or in one fixed edge. */
static bool are_one(const jf_channel *channel, size_t gap, size_t other) {
    const size_t last = channel->after[jf_max_size(gap, other)];
    size_t i = channel->after[jf_min_size(gap, other)];
    while (i < last && has_gap(channel, i + 1) && channel->fixed[i] && channel->fixed[i + 1])
        i++;
    return i == last;
}

/* A hole or a wide edge can span several shared jumps. It speaks only for the likeliest. */
static void count_edges_once(const jf_team *team, const jf_channel *channel) {
    const jf_shared_jump *end = team->jumps + team->jump_count;
    for (const jf_shared_jump *first = team->jumps, *next = NULL; first < end; first = next) {
        const jf_shared_jump *best = first;
        for (next = first + 1; next < end && are_one(channel, next[-1].gap, next->gap); next++)
            best = next->log_odds > best->log_odds ? next : best;
        /* Before the first weighing, none is likelier. */
        const bool weighed = best->log_odds != 0;
        for (int side = -1; weighed && side <= 1; side += 2)
            for (size_t gap = best->gap + (size_t)side;
                 gap < team->rows->count && are_one(channel, gap - (size_t)side, gap);
                 gap += (size_t)side)
                if (gap < best->first || gap > best->last)
                    channel->scores[gap] = channel->infos[gap] = 0;
    }
}

/* Once the team lets go of flat trends, the channel's own dynamics compete again. */
static void refit(const jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    const bool held = team->flat && channel->flat_shortfall < JF_FAR_FROM_FLAT;
    jf_trial trials[] = {
        {.dynamics = held ? (jf_dynamics){.trend = JF_FLAT} : search->model.dynamics},
        {.dynamics = channel->dynamics}};
    const bool released = channel->held && !held;
    const jf_trial best = trials[jf_weigh(search, 0, 0, trials, 1 + released)];
    search->model.dynamics = best.dynamics;
    search->model.variance = best.variance;
    channel->held = held;
    if (!held)
        jf_climb(search, false);
}

static double measure_correlation(const jf_search *search) {
    double products = 0;
    double squares = DBL_MIN;
    double last = 0;
    for (size_t i = 0; i < search->track.count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        const double own = search->model.samples[i].label == JF_WILD ? 0 : score->residual;
        products += own * last;
        squares += own * own;
        last = own;
    }
    return products / squares;
}

jumpfit_status jf_score_channel(jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    place_jumps(team, channel);
    if (channel->moved) {
        refit(team, channel);
        jf_refresh(search);
        channel->moved = false;
    }
    channel->correlation = measure_correlation(search);
    channel->variance = search->model.variance;
    store_scores(team, channel, 0, team->rows->count);
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++)
        if (has_gap(channel, channel->after[jump->gap]) &&
            channel->movable[channel->after[jump->gap]] &&
            channel->hits[jump->gap] > team->least_hit)
            store_without(team, channel, jump);
    for (size_t k = 0; k < channel->verdicts.count; k++) {
        const jf_verdict *verdict = &channel->verdicts.each[k];
        if (channel->fixed[verdict->edge.peak] && jf_has_jump(&search->model, verdict->edge.peak))
            store_fixed(team, channel, verdict);
    }
    count_edges_once(team, channel);
    return jf_pool_status(&search->pool);
}

/* The sharp jumps that the team has placed, and the fixed ones of the channel's own search. */
static jf_verdicts list_verdicts(jf_channel *channel) {
    jf_search *search = &channel->search;
    jf_verdicts list = {.each = JF_NEW(&search->pool, jf_verdict, search->model.slots),
                        .probability = JF_NEW(&search->pool, double, search->track.count)};
    const jf_verdict *own = channel->verdicts.each;
    for (size_t i = 1; list.probability && i < search->track.count; i++) {
        const bool is_own =
            own < channel->verdicts.each + channel->verdicts.count && own->edge.peak == i;
        if (channel->movable[i])
            list.each[list.count++] = (jf_verdict){
                .edge = {i, i, i, 1, jf_event_at(&search->model, i)->size}, .log_odds = INFINITY};
        else if (is_own && jf_has_jump(&search->model, i))
            list.each[list.count++] = (jf_verdict){.edge = own->edge, .log_odds = own->log_odds};
        own += is_own;
    }
    return list;
}

/* Chooses each verdict that holds a chosen jump which hits the channel. Leaves those jumps in
 * `matches`, in order. */
static void match_verdicts(const jf_team *team, const jf_channel *channel, jf_verdicts *list,
                           const jf_shared_jump **matches) {
    const jf_shared_jump *jump = team->jumps;
    const jf_shared_jump *end = team->jumps + team->jump_count;
    for (jf_verdict *verdict = list->each; verdict < list->each + list->count; verdict++) {
        const bool given = jf_event_at(&channel->search.model, verdict->edge.peak)->given;
        verdict->first = verdict->last = verdict->edge.peak;
        while (jump < end && channel->after[jump->gap] < verdict->edge.first)
            jump++;
        for (; jump < end && channel->after[jump->gap] <= verdict->edge.last && !verdict->chosen;
             jump++) {
            verdict->chosen = given ? jump->given : jump->chosen && channel->hits[jump->gap] > 0.5;
            verdict->log_odds = jf_min(jump->log_odds, verdict->log_odds);
            if (!verdict->chosen)
                continue;
            *matches++ = jump;
            list->probability[verdict->edge.peak] =
                channel->hits[jump->gap] / (1 + exp(-jump->log_odds));
            list->any = jf_max(list->probability[verdict->edge.peak], list->any);
        }
    }
}

/* A sharp jump lies where the team's does, also where the channel lacks the rows around it. */
static void share_locations(const jf_team *team, jf_channel *channel,
                            const jf_shared_jump **matches) {
    const jumpfit_series *series = channel->series;
    for (size_t k = 0; k < channel->findings.jump_count; k++) {
        jf_jump *jump = &channel->findings.jumps[k];
        jump->shared = (size_t)(matches[k] - team->jumps);
        if (!channel->movable[channel->after[matches[k]->gap]])
            continue;
        jump->location = jf_series_gap_midpoint(team->rows, matches[k]->gap - 1);
        jump->gap = jf_count_below(series->x, series->count, jump->location) - 1;
    }
}

jumpfit_status jf_finish_channel(jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    jf_model *model = &search->model;
    for (size_t i = 0; i < search->track.count; i++) {
        model->samples[i].y += channel->common[i];
        channel->moved |= channel->common[i] != 0;
    }
    JF_TRY(jf_score_channel(team, channel));
    jf_verdicts list = list_verdicts(channel);
    const jf_shared_jump **matches = JF_NEW(&search->pool, const jf_shared_jump *, list.count);
    JF_TRY(jf_pool_status(&search->pool));
    match_verdicts(team, channel, &list, matches);
    JF_TRY(jf_report_verdicts(search, &list, &channel->findings));
    share_locations(team, channel, matches);
    return jf_end_scan(search, &list, &channel->findings);
}
