/* The priors of jumps, kinks and outliers, and what each would gain given its scores. */
#ifndef JF_SCAN_MODEL_EVENTS_H
#define JF_SCAN_MODEL_EVENTS_H

#include "scan/model/smoother.h"

/* The log prior odds of one more event of each kind, in one place. They rise with the number
 * already found, as they do when the rate of events is unknown. */
enum { JF_SIZE_CLASSES = 32 };
typedef struct jf_odds {
    double jump, kink, outlier;
    double peers[JF_SIZE_CLASSES]; /* the jumps of about each size; the odds are 1 + this times
                                      higher */
} jf_odds;

/* One event that could be added. */
typedef struct jf_proposal {
    double gain; /* in log posterior; -INFINITY if it is not allowed */
    size_t place;
    double size; /* the shift of the level, or else of the slope or the sample */
    float jump, bend, outlier;
    float price;
    uint8_t size_class;
} jf_proposal;

static inline bool jf_has_event(const jf_sample *sample) {
    return sample->jump > 0 || sample->bend > 0 || sample->outlier > 0;
}

static inline bool jf_has_kink(const jf_sample *sample) {
    return sample->bend > 0 && !(sample->flags & JF_PATCH);
}

/* Removes the jump and the bend. A given gap stays marked as such. */
static inline void jf_clear_gap(jf_sample *sample) {
    sample->jump = sample->bend = sample->price = 0;
    sample->flags &= JF_GIVEN;
}

static inline void jf_clear_events(jf_sample *sample) {
    jf_clear_gap(sample);
    sample->outlier = 0;
}

/* Counts the track's events. Also returns their log prior, if `log_prior` is not NULL. */
jf_odds jf_event_odds(const jf_track *track, double *log_prior);

/* Counts a sample's jump, if it has one, in (+1) or out (-1) of the odds. */
void jf_count_jump(jf_odds *odds, const jf_sample *sample, double sign);

/* The log prior of the events in samples [begin, end), at fixed odds. */
double jf_events_log_prior(const jf_track *track, const jf_odds *odds, size_t begin, size_t end);

/* Ties, short pieces, patches, rounding and plain curves rule a jump out. An infinite size skips
 * the last two, which look at the data. */
bool jf_jump_is_allowed(const jf_track *track, size_t gap, double size);

void jf_place_jump(jf_track *track, size_t gap, double squared_size);
float jf_outlier_variance(const jf_track *track, size_t sample, double squared_size);

/* These read the scores, which must be those of a model without the event. A jump comes with a
 * change of slope where that gains more; `total` then receives the gain of either form. */
jf_proposal jf_propose_jump(const jf_track *track, const jf_odds *odds, size_t gap, double *total);
jf_proposal jf_propose_kink(const jf_track *track, const jf_odds *odds, size_t gap);
jf_proposal jf_propose_outlier(const jf_track *track, const jf_odds *odds, size_t sample);

/* The Bayes factor of a small jump times the prior of its gap: a quick form for every gap. */
double jf_jump_factor(const jf_track *track, size_t gap);

void jf_accept(jf_track *track, const jf_proposal *proposal);

/* The posterior mean of the jump in a gap that has one. */
static inline double jf_jump_size(const jf_track *track, size_t gap) {
    return track->samples[gap].jump * track->scores[gap].level;
}

/* The log Bayes factor of a shift with prior variance s, score r and information n. */
double jf_log_factor(double r, double n, double s);

/* log(exp(a) + exp(b)) */
double jf_log_sum(double a, double b);

#endif
