#include "joint/common.h"

#include "core/status.h"

#include <float.h>
#include <string.h>

/* A part of a table with a row for each voter. */
typedef struct table {
    float **rows;
    size_t count, begin, end;
    double *direction; /* per row, of length 1 */
    double *component; /* per column */
} table;

static double clipped(float value) {
    return jf_clamp(value, -JF_WILD_COUNTS_AS, JF_WILD_COUNTS_AS);
}

/* Returns the component's mean square. */
static double project(const table *self, bool clip) {
    double squares = 0;
    memset(self->component + self->begin, 0, (self->end - self->begin) * sizeof *self->component);
    for (size_t k = 0; k < self->count; k++)
        for (size_t t = self->begin; t < self->end; t++)
            self->component[t] +=
                self->direction[k] * (clip ? clipped(self->rows[k][t]) : self->rows[k][t]);
    for (size_t t = self->begin; t < self->end; t++)
        squares += self->component[t] * self->component[t];
    return squares / (double)(self->end - self->begin);
}

/* The power method. It starts from the column of the largest sum of magnitudes, which neither the
 * channels' order nor their signs change. Returns the eigenvalue. */
static double find_direction(const table *self, int rounds) {
    size_t top = self->begin;
    memset(self->component + self->begin, 0, (self->end - self->begin) * sizeof *self->component);
    for (size_t k = 0; k < self->count; k++)
        for (size_t t = self->begin; t < self->end; t++)
            self->component[t] += fabs(clipped(self->rows[k][t]));
    for (size_t t = self->begin; t < self->end; t++)
        top = self->component[t] > self->component[top] ? t : top;
    for (size_t t = self->begin; t < self->end; t++)
        self->component[t] = t == top;
    double value = 0;
    for (int round = 0; round < rounds; round++) {
        double length = DBL_MIN;
        for (size_t k = 0; k < self->count; k++) {
            double sum = 0;
            for (size_t t = self->begin; t < self->end; t++)
                sum += self->component[t] * clipped(self->rows[k][t]);
            self->direction[k] = sum;
            length += sum * sum;
        }
        for (size_t k = 0; k < self->count; k++)
            self->direction[k] /= sqrt(length);
        const double before = value;
        value = project(self, true);
        if (round > 1 && value < before * (1 + JF_LEAST_GAIN))
            break;
    }
    return value;
}

static jumpfit_status open_table(const jf_team *team, jf_pool *pool, table *self) {
    *self = (table){JF_NEW(pool, float *, team->voters),
                    team->voters,
                    0,
                    team->rows->count,
                    JF_NEW(pool, double, team->voters),
                    JF_NEW(pool, double, team->rows->count)};
    return jf_pool_status(pool);
}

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
    return sample->label == JF_WILD || sample->out
               ? 0
               : (score->residual * variance / score->residual_variance *
                      channel->search.smoother.rates.white +
                  channel->common[i]) /
                     *deviation;
}

/* Stores them with a mean square of 1 over the rows that it has, and returns the factor for that.
 */
static double store_residuals(const jf_team *team, const jf_channel *channel) {
    const size_t count = channel->search.track.count;
    double squares = DBL_MIN;
    double deviation = 0;
    memset(channel->residuals, 0, team->rows->count * sizeof *channel->residuals);
    for (size_t i = 0; i < count; i++) {
        const double residual = jf_clamp(residual_at(channel, i, &deviation), -JF_FREE, JF_FREE);
        channel->residuals[place_of(team, channel, i)] = (float)residual;
        squares += residual * residual;
    }
    const double scale = jf_max(sqrt(squares / (double)count), JF_LEAST_GAIN);
    for (size_t t = 0; t < team->rows->count; t++)
        channel->residuals[t] /= (float)scale;
    return scale;
}

static double mean_square(const table *self) {
    double sum = 0;
    for (size_t k = 0; k < self->count; k++)
        for (size_t t = self->begin; t < self->end; t++)
            sum += pow(clipped(self->rows[k][t]), 2);
    return sum / (double)(self->end - self->begin);
}

/* Along a direction with `ratio` times the variance of the others. In a row that lacks some
 * channels, the direction is shorter and so is its excess. */
static void shrink(const table *self, double ratio, double *present) {
    project(self, false);
    memset(present, 0, self->end * sizeof *present);
    for (size_t k = 0; k < self->count; k++)
        for (size_t t = self->begin; t < self->end; t++)
            present[t] += self->rows[k][t] != 0 ? self->direction[k] * self->direction[k] : 0;
    for (size_t t = self->begin; t < self->end; t++)
        self->component[t] *= (1 - 1 / sqrt(1 + (ratio - 1) * present[t])) / (present[t] + DBL_MIN);
    for (size_t k = 0; k < self->count; k++)
        for (size_t t = self->begin; t < self->end; t++)
            self->rows[k][t] -=
                self->rows[k][t] != 0 ? (float)(self->direction[k] * self->component[t]) : 0;
}

/* Returns their number. */
static int shrink_factors(const jf_team *team, const table *self, double *present) {
    const double count = (double)self->count;
    /* Marchenko and Pastur's edge. */
    const double chance = pow(1 + sqrt(count / (double)self->end), 2);
    int factors = 0;
    for (; factors < JF_MOST_FACTORS && factors + 1 < count; factors++) {
        const double value = find_direction(self, JF_MOST_ROUNDS);
        const double total = mean_square(self);
        if (!(value > JF_CLEAR_FACTOR * chance * total / count))
            break;
        for (size_t k = 0; factors == 0 && k < self->count; k++)
            team->channels[k]->loading = self->direction[k];
        shrink(self, value / jf_max((total - value) / (count - 1), value / JF_FREE), present);
    }
    return factors;
}

jumpfit_status jf_whiten_channels(jf_team *team) {
    jf_pool pool = {0};
    table self;
    double *scales = JF_NEW(&pool, double, team->voters);
    double *present = JF_NEW(&pool, double, team->rows->count);
    const jumpfit_status status = open_table(team, &pool, &self);
    for (size_t k = 0; status == JUMPFIT_OK && k < team->voters; k++) {
        scales[k] = store_residuals(team, team->channels[k]);
        self.rows[k] = team->channels[k]->residuals;
    }
    team->has_common = status == JUMPFIT_OK && shrink_factors(team, &self, present) > 0;
    for (size_t k = 0; team->has_common && k < team->voters; k++) {
        jf_channel *channel = team->channels[k];
        for (size_t i = 0; i < channel->search.track.count; i++) {
            double deviation = 0;
            const double whole = jf_clamp(residual_at(channel, i, &deviation), -JF_FREE, JF_FREE);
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

/* The direction comes from one half of the gaps and its variance from the other, or a jump would
 * explain itself away. A median leaves out the jumps that the halves have in common. */
jumpfit_status jf_whiten_scores(const jf_team *team) {
    jf_pool pool = {0};
    table halves[2];
    double *room = JF_NEW(&pool, double, team->rows->count);
    jumpfit_status status = open_table(team, &pool, &halves[0]);
    if (status == JUMPFIT_OK)
        status = open_table(team, &pool, &halves[1]);
    for (size_t h = 0; status == JUMPFIT_OK && h < 2; h++) {
        table *half = &halves[h];
        half->count = 0;
        half->begin = h * team->rows->count / 2;
        half->end = (h + 1) * team->rows->count / 2;
        for (size_t k = 0; k < team->voters; k++)
            if (jf_may_misfit(team->channels[k]))
                half->rows[half->count++] = team->channels[k]->scores;
        find_direction(half, JF_MOST_ATTEMPTS + 1);
    }
    for (size_t h = 0; status == JUMPFIT_OK && halves[h % 2].count > 1 && h < 2; h++) {
        table other = halves[h];
        other.direction = halves[1 - h].direction;
        project(&other, false);
        const size_t length = other.end - other.begin;
        for (size_t t = 0; t < length; t++)
            room[t] = fabs(other.component[other.begin + t]);
        const double ratio = pow(jf_median(room, length) / JF_MEDIAN_SIZE, 2);
        if (ratio > JF_CHANCE_VARIANCE)
            shrink(&other, ratio, room);
    }
    jf_pool_free(&pool);
    return status;
}
