#include "scan/ties.h"

enum { SAMPLES_PER_X = 3, FEWEST_X = 12 };

bool jf_is_heavily_tied(const jumpfit_series *series) {
    return series->distinct >= FEWEST_X && series->count >= SAMPLES_PER_X * series->distinct;
}

static bool ends_a_tie(const jumpfit_series *series, size_t sample) {
    return sample + 1 == series->count || jf_series_gap_is_open(series, sample);
}

jumpfit_status jf_merge_ties(const jumpfit_series *series, const jf_noise_model *noise,
                             jumpfit_series **means) {
    jf_pool scratch = {0};
    double *x = JF_NEW(&scratch, double, 3 * series->distinct);
    if (!x)
        return JF_OUT_OF_MEMORY;
    double *y = x + series->distinct;
    double *weights = y + series->distinct;
    for (size_t i = 0, first = 0, k = 0; i < series->count; i++) {
        /* About the tie's first value, so that equal values have exactly that mean. */
        first = noise->precision[first] > 0 ? first : i;
        y[k] += noise->precision[i] * (series->y[i] - series->y[first]);
        weights[k] += noise->precision[i];
        if (!ends_a_tie(series, i))
            continue;
        /* A tie of nothing but outliers stands as one sample. */
        weights[k] = weights[k] > 0 ? weights[k] : jf_series_weight(series, i);
        y[k] = series->y[first] + y[k] / weights[k];
        x[k++] = series->x[i];
        first = i + 1;
    }
    const jumpfit_status status = jumpfit_series_create(x, y, weights, series->distinct, means);
    jf_pool_free(&scratch);
    return status;
}

jumpfit_status jf_unmerge_findings(const jumpfit_series *series, jf_findings *findings) {
    size_t *last_sample = JF_NEW(&findings->pool, size_t, series->distinct);
    double *probability = JF_NEW(&findings->pool, double, series->count);
    if (!last_sample || !probability)
        return JF_OUT_OF_MEMORY;
    for (size_t i = 0, k = 0; i < series->count; i++)
        if (ends_a_tie(series, i)) {
            probability[i] = findings->gap_probability[k];
            last_sample[k++] = i;
        }
    findings->gap_probability = probability;
    for (size_t k = 0; k < findings->jump_count; k++) {
        jf_jump *jump = &findings->jumps[k];
        jump->gap = last_sample[jump->gap];
        jump->first = last_sample[jump->first];
        jump->last = last_sample[jump->last];
    }
    return JUMPFIT_OK;
}

void jf_set_aside_halfway_ties(const jumpfit_series *series, const jf_findings *findings,
                               jf_noise_model *noise) {
    const jf_jump *next = findings->jumps;
    const jf_jump *end = next + findings->jump_count;
    for (size_t i = 0, first = 0, k = 0; i < series->count; i++) {
        if (!ends_a_tie(series, i))
            continue;
        const bool after_jump = next > findings->jumps && next[-1].gap + 1 == first;
        const bool before_jump = next < end && next->gap == i;
        for (; (after_jump || before_jump) && findings->noise.outlier[k] && first <= i; first++)
            noise->precision[first] = 0;
        next += before_jump;
        first = i + 1;
        k++;
    }
}
