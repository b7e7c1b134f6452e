/* One description of a series, which the search, the probabilities and the fit all use:
 *
 *     y = trend + cycles + covariates + events + noise
 *
 * Given the events and each sample's label, all of it is Gaussian, and a Kalman filter integrates
 * the trend, the noise and the events' sizes out. The log posterior is the filter's log likelihood
 * plus the log prior of prior.h. */
#ifndef JF_MODEL_MODEL_H
#define JF_MODEL_MODEL_H

#include "core/cycle.h"
#include "model/dynamics.h"
#include "model/track.h"
#include "model/tuning.h"

/* The component of the noise that a sample is drawn from. */
typedef enum jf_label { JF_MAIN, JF_SECOND_MODE, JF_WILD } jf_label;

/* A sample and the gap before it. Variances are in units of the model's `variance`. */
typedef struct jf_sample {
    double y;    /* less the regressors, and less the second mode's offset if it has that label */
    double step; /* from the sample before, in typical gaps; 0 in a tie and at the start */
    float pace;  /* samples per typical gap around here */
    float white; /* 1 / the caller's weight */
    float loudness; /* multiplies every variance here */
    float quantum;  /* the resolution of y */
    uint32_t slot;  /* of its event; slot 0 holds none */
    uint8_t label;
    uint8_t regime;
    uint8_t level;       /* from 1, if it is on one of a few levels that recur */
    bool out : 1;        /* in an outage, where no regressor acts */
    bool in_passage : 1; /* wild only because it lies on the way from one level to the next */
    bool in_crowd : 1;   /* in a tie so large that its own label hardly moves the curve */
    bool coarse : 1;     /* this or the one before is merged from several */
} jf_sample;

/* The loudness stays within this factor of 1, so that products of two fit a float. */
#define JF_LOUDEST 1e18

/* What happens in the gap before a sample. A jump is a push with so wide a variance that its size
 * is free. Jumps in successive gaps are one edge. A kink is a bend alone. */
typedef struct jf_event {
    double push, variance;
    double size;  /* the jump's posterior mean */
    double doubt; /* the variance of that */
    double bend;  /* the variance of the change of slope */
    float lever;  /* the share of the gap that lies after the event */
    bool pinned;  /* given or required by the caller, so it stays and costs nothing */
    bool given;
} jf_event;

/* How the dynamics differ in one stretch of x. Regime 0 leaves them as they are. */
typedef struct jf_regime {
    double calm;     /* multiplies the trend's variances */
    double bending;  /* adds to that of the slope */
    double coloured; /* 0 where the noise is white */
} jf_regime;

/* The search chooses among the first eight. The others hold around a given jump, and where the
 * curve has more detail than the trend. */
enum { JF_NEAR_GIVEN = 8, JF_DETAILED, JF_REGIMES };

typedef struct jf_model {
    const jf_track *track;
    jf_sample *samples;
    jf_event *events;
    size_t slots; /* in use */

    jf_dynamics dynamics;
    double variance;       /* of what is new in a sample of loudness 1 */
    double least_variance; /* that the samples' resolution allows */
    jf_regime regimes[JF_REGIMES];
    double second_mode;  /* its offset, or 0 for none */
    double second_share; /* of the samples, once the search is over */
    jf_cycles cycles;
    double waves[JF_MAX_WAVES]; /* their coefficients */
    double *effects;            /* of the covariates */

    double loudness_price, cycle_price; /* -log prior */
    double daring; /* added to every jump's log odds while the search tries its luck */
    bool reversed; /* the samples run against x */
} jf_model;

/* Of white noise without events. Sets the widest gap of a track that has been laid. */
jumpfit_status jf_create_model(jf_track *track, jf_pool *pool, jf_model *model);

/* Gives `copy` arrays of its own if it has none, and makes it equal to `model`. */
jumpfit_status jf_copy_model(const jf_model *model, jf_pool *pool, jf_model *copy);

/* Turns the samples end to end. */
void jf_reverse_model(jf_model *model);

/* A sample's index in the track. */
static inline size_t jf_along_x(const jf_model *model, size_t i) {
    return model->reversed ? model->track->count - 1 - i : i;
}

/* The (first) row that it stands for, among those that bring news. */
static inline size_t jf_first(const jf_model *model, size_t i) {
    return model->track->cells ? model->track->starts[jf_along_x(model, i)] : jf_along_x(model, i);
}

/* Likewise in the series. */
static inline size_t jf_row(const jf_model *model, size_t i) {
    return jf_row_in(model->track, jf_first(model, i));
}

static inline double jf_x(const jf_model *model, size_t i) {
    const jf_track *track = model->track;
    return track->cells ? track->cells[jf_along_x(model, i)].x : track->series->x[jf_row(model, i)];
}

/* The number of samples before a gap, had none been merged. */
static inline size_t jf_position(const jf_model *model, size_t i) {
    const jf_track *track = model->track;
    return !track->cells     ? i
           : model->reversed ? track->length - track->starts[track->count - i]
                             : track->starts[i];
}

/* Likewise of those from one gap to a later one. */
static inline size_t jf_apart(const jf_model *model, size_t from, size_t to) {
    return jf_position(model, to) - jf_position(model, from);
}

static inline size_t jf_span(const jf_model *model, size_t i) { return jf_apart(model, i, i + 1); }

/* Squares of squares then stay finite. */
#define JF_LARGEST_READING 1e60

/* The sample as it was read. */
static inline double jf_reading(const jf_model *model, size_t i) {
    const jf_track *track = model->track;
    const double y =
        track->cells ? track->cells[jf_along_x(model, i)].y : track->series->y[jf_row(model, i)];
    return jf_clamp(y / track->y_unit, -JF_LARGEST_READING, JF_LARGEST_READING);
}

/* A sample's covariate, in deviations from its mean. */
static inline double jf_covariate(const jf_model *model, size_t i, size_t c) {
    const jf_track *track = model->track;
    const double value = jf_covariates_of(track->options, track->series->row[jf_row(model, i)])[c];
    return (value - track->covariate_means[c]) / track->covariate_scales[c];
}

/* The passage that was left out of the gap before a sample, or NULL. */
const jf_passage *jf_passage_before(const jf_model *model, size_t i);

/* Whether the gap before a sample is a hole in the record. */
static inline bool jf_is_hole(const jf_sample *sample) {
    return sample->step * sample->pace > JF_WIDEST_PLACE && !sample->coarse;
}

/* The ordinary gaps that the one before a sample counts as. A pause is not a certain jump. */
static inline double jf_gaps_before(const jf_sample *sample) {
    return jf_is_hole(sample) ? JF_WIDEST_PLACE : sample->step * sample->pace;
}

static inline const jf_event *jf_event_at(const jf_model *model, size_t i) {
    return &model->events[model->samples[i].slot];
}

static inline bool jf_has_jump(const jf_model *model, size_t i) {
    return jf_event_at(model, i)->variance > 0;
}

/* The variance of what is new in a sample. */
static inline double jf_local_variance(const jf_model *model, size_t i) {
    return model->variance * model->samples[i].loudness;
}

/* The least that its resolution allows. Rounding to a quantum q cannot give a density above 1 / q.
 */
static inline double jf_least_variance(const jf_model *model, size_t i) {
    const double quantum = model->samples[i].quantum;
    return jf_max(quantum * quantum * (M_1_PI / 2), model->track->floor);
}

void jf_set_event(jf_model *model, size_t i, jf_event event);
void jf_set_label(jf_model *model, size_t i, jf_label label);

/* A jump of this size, known to this variance. */
jf_event jf_jump_event(const jf_model *model, size_t i, double size, double doubt);

/* The neighbouring place in a direction of 1 or -1. Past the ends it is 0 or the count. */
static inline size_t jf_next_place(const jf_model *model, size_t i, int direction) {
    const size_t count = model->track->count;
    if (direction > 0 ? i >= count : i == 0)
        return i;
    do
        i += (size_t)direction;
    while (model->track->grouped && i > 0 && i < count && model->samples[i].step == 0);
    return i;
}

static inline size_t jf_places_away(const jf_model *model, size_t i, size_t places, int direction) {
    for (size_t k = 0; k < places; k++)
        i = jf_next_place(model, i, direction);
    return i;
}

/* The gap that lies this many samples away, or the nearest beyond that among cells. */
static inline size_t jf_samples_away(const jf_model *model, size_t i, size_t samples,
                                     int direction) {
    const size_t count = model->track->count;
    if (!model->track->cells)
        return direction < 0 ? i - jf_min_size(i, samples) : jf_min_size(i + samples, count);
    size_t other = i;
    while (direction < 0 ? other > 0 && jf_apart(model, other, i) < samples
                         : other < count && jf_apart(model, i, other) < samples)
        other += (size_t)direction;
    return other;
}

/* Jumps in successive places, from `first` to `last`, unless one sample can be a level. */
typedef struct jf_edge {
    size_t first, last;
    size_t peak; /* the largest */
    size_t places;
    double size;
} jf_edge;

/* The edge that the jump at i belongs to. */
jf_edge jf_edge_at(const jf_model *model, size_t i);

#endif
