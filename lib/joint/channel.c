#include "joint/channel.h"

#include "joint/common.h"
#include "joint/menu.h"
#include "joint/scores.h"
#include "scan/edges.h"
#include "scan/excursions.h"
#include "scan/rivals.h"
#include "scan/scan.h"

#include <float.h>
#include <string.h>

static jumpfit_status allocate(const jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    const size_t gaps = team->rows->count;
    channel->scores = JF_NEW(&search->pool, float, gaps);
    channel->swaps = JF_NEW(&search->pool, float, gaps);
    channel->beliefs = JF_NEW(&search->pool, float, gaps);
    channel->hits = JF_NEW(&search->pool, float, gaps);
    channel->after = JF_NEW(&search->pool, uint32_t, gaps);
    channel->own_scores = JF_NEW(&search->pool, jf_own_score, search->track.count);
    channel->common = JF_NEW(&search->pool, double, search->track.count);
    channel->movable = JF_NEW(&search->pool, bool, search->track.count);
    channel->brief = JF_NEW(&search->pool, bool, search->track.count + 1);
    channel->fixed = JF_NEW(&search->pool, bool, search->track.count);
    JF_TRY(jf_pool_status(&search->pool));
    for (size_t gap = 0, i = 0; gap < gaps; gap++) {
        while (i < search->track.count && jf_x(&search->model, i) < team->rows->x[gap])
            i++;
        channel->after[gap] = (uint32_t)i;
    }
    return JUMPFIT_OK;
}

static void sort_edges(const jf_channel *channel) {
    const jf_model *model = &channel->search.model;
    for (size_t k = 0; k < channel->verdicts.count; k++) {
        const jf_edge *edge = &channel->verdicts.each[k].edge;
        const size_t i = edge->peak;
        const jf_verdict *own = &channel->verdicts.each[k];
        memset(channel->brief + own->first, own->brief, own->last + 1 - own->first);
        channel->movable[i] =
            edge->places == 1 && !jf_event_at(model, i)->pinned && !jf_passage_before(model, i);
        memset(channel->fixed + edge->first, !channel->movable[i], edge->last + 1 - edge->first);
    }
}

jumpfit_status jf_start_channel(jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    JF_TRY(jf_begin_scan(channel->series, &channel->options, search, &channel->verdicts,
                         &channel->findings));
    JF_TRY(allocate(team, channel));
    jf_mark_excursions(search, &channel->verdicts);
    sort_edges(channel);
    channel->menu.own = search->model.dynamics;
    channel->menu.own_variance = search->model.variance;
    channel->unscored = true;
    /* Without jumps to weigh, the search has left its last scores as they were. */
    if (channel->verdicts.count > 0 || search->stale)
        jf_smooth(&search->smoother);
    else if (jf_runs_backwards(&search->track))
        jf_reverse_scores(&search->smoother);
    search->stale = false;
    if (search->model.dynamics.colour != JF_WHITE)
        channel->tails = jf_measure_tails(search);
    jf_keep_own_scores(channel);
    jf_store_moves(team, channel);
    return jf_pool_status(&search->pool);
}

/* Where the channel has no room for two jumps that hit it, it takes the likelier. */
static bool is_wanted(const jf_team *team, const jf_channel *channel, const jf_shared_jump *jump) {
    if (channel->hits[jump->gap] <= team->least_hit)
        return false;
    const size_t k = (size_t)(jump - team->jumps);
    for (size_t other = k - (k > 0); other < jf_min_size(k + 2, team->jump_count); other++) {
        const jf_shared_jump *rival = &team->jumps[other];
        const double apart = fabs((double)channel->after[rival->gap] - channel->after[jump->gap]);
        if (rival->log_odds > jump->log_odds && channel->hits[rival->gap] > team->least_hit &&
            apart < (double)channel->search.track.min_piece)
            return false;
    }
    return true;
}

/* Takes out its sharp jumps but for those that stay where they are, which keep their bends. */
static double remove_jumps(const jf_team *team, jf_channel *channel) {
    const size_t count = channel->search.track.count;
    double removed = 0;
    const jf_shared_jump *jump = team->jumps;
    const jf_shared_jump *end = team->jumps + team->jump_count;
    for (const bool *at = channel->movable;
         (at = memchr(at, true, count - (size_t)(at - channel->movable))); at++) {
        const size_t i = (size_t)(at - channel->movable);
        while (jump < end && (channel->after[jump->gap] < i || !is_wanted(team, channel, jump)))
            jump++;
        if (jump < end && channel->after[jump->gap] == i)
            continue;
        const jf_event *event = jf_event_at(&channel->search.model, i);
        removed += 1 + event->size * event->size /
                           (event->doubt * channel->search.model.variance + DBL_MIN);
        jf_set_event(&channel->search.model, i, (jf_event){0});
        channel->movable[i] = false;
    }
    return removed;
}

jumpfit_status jf_follow_team(jf_team *team, jf_channel *channel) {
    jf_model *model = &channel->search.model;
    const double removed = remove_jumps(team, channel);
    double added = 0;
    bool shifted = false;
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++) {
        const size_t i = channel->after[jump->gap];
        if (!is_wanted(team, channel, jump))
            continue;
        channel->unscored |= jump->reranged;
        if (!jf_is_free_place(model, i) || channel->fixed[i])
            continue;
        const double size = jf_size_in_gap(channel, jump->gap) * sqrt(jf_local_variance(model, i));
        jf_set_event(
            model, i,
            jf_jump_event(model, i, size,
                          jf_local_variance(model, i) / jf_max(channel->infos[jump->gap], 1)));
        channel->movable[i] = true;
        shifted |= jump->shifted;
        added += 1 + pow(channel->scores[jump->gap], 2);
    }
    /* A jump that has only crept along changes little. */
    channel->strain += shifted ? added + removed : fabs(added - removed);
    channel->unscored |= added + removed > 0;
    channel->search.stale |= added + removed > 0;
    channel->menu.is_fresh &= added + removed == 0;
    jf_fit_dynamics(team, channel);
    return jf_pool_status(&channel->search.pool);
}
