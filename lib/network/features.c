/* The paper feeds x, y and their first three differences. A convolution can form higher plain
 * differences itself, but cannot divide by uneven spacing. So their places go to differences that
 * respect x: the step that a smoothing spline leaves unexplained in each gap, and the
 * evidence for it, which depends on more samples than the layers can see. */
#include "network/features.h"

#include "core/order.h"
#include "network/feature_evidence.h"

#include <math.h>

/* Capping the largest difference at this multiple of the next, and keeping the next within
 * RESOLUTION units, makes every series look like one from training, however clean or long. */
#define DOMINANCE 4.0
#define RESOLUTION 8.0
#define TINY 1e-290

/* How far sample i lies off the line through its neighbours, scaled to the noise of one sample. */
static double roughness(const jf_profile *profile, size_t i) {
    const double *x = profile->x + i;
    const double *y = profile->y + i;
    const double share = (x[0] - x[-1]) / (x[1] - x[-1]);
    const double off = y[0] - y[-1] - share * (y[1] - y[-1]);
    return fabs(off) / sqrt(1 + share * share + (1 - share) * (1 - share));
}

jf_feature_scale jf_feature_scale_of(const jf_profile *profile) {
    jf_feature_scale scale = {0};
    for (size_t gap = 0; gap + 1 < profile->count; gap++) {
        const double size = fabs(profile->y[gap + 1] - profile->y[gap]);
        scale.next = jf_max(jf_min(size, scale.top), scale.next);
        if (size > scale.top * (1 + 1e-9)) { /* rounding must not decide between equals */
            scale.top = size;
            scale.top_gap = gap;
        }
    }
    if (scale.next < TINY)
        scale.next = jf_max(scale.top / DOMINANCE, TINY);
    scale.top = jf_min(jf_max(scale.top, TINY), DOMINANCE * scale.next);
    double total = 0;
    double terms = 0;
    for (size_t i = 1; i + 1 < profile->count; i++)
        if (i != scale.top_gap && i != scale.top_gap + 1) {
            total += roughness(profile, i);
            terms++;
        }
    const double noise = sqrt(M_PI / 2) * total / jf_max(terms, 1);
    scale.y_unit = copysign(jf_max(noise, scale.next / RESOLUTION),
                            profile->y[scale.top_gap + 1] - profile->y[scale.top_gap]);
    return scale;
}

/* What the chord from sample `from` to sample `to` rises across the top gap, in y's direction
 * there. */
static double carried_rise(const jf_profile *profile, const jf_feature_scale *scale, size_t from,
                           size_t to) {
    const double *x = profile->x;
    const double share = (x[scale->top_gap + 1] - x[scale->top_gap]) / (x[to] - x[from]);
    return copysign(jf_min(share, 1e100), scale->y_unit) * (profile->y[to] - profile->y[from]);
}

double jf_top_lead(const jf_profile *profile, const jf_feature_scale *scale) {
    enum { CHORD = 3 };
    const size_t gap = scale->top_gap;
    const size_t first = gap - jf_min_size(gap, CHORD);
    const size_t last = jf_min_size(gap + 1 + CHORD, profile->count - 1);
    const double left = first < gap ? carried_rise(profile, scale, first, gap) : 0;
    const double right = last > gap + 1 ? carried_rise(profile, scale, gap + 1, last) : 0;
    /* Only what both sides agree on counts, and at an end nothing does. */
    const double trend = jf_max(jf_min(left, right), 0);
    return (fabs(profile->y[gap + 1] - profile->y[gap]) - trend) / scale->next;
}

static void gather(const jf_profile *profile, const jf_feature_scale *scale, size_t block,
                   jf_excerpt *near) {
    near->first = block - jf_min_size(block, JF_EXCERPT_MARGIN);
    near->count =
        jf_min_size(block + JF_EXCERPT_BLOCK + JF_EXCERPT_MARGIN, profile->count) - near->first;
    const double *x = profile->x + near->first;
    const double *y = profile->y + near->first;
    const size_t gaps = near->count - 1;
    near->y[0] = near->width[gaps] = 0;
    for (size_t k = 0; k < gaps; k++) {
        const double rise = near->first + k == scale->top_gap ? copysign(scale->top, scale->y_unit)
                                                              : y[k + 1] - y[k];
        near->y[k + 1] = near->y[k] + rise / scale->y_unit;
        near->width[k] = (x[k + 1] - x[k]) / (x[gaps] - x[0]) * (double)gaps;
    }
}

/* Nearly linear up to a few units, and always within 3. */
static inline float squash(double units) {
    const float z = (float)units;
    return 3 * z / sqrtf(z * z + 36);
}

static void fill_row(const jf_profile *profile, const jf_feature_scale *scale,
                     const jf_excerpt *near, size_t gap, float *features) {
    const size_t k = gap - near->first;
    const double *x = profile->x;
    const double span = x[profile->count - 1] - x[0];
    const double share = (x[gap + 1] - x[gap]) / span;
    const double width = share * (double)(profile->count - 1);
    const double rise = near->y[k + 1] - near->y[k];
    const double rival = gap == scale->top_gap ? scale->next : scale->top;
    features[0] = (float)(2 * (x[gap] - x[0]) / span + share - 1);
    features[1] = (float)(1.5 * (width - 0.7) / (width + 0.7));
    features[2] = squash(rise);
    features[3] = (float)(fabs(rise * scale->y_unit) / rival);
    features[4] = squash(near->local.score[k]);
    features[5] = squash(near->local.evidence[k] / 3);
    features[6] = 3 + squash(near->local.evidence[k] - near->local.best);
    features[7] = 3 + squash(near->broad.evidence[k] - near->broad.best);
}

void jf_fill_features(const jf_profile *profile, const jf_feature_scale *scale, size_t first,
                      size_t count, float *features) {
    jf_excerpt near;
    for (size_t gap = first; gap < first + count; gap++) {
        if (gap == first || gap % JF_EXCERPT_BLOCK == 0) {
            gather(profile, scale, gap - gap % JF_EXCERPT_BLOCK, &near);
            jf_weigh_steps(&near);
        }
        fill_row(profile, scale, &near, gap, features + (gap - first) * JF_FEATURES);
    }
}
