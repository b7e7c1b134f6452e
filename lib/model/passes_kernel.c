#include "model/passes.h"

enum { STRIDE = JF_CHECKPOINT_STRIDE };

JF_INLINE void copy_state(const jf_state *from, jf_state *to, int states) {
    JF_EACH(i, states) {
        to->mean[i] = from->mean[i];
        JF_EACH(j, states) to->covariance[i][j] = from->covariance[i][j];
    }
}

JF_INLINE void store(const double *vector, double matrix[][JF_MAX_STATES], double *to, int states) {
    JF_EACH(i, states) {
        to[i] = vector[i];
        JF_EACH(j, states) to[(i + 1) * states + j] = matrix[i][j];
    }
}

JF_INLINE jf_sums forward_in_form(jf_smoother *self, size_t begin, size_t end, int stores,
                                  jf_state *last, int trend, int noise, bool apart) {
    const int states = trend + noise;
    const jf_model *model = self->model;
    const jf_rates rates = self->rates;
    jf_probe *probe = self->probes;
    size_t probes_left = stores & JF_STORE_PROBES ? self->probe_count : 0;
    jf_state s;
    if (begin == 0)
        jf_first_state(&rates, model->samples, jf_start_at(model, 0), &s, trend, noise);
    else
        jf_load(jf_state_at(self, begin, states), s.mean, s.covariance, states);
    jf_carry carry = {.step = -1, .apart = apart};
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
        if (stores & JF_STORE_TRACES) {
            jf_gain *stored = &self->traces[i].gain;
            stored->error = gain.error;
            stored->variance = gain.variance;
            stored->precision = gain.precision;
            JF_EACH(k, states) stored->shared[k] = gain.shared[k];
        }
        if ((i + 1) % STRIDE == 0 && (stores & JF_STORE_CHECKPOINTS))
            store(s.mean, s.covariance, jf_state_at(self, i + 1, states), states);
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
    if (noise == 1 || (noise == 3 && carry->apart)) {
        JF_EACH(k, noise) v[trend + k] *= carry->kept[3 - noise + k][3 - noise + k];
    } else if (noise == 3) {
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

/* Passes the hindsight back through one observation, and scores the sample. With the gain K,
 * r += H' (e / S - K' r) and N = (I - K H)' N (I - K H) + H' H / S. */
JF_INLINE void unobserve(jf_hindsight *h, const jf_gain *gain, const jf_rates *rates, bool wild,
                         jf_score *score, int trend, int noise) {
    const int states = trend + noise;
    double k[JF_MAX_STATES] = {0};
    double informed[JF_MAX_STATES] = {0};
    JF_EACH(i, states) k[i] = gain->shared[i] * gain->precision;
    JF_EACH(i, states) informed[i] = jf_dot(h->info[i], k, states);
    const double known = jf_dot(informed, k, states);
    const double pull = gain->error * gain->precision - jf_dot(k, h->score, states);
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
        add_seen(turned[i], seen[i] - jf_dot(turned[i], k, states), rates, trend, noise);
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
        double informed[JF_MAX_STATES] = {0};
        JF_EACH(i, states) informed[i] = jf_dot(h->info[i], probe->covariance[a], states);
        JF_EACH(b, 2) known[a][b] = jf_dot(informed, probe->covariance[b], states);
        probe->mean[a] += jf_dot(probe->covariance[a], h->score, states);
    }
    JF_EACH(k, noise)
    probe->covariance[0][0] += in_curve[3 - noise + k] * probe->covariance[0][trend + k];
    JF_EACH(a, 2) JF_EACH(b, 2) probe->covariance[a][b] -= known[a][b];
}

JF_INLINE bool backward_in_form(jf_smoother *self, size_t begin, size_t end, int stores,
                                const jf_hindsight *last, int trend, int noise, bool apart) {
    const int states = trend + noise;
    const jf_model *model = self->model;
    const jf_rates rates = self->rates;
    const double variance = model->variance;
    const double precision = 1 / variance;
    size_t probes_left = stores & JF_STORE_PROBES ? self->probe_count : 0;
    jf_carry carry = {.step = -1, .apart = apart};
    jf_hindsight h;
    copy_hindsight(last, &h, states);
    bool off_centre = false;
    for (size_t i = end; i-- > begin;) {
        const jf_sample *sample = &model->samples[i];
        if ((i + 1) % STRIDE == 0 && (stores & JF_STORE_CHECKPOINTS))
            store(h.score, h.info, jf_hindsight_at(self, i + 1, states), states);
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
            /* A trial in which the filter breaks down must not spoil the next. */
            const double size = event->push + event->variance * h.score[0];
            event->size = isfinite(size) ? size : event->push;
            event->doubt = event->variance * jf_max(1 - event->variance * h.info[0][0], 1e-14);
            off_centre |= event->variance * h.score[0] * score.level > 0.01;
        }
        jf_update_carry(&rates, &model->regimes[sample->regime], sample, noise, &carry);
        retreat(&h, sample->step, &carry, trend, noise);
    }
    return off_centre;
}

jf_sums JF_KERNEL(jf_forward)(jf_smoother *self, size_t begin, size_t end, int stores,
                              jf_state *last) {
#define FORWARD(trend, noise, apart)                                                               \
    forward_in_form(self, begin, end, stores, last, trend, noise, apart)
    const jf_form form = jf_form_of(&self->model->dynamics);
    return JF_WITH_FORM(form, FORWARD);
}

bool JF_KERNEL(jf_backward)(jf_smoother *self, size_t begin, size_t end, int stores,
                            const jf_hindsight *last) {
#define BACKWARD(trend, noise, apart)                                                              \
    backward_in_form(self, begin, end, stores, last, trend, noise, apart)
    const jf_form form = jf_form_of(&self->model->dynamics);
    return JF_WITH_FORM(form, BACKWARD);
}
