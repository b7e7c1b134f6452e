/* From regions to gates.
 *
 * The regions are joined into a tree along their longest borders, and each branch gets a gate that
 * is open in all regions beyond it. Rings and stripes then need one gate per jump, and no two gates
 * have to agree on one border. */
#include "core/sort.h"
#include "core/status.h"
#include "regress/regions.h"

#include <string.h>

/* Only the largest regions are told apart; all others share the last rank. */
enum { RANKS = 2 * JF_MAX_GATES };

typedef struct atlas {
    jf_pool pool;
    jf_points distinct;
    uint32_t *distinct_of; /* by given point */
    jf_links links;
    uint32_t *rank;          /* by distinct point: that of its region's size, the largest first */
    size_t (*border)[RANKS]; /* cut links between two ranks */
    jf_gate_set open[RANKS];
} atlas;

/* Copies of one point would be each other's only neighbours, so they become one, with the mean. */
static jumpfit_status merge_ties(const jf_points *points, atlas *a) {
    const size_t dimensions = points->dimensions;
    jf_points *distinct = &a->distinct;
    distinct->dimensions = dimensions;
    distinct->inputs = JF_NEW(&a->pool, float, (points->count * dimensions));
    distinct->y = JF_NEW(&a->pool, float, points->count);
    a->distinct_of = JF_NEW(&a->pool, uint32_t, points->count);
    JF_TRY(jf_pool_status(&a->pool));
    for (size_t first = 0, end = 0; first < points->count; first = end) {
        const float *row = points->inputs + first * dimensions;
        double sum = 0;
        for (; end < points->count; end++) {
            if (memcmp(row, points->inputs + end * dimensions, dimensions * sizeof *row) != 0)
                break;
            sum += points->y[end];
            a->distinct_of[end] = (uint32_t)distinct->count;
        }
        memcpy(distinct->inputs + distinct->count * dimensions, row, dimensions * sizeof *row);
        distinct->y[distinct->count++] = (float)(sum / (double)(end - first));
    }
    return JUMPFIT_OK;
}

static jumpfit_status rank_regions(atlas *a, const jumpfit_options *options) {
    const size_t count = a->distinct.count;
    uint32_t *region = JF_NEW(&a->pool, uint32_t, count);
    uint32_t *order = JF_NEW(&a->pool, uint32_t, count);
    double *minus_size = JF_NEW(&a->pool, double, count);
    a->rank = JF_NEW(&a->pool, uint32_t, count);
    a->border = jf_pool_alloc(&a->pool, RANKS, sizeof *a->border, true);
    JF_TRY(jf_pool_status(&a->pool));
    JF_TRY(jf_grow_regions(&a->links, options, region));
    for (uint32_t i = 0; i < count; i++) {
        minus_size[region[i]]--;
        order[i] = i;
    }
    JF_TRY(jf_sort_rows(minus_size, order, count));
    for (uint32_t r = 0; r < count; r++)
        a->rank[order[r]] = r < RANKS ? r : RANKS - 1;
    for (size_t i = 0; i < count; i++)
        a->rank[i] = a->rank[region[i]];
    for (size_t l = 0; l < a->links.count; l++) {
        const size_t from = a->rank[l / a->links.per_point];
        const size_t to = a->rank[a->links.target[l]];
        a->border[from][to] += jf_link_is_cut(&a->links, l);
        a->border[to][from] += jf_link_is_cut(&a->links, l);
    }
    return JUMPFIT_OK;
}

/* Prim's algorithm. A region that has no border with the tree starts another and needs no gate. */
static size_t assign_gates(atlas *a, size_t most_gates) {
    bool placed[RANKS] = {false};
    size_t longest[RANKS] = {0};
    size_t parent[RANKS] = {0};
    size_t gates = 0;
    for (size_t step = 0; step < RANKS; step++) {
        size_t next = RANKS;
        for (size_t r = 0; r < RANKS; r++)
            if (!placed[r] && (next == RANKS || longest[r] > longest[next]))
                next = r;
        placed[next] = true;
        if (longest[next] > 0)
            a->open[next] = a->open[parent[next]];
        if (longest[next] >= a->links.per_point && gates < most_gates)
            a->open[next] |= (jf_gate_set)1 << gates++;
        for (size_t r = 0; r < RANKS; r++)
            if (a->border[next][r] > longest[r]) {
                longest[r] = a->border[next][r];
                parent[r] = next;
            }
    }
    return gates;
}

static jumpfit_status chart(atlas *a, const jf_points *points, size_t most_gates,
                            const jumpfit_options *options, jf_sides *sides) {
    JF_TRY(merge_ties(points, a));
    if (a->distinct.count < 2)
        return JUMPFIT_OK;
    JF_TRY(jf_link_points(&a->distinct, options, &a->pool, &a->links));
    JF_TRY(rank_regions(a, options));
    sides->gates = assign_gates(a, most_gates);
    for (size_t i = 0; i < points->count; i++) {
        const size_t point = a->distinct_of[i];
        const uint32_t *neighbours = a->links.target + point * a->links.per_point;
        sides->open[i] = a->open[a->rank[point]];
        for (size_t j = 0; j < a->links.per_point; j++)
            if (a->open[a->rank[neighbours[j]]] != sides->open[i])
                sides->near_jump[i] = true;
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_find_sides(const jf_points *points, size_t most_gates,
                             const jumpfit_options *options, jf_sides *sides) {
    atlas a = {0};
    const jumpfit_status status = chart(&a, points, most_gates, options, sides);
    jf_pool_free(&a.pool);
    return status;
}
