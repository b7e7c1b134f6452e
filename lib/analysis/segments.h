/* The stretches between the jumps, each with its level and slope. */
#ifndef JF_ANALYSIS_SEGMENTS_H
#define JF_ANALYSIS_SEGMENTS_H

#include "analysis/detection.h"
#include "spline/curve.h"

/* One entry more than there are jumps. */
typedef struct jf_segments {
    double *starts, *ends;
    size_t *rows;
    double *levels, *level_errors, *slopes, *slope_errors; /* derived, so not exported */
} jf_segments;

jumpfit_status jf_delimit_segments(const jumpfit_series *series, const jumpfit_detection *detection,
                                   jf_pool *pool, jf_segments *segments);

/* Version 1 kept no samples, so its segments run from jump to jump and have 0 rows. */
void jf_segments_layout(jf_flat *flat, jf_segments *segments, const jf_curve *curve, int version);

jumpfit_status jf_measure_segments(const jf_curve *curve, double smoothing, jf_pool *pool,
                                   jf_segments *segments);

#endif
