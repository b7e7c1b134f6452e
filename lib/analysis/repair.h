/* What the jumps add to the samples, so that it can be taken out again. */
#ifndef JF_ANALYSIS_REPAIR_H
#define JF_ANALYSIS_REPAIR_H

#include "core/options.h"
#include "core/series.h"
#include "scan/findings.h"
#include "spline/curve.h"

/* A broken line through (x, offset), with two points at each jump. It is 0 before the first point,
 * and level after the last. */
typedef struct jf_repair {
    size_t count;
    double *x, *offsets;
    double *lasting; /* per jump */
} jf_repair;

jumpfit_status jf_plan_repair(const jumpfit_series *series, const jumpfit_options *options,
                              const jf_findings *findings, const jf_curve *curve, jf_pool *pool,
                              jf_repair *repair);

/* In version 1 all of each jump lasts. */
void jf_repair_layout(jf_flat *flat, jf_repair *repair, const jf_curve *curve, int version);

/* `guess` starts as 0, and spares sorted points the search. */
double jf_repair_at(const jf_repair *repair, double x, size_t *guess);

#endif
