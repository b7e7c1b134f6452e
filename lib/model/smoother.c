#include "model/smoother.h"

#include "core/order.h"
#include "model/tuning.h"

#include <string.h>

enum { STRIDE = JF_CHECKPOINT_STRIDE, RECENTRINGS = 6 };

/* What a pass stores on its way. */
enum { TRACES = 1, CHECKPOINTS = 2, PROBES = 4 };

jumpfit_status jf_smoother_create(jf_model *model, jf_pool *pool, jf_smoother *smoother) {
    const size_t count = model->track->count;
    *smoother = (jf_smoother){.model = model,
                              .traces = JF_NEW(pool, jf_trace, count),
                              .checkpoints = JF_NEW(pool, jf_checkpoint, count / STRIDE + 1)};
    return jf_pool_status(pool);
}

jf_start jf_start_at(const jf_model *model, size_t first) {
    const jf_sample *samples = model->samples;
    double slopes[JF_FIRST_SLOPES];
    size_t found = 0;
    double pushed = 0;
    double level = NAN;
    double last = 0;
    double distance = 0;
    for (size_t i = first; i < model->track->count && found < JF_FIRST_SLOPES; i++) {
        pushed += jf_event_at(model, i)->push;
        distance += samples[i].step;
        if (samples[i].label == JF_WILD)
            continue;
        if (isnan(level))
            level = samples[i].y - pushed;
        else if (distance * samples[i].pace < JF_CLOSEST_NODES)
            continue;
        else
            slopes[found++] = (samples[i].y - pushed - last) / distance;
        last = samples[i].y - pushed;
        distance = 0;
    }
    return (jf_start){isnan(level) ? 0 : level, found > 0 ? jf_median(slopes, found) : 0};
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

JF_INLINE void copy_state(const jf_state *from, jf_state *to, int states) {
    JF_EACH(i, states) {
        to->mean[i] = from->mean[i];
        JF_EACH(j, states) to->covariance[i][j] = from->covariance[i][j];
    }
}

JF_INLINE jf_sums forward_in_form(jf_smoother *self, size_t begin, size_t end, int stores,
                                  jf_state *last, int trend, int noise) {
    const int states = trend + noise;
    const jf_model *model = self->model;
    const jf_rates rates = self->rates;
    jf_probe *probe = self->probes;
    size_t probes_left = stores & PROBES ? self->probe_count : 0;
    jf_state s;
    if (begin == 0)
        jf_first_state(&rates, model->samples, jf_start_at(model, 0), &s, trend, noise);
    else
        copy_state(&self->checkpoints[begin / STRIDE].state, &s, states);
    jf_carry carry = {.step = -1};
    jf_sums sums = {0};
    double product = 1; /* of the variances, in place of a logarithm for each */
    for (size_t i = begin; i < end; i++) {
        const jf_sample *sample = &model->samples[i];
        jf_gain gain;
        const jf_regime *regime = &model->regimes[sample->regime];
        jf_advance(&s, &rates, regime, model->events, sample, &carry, trend, noise);
        jf_predict(&s, &rates, regime, sample, &gain, trend, noise);
        if (sample->label != JF_WILD) {
            jf_observe(&s, &gain, states);
            sums.observed++;
            sums.squares += gain.error * gain.error * gain.precision;
            product *= gain.variance;
            if (!(product > 1e-100 && product < 1e100)) {
                sums.log_det += log(product);
                product = 1;
            }
        }
        if (stores & TRACES) {
            jf_gain *stored = &self->traces[i].gain;
            stored->error = gain.error;
            stored->variance = gain.variance;
            stored->precision = gain.precision;
            JF_EACH(k, states) stored->shared[k] = gain.shared[k];
        }
        if ((i + 1) % STRIDE == 0 && (stores & CHECKPOINTS))
            copy_state(&s, &self->checkpoints[(i + 1) / STRIDE].state, states);
        if (probes_left > 0 && probe->sample == i) {
            JF_EACH(k, 2) {
                probe->mean[k] = s.mean[k];
                JF_EACH(j, states) probe->covariance[k][j] = s.covariance[k][j];
            }
            JF_EACH(k, noise) {
                const double share = self->in_curve[3 - noise + k];
                probe->mean[0] += share * s.mean[trend + k];
                JF_EACH(j, states) probe->covariance[0][j] += share * s.covariance[trend + k][j];
            }
            probe++;
            probes_left--;
        }
    }
    sums.log_det += log(product);
    copy_state(&s, last, states);
    return sums;
}

/* v = F' v */
JF_INLINE void transit_back(double *v, double h, const jf_carry *carry, int trend, int noise) {
    if (trend == 3)
        v[2] += h * (v[1] + h / 2 * v[0]);
    v[1] += h * v[0];
    if (noise == 1)
        v[trend] *= carry->kept[2][2];
    if (noise == 3) {
        const double z[] = {v[trend], v[trend + 1], v[trend + 2]};
        JF_EACH(k, 3)
        v[trend + k] =
            carry->kept[0][k] * z[0] + carry->kept[1][k] * z[1] + carry->kept[2][k] * z[2];
    }
}

/* v += amount H' */
JF_INLINE void add_seen(double *v, double amount, const jf_rates *rates, int trend, int noise) {
    v[0] += amount;
    JF_EACH(k, noise) v[trend + k] += k + 1 < noise ? rates->all_seen * amount : amount;
}

JF_INLINE double dot(const double *a, const double *b, int states) {
    double sum = a[0] * b[0];
    JF_EACH(k, states - 1) sum += a[k + 1] * b[k + 1];
    return sum;
}

/* Passes the hindsight back through one observation, and scores the sample. With the gain K,
 * r += H' (e / S - K' r) and N = (I - K H)' N (I - K H) + H' H / S. */
JF_INLINE void unobserve(jf_hindsight *h, const jf_gain *gain, const jf_rates *rates, bool wild,
                         jf_score *score, int trend, int noise) {
    const int states = trend + noise;
    double k[JF_MAX_STATES];
    double informed[JF_MAX_STATES];
    JF_EACH(i, states) k[i] = gain->shared[i] * gain->precision;
    JF_EACH(i, states) informed[i] = dot(h->info[i], k, states);
    const double known = dot(informed, k, states);
    const double pull = gain->error * gain->precision - dot(k, h->score, states);
    if (wild) {
        score->residual = pull * gain->variance;
        score->residual_variance = gain->variance * jf_max(1 - known * gain->variance, 1e-14);
        return;
    }
    score->residual_variance = 1 / (gain->precision + known);
    score->residual = pull * score->residual_variance;
    add_seen(h->score, pull, rates, trend, noise);
    double turned[JF_MAX_STATES][JF_MAX_STATES];
    JF_EACH(i, states) {
        add_seen(h->info[i], -informed[i], rates, trend, noise);
        JF_EACH(j, states) turned[j][i] = h->info[i][j];
    }
    double seen[JF_MAX_STATES] = {0};
    add_seen(seen, gain->precision, rates, trend, noise);
    JF_EACH(i, states) {
        add_seen(turned[i], seen[i] - dot(turned[i], k, states), rates, trend, noise);
        JF_EACH(j, states) h->info[i][j] = turned[i][j];
    }
    JF_EACH(i, states) JF_EACH(j, i) h->info[i][j] = h->info[j][i];
}

/* r = F' r and N = F' N F. */
JF_INLINE void retreat(jf_hindsight *h, double step, const jf_carry *carry, int trend, int noise) {
    const int states = trend + noise;
    double turned[JF_MAX_STATES][JF_MAX_STATES];
    transit_back(h->score, step, carry, trend, noise);
    JF_EACH(i, states) {
        transit_back(h->info[i], step, carry, trend, noise);
        JF_EACH(j, states) turned[j][i] = h->info[i][j];
    }
    JF_EACH(i, states) transit_back(turned[i], step, carry, trend, noise);
    JF_EACH(i, states) JF_EACH(j, states) h->info[i][j] = i <= j ? turned[i][j] : turned[j][i];
}

JF_INLINE void copy_hindsight(const jf_hindsight *from, jf_hindsight *to, int states) {
    JF_EACH(i, states) {
        to->score[i] = from->score[i];
        JF_EACH(j, states) to->info[i][j] = from->info[i][j];
    }
}

/* The smoothed mean is a + P r, and its covariance P - P N P. */
JF_INLINE void answer(jf_probe *probe, const jf_hindsight *h, const double *in_curve, int trend,
                      int noise) {
    const int states = trend + noise;
    double known[2][2];
    JF_EACH(a, 2) {
        double informed[JF_MAX_STATES];
        JF_EACH(i, states) informed[i] = dot(h->info[i], probe->covariance[a], states);
        JF_EACH(b, 2) known[a][b] = dot(informed, probe->covariance[b], states);
        probe->mean[a] += dot(probe->covariance[a], h->score, states);
    }
    JF_EACH(k, noise)
    probe->covariance[0][0] += in_curve[3 - noise + k] * probe->covariance[0][trend + k];
    JF_EACH(a, 2) JF_EACH(b, 2) probe->covariance[a][b] -= known[a][b];
}

/* Returns whether a jump's size lies so far from its push that its variance would count. */
JF_INLINE bool backward_in_form(jf_smoother *self, size_t begin, size_t end, int stores,
                                const jf_hindsight *last, int trend, int noise) {
    const int states = trend + noise;
    const jf_model *model = self->model;
    const jf_rates rates = self->rates;
    const double variance = model->variance;
    const double precision = 1 / variance;
    size_t probes_left = stores & PROBES ? self->probe_count : 0;
    jf_carry carry = {.step = -1};
    jf_hindsight h;
    copy_hindsight(last, &h, states);
    bool off_centre = false;
    for (size_t i = end; i-- > begin;) {
        const jf_sample *sample = &model->samples[i];
        if ((i + 1) % STRIDE == 0 && (stores & CHECKPOINTS))
            copy_hindsight(&h, &self->checkpoints[(i + 1) / STRIDE].hindsight, states);
        if (probes_left > 0 && self->probes[probes_left - 1].sample == i)
            answer(&self->probes[--probes_left], &h, self->in_curve, trend, noise);
        const jf_gain *gain = &self->traces[i].gain;
        jf_score score = {.surprise =
                              gain->error * fabs(gain->error) * gain->precision * precision};
        unobserve(&h, gain, &rates, sample->label == JF_WILD, &score, trend, noise);
        score.residual_variance *= variance;
        score.level = h.score[0] * precision;
        score.slope = h.score[1] * precision;
        score.level_info = h.info[0][0] * precision;
        score.cross_info = h.info[0][1] * precision;
        score.slope_info = h.info[1][1] * precision;
        self->traces[i].score = score;
        if (sample->slot > 0) {
            jf_event *event = &model->events[sample->slot];
            event->size = event->push + event->variance * h.score[0];
            event->doubt = event->variance * jf_max(1 - event->variance * h.info[0][0], 1e-14);
            off_centre |= event->variance * h.score[0] * score.level > 0.01;
        }
        jf_update_carry(&rates, &model->regimes[sample->regime], sample, noise, &carry);
        retreat(&h, sample->step, &carry, trend, noise);
    }
    return off_centre;
}

static jf_sums forward(jf_smoother *self, size_t begin, size_t end, int stores, jf_state *last) {
#define FORWARD(trend, noise) forward_in_form(self, begin, end, stores, last, trend, noise)
    const jf_form form = jf_form_of(&self->model->dynamics);
    return JF_WITH_FORM(form, FORWARD);
}

static bool backward(jf_smoother *self, size_t begin, size_t end, int stores,
                     const jf_hindsight *last) {
#define BACKWARD(trend, noise) backward_in_form(self, begin, end, stores, last, trend, noise)
    const jf_form form = jf_form_of(&self->model->dynamics);
    return JF_WITH_FORM(form, BACKWARD);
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
    self->sums = forward(self, 0, self->model->track->count, TRACES | CHECKPOINTS | PROBES, &last);
    return jf_log_likelihood(self->model, &self->rates, 0, self->sums, self->model->variance);
}

double jf_smooth(jf_smoother *self) {
    const size_t count = self->model->track->count;
    for (int round = 0;; round++) {
        const double value = jf_filter(self);
        if (!backward(self, 0, count, CHECKPOINTS | PROBES, &(jf_hindsight){0}) ||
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
        forward(self, self->begin, begin, CHECKPOINTS, &last);
    self->begin = begin;
    /* Only checkpoints right of every change still pair their state with their hindsight. */
    self->end = self->changed ? jf_max_size(end, self->end) : end;
}

/* Turns [A | B] into [I | A^-1 B] and returns det A. It runs several times per event on two to five
 * rows, where a call of LAPACK would cost more than the window itself. */
static double eliminate(double rows[][2 * JF_MAX_STATES + 1], int size) {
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
static void join(const jf_checkpoint *old, const jf_state *state, int states, jf_hindsight *h,
                 jf_sums *sums) {
    double moved[JF_MAX_STATES] = {0};
    double widened[JF_MAX_STATES][JF_MAX_STATES] = {0};
    double pull[JF_MAX_STATES];
    double rows[JF_MAX_STATES][2 * JF_MAX_STATES + 1];
    for (int i = 0; i < states; i++) {
        moved[i] = state->mean[i] - old->state.mean[i];
        for (int j = 0; j < states; j++)
            widened[i][j] = state->covariance[i][j] - old->state.covariance[i][j];
    }
    for (int i = 0; i < states; i++) {
        const double *info = old->hindsight.info[i];
        for (int j = 0; j < states; j++) {
            rows[i][j] = (i == j) + dot(info, widened[j], states);
            rows[i][states + j] = info[j];
        }
        pull[i] = rows[i][states + states] = old->hindsight.score[i] - dot(info, moved, states);
    }
    sums->log_det += log(eliminate(rows, states));
    for (int i = 0; i < states; i++) {
        h->score[i] = rows[i][states + states];
        memcpy(h->info[i], &rows[i][states], (size_t)states * sizeof(double));
    }
    for (int i = 0; i < states; i++)
        sums->squares -= moved[i] * (old->hindsight.score[i] + pull[i]) +
                         pull[i] * dot(widened[i], h->score, states);
}

double jf_smooth_window(jf_smoother *self) {
    jf_model *model = self->model;
    const jf_form form = jf_form_of(&model->dynamics);
    for (int round = 0;; round++) {
        jf_state last;
        jf_hindsight h = {0};
        jf_sums sums = forward(self, self->begin, self->end, TRACES, &last);
        if (self->end < model->track->count)
            join(&self->checkpoints[self->end / STRIDE], &last, form.trend + form.noise, &h, &sums);
        if (!backward(self, self->begin, self->end, 0, &h) || round == RECENTRINGS) {
            const double value = -(sums.log_det + sums.squares / model->variance +
                                   sums.observed * log(2 * M_PI * model->variance)) /
                                 2;
            return value < INFINITY ? value : -INFINITY;
        }
        recentre(model, self->begin, self->end);
    }
}
