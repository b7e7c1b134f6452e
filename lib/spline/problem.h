/* What a penalised cubic spline is fitted to. */
#ifndef JF_SPLINE_PROBLEM_H
#define JF_SPLINE_PROBLEM_H

#include "core/spot.h"
#include "spline/sampling.h"

#include <stdbool.h>
#include <stddef.h>

/* A point at which the spline starts afresh in some respects. */
typedef struct jf_break {
    double location; /* a sample exactly here lies to the right */
    bool level;      /* the value jumps */
    bool shape;      /* the slope and the curvature jump */
} jf_break;

typedef struct jf_problem {
    const double *x; /* sorted */
    const double *y;
    const double *precision; /* NULL means 1; a sample with 0 is left out */
    size_t count;
    double unit; /* the length in x that counts as 1 in every polynomial */
    jf_sampling sampling;

    double noise;        /* standard deviation at precision 1 */
    bool noise_is_known; /* otherwise it is a first estimate, which the residuals refine */
    double correlation;  /* AR(1) coefficient of the standardised noise */
    double period;
    size_t harmonics;

    const jf_break *breaks; /* rising, above the first x and at most the last */
    size_t break_count;
    const jf_rough_spot *spots; /* rising and apart */
    size_t spot_count;
    bool bends_at_jumps; /* the curvature jumps with the level, even where the slope does not */
    int degree;          /* 3, or 1 and 0 for linear and flat pieces */
} jf_problem;

static inline double jf_problem_precision(const jf_problem *problem, size_t sample) {
    return problem->precision ? problem->precision[sample] : 1;
}

#endif
