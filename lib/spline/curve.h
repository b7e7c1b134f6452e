/* A fitted spline in the caller's units: a polynomial per interval, a season and a variance. */
#ifndef JF_SPLINE_CURVE_H
#define JF_SPLINE_CURVE_H

#include "core/flat.h"
#include "spline/solver.h"

#include <jumpfit/spline.h>

/* A row is origin, scale and four coefficients of a cubic in u = (x - origin) * scale. */
enum { JF_ROW_ORIGIN, JF_ROW_SCALE, JF_ROW_CUBIC, JF_ROW_SIZE = JF_ROW_CUBIC + JF_TERMS };
enum { JF_VARIANCE_TERMS = 2 * JF_TERMS - 1 };

/* Row r holds between edges r - 1 and r. The first and last are the lines outside the data. */
typedef struct jf_curve {
    size_t edge_count; /* one less than the rows */
    double *edges;
    double *rows;
    double *variances; /* per row, a polynomial in u: the trend's variance given the season */
    double noise;      /* the standard deviation that variances are relative to */

    size_t harmonics;
    double period;         /* its phase counts from the first edge */
    double *season;        /* a coefficient per basis function */
    double *season_factor; /* as in jf_solution */
    double *season_trends; /* per row and basis function, the cubic that the trend takes of it */

    double *left_limits, *right_limits, *sizes, *size_errors; /* per jump */

    size_t coefficient_count; /* the trend as a B-spline */
    double *coefficients, *knots;
} jf_curve;

/* The caller's y is center + scale * (the problem's y). */
typedef struct jf_y_units {
    double center, scale;
} jf_y_units;

/* Solves the problem on a mesh and fills a zeroed curve with arrays from `pool`. */
jumpfit_status jf_curve_fit(const jf_problem *problem, const jf_mesh *mesh,
                            const jf_penalty *penalty, jf_y_units units, jf_pool *pool,
                            jf_curve *curve);

void jf_curve_layout(jf_flat *flat, jf_curve *curve, size_t jump_count);

/* As jumpfit_spline_evaluate and jumpfit_spline_band, with checked arguments. */
jumpfit_status jf_curve_evaluate(const jf_curve *curve, const double *x, size_t count,
                                 int derivative, jumpfit_side side, double *values);
jumpfit_status jf_curve_band(const jf_curve *curve, const double *x, size_t count, double level,
                             double *lower, double *upper);

/* The season alone, or a derivative of it. */
double jf_curve_season(const jf_curve *curve, double x, int derivative);

/* The variance that the season's coefficients give to their combination with `weights`, which
 * it overwrites. */
double jf_curve_season_variance(const jf_curve *curve, double *weights);

static inline double jf_polynomial(const double *coefficients, int terms, double u) {
    double value = coefficients[terms - 1];
    for (int k = terms - 2; k >= 0; k--)
        value = value * u + coefficients[k];
    return value;
}

#endif
