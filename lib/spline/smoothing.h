/* The smoothing as a length in x: the penalty and knots it stands for, and its choice by REML. */
#ifndef JF_SPLINE_SMOOTHING_H
#define JF_SPLINE_SMOOTHING_H

#include "spline/solver.h"

#include <jumpfit/options.h>

/* From this many samples on, the searches report their progress. */
enum { JF_LONG_PROBLEM = 50000 };

typedef struct jf_smoothing {
    double length;
    bool follows_spacing; /* it is stretched as the problem's sampling says */
    bool bends_at_jumps;  /* what the problem's should be */
    /* -2 log of the restricted likelihood, but for the log precisions and a constant */
    double score;
    double variance; /* of the noise, as this fit sees it */
} jf_smoothing;

jumpfit_status jf_choose_smoothing(const jf_problem *problem, const jumpfit_options *options,
                                   jf_smoothing *chosen);

/* Refers to the problem's memory. */
jf_stretch jf_smoothing_stretch(const jf_problem *problem, bool follows_spacing);

/* Below this length a spline already passes through every sample. */
double jf_shortest_length(const jf_problem *problem);

/* The penalty for a length and the knots that resolve it. They do not depend on how the length was
 * found, so one that is given back reproduces its fit. */
jumpfit_status jf_apply_smoothing(const jf_problem *problem, double length,
                                  const jf_stretch *stretch, jf_penalty *penalty, jf_mesh *mesh);

/* Sets the score and the variance of `result`. */
jumpfit_status jf_score_smoothing(const jf_problem *problem, const jf_mesh *mesh,
                                  const jf_penalty *penalty, jf_smoothing *result);

#endif
