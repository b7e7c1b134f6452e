#include "scan/scan.h"

#include "core/order.h"
#include "core/status.h"
#include "scan/report.h"
#include "scan/search/choice.h"
#include "scan/search/search.h"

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

jumpfit_status jf_scan(const jumpfit_series *series, const jumpfit_options *options,
                       jf_findings *findings) {
    return scan(series, options, true, true, findings);
}

jumpfit_status jf_scan_given(const jumpfit_series *series, const jumpfit_options *options,
                             bool weigh, jf_findings *findings) {
    return scan(series, options, false, weigh, findings);
}
