#include "scan/scan.h"

#include "core/order.h"
#include "core/stage.h"
#include "core/status.h"
#include "scan/report.h"
#include "scan/search/choice.h"
#include "scan/search/search.h"
#include "scan/ties.h"

#include <math.h>

static jumpfit_status explain(jf_track *track, bool weigh, jf_findings *findings) {
    for (size_t k = 0; k < findings->jump_count; k++)
        track->samples[jf_track_gap(track, findings->jumps[k].gap)].flags = JF_GIVEN;
    JF_TRY(jf_search(track, &findings->noise.harmonics));
    jf_demote_jumps(track);
    for (size_t k = 0; k < findings->jump_count; k++)
        findings->jumps[k].kinked =
            track->samples[jf_track_gap(track, findings->jumps[k].gap)].bend > 0;
    JF_TRY(jf_report_noise(track, findings));
    JF_TRY(jf_report_kinks(track, findings));
    JF_TRY(jf_report_spots(track, findings));
    return weigh ? jf_report_jumps(track, findings) : JUMPFIT_OK;
}

static jumpfit_status scan(const jumpfit_series *series, const jumpfit_options *options,
                           bool searching, bool weigh, jf_findings *findings) {
    jf_track track;
    jumpfit_status status = jf_track_create(series, options, &track);
    if (status == JUMPFIT_OK) {
        track.searching = searching;
        track.leniency = jf_max(-jf_reporting_threshold(options), 0);
        status = explain(&track, weigh, findings);
    }
    jf_pool_free(&track.pool);
    return status;
}

/* The means are in the series' scaled units, and the settings must follow them there. */
static void rescale_settings(const jumpfit_series *series, jumpfit_options *options) {
    options->value[JUMPFIT_OPTION_MIN_SIZE] /= series->y_scale;
    options->value[JUMPFIT_OPTION_NOISE] /= series->y_scale * sqrt(series->weight_scale);
}

/* The noise model gives the means, the means give the jumps, and those a better noise model. */
static jumpfit_status scan_means(const jumpfit_series *series, const jumpfit_options *options,
                                 jf_findings *samples, jumpfit_series **means,
                                 jf_findings *findings) {
    jf_stage stage;
    JF_TRY(scan(series, jf_stage_begin(&stage, options, 0, 0.4), false, false, samples));
    JF_TRY(jf_merge_ties(series, &samples->noise, means));
    jf_pool_free(&samples->pool);
    if ((*means)->constant)
        return scan(series, jf_stage_begin(&stage, options, 0.4, 1), true, true, findings);
    jumpfit_options *scaled = jf_stage_begin(&stage, options, 0.4, 0.6);
    rescale_settings(series, scaled);
    JF_TRY(scan(*means, scaled, true, true, findings));
    JF_TRY(jf_unmerge_findings(series, findings));

    jf_findings given = {
        .pool = findings->pool, .jumps = findings->jumps, .jump_count = findings->jump_count};
    const jumpfit_status status =
        scan(series, jf_stage_begin(&stage, options, 0.6, 1), false, false, &given);
    findings->pool = given.pool;
    JF_TRY(status);
    jf_set_aside_halfway_ties(series, findings, &given.noise);
    findings->noise = given.noise;
    return JUMPFIT_OK;
}

jumpfit_status jf_scan(const jumpfit_series *series, const jumpfit_options *options,
                       jf_findings *findings) {
    if (!jf_is_heavily_tied(series))
        return scan(series, options, true, true, findings);
    jf_findings samples = {0};
    jumpfit_series *means = NULL;
    const jumpfit_status status = scan_means(series, options, &samples, &means, findings);
    jumpfit_series_free(means);
    jf_pool_free(&samples.pool);
    return status;
}

jumpfit_status jf_scan_given(const jumpfit_series *series, const jumpfit_options *options,
                             bool weigh, jf_findings *findings) {
    return scan(series, options, false, weigh, findings);
}
