/* Scores for every possible event from one forward and one backward pass (de Jong and Penzer,
 * "Diagnosing shocks in time series", 1998), over the whole track or a window of it. */
#ifndef JF_SCAN_MODEL_SMOOTHER_H
#define JF_SCAN_MODEL_SMOOTHER_H

#include "scan/model/filter.h"

/* A shift d of the level, the slope or the observation changes the log likelihood by
 * d r - d^2 n / 2, with r its score and n its information. */
typedef struct jf_score {
    double level, slope; /* in the gap after the sample */
    double level_info, cross_info, slope_info;
    double residual, residual_info; /* of the sample itself */
} jf_score;

static inline double jf_squared_z(double score, double information) {
    return information > 0 ? score * score / information : 0;
}
static inline double jf_level_z2(const jf_score *s) {
    return jf_squared_z(s->level, s->level_info);
}
static inline double jf_slope_z2(const jf_score *s) {
    return jf_squared_z(s->slope, s->slope_info);
}
static inline double jf_residual_z2(const jf_score *s) {
    return jf_squared_z(s->residual, s->residual_info);
}

/* Is the squared z-score above `squared`? Needs no division. */
static inline bool jf_stands_out(double score, double information, double squared) {
    return score * score > squared * information;
}

/* The score and information of a shift of the whole state. */
typedef struct jf_pull {
    double r0, r1, r2;
    double n00, n01, n02, n11, n12, n22;
} jf_pull;

/* At every JF_BLOCK-th sample. `seen` and `pull` date from the last whole pass; together they
 * stand for all later samples, whatever has since changed to the left. */
typedef struct jf_checkpoint {
    jf_state seen;
    jf_pull pull;
    jf_state current;
} jf_checkpoint;

/* Fills track->scores and track->checkpoints, unless they are fresh. Whoever changes the model
 * clears track->scores_are_fresh. */
void jf_smooth(jf_track *track);

/* Moves from left to right after jf_smooth, and gives the exact effect on the whole series of
 * changing the events in a window, at the cost of filtering that window alone. */
typedef struct jf_window {
    jf_track *track;
    jf_rates rates;
    size_t begin, end;
    double shift;         /* added to the level at the start, as if to all samples before it */
    size_t changed_end;   /* no event has changed at or after this sample */
    size_t current_until; /* checkpoint.current is right up to this sample */
} jf_window;

jf_window jf_window_start(jf_track *track);

/* Makes the window cover samples first to last, inclusive. */
void jf_window_move(jf_window *window, size_t first, size_t last);

/* To be called when events in samples first to last have changed for good. */
void jf_window_changed(jf_window *window, size_t first, size_t last);

/* The log likelihood, up to a constant that lasts until the window moves. */
double jf_window_likelihood(const jf_window *window);

/* The same, and refreshes the window's scores. */
double jf_window_smooth(const jf_window *window);

#endif
