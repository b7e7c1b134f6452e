/* The forward and the backward pass, over the whole series or exactly within a window.
 *
 * Together they give, for every gap at once, the score r of a shift there and its information N:
 * the shift's estimate is r / N with variance 1 / N (de Jong and Penzer 1998). */
#ifndef JF_MODEL_SMOOTHER_H
#define JF_MODEL_SMOOTHER_H

#include "model/passes.h"

jumpfit_status jf_smoother_create(jf_model *model, jf_pool *pool, jf_smoother *smoother);

static inline const jf_score *jf_score_at(const jf_smoother *smoother, size_t i) {
    return &smoother->traces[i].score;
}

/* The log likelihood from the sums of a filter that started at `first`. The first level is free,
 * and the first slope has the prior density of one that rises a few deviations over the series. */
double jf_log_likelihood(const jf_model *model, const jf_rates *rates, size_t first, jf_sums sums,
                         double variance);

/* Adds what the cells among the samples in [begin, end) hide. */
void jf_add_hidden(const jf_model *model, const jf_rates *rates, size_t begin, size_t end,
                   jf_sums *sums);

/* The forward pass alone, which leaves gains. Returns the log likelihood. */
double jf_filter(jf_smoother *self);

/* Both passes, which leave scores and the jumps' sizes. Returns the log likelihood. */
double jf_smooth(jf_smoother *self);

/* After jf_reverse_model, turns the scores of level and residual to match. No window may follow. */
void jf_reverse_scores(jf_smoother *self);

/* After jf_smooth, windows may be opened from left to right, and the events, labels and regimes in
 * the open one changed. Whoever leaves a change in one sets `changed`. The window covers at least
 * the samples asked for. */
void jf_open_window(jf_smoother *self, size_t begin, size_t end);

/* Renews the window's scores, and returns the whole log likelihood up to a constant. */
double jf_smooth_window(jf_smoother *self);

#endif
