#include "joint/finish.h"

#include "joint/scores.h"
#include "scan/report.h"
#include "scan/scan.h"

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
    /* A fit takes from the scores the sizes of the jumps that miss the channel. */
    if (channel->findings.fitted)
        JF_TRY(jf_score_channel(team, channel));
    jf_verdicts list = list_verdicts(channel);
    const jf_shared_jump **matches = JF_NEW(&search->pool, const jf_shared_jump *, list.count);
    JF_TRY(jf_pool_status(&search->pool));
    match_verdicts(team, channel, &list, matches);
    JF_TRY(jf_report_verdicts(search, &list, &channel->findings));
    share_locations(team, channel, matches);
    return jf_end_scan(search, &list, &channel->findings);
}
