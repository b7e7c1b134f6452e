/* What the steps of a joint search share. */
#ifndef JF_JOINT_TEAM_H
#define JF_JOINT_TEAM_H

#include "core/status.h"
#include "joint/tally.h"
#include "scan/findings.h"
#include "scan/odds.h"
#include "scan/weigh.h"

#include <stdatomic.h>

/* The dynamics that a channel chooses among. */
typedef struct jf_menu {
    jf_dynamics own; /* from its own search */
    double own_variance;
    jf_trial trials[JF_LANES];
    bool is_curved; /* its own search has a trend that is clearly not flat */
    bool is_fresh;  /* the trials are those of its model as it is */
    int choice;
    bool pooled; /* with other channels'; otherwise it climbs alone */

    double losses[JF_LANES]; /* of each one's evidence, when a jump is left out */
    double likelihoods[JF_LANES], shares[JF_LANES]; /* working space */
} jf_menu;

/* Of a jump before a sample, as in jf_score, for sizes in units of the own search's variance. */
typedef struct jf_own_score {
    float level, info;
} jf_own_score;

/* A channel and its own search. A shared gap is named by the sample after it in the team's `rows`.
 */
typedef struct jf_channel {
    /* Set by the caller. */
    const jumpfit_series *series;
    jumpfit_options options;
    jf_findings findings;
    const struct jf_channel *original; /* that it is a copy of, or NULL */

    jf_search search;
    jf_verdicts verdicts; /* of its own search */
    jf_menu menu;
    double variance;    /* of its model, when the gaps were scored */
    double tails;       /* see jf_measure_tails */
    double scale;       /* of its residuals */
    double loading;     /* on the strongest common part; their squares sum to 1 or 0 */
    double correlation; /* of neighbouring residuals */
    double believed;    /* of its squared vote for the jump at hand */
    double doubt;       /* what other dynamics take from the log odds of the jump at hand */
    double strain;      /* the squared scores of the jumps that came or went since the last fit */
    bool was_hit;       /* by the jump at hand */
    bool unscored;      /* its model has changed since its gaps were scored */

    /* Per sample. */
    jf_own_score *own_scores;
    double *common; /* the shared noise that has been taken out */
    bool *fixed;    /* it is in an edge that the own search has placed */
    bool *brief;    /* its own search has a jump there that is soon undone */
    bool *movable;  /* it has a jump that the team places */

    /* Per shared gap. Sizes are in deviations of the noise. */
    uint32_t *after; /* its sample after that gap */
    float *scores;   /* of a jump there, as a standard normal */
    float *infos;    /* 1 / the variance of its size; 0 where the channel cannot tell */
    float *swaps;    /* the scores if one of its jumps moved there, or 0 */
    float *votes;    /* the scores, made independent of other channels' */
    float *beliefs;  /* the most log odds that its own search grants a jump there */
    float *hits;     /* where the team has a jump, the probability that it hits this channel */

    jumpfit_status status;
    char message[JF_MESSAGE_SIZE];
} jf_channel;

typedef struct jf_shared_jump {
    size_t gap;
    size_t first, last; /* the gaps that it could lie in */
    double log_odds;
    double plain_log_odds; /* which take the votes at face value */
    double certainty;      /* as a peer of others */
    int kind;              /* its likeliest, or -1 for one along the common part */
    double share;          /* of that kind; 0 until it is weighed */
    double squares;        /* of its sizes */
    bool given, chosen;
    bool shifted, dropped, reranged; /* in the last round */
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
    const jf_shared_jump *at_hand; /* for the channels' jobs */
    jf_ballots ballots;
    jf_kinds kinds;
    double *odds;     /* per gap, the log odds of a jump, with any that is there left out */
    float *along;     /* per gap, the votes' score along the loadings */
    bool *tried;      /* per gap, a jump has been dropped from it */
    uint32_t *places; /* per row of the caller, its sample in `rows` */
    bool flat;        /* the pooled channels are held so */
    int restless;     /* rounds in which only the hits have changed */
    double least_hit; /* a channel that is hit with more probability has the jump in its model */
    bool has_common;  /* noise */
    double progress;
    atomic_bool cancelled;
} jf_team;

/* In deviations of the noise. */
static inline double jf_size_in_gap(const jf_channel *channel, size_t gap) {
    return channel->infos[gap] > 0 ? channel->scores[gap] / sqrt((double)channel->infos[gap]) : 0;
}

/* Whether a channel's model has a jump in the place that the team gave it. */
static inline bool jf_follows(const jf_team *team, const jf_channel *channel,
                              const jf_shared_jump *jump) {
    const size_t i = channel->after[jump->gap];
    return channel->hits[jump->gap] > team->least_hit && i < channel->search.track.count &&
           channel->movable[i];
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
