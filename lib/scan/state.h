/* What the steps of a search share. */
#ifndef JF_SCAN_STATE_H
#define JF_SCAN_STATE_H

#include "core/moments.h"
#include "core/options.h"
#include "model/prior.h"
#include "scan/tuning.h"

enum { JF_SCRATCH_ARRAYS = 2 };

/* Steps do nothing once `status` has failed, so only the end of a search needs to check it. */
typedef struct jf_search {
    jf_pool pool;
    char *room; /* jf_scan_room() bytes that the caller lends, or NULL */
    jumpfit_status status;
    jf_track track;
    jf_model model;
    jf_smoother smoother;
    jf_urn urn;
    double log_posterior;
    bool stale; /* the model has changed since the scores were computed */

    /* By how much the best rivals fell short when they were last weighed. */
    double rigid_shortfall, jump_shortfall;
    double colour_lead; /* over white noise */

    bool searching;   /* for jumps; otherwise they are given */
    bool may_ring;    /* ringing noise would hide cycles, so it waits until they are known */
    bool skewed;      /* the noise's long tail counts as ordinary, so the labels stay as they are */
    bool explored;    /* colours of noise have been weighed since the seeds */
    bool rigid;       /* no bends are proposed */
    bool hasty;       /* trends too are weighed on excerpts of a long series */
    bool pooled;      /* with other series, which together show a colour too faint for one */
    bool thorough;    /* dynamics are weighed on the whole of a long series */
    double long_side; /* of the noise: 1, -1 or 0 */
    bool has_regimes; /* some sample's may be unusual */
    double *switches; /* where levels recur, the probability of a jump before each sample */
    jf_clock clock;
    double *scratch;      /* JF_SCRATCH_ARRAYS per sample, for one step at a time */
    struct jf_kept *kept; /* room to keep a window's events */
    size_t kept_room;
    double first_value, last_value, kept_value; /* of the open window */
} jf_search;

static inline jf_moments jf_moments_of(const jf_track *track, const float *values, size_t count) {
    return JF_CHOOSE_KERNEL(jf_take_moments, track->kernel)(values, count);
}

/* Brings the scores, the urn and the log posterior up to date. */
static inline void jf_refresh(jf_search *search) {
    search->log_posterior = jf_log_posterior(&search->smoother, &search->urn);
    search->stale = false;
}

static inline void jf_refresh_if_stale(jf_search *search) {
    if (search->stale)
        jf_refresh(search);
}

/* The least gain that is worth another round. */
static inline double jf_worthwhile(const jf_search *search) {
    const double length = (double)search->track.length;
    const double haste = jf_min(1 + pow(length / JF_VERY_LONG, 2), 10);
    return JF_SETTLED + JF_SETTLED_PER_SAMPLE * length * haste;
}

/* Whether the noise's colour has won by so much that a gain elsewhere cannot have changed it. */
static inline bool jf_colour_holds(const jf_search *search, double gain) {
    return search->explored && search->model.dynamics.colour != JF_WHITE &&
           search->colour_lead > JF_CLEAR_COLOUR &&
           gain < JF_CLEAR_COLOUR + JF_CLEAR_GAIN * (double)search->track.length;
}

static inline bool jf_has_stopped(const jf_search *search) {
    return search->pool.failed || search->clock.status != JUMPFIT_OK;
}

/* Ends a step of the search, and reports that. */
static inline bool jf_goes_on(jf_search *search) {
    if (search->status == JUMPFIT_OK)
        search->status = jf_pool_status(&search->pool);
    if (search->status == JUMPFIT_OK) {
        jf_report(&search->clock, search->track.options, 1.0 / 8);
        search->status = search->clock.status;
    }
    return search->status == JUMPFIT_OK;
}

#endif
