/* Splitting samples with several inputs into the regions between their jumps.
 *
 * Each point is linked to its nearest neighbours. A link is cut where y changes by more than the
 * local slope and the noise explain, and the regions are grown along the other links. */
#ifndef JF_REGRESS_REGIONS_H
#define JF_REGRESS_REGIONS_H

#include "core/pool.h"
#include "nn/jump_block.h"
#include "regress/points.h"

#include <jumpfit/options.h>

/* Link l runs from point l / per_point to point target[l]. */
typedef struct jf_links {
    size_t per_point, count;
    uint32_t *target;
    double *surprise; /* the unexplained change of y, in units of the most that is expected */
} jf_links;

static inline bool jf_link_is_cut(const jf_links *links, size_t link) {
    return links->surprise[link] > 1;
}

/* Needs at least two points, all different. */
jumpfit_status jf_link_points(const jf_points *points, const jumpfit_options *options,
                              jf_pool *pool, jf_links *links);

/* Stores for each point the number of its region, which is that of one of its points. */
jumpfit_status jf_grow_regions(const jf_links *links, const jumpfit_options *options,
                               uint32_t *region);

/* Which side of each jump every point lies on. The caller allocates the arrays as zeros. */
typedef struct jf_sides {
    size_t gates;
    jf_gate_set *open;
    bool *near_jump;
} jf_sides;

/* Finds the regions and gives them at most `most_gates` gates. Equal points must be adjacent. */
jumpfit_status jf_find_sides(const jf_points *points, size_t most_gates,
                             const jumpfit_options *options, jf_sides *sides);

#endif
