/* Fitting the regressor's network, once it is known which side of each jump the points lie on. */
#ifndef JF_REGRESS_REGRESSOR_FIT_H
#define JF_REGRESS_REGRESSOR_FIT_H

#include "nn/jump_network.h"
#include "regress/regions.h"

/* All in the points' scaled units. */
typedef struct jf_regression {
    jf_points points;
    const float *weights; /* one per point */
    jf_sides sides;
    /* With one input: each jump's place and rough height, and where the slope does not break. */
    const float *positions, *heights;
    jf_gate_set unkinked;
} jf_regression;

/* Among sparse points, the network keeps its gates only if they predict held-out points better. */
jumpfit_status jf_fit_regression(const jf_regression *problem, const jumpfit_options *options,
                                 jf_pool *pool, jf_jump_network *network);

#endif
