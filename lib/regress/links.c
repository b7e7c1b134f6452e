/* Linking each point to its neighbours, and measuring how sharply y differs along each link. */
#include "core/options.h"
#include "core/order.h"
#include "core/status.h"
#include "regress/neighbours.h"
#include "regress/regions.h"

#include <math.h>

enum { SLOPE_SWEEPS = 8, POINTS_PER_REPORT = 4096 };

/* The most that y is expected to change unexplained is the sum of three parts. */
#define NOISE_MULTIPLE 3.7 /* times the median such change: 2.5 standard deviations */
#define SLOPE_SHARE 0.35   /* of the change that the slope could give, for curvature and kinks */
#define LEAST_JUMP 0.02    /* of the spread of y */

static double offset(const jf_points *points, size_t from, size_t to, size_t axis) {
    return points->inputs[to * points->dimensions + axis] -
           points->inputs[from * points->dimensions + axis];
}

/* Fits a plane through the point to its neighbours, one axis at a time. Cauchy weights, scaled by
 * the best third of the neighbours, shut out those beyond a jump. */
static void fit_slope(const jf_points *points, size_t point, const uint32_t *neighbours,
                      size_t count, float *slope) {
    double residual[JF_MAX_NEIGHBOURS];
    double weight[JF_MAX_NEIGHBOURS];
    for (size_t j = 0; j < count; j++)
        residual[j] = points->y[neighbours[j]] - points->y[point];
    for (size_t sweep = 0; sweep < SLOPE_SWEEPS; sweep++) {
        for (size_t j = 0; j < count; j++)
            weight[j] = residual[j] * residual[j];
        const double scale = 9 * jf_select(weight, count, count / 3) + 1e-12;
        for (size_t j = 0; j < count; j++)
            weight[j] = scale / (scale + residual[j] * residual[j]);
        for (size_t axis = 0; axis < points->dimensions; axis++) {
            double pull = 0;
            double stiffness = 1e-20;
            for (size_t j = 0; j < count; j++) {
                const double along = offset(points, point, neighbours[j], axis);
                pull += weight[j] * along * residual[j];
                stiffness += weight[j] * along * along;
            }
            slope[axis] += (float)(pull / stiffness);
            for (size_t j = 0; j < count; j++)
                residual[j] -= pull / stiffness * offset(points, point, neighbours[j], axis);
        }
    }
}

typedef struct change {
    double unexplained, possible;
} change;

/* A slope that a jump has spoiled is too steep, so the gentler end of a link predicts its change.
 * The steeper one says what is possible, or the foot of a smooth front would be cut. */
static change change_along(const jf_points *points, const float *slopes, size_t from, size_t to) {
    double predicted[2] = {0};
    double steepness[2] = {0};
    double length = 0;
    for (size_t axis = 0; axis < points->dimensions; axis++) {
        const double along = offset(points, from, to, axis);
        length += along * along;
        for (size_t end = 0; end < 2; end++) {
            const double slope = slopes[(end ? to : from) * points->dimensions + axis];
            predicted[end] += slope * along;
            steepness[end] += slope * slope;
        }
    }
    const size_t gentler = steepness[1] < steepness[0];
    return (change){fabs(points->y[to] - points->y[from] - predicted[gentler]),
                    sqrt(steepness[1 - gentler] * length)};
}

static void measure_surprise(const jf_points *points, const float *slopes, jf_links *links) {
    for (size_t i = 0; i < points->count; i++)
        for (size_t l = i * links->per_point; l < (i + 1) * links->per_point; l++)
            links->surprise[l] = change_along(points, slopes, i, links->target[l]).unexplained;
    const double noise = NOISE_MULTIPLE * jf_median(links->surprise, links->count);
    for (size_t i = 0; i < points->count; i++)
        for (size_t l = i * links->per_point; l < (i + 1) * links->per_point; l++) {
            const change found = change_along(points, slopes, i, links->target[l]);
            links->surprise[l] =
                found.unexplained / (noise + SLOPE_SHARE * found.possible + LEAST_JUMP);
        }
}

jumpfit_status jf_link_points(const jf_points *points, const jumpfit_options *options,
                              jf_pool *pool, jf_links *links) {
    const size_t per_point =
        jf_min_size(jf_min_size(8 + 2 * points->dimensions, JF_MAX_NEIGHBOURS), points->count - 1);
    *links = (jf_links){.per_point = per_point, .count = per_point * points->count};
    links->target = JF_NEW(pool, uint32_t, links->count);
    links->surprise = JF_NEW(pool, double, links->count);
    float *slopes = JF_NEW(pool, float, (points->count * points->dimensions));
    JF_TRY(jf_pool_status(pool));
    JF_TRY(jf_find_neighbours(points->inputs, points->count, points->dimensions, per_point, options,
                              links->target));
    for (size_t i = 0; i < points->count; i++) {
        fit_slope(points, i, links->target + i * per_point, per_point,
                  slopes + i * points->dimensions);
        if (i % POINTS_PER_REPORT == 0)
            JF_TRY(jf_report_progress(options, 0, NAN));
    }
    measure_surprise(points, slopes, links);
    return JUMPFIT_OK;
}
