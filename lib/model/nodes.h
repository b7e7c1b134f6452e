/* The smoother's trend at enough x for a spline to follow it, and on both sides of each break. */
#ifndef JF_MODEL_NODES_H
#define JF_MODEL_NODES_H

#include "model/smoother.h"
#include "spline/build.h"

/* Variances are in units of the model's, and take the cycles as known. */
typedef struct jf_nodes {
    jf_node *each;
    size_t count;
    double *sizes, *size_variances; /* of the pinned jumps */
    size_t jump_count;
} jf_nodes;

/* `locations` has one x for each pinned jump. Gives the smoother its probes, and runs it. */
jumpfit_status jf_place_nodes(jf_smoother *smoother, const double *locations, jf_pool *pool,
                              jf_nodes *nodes);

/* Gives all flat pieces on one recurring level the mean of them all. */
void jf_share_levels(const jf_model *model, const jf_nodes *nodes);

/* The trend at x, along the tangent at a probe. */
jf_node jf_node_from(const jf_model *model, const jf_probe *probe, double x);

#endif
