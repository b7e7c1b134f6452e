/* The step between the stretches on the two sides of a place, from their means alone. */
#ifndef JF_SCAN_STEPS_H
#define JF_SCAN_STEPS_H

#include "model/model.h"

#include <float.h>

/* Two stretches of `width` samples lie on each side of `between` that are not looked at. */
typedef struct jf_steps {
    double *x, *y; /* running sums, in which a wild sample repeats the one before it */
    size_t count, width, between;
} jf_steps;

/* `room` holds two numbers for each sample and one more. With `as_read`, the regressors stay in. */
jf_steps jf_sum_for_steps(const jf_model *model, bool as_read, double *room);

/* The first and the last sample that a step can start at. */
static inline size_t jf_first_step(const jf_steps *s) { return 2 * s->width; }
static inline size_t jf_last_step(const jf_steps *s) {
    return s->count - 2 * s->width - s->between;
}

/* The difference of the inner means, less what the slope between the outer ones and them explains.
 * That cancels a parabola. */
static inline double jf_step_at(const jf_steps *s, size_t i) {
    const size_t w = s->width;
    const size_t k = i + s->between;
#define JF_INNER(v) ((v)[k + w] - (v)[k] - (v)[i] + (v)[i - w])
#define JF_OUTER(v) ((v)[k + 2 * w] - (v)[k + w] - (v)[i - w] + (v)[i - 2 * w] - JF_INNER(v))
    return (JF_INNER(s->y) - JF_OUTER(s->y) * JF_INNER(s->x) / (JF_OUTER(s->x) + DBL_MIN)) /
           (double)w;
}

/* Its deviation in white noise of deviation 1. */
double jf_step_deviation(const jf_steps *s);

/* The deviation that the steps on the rougher side of i really have, as colour, cycles or curvature
 * raise it. */
double jf_spread_of_steps(const jf_steps *s, size_t i);

/* From a sample on, the largest step that no other passes within two widths. */
size_t jf_top_step(const jf_steps *s, size_t from);

#endif
