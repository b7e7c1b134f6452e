/* Single changes to the events or the labels, with their gains as the scores foretell them. */
#ifndef JF_SCAN_PROPOSALS_H
#define JF_SCAN_PROPOSALS_H

#include "scan/state.h"

typedef struct jf_proposal {
    double gain; /* in log posterior; -INFINITY for a change that is not allowed */
    size_t at;
    bool relabels;
    jf_label label;
    jf_event event;
} jf_proposal;

/* The log likelihood that a free shift of the level in the gap before i would gain. */
static inline double jf_shift_gain(const jf_score *score) {
    return score->level_info > 0 ? score->level * score->level / (2 * score->level_info) : 0;
}

/* A jump of its own, perhaps with a bend, or one that continues an edge. */
jf_proposal jf_propose_jump(const jf_search *search, size_t i);

/* The same for a jump of its own, wherever it lies. */
jf_proposal jf_propose_lone_jump(const jf_search *search, size_t i);

/* The log likelihood that a jump of this size would gain by moving to a gap nearby, from the scores
 * with it in place. It is off by about the distance over the samples that tell the size. */
static inline double jf_moving_gain(const jf_score *score, double size) {
    return size * (score->level - size * score->level_info / 2);
}

/* A kink, or a bend for the jump that is there. One that cannot gain `least` may be refused. */
jf_proposal jf_propose_bend(const jf_search *search, size_t i, double least);

jf_proposal jf_propose_label(const jf_search *search, size_t i);

/* Cheap tests that rule most of the last two out. */
static inline bool jf_may_bend(const jf_search *search, size_t i) {
    const jf_score *score = jf_score_at(&search->smoother, i);
    const double lever = search->model.samples[i].step / 2;
    const double r = score->slope + lever * score->level;
    const double n =
        score->slope_info + lever * (2 * score->cross_info + lever * score->level_info);
    return r * r >= (search->model.samples[i].slot > 0 ? 0 : JF_LEAST_SQUARED_SCORE) * n;
}

static inline bool jf_may_relabel(const jf_search *search, size_t i, double least) {
    const jf_score *score = jf_score_at(&search->smoother, i);
    const jf_sample *sample = &search->model.samples[i];
    const double square = score->residual * score->residual;
    const bool two_modes = search->model.second_mode != 0;
    const bool may = sample->label == JF_WILD
                         ? square < 2 * JF_DOUBTFUL * score->residual_variance || two_modes ||
                               sample->quantum > 0
                         : square > (two_modes ? JF_LEAST_SQUARED_SCORE - 2
                                               : JF_LEAST_SQUARED_SCORE + 2 * least) *
                                        score->residual_variance;
    return may && !search->skewed && search->track.longest_burst > 0;
}

void jf_accept(jf_model *model, const jf_proposal *proposal);

#endif
