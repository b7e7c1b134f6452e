#include "analysis/channels.h"

#include "analysis/detect.h"
#include "core/status.h"

#include <jumpfit/detection.h>
#include <stdio.h>
#include <stdlib.h>

/* Scaled values that differ by less are the same readings in other units. */
#define SAME_READING 1e-6

static jumpfit_status blame(jumpfit_status status, size_t k) {
    char cause[JF_MESSAGE_SIZE];
    if (status == JUMPFIT_OK || status == JUMPFIT_ERROR_MEMORY)
        return status;
    (void)snprintf(cause, sizeof cause, "%s", jumpfit_error_message());
    return JF_FAIL(status, "channel %zu: %s", k, cause);
}

static size_t count_usable(const jf_channel_input *input, size_t k) {
    const double *weights = input->weights ? input->weights[k] : NULL;
    size_t count = 0;
    for (size_t i = 0; i < input->rows; i++)
        count += !isnan(input->y[k][i]) && !(input->x && isnan(input->x[i])) &&
                 !(weights && weights[i] == 0);
    return count;
}

/* A channel keeps the positions that it has samples around. The team does the choosing. */
static jumpfit_status set_options(const jumpfit_options *options, jf_channel *channel) {
    const jumpfit_series *series = channel->series;
    jumpfit_options *own = &channel->options;
    *own = options ? *options : (jumpfit_options){0};
    own->progress = NULL;
    if (!own->positions)
        return JUMPFIT_OK;
    own->positions = JF_NEW(&channel->findings.pool, double, own->position_count);
    JF_TRY(jf_pool_status(&channel->findings.pool));
    own->position_count = 0;
    for (size_t k = 0, previous = 0; k < options->position_count; k++) {
        const size_t below = jf_count_below(series->x, series->count, options->positions[k]);
        if (below > previous && below < series->count)
            own->positions[own->position_count++] = options->positions[k];
        previous = below;
    }
    return JUMPFIT_OK;
}

static jumpfit_status read_channel(const jf_channel_input *input, size_t k, jf_channels *self) {
    jf_channel *channel = &self->each[k];
    if (!input->y[k])
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "y must not be NULL");
    if (count_usable(input, k) == 0)
        return JUMPFIT_OK;
    JF_TRY(jumpfit_series_create(input->x, input->y[k], input->weights ? input->weights[k] : NULL,
                                 input->rows, &self->made[k]));
    const jumpfit_series *series = self->made[k];
    if (series->count < JUMPFIT_MIN_SAMPLES || series->distinct < JUMPFIT_MIN_DISTINCT_X)
        return JUMPFIT_OK;
    JF_TRY(jf_select_rows(&series, input->options, &channel->findings.pool));
    channel->series = series;
    return set_options(input->options, channel);
}

static jumpfit_status list_rows(const jf_channel_input *input, jf_channels *self) {
    double *present = JF_NEW(&self->pool, double, input->rows);
    JF_TRY(jf_pool_status(&self->pool));
    bool any = false;
    for (size_t i = 0; i < input->rows; i++)
        present[i] = NAN;
    for (size_t k = 0; k < self->count; k++) {
        const jumpfit_series *series = self->each[k].series;
        series = series && series->with_copies ? series->with_copies : series;
        for (size_t i = 0; series && i < series->count; i++)
            present[series->row[i]] = 0;
        any |= series != NULL;
    }
    if (!any)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "none of the %zu channels has %d usable samples at %d different values of x",
                       self->count, JUMPFIT_MIN_SAMPLES, JUMPFIT_MIN_DISTINCT_X);
    JF_TRY(jumpfit_series_create(input->x, present, NULL, input->rows, &self->rows));
    jumpfit_options shared = input->options ? *input->options : (jumpfit_options){0};
    shared.covariate_count = 0;
    return jf_check_series(self->rows, &shared);
}

typedef struct signed_channel {
    double signature; /* which a copy shares, in any units */
    jf_channel *channel;
} signed_channel;

static double signature_of(const jumpfit_series *series) {
    double sum = 0;
    for (size_t i = 0; i < series->count; i++)
        sum += fabs(series->y[i]) * (1 + (double)(series->row[i] % JF_PROBES) / JF_PROBES);
    return sum / (double)series->count;
}

static bool is_copy(const jumpfit_series *a, const jumpfit_series *b) {
    bool same = a->count == b->count;
    bool opposite = same;
    for (size_t i = 0; (same || opposite) && i < a->count; i++) {
        same &= a->row[i] == b->row[i] && fabs(a->y[i] - b->y[i]) < SAME_READING;
        opposite &= a->row[i] == b->row[i] && fabs(a->y[i] + b->y[i]) < SAME_READING;
    }
    return same || opposite;
}

/* The voters come first, in an order that the caller's leaves no trace in. */
static jumpfit_status form_team(jf_channels *self) {
    jf_team *team = &self->team;
    signed_channel *sorted = JF_NEW(&self->pool, signed_channel, self->count);
    team->channels = JF_NEW(&self->pool, jf_channel *, self->count);
    JF_TRY(jf_pool_status(&self->pool));
    for (jf_channel *channel = self->each; channel < self->each + self->count; channel++)
        if (channel->series && !channel->series->constant)
            sorted[team->count++] = (signed_channel){signature_of(channel->series), channel};
    qsort(sorted, team->count, sizeof *sorted, jf_compare_doubles);
    for (size_t k = 0, copies = team->count; k < team->count; k++) {
        jf_channel *channel = sorted[k].channel;
        for (size_t other = k; !channel->original && other-- > 0 &&
                               sorted[k].signature - sorted[other].signature < 2 * SAME_READING;) {
            const jf_channel *earlier = sorted[other].channel;
            if (is_copy(channel->series, earlier->series))
                channel->original = earlier->original ? earlier->original : earlier;
        }
        team->channels[channel->original ? --copies : team->voters++] = channel;
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_read_channels(const jf_channel_input *input, jf_channels *channels) {
    channels->each = JF_NEW(&channels->pool, jf_channel, input->count);
    channels->made = JF_NEW(&channels->pool, jumpfit_series *, input->count);
    JF_TRY(jf_pool_status(&channels->pool));
    channels->count = input->count;
    for (size_t k = 0; k < input->count; k++)
        JF_TRY(blame(read_channel(input, k, channels), k));
    JF_TRY(list_rows(input, channels));
    for (size_t k = 0; k < input->count; k++) {
        jumpfit_options own = channels->each[k].options;
        own.is_set[JUMPFIT_OPTION_COUNT] = false;
        if (channels->each[k].series)
            JF_TRY(blame(jf_check_series(channels->each[k].series, &own), k));
    }
    channels->team.rows = channels->rows;
    channels->team.options = input->options;
    return form_team(channels);
}

void jf_free_channels(jf_channels *channels) {
    for (size_t k = 0; k < channels->count; k++) {
        jf_pool_free(&channels->each[k].search.pool);
        jf_pool_free(&channels->each[k].findings.pool);
        jumpfit_series_free(channels->made[k]);
    }
    jumpfit_series_free(channels->rows);
    jf_pool_free(&channels->team.pool);
    jf_pool_free(&channels->pool);
}
