#include "joint/choice.h"

#include "core/sort.h"
#include "core/status.h"
#include "scan/choice.h"
#include "scan/interval.h"

#include <string.h>

static double location_of(const jf_team *team, const jf_shared_jump *jump) {
    return jf_series_gap_midpoint(team->rows, jump->gap - 1);
}

static bool is_wanted(const jf_team *team, const jf_shared_jump *jump) {
    size_t likeliest = 0;
    for (size_t k = 1; k < team->voters; k++)
        likeliest = team->channels[k]->hits[jump->gap] > team->channels[likeliest]->hits[jump->gap]
                        ? k
                        : likeliest;
    for (size_t k = 0; k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        const size_t i =
            jf_min_size(jf_max_size(channel->after[jump->gap], 1), channel->search.track.count - 1);
        const double size =
            jf_size_in_gap(channel, jump->gap) * sqrt(jf_local_variance(&channel->search.model, i));
        if ((k == likeliest || channel->hits[jump->gap] > 0.5) &&
            jf_is_wanted(&channel->search, i, size))
            return true;
    }
    return false;
}

/* Adds a jump's sizes to the channels' offsets, and returns their length. */
static double move_channels(const jf_team *team, const jf_shared_jump *jump, double *offsets) {
    double squares = 0;
    for (size_t k = 0; k < team->voters; k++) {
        offsets[k] +=
            team->channels[k]->hits[jump->gap] * jf_size_in_gap(team->channels[k], jump->gap);
        squares += offsets[k] * offsets[k];
    }
    return sqrt(squares);
}

/* The jump that brings the channels back by more than half their way from the one at k, or 0. */
static size_t find_return(const jf_team *team, size_t k, double *offsets) {
    const double duration = jf_option(team->options, JUMPFIT_OPTION_MIN_DURATION, 0);
    const double run = jf_option(team->options, JUMPFIT_OPTION_MIN_RUN, 0);
    const jf_shared_jump *out = &team->jumps[k];
    memset(offsets, 0, team->voters * sizeof *offsets);
    const double first = move_channels(team, out, offsets);
    double furthest = first;
    for (size_t other = k + 1; other < jf_min_size(team->jump_count, k + JF_PROBES); other++) {
        const jf_shared_jump *jump = &team->jumps[other];
        if (jump->given || (location_of(team, jump) - location_of(team, out) >= duration &&
                            (double)(jump->gap - out->gap) >= run))
            break;
        const double away = move_channels(team, jump, offsets);
        furthest = jf_max(away, furthest);
        if (away < jf_min(furthest / 2, first))
            return other;
    }
    return 0;
}

/* Whether most of its evidence is from channels that are soon back. */
static bool is_brief(const jf_team *team, const jf_shared_jump *jump) {
    double balance = 0;
    for (size_t k = 0; k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        const double square = channel->hits[jump->gap] * pow(channel->scores[jump->gap], 2);
        balance += channel->brief[channel->after[jump->gap]] ? square : -square;
    }
    return balance > 0;
}

static bool is_clear(const jf_team *team, size_t k) {
    const double distance = jf_option(team->options, JUMPFIT_OPTION_MIN_DISTANCE, 0);
    for (int direction = -1; direction <= 1; direction += 2)
        for (size_t other = k + (size_t)direction;
             other < team->jump_count && fabs(location_of(team, &team->jumps[other]) -
                                              location_of(team, &team->jumps[k])) < distance;
             other += (size_t)direction)
            if (team->jumps[other].chosen)
                return false;
    return true;
}

jumpfit_status jf_choose_shared(jf_team *team) {
    const jumpfit_options *options = team->options;
    const bool counted = jf_option_is_set(options, JUMPFIT_OPTION_COUNT);
    const double most =
        jf_option(options, counted ? JUMPFIT_OPTION_COUNT : JUMPFIT_OPTION_MAX_COUNT, INFINITY);
    double *ranks = JF_NEW(&team->pool, double, team->jump_count);
    uint32_t *order = JF_NEW(&team->pool, uint32_t, team->jump_count);
    double *offsets = JF_NEW(&team->pool, double, team->voters);
    JF_TRY(jf_pool_status(&team->pool));
    size_t found = 0;
    for (size_t k = 0; k < team->jump_count; k++) {
        jf_shared_jump *jump = &team->jumps[k];
        const size_t back = jump->given || counted ? 0 : find_return(team, k, offsets);
        jump->chosen = jump->given;
        ranks[k] = jf_narrow(-jump->log_odds);
        if (back > 0)
            k = back;
        else if (!jump->given && (counted || jump->log_odds > jf_reporting_threshold(options)) &&
                 is_wanted(team, jump) && (counted || !is_brief(team, jump)))
            order[found++] = (uint32_t)k;
    }
    JF_TRY(jf_sort_rows(ranks, order, found));
    size_t chosen = 0;
    for (size_t k = 0; k < found && (double)chosen < most; k++)
        chosen += team->jumps[order[k]].chosen = is_clear(team, order[k]);
    if (counted && (double)chosen < most)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "count is %.0f, but the channels have room for only %zu jumps that meet the "
                       "other settings",
                       most, chosen);
    return JUMPFIT_OK;
}

/* A gap without a jump has the odds of adding one, which nearby gaps compete for. */
static double weigh_near_misses(const jf_team *team, double *probability) {
    const size_t count = team->rows->count;
    double total = 0;
    for (size_t gap = 1; team->channels[0]->search.searching && gap < count; gap++)
        probability[gap - 1] = exp(jf_min(team->odds[gap], JF_CERTAIN));
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++)
        memset(probability + jump->first - 1, 0,
               (jump->last + 1 - jump->first) * sizeof *probability);
    for (size_t first = 0; first < count; first += JF_CROWDED) {
        const size_t end = jf_min_size(first + JF_CROWDED, count);
        double nearby = 0;
        for (size_t gap = first; gap < end; gap++)
            nearby += probability[gap];
        for (size_t gap = first; gap < end; gap++)
            probability[gap] /= jf_max(nearby, 1) + nearby;
        total += jf_min(nearby, 1);
    }
    return total;
}

jumpfit_status jf_report_shared(const jf_team *team, jf_findings *findings) {
    double *probability = findings->gap_probability =
        JF_NEW(&findings->pool, double, team->rows->count);
    findings->jumps = JF_NEW(&findings->pool, jf_jump, team->jump_count);
    JF_TRY(jf_pool_status(&findings->pool));
    double none = 1 / (1 + weigh_near_misses(team, probability));
    for (size_t k = 0, given = 0; k < team->jump_count; k++) {
        const jf_shared_jump *jump = &team->jumps[k];
        const double certainty = 1 / (1 + exp(-jump->log_odds));
        double top = -INFINITY;
        for (size_t gap = jump->first; gap <= jump->last; gap++)
            top = jf_max(team->odds[gap], top);
        double sum = 0;
        for (size_t gap = jump->first; gap <= jump->last; gap++)
            sum += probability[gap - 1] =
                top == -INFINITY ? gap == jump->gap : exp(team->odds[gap] - top);
        for (size_t gap = jump->first; gap <= jump->last; gap++)
            probability[gap - 1] *= certainty / sum;
        none *= 1 - certainty;
        if (!jump->chosen)
            continue;
        jf_jump *found = &findings->jumps[findings->jump_count++];
        *found = (jf_jump){.gap = jump->gap - 1, .given = jump->given, .shared = k};
        found->location = jump->given ? team->options->positions[given++] : location_of(team, jump);
        jf_credible_interval(probability, jump->first - 1, jump->last, found);
    }
    findings->any_probability = 1 - none;
    return JUMPFIT_OK;
}
