#include "analysis/detect.h"

#include "analysis/copies.h"
#include "analysis/covariates.h"
#include "analysis/detection.h"
#include "core/options.h"
#include "core/order.h"
#include "core/stage.h"
#include "core/status.h"
#include "network/baselines.h"
#include "network/network.h"
#include "scan/interval.h"
#include "scan/scan.h"

#include <math.h>

jumpfit_status jf_place_given_jumps(const jumpfit_series *series, const jumpfit_options *options,
                                    jf_findings *findings) {
    findings->jumps = JF_NEW(&findings->pool, jf_jump, options->position_count);
    if (!findings->jumps)
        return JF_OUT_OF_MEMORY;
    findings->jump_count = options->position_count;
    for (size_t k = 0; k < findings->jump_count; k++) {
        const double position = options->positions[k];
        const size_t gap = jf_count_below(series->x, series->count, position) - 1;
        findings->jumps[k] =
            (jf_jump){.gap = gap, .first = gap, .last = gap, .location = position, .given = true};
    }
    return JUMPFIT_OK;
}

static jumpfit_status weigh_gaps(const jumpfit_series *series, const jumpfit_options *options,
                                 jumpfit_method method, double *probability) {
    switch (method) {
    case JUMPFIT_METHOD_SIGNATURE:
        return jf_signature_gap_probabilities(series, options, probability);
    case JUMPFIT_METHOD_FILTER:
        return jf_filter_gap_probabilities(series, options, probability);
    default:
        return jf_network_gap_probabilities(series, options, probability);
    }
}

static jumpfit_status find_one_jump(const jumpfit_series *series, const jumpfit_options *options,
                                    jumpfit_method method, jf_findings *findings) {
    const size_t gaps = series->count - 1;
    double *probability = JF_NEW(&findings->pool, double, series->count);
    jf_jump *jump = JF_NEW(&findings->pool, jf_jump, 1);
    if (!probability || !jump)
        return JF_OUT_OF_MEMORY;
    jf_stage stage;
    JF_TRY(weigh_gaps(series, jf_stage_begin(&stage, options, 0, 0.8), method, probability));
    for (size_t gap = 1; gap < gaps; gap++)
        if (probability[gap] > probability[jump->gap])
            jump->gap = gap;
    jump->location = jf_series_gap_midpoint(series, jump->gap);
    jf_credible_interval(probability, 0, gaps, jump);
    findings->jumps = jump;
    findings->jump_count = 1;
    findings->gap_probability = probability;
    findings->any_probability = 1;
    return jf_scan_given(series, jf_stage_begin(&stage, options, 0.8, 1), false, findings);
}

jumpfit_status jf_select_rows(const jumpfit_series **series, const jumpfit_options *options,
                              jf_pool *pool) {
    JF_TRY(jf_drop_incomplete_rows(series, options, pool));
    return jf_drop_copies(series, pool);
}

jumpfit_status jf_find(const jumpfit_series *series, const jumpfit_options *options,
                       jf_findings *findings) {
    JF_TRY(jf_check_series(series, options));
    const bool given = options && options->positions;
    if (given)
        JF_TRY(jf_place_given_jumps(series, options, findings));
    if (series->constant) {
        findings->noise = jf_option(options, JUMPFIT_OPTION_NOISE, 0) / sqrt(series->weight_scale);
        return findings->fitted ? jf_scan_given(series, options, false, findings) : JUMPFIT_OK;
    }
    if (given && jf_option(options, JUMPFIT_OPTION_SEARCH, 0) == 0)
        return jf_scan_given(series, options, findings->jump_count > 0, findings);
    const jumpfit_method method = (jumpfit_method)jf_option(options, JUMPFIT_OPTION_METHOD, 0);
    return method == JUMPFIT_METHOD_SCAN ? jf_scan(series, options, findings)
                                         : find_one_jump(series, options, method, findings);
}

jumpfit_status jumpfit_detect(const jumpfit_series *series, const jumpfit_options *options,
                              jumpfit_detection **detection) {
    JF_REQUIRE(detection);
    *detection = NULL;
    JF_REQUIRE(series);
    JF_TRY(jf_check_options(options, JF_TASK_DETECT));
    jumpfit_detection made = {0};
    jf_findings findings = {.result = &made.pool};
    jumpfit_status status = jf_select_rows(&series, options, &findings.pool);
    if (status == JUMPFIT_OK)
        status = jf_find(series, options, &findings);
    if (status == JUMPFIT_OK)
        status = jf_detection_fill(series, options, &findings, &made);
    jf_pool_free(&findings.pool);
    return jf_detection_finish(&made, status, detection);
}
