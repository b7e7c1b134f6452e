#include "network/baselines.h"

#include "core/options.h"
#include "core/order.h"
#include "network/profile.h"
#include "nn/activation.h"

#include <math.h>

typedef double (*gap_response)(const jf_profile *profile, size_t gap);

/* Sample gap + shift; the first and last values continue past the ends. */
static double sample(const jf_profile *profile, size_t gap, int shift) {
    const ptrdiff_t index = (ptrdiff_t)gap + shift;
    return profile->y[index < 0 ? 0 : jf_min_size((size_t)index, profile->count - 1)];
}

/* A step answers equally in its own gap and the one before, so this is right half of the time at
 * best, as in the paper's Table 1. */
static double fourth_difference(const jf_profile *profile, size_t gap) {
    return sample(profile, gap, -1) - 4 * sample(profile, gap, 0) + 6 * sample(profile, gap, 1) -
           4 * sample(profile, gap, 2) + sample(profile, gap, 3);
}

static double difference_of_means(const jf_profile *profile, size_t gap) {
    double total = 0;
    for (int k = 0; k < 3; k++)
        total += sample(profile, gap, 1 + k) - sample(profile, gap, -k);
    return total / 3;
}

static void score_gaps(const jf_profile *profile, gap_response response, double *score) {
    const size_t gaps = profile->count - 1;
    double total = 0;
    for (size_t gap = 0; gap < gaps; gap++) {
        const double value = response(profile, gap);
        score[gap] = value * value;
        total += score[gap];
    }
    for (size_t gap = 0; total > 0 && gap < gaps; gap++)
        score[gap] = score[gap] / total * (double)gaps / 2;
    jf_softmax(score, gaps);
}

static jumpfit_status run(const jumpfit_series *series, const jumpfit_options *options,
                          gap_response response, double *probability) {
    jf_pool pool = {0};
    jf_profile profile;
    const jumpfit_status status = jf_profile_of(series, &pool, &profile);
    if (status == JUMPFIT_OK) {
        score_gaps(&profile, response, probability);
        jf_spread_over_gaps(series, probability);
    }
    jf_pool_free(&pool);
    return status == JUMPFIT_OK ? jf_report_progress(options, 1, NAN) : status;
}

jumpfit_status jf_signature_gap_probabilities(const jumpfit_series *series,
                                              const jumpfit_options *options, double *probability) {
    return run(series, options, fourth_difference, probability);
}

jumpfit_status jf_filter_gap_probabilities(const jumpfit_series *series,
                                           const jumpfit_options *options, double *probability) {
    return run(series, options, difference_of_means, probability);
}
