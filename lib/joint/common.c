#include "joint/common.h"

#include "core/status.h"
#include "joint/table.h"

#include <float.h>
#include <string.h>

static size_t place_of(const jf_team *team, const jf_channel *channel, size_t i) {
    return team->places[channel->series->row[jf_row(&channel->search.model, i)]];
}

/* A sample's noise, shared part and all, in its deviations. */
static double residual_at(const jf_channel *channel, size_t i, double *deviation) {
    const jf_model *model = &channel->search.model;
    const jf_sample *sample = &model->samples[i];
    const jf_score *score = jf_score_at(&channel->search.smoother, i);
    const double variance = jf_local_variance(model, i) * sample->white;
    *deviation = sqrt(variance);
    const double own = score->residual * variance / score->residual_variance *
                       channel->search.smoother.rates.white;
    return sample->label == JF_WILD || sample->out
               ? 0
               : jf_clamp((own + channel->common[i]) / *deviation, -JF_FREE, JF_FREE);
}

static float clipped(float value) {
    return (float)jf_clamp(value, -JF_WILD_COUNTS_AS, JF_WILD_COUNTS_AS);
}

/* Stores them over their deviation, which it returns. Directions are sought in their clipped moves,
 * where jumps that the model lacks hardly show. */
static double store_residuals(const jf_team *team, const jf_channel *channel) {
    const size_t count = channel->search.track.count;
    const size_t rows = team->rows->count;
    float *residuals = memset(channel->residuals, 0, rows * sizeof *residuals);
    double squares = 0;
    double last = 0;
    for (size_t i = 0; i < count; i++) {
        double deviation = 0;
        const double residual = residual_at(channel, i, &deviation);
        residuals[place_of(team, channel, i)] = (float)residual;
        squares += (residual - last) * (residual - last) / 2;
        last = residual;
    }
    const double scale = jf_max(sqrt(squares / (double)count), JF_LEAST_GAIN);
    for (size_t t = 0; t < rows; t++)
        residuals[t] /= (float)scale;
    channel->moves[0] = 0;
    for (size_t t = 1; t < rows; t++)
        channel->moves[t] = residuals[t] * residuals[t - 1] != 0
                                ? clipped((residuals[t] - residuals[t - 1]) * (float)M_SQRT1_2)
                                : 0;
    return scale;
}

/* Returns their number. */
static int shrink_factors(const jf_team *team, const jf_table *moves, jf_table *residuals) {
    const double count = (double)moves->count;
    /* Marchenko and Pastur's edge. Moves are correlated, and count as 2 / 3 as many. */
    const double chance = pow(1 + sqrt((1 + 0.5) * count / (double)moves->end), 2);
    int factors = 0;
    residuals->direction = moves->direction;
    for (; factors < JF_MOST_FACTORS && factors + 1 < count; factors++) {
        const double value = jf_find_direction(moves, JF_MOST_ROUNDS);
        const double total = jf_mean_square(moves);
        if (!(value > JF_CLEAR_FACTOR * chance * total / count))
            break;
        for (size_t k = 0; factors == 0 && k < moves->count; k++)
            team->channels[k]->loading = moves->direction[k];
        const double ratio = value / jf_max((total - value) / (count - 1), value / JF_FREE);
        jf_shrink(moves, ratio);
        jf_shrink(residuals, ratio);
    }
    return factors;
}

jumpfit_status jf_whiten_channels(jf_team *team) {
    jf_pool pool = {0};
    jf_table moves;
    jf_table residuals;
    double *scales = JF_NEW(&pool, double, team->voters);
    (void)jf_open_table(team->voters, team->rows->count, &pool, &moves);
    const jumpfit_status status = jf_open_table(team->voters, team->rows->count, &pool, &residuals);
    for (size_t k = 0; status == JUMPFIT_OK && k < team->voters; k++) {
        scales[k] = store_residuals(team, team->channels[k]);
        moves.rows[k] = team->channels[k]->moves;
        residuals.rows[k] = team->channels[k]->residuals;
    }
    const bool found = status == JUMPFIT_OK && shrink_factors(team, &moves, &residuals) > 0;
    team->has_common |= found;
    for (size_t k = 0; found && k < team->voters; k++) {
        jf_channel *channel = team->channels[k];
        for (size_t i = 0; i < channel->search.track.count; i++) {
            double deviation = 0;
            const double whole = residual_at(channel, i, &deviation);
            const double common =
                deviation * (whole - scales[k] * channel->residuals[place_of(team, channel, i)]);
            channel->search.model.samples[i].y -= common - channel->common[i];
            channel->common[i] = common;
        }
        channel->moved = true;
    }
    jf_pool_free(&pool);
    return status;
}

/* Its variance is a median, and is taken away from the jumps once they are placed. */
static void even_out(const jf_team *team, const jf_table *table, double least, double *room) {
    size_t length = 0;
    jf_project(table);
    const jf_shared_jump *jump = team->jumps;
    const jf_shared_jump *end = team->jumps + (team->placed ? team->jump_count : 0);
    for (size_t t = table->begin; t < table->end; t++) {
        while (jump < end && jump->last < t)
            jump++;
        if (jump == end || t < jump->first)
            room[length++] = fabsf(table->component[t]);
    }
    if (length < JF_CROWDED)
        return;
    const double ratio = pow(jf_median(room, length) / JF_MEDIAN_SIZE, 2);
    if (ratio > least)
        jf_shrink(table, ratio);
}

/* Under a flat trend a missing jump raises the scores everywhere, so those tell nothing of the
 * noise until the jumps are in. */
static bool is_doubtful(const jf_team *team, const jf_channel *channel) {
    return team->placed || jf_may_misfit(channel);
}

/* The direction comes from one half of the gaps and its variance from the other, or a jump would
 * explain itself away. */
static void even_out_halves(const jf_team *team, jf_table *halves, double least, double *room) {
    size_t middle = team->rows->count / 2;
    /* A jump would move to the half that shrinks less. */
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++)
        if (jump->first < middle && middle <= jump->last)
            middle = jump->last + 1 < team->rows->count ? jump->last + 1 : jump->first;
    for (size_t h = 0; h < 2; h++) {
        jf_table *half = &halves[h];
        half->count = 0;
        half->begin = h == 0 ? 0 : middle;
        half->end = h == 0 ? middle : team->rows->count;
        for (size_t k = 0; k < team->voters; k++) {
            const jf_channel *channel = team->channels[k];
            if (!is_doubtful(team, channel))
                continue;
            half->rows[half->count++] = channel->moves;
            for (size_t t = half->begin; t < half->end; t++)
                channel->moves[t] = clipped(channel->scores[t]);
        }
        jf_find_direction(half, JF_MOST_ATTEMPTS + 1);
    }
    for (size_t h = 0; halves->count > 1 && h < 2; h++) {
        jf_table other = halves[h];
        other.direction = halves[1 - h].direction;
        for (size_t k = 0, row = 0; k < team->voters; k++)
            if (is_doubtful(team, team->channels[k]))
                other.rows[row++] = team->channels[k]->scores;
        even_out(team, &other, least, room);
    }
}

/* A correlation r that is too weak for any one channel's model still raises the variance of all
 * their scores by (1 + r) / (1 - r). */
static void allow_for_correlation(const jf_team *team) {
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
    const double ratio = (1 + r) / (1 - r);
    for (size_t k = 0; r * sqrt(samples) > JF_CHANCE_SCORE && k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        for (size_t gap = 0;
             channel->search.model.dynamics.colour == JF_WHITE && gap < team->rows->count; gap++) {
            channel->scores[gap] /= (float)sqrt(ratio);
            channel->infos[gap] /= (float)ratio;
        }
    }
}

jumpfit_status jf_whiten_scores(const jf_team *team) {
    allow_for_correlation(team);
    jf_pool pool = {0};
    jf_table tables[2];
    double *room = JF_NEW(&pool, double, team->rows->count);
    (void)jf_open_table(team->voters, team->rows->count, &pool, &tables[0]);
    const jumpfit_status status = jf_open_table(team->voters, team->rows->count, &pool, &tables[1]);
    size_t doubtful = 0;
    for (size_t k = 0; status == JUMPFIT_OK && k < team->voters; k++) {
        tables->rows[k] = team->channels[k]->scores;
        tables->direction[k] = team->channels[k]->loading;
        doubtful += jf_may_misfit(team->channels[k]);
    }
    /* The trends have taken in the slow part of the common noise, so that is still there. */
    const bool curved = 2 * doubtful > team->voters;
    if (status == JUMPFIT_OK && team->has_common && (curved || team->placed))
        even_out(team, tables, curved ? 1 : JF_CHANCE_FLAT_VARIANCE, room);
    if (status == JUMPFIT_OK && (doubtful > 1 || team->placed))
        even_out_halves(team, tables,
                        curved || !team->placed ? JF_CHANCE_VARIANCE : JF_CHANCE_FLAT_VARIANCE,
                        room);
    jf_pool_free(&pool);
    return status;
}
