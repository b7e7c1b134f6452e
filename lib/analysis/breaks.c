#include "analysis/breaks.h"

#include "core/order.h"

#include <stdlib.h>

/* A gap is a void if it is longer than the data's extent and this many times its neighbours. */
#define VOID_RATIO 20.0

enum { MOST_VOIDS = 64 };

static double open_gap_before(const double *x, size_t sample) {
    return x[sample] - x[jf_max_size(jf_count_below(x, sample, x[sample]), 1) - 1];
}

static double open_gap_after(const double *x, size_t count, size_t sample) {
    size_t next = sample;
    while (next + 1 < count && x[next] == x[sample])
        next++;
    return x[next] - x[sample];
}

static bool is_void(const jf_problem *problem, size_t gap) {
    const double *x = problem->x;
    const double width = x[gap + 1] - x[gap];
    return width > problem->sampling.extent && width > VOID_RATIO * open_gap_before(x, gap) &&
           width > VOID_RATIO * open_gap_after(x, problem->count, gap + 1);
}

/* Slopes carried across a void would swing the curve far outside the data. Free slopes at its ends
 * bridge it with a straight line instead. A jump inside needs those slopes to have a size. */
static size_t list_voids(const jf_findings *findings, const jf_problem *problem, jf_break *breaks) {
    if (problem->degree < 3 || problem->sampling.widest <= problem->sampling.extent)
        return 0;
    size_t count = 0;
    size_t jump = 0;
    for (size_t gap = 0; gap + 1 < problem->count && count < 2 * (size_t)MOST_VOIDS; gap++) {
        if (jump < findings->jump_count && findings->jumps[jump].gap == gap) {
            jump++;
        } else if (is_void(problem, gap)) {
            breaks[count++] = (jf_break){.location = problem->x[gap], .shape = true};
            breaks[count++] = (jf_break){.location = problem->x[gap + 1], .shape = true};
        }
    }
    return count;
}

static int compare_breaks(const void *a, const void *b) {
    return jf_compare_doubles(&((const jf_break *)a)->location, &((const jf_break *)b)->location);
}

/* Joins breaks at one location, and drops those of the shape alone at either end of the data. */
static size_t tidy(const jf_problem *problem, jf_break *breaks, size_t count) {
    qsort(breaks, count, sizeof *breaks, compare_breaks);
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        const jf_break next = breaks[k];
        const bool inside =
            next.location > problem->x[0] && next.location < problem->x[problem->count - 1];
        if (kept > 0 && breaks[kept - 1].location == next.location) {
            breaks[kept - 1].level |= next.level;
            breaks[kept - 1].shape |= next.shape;
        } else if (next.level || inside) {
            breaks[kept++] = next;
        }
    }
    return kept;
}

jumpfit_status jf_list_breaks(jf_findings *findings, jf_problem *problem) {
    const size_t most = findings->jump_count + findings->kink_count + 2 * (size_t)MOST_VOIDS;
    jf_break *breaks = JF_NEW(&findings->pool, jf_break, most);
    if (!breaks)
        return JF_OUT_OF_MEMORY;
    size_t count = list_voids(findings, problem, breaks);
    for (size_t k = 0; k < findings->jump_count; k++)
        breaks[count++] = (jf_break){findings->jumps[k].location, true, findings->jumps[k].kinked};
    for (size_t k = 0; k < findings->kink_count; k++)
        breaks[count++] = (jf_break){.location = findings->kinks[k].location, .shape = true};
    problem->breaks = breaks;
    problem->break_count = tidy(problem, breaks, count);
    return JUMPFIT_OK;
}
