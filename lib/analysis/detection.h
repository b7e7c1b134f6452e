/* Findings as the caller sees them: in the caller's rows and units. */
#ifndef JF_ANALYSIS_DETECTION_H
#define JF_ANALYSIS_DETECTION_H

#include "core/flat.h"
#include "core/series.h"
#include "scan/findings.h"

#include <jumpfit/detection.h>

struct jumpfit_detection {
    jf_pool pool;
    size_t row_count, skipped_count, idle_count;
    double any_probability, noise;
    double *gap_probabilities;

    size_t jump_count;
    size_t *indices, *given;
    double *locations, *interval_starts, *interval_ends, *probabilities, *widths;

    size_t kink_count;
    double *kink_locations, *kink_probabilities;

    size_t outlier_count;
    size_t *outliers, *idle_rows;
};

/* Fills a zeroed detection, with arrays from its own pool. */
jumpfit_status jf_detection_fill(const jumpfit_series *series, const jumpfit_options *options,
                                 const jf_findings *findings, jumpfit_detection *detection);

/* Moves `made` into a new handle if `status` is success, and releases it otherwise. */
jumpfit_status jf_detection_finish(jumpfit_detection *made, jumpfit_status status,
                                   jumpfit_detection **detection);

/* The jf_flat_layout of a detection. */
void jf_detection_layout(jf_flat *flat, void *object);

#endif
