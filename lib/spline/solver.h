/* Minimises weighted squared error plus a roughness penalty over the splines on a mesh.
 *
 * This is the Cholesky factorisation of the banded B-spline system, carried out on each interval's
 * Taylor coefficients instead. There a narrow interval is a step near the identity, so that a
 * piece of one sample can be tied to neighbours of millions, which in B-spline coefficients would
 * cost every digit. A sweep from the right eliminates the unknowns that are new in each interval;
 * a sweep from the left recovers them with their covariance. */
#ifndef JF_SPLINE_SOLVER_H
#define JF_SPLINE_SOLVER_H

#include "spline/mesh.h"

typedef struct jf_penalty {
    /* bending * integral of f''^2 + twisting * integral of f'''^2, in units */
    double bending, twisting;
    /* If not NULL, the paper's instead: per piece, the weight of the squared second differences of
     * the coefficients of B-splines on even knots. */
    const double *differences;
} jf_penalty;

/* What the restricted likelihood is made of. */
typedef struct jf_evidence {
    double cost;    /* least squared error plus penalty, at least its own rounding error */
    double freedom; /* samples less unpenalised unknowns */
    double log_det; /* of (noise covariance) (normal + penalty) / penalty; not for the paper's */
} jf_evidence;

jumpfit_status jf_solve_evidence(const jf_problem *problem, const jf_mesh *mesh,
                                 const jf_penalty *penalty, jf_evidence *evidence);

/* The solution in one interval. Covariances are for noise of variance 1, given the season. */
typedef struct jf_local_solution {
    jf_vector mean[JF_MAX_COLUMNS]; /* the trend, then the trend fitted to each season column */
    jf_matrix covariance;
    double jump[JF_MAX_COLUMNS]; /* where the level starts afresh: its change, per column */
    double jump_variance;
    double penalty;  /* the interval's share of it */
    double leverage; /* and of the trace of the hat matrix */
} jf_local_solution;

typedef struct jf_solution {
    double *season;        /* the caller's room for 2 * harmonics coefficients, */
    double *season_factor; /* and for the lower Cholesky factor of their precision, by columns */
    double squared_error;
    double parameters; /* their effective number */
} jf_solution;

/* Receives the intervals from left to right, once the season is known. */
typedef void (*jf_solution_sink)(size_t interval, const jf_local_solution *local, void *context);

jumpfit_status jf_solve(const jf_problem *problem, const jf_mesh *mesh, const jf_penalty *penalty,
                        jf_solution_sink sink, void *context, jf_solution *solution);

#endif
