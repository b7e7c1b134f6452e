#include "scan/scan.h"

#include "core/options.h"
#include "core/order.h"

#include <math.h>

jumpfit_status jf_scan_given(const jumpfit_series *series, const jumpfit_options *options,
                             bool weigh, jf_findings *findings) {
    (void)weigh;
    double *precision = JF_NEW(&findings->pool, double, series->count);
    if (!precision)
        return JF_OUT_OF_MEMORY;
    double sum = 0;
    for (size_t i = 0, k = 0; i + 1 < series->count; i++)
        if (k < findings->jump_count && findings->jumps[k].gap == i)
            k++;
        else
            sum += pow(series->y[i + 1] - series->y[i], 2);
    for (size_t i = 0; i < series->count; i++)
        precision[i] = jf_series_weight(series, i);
    findings->noise.level = sqrt(sum / (2.0 * (double)series->count));
    if (jf_option_is_set(options, JUMPFIT_OPTION_NOISE))
        findings->noise.level =
            options->value[JUMPFIT_OPTION_NOISE] / series->y_scale / sqrt(series->weight_scale);
    findings->noise.precision = precision;
    findings->noise.harmonics = jf_option_is_set(options, JUMPFIT_OPTION_PERIOD) ? 2 : 0;
    return jf_report_progress(options, 1, NAN);
}

/* Provisional: one jump, at the largest difference. */
jumpfit_status jf_scan(const jumpfit_series *series, const jumpfit_options *options,
                       jf_findings *findings) {
    findings->gap_probability = JF_NEW(&findings->pool, double, series->count);
    findings->jumps = JF_NEW(&findings->pool, jf_jump, 1);
    if (!findings->gap_probability || !findings->jumps)
        return JF_OUT_OF_MEMORY;
    double largest = -1;
    for (size_t gap = 0; gap + 1 < series->count; gap++) {
        const double step = fabs(series->y[gap + 1] - series->y[gap]);
        if (jf_series_gap_is_open(series, gap) && step > largest) {
            largest = step;
            findings->jumps[0] =
                (jf_jump){gap, gap, gap, 1, jf_series_gap_midpoint(series, gap), false};
        }
    }
    findings->jump_count = 1;
    findings->any_probability = findings->gap_probability[findings->jumps[0].gap] = 1;
    return jf_scan_given(series, options, false, findings);
}
