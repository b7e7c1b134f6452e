#include "joint/gather.h"

#include "joint/range.h"
#include "scan/edges.h"
#include "scan/report.h"
#include "scan/window.h"

#include <stdlib.h>
#include <string.h>

/* Joins the nearest jump that it could be, or else starts one. `taken` marks their gaps. */
static void gather_verdict(jf_team *team, const jf_channel *channel, jf_verdict *verdict,
                           bool *taken) {
    jf_edge *edge = &verdict->edge;
    const size_t own = jf_count_below(team->rows->x, team->rows->count,
                                      jf_jump_location(&channel->search.model, edge->peak));
    const size_t play = jf_play(&channel->search.model, edge->peak, edge->size) / 2 +
                        channel->search.track.min_piece - 1;
    size_t gap = own;
    for (size_t away = 0, reached = 1; reached > 0 && !taken[gap]; away++) {
        reached = 0;
        for (int side = 0; side < 2; side++) {
            const size_t other = side ? own + away : own - away;
            if (other >= team->rows->count || channel->after[other] + play < edge->first ||
                channel->after[other] > edge->last + play)
                continue;
            reached++;
            gap = taken[other] && channel->hits[other] == 0 ? other : gap;
        }
    }
    channel->hits[gap] = 1;
    /* Until the gap is scored, these only hold the size. */
    channel->infos[gap] = 1;
    channel->scores[gap] =
        (float)jf_clamp(edge->size / sqrt(jf_local_variance(&channel->search.model, edge->peak)),
                        -JF_LOUDEST, JF_LOUDEST);
    /* So large a jump cannot be moved. It leads or lags, and its edge reaches to the shared one. */
    const size_t i = channel->after[gap];
    if (i != edge->peak && i > 0 && i < channel->search.track.count &&
        channel->movable[edge->peak] && fabsf(channel->scores[gap]) > JF_MODEST_JUMP &&
        jf_is_clear_towards(&channel->search.model, edge->peak, i < edge->peak ? -1 : 1)) {
        channel->movable[edge->peak] = false;
        edge->first = jf_min_size(edge->first, i);
        edge->last = jf_max_size(edge->last, i);
        memset(channel->fixed + edge->first, true, edge->last + 1 - edge->first);
    }
    if (taken[gap])
        return;
    taken[gap] = true;
    team->jumps[team->jump_count] =
        (jf_shared_jump){.gap = gap, .squares = pow(channel->scores[gap], 2), .shifted = true};
    jf_set_range(team, &team->jumps[team->jump_count++]);
}

typedef struct own_jump {
    double rank; /* the lowest comes first */
    const jf_channel *channel;
    jf_verdict *verdict;
} own_jump;

jumpfit_status jf_gather_jumps(jf_team *team) {
    const jumpfit_series *rows = team->rows;
    size_t count = 0;
    for (size_t k = 0; k < team->voters; k++)
        count += team->channels[k]->verdicts.count;
    own_jump *own = JF_NEW(&team->pool, own_jump, count);
    bool *taken = JF_NEW(&team->pool, bool, rows->count);
    team->jumps = JF_NEW(&team->pool, jf_shared_jump, rows->count);
    JF_TRY(jf_pool_status(&team->pool));
    for (size_t k = 0; team->options && k < team->options->position_count; k++) {
        const size_t gap = jf_count_below(rows->x, rows->count, team->options->positions[k]);
        team->jumps[team->jump_count++] = (jf_shared_jump){gap, gap, gap, .given = true};
        taken[gap] = true;
    }
    count = 0;
    for (size_t k = 0; k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        for (jf_verdict *v = channel->verdicts.each;
             v < channel->verdicts.each + channel->verdicts.count; v++)
            if (!jf_event_at(&channel->search.model, v->edge.peak)->given)
                own[count++] =
                    (own_jump){-fabs(v->edge.size) /
                                   sqrt(jf_local_variance(&channel->search.model, v->edge.peak)),
                               channel, v};
    }
    qsort(own, count, sizeof *own, jf_compare_doubles);
    for (size_t k = 0; k < count; k++)
        gather_verdict(team, own[k].channel, own[k].verdict, taken);
    jf_share_out_gaps(team);
    return JUMPFIT_OK;
}
