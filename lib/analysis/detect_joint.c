#include "analysis/channels.h"
#include "analysis/detect.h"
#include "analysis/joint.h"
#include "core/stage.h"
#include "core/status.h"
#include "joint/joint.h"

typedef struct job {
    jf_channels channels;
    jf_fitted *fitted; /* per channel */
    jf_findings shared;
    jumpfit_joint *made;
} job;

static jumpfit_status check_arguments(const jf_channel_input *input, jf_task task) {
    if (input->count == 0)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "there are no channels");
    if (!input->y)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "y must not be NULL");
    if (input->count > JUMPFIT_MAX_CHANNELS || input->rows > JUMPFIT_MAX_SAMPLES / input->count)
        return JF_FAIL(
            JUMPFIT_ERROR_LIMIT,
            "there are %zu channels of %zu rows; the limits are %d channels and %d values",
            input->count, input->rows, JUMPFIT_MAX_CHANNELS, JUMPFIT_MAX_SAMPLES);
    const jumpfit_option others[] = {JUMPFIT_OPTION_METHOD, JUMPFIT_OPTION_LAMBDA_LEFT,
                                     JUMPFIT_OPTION_LAMBDA_RIGHT};
    for (size_t k = 0; k < sizeof others / sizeof *others; k++)
        if (jf_option(input->options, others[k], -1) > (k == 0 ? JUMPFIT_METHOD_SCAN : -1))
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                           "%s is %g, but only the scan and its fit take several channels",
                           jf_option_name(others[k]), input->options->value[others[k]]);
    return jf_check_options(input->options, task);
}

/* One voter needs no team. Its findings, among the rows of all channels, are the shared ones. */
static jumpfit_status share_findings(job *self, const jf_channel *only) {
    const jumpfit_series *rows = self->channels.rows;
    const jumpfit_options *options = self->channels.team.options;
    jf_findings *shared = &self->shared;
    const size_t found = only ? only->findings.jump_count : 0;
    const size_t given = options ? options->position_count : 0;
    shared->jumps = JF_NEW(&shared->pool, jf_jump, found + given);
    shared->gap_probability = JF_NEW(&shared->pool, double, rows->count);
    JF_TRY(jf_pool_status(&shared->pool));
    for (size_t k = 0, g = 0; k < found || g < given;) {
        const jf_jump *own = k < found ? &only->findings.jumps[k] : NULL;
        jf_jump *jump = &shared->jumps[shared->jump_count++];
        const bool is_own = own && (g == given || own->location <= options->positions[g]);
        *jump = is_own ? *own : (jf_jump){.location = options->positions[g], .given = true};
        jump->first = jump->last = jump->gap =
            jf_count_below(rows->x, rows->count, jump->location) - 1;
        if (is_own) {
            jump->first = jf_count_below(rows->x, rows->count, only->series->x[own->first]);
            jump->last = jf_count_below(rows->x, rows->count, only->series->x[own->last + 1]) - 1;
        }
        k += is_own;
        g += jump->given;
    }
    for (size_t gap = 0; only && only->findings.gap_probability && gap + 1 < only->series->count;
         gap++)
        if (jf_series_gap_is_open(only->series, gap))
            shared->gap_probability[jf_count_below(rows->x, rows->count,
                                                   jf_series_gap_midpoint(only->series, gap)) -
                                    1] = only->findings.gap_probability[gap];
    shared->any_probability = only ? only->findings.any_probability : 0;
    return JUMPFIT_OK;
}

/* Each channel's own jumps are numbered by the shared ones at their places. */
static void number_jumps(job *self) {
    for (size_t k = 0; k < self->shared.jump_count; k++)
        self->shared.jumps[k].shared = k;
    for (size_t c = 0; c < self->channels.count; c++) {
        const jf_findings *own = &self->channels.each[c].findings;
        for (size_t j = 0, k = 0; j < own->jump_count; j++) {
            while (k + 1 < self->shared.jump_count &&
                   self->shared.jumps[k].location < own->jumps[j].location)
                k++;
            own->jumps[j].shared = k;
        }
    }
}

static jumpfit_status search_alone(job *self) {
    const jf_team *team = &self->channels.team;
    for (size_t k = 0; k < team->count; k++) {
        jf_channel *channel = team->channels[k];
        jf_stage stage;
        jumpfit_options *own =
            jf_stage_begin(&stage, team->options, (double)k / (double)team->count,
                           (double)(k + 1) / (double)team->count);
        own->positions = channel->options.positions;
        own->position_count = channel->options.position_count;
        JF_TRY(jf_find(channel->series, own, &channel->findings));
    }
    JF_TRY(share_findings(self, team->count > 0 ? team->channels[0] : NULL));
    number_jumps(self);
    return JUMPFIT_OK;
}

static jumpfit_status search_together(job *self) {
    jf_team *team = &self->channels.team;
    for (size_t k = 0; k < team->count; k++) {
        jf_channel *channel = team->channels[k];
        for (int key = JUMPFIT_OPTION_COUNT; key <= JUMPFIT_OPTION_SENSITIVITY; key++)
            channel->options.is_set[key] = false;
        JF_TRY(jf_place_given_jumps(channel->series, &channel->options, &channel->findings));
    }
    return jf_scan_jointly(team, &self->shared);
}

/* A channel's column of the tables. Where its curve does not break, its scores give the size. */
static void fill_column(const job *self, size_t c) {
    jumpfit_joint *made = self->made;
    const jf_channel *channel = &self->channels.each[c];
    const jf_findings *own = &channel->findings;
    for (size_t k = 0, j = 0; k < self->shared.jump_count; k++) {
        jf_jump *jump = &self->shared.jumps[k];
        const size_t cell = k * made->channel_count + c;
        while (j < own->jump_count && own->jumps[j].shared < jump->shared)
            j++;
        const bool breaks = j < own->jump_count && own->jumps[j].shared == jump->shared;
        const bool varies = channel->series && !channel->series->constant;
        jf_size size = {0, channel->series && !varies ? 0 : -1};
        if (channel->hits) {
            made->probabilities[cell] = channel->hits[jump->gap + 1];
            size = jf_size_at(channel, jump->gap + 1);
        } else {
            made->probabilities[cell] = breaks && varies;
        }
        jump->width = breaks ? jf_max(own->jumps[j].width, jump->width) : jump->width;
        if (made->fitted) {
            made->stored_sizes[cell] = breaks ? made->channels[c].curve.sizes[j] : size.value;
            made->stored_errors[cell] =
                breaks ? made->channels[c].curve.size_errors[j] : size.error;
        }
    }
}

static jumpfit_status fill_channel(const job *self, size_t c) {
    jf_channel *channel = &self->channels.each[c];
    jumpfit_spline *spline = &self->made->channels[c];
    self->made->took_part[c] = 1;
    JF_TRY(jf_detection_fill(channel->series, &channel->options, &channel->findings,
                             &spline->detection));
    if (!self->made->fitted)
        return JUMPFIT_OK;
    spline->smoothing = self->fitted[c].smoothing;
    return jf_describe_fit(channel->series, &channel->options, &channel->findings, spline);
}

static jumpfit_status run(job *self, const jf_channel_input *input) {
    jumpfit_joint *made = self->made;
    jf_pool *pool = &made->shared.pool;
    JF_TRY(jf_report_progress(input->options, 0, NAN));
    JF_TRY(jf_read_channels(input, &self->channels));
    made->channels = JF_NEW(pool, jumpfit_spline, input->count);
    made->took_part = JF_NEW(pool, size_t, input->count);
    self->fitted = JF_NEW(&self->channels.pool, jf_fitted, input->count);
    JF_TRY(jf_pool_status(pool));
    JF_TRY(jf_pool_status(&self->channels.pool));
    for (size_t c = 0; c < input->count; c++) {
        jf_channel *channel = &self->channels.each[c];
        self->fitted[c] =
            (jf_fitted){&made->channels[c].detection.pool, &made->channels[c].curve, 0};
        channel->findings.fitted = made->fitted ? &self->fitted[c] : NULL;
        if (channel->series && channel->series->constant) {
            channel->options.positions = NULL;
            channel->options.position_count = 0;
            channel->options.is_set[JUMPFIT_OPTION_COUNT] = false;
            JF_TRY(jf_find(channel->series, &channel->options, &channel->findings));
        }
    }
    JF_TRY(self->channels.team.voters > 1 ? search_together(self) : search_alone(self));
    const size_t cells = self->shared.jump_count * input->count;
    made->probabilities = JF_NEW(pool, double, cells);
    made->stored_sizes = JF_NEW(pool, double, cells * made->fitted);
    made->stored_errors = JF_NEW(pool, double, cells * made->fitted);
    JF_TRY(jf_pool_status(pool));
    for (size_t c = 0; c < input->count; c++) {
        if (self->channels.each[c].series)
            JF_TRY(fill_channel(self, c));
        fill_column(self, c);
    }
    JF_TRY(jf_detection_fill(self->channels.rows, NULL, &self->shared, &made->shared));
    return jf_report_progress(input->options, 1, NAN);
}

static jumpfit_status analyse(const jf_channel_input *input, jf_task task, jumpfit_joint **joint) {
    JF_REQUIRE(joint);
    *joint = NULL;
    JF_TRY(check_arguments(input, task));
    jumpfit_joint made = {.channel_count = input->count, .fitted = task == JF_TASK_FIT};
    job self = {.made = &made};
    const jumpfit_status status = run(&self, input);
    jf_free_channels(&self.channels);
    jf_pool_free(&self.shared.pool);
    return jf_joint_finish(&made, status, joint);
}

jumpfit_status jumpfit_detect_joint(const double *x, const double *const *y,
                                    const double *const *weights, size_t rows, size_t channels,
                                    const jumpfit_options *options, jumpfit_joint **joint) {
    return analyse(&(jf_channel_input){x, y, weights, rows, channels, options}, JF_TASK_DETECT,
                   joint);
}

jumpfit_status jumpfit_fit_joint(const double *x, const double *const *y,
                                 const double *const *weights, size_t rows, size_t channels,
                                 const jumpfit_options *options, jumpfit_joint **joint) {
    return analyse(&(jf_channel_input){x, y, weights, rows, channels, options}, JF_TASK_FIT, joint);
}
