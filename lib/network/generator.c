#include "network/generator.h"

#include "core/order.h"
#include "core/status.h"
#include "network/generator_odds.h"
#include "spline/basis.h"

#include <jumpfit/detection.h>
#include <jumpfit/training.h>
#include <math.h>
#include <stdbool.h>

enum { PAPER_COUNT = 40, SPLINE_COEFFICIENTS = JF_MOST_CURVES };

/* What the paper draws besides the spline's coefficients and the noise. */
typedef struct paper_draw {
    double spacing;          /* of the knots */
    double earliest, latest; /* position of the jump */
    double slope;            /* its magnitude */
} paper_draw;

static bool chance(jf_random *random, double probability) {
    return jf_random_uniform(random, 0, 1) < probability;
}

static double random_sign(jf_random *random) { return chance(random, 0.5) ? -1 : 1; }

static double log_uniform(jf_random *random, double low, double high) {
    return exp(jf_random_uniform(random, log(low), log(high)));
}

static double exponential(jf_random *random) { return -log(jf_random_uniform(random, 1, 0)); }

/* Sorted uniform draws are the scaled partial sums of exponential ones. */
static void draw_uniform_x(jf_random *random, jf_signal *signal) {
    double total = 0;
    for (size_t i = 0; i < signal->count; i++) {
        total += exponential(random) + 1e-7; /* no ties, at any length */
        signal->x[i] = total;
    }
    total += exponential(random);
    for (size_t i = 0; i < signal->count; i++)
        signal->x[i] /= total;
}

/* A cubic spline on [0, 1] with coefficients within 2; returns the spacing of its knots. */
static double draw_spline(jf_random *random, jf_signal *signal) {
    const double spacing = jf_random_uniform(random, 0.3, 0.5);
    double coefficients[SPLINE_COEFFICIENTS];
    for (size_t k = 0; k < SPLINE_COEFFICIENTS; k++)
        coefficients[k] = jf_random_uniform(random, -2, 2);
    for (size_t i = 0; i < signal->count; i++) {
        double basis[4];
        const size_t first = jf_uniform_basis(signal->x[i] / spacing, basis);
        signal->y[i] = 0;
        for (size_t k = 0; k < 4; k++)
            signal->y[i] += coefficients[first + k] * basis[k];
    }
    return spacing;
}

static void add_noise(jf_random *random, double noise, jf_signal *signal) {
    for (size_t i = 0; i < signal->count; i++)
        signal->y[i] += noise * jf_random_normal(random);
}

/* Equation 7 of the paper: the spline plus a + b (x - position) left of the position. */
static paper_draw draw_paper_signal(jf_random *random, double height, double noise,
                                    jf_signal *signal) {
    const double margin = 1 / (double)jf_max_size(signal->count, 16);
    paper_draw drawn = {.earliest = 6 * margin, .latest = 1 - 5 * margin};
    double position;
    size_t left;
    do {
        draw_uniform_x(random, signal);
        position = jf_random_uniform(random, drawn.earliest, drawn.latest);
        left = jf_count_below(signal->x, signal->count, position);
    } while (left == 0 || left == signal->count);
    signal->gap = left - 1;
    drawn.spacing = draw_spline(random, signal);
    const double step = random_sign(random) * height;
    drawn.slope = jf_random_uniform(random, 0.4, 2);
    const double slope = random_sign(random) * drawn.slope;
    for (size_t i = 0; i < left; i++)
        signal->y[i] += step + slope * (signal->x[i] - position);
    add_noise(random, noise, signal);
    return drawn;
}

/* Even, even with holes, uniform, or crowded towards one end; always within [0, 1]. */
static void draw_any_x(jf_random *random, jf_signal *signal) {
    const double kind = jf_random_uniform(random, 0, 1);
    if (kind < 0.25) {
        draw_uniform_x(random, signal);
        return;
    }
    const double holes = kind < 0.37 ? 0.1 : 0;
    const double growth = kind > 0.85 ? jf_random_uniform(random, -12, 12) : 0;
    double total = 0;
    for (size_t i = 0; i < signal->count; i++) {
        signal->x[i] = total;
        total += exp(growth * (double)i / (double)signal->count) *
                 (chance(random, holes) ? floor(log_uniform(random, 2, 20)) : 1);
    }
    for (size_t i = 0; i < signal->count; i++)
        signal->x[i] /= total;
}

enum { SPLINE, WAVE, GROWTH, FRONT, BUMP, CORNER, SHAPES };

static double shape_at(size_t shape, double t) {
    switch (shape) {
    case WAVE:
        return sin(2 * t);
    case GROWTH:
        return exp(jf_min(t, 30) / 2);
    case FRONT:
        return tanh(t);
    case BUMP:
        return exp(-t * t);
    default:
        return fabs(t);
    }
}

/* A curve whose largest change across a gap is 1; across the jump's own it may be up to 4. */
static void draw_any_curve(jf_random *random, jf_signal *signal) {
    const size_t shape = chance(random, 0.2) ? SPLINE : jf_random_index(random, SHAPES);
    const double centre = jf_random_uniform(random, 0, 1);
    double rate = log_uniform(random, 0.5, (double)signal->count / 2);
    rate *= random_sign(random);
    if (shape == SPLINE)
        draw_spline(random, signal);
    for (size_t i = 0; shape != SPLINE && i < signal->count; i++)
        signal->y[i] = shape_at(shape, rate * (signal->x[i] - centre));
    double steepest = 1e-9;
    for (size_t gap = 0; gap + 1 < signal->count; gap++) {
        const double change = fabs(signal->y[gap + 1] - signal->y[gap]);
        steepest = jf_max(gap == signal->gap ? change / 4 : change, steepest);
    }
    for (size_t i = 0; i < signal->count; i++)
        signal->y[i] /= steepest;
}

/* Wide gaps are likelier than narrow ones. Leaves that prior in the odds. */
static void draw_any_gap(jf_random *random, double at_an_end, jf_signal *signal) {
    const size_t gaps = signal->count - 1;
    const double *x = signal->x;
    double left = jf_random_uniform(random, 0, 1);
    for (size_t gap = 0; gap < gaps; gap++) {
        const double share = (x[gap + 1] - x[gap]) / (x[gaps] - x[0]);
        signal->odds[gap] = (1 - at_an_end) * (0.7 * share + 0.3 / (double)gaps) +
                            (gap == 0 || gap + 1 == gaps ? at_an_end / 2 : 0);
        if (left >= 0)
            signal->gap = gap;
        left -= signal->odds[gap];
    }
}

/* Makes y a step of height 1 with noise, at an unknown level. */
static void draw_noisy_step(jf_random *random, double noise, jf_signal *signal) {
    jf_recipe recipe = {.curve_count = 1, .spread = 100, .height = 1, .noise = noise};
    const double step = random_sign(random);
    for (size_t i = 0; i < signal->count; i++) {
        signal->y[i] = i > signal->gap ? step : 0;
        recipe.curves[0][i] = 1;
    }
    add_noise(random, noise, signal);
    jf_update_odds(&recipe, signal);
}

/* What the paper's task leaves out: other lengths, spacings and curves, jumps at the ends, jumps
 * far above the noise or barely above it, and outliers. The jump's height is 1. */
static void draw_varied_signal(jf_random *random, jf_signal *signal) {
    signal->count = (size_t)log_uniform(random, chance(random, 0.2) ? 4 : 8, JF_LONGEST_DRAW);
    draw_any_x(random, signal);
    const bool clean = chance(random, 0.7);
    draw_any_gap(random, clean ? 0.2 : 0.02, signal);
    double curve[JF_LONGEST_DRAW] = {0};
    draw_any_curve(random, &(jf_signal){signal->x, curve, signal->count, signal->gap, NULL});
    double noise = clean ? log_uniform(random, 1e-3, 0.05) : log_uniform(random, 0.1, 0.55);
    double steepest = clean ? jf_random_uniform(random, 0, 0.45) : log_uniform(random, 0.003, 0.5);
    if (clean && chance(random, 0.5))
        noise = 0;
    if (clean && chance(random, 0.05))
        steepest = 0;
    draw_noisy_step(random, noise, signal);
    for (size_t i = 0; i < signal->count; i++)
        signal->y[i] += steepest * curve[i];
    if (!clean && signal->count > 16 && chance(random, 0.15)) {
        const size_t outlier = jf_random_index(random, signal->count);
        signal->y[outlier] += jf_random_normal(random);
    }
}

/* The noise is up to a third of the jump, and most often near that, where the mistakes are. */
static void draw_paper_training_signal(jf_random *random, jf_signal *signal) {
    const double height = jf_random_uniform(random, 0.2, 2.5);
    const double share = jf_min(jf_max(jf_random_uniform(random, -0.08, 0.45), 0), 1.0 / 3);
    signal->count = PAPER_COUNT;
    const paper_draw drawn = draw_paper_signal(random, height, share * height, signal);
    jf_recipe recipe = {.curve_count = SPLINE_COEFFICIENTS,
                        .spread = 2 / sqrt(3), /* that of the uniform coefficients */
                        .height = height,
                        .slope = drawn.slope,
                        .noise = share * height};
    const double *x = signal->x;
    for (size_t i = 0; i < PAPER_COUNT; i++) {
        double basis[4];
        const size_t first = jf_uniform_basis(x[i] / drawn.spacing, basis);
        for (size_t k = 0; k < 4; k++)
            recipe.curves[first + k][i] = basis[k];
    }
    for (size_t gap = 0; gap + 1 < PAPER_COUNT; gap++)
        signal->odds[gap] = jf_min(x[gap + 1], drawn.latest) - jf_max(x[gap], drawn.earliest);
    jf_update_odds(&recipe, signal);
}

void jf_draw_training_signal(jf_random *random, jf_signal *signal) {
    if (chance(random, 0.75))
        draw_paper_training_signal(random, signal);
    else
        draw_varied_signal(random, signal);
}

jumpfit_status jumpfit_generate_signal(uint64_t seed, size_t count, double height, double noise,
                                       double *x, double *y, size_t *index) {
    JF_REQUIRE(x);
    JF_REQUIRE(y);
    JF_REQUIRE(index);
    if (count < JUMPFIT_MIN_SAMPLES || count > JUMPFIT_MAX_SAMPLES)
        return JF_FAIL(count > JUMPFIT_MAX_SAMPLES ? JUMPFIT_ERROR_LIMIT : JUMPFIT_ERROR_ARGUMENT,
                       "count is %zu; it must be from %d to the limit of %d", count,
                       JUMPFIT_MIN_SAMPLES, JUMPFIT_MAX_SAMPLES);
    const double largest = JUMPFIT_MAX_MAGNITUDE / 100;
    if (!(height >= 0 && height <= largest && noise >= 0 && noise <= largest))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                       "height is %g and noise is %g; each must be from 0 to %g", height, noise,
                       largest);
    jf_random random = jf_random_stream(seed, UINT64_MAX); /* a stream that training never uses */
    jf_signal signal = {.count = count};
    signal.x = x;
    signal.y = y;
    draw_paper_signal(&random, height, noise, &signal);
    *index = signal.gap;
    return JUMPFIT_OK;
}
