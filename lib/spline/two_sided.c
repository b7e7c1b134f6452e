#include "spline/two_sided.h"

#include "core/order.h"
#include "core/status.h"
#include "spline/basis.h"
#include "spline/ridge.h"

#include <math.h>

enum {
    SAMPLES_PER_INTERVAL = 5, /* as in the paper */
    PRIOR_SAMPLES = 2         /* that the earlier estimate of the noise counts as */
};

typedef struct side {
    size_t first_sample, first_edge;
    double left, right;
    jf_ridge ridge;
    double *coefficients; /* these two have a spare row of zeros */
    jf_band *covariance;
} side;

typedef struct fitting {
    const jumpfit_series *series;
    jf_curve *curve;
    jf_pool scratch;
    double squared_error, parameters;
} fitting;

static side plan_side(const jumpfit_series *series, size_t begin, size_t end, double left,
                      double right, double lambda) {
    const double width = right - left;
    const double most = width / jf_finest_step(left, right);
    const size_t wanted = (end - begin) / SAMPLES_PER_INTERVAL;
    /* Samples at the very last x still need an interval, but one that cannot bend. */
    return (side){
        .first_sample = begin,
        .left = left,
        .right = width > 0 ? right : nextafter(left, INFINITY),
        .ridge = {.count = end - begin,
                  .y = series->y + begin,
                  .weight = series->weight ? series->weight + begin : NULL,
                  .intervals = (size_t)jf_max(jf_min(most, (double)wanted), 1),
                  .penalty = width > 0 ? lambda * lambda / series->weight_scale : INFINITY}};
}

/* Stores the first `terms` Taylor terms at knot k of a side as a row of the curve. */
static void store_row(const fitting *self, const side *piece, size_t k, size_t row, int terms) {
    const double spacing = (piece->right - piece->left) / (double)piece->ridge.intervals;
    double *cubic = jf_curve_open_row(self->curve, row, spacing);
    double *variance = self->curve->variances + row * JF_VARIANCE_TERMS;
    const double *c = piece->coefficients + k;
    for (int i = 0; i < terms; i++) {
        double shared[JF_TERMS] = {0};
        for (size_t a = 0; a < JF_TERMS; a++) {
            cubic[i] += jf_uniform_powers[i][a] * (c[a] - c[1]);
            for (size_t b = 0; b < JF_TERMS; b++)
                shared[b] += jf_uniform_powers[i][a] *
                             piece->covariance[k + jf_min_size(a, b)][a < b ? b - a : a - b];
        }
        for (int j = 0; j < terms; j++)
            for (size_t b = 0; b < JF_TERMS; b++)
                variance[i + j] += shared[b] * jf_uniform_powers[j][b];
    }
    cubic[0] += c[1];
    for (int i = 0; i < terms; i++)
        cubic[i] *= self->series->y_scale;
    cubic[0] += self->series->y_center;
}

/* The effective number of parameters is the sum of weight * variance at the samples. */
static void add_residuals(fitting *self, const side *piece) {
    const jf_ridge *ridge = &piece->ridge;
    for (size_t i = 0; i < ridge->count; i++) {
        double basis[JF_TERMS];
        const size_t k = jf_uniform_basis(ridge->t[i], basis);
        const double weight = jf_series_weight(self->series, piece->first_sample + i);
        const double *variance =
            self->curve->variances + (piece->first_edge + k + 1) * JF_VARIANCE_TERMS;
        double miss = 0;
        for (size_t j = 0; j < JF_TERMS; j++)
            miss += basis[j] * (ridge->y[i] - piece->coefficients[k + j]);
        self->squared_error += weight * miss * miss;
        self->parameters +=
            weight * jf_polynomial(variance, JF_VARIANCE_TERMS, ridge->t[i] - (double)k);
    }
}

static jumpfit_status fit_side(fitting *self, side *piece) {
    jf_ridge *ridge = &piece->ridge;
    double *t = JF_NEW(&self->scratch, double, ridge->count);
    piece->coefficients = JF_NEW(&self->scratch, double, ridge->intervals + JF_TERMS);
    piece->covariance = JF_NEW(&self->scratch, jf_band, ridge->intervals + JF_TERMS);
    JF_TRY(jf_pool_status(&self->scratch));
    const double *x = self->series->x + piece->first_sample;
    const double width = piece->right - piece->left;
    const double intervals = (double)ridge->intervals;
    const double last = nextafter(intervals, 0);
    for (size_t i = 0; i < ridge->count; i++)
        t[i] = jf_min((x[i] - piece->left) / width * intervals, last);
    ridge->t = t;
    JF_TRY(jf_ridge_solve(ridge, piece->coefficients, piece->covariance));
    double *edges = self->curve->edges + piece->first_edge;
    for (size_t k = 0; k < ridge->intervals; k++) {
        edges[k] = piece->left + width * ((double)k / intervals);
        store_row(self, piece, k, piece->first_edge + k + 1, JF_TERMS);
    }
    edges[ridge->intervals] = piece->right;
    add_residuals(self, piece);
    return JUMPFIT_OK;
}

static double refined_noise(const fitting *self, double noise) {
    const double freedom =
        jf_max((double)self->series->count - self->parameters, 0) + PRIOR_SAMPLES;
    return sqrt((self->squared_error + PRIOR_SAMPLES * noise * noise) / freedom) *
           jf_student_widening(freedom);
}

/* The sides are independent, so their variances add. */
static void store_jump(jf_curve *curve, size_t edge) {
    const double *before = curve->variances + edge * JF_VARIANCE_TERMS;
    const double variance = jf_polynomial(before, JF_VARIANCE_TERMS, 1) + before[JF_VARIANCE_TERMS];
    curve->jump_edges[0] = edge;
    jf_curve_set_limits(curve);
    curve->sizes[0] = curve->right_limits[0] - curve->left_limits[0];
    curve->size_errors[0] = curve->noise * sqrt(fabs(variance));
}

jumpfit_status jf_fit_two_sided(const jumpfit_series *series, const double *location,
                                const double lambdas[2], double noise, bool noise_is_known,
                                jf_pool *pool, jf_curve *curve, double *knot_spacing) {
    const double *x = series->x;
    const size_t count = series->count;
    const size_t split = location ? jf_count_below(x, count, *location) : count;
    const double middle = location ? *location : x[count - 1];
    side sides[2] = {plan_side(series, 0, split, x[0], middle, lambdas[0]),
                     plan_side(series, split, count, middle, x[count - 1], lambdas[1])};
    sides[1].first_edge = sides[0].ridge.intervals;
    side *last = &sides[location ? 1 : 0];
    curve->jump_count = location ? 1 : 0;
    curve->edge_count = last->first_edge + last->ridge.intervals + 1;
    JF_TRY(jf_curve_allocate(curve, pool));
    *knot_spacing = series->x_span / (double)(curve->edge_count - 1);

    fitting self = {.series = series, .curve = curve};
    jumpfit_status status = fit_side(&self, &sides[0]);
    if (status == JUMPFIT_OK && location)
        status = fit_side(&self, last);
    if (status == JUMPFIT_OK) {
        store_row(&self, &sides[0], 0, 0, 2);
        store_row(&self, last, last->ridge.intervals, curve->edge_count, 2);
        curve->noise = series->y_scale * (noise_is_known ? noise : refined_noise(&self, noise));
        if (location)
            store_jump(curve, last->first_edge);
    }
    jf_pool_free(&self.scratch);
    return status;
}
