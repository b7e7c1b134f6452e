#include "joint/shared.h"

#include "joint/drift.h"
#include "joint/evidence.h"
#include "joint/menu.h"
#include "joint/range.h"
#include "joint/scores.h"

#include <string.h>

/* A threshold, lowered for a caller who wants unlikely jumps too. */
static double lenient(const jf_team *team, double log_odds) {
    return log_odds + jf_min(jf_reporting_threshold(team->options), 0);
}

static double daring(const jf_team *team) {
    double flat = 0;
    for (size_t k = 0; k < team->voters; k++)
        flat += jf_is_pooled_flat(team->channels[k]);
    return lenient(team, JF_JOINT_DARING +
                             (JF_FLAT_DARING - JF_JOINT_DARING) * flat / (double)team->voters);
}

/* Faint jumps would otherwise recommend each other. */
static double certainty_of(double log_odds) { return 1 / (1 + exp(JF_PEER_ODDS - log_odds)); }

static size_t required_count(const jf_team *team) {
    return (size_t)jf_option(team->options, JUMPFIT_OPTION_COUNT, 0);
}

/* A missing jump raises the odds over the whole reach of the trends, up to the next jump. */
static size_t shadow_of(const jf_team *team, size_t gap) {
    double largest = 0;
    for (size_t k = 0; k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        largest = jf_max(channel->infos[gap] * (channel->menu.pooled ? JF_FLAT_SHADOW : JF_SHADOW),
                         largest);
    }
    return JF_MIN_PIECE + (size_t)jf_min(largest, JUMPFIT_MAX_SAMPLES);
}

static bool is_best_around(const jf_team *team, size_t gap, size_t begin, size_t end,
                           size_t reach) {
    const double odds = team->odds[gap];
    for (size_t away = 1; away <= reach && (gap >= begin + away || gap + away < end); away++)
        if ((gap >= begin + away && team->odds[gap - away] >= odds) ||
            (gap + away < end && team->odds[gap + away] > odds))
            return false;
    return true;
}

/* Adds the gaps in [begin, end) that are best within their shadow, if their odds reach `least`.
 * None is dared where one was tried in vain, or if many channels would have to be fitted again. */
static void add_between(jf_team *team, size_t begin, size_t end, double least) {
    for (size_t gap = begin; gap < end; gap++) {
        if (!(team->odds[gap] > least - log(JF_CROWDED)) ||
            !is_best_around(team, gap, begin, end, JF_MIN_PIECE) ||
            !is_best_around(team, gap, begin, end, shadow_of(team, gap)))
            continue;
        jf_shared_jump jump = {gap, gap, gap, .shifted = true};
        jf_weigh_jump(team, &jump);
        jf_set_range(team, &jump);
        jump.first = jf_max_size(jump.first, begin);
        jump.last = jf_min_size(jump.last, end - 1);
        jf_trim_range(team, &jump);
        jump.log_odds += jf_sum_odds(team, &jump) - team->odds[gap];
        jump.certainty = certainty_of(jump.log_odds);
        const bool is_dear = team->tried[gap] || jump.share * (double)team->voters > JF_MOST_DARED;
        if (jump.log_odds > (is_dear && least > -JF_FREE ? lenient(team, 0) : least))
            team->jumps[team->jump_count++] = jump;
    }
}

/* They go after the others, out of order. Beside a jump that has just changed, the odds are stale.
 */
static void add_jumps(jf_team *team, double least) {
    const size_t count = team->jump_count;
    for (size_t k = 0, begin = 1; k <= count; k++) {
        const jf_shared_jump *next = &team->jumps[k];
        const size_t apart = team->channels[0]->search.track.min_piece;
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

/* Marks the jumps that go, and returns how many stay. */
static size_t drop_jumps(jf_team *team, double least) {
    size_t left = team->jump_count;
    for (size_t k = 0; k < team->jump_count && left > required_count(team); k++) {
        jf_shared_jump *jump = &team->jumps[k];
        jump->dropped = !jump->given && jump->log_odds < least && is_weakest(team, k);
        jump->shifted |= jump->dropped;
        left -= jump->dropped;
        if (jump->dropped)
            memset(team->tried + jump->first, true, jump->last + 1 - jump->first);
    }
    return left;
}

static void remove_dropped(jf_team *team) {
    size_t kept = 0;
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++)
        if (!jump->dropped)
            team->jumps[kept++] = *jump;
    team->jump_count = kept;
}

/* Returns whether a range has changed. */
static bool close_ranks(jf_team *team) {
    remove_dropped(team);
    jf_renew_ranges(team);
    bool changed = false;
    for (size_t k = 0; k < team->jump_count; k++)
        changed |= team->jumps[k].reranged;
    return changed;
}

/* Among many channels one is always on the fence, and its part in the odds is slight. */
static bool hits_others(const jf_team *team, const jf_shared_jump *jump) {
    for (size_t k = 0; k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        const double hit = channel->hits[jump->gap];
        if (channel->was_hit ? hit < team->least_hit / JF_JOINT_RATIO : hit > 0.5)
            return true;
    }
    return false;
}

/* Returns whether it has moved. */
static bool move_jump(const jf_team *team, jf_shared_jump *jump) {
    for (size_t k = 0; k < team->voters; k++)
        team->channels[k]->was_hit = team->channels[k]->hits[jump->gap] > team->least_hit;
    const size_t median = jf_median_gap(team, jump);
    const double gain = team->odds[median] - team->odds[jump->gap];
    jump->gap = gain > JF_LEAST_MOVE ? median : jump->gap;
    jump->shifted = gain > JF_GREAT_MOVE;
    jf_weigh_jump(team, jump);
    jump->log_odds += jump->given ? log((double)team->rows->distinct / JF_FIRST_JOINT_JUMPS) : 0;
    jump->certainty = jump->given ? 0 : certainty_of(jump->log_odds);
    return gain > JF_LEAST_MOVE;
}

static bool is_leaving(const jf_team *team, const jf_channel *channel, const jf_shared_jump *jump) {
    const size_t i = channel->after[jump->gap];
    return i < channel->search.track.count && channel->movable[i] &&
           channel->hits[jump->gap] <= team->least_hit;
}

/* Where either of two jumps makes the other needless, a channel would give up both, and then take
 * up both again. So it keeps the plainer for a round. */
static void keep_one_of_two(const jf_team *team) {
    for (size_t j = 1; j < team->jump_count; j++)
        for (size_t k = 0; k < team->count; k++) {
            const jf_channel *channel = team->channels[k];
            const jf_shared_jump *pair = &team->jumps[j - 1];
            if (!is_leaving(team, channel, pair) || !is_leaving(team, channel, pair + 1))
                continue;
            pair += fabsf(channel->scores[pair[1].gap]) > fabsf(channel->scores[pair->gap]);
            channel->hits[pair->gap] = (float)(team->least_hit + JF_LEAST_GAIN);
        }
}

bool jf_revise_jumps(jf_team *team, jf_licence licence) {
    bool changed = false;
    bool rehit = false;
    for (jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++) {
        changed |= move_jump(team, jump);
        rehit |= hits_others(team, jump);
    }
    if (licence == JF_MOVE)
        return false;
    const size_t known = team->jump_count;
    const size_t left = drop_jumps(team, licence == JF_ADD ? daring(team) : lenient(team, 0));
    if (licence == JF_ADD && team->channels[0]->search.searching)
        add_jumps(team, left < required_count(team) ? -JF_FREE : daring(team));
    const bool recounted = left < known || team->jump_count > known;
    /* Two jumps that each explain a channel could take it up and give it up for ever. */
    team->restless = rehit && !recounted ? team->restless + 1 : 0;
    changed |= close_ranks(team);
    changed |= recounted || (rehit && team->restless <= JF_MOST_ATTEMPTS);
    if (changed)
        keep_one_of_two(team);
    return changed;
}

jumpfit_status jf_doubt_jumps(jf_team *team) {
    for (jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++) {
        if (jump->given)
            continue;
        const bool is_doubtful = jump->log_odds < JF_DOUBTFUL;
        JF_TRY(jf_weigh_drifts(team, jump));
        if (is_doubtful && jump->log_odds > lenient(team, 0))
            JF_TRY(jf_weigh_over_dynamics(team, jump));
    }
    return JUMPFIT_OK;
}

bool jf_drop_unlikely_jumps(jf_team *team) {
    if (drop_jumps(team, lenient(team, 0)) == team->jump_count)
        return false;
    close_ranks(team);
    return true;
}

void jf_drop_stairs(jf_team *team) {
    size_t left = team->jump_count;
    for (jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++) {
        double support = 0;
        for (size_t k = 0; k < team->voters; k++)
            support += jf_own_support(team->channels[k], jump->gap);
        jump->dropped = !jump->given && left > required_count(team) && support < JF_LEAST_SUPPORT;
        left -= jump->dropped;
    }
    remove_dropped(team);
}

void jf_centre_jumps(jf_team *team) {
    for (jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++) {
        const size_t gap = jf_central_gap(team, jump);
        for (size_t k = 0; k < team->count; k++)
            team->channels[k]->hits[gap] = team->channels[k]->hits[jump->gap];
        jump->gap = gap;
        jump->shifted = false;
    }
}
