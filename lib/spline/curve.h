/* A fitted curve in the caller's units: a trend of cubic pieces, cycles, and their variance. */
#ifndef JF_SPLINE_CURVE_H
#define JF_SPLINE_CURVE_H

#include "core/cycle.h"
#include "core/flat.h"
#include "core/order.h"

#include <float.h>
#include <jumpfit/spline.h>
#include <math.h>

enum { JF_TERMS = 4, JF_VARIANCE_TERMS = 2 * JF_TERMS - 1 };

/* A row is origin, scale and four coefficients of a cubic in u = (x - origin) * scale. */
enum { JF_ROW_ORIGIN, JF_ROW_SCALE, JF_ROW_CUBIC, JF_ROW_SIZE = JF_ROW_CUBIC + JF_TERMS };

/* With more waves than this, a band takes them as independent, since the whole factor costs the
 * square of their number at each point. */
enum { JF_MAX_JOINT_WAVES = 64 };

/* Row r holds between edges r - 1 and r. The first and last are the lines outside the data. */
typedef struct jf_curve {
    size_t edge_count; /* one less than the rows */
    double *edges;
    double *rows;
    double *variances; /* per row, a polynomial in u: the trend's variance given the regressors */
    double noise;      /* the standard deviation that variances are relative to */

    size_t jump_count, kink_count;
    size_t *jump_edges, *kink_edges; /* rising; at any other edge the trend has two derivatives */
    double *left_limits, *right_limits, *sizes, *size_errors; /* per jump */

    jf_cycles cycles;
    double *wave_coefficients;
    size_t effect_count;
    double *effects, *effect_errors, *covariate_means;

    /* The regressors are the waves and then the covariates. U with U'U their precision, packed by
     * columns; past JF_MAX_JOINT_WAVES only a diagonal. */
    double *factor;
    size_t coupled_count;
    size_t *coupled; /* the regressors that the trend takes a part of */
    double *taken;   /* per row and coupled regressor, that part as a cubic in u */
} jf_curve;

enum { JF_MAX_REGRESSORS = JF_MAX_WAVES + JUMPFIT_MAX_COVARIATES };

static inline size_t jf_regressor_count(const jf_curve *curve) {
    return jf_wave_count(&curve->cycles) + curve->effect_count;
}

/* Gives zeroed arrays to a curve whose counts and cycles are set. */
jumpfit_status jf_curve_allocate(jf_curve *curve, jf_pool *pool);

/* Sets the limits at the jumps, once the rows and the cycles are there. */
void jf_curve_set_limits(jf_curve *curve);

/* `version` is that of the spline's tag. */
void jf_curve_layout(jf_flat *flat, jf_curve *curve, size_t jump_count, int version);

/* As jumpfit_spline_evaluate and jumpfit_spline_band, with checked arguments. */
jumpfit_status jf_curve_evaluate(const jf_curve *curve, bool with_cycles, const double *x,
                                 size_t count, int derivative, jumpfit_side side, double *values);
jumpfit_status jf_curve_band(const jf_curve *curve, const double *x, size_t count, double level,
                             double *lower, double *upper);

/* The trend alone at one x, its variance over the square of `noise`, and its integral over a range
 * divided by that range. */
double jf_trend_at(const jf_curve *curve, double x, jumpfit_side side, int derivative);
double jf_trend_variance(const jf_curve *curve, double x);
double jf_trend_mean(const jf_curve *curve, double from, double to);

/* With v degrees of freedom, Student's 95% quantile is about this times the normal one. */
static inline double jf_student_widening(double freedom) { return 1 + 1.3 / freedom; }

/* Knots this far apart stay distinct when rounded, anywhere between these two x. */
static inline double jf_finest_step(double left, double right) {
    return jf_max(4 * DBL_EPSILON * jf_max(fabs(left), fabs(right)), DBL_MIN);
}

/* Lets u run from 0 at a row's left edge, or else the first, to 1 after `width`. Returns the row's
 * cubic. */
static inline double *jf_curve_open_row(jf_curve *curve, size_t index, double width) {
    double *row = curve->rows + index * JF_ROW_SIZE;
    row[JF_ROW_ORIGIN] = curve->edges[index > 0 ? index - 1 : 0];
    row[JF_ROW_SCALE] = 1 / jf_max(width, DBL_MIN);
    return row + JF_ROW_CUBIC;
}

static inline double jf_place_in_row(const double *row, double x) {
    return (x - row[JF_ROW_ORIGIN]) * row[JF_ROW_SCALE];
}

static inline double jf_polynomial(const double *coefficients, int terms, double u) {
    double value = coefficients[terms - 1];
    for (int k = terms - 2; k >= 0; k--)
        value = value * u + coefficients[k];
    return value;
}

#endif
