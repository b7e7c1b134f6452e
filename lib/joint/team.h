/* What the steps of a joint search share. */
#ifndef JF_JOINT_TEAM_H
#define JF_JOINT_TEAM_H

#include "core/status.h"
#include "joint/tuning.h"
#include "scan/findings.h"
#include "scan/odds.h"

#include <stdatomic.h>

/* What a channel says of a shape: its score as a standard normal, and 1 / its size's variance. */
typedef struct jf_vote {
    float score, info;
} jf_vote;

/* A channel and its own search. A shared gap is named by the sample after it in the team's `rows`.
 */
typedef struct jf_channel {
    /* Set by the caller. */
    const jumpfit_series *series;
    jumpfit_options options;
    jf_findings findings;
    const struct jf_channel *original; /* that it is a copy of, or NULL */

    jf_search search;
    jf_verdicts verdicts;  /* of its own search */
    double variance;       /* of its model, when the gaps were scored */
    double tails;          /* see jf_measure_tails */
    double correlation;    /* of neighbouring residuals */
    double *common;        /* per sample, the shared noise that has been taken out */
    bool *fixed;           /* per sample, it is in an edge that the own search has placed */
    bool *movable;         /* per sample, it has a jump that the team places */
    jf_dynamics dynamics;  /* of its own search */
    bool held;             /* flat */
    double flat_shortfall; /* of a flat trend in white noise, in its own search */
    bool moved;            /* its model has changed since its dynamics were fitted */

    /* Per shared gap. Sizes are in deviations of the noise. */
    uint32_t *after; /* its sample after that gap */
    float *scores;   /* of a jump there, as a standard normal */
    float *infos;    /* 1 / the variance of its size; 0 where the channel cannot tell */
    float *sizes;
    float *discounts; /* what its own search takes off the squared score */
    float *hits;      /* where the team has a jump, the probability that it hits this channel */
    float *moves;     /* working space */
    float *residuals; /* of the row after the gap, in deviations; 0 without one */

    jf_vote *shapes; /* per shared jump, of it and its ramps */
    double loading;  /* on the strongest common part of the noise; their squares sum to 1 or 0 */
    jumpfit_status status;
    char message[JF_MESSAGE_SIZE];
} jf_channel;

typedef struct jf_shared_jump {
    size_t gap;
    size_t first, last; /* the gaps that it could lie in */
    double log_odds;
    double certainty;            /* as a peer of others */
    int share_class, size_class; /* its likeliest kind; a size of -1 is along the common noise */
    double squares;              /* of its sizes */
    bool given, chosen;
    bool shifted, dropped; /* in this round */
} jf_shared_jump;

/* Starts with the first four set and the rest zero. */
typedef struct jf_team {
    const jumpfit_series *rows; /* that any channel has; their y means nothing */
    const jumpfit_options *options;
    jf_channel **channels;
    size_t count, voters; /* the first `voters` are no copies */

    jf_pool pool;
    jf_shared_jump *jumps; /* in order of x */
    size_t jump_count;
    double *odds;     /* per gap, the log odds of a jump, with any that is there left out */
    uint32_t *places; /* per row of the caller, its sample in `rows` */
    bool flat;        /* all trends are held flat for now */
    bool placed;      /* the jumps have settled once */
    double least_hit; /* a channel that is hit with more probability has the jump in its model */
    bool has_common;  /* noise */
    double progress;
    atomic_bool cancelled;
} jf_team;

/* Only a flat trend in white noise is sure to have scores that are independent standard normals. */
static inline bool jf_may_misfit(const jf_channel *channel) {
    const jf_dynamics *dynamics = &channel->search.model.dynamics;
    return dynamics->trend != JF_FLAT || dynamics->colour != JF_WHITE ||
           channel->search.has_regimes;
}

/* In the caller's units. */
typedef struct jf_size {
    double value, error; /* -1 where the channel cannot tell */
} jf_size;

jf_size jf_size_at(const jf_channel *channel, size_t gap);

typedef jumpfit_status jf_channel_job(jf_team *team, jf_channel *channel);

/* Runs a job for each channel, on threads, and moves the progress this share of its way to 1. Gives
 * the first failure. */
jumpfit_status jf_for_each_channel(jf_team *team, jf_channel_job *job, double share);

#endif
