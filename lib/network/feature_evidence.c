#include "network/feature_evidence.h"

#include "core/order.h"
#include "spline/basis.h"

#include <math.h>

/* Each kind of spline is tried at this many degrees of smoothness, side by side. */
enum { SPLINES = 4, MIDDLING = 1, COEFFICIENTS = 6 };

/* Over the noise variance: what the smoothing spline's slope gains per mean spacing, and the
 * variance of the broad spline's coefficients. */
static const double flexibility[SPLINES] = {0.002, 0.01, 0.07, 2};
static const double spread[SPLINES] = {3, 10, 40, 400};

#define BROAD_PIECES 2.5
#define DIFFUSE 1e6        /* the variance of the first level and slope */
#define STEP_VARIANCE 30.0 /* the prior of a step, over that of the noise */
#define QUIET 0.003        /* a floor under the noise variance, in squared units */

/* The fits without a step. */
typedef struct plain_fit {
    size_t count;
    double squares[SPLINES];   /* y' C^-1 y, for the covariance C of the samples */
    double log_scale[SPLINES]; /* -log det C / 2 */
    double log_likelihood;
} plain_fit;

/* The log likelihood of the excerpt with a step of score r and information n, summed over the
 * splines, with the noise variance integrated out. */
static double log_likelihood(const plain_fit *plain, const double *r, const double *n) {
    float terms[SPLINES];
    float shrink[SPLINES];
    float largest = -INFINITY;
    for (size_t s = 0; s < SPLINES; s++) {
        const double kept = 1 / (1 + STEP_VARIANCE * fabs(n[s]));
        const double left = plain->squares[s] - STEP_VARIANCE * kept * r[s] * r[s];
        terms[s] = (float)plain->log_scale[s] -
                   (float)(plain->count - 2) / 2 * logf((float)jf_max(left, QUIET));
        shrink[s] = sqrtf((float)kept);
        largest = terms[s] > largest ? terms[s] : largest;
    }
    float total = 0;
    for (size_t s = 0; s < SPLINES; s++)
        total += terms[s] > largest - 30 ? shrink[s] * expf(terms[s] - largest) : 0;
    return (double)largest + logf(total);
}

static void settle(plain_fit *plain, jf_steps *steps) {
    const double no_step[SPLINES] = {0};
    for (size_t s = 0; s < SPLINES; s++)
        plain->squares[s] += QUIET * (double)plain->count;
    plain->log_likelihood = log_likelihood(plain, no_step, no_step);
    steps->best = -INFINITY;
}

static void record(const plain_fit *plain, const double *r, const double *n, size_t gap,
                   jf_steps *steps) {
    steps->score[gap] = r[MIDDLING] / sqrt(fabs(n[MIDDLING]) + 1e-3);
    steps->evidence[gap] = log_likelihood(plain, r, n) - plain->log_likelihood;
    steps->best = jf_max(steps->evidence[gap], steps->best);
}

/* What the Kalman filter for (level, slope) leaves at one sample, for each spline. */
typedef struct innovation {
    double precision[SPLINES], surprise[SPLINES]; /* 1 / F and v / F */
    double level_gain[SPLINES], slope_gain[SPLINES];
} innovation;

static void filter(const jf_excerpt *restrict near, innovation *restrict found,
                   plain_fit *restrict plain) {
    double level[SPLINES] = {0};
    double slope[SPLINES] = {0};
    double p00[SPLINES] = {DIFFUSE, DIFFUSE, DIFFUSE, DIFFUSE};
    double p01[SPLINES] = {0};
    double p11[SPLINES] = {DIFFUSE, DIFFUSE, DIFFUSE, DIFFUSE};
    double scale[SPLINES] = {1, 1, 1, 1}; /* stays above 1e-200 over one excerpt */
    for (size_t k = 0; k < near->count; k++) {
        const double h = near->width[k];
        for (size_t s = 0; s < SPLINES; s++) {
            const double precision = 1 / (p00[s] + 1);
            const double miss = near->y[k] - level[s];
            const double gain0 = p00[s] * precision;
            const double gain1 = p01[s] * precision;
            const double rest = p11[s] - gain1 * p01[s];
            found[k].precision[s] = precision;
            found[k].surprise[s] = miss * precision;
            found[k].level_gain[s] = gain0 + h * gain1;
            found[k].slope_gain[s] = gain1;
            plain->squares[s] += miss * miss * precision;
            scale[s] *= precision;
            slope[s] += gain1 * miss;
            level[s] += gain0 * miss + h * slope[s];
            p00[s] = gain0 + h * (2 * gain1 + h * (rest + flexibility[s] * (h / 3)));
            p01[s] = gain1 + h * (rest + flexibility[s] * (h / 2));
            p11[s] = rest + flexibility[s] * h;
        }
    }
    for (size_t s = 0; s < SPLINES; s++)
        plain->log_scale[s] = log(scale[s]) / 2;
}

/* The backward pass of de Jong and Penzer (1998): r is the score of a shock to the state, and n its
 * information. Each step applies L = [a h; b 1]. */
static void weigh_locally(jf_excerpt *near) {
    innovation found[JF_EXCERPT_SIZE];
    plain_fit plain = {.count = near->count};
    filter(near, found, &plain);
    double r0[SPLINES] = {0};
    double r1[SPLINES] = {0};
    double n00[SPLINES] = {0};
    double n01[SPLINES] = {0};
    double n11[SPLINES] = {0};
    settle(&plain, &near->local);
    for (size_t k = near->count - 1; k > 0; k--) {
        const double h = near->width[k];
        for (size_t s = 0; s < SPLINES; s++) {
            const double a = 1 - found[k].level_gain[s];
            const double b = -found[k].slope_gain[s];
            const double score = found[k].surprise[s] + a * r0[s] + b * r1[s];
            const double upper = a * n00[s] + b * n01[s];
            const double lower = a * n01[s] + b * n11[s];
            r1[s] += h * r0[s];
            r0[s] = score;
            n11[s] += h * (2 * n01[s] + h * n00[s]);
            n01[s] = h * upper + lower;
            n00[s] = found[k].precision[s] + a * upper + b * lower;
        }
        record(&plain, r0, n00, k - 1, &near->local);
    }
}

/* A sample's B-splines and then its y, each less its mean, since the level is unknown. */
enum { COLUMNS = COEFFICIENTS + 1 };
typedef double design_row[COLUMNS];

static void fill_design(const jf_excerpt *near, design_row *rows) {
    design_row mean = {0};
    double position = 0;
    for (size_t k = 0; k < near->count; k++) {
        double basis[4];
        const size_t first =
            jf_uniform_basis(position * BROAD_PIECES / (double)(near->count - 1), basis);
        for (size_t c = 0; c < COEFFICIENTS; c++)
            rows[k][c] = c - first < 4 ? basis[c - first] : 0;
        position += near->width[k];
        rows[k][COEFFICIENTS] = near->y[k];
        for (size_t c = 0; c < COLUMNS; c++)
            mean[c] += rows[k][c];
    }
    for (size_t c = 0; c < COLUMNS; c++)
        mean[c] /= (double)near->count;
    for (size_t k = 0; k < near->count; k++)
        for (size_t c = 0; c < COLUMNS; c++)
            rows[k][c] -= mean[c];
}

/* Gaussian elimination of the ridged normal equations of each spline: the multipliers below the
 * diagonal and the pivots on it. The last pivot is what remains of y. */
typedef double elimination[COLUMNS][COLUMNS][SPLINES];

static void eliminate(design_row *rows, elimination done, plain_fit *plain) {
    double gram[COLUMNS][COLUMNS] = {{0}};
    for (size_t k = 0; k < plain->count; k++)
        for (size_t i = 0; i < COLUMNS; i++)
            for (size_t j = 0; j <= i; j++)
                gram[i][j] += rows[k][i] * rows[k][j];
    for (size_t s = 0; s < SPLINES; s++) {
        double determinant = 1;
        for (size_t i = 0; i < COLUMNS; i++) {
            for (size_t j = 0; j <= i; j++) {
                double entry = gram[i][j] + (j == i && i < COEFFICIENTS ? 1 / spread[s] : 0);
                for (size_t c = 0; c < j; c++)
                    entry -= done[i][c][s] * done[j][c][s] * done[c][c][s];
                done[i][j][s] = j < i ? entry / done[j][j][s] : entry;
            }
            determinant *= i < COEFFICIENTS ? done[i][i][s] * spread[s] : 1;
        }
        plain->squares[s] = done[COEFFICIENTS][COEFFICIENTS][s];
        plain->log_scale[s] = -log(determinant) / 2;
    }
}

/* A step is one more column, whose products with the others are their running sums. */
static void weigh_broadly(jf_excerpt *near) {
    design_row rows[JF_EXCERPT_SIZE];
    elimination done;
    plain_fit plain = {.count = near->count};
    fill_design(near, rows);
    eliminate(rows, done, &plain);
    settle(&plain, &near->broad);
    design_row sums = {0};
    for (size_t k = 0; k + 1 < near->count; k++) {
        double rest[COLUMNS][SPLINES];
        double n[SPLINES];
        for (size_t i = 0; i < COLUMNS; i++) {
            sums[i] -= rows[k][i];
            for (size_t s = 0; s < SPLINES; s++) {
                rest[i][s] = sums[i];
                for (size_t c = 0; c < i; c++)
                    rest[i][s] -= done[i][c][s] * rest[c][s];
            }
        }
        for (size_t s = 0; s < SPLINES; s++) {
            n[s] = (double)((k + 1) * (near->count - k - 1)) / (double)near->count;
            for (size_t c = 0; c < COEFFICIENTS; c++)
                n[s] -= rest[c][s] * rest[c][s] / done[c][c][s];
        }
        record(&plain, rest[COEFFICIENTS], n, k, &near->broad);
    }
}

void jf_weigh_steps(jf_excerpt *near) {
    weigh_locally(near);
    weigh_broadly(near);
}
