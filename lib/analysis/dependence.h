/* How the samples' errors depend on each other, settled together with the smoothing.
 *
 * Dependent noise and a rough curve explain the same wiggles, so the scan's correlation, found
 * under its own kind of curve, is weighed again under the spline's. */
#ifndef JF_FIT_DEPENDENCE_H
#define JF_FIT_DEPENDENCE_H

#include "core/pool.h"
#include "spline/smoothing.h"

#include <jumpfit/options.h>

/* Revises the problem's correlation, or replaces heavily tied samples by their means, in arrays
 * from `pool`. Stores the best smoothing for the revised problem. */
jumpfit_status jf_settle_dependence(jf_problem *problem, const jumpfit_options *options,
                                    jf_pool *pool, jf_smoothing *smoothing);

#endif
