#include "network/generator_odds.h"

#include "core/order.h"
#include "nn/activation.h"

#include <math.h>

enum { SIGNS = 4 }; /* of the height and of the slope */

static double dot(const double *a, const double *b, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += a[i] * b[i];
    return total;
}

/* Gram-Schmidt on the curves, with the prior of their coefficients as extra rows. */
static void orthonormalize(jf_recipe *recipe, size_t count) {
    const size_t rows = count + recipe->curve_count;
    for (size_t k = 0; k < recipe->curve_count; k++) {
        double *curve = recipe->curves[k];
        for (size_t j = 0; j < recipe->curve_count; j++)
            curve[count + j] = j == k ? recipe->noise / recipe->spread : 0;
        for (size_t j = 0; j < k; j++) {
            const double overlap = dot(curve, recipe->curves[j], rows);
            for (size_t i = 0; i < rows; i++)
                curve[i] -= overlap * recipe->curves[j][i];
        }
        const double norm = sqrt(dot(curve, curve, rows));
        for (size_t i = 0; i < rows; i++)
            curve[i] /= norm;
    }
}

static double log_likelihood(const jf_recipe *recipe, const jf_signal *signal, size_t gap,
                             size_t signs) {
    const double step = signs % 2 ? -recipe->height : recipe->height;
    const double slope = signs / 2 ? -recipe->slope : recipe->slope;
    const double middle = (signal->x[gap] + signal->x[gap + 1]) / 2;
    double rest[JF_LONGEST_DRAW];
    for (size_t i = 0; i < signal->count; i++)
        rest[i] = signal->y[i] - (i <= gap ? step + slope * (signal->x[i] - middle) : 0);
    double squares = dot(rest, rest, signal->count);
    for (size_t k = 0; k < recipe->curve_count; k++) {
        const double explained = dot(rest, recipe->curves[k], signal->count);
        squares -= explained * explained;
    }
    return -squares / (2 * recipe->noise * recipe->noise);
}

void jf_update_odds(jf_recipe *recipe, const jf_signal *signal) {
    const size_t gaps = signal->count - 1;
    recipe->noise = jf_max(recipe->noise, recipe->height / 20); /* as good as none */
    orthonormalize(recipe, signal->count);
    const size_t signs = recipe->slope == 0 ? SIGNS / 2 : SIGNS;
    double joint[JF_LONGEST_DRAW * SIGNS];
    for (size_t k = 0; k < gaps * signs; k++) {
        const double prior = signal->odds[k / signs];
        joint[k] = prior > 0 ? log(prior) + log_likelihood(recipe, signal, k / signs, k % signs)
                             : -INFINITY;
    }
    jf_softmax(joint, gaps * signs);
    for (size_t gap = 0; gap < gaps; gap++) {
        signal->odds[gap] = 0;
        for (size_t k = 0; k < signs; k++)
            signal->odds[gap] += joint[gap * signs + k];
    }
}
