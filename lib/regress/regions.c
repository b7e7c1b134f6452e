/* Growing regions along the links, the least surprising first.
 *
 * Connected components would join both sides of a jump through one stray link, or through the
 * stretch where the jump changes sign. So all the links between two regions vote on a merger. */
#include "regress/regions.h"

#include "core/options.h"
#include "core/sort.h"
#include "core/status.h"

#include <math.h>
#include <string.h>

enum { VOTING_ROUNDS = 2, LINKS_PER_REPORT = 65536 };

typedef struct growth {
    jf_pool pool;
    const jf_links *links;
    size_t points;
    uint32_t *region;
    uint32_t *size;    /* by region */
    uint32_t *next;    /* the points of a region form a ring */
    uint32_t *order;   /* of the links */
    uint64_t *refused; /* pairs of regions that have voted in this round, by hash */
} growth;

/* A quarter of the links being cut keeps two regions apart. */
static bool vote_to_merge(growth *g, uint32_t small, uint32_t large) {
    const uint64_t pair = (uint64_t)small << 32 | large;
    const uint64_t hash = pair * 0x9E3779B97F4A7C15U >> 32;
    uint64_t *slot = &g->refused[hash * g->points >> 32];
    if (*slot == pair)
        return false;
    const size_t per_point = g->links->per_point;
    size_t between = 0;
    size_t cut = 0;
    uint32_t point = small;
    do {
        for (size_t l = point * per_point; l < (point + 1) * per_point; l++)
            if (g->region[g->links->target[l]] == large) {
                between++;
                cut += jf_link_is_cut(g->links, l);
            }
        point = g->next[point];
    } while (point != small);
    if (4 * cut > between)
        *slot = pair;
    return 4 * cut <= between;
}

static void merge(growth *g, uint32_t small, uint32_t large) {
    for (uint32_t point = small; g->region[point] == small; point = g->next[point])
        g->region[point] = large;
    const uint32_t after_small = g->next[small];
    g->next[small] = g->next[large];
    g->next[large] = after_small;
    g->size[large] += g->size[small];
}

/* Regions of fewer than `least_size` points merge without a vote, even across a cut. */
static jumpfit_status run_round(growth *g, size_t least_size, const jumpfit_options *options) {
    memset(g->refused, 0, g->points * sizeof *g->refused);
    for (size_t i = 0; i < g->links->count; i++) {
        if (i % LINKS_PER_REPORT == 0)
            JF_TRY(jf_report_progress(options, 0, NAN));
        const size_t link = g->order[i];
        const uint32_t from = g->region[link / g->links->per_point];
        const uint32_t to = g->region[g->links->target[link]];
        if (from == to)
            continue;
        const uint32_t small = g->size[from] < g->size[to] ? from : to;
        const uint32_t large = small == from ? to : from;
        if (g->size[small] < least_size ||
            (!jf_link_is_cut(g->links, link) && vote_to_merge(g, small, large)))
            merge(g, small, large);
    }
    return JUMPFIT_OK;
}

static jumpfit_status grow(growth *g, const jumpfit_options *options) {
    g->size = JF_NEW(&g->pool, uint32_t, g->points);
    g->next = JF_NEW(&g->pool, uint32_t, g->points);
    g->refused = JF_NEW(&g->pool, uint64_t, g->points);
    g->order = JF_NEW(&g->pool, uint32_t, g->links->count);
    JF_TRY(jf_pool_status(&g->pool));
    for (uint32_t i = 0; i < g->points; i++) {
        g->region[i] = g->next[i] = i;
        g->size[i] = 1;
    }
    for (uint32_t l = 0; l < g->links->count; l++)
        g->order[l] = l;
    JF_TRY(jf_sort_rows(g->links->surprise, g->order, g->links->count));
    for (size_t round = 0; round < VOTING_ROUNDS; round++)
        JF_TRY(run_round(g, 0, options));
    /* What is smaller than two neighbourhoods is noise or outliers. */
    return run_round(g, 2 * g->links->per_point, options);
}

jumpfit_status jf_grow_regions(const jf_links *links, const jumpfit_options *options,
                               uint32_t *region) {
    growth g = {.links = links, .points = links->count / links->per_point};
    g.region = region;
    const jumpfit_status status = grow(&g, options);
    jf_pool_free(&g.pool);
    return status;
}
