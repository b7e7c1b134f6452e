#include "core/order.h"
#include "spline/mesh.h"

#include <math.h>

enum {
    PAPER_SAMPLES_PER_INTERVAL = 5,
    /* Past this many intervals, each must hold several samples, which bounds the memory. */
    PLENTY_OF_INTERVALS = 16384,
    SAMPLES_PER_INTERVAL = 8,
    /* Within a long gap, each interval is this much wider than its neighbour nearer the data. */
    GROWTH = 16,
    /* An interval wider than this many spacings stretches the smoothing, or its penalty would be
     * lost in rounding. */
    WIDEST = 30
};

/* Collects rising knots, and slips the breaks in between. Without `intervals` it only counts. */
typedef struct knot_list {
    const jf_problem *problem;
    jf_interval *intervals;
    size_t count;
    size_t next_break;
    jf_break latest;
} knot_list;

static void append(knot_list *list, jf_break knot) {
    if (list->intervals)
        list->intervals[list->count].start = knot;
    list->count++;
    list->latest = knot;
}

static knot_list begin_list(const jf_problem *problem, jf_interval *intervals) {
    knot_list list = {.problem = problem, .intervals = intervals};
    append(&list, (jf_break){problem->x[0], true, true});
    return list;
}

static void add_knot(knot_list *list, double x) {
    const jf_problem *problem = list->problem;
    while (list->next_break < problem->break_count &&
           problem->breaks[list->next_break].location <= x)
        append(list, problem->breaks[list->next_break++]);
    if (x > list->latest.location && x < problem->x[problem->count - 1])
        append(list, (jf_break){x, false, false});
}

/* One cubic across a long gap would tie the shapes at its two ends together, and cost digits.
 * After a kink at its start there is nothing to tie. */
static void grade_gap(knot_list *list, size_t right, double spacing) {
    const double *x = list->problem->x;
    const double half = (x[right] - x[right - 1]) / 2;
    const double before = right > 1 ? x[right - 1] - x[right - 2] : half;
    const double after = right + 1 < list->problem->count ? x[right + 1] - x[right] : half;
    double step = GROWTH * jf_max(before, spacing);
    while (step < half) {
        add_knot(list, x[right - 1] + step);
        step *= GROWTH;
    }
    const double smallest = GROWTH * jf_max(after, spacing);
    step = half / 2;
    while (step > smallest / 2) {
        add_knot(list, x[right] - step);
        step /= GROWTH;
    }
}

size_t jf_first_reaching(const jf_problem *problem, size_t from, double limit) {
    const size_t last = problem->count - 1;
    size_t stride = 1;
    for (; from + stride < last && problem->x[from + stride - 1] < limit; stride *= 2)
        from += stride;
    if (from >= last)
        return last;
    return from + jf_count_below(problem->x + from, jf_min_size(stride, last - from), limit);
}

static size_t list_spaced(const jf_problem *problem, double typical_spacing,
                          const jf_stretch *stretch, size_t fewest_samples,
                          jf_interval *intervals) {
    const double *x = problem->x;
    knot_list list = begin_list(problem, intervals);
    for (size_t at = 0; x[at] < x[problem->count - 1];) {
        const double here = typical_spacing * jf_stretch_at(stretch, x[at]);
        const double spacing = jf_min(here, typical_spacing * jf_stretch_at(stretch, x[at] + here));
        const double limit = jf_max(x[at] + spacing, nextafter(x[at], INFINITY));
        const size_t next = jf_first_reaching(problem, at + fewest_samples, limit);
        if (x[next] - x[next - 1] > jf_max(1.37 * (x[next - 1] - x[at]), spacing)) {
            add_knot(&list, x[next - 1]);
            if (!list.latest.shape || list.latest.level || list.latest.location < x[next - 1])
                grade_gap(&list, next, spacing);
        }
        add_knot(&list, x[next]);
        at = next;
    }
    return list.count;
}

static size_t list_even(const jf_problem *problem, jf_interval *intervals) {
    knot_list list = begin_list(problem, intervals);
    size_t begin = 0;
    for (size_t piece = 0; piece <= problem->break_count; piece++) {
        const bool is_last = piece == problem->break_count;
        const double left = list.latest.location;
        const double right =
            is_last ? problem->x[problem->count - 1] : problem->breaks[piece].location;
        const size_t end =
            is_last ? problem->count : jf_count_below(problem->x, problem->count, right);
        const size_t parts = (end - begin) / PAPER_SAMPLES_PER_INTERVAL;
        for (size_t k = 1; k < parts; k++)
            add_knot(&list, left + (right - left) * ((double)k / (double)parts));
        add_knot(&list, right);
        begin = end;
    }
    return list.count;
}

static jumpfit_status reserve(const jf_problem *problem, size_t count, jf_mesh *mesh) {
    jf_pool_free(&mesh->pool);
    *mesh = (jf_mesh){.count = count};
    mesh->end = problem->x[problem->count - 1];
    mesh->intervals = JF_NEW(&mesh->pool, jf_interval, count);
    return jf_pool_status(&mesh->pool);
}

static jumpfit_status complete(const jf_problem *problem, jf_mesh *mesh) {
    /* A jump at the very last x still needs an interval to its right. */
    mesh->end = jf_max(mesh->end, nextafter(jf_mesh_knot(mesh, mesh->count - 1), INFINITY));
    for (size_t k = 0; k < mesh->count; k++)
        mesh->intervals[k].width =
            (jf_mesh_knot(mesh, k + 1) - jf_mesh_knot(mesh, k)) / problem->unit;
    return jf_mesh_sum(problem, mesh);
}

jumpfit_status jf_mesh_spaced(const jf_problem *problem, double spacing, const jf_stretch *stretch,
                              jf_mesh *mesh) {
    const size_t affordable = problem->count / (SAMPLES_PER_INTERVAL + problem->harmonics);
    const size_t most = jf_max_size(PLENTY_OF_INTERVALS, affordable);
    size_t fewest_samples = 1;
    size_t count = list_spaced(problem, spacing, stretch, fewest_samples, NULL);
    if (count > most + problem->break_count) {
        fewest_samples = (problem->count + most - 1) / most;
        count = list_spaced(problem, spacing, stretch, fewest_samples, NULL);
    }
    if (reserve(problem, count, mesh) != JUMPFIT_OK)
        return JUMPFIT_ERROR_MEMORY;
    list_spaced(problem, spacing, stretch, fewest_samples, mesh->intervals);
    for (size_t k = 0; k < count; k++) {
        /* Near the middle: on an even grid the middle itself may be where the stretch steps. */
        const double inside = 0.5037 * jf_mesh_knot(mesh, k) + 0.4963 * jf_mesh_knot(mesh, k + 1);
        const double spacings = (jf_mesh_knot(mesh, k + 1) - jf_mesh_knot(mesh, k)) / spacing;
        mesh->intervals[k].stretch = jf_max(jf_stretch_at(stretch, inside), spacings / WIDEST);
    }
    mesh->saturated = fewest_samples > 1;
    return complete(problem, mesh);
}

jumpfit_status jf_mesh_even(const jf_problem *problem, jf_mesh *mesh) {
    if (reserve(problem, list_even(problem, NULL), mesh) != JUMPFIT_OK)
        return JUMPFIT_ERROR_MEMORY;
    list_even(problem, mesh->intervals);
    return complete(problem, mesh);
}
