/* The smoothing as a length in x: the penalty and knots it stands for, and its choice by REML. */
#ifndef JF_SPLINE_SMOOTHING_H
#define JF_SPLINE_SMOOTHING_H

#include "spline/solver.h"

#include <jumpfit/options.h>

typedef struct jf_smoothing {
    double length;
    /* -2 log of the restricted likelihood, but for the log precisions and a constant */
    double score;
} jf_smoothing;

jumpfit_status jf_choose_smoothing(const jf_problem *problem, const jumpfit_options *options,
                                   jf_smoothing *chosen);

/* The penalty for a length and the knots that resolve it. They do not depend on how the length was
 * found, so one that is given back reproduces its fit. */
jumpfit_status jf_apply_smoothing(const jf_problem *problem, double length, jf_penalty *penalty,
                                  jf_mesh *mesh);

#endif
