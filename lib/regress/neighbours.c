#include "regress/neighbours.h"

#include "core/options.h"
#include "core/order.h"
#include "core/pool.h"
#include "core/sort.h"
#include "core/status.h"

#include <math.h>

enum { LEAF_SIZE = 12, MOST_VISITS = 1024, MOST_DEPTH = 32, POINTS_PER_REPORT = 4096 };

/* The node over order[begin .. end) is its middle entry, with the halves on either side. */
typedef struct tree {
    const float *points;
    size_t dimensions;
    uint32_t *order;
    uint32_t *axis; /* that the node at each place splits */
    double *key;    /* scratch for sorting */
} tree;

typedef struct branch {
    uint32_t begin, end;
    float distance; /* squared; none of its points is closer to the query */
} branch;

/* The branches that a search has passed by, nearest on top. Each visit adds at most one. */
typedef struct heap {
    size_t count;
    branch branches[MOST_VISITS + MOST_DEPTH];
} heap;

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

static void push(heap *h, branch added) {
    size_t place = h->count++;
    for (; place > 0 && h->branches[(place - 1) / 2].distance > added.distance;
         place = (place - 1) / 2)
        h->branches[place] = h->branches[(place - 1) / 2];
    h->branches[place] = added;
}

static branch pop(heap *h) {
    const branch top = h->branches[0];
    const branch last = h->branches[--h->count];
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < h->count; place = child) {
        child +=
            child + 1 < h->count && h->branches[child + 1].distance < h->branches[child].distance;
        if (h->branches[child].distance >= last.distance)
            break;
        h->branches[place] = h->branches[child];
    }
    h->branches[place] = last;
    return top;
}

static bool may_improve(const query *q, branch b) {
    return q->found < q->wanted || b.distance < q->distances[q->found - 1];
}

/* To the leaf on the query's side of every split. */
static void descend(const tree *t, branch b, query *q, heap *passed) {
    while (b.end - b.begin > LEAF_SIZE) {
        const uint32_t middle = (b.begin + b.end) / 2;
        const size_t axis = t->axis[middle];
        const float offset = coordinate(t, q->point, axis) - coordinate(t, t->order[middle], axis);
        const branch halves[2] = {{b.begin, middle, b.distance}, {middle + 1, b.end, b.distance}};
        branch other = halves[offset <= 0];
        other.distance = (float)jf_max(offset * offset, b.distance);
        consider(t, t->order[middle], q);
        if (may_improve(q, other))
            push(passed, other);
        b = halves[offset > 0];
    }
    for (size_t i = b.begin; i < b.end; i++)
        consider(t, t->order[i], q);
}

/* Nearest branch first. A search in the tree's own order that stops early never crosses the first
 * splits, and the points would fall apart into blocks with no link between them. */
static void search(const tree *t, size_t count, query *q) {
    heap passed;
    passed.count = 0;
    push(&passed, (branch){0, (uint32_t)count, 0});
    while (passed.count > 0 && q->visits < MOST_VISITS && may_improve(q, passed.branches[0]))
        descend(t, pop(&passed), q, &passed);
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
        search(&t, count, &q);
        if (i % POINTS_PER_REPORT == 0)
            status = jf_report_progress(options, 0, NAN);
    }
    jf_pool_free(&pool);
    return status;
}
