#include "regress/points.h"

#include "core/order.h"
#include "core/pool.h"
#include "core/status.h"
#include "regress/neighbours.h"

#include <math.h>
#include <string.h>

enum { MOST_PROBES = 1024, NEIGHBOURS = 16, BAND = 4, LEAST_PROBES = 8 * NEIGHBOURS };

/* By chance alone, the squared change in one band can be this many times that in another. */
#define CHANCE_RATIO 1.2

typedef struct band {
    double distance, change; /* medians of the squares */
} band;

/* Between each probe and its neighbours of rank `first` and the next few. */
static band measure_band(const jf_points *probes, const uint32_t *neighbours, size_t first,
                         double *scratch) {
    const size_t pairs = probes->count * BAND;
    const size_t dimensions = probes->dimensions;
    double *distances = scratch;
    double *changes = scratch + pairs;
    for (size_t pair = 0; pair < pairs; pair++) {
        const size_t from = pair / BAND;
        const size_t to = neighbours[from * NEIGHBOURS + first + pair % BAND];
        changes[pair] = pow(probes->y[to] - probes->y[from], 2);
        distances[pair] = 0;
        for (size_t axis = 0; axis < dimensions; axis++)
            distances[pair] += pow(probes->inputs[to * dimensions + axis] -
                                       probes->inputs[from * dimensions + axis],
                                   2);
    }
    return (band){jf_median(distances, pairs), jf_median(changes, pairs)};
}

/* change^2 = noise^2 + slope^2 distance^2, solved from a near and a far band of neighbours. */
static jumpfit_status probe(const jf_points *points, jf_pool *pool, double *slope) {
    const size_t dimensions = points->dimensions;
    jf_points probes = {.count = jf_min_size(points->count, MOST_PROBES), .dimensions = dimensions};
    probes.inputs = JF_NEW(pool, float, (probes.count * dimensions));
    probes.y = JF_NEW(pool, float, probes.count);
    uint32_t *neighbours = JF_NEW(pool, uint32_t, (probes.count * NEIGHBOURS));
    double *scratch = JF_NEW(pool, double, (2 * probes.count * BAND));
    JF_TRY(jf_pool_status(pool));
    for (size_t p = 0; p < probes.count; p++) {
        const size_t point = p * points->count / probes.count;
        memcpy(probes.inputs + p * dimensions, points->inputs + point * dimensions,
               dimensions * sizeof *probes.inputs);
        probes.y[p] = points->y[point];
    }
    JF_TRY(
        jf_find_neighbours(probes.inputs, probes.count, dimensions, NEIGHBOURS, NULL, neighbours));
    const band near = measure_band(&probes, neighbours, 0, scratch);
    const band far = measure_band(&probes, neighbours, NEIGHBOURS - BAND, scratch);
    const double excess = far.change - CHANCE_RATIO * near.change;
    if (excess > 0 && far.distance > near.distance)
        *slope = sqrt(excess / (far.distance - near.distance));
    return JUMPFIT_OK;
}

jumpfit_status jf_typical_slope(const jf_points *points, double *slope) {
    *slope = 0;
    if (points->count < LEAST_PROBES)
        return JUMPFIT_OK;
    jf_pool pool = {0};
    const jumpfit_status status = probe(points, &pool, slope);
    jf_pool_free(&pool);
    return status;
}
