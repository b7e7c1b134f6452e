/* How much better a smooth curve fits a stretch of samples with a step in one gap than without. */
#ifndef JF_DETECT_FEATURE_EVIDENCE_H
#define JF_DETECT_FEATURE_EVIDENCE_H

#include <stddef.h>

/* A stretch is a fixed block of gaps and a margin, past which samples hardly matter. */
enum {
    JF_STRETCH_BLOCK = 128,
    JF_STRETCH_MARGIN = 24,
    JF_STRETCH_SIZE = JF_STRETCH_BLOCK + 2 * JF_STRETCH_MARGIN
};

typedef struct jf_steps {
    double score[JF_STRETCH_SIZE]; /* the step over its standard error, at a middling smoothness */
    double evidence[JF_STRETCH_SIZE]; /* its log Bayes factor, at any smoothness and noise level */
    double best;                      /* the largest evidence */
} jf_steps;

/* Entry k is about sample first + k and the gap after it. */
typedef struct jf_stretch {
    size_t first, count;
    double y[JF_STRETCH_SIZE];     /* in units of about the noise */
    double width[JF_STRETCH_SIZE]; /* in mean spacings of the stretch; 0 after the last sample */
    jf_steps local;                /* under a smoothing spline, which follows any curve */
    jf_steps broad;                /* under a spline of three pieces, which borrows from afar */
} jf_stretch;

/* Fills `local` and `broad`. */
void jf_weigh_steps(jf_stretch *near);

/* The four cubic B-splines that are not zero at t, which is in knot spacings and not negative.
 * Returns the number of the first. */
size_t jf_uniform_basis(double t, double basis[4]);

#endif
