/* Smoothing that varies along x, for curves that are calm in places and sharp in others. */
#ifndef JF_SPLINE_ADAPT_H
#define JF_SPLINE_ADAPT_H

#include "spline/smoothing.h"

/* Does jf_apply_smoothing, after replacing `stretch` by one that follows the curve's roughness, in
 * arrays from `pool`, if the evidence for that is clear. */
jumpfit_status jf_adapt_stretch(const jf_problem *problem, double length,
                                const jumpfit_options *options, jf_pool *pool, jf_stretch *stretch,
                                jf_penalty *penalty, jf_mesh *mesh);

#endif
