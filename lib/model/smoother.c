#include "model/smoother.h"

#include "core/order.h"

#include <string.h>

enum { STRIDE = JF_CHECKPOINT_STRIDE, RECENTRINGS = 6 };

jumpfit_status jf_smoother_create(jf_model *model, jf_pool *pool, jf_smoother *smoother) {
    const size_t count = model->track->count;
    *smoother = (jf_smoother){
        .model = model,
        .traces = JF_ROOM(pool, jf_trace, count),
        .checkpoints = JF_ROOM(pool, double, (count / STRIDE + 1) * JF_LARGEST_CHECKPOINT)};
    return jf_pool_status(pool);
}

double jf_log_likelihood(const jf_model *model, const jf_rates *rates, size_t first, jf_sums sums,
                         double variance) {
    jf_state start;
    jf_first_state(rates, &model->samples[first], (jf_start){0}, &start, 2, 0);
    double freed = start.covariance[0][0] * variance;
    if (rates->sloped > 0)
        freed *= JF_DIFFUSE * pow((double)(model->track->places + 1) / JF_TYPICAL_RISE, 2);
    const double value = (log(freed) - sums.log_det - sums.squares / variance -
                          sums.observed * log(2 * M_PI * variance)) /
                         2;
    return value < INFINITY ? value : -INFINITY;
}

void jf_add_hidden(const jf_model *model, const jf_rates *rates, size_t begin, size_t end,
                   jf_sums *sums) {
    const jf_track *track = model->track;
    if (!track->cells)
        return;
    const jf_cell *first = &track->cells[model->reversed ? track->count - end : begin];
    const jf_cell *last = first + (end - begin);
    sums->observed += last->freedom - first->freedom;
    sums->log_det += (last->freedom - first->freedom) * log(rates->white);
    sums->squares += (last->scatter - first->scatter) / rates->white;
}

static jf_sums forward(jf_smoother *self, size_t begin, size_t end, int stores, jf_state *last) {
    jf_spend(self->model->track, end - begin);
    return JF_CHOOSE_KERNEL(jf_forward, self->model->track->kernel)(self, begin, end, stores, last);
}

static bool backward(jf_smoother *self, size_t begin, size_t end, int stores,
                     const jf_hindsight *last) {
    jf_spend(self->model->track, end - begin);
    return JF_CHOOSE_KERNEL(jf_backward, self->model->track->kernel)(self, begin, end, stores,
                                                                     last);
}

static void recentre(jf_model *model, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        jf_event *event = &model->events[model->samples[i].slot];
        event->push = isfinite(event->size) ? event->size : event->push;
    }
}

double jf_filter(jf_smoother *self) {
    jf_state last;
    self->rates = jf_rates_of(&self->model->dynamics);
    self->begin = self->end = 0;
    self->changed = false;
    self->sums = forward(self, 0, self->model->track->count,
                         JF_STORE_TRACES | JF_STORE_CHECKPOINTS | JF_STORE_PROBES, &last);
    jf_add_hidden(self->model, &self->rates, 0, self->model->track->count, &self->sums);
    return jf_log_likelihood(self->model, &self->rates, 0, self->sums, self->model->variance);
}

void jf_reverse_scores(jf_smoother *self) {
    jf_trace *traces = self->traces;
    const size_t count = self->model->track->count;
    for (size_t i = 0; i < count / 2; i++) {
        const jf_score left = traces[i].score;
        traces[i].score = traces[count - 1 - i].score;
        traces[count - 1 - i].score = left;
    }
    /* Each gap is now stored with the sample before it. */
    for (size_t i = count; i-- > 0;) {
        traces[i].score.level = i > 0 ? -traces[i - 1].score.level : 0;
        traces[i].score.level_info = i > 0 ? traces[i - 1].score.level_info : 0;
    }
}

double jf_smooth(jf_smoother *self) {
    const size_t count = self->model->track->count;
    for (int round = 0;; round++) {
        const double value = jf_filter(self);
        if (!backward(self, 0, count, JF_STORE_CHECKPOINTS | JF_STORE_PROBES, &(jf_hindsight){0}) ||
            round == RECENTRINGS)
            return value;
        recentre(self->model, 0, count);
    }
}

void jf_open_window(jf_smoother *self, size_t begin, size_t end) {
    begin -= begin % STRIDE;
    end = jf_min_size((end + STRIDE - 1) / STRIDE * STRIDE, self->model->track->count);
    jf_state last;
    if (self->changed && begin > self->begin)
        forward(self, self->begin, begin, JF_STORE_CHECKPOINTS, &last);
    self->begin = begin;
    /* Only checkpoints right of every change still pair their state with their hindsight. */
    self->end = self->changed ? jf_max_size(end, self->end) : end;
}

/* Turns [A | B] into [I | A^-1 B] and returns det A. It runs several times per event on two to five
 * rows, where a call of LAPACK would cost more than the window itself. */
JF_INLINE double eliminate(double rows[][2 * JF_MAX_STATES + 1], int size) {
    double determinant = 1;
    for (int k = 0; k < size; k++) {
        for (int i = k + 1; i < size; i++)
            if (fabs(rows[i][k]) > fabs(rows[k][k]))
                for (int j = k; j <= 2 * size; j++) {
                    const double upper = rows[k][j];
                    rows[k][j] = rows[i][j];
                    rows[i][j] = -upper;
                }
        determinant *= rows[k][k];
        const double inverse = 1 / rows[k][k];
        for (int j = k; j <= 2 * size; j++)
            rows[k][j] *= inverse;
        for (int i = 0; i < size; i++)
            for (int j = 2 * size; i != k && j >= k; j--)
                rows[i][j] -= rows[i][k] * rows[k][j];
    }
    return determinant;
}

/* The samples right of a checkpoint, seen from a state that has moved by da and dP. With
 * M = I + N dP, their hindsight becomes M^-1 (r - N da) and M^-1 N. */
JF_INLINE void join(const jf_smoother *self, const jf_state *state, int states, jf_hindsight *h,
                    jf_sums *sums) {
    jf_state before;
    jf_hindsight after;
    jf_load(jf_state_at(self, self->end, states), before.mean, before.covariance, states);
    jf_load(jf_hindsight_at(self, self->end, states), after.score, after.info, states);
    double moved[JF_MAX_STATES];
    double widened[JF_MAX_STATES][JF_MAX_STATES];
    double pull[JF_MAX_STATES];
    double rows[JF_MAX_STATES][2 * JF_MAX_STATES + 1];
    for (int i = 0; i < states; i++) {
        moved[i] = state->mean[i] - before.mean[i];
        for (int j = 0; j < states; j++)
            widened[i][j] = state->covariance[i][j] - before.covariance[i][j];
    }
    for (int i = 0; i < states; i++) {
        const double *info = after.info[i];
        for (int j = 0; j < states; j++) {
            rows[i][j] = (i == j) + jf_dot(info, widened[j], states);
            rows[i][states + j] = info[j];
        }
        pull[i] = rows[i][states + states] = after.score[i] - jf_dot(info, moved, states);
    }
    sums->log_det += log(eliminate(rows, states));
    for (int i = 0; i < states; i++) {
        h->score[i] = rows[i][states + states];
        memcpy(h->info[i], &rows[i][states], (size_t)states * sizeof(double));
    }
    for (int i = 0; i < states; i++)
        sums->squares -=
            moved[i] * (after.score[i] + pull[i]) + pull[i] * jf_dot(widened[i], h->score, states);
}

double jf_smooth_window(jf_smoother *self) {
    jf_model *model = self->model;
    const jf_form form = jf_form_of(&model->dynamics);
    for (int round = 0;; round++) {
        jf_state last;
        jf_hindsight h = {0};
        jf_sums sums = forward(self, self->begin, self->end, JF_STORE_TRACES, &last);
#define JOIN(trend, noise, apart) join(self, &last, (trend) + (noise), &h, &sums)
        if (self->end < model->track->count)
            JF_WITH_FORM(form, JOIN); /* NOLINT(bugprone-branch-clone): forms of one size */
        if (!backward(self, self->begin, self->end, 0, &h) || round == RECENTRINGS) {
            const double value = -(sums.log_det + sums.squares / model->variance +
                                   sums.observed * log(2 * M_PI * model->variance)) /
                                 2;
            return value < INFINITY ? value : -INFINITY;
        }
        recentre(model, self->begin, self->end);
    }
}
