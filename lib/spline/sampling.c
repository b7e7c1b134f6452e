#include "spline/sampling.h"

#include "core/order.h"
#include "core/status.h"

#include <math.h>
#include <string.h>

/* Spacing that varies by less than this factor counts as even. */
#define UNEVEN 20.0

enum { PARTS_PER_BLOCK = 5 };

/* The median width of parts with equally many gaps ignores both long gaps and clumps. */
static double typical_extent(const double *x, size_t gaps, size_t parts) {
    double widths[JF_MAX_BLOCKS];
    size_t open = 0;
    for (size_t k = 0; k < parts; k++) {
        widths[open] = x[(k + 1) * gaps / parts] - x[k * gaps / parts];
        open += widths[open] > 0;
    }
    return open > 0 ? jf_median(widths, open) * (double)open : 0;
}

static void measure_stretch(const double *x, size_t gaps, size_t blocks, jf_sampling *sampling) {
    size_t open = 0;
    for (size_t k = 0; k < blocks; k++) {
        const size_t begin = k * gaps / blocks;
        const size_t end = (k + 1) * gaps / blocks;
        sampling->starts[open] = x[begin];
        sampling->factors[open] = typical_extent(x + begin, end - begin, PARTS_PER_BLOCK);
        open += sampling->factors[open] > 0;
    }
    if (open < 3)
        return;
    double widths[JF_MAX_BLOCKS];
    memcpy(widths, sampling->factors, sizeof widths);
    const double narrow = jf_select(widths, open, open / 8);
    if (jf_select(widths, open, open - 1 - open / 8) < UNEVEN * narrow)
        return;
    const double typical = jf_median(widths, open);
    for (size_t k = 0; k < open; k++)
        sampling->factors[k] = jf_max(sampling->factors[k] / typical, JF_SHORTEST_LENGTH);
    sampling->blocks = open;
}

jumpfit_status jf_measure_sampling(const double *x, const double *precision, size_t count,
                                   jf_sampling *sampling) {
    const size_t gaps = count - 1;
    const size_t blocks = jf_min_size(JF_MAX_BLOCKS, gaps / PARTS_PER_BLOCK);
    double closest = INFINITY;
    double widest = 0;
    double total = precision ? precision[gaps] : 1;
    size_t distinct = 1;
    for (size_t i = 0; i < gaps; i++) {
        const double gap = x[i + 1] - x[i];
        closest = jf_min(gap > 0 ? gap : INFINITY, closest);
        widest = jf_max(gap, widest);
        distinct += gap > 0;
        total += precision ? precision[i] : 1;
    }
    const double extent = typical_extent(x, gaps, jf_max_size(blocks, 3));
    if (extent / (x[gaps] - x[0]) < 1e6 * JF_SHORTEST_LENGTH)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT,
                       "x is too uneven to fit: it spans %g, but most samples lie within %g",
                       x[gaps] - x[0], extent);
    *sampling = (jf_sampling){.extent = extent,
                              .closest = closest,
                              .widest = widest,
                              .total_precision = total,
                              .distinct = distinct};
    measure_stretch(x, gaps, blocks, sampling);
    return JUMPFIT_OK;
}

double jf_stretch_at(const jf_stretch *stretch, double x) {
    if (stretch->blocks == 0)
        return 1;
    return stretch->factors[jf_count_below(stretch->starts + 1, stretch->blocks - 1, x)];
}
