/* The curve, its variance and the jumps' sizes, straight from the model's smoother. */
#ifndef JF_MODEL_ESTIMATE_H
#define JF_MODEL_ESTIMATE_H

#include "model/smoother.h"
#include "spline/curve.h"

/* The curve breaks at `locations`, one for each pinned jump, and passes steeply through any other
 * jump. It follows the noise that is the smoother's `in_curve`. `scratch` gives working arrays, and
 * `pool` the curve's. Leaves the scores stale. */
jumpfit_status jf_estimate_curve(jf_smoother *smoother, const double *locations, jf_pool *scratch,
                                 jf_pool *pool, jf_curve *curve);

#endif
