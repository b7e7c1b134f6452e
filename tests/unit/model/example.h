/* A small model with everything in it: uneven x, ties, weights, jumps, a kink, wild samples,
 * changes of loudness and regimes. */
#ifndef TESTS_EXAMPLE_H
#define TESTS_EXAMPLE_H

#include "model/smoother.h"
#include "support/runner.h"

enum { COUNT = 56, JUMP = 12, KINK = 27, BENT_JUMP = 43, WILD = 20, FORMS = 8 };

/* Every trend with every colour of noise that it can have. */
extern const jf_dynamics forms[FORMS];

extern struct example {
    jf_pool pool;
    jumpfit_series *series;
    jf_track track;
    jf_model model;
    jf_smoother smoother;
} example;

/* The readings hold `wave` times a cycle of this period, with two harmonics. */
#define EXAMPLE_PERIOD 9.3
void make_example(int form, double wave);

/* To within this share of 1 + |expected|. */
#define assert_near(found, expected, tolerance)                                                    \
    ck_assert_double_eq_tol((found), (expected), (tolerance) * (1 + fabs(expected)))

#endif
