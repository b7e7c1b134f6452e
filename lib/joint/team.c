#include "joint/team.h"

#include "core/parallel.h"
#include "core/status.h"

#include <stdio.h>

typedef struct round_of_jobs {
    jf_team *team;
    jf_channel_job *job;
    double from, to;
    atomic_size_t finished;
} round_of_jobs;

static int is_cancelled(double fraction, double loss, void *data) {
    (void)fraction;
    (void)loss;
    const round_of_jobs *self = data;
    return atomic_load(&self->team->cancelled);
}

/* Only the calling thread reports. */
static int report(double fraction, double loss, void *data) {
    round_of_jobs *self = data;
    const double share = (double)atomic_load(&self->finished) / (double)self->team->count;
    if (!is_cancelled(fraction, loss, data) &&
        jf_report_progress(self->team->options,
                           jf_min(self->from + share * (self->to - self->from), self->to),
                           NAN) != JUMPFIT_OK)
        atomic_store(&self->team->cancelled, true);
    return is_cancelled(fraction, loss, data);
}

static void watch(void *context) { report(0, NAN, context); }

static void run_job(size_t k, size_t worker, void *context) {
    round_of_jobs *self = context;
    jf_channel *channel = self->team->channels[k];
    const bool is_long = channel->series->count > JF_LONG_SERIES;
    const jumpfit_progress listener = worker == 0 ? report : is_cancelled;
    if ((is_long || k % JF_SEED_BLOCK == 0 ? listener : is_cancelled)(0, NAN, self))
        return;
    channel->options.progress = is_long ? listener : NULL;
    channel->options.progress_data = self;
    channel->status = self->job(self->team, channel);
    channel->options.progress = NULL;
    if (channel->status != JUMPFIT_OK)
        (void)snprintf(channel->message, sizeof channel->message, "%s", jumpfit_error_message());
    atomic_fetch_add(&self->finished, 1);
}

jf_size jf_size_at(const jf_channel *channel, size_t gap) {
    if (channel->infos[gap] == 0)
        return (jf_size){0, -1};
    const double unit =
        jf_y_scale(&channel->search.track) *
        sqrt(channel->variance * channel->search.model.samples[channel->after[gap]].loudness);
    return (jf_size){unit * jf_size_in_gap(channel, gap), unit / sqrt((double)channel->infos[gap])};
}

jumpfit_status jf_for_each_channel(jf_team *team, jf_channel_job *job, double share) {
    round_of_jobs self = {.team = team, .job = job, .from = team->progress};
    self.to = team->progress += share * (1 - team->progress);
    jf_watched_for(team->count, jf_worker_count(team->options, team->count), run_job, watch, &self);
    if (atomic_load(&team->cancelled))
        return JF_FAIL(JUMPFIT_CANCELLED, "cancelled by the progress callback");
    for (size_t k = 0; k < team->count; k++)
        if (team->channels[k]->status != JUMPFIT_OK)
            return JF_FAIL(team->channels[k]->status, "%s", team->channels[k]->message);
    return JUMPFIT_OK;
}
