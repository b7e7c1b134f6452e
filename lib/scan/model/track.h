/* The scan's working copy of a series, with the model that currently explains it.
 *
 *     y = level + season + correlated noise + white noise
 *
 * The level is an integrated random walk, whose posterior mean is a cubic smoothing spline. An
 * event is extra prior variance in one place: on the level (a jump), on the slope (a kink, or a
 * rough patch when it spans several gaps) or on one observation (an outlier). A price is
 * a negative log prior. */
#ifndef JF_SCAN_MODEL_TRACK_H
#define JF_SCAN_MODEL_TRACK_H

#include "core/series.h"

#include <jumpfit/options.h>

enum {
    JF_BLOCK = 8,          /* samples between checkpoints of the filter, and in a variance cell */
    JF_MIN_PIECE = 3,      /* samples between two jumps */
    JF_MIN_END_PIECE = 2,  /* samples between a jump and the end of the series */
    JF_SCRATCH_BYTES = 24, /* per sample */
    JF_MAX_REACH = 2048    /* how far one move may shift an event */
};

enum {
    JF_GIVEN = 1,    /* the caller put a jump in this gap */
    JF_REQUIRED = 2, /* this gap's jump may move, but the caller's count needs it */
    JF_PATCH = 4,    /* this gap's bend belongs to a rough patch */
    JF_FIXED = 8,    /* sweeps leave this gap's jump alone */
    JF_AUDITED = 16  /* this gap's jump has been weighed against new dynamics */
};

/* A sample and the gap after it. */
typedef struct jf_sample {
    double y;    /* in the track's y_unit */
    double step; /* to the next x, in typical spacings; 0 at a tie and at the end */
    float width; /* step over the local spacing */
    float weight;

    /* From here on, the model: what the search changes. */
    double noise;              /* relative variance: the local level over the weight */
    double rough;              /* relative variance of the slope's change over the gap */
    float jump, bend, outlier; /* variances of the events; 0 where there is none */
    float price;               /* -log prior of the gap's events, but for how common they are */
    float log_odds;            /* of the gap's jump or kink, when it was last placed */
    uint8_t flags;
    bool is_sentinel;     /* y was a code for "missing", and is now a faint copy of a neighbour */
    bool near_first_jump; /* the search's first explanation had a jump about here */
    uint8_t size_class;   /* of the jump; see events.c */
} jf_sample;

/* What the third state of the filter holds. */
typedef enum jf_form {
    JF_PLAIN,      /* nothing: the slope is a random walk and the noise is white */
    JF_CORRELATED, /* the AR(1) part of the noise */
    JF_CURVED      /* the curvature, which walks in place of the slope: for very smooth curves */
} jf_form;

/* The few numbers that hold for the whole series. */
typedef struct jf_dynamics {
    double level;     /* variance of the noise where sample.noise is 1 */
    double log_rough; /* the curve averages over 10^(-log_rough / 4) samples */
    bool flat;        /* the slope is exactly 0 */
    jf_form form;
    int memory, share; /* of correlated noise: steps on the grids of dynamics.c */
} jf_dynamics;

/* All that a search changes, apart from the samples. */
typedef struct jf_explanation {
    jf_dynamics dynamics;
    double evidence;    /* log p(y | events, dynamics) + log p(dynamics) */
    double posterior;   /* evidence and all priors */
    double noise_price; /* -log prior of the changes in the local noise level */
    double rough_price; /* and in the local roughness */
    double plain_rough; /* the log_rough that is best in white noise */
    double quietest;    /* the smallest local noise level */
} jf_explanation;

typedef struct jf_track {
    jf_pool pool;
    const jumpfit_series *series;
    const jumpfit_options *options;
    size_t polls;
    jumpfit_status status; /* turns to JUMPFIT_CANCELLED and stays so */

    jumpfit_trend trend;
    double known_level; /* the caller's noise variance, or 0 */
    double leniency;    /* added to the log odds of every jump */

    size_t count;
    jf_sample *samples;
    uint32_t *origin; /* the series' sample behind each of ours */
    double y_unit;    /* a small move between samples, in the series' scaled y */
    double quantum;   /* the step that y is rounded to, or 0 */
    double floor;     /* no noise variance is smaller */
    double rounding;  /* added to |y|, gives the magnitude that the caller's value was rounded at */
    double sentinel_share;             /* of the samples */
    double slope_mean, slope_variance; /* the wide prior of the first slope */

    jf_explanation model;
    struct jf_score *scores;
    struct jf_checkpoint *checkpoints;
    void *scratch; /* for lists that are nearly always short */

    bool searching; /* jumps may be added */
    bool mirrored;  /* sample i is the series' sample count - 1 - i, up to the order in a tie */
    bool terraced;  /* y climbs through many levels one quantum at a time */
    bool scores_are_fresh; /* they and the checkpoints belong to the present model */
} jf_track;

/* The caller frees track->pool, also after a failure. */
jumpfit_status jf_track_create(const jumpfit_series *series, const jumpfit_options *options,
                               jf_track *track);

/* Reports progress; false once the caller has cancelled. */
bool jf_track_continues(jf_track *track);

/* Turns a gap of the track into the series' gap, and back. */
static inline size_t jf_track_gap(const jf_track *track, size_t gap) {
    return track->mirrored ? track->count - 2 - gap : gap;
}

/* The slope's variance over a gap when roughness is the same per sample everywhere. */
static inline double jf_plain_roughness(const jf_sample *sample) {
    const double width = sample->width;
    return width > 0 ? width * width * width / (sample->step * sample->step) : 0;
}

/* The variance of the noise around a gap. */
static inline double jf_gap_noise(const jf_track *track, size_t gap) {
    const jf_sample *left = &track->samples[gap];
    return track->model.dynamics.level * (left[0].noise + left[1].noise) / 2;
}

#endif
