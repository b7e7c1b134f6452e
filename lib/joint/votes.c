#include "joint/votes.h"

#include "joint/menu.h"
#include "joint/table.h"

#include <float.h>

/* A correlation r that is too weak for any one channel's model still raises the variance of all
 * their scores by (1 + r) / (1 - r). */
static double pooled_inflation(const jf_team *team) {
    double sum = 0;
    double samples = 1;
    for (size_t k = 0; k < team->voters; k++) {
        const jf_search *search = &team->channels[k]->search;
        const double count =
            search->model.dynamics.colour == JF_WHITE ? (double)search->track.count : 0;
        sum += count * team->channels[k]->correlation;
        samples += count;
    }
    const double r = jf_min(sum / samples, 0.5);
    return r * sqrt(samples) > JF_CHANCE_SCORE ? (1 + r) / (1 - r) : 1;
}

static void cast(const jf_channel *channel, size_t count, double inflation) {
    const jf_model *model = &channel->search.model;
    const double variance = (1 + JF_VARIANCE_BIAS / (double)model->track->count) *
                            (model->dynamics.colour == JF_WHITE ? inflation : 1);
    const float factor = (float)(1 / sqrt(variance));
    const float *scores = channel->scores;
    const float *swaps = channel->swaps;
    for (size_t gap = 0; gap < count; gap++)
        channel->votes[gap] =
            factor * (fabsf(swaps[gap]) > fabsf(scores[gap]) ? swaps[gap] : scores[gap]);
}

static void score_along(const jf_team *team, const jf_table *votes) {
    jf_estimate_component(votes);
    for (size_t gap = 0; gap < team->rows->count; gap++)
        team->along[gap] = votes->component[gap] * sqrtf(votes->room[gap]);
}

/* Away from the jumps, and as a median, since some may be missing. */
static double variance_along(const jf_team *team, double *sizes) {
    const jf_shared_jump *jump = team->jumps;
    const jf_shared_jump *end = team->jumps + team->jump_count;
    size_t count = 0;
    for (size_t gap = 1; gap < team->rows->count; gap++) {
        jump += jump < end && jump->last < gap;
        if ((jump == end || gap < jump->first) && team->along[gap] != 0)
            sizes[count++] = fabsf(team->along[gap]);
    }
    return count < JF_CROWDED ? 1 : pow(jf_median(sizes, count) / JF_MEDIAN_SIZE, 2);
}

/* Curved trends have taken in the slow part of the common noise, so that is still there. */
static jumpfit_status even_out(const jf_team *team, jf_pool *pool) {
    jf_table votes;
    double *sizes = JF_NEW(pool, double, team->rows->count);
    JF_TRY(jf_open_table(team->voters, team->rows->count, pool, &votes));
    for (size_t k = 0; k < team->voters; k++) {
        votes.rows[k] = team->channels[k]->votes;
        votes.direction[k] = team->channels[k]->loading;
    }
    score_along(team, &votes);
    const double ratio = jf_is_mostly_pooled(team) ? 1 : variance_along(team, sizes);
    if (ratio > 1) {
        jf_shrink(&votes, ratio);
        score_along(team, &votes);
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_cast_votes(const jf_team *team) {
    const double inflation = pooled_inflation(team);
    for (size_t k = 0; k < team->voters; k++)
        cast(team->channels[k], team->rows->count, inflation);
    jf_pool pool = {0};
    const jumpfit_status status = team->has_common ? even_out(team, &pool) : JUMPFIT_OK;
    jf_pool_free(&pool);
    return status;
}
