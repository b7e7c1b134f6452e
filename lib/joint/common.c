#include "joint/common.h"

#include "joint/table.h"

#include <string.h>

static size_t place_of(const jf_team *team, const jf_channel *channel, size_t i) {
    return team->places[channel->series->row[jf_row(&channel->search.model, i)]];
}

static float deviation_at(const jf_model *model, size_t i) {
    return sqrtf(model->samples[i].loudness * model->samples[i].white);
}

/* Per shared row, in deviations of the noise; 0 without one. */
static void store_residuals(const jf_team *team, const jf_channel *channel, float *residuals) {
    const jf_smoother *smoother = &channel->search.smoother;
    const jf_model *model = smoother->model;
    const double unit = sqrt(model->variance) * smoother->rates.white;
    memset(residuals, 0, team->rows->count * sizeof *residuals);
    for (size_t i = 0; i < model->track->count; i++) {
        const jf_score *score = jf_score_at(smoother, i);
        const double own =
            score->residual / score->residual_variance * unit * deviation_at(model, i);
        if (model->samples[i].label != JF_WILD && !model->samples[i].out)
            residuals[place_of(team, channel, i)] = (float)jf_clamp(own, -JF_FREE, JF_FREE);
    }
}

static float clipped(float value) {
    const float limit = (float)JF_WILD_COUNTS_AS;
    value = value < limit ? value : limit;
    return value > -limit ? value : -limit;
}

/* Directions are sought in the clipped moves, where jumps that the model lacks hardly show. */
void jf_store_moves(const jf_team *team, jf_channel *channel) {
    const size_t rows = team->rows->count;
    const float *residuals = channel->scores;
    float *moves = channel->infos;
    store_residuals(team, channel, channel->scores);
    double squares = 0;
    double last = 0;
    for (size_t t = 0; t < rows; t++) {
        squares += residuals[t] != 0 ? pow(residuals[t] - last, 2) : 0;
        last = residuals[t] != 0 ? residuals[t] : last;
    }
    const double scale = jf_max(sqrt(squares / (double)channel->search.track.count), JF_LEAST_GAIN);
    channel->scale = scale * sqrt(channel->search.model.variance / 2);
    moves[0] = 0;
    for (size_t t = 1; t < rows; t++)
        moves[t] = residuals[t] * residuals[t - 1] != 0
                       ? clipped((residuals[t] - residuals[t - 1]) * (float)(1 / scale))
                       : 0;
}

typedef struct factors {
    int count;
    double *directions; /* one after the other */
    double ratios[JF_MOST_FACTORS];
} factors;

static void find_factors(jf_table *moves, factors *found) {
    const double count = (double)moves->count;
    /* Marchenko and Pastur's edge. Moves are correlated, and count as 2 / 3 as many. */
    const double chance = pow(1 + sqrt((1 + 0.5) * count / (double)moves->length), 2);
    for (; found->count < JF_MOST_FACTORS && found->count + 1 < count; found->count++) {
        moves->direction = found->directions + (size_t)found->count * moves->count;
        const double value = jf_find_direction(moves);
        const double total = jf_mean_square(moves);
        if (!(value > JF_CLEAR_FACTOR * chance * total / count))
            break;
        found->ratios[found->count] =
            value / jf_max((total - value) / (count - 1), value / JF_FREE);
        jf_shrink(moves, found->ratios[found->count]);
    }
}

/* What a faint jump has taken in may be common noise, and must show in the residuals. */
static jumpfit_status lay_bare(jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    jf_model *model = &search->model;
    jf_event *kept = JF_NEW(&search->pool, jf_event, channel->verdicts.count);
    JF_TRY(jf_pool_status(&search->pool));
    for (size_t k = 0; k < channel->verdicts.count; k++) {
        const size_t i = channel->verdicts.each[k].edge.peak;
        kept[k] = *jf_event_at(model, i);
        if (channel->movable[i] &&
            pow(kept[k].size / JF_OWN_SCORE, 2) < kept[k].doubt * model->variance) {
            jf_set_event(model, i, (jf_event){0});
            search->stale = true;
        }
    }
    if (search->stale)
        jf_smooth(&search->smoother);
    store_residuals(team, channel, channel->scores);
    const float factor = (float)(sqrt(model->variance) / channel->scale);
    for (size_t t = 0; t < team->rows->count; t++)
        channel->votes[t] = channel->scores[t] *= factor;
    for (size_t k = 0; k < channel->verdicts.count; k++)
        jf_set_event(model, channel->verdicts.each[k].edge.peak, kept[k]);
    return JUMPFIT_OK;
}

static jumpfit_status subtract(jf_team *team, jf_channel *channel) {
    jf_model *model = &channel->search.model;
    for (size_t i = 0; i < model->track->count; i++) {
        const size_t t = place_of(team, channel, i);
        channel->common[i] =
            channel->scale * deviation_at(model, i) * (channel->scores[t] - channel->votes[t]);
        model->samples[i].y -= channel->common[i];
    }
    channel->strain = INFINITY;
    channel->unscored = channel->search.stale = true;
    return JUMPFIT_OK;
}

static jumpfit_status take_out(jf_team *team, jf_pool *pool) {
    jf_table table;
    factors found = {.directions = JF_NEW(pool, double, JF_MOST_FACTORS * team->voters)};
    JF_TRY(jf_open_table(team->voters, team->rows->count, pool, &table));
    for (size_t k = 0; k < team->voters; k++)
        table.rows[k] = team->channels[k]->infos;
    find_factors(&table, &found);
    team->has_common = found.count > 0;
    if (!team->has_common)
        return JUMPFIT_OK;
    JF_TRY(jf_for_each_channel(team, lay_bare, 0));
    for (size_t k = 0; k < team->voters; k++) {
        table.rows[k] = team->channels[k]->votes;
        team->channels[k]->loading = found.directions[k];
    }
    for (int factor = 0; factor < found.count; factor++) {
        table.direction = found.directions + (size_t)factor * team->voters;
        jf_shrink(&table, found.ratios[factor]);
    }
    return jf_for_each_channel(team, subtract, 0);
}

jumpfit_status jf_take_out_common(jf_team *team) {
    jf_pool pool = {0};
    const jumpfit_status status = take_out(team, &pool);
    jf_pool_free(&pool);
    return status;
}

jumpfit_status jf_give_back_common(jf_team *team, jf_channel *channel) {
    (void)team;
    for (size_t i = 0; i < channel->search.track.count; i++)
        channel->search.model.samples[i].y += channel->common[i];
    /* Without jumps, then or now, its model is that of its own search again. */
    const bool has_jumps =
        channel->verdicts.count > 0 || memchr(channel->movable, true, channel->search.track.count);
    channel->menu.pooled &= has_jumps;
    channel->strain = has_jumps ? INFINITY : 0;
    channel->search.model.dynamics = channel->menu.own;
    channel->search.model.variance = channel->menu.own_variance;
    channel->unscored = channel->search.stale = true;
    return JUMPFIT_OK;
}
