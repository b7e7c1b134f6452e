#include "joint/shared.h"

#include "core/status.h"
#include "joint/channel.h"
#include "joint/evidence.h"
#include "scan/edges.h"
#include "scan/report.h"
#include "scan/window.h"

#include <stdlib.h>
#include <string.h>

static int compare_gaps(const void *a, const void *b) {
    const jf_shared_jump *left = a;
    const jf_shared_jump *right = b;
    return (left->gap > right->gap) - (left->gap < right->gap);
}

static size_t min_piece(const jf_team *team) { return team->channels[0]->search.track.min_piece; }

/* Sorts the jumps, and gives each gap to at most one of them. */
static void share_out_gaps(jf_team *team) {
    qsort(team->jumps, team->jump_count, sizeof *team->jumps, compare_gaps);
    for (size_t k = 1; k < team->jump_count; k++) {
        jf_shared_jump *jump = &team->jumps[k];
        const size_t middle = (jump[-1].gap + jump->gap) / 2;
        jump[-1].last = jf_min_size(jump[-1].last, middle);
        jump->first = jf_max_size(jump->first, middle + 1);
    }
}

/* The smaller a jump is, the further off it could lie. In ties, gaps are that many rows apart. */
static void set_range(const jf_team *team, jf_shared_jump *jump, double squares) {
    const double tie = (double)team->rows->count / (double)team->rows->distinct;
    const size_t play = jump->given
                            ? 0
                            : (size_t)jf_max(jf_min(2 * JF_BLUR_DOUBT / squares, JF_SHORT_SERIES),
                                             JF_MIN_PIECE * tie);
    jump->first = jf_max_size(jump->gap - jf_min_size(jump->gap, play), 1);
    jump->last = jf_min_size(jump->gap + play, team->rows->count - 1);
}

/* Joins the nearest jump that it could be, or else starts one. `taken` marks their gaps. */
static void gather_verdict(jf_team *team, const jf_channel *channel, jf_verdict *verdict,
                           bool *taken) {
    jf_edge *edge = &verdict->edge;
    const size_t own = jf_count_below(team->rows->x, team->rows->count,
                                      jf_jump_location(&channel->search.model, edge->peak));
    const size_t play =
        jf_play(&channel->search.model, edge->peak, edge->size) / 2 + min_piece(team) - 1;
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
    channel->sizes[gap] =
        (float)jf_clamp(edge->size / sqrt(jf_local_variance(&channel->search.model, edge->peak)),
                        -JF_LOUDEST, JF_LOUDEST);
    /* So large a jump cannot be moved. It leads or lags, and its edge reaches to the shared one. */
    const size_t i = channel->after[gap];
    if (i != edge->peak && i > 0 && i < channel->search.track.count &&
        channel->movable[edge->peak] && fabsf(channel->sizes[gap]) > JF_MODEST_JUMP &&
        jf_is_clear_towards(&channel->search.model, edge->peak, i < edge->peak ? -1 : 1)) {
        channel->movable[edge->peak] = false;
        edge->first = jf_min_size(edge->first, i);
        edge->last = jf_max_size(edge->last, i);
        memset(channel->fixed + edge->first, true, edge->last + 1 - edge->first);
    }
    if (taken[gap])
        return;
    taken[gap] = true;
    team->jumps[team->jump_count] = (jf_shared_jump){.gap = gap};
    set_range(team, &team->jumps[team->jump_count++], pow(channel->sizes[gap], 2));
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
    share_out_gaps(team);
    return JUMPFIT_OK;
}

static double sum_odds(const jf_team *team, size_t first, size_t last) {
    double sum = -INFINITY;
    for (size_t gap = first; gap <= last; gap++)
        sum = jf_log_sum(sum, team->odds[gap]);
    return sum;
}

/* The median of its place, unless it lies near that already. */
static size_t best_gap(const jf_team *team, const jf_shared_jump *jump) {
    size_t median = 0;
    double before = 0;
    for (size_t gap = jump->first; gap <= jump->last; gap++) {
        const double through = before + exp(team->odds[gap] - jump->log_odds);
        if (gap == jump->gap && before < 0.5 + JF_RETURN_SPREAD && through > 0.5 - JF_RETURN_SPREAD)
            return gap;
        median = median == 0 && through >= 0.5 ? gap : median;
        before = through;
    }
    return median > 0 ? median : jump->gap;
}

/* Returns whether the channels that it hits have changed. */
static bool settle_hits(const jf_team *team, jf_shared_jump *jump, size_t old_gap, bool *was_hit) {
    for (size_t k = 0; k < team->voters; k++)
        was_hit[k] = team->channels[k]->hits[old_gap] > team->least_hit;
    jf_weigh_hits(team, jump);
    bool changed = jump->gap != old_gap;
    /* Among many channels one is always on the fence, and its part in the odds is slight. */
    for (size_t k = 0; k < team->voters; k++)
        changed |= was_hit[k]
                       ? team->channels[k]->hits[jump->gap] < team->least_hit / JF_JOINT_RATIO
                       : team->channels[k]->hits[jump->gap] > 0.5;
    return changed;
}

/* A missing jump raises the odds over the whole reach of the trends, up to the next jump. */
static size_t shadow_of(const jf_team *team, size_t gap) {
    double largest = 0;
    for (size_t k = 0; k < team->voters; k++)
        largest = jf_max(team->channels[k]->infos[gap], largest);
    return JF_MIN_PIECE + (size_t)jf_min(JF_SHADOW * largest, JUMPFIT_MAX_SAMPLES);
}

/* Adds the gaps in [begin, end) that are best within their shadow, if their odds reach `least`. */
static void add_between(jf_team *team, size_t begin, size_t end, double least) {
    for (size_t gap = begin; gap < end; gap++) {
        const double odds = team->odds[gap];
        if (!(odds > least - log(JF_CROWDED)) || (gap > begin && team->odds[gap - 1] >= odds) ||
            (gap + 1 < end && team->odds[gap + 1] > odds))
            continue;
        const size_t shadow = shadow_of(team, gap);
        bool best = true;
        for (size_t away = 1; best && away <= shadow && (gap >= begin + away || gap + away < end);
             away++)
            best = (gap < begin + away || team->odds[gap - away] < odds) &&
                   (gap + away >= end || team->odds[gap + away] <= odds);
        if (!best)
            continue;
        jf_shared_jump jump = {.gap = gap};
        jf_weigh_hits(team, &jump);
        set_range(team, &jump, jump.squares);
        jump.log_odds =
            sum_odds(team, jf_max_size(jump.first, begin), jf_min_size(jump.last, end - 1));
        jump.certainty = 1 / (1 + exp(-jump.log_odds));
        if (jump.log_odds > least)
            team->jumps[team->jump_count++] = jump;
    }
}

/* They go after the others, out of order. Beside a jump that has just changed, the odds are stale.
 */
static void add_jumps(jf_team *team, double least) {
    const size_t count = team->jump_count;
    for (size_t k = 0, begin = 1; k <= count; k++) {
        const jf_shared_jump *next = &team->jumps[k];
        const size_t apart = min_piece(team);
        const size_t end =
            k == count ? team->rows->count
                       : jf_min_size(next->first, next->gap + 1 - jf_min_size(next->gap, apart));
        if (!(k > 0 && next[-1].shifted) && !(k < count && next->shifted))
            add_between(team, begin, end, least);
        begin = k < count ? jf_max_size(next->last + 1, next->gap + apart) : begin;
    }
}

/* Two jumps may each make the other needless, so of neighbours only the weaker goes at once. */
static bool is_weakest(const jf_team *team, size_t k) {
    const jf_shared_jump *jump = &team->jumps[k];
    return (k == 0 || jump[-1].given || jump->log_odds < jump[-1].log_odds) &&
           (k + 1 == team->jump_count || jump[1].given || jump->log_odds <= jump[1].log_odds);
}

/* Returns whether any channel's model changes. */
static bool move_jumps(const jf_team *team, bool *was_hit) {
    bool changed = false;
    for (jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++) {
        const size_t old_gap = jump->gap;
        jump->log_odds = sum_odds(team, jump->first, jump->last);
        jump->gap = best_gap(team, jump);
        jump->log_odds += jump->given ? log((double)team->rows->distinct / JF_FIRST_JOINT_JUMP) : 0;
        jump->certainty = jump->given ? 0 : 1 / (1 + exp(-jump->log_odds));
        jump->shifted = team->odds[jump->gap] > team->odds[old_gap] + JF_FREE_DOUBT;
        changed |= settle_hits(team, jump, old_gap, was_hit);
    }
    return changed;
}

void jf_drop_unlikely_jumps(jf_team *team) {
    size_t kept = 0;
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++)
        if (jump->given || jump->log_odds > 0)
            team->jumps[kept++] = *jump;
    team->jump_count = kept;
}

jumpfit_status jf_revise_jumps(jf_team *team, bool free, bool *changed) {
    const size_t required = (size_t)jf_option(team->options, JUMPFIT_OPTION_COUNT, 0);
    const double least = JF_JOINT_DARING + jf_min(jf_reporting_threshold(team->options), 0);
    jf_pool pool = {0};
    bool *was_hit = JF_NEW(&pool, bool, team->voters);
    JF_TRY(jf_pool_status(&pool));
    *changed = move_jumps(team, was_hit);
    jf_pool_free(&pool);
    size_t left = team->jump_count;
    for (size_t k = 0; free && k < team->jump_count && left > required; k++) {
        jf_shared_jump *jump = &team->jumps[k];
        jump->dropped = !jump->given && jump->log_odds < least && is_weakest(team, k);
        jump->shifted |= jump->dropped;
        left -= jump->dropped;
    }
    const size_t known = team->jump_count;
    if (free && team->channels[0]->search.searching)
        add_jumps(team, left < required ? -JF_FREE : least);
    *changed |= left < known || team->jump_count > known;
    size_t kept = 0;
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++)
        if (!jump->dropped)
            team->jumps[kept++] = *jump;
    team->jump_count = kept;
    for (size_t k = 0; *changed && free && k < kept; k++)
        set_range(team, &team->jumps[k], team->jumps[k].squares);
    share_out_gaps(team);
    return JUMPFIT_OK;
}
