#include "learn/neighbours.h"

#include "core/options.h"
#include "core/order.h"
#include "core/pool.h"
#include "core/sort.h"
#include "core/status.h"

#include <math.h>

enum { LEAF_SIZE = 12, MOST_VISITS = 1024, POINTS_PER_REPORT = 4096 };

/* The node over order[begin .. end) is its middle entry, with the halves on either side. */
typedef struct tree {
    const float *points;
    size_t dimensions;
    uint32_t *order;
    uint32_t *axis; /* that the node at each place splits */
    double *key;    /* scratch for sorting */
} tree;

typedef struct query {
    size_t point, wanted, found, visits;
    uint32_t *nearest;
    float distances[JF_MAX_NEIGHBOURS]; /* squared, rising */
} query;

static float coordinate(const tree *t, size_t point, size_t axis) {
    return t->points[point * t->dimensions + axis];
}

static size_t widest_axis(const tree *t, size_t begin, size_t end) {
    size_t widest = 0;
    double width = 0;
    for (size_t axis = 0; axis < t->dimensions; axis++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (size_t i = begin; i < end; i++) {
            low = jf_min(coordinate(t, t->order[i], axis), low);
            high = jf_max(coordinate(t, t->order[i], axis), high);
        }
        if (high - low > width) {
            width = high - low;
            widest = axis;
        }
    }
    return widest;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the count
static jumpfit_status build(tree *t, size_t begin, size_t end) {
    if (end - begin <= LEAF_SIZE)
        return JUMPFIT_OK;
    const size_t middle = (begin + end) / 2;
    const size_t axis = widest_axis(t, begin, end);
    for (size_t i = begin; i < end; i++)
        t->key[t->order[i]] = coordinate(t, t->order[i], axis);
    JF_TRY(jf_sort_rows(t->key, t->order + begin, end - begin));
    t->axis[middle] = (uint32_t)axis;
    JF_TRY(build(t, begin, middle));
    return build(t, middle + 1, end);
}

static void consider(const tree *t, uint32_t other, query *q) {
    float distance = 0;
    for (size_t axis = 0; axis < t->dimensions; axis++) {
        const float along = coordinate(t, other, axis) - coordinate(t, q->point, axis);
        distance += along * along;
    }
    q->visits++;
    if (other == q->point || (q->found == q->wanted && distance >= q->distances[q->found - 1]))
        return;
    q->found += q->found < q->wanted;
    size_t place = q->found - 1;
    for (; place > 0 && q->distances[place - 1] > distance; place--) {
        q->distances[place] = q->distances[place - 1];
        q->nearest[place] = q->nearest[place - 1];
    }
    q->distances[place] = distance;
    q->nearest[place] = other;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
static void search(const tree *t, size_t begin, size_t end, query *q) {
    if (end - begin <= LEAF_SIZE) {
        for (size_t i = begin; i < end; i++)
            consider(t, t->order[i], q);
        return;
    }
    const size_t middle = (begin + end) / 2;
    const size_t axis = t->axis[middle];
    const float offset = coordinate(t, q->point, axis) - coordinate(t, t->order[middle], axis);
    const size_t halves[2][2] = {{begin, middle}, {middle + 1, end}};
    const size_t own = offset > 0;
    search(t, halves[own][0], halves[own][1], q);
    consider(t, t->order[middle], q);
    if (q->found < q->wanted ||
        (q->visits < MOST_VISITS && offset * offset < q->distances[q->found - 1]))
        search(t, halves[1 - own][0], halves[1 - own][1], q);
}

jumpfit_status jf_find_neighbours(const float *points, size_t count, size_t dimensions,
                                  size_t wanted, const jumpfit_options *options,
                                  uint32_t *neighbours) {
    jf_pool pool = {0};
    tree t = {.points = points, .dimensions = dimensions};
    t.order = JF_NEW(&pool, uint32_t, count);
    t.axis = JF_NEW(&pool, uint32_t, count);
    t.key = JF_NEW(&pool, double, count);
    jumpfit_status status = jf_pool_status(&pool);
    if (status == JUMPFIT_OK) {
        for (size_t i = 0; i < count; i++)
            t.order[i] = (uint32_t)i;
        status = build(&t, 0, count);
    }
    /* In the tree's order, successive searches touch the same points. */
    for (size_t i = 0; i < count && status == JUMPFIT_OK; i++) {
        query q = {.point = t.order[i], .wanted = wanted};
        q.nearest = neighbours + q.point * wanted;
        search(&t, 0, count, &q);
        if (i % POINTS_PER_REPORT == 0)
            status = jf_report_progress(options, 0, NAN);
    }
    jf_pool_free(&pool);
    return status;
}
