/* The paper feeds x, y and their first three differences. A convolution can form higher plain
 * differences itself, but cannot divide by uneven spacing, so their places go to divided ones:
 * the step in a local quadratic fit, which on four samples is the third divided difference. */
#include "detect/features.h"

#include "core/order.h"

#include <math.h>

/* Capping the largest difference at this multiple of the next, and keeping the next within
 * RESOLUTION units, makes every series look like one from training, however clean or long. */
#define DOMINANCE 4.0
#define RESOLUTION 8.0
#define TINY 1e-290

enum { REACH = 12, FITS = 3, BLOCK = 64, SPAN = BLOCK + 2 * REACH };
static const int fit_reach[FITS] = {2, 5, REACH}; /* samples on each side */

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

/* The samples around a block of gaps. Gap g of the block lies after sample REACH + g. */
typedef struct neighbourhood {
    double x[SPAN], y[SPAN]; /* y in units, with the largest difference capped */
    double present[SPAN];    /* 0 past the ends of the profile, else 1 */
} neighbourhood;

static void gather(const jf_profile *profile, const jf_feature_scale *scale, size_t first,
                   neighbourhood *near) {
    double level = 0;
    for (size_t k = 0; k < SPAN; k++) {
        const size_t i = jf_min_size(jf_max_size(first + k, REACH) - REACH, profile->count - 1);
        const bool present = i + REACH == first + k;
        if (present && i > 0)
            level += i - 1 == scale->top_gap ? scale->top / fabs(scale->y_unit)
                                             : (profile->y[i] - profile->y[i - 1]) / scale->y_unit;
        near->x[k] = profile->x[i];
        near->y[k] = level;
        near->present[k] = present;
    }
}

/* Sums over the samples around each gap of a block, with u = x from the gap's middle, y from its
 * left sample, and the step s = -1/2 on the left and 1/2 on the right. */
typedef struct moments {
    double n[BLOCK], u[BLOCK], u2[BLOCK], u3[BLOCK], u4[BLOCK];
    double y[BLOCK], yu[BLOCK], yu2[BLOCK], ys[BLOCK];
    double s[BLOCK], su[BLOCK], su2[BLOCK];
} moments;

static void add_neighbour(const neighbourhood *restrict near, const double *restrict per_span,
                          int shift, size_t count, moments *restrict sum) {
    const double step = shift > 0 ? 0.5 : -0.5;
    const double *x = near->x + REACH;
    const double *y = near->y + REACH;
    const double *present = near->present + REACH;
    for (ptrdiff_t g = 0; g < (ptrdiff_t)count; g++) {
        const double weight = present[g + shift];
        const double u = weight * (x[g + shift] - x[g] - (x[g + 1] - x[g]) / 2) * per_span[g];
        const double rise = weight * (y[g + shift] - y[g]);
        sum->n[g] += weight;
        sum->u[g] += u;
        sum->u2[g] += u * u;
        sum->u3[g] += u * u * u;
        sum->u4[g] += u * u * u * u;
        sum->y[g] += rise;
        sum->yu[g] += rise * u;
        sum->yu2[g] += rise * u * u;
        sum->ys[g] += rise * step;
        sum->s[g] += weight * step;
        sum->su[g] += step * u;
        sum->su2[g] += step * u * u;
    }
}

/* The step over its standard error, after eliminating 1, u and u^2 from the normal equations.
 * The ridges keep a fit to too few samples defined. */
static inline double step_score(const moments *sum, size_t g) {
    const double per_n = 1 / sum->n[g];
    const double u = sum->u[g] * per_n;
    const double u2 = sum->u2[g] * per_n;
    const double per_linear = 1 / (sum->u2[g] - u * sum->u[g] + 1e-5);
    const double cross = sum->u3[g] - u * sum->u2[g];
    const double per_square =
        1 / (sum->u4[g] - u2 * sum->u2[g] - cross * cross * per_linear + 1e-6);
    const double s1 = sum->su[g] - u * sum->s[g];
    const double y1 = sum->yu[g] - u * sum->y[g];
    const double s2 = sum->su2[g] - u2 * sum->s[g] - cross * s1 * per_linear;
    const double y2 = sum->yu2[g] - u2 * sum->y[g] - cross * y1 * per_linear;
    const double information =
        sum->n[g] / 4 - sum->s[g] * sum->s[g] * per_n - s1 * s1 * per_linear - s2 * s2 * per_square;
    const double response =
        sum->ys[g] - sum->s[g] * sum->y[g] * per_n - s1 * y1 * per_linear - s2 * y2 * per_square;
    return response / sqrt(information + 1e-3);
}

/* Nearly linear up to a few units, and always within 3. */
static inline float squash(double units) {
    const float z = (float)units;
    return 3 * z / sqrtf(z * z + 64);
}

static void fill_block(const jf_profile *profile, const jf_feature_scale *scale, size_t first,
                       size_t count, float (*features)[JF_FEATURES]) {
    neighbourhood near;
    gather(profile, scale, first, &near);
    double per_span[BLOCK];
    for (size_t g = 0; g < count; g++)
        per_span[g] = 1 / jf_max(near.x[g + REACH + REACH] - near.x[g + 1], 1e-305);
    moments sum = {0};
    for (int fit = 0, reach = 1; fit < FITS; fit++) {
        for (; reach <= fit_reach[fit]; reach++) {
            add_neighbour(&near, per_span, reach, count, &sum);
            add_neighbour(&near, per_span, 1 - reach, count, &sum);
        }
        for (size_t g = 0; g < count; g++)
            features[g][JF_FEATURES - FITS + fit] = squash(1.5 * step_score(&sum, g));
    }
    const double span = profile->x[profile->count - 1] - profile->x[0];
    for (size_t g = 0; g < count; g++) {
        const double *x = near.x + REACH + g;
        const double rise = near.y[REACH + g + 1] - near.y[REACH + g];
        const double share = (x[1] - x[0]) / span;
        const double width = share * (double)(profile->count - 1);
        const double rival = first + g == scale->top_gap ? scale->next : scale->top;
        features[g][0] = (float)(2 * (x[0] - profile->x[0]) / span + share - 1);
        features[g][1] = squash(rise / 2 - sum.y[g] / sum.n[g]);
        features[g][2] = (float)(3 * (width - 0.7) / (width + 0.7) / 2);
        features[g][3] = squash(1.5 * rise);
        features[g][4] = (float)(fabs(rise * scale->y_unit) / rival);
    }
}

void jf_fill_features(const jf_profile *profile, const jf_feature_scale *scale, size_t first,
                      size_t count, float *features) {
    for (size_t done = 0; done < count; done += BLOCK)
        fill_block(profile, scale, first + done, jf_min_size(BLOCK, count - done),
                   (float(*)[JF_FEATURES])features + done);
}
