#include "joint/scores.h"

#include "scan/edges.h"

#include <float.h>
#include <string.h>

/* Its square is a float, also in sums. */
#define LOUDEST_SCORE 1e15
/* A share that the tally can tell. */
#define SLIGHTLY 1e-5

/* The first shared gap within the channel's gap before a sample. */
static size_t shared_gap(const jf_team *team, const jf_channel *channel, size_t i) {
    return jf_count_below(team->rows->x, team->rows->count,
                          nextafter(jf_x(&channel->search.model, i - 1), INFINITY));
}

static double info_of(const jf_model *model, const jf_edge *edge) {
    return jf_narrow(model->samples[edge->peak].loudness / jf_event_at(model, edge->peak)->doubt);
}

static double square_of(const jf_model *model, const jf_edge *edge) {
    return jf_min(edge->size * edge->size / jf_local_variance(model, edge->peak) *
                      info_of(model, edge),
                  JF_LOUDEST);
}

/* The more samples tell a sharp jump's size, the more of the doubt was about the dynamics, which
 * the team knows better. */
void jf_note_beliefs(const jf_team *team, const jf_channel *channel) {
    const jf_model *model = &channel->search.model;
    const jf_verdicts *verdicts = &channel->verdicts;
    for (const jf_verdict *own = verdicts->each; own < verdicts->each + verdicts->count; own++) {
        const double slack = channel->movable[own->edge.peak] && channel->menu.pooled
                                 ? JF_SLACK_PER_SAMPLE * info_of(model, &own->edge)
                                 : 0;
        const bool is_sure =
            own->log_odds > 2 * JF_DOUBTFUL || jf_event_at(model, own->edge.peak)->given;
        for (size_t gap = shared_gap(team, channel, own->first);
             gap < team->rows->count && channel->after[gap] <= own->last; gap++)
            channel->beliefs[gap] =
                is_sure ? INFINITY : jf_narrow(jf_max(own->log_odds + slack, -JF_FREE));
    }
}

void jf_keep_own_scores(const jf_channel *channel) {
    const jf_model *model = &channel->search.model;
    const double deviation = sqrt(model->variance);
    for (size_t i = 1; i < model->track->count; i++) {
        const jf_score *score = jf_score_at(&channel->search.smoother, i);
        channel->own_scores[i] =
            (jf_own_score){(float)jf_clamp(score->level * deviation, -JF_LOUDEST, JF_LOUDEST),
                           jf_narrow(score->level_info * model->variance)};
    }
}

double jf_own_support(const jf_channel *channel, size_t gap) {
    if (channel->infos[gap] == 0 || !channel->menu.is_curved)
        return 0;
    const size_t i = channel->after[gap];
    const double size = channel->hits[gap] * jf_size_in_gap(channel, gap) *
                        sqrt(channel->variance * channel->search.model.samples[i].loudness /
                             channel->menu.own_variance);
    return size * (channel->own_scores[i].level - size * channel->own_scores[i].info / 2);
}

static void store_scores(const jf_channel *channel, size_t first, size_t end) {
    const jf_model *model = &channel->search.model;
    for (size_t gap = first; gap < end; gap++) {
        const size_t i = channel->after[gap];
        channel->scores[gap] = channel->infos[gap] = 0;
        const bool is_inner = i >= JF_MIN_END_PIECE && i + JF_MIN_END_PIECE <= model->track->count;
        if (!(is_inner || jf_has_room_at_the_ends(model, i)) || jf_has_jump(model, i))
            continue;
        const jf_score *score = jf_score_at(&channel->search.smoother, i);
        const float info = jf_narrow(score->level_info * jf_local_variance(model, i));
        if (!(score->level_info > 0 && info > 0))
            continue;
        channel->scores[gap] =
            (float)jf_clamp(score->level / sqrt(score->level_info), -LOUDEST_SCORE, LOUDEST_SCORE);
        channel->infos[gap] = info;
    }
}

/* A channel that has one rare jump could as well have another near it in its place. So there it
 * votes as without the first, less what that one explains beyond its price. */
static void store_swaps(const jf_channel *channel, const jf_shared_jump *jump, size_t first,
                        size_t end) {
    const double own = pow(channel->scores[jump->gap], 2);
    const double price = 2 * log(1 / jump->share - 1);
    for (size_t gap = first; gap < end; gap++) {
        if ((gap >= jump->first && gap <= jump->last) || channel->infos[gap] == 0)
            continue;
        const jf_score *score = jf_score_at(&channel->search.smoother, channel->after[gap]);
        const double square = jf_min(score->level * score->level / score->level_info, JF_LOUDEST) -
                              jf_max(own - price - logf(1 + channel->infos[gap]), 0);
        if (score->level_info > 0 && square > pow(channel->swaps[gap], 2))
            channel->swaps[gap] = (float)copysign(sqrt(square), score->level);
    }
}

static void store_without(const jf_team *team, jf_channel *channel, const jf_shared_jump *jump) {
    jf_search *search = &channel->search;
    const size_t i = channel->after[jump->gap];
    const jf_event event = *jf_event_at(&search->model, i);
    const bool is_rare = jump->share > 0 && jump->share < 0.5;
    const double info = search->model.samples[i].loudness / event.doubt;
    const size_t reach = is_rare ? (size_t)jf_min(info, JF_SHORT_SERIES) : 0;
    const size_t first = jf_min_size(jump->gap - jf_min_size(jump->gap, reach), jump->first);
    const size_t last =
        jf_max_size(jf_min_size(jump->gap + reach, team->rows->count - 1), jump->last);
    jf_open_window(&search->smoother, channel->after[first],
                   jf_min_size(channel->after[last] + 1, search->track.count));
    jf_set_event(&search->model, i, (jf_event){0});
    jf_smooth_window(&search->smoother);
    store_scores(channel, jump->first, jump->last + 1);
    if (is_rare)
        store_swaps(channel, jump, first, last + 1);
    jf_set_event(&search->model, i, event);
    /* Other jumps in the window have been sized without this one. */
    size_t events = 0;
    for (size_t at = search->smoother.begin; at < search->smoother.end; at++)
        events += search->model.samples[at].slot > 0;
    if (events > 1)
        jf_smooth_window(&search->smoother);
}

/* A wide edge speaks for a jump anywhere along it, and most at its steepest. */
static void store_fixed(const jf_team *team, const jf_channel *channel, const jf_edge *edge) {
    const jf_model *model = &channel->search.model;
    const double square = square_of(model, edge);
    for (size_t gap = shared_gap(team, channel, edge->first);
         gap < team->rows->count && channel->after[gap] <= edge->last; gap++) {
        const double own =
            channel->after[gap] == edge->peak ? square : square - jf_max(2, square * SLIGHTLY);
        channel->scores[gap] = (float)copysign(sqrt(jf_max(own, 0)), edge->size);
        channel->infos[gap] = (float)info_of(model, edge);
    }
}

/* Whether two shared gaps lie in one gap of the channel, or in one fixed edge. */
static bool are_one(const jf_channel *channel, size_t gap, size_t other) {
    const size_t last = channel->after[jf_max_size(gap, other)];
    size_t i = channel->after[jf_min_size(gap, other)];
    while (i < last && i + 1 < channel->search.track.count && channel->fixed[i] &&
           channel->fixed[i + 1])
        i++;
    return i == last;
}

/* A hole or a wide edge can span several shared jumps. It speaks only for the likeliest. */
static void count_edges_once(const jf_team *team, jf_channel *channel) {
    const jf_shared_jump *end = team->jumps + team->jump_count;
    for (const jf_shared_jump *first = team->jumps, *next = NULL; first < end; first = next) {
        const jf_shared_jump *best = first;
        for (next = first + 1; next < end && are_one(channel, next[-1].gap, next->gap); next++)
            best = next->log_odds > best->log_odds ? next : best;
        /* Before the first weighing, none is likelier. */
        const bool weighed = best->log_odds != 0;
        channel->unscored |= next > first + 1;
        for (int side = -1; weighed && side <= 1; side += 2)
            for (size_t gap = best->gap + (size_t)side;
                 gap < team->rows->count && are_one(channel, gap - (size_t)side, gap);
                 gap += (size_t)side)
                if (gap < best->first || gap > best->last) {
                    channel->scores[gap] = channel->infos[gap] = 0;
                    channel->unscored = true; /* since that depends on the jumps' odds */
                }
    }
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

static void score(const jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    if (search->stale)
        jf_smooth(&search->smoother);
    search->stale = true;
    channel->unscored = false;
    channel->variance = search->model.variance;
    channel->correlation = measure_correlation(search);
    memset(channel->swaps, 0, team->rows->count * sizeof *channel->swaps);
    store_scores(channel, 0, team->rows->count);
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++)
        if (jf_follows(team, channel, jump))
            store_without(team, channel, jump);
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++)
        if (jf_follows(team, channel, jump))
            memset(channel->swaps + jump->first, 0, (jump->last + 1 - jump->first) * sizeof(float));
    for (size_t k = 0; k < channel->verdicts.count; k++) {
        const jf_edge *edge = &channel->verdicts.each[k].edge;
        if (channel->fixed[edge->peak] && jf_has_jump(&search->model, edge->peak))
            store_fixed(team, channel, edge);
    }
}

jumpfit_status jf_score_channel(jf_team *team, jf_channel *channel) {
    if (channel->unscored)
        score(team, channel);
    count_edges_once(team, channel);
    return JUMPFIT_OK;
}
