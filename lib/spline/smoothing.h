/* The smoothing as a length in x: the penalty and knots it stands for, and its choice by REML. */
#ifndef JF_SPLINE_SMOOTHING_H
#define JF_SPLINE_SMOOTHING_H

#include "spline/solver.h"

#include <jumpfit/options.h>

/* How the samples lie along x. */
typedef struct jf_sampling {
    double extent;  /* the span that they would cover without long gaps or dense clumps */
    double closest; /* the narrowest gap between different x */
    double density; /* whitened precision per unit */
    size_t distinct;
} jf_sampling;

/* What the search may assume about the noise. */
typedef struct jf_noise_hint {
    double level;
    bool known; /* otherwise it only tells when the knots are too few */
} jf_noise_hint;

jumpfit_status jf_measure_sampling(const jf_problem *problem, jf_sampling *sampling);

jumpfit_status jf_choose_smoothing(const jf_problem *problem, const jf_sampling *sampling,
                                   jf_noise_hint noise, const jumpfit_options *options,
                                   double *length);

/* The penalty for a length and the knots that resolve it. They depend on nothing else, so a length
 * that is given back reproduces its fit. */
jumpfit_status jf_apply_smoothing(const jf_problem *problem, const jf_sampling *sampling,
                                  double length, jf_penalty *penalty, jf_mesh *mesh);

#endif
