#include "analysis/detect.h"
#include "analysis/spline.h"
#include "core/stage.h"
#include "core/status.h"
#include "spline/two_sided.h"

#include <math.h>

jumpfit_status jf_describe_fit(const jumpfit_series *series, const jumpfit_options *options,
                               const jf_findings *findings, jumpfit_spline *spline) {
    jf_pool *pool = &spline->detection.pool;
    JF_TRY(jf_delimit_segments(series, &spline->detection, pool, &spline->segments));
    return jf_plan_repair(series, options, findings, &spline->curve, pool, &spline->repair);
}

/* The paper's estimator takes one jump and the noise's level from the search, and nothing else. */
static jumpfit_status fit_two_sided(const jumpfit_series *series, jumpfit_options *options,
                                    jf_findings *findings, jumpfit_spline *spline) {
    if (!options->positions) {
        options->is_set[JUMPFIT_OPTION_COUNT] = true;
        options->value[JUMPFIT_OPTION_COUNT] = 1;
    }
    JF_TRY(jf_find(series, options, findings));
    JF_TRY(jf_detection_fill(series, options, findings, &spline->detection));
    const double lambdas[] = {options->value[JUMPFIT_OPTION_LAMBDA_LEFT],
                              options->value[JUMPFIT_OPTION_LAMBDA_RIGHT]};
    /* Constant data has no jump. */
    JF_TRY(jf_fit_two_sided(series, findings->jump_count > 0 ? &findings->jumps->location : NULL,
                            lambdas, findings->noise,
                            jf_option_is_set(options, JUMPFIT_OPTION_NOISE),
                            &spline->detection.pool, &spline->curve, &spline->smoothing));
    return jf_describe_fit(series, options, findings, spline);
}

static jumpfit_status fit(const jumpfit_series *series, const jumpfit_options *options,
                          jf_findings *findings, jumpfit_spline *spline) {
    jf_fitted fitted = {&spline->detection.pool, &spline->curve, 0};
    findings->fitted = &fitted;
    JF_TRY(jf_select_rows(&series, options, &findings->pool));
    JF_TRY(jf_find(series, options, findings));
    spline->smoothing = fitted.smoothing;
    JF_TRY(jf_detection_fill(series, options, findings, &spline->detection));
    return jf_describe_fit(series, options, findings, spline);
}

jumpfit_status jumpfit_fit(const jumpfit_series *series, const jumpfit_options *options,
                           jumpfit_spline **spline) {
    JF_REQUIRE(spline);
    *spline = NULL;
    JF_REQUIRE(series);
    JF_TRY(jf_check_options(options, JF_TASK_FIT));
    jumpfit_spline made = {0};
    jf_findings findings = {.result = &made.detection.pool};
    jf_stage stage;
    jumpfit_options *own = jf_stage_begin(&stage, options, 0, 1);
    jumpfit_status status = jf_option_is_set(options, JUMPFIT_OPTION_LAMBDA_LEFT)
                                ? fit_two_sided(series, own, &findings, &made)
                                : fit(series, own, &findings, &made);
    if (status == JUMPFIT_OK)
        status = jf_report_progress(options, 1, NAN);
    jf_pool_free(&findings.pool);
    return jf_spline_finish(&made, status, spline);
}
