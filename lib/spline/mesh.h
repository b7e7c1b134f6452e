/* The knot intervals of a spline, and the normal equations that the samples give in each.
 *
 * In an interval the trend is base + a0 + a1 t + a2 t^2 + a3 t^3, with t = (x - left) / unit. A
 * fifth unknown, the trend at the latest earlier sample less that sample's y, lets AR(1) whitening
 * reach back across knots and jumps. The right-hand sides, or columns, are y and then the season's
 * basis functions. */
#ifndef JF_SPLINE_MESH_H
#define JF_SPLINE_MESH_H

#include "core/pool.h"
#include "core/season.h"
#include "spline/problem.h"

enum { JF_LEVEL, JF_SLOPE, JF_BEND, JF_TWIST, JF_EARLIER, JF_UNKNOWNS };
enum { JF_TERMS = 4, JF_MAX_COLUMNS = 1 + 2 * JF_MAX_HARMONICS };

typedef double jf_vector[JF_UNKNOWNS];
typedef jf_vector jf_matrix[JF_UNKNOWNS];

typedef struct jf_interval {
    jf_break start; /* an ordinary knot frees neither level nor shape */
    bool has_samples;
    double width;     /* in units */
    double stretch;   /* of the smoothing length here */
    double last;      /* t of its last sample */
    double base;      /* y of that sample: sums about a local value survive huge jumps */
    jf_matrix normal; /* upper triangle */
} jf_interval;

/* Starts as {0}; released with jf_pool_free(&mesh.pool). */
typedef struct jf_mesh {
    jf_pool pool;
    size_t count;
    jf_interval *intervals;
    double end;     /* the last knot, in x */
    bool saturated; /* a smaller spacing would add next to no knots */

    size_t samples; /* that were used */
    double log_det; /* log det of the noise's correlation matrix */
    size_t columns;
    jf_vector *sides; /* [interval][column]: products of the unknowns' rows with the column */
    double *products; /* [column][column], upper triangle, over all intervals */
} jf_mesh;

/* Knots at the breaks, and at samples about `spacing` times the stretch apart in x. Replaces what
 * `mesh` held. */
jumpfit_status jf_mesh_spaced(const jf_problem *problem, double spacing, const jf_stretch *stretch,
                              jf_mesh *mesh);

/* The paper's knots: even within each piece, with one interval per five samples. */
jumpfit_status jf_mesh_even(const jf_problem *problem, jf_mesh *mesh);

/* Sums the normal equations over the intervals, in one pass. The two above call it. */
jumpfit_status jf_mesh_sum(const jf_problem *problem, jf_mesh *mesh);

/* The first sample from `from` on at or past `limit`, or else the last; quick when it is near. */
size_t jf_first_reaching(const jf_problem *problem, size_t from, double limit);

static inline double jf_mesh_knot(const jf_mesh *mesh, size_t k) {
    return k < mesh->count ? mesh->intervals[k].start.location : mesh->end;
}

#endif
