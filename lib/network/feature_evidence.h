/* How much better a smooth curve fits an excerpt of samples with a step in one gap than without. */
#ifndef JF_NETWORK_FEATURE_EVIDENCE_H
#define JF_NETWORK_FEATURE_EVIDENCE_H

#include <stddef.h>

/* An excerpt is a fixed block of gaps and a margin, past which samples hardly matter. */
enum {
    JF_EXCERPT_BLOCK = 128,
    JF_EXCERPT_MARGIN = 24,
    JF_EXCERPT_SIZE = JF_EXCERPT_BLOCK + 2 * JF_EXCERPT_MARGIN
};

typedef struct jf_steps {
    double score[JF_EXCERPT_SIZE]; /* the step over its standard error, at a middling smoothness */
    double evidence[JF_EXCERPT_SIZE]; /* its log Bayes factor, at any smoothness and noise level */
    double best;                      /* the largest evidence */
} jf_steps;

/* Entry k is about sample first + k and the gap after it. */
typedef struct jf_excerpt {
    size_t first, count;
    double y[JF_EXCERPT_SIZE];     /* in units of about the noise */
    double width[JF_EXCERPT_SIZE]; /* in mean spacings of the excerpt; 0 after the last sample */
    jf_steps local;                /* under a smoothing spline, which follows any curve */
    jf_steps broad;                /* under a spline of three pieces, which borrows from afar */
} jf_excerpt;

/* Fills `local` and `broad`. */
void jf_weigh_steps(jf_excerpt *near);

#endif
