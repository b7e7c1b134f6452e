#include "network/profile.h"

#include "core/status.h"

jumpfit_status jf_profile_of(const jumpfit_series *series, jf_pool *pool, jf_profile *profile) {
    *profile = (jf_profile){series->x, series->y, series->distinct};
    if (series->distinct == series->count)
        return JUMPFIT_OK;
    double *x = JF_NEW(pool, double, series->distinct);
    double *y = JF_NEW(pool, double, series->distinct);
    JF_TRY(jf_pool_status(pool));
    double weight = 0;
    for (size_t i = 0, point = 0; i < series->count; i++) {
        if (i > 0 && jf_series_gap_is_open(series, i - 1)) {
            point++;
            weight = 0;
        }
        weight += jf_series_weight(series, i);
        x[point] = series->x[i];
        y[point] += (series->y[i] - y[point]) * (jf_series_weight(series, i) / weight);
    }
    *profile = (jf_profile){x, y, series->distinct};
    return JUMPFIT_OK;
}

void jf_spread_over_gaps(const jumpfit_series *series, double *values) {
    size_t unplaced = series->distinct - 1;
    for (size_t gap = series->count - 1; gap-- > 0;)
        values[gap] = jf_series_gap_is_open(series, gap) ? values[--unplaced] : 0;
}
