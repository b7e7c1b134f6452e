/* Fitting the dynamics and the variance, given the events. */
#ifndef JF_SCAN_CLIMB_H
#define JF_SCAN_CLIMB_H

#include "scan/weigh.h"

/* The best dynamics with white noise. */
jf_trial jf_climb_white(jf_search *search);

/* Whether colours are worth weighing: the errors' correlation passes `hint` of its deviations, or
 * cannot tell. Needs fresh scores. */
bool jf_may_have_colour(const jf_search *search, double hint);

/* From now on allows noise that rings for long, unless another colour leaves white errors. Returns
 * whether the best dynamics are such. Needs fresh scores. */
bool jf_may_ring(jf_search *search, jf_trial *best);

/* Moves the model's dynamics uphill. With `explore`, other colours of noise compete too. */
void jf_climb(jf_search *search, bool explore);

/* The same without exploring, for a model whose variance may be far off. */
void jf_climb_anew(jf_search *search);

#endif
