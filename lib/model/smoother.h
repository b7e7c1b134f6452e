/* The forward and the backward pass, over the whole series or exactly within a window.
 *
 * Together they give, for every gap at once, the score r of a shift there and its information N:
 * the shift's estimate is r / N with variance 1 / N (de Jong and Penzer 1998). */
#ifndef JF_MODEL_SMOOTHER_H
#define JF_MODEL_SMOOTHER_H

#include "model/filter.h"

typedef struct jf_score {
    double level, level_info;             /* of a shift in the gap before the sample */
    double slope, slope_info, cross_info; /* of a change of slope at the sample */
    double residual, residual_variance;   /* against what all other samples predict */
    double surprise; /* the squared standardised error against earlier samples, with its sign */
} jf_score;

/* The forward pass leaves a gain, which the backward pass replaces by a score. */
typedef union jf_trace {
    jf_gain gain;
    jf_score score;
} jf_trace;

/* What later samples say about a state. */
typedef struct jf_hindsight {
    double score[JF_MAX_STATES];
    double info[JF_MAX_STATES][JF_MAX_STATES];
} jf_hindsight;

typedef struct jf_checkpoint {
    jf_state state;
    jf_hindsight hindsight;
} jf_checkpoint;

enum { JF_CHECKPOINT_STRIDE = 16 };

/* The sums of a Gaussian log likelihood, at variance 1. */
typedef struct jf_sums {
    double log_det, squares, observed;
} jf_sums;

/* Asks for the curve's level and slope at a sample. Covariances are in units of the variance. */
typedef struct jf_probe {
    size_t sample;
    double mean[2];
    double covariance[2][JF_MAX_STATES];
} jf_probe;

typedef struct jf_smoother {
    jf_model *model;
    jf_trace *traces;
    jf_checkpoint *checkpoints;
    jf_rates rates;
    jf_sums sums;      /* of the last whole pass */
    bool changed;      /* something has, in a window since that pass */
    size_t begin, end; /* the window */
    jf_probe *probes;  /* in rising order, for whole passes */
    size_t probe_count;
    double in_curve[3]; /* 1 for each noise state, as in jf_rates, that the probes count as curve */
} jf_smoother;

jumpfit_status jf_smoother_create(jf_model *model, jf_pool *pool, jf_smoother *smoother);

static inline const jf_score *jf_score_at(const jf_smoother *smoother, size_t i) {
    return &smoother->traces[i].score;
}

jf_start jf_start_at(const jf_model *model, size_t first);

/* The log likelihood from the sums of a filter that started at `first`. The first level is free,
 * and the first slope has the prior density of one that rises a few deviations over the series. */
double jf_log_likelihood(const jf_model *model, const jf_rates *rates, size_t first, jf_sums sums,
                         double variance);

/* The forward pass alone, which leaves gains. Returns the log likelihood. */
double jf_filter(jf_smoother *self);

/* Both passes, which leave scores and the jumps' sizes. Returns the log likelihood. */
double jf_smooth(jf_smoother *self);

/* After jf_smooth, windows may be opened from left to right, and the events, labels and regimes in
 * the open one changed. Whoever leaves a change in one sets `changed`. The window covers at least
 * the samples asked for. */
void jf_open_window(jf_smoother *self, size_t begin, size_t end);

/* Renews the window's scores, and returns the whole log likelihood up to a constant. */
double jf_smooth_window(jf_smoother *self);

#endif
