#include "scan/model/smoother.h"

#include "core/order.h"
#include "scan/model/dynamics.h"

#include <math.h>
#include <string.h>

/* Samples between the last change and the checkpoint, for the change's variance to die down. */
enum { MARGIN = 4 };

_Static_assert(sizeof(jf_gain) <= sizeof(jf_score), "the gains wait where the scores will go");

/* Returns the log likelihood of the samples passed. The gains go to `tape`, if there is one. */
JF_INLINE double forward_pass(const jf_sample *samples, const jf_rates *rates, size_t begin,
                              size_t end, jf_state *state, jf_score *tape, jf_form form) {
    jf_state s = *state;
    const jf_rates r = *rates;
    double product = 1;
    double sum = 0;
    for (size_t i = begin; i < end; i++) {
        const jf_gain gain = jf_observe(&s, &r, &samples[i], form);
        jf_advance(&s, &r, &samples[i], form);
        if (tape)
            memcpy(&tape[i], &gain, sizeof gain);
        sum += gain.error * gain.error * gain.precision;
        product *= gain.variance;
        if (!(product < 1e100 && product > 1e-100)) {
            sum += log(product);
            product = 1;
        }
    }
    *state = s;
    return -(sum + log(product)) / 2;
}

static double forward(const jf_window *window, size_t begin, size_t end, jf_state *state,
                      jf_score *tape) {
    const jf_sample *samples = window->track->samples;
    switch (window->track->model.dynamics.form) {
    case JF_CORRELATED:
        return forward_pass(samples, &window->rates, begin, end, state, tape, JF_CORRELATED);
    case JF_CURVED:
        return forward_pass(samples, &window->rates, begin, end, state, tape, JF_CURVED);
    default:
        return forward_pass(samples, &window->rates, begin, end, state, tape, JF_PLAIN);
    }
}

/* Takes the pull on the state at the next sample to the pull on the state at this one. */
JF_INLINE void step_back(jf_pull *p, const jf_rates *rates, const jf_sample *sample,
                         jf_score *score, jf_form form) {
    jf_gain gain;
    memcpy(&gain, score, sizeof gain);
    *score = (jf_score){.level = p->r0,
                        .slope = p->r1,
                        .level_info = p->n00,
                        .cross_info = p->n01,
                        .slope_info = p->n11};

    /* Through the transition T: r = T'r, N = T'NT. */
    const double h = sample->step;
    if (form != JF_PLAIN) {
        const jf_carry t = jf_gap_carry(rates, sample, form);
        const double w0 = t.to_signal * p->n00 + t.to_slope * p->n01 + t.to_extra * p->n02;
        const double w1 = t.to_signal * p->n01 + t.to_slope * p->n11 + t.to_extra * p->n12;
        const double w2 = t.to_signal * p->n02 + t.to_slope * p->n12 + t.to_extra * p->n22;
        p->r2 = t.to_signal * p->r0 + t.to_slope * p->r1 + t.to_extra * p->r2;
        p->n22 = t.to_signal * w0 + t.to_slope * w1 + t.to_extra * w2;
        p->n12 = h * w0 + w1;
        p->n02 = w0;
    }
    const double n01 = h * p->n00 + p->n01;
    p->r1 += h * p->r0;
    p->n11 += h * (p->n01 + n01);
    p->n01 = n01;

    /* Through the observation, with gains k: u = v/F - k'r, D = 1/F + k'Nk. */
    double own = gain.error * gain.precision - gain.k1 * p->r1;
    double m0 = gain.k1 * p->n01;
    double m1 = gain.k1 * p->n11;
    double rest = gain.precision;
    if (form != JF_PLAIN) {
        const double m2 = gain.k1 * p->n12 + gain.k2 * p->n22;
        own -= gain.k2 * p->r2;
        m0 += gain.k2 * p->n02;
        m1 += gain.k2 * p->n12;
        rest += gain.k2 * m2;
        p->n02 = gain.keep * p->n02 - m2;
    }
    rest += gain.k1 * m1;
    const double k0 = 1 - gain.keep;
    score->residual = own - k0 * p->r0;
    score->residual_info = rest + k0 * (k0 * p->n00 + 2 * m0);
    p->r0 = own + gain.keep * p->r0;
    p->n01 = gain.keep * p->n01 - m1;
    p->n00 = rest + gain.keep * (gain.keep * p->n00 - 2 * m0);
}

static void backward(const jf_window *window, size_t begin, size_t end, jf_pull *pull) {
    const jf_sample *samples = window->track->samples;
    jf_score *scores = window->track->scores;
    const jf_rates rates = window->rates;
    jf_pull p = *pull;
    const jf_form form = window->track->model.dynamics.form;
    for (size_t i = end; i-- > begin;) {
        if (form == JF_PLAIN)
            step_back(&p, &rates, &samples[i], &scores[i], JF_PLAIN);
        else
            step_back(&p, &rates, &samples[i], &scores[i], form);
    }
    *pull = p;
}

jf_window jf_window_start(jf_track *track) {
    return (jf_window){.track = track,
                       .rates = jf_dynamics_rates(&track->model.dynamics),
                       .current_until = track->count};
}

void jf_smooth(jf_track *track) {
    if (track->scores_are_fresh)
        return;
    track->scores_are_fresh = true;
    const jf_window all = jf_window_start(track);
    const size_t blocks = (track->count + JF_BLOCK - 1) / JF_BLOCK;
    jf_state state = jf_first_state(track, &all.rates, 0);
    for (size_t b = 0; b < blocks; b++) {
        track->checkpoints[b].seen = track->checkpoints[b].current = state;
        forward(&all, b * JF_BLOCK, jf_min_size((b + 1) * JF_BLOCK, track->count), &state,
                track->scores);
    }
    jf_pull pull = {0};
    for (size_t b = blocks; b-- > 0;) {
        backward(&all, b * JF_BLOCK, jf_min_size((b + 1) * JF_BLOCK, track->count), &pull);
        track->checkpoints[b].pull = pull;
    }
}

void jf_window_move(jf_window *window, size_t first, size_t last) {
    jf_checkpoint *checkpoints = window->track->checkpoints;
    const size_t needed = jf_max_size(last + 1, window->changed_end) + MARGIN;
    window->begin = first / JF_BLOCK * JF_BLOCK;
    window->end = jf_min_size((needed + JF_BLOCK - 1) / JF_BLOCK * JF_BLOCK, window->track->count);
    for (; window->current_until < window->begin; window->current_until += JF_BLOCK) {
        jf_checkpoint *from = &checkpoints[window->current_until / JF_BLOCK];
        from[1].current = from[0].current;
        forward(window, window->current_until, window->current_until + JF_BLOCK, &from[1].current,
                NULL);
    }
}

void jf_window_changed(jf_window *window, size_t first, size_t last) {
    window->track->scores_are_fresh = false;
    window->current_until = jf_min_size(window->current_until, first / JF_BLOCK * JF_BLOCK);
    window->changed_end = jf_max_size(window->changed_end, last + 1);
}

typedef struct matrix {
    double at[3][3];
} matrix;

static matrix symmetric(double a00, double a01, double a02, double a11, double a12, double a22) {
    return (matrix){{{a00, a01, a02}, {a01, a11, a12}, {a02, a12, a22}}};
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* The samples after a checkpoint, when its state has moved by d and its covariance by C:
 * with M = I + N C and w = r - N d, their pull becomes (M^-1 w, M^-1 N), and their log likelihood
 * changes by r'd - d'Nd/2 + w'C M^-1 w/2 - log(det M)/2, which is returned. */
static double join_checkpoint(const jf_checkpoint *checkpoint, const jf_state *now, jf_pull *pull) {
    const jf_state *seen = &checkpoint->seen;
    const jf_pull *old = &checkpoint->pull;
    const double r[3] = {old->r0, old->r1, old->r2};
    const double d[3] = {now->signal - seen->signal, now->slope - seen->slope,
                         now->extra - seen->extra};
    const matrix n = symmetric(old->n00, old->n01, old->n02, old->n11, old->n12, old->n22);
    const matrix c = symmetric(now->p00 - seen->p00, now->p01 - seen->p01, now->p02 - seen->p02,
                               now->p11 - seen->p11, now->p12 - seen->p12, now->p22 - seen->p22);
    matrix m;
    matrix inverse;
    double w[3];
    for (int i = 0; i < 3; i++) {
        w[i] = r[i] - dot(n.at[i], d);
        for (int j = 0; j < 3; j++)
            m.at[i][j] = (i == j) + dot(n.at[i], c.at[j]);
    }
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse.at[j][i] = m.at[(i + 1) % 3][(j + 1) % 3] * m.at[(i + 2) % 3][(j + 2) % 3] -
                               m.at[(i + 1) % 3][(j + 2) % 3] * m.at[(i + 2) % 3][(j + 1) % 3];
    const double det = dot(inverse.at[0], (double[]){m.at[0][0], m.at[1][0], m.at[2][0]});
    if (!(det > 0))
        return -INFINITY;
    double moved[3];
    matrix info;
    for (int i = 0; i < 3; i++) {
        moved[i] = dot(inverse.at[i], w) / det;
        for (int j = i; j < 3; j++)
            info.at[i][j] = dot(inverse.at[i], n.at[j]) / det;
    }
    *pull = (jf_pull){moved[0],      moved[1],      moved[2],      info.at[0][0], info.at[0][1],
                      info.at[0][2], info.at[1][1], info.at[1][2], info.at[2][2]};
    double twice = dot(r, d) + dot(w, d) - log(det);
    for (int i = 0; i < 3; i++)
        twice += w[i] * dot(c.at[i], moved);
    return twice / 2;
}

static double filter_window(const jf_window *window, jf_score *tape, jf_pull *pull) {
    const jf_checkpoint *checkpoints = window->track->checkpoints;
    jf_state state = checkpoints[window->begin / JF_BLOCK].current;
    state.signal += window->shift;
    const double inside = forward(window, window->begin, window->end, &state, tape);
    *pull = (jf_pull){0};
    if (window->end == window->track->count)
        return inside;
    return inside + join_checkpoint(&checkpoints[window->end / JF_BLOCK], &state, pull);
}

double jf_window_likelihood(const jf_window *window) {
    jf_pull pull;
    return filter_window(window, NULL, &pull);
}

double jf_window_smooth(const jf_window *window) {
    jf_pull pull;
    const double likelihood = filter_window(window, window->track->scores, &pull);
    backward(window, window->begin, window->end, &pull);
    return likelihood;
}
