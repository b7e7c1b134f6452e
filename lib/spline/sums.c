#include "spline/mesh.h"

#include <math.h>
#include <string.h>

/* The latest sample that was used. */
typedef struct predecessor {
    size_t sample;
    double root; /* of its precision; 0 before the first sample */
    double season[JF_MAX_COLUMNS];
} predecessor;

/* Whitening takes own * (this equation) - earlier * (its predecessor's). */
typedef struct whitening {
    double own, earlier;
} whitening;

static inline whitening whiten(const jf_problem *problem, size_t sample, double root,
                               const predecessor *before, double usual_gain) {
    double correlation = problem->correlation;
    if (correlation == 0 || before->root == 0 || problem->x[sample] == problem->x[before->sample])
        return (whitening){root, 0};
    double gain = usual_gain;
    if (sample > before->sample + 1) {
        correlation = pow(correlation, (double)(sample - before->sample));
        gain = 1 / sqrt(1 - correlation * correlation);
    }
    return (whitening){gain * root, gain * correlation * before->root};
}

static void add_season(const jf_problem *problem, size_t sample, whitening mix,
                       const jf_vector row, double y, predecessor *before, jf_vector *sides,
                       double *products) {
    const size_t columns = 1 + 2 * problem->harmonics;
    double plain[JF_MAX_COLUMNS];
    double white[JF_MAX_COLUMNS];
    jf_season_basis((problem->x[sample] - problem->x[0]) / problem->period, problem->harmonics,
                    plain + 1);
    for (size_t c = 1; c < columns; c++) {
        white[c] = mix.own * plain[c] - mix.earlier * before->season[c];
        before->season[c] = plain[c];
        products[c] += y * white[c];
        for (int i = 0; i < JF_UNKNOWNS; i++)
            sides[c][i] += row[i] * white[c];
    }
    for (size_t c = 1; c < columns; c++)
        for (size_t d = c; d < columns; d++)
            products[c * columns + d] += white[c] * white[d];
}

static void sum_interval(const jf_problem *problem, size_t begin, size_t end, size_t k,
                         predecessor *before, jf_mesh *mesh) {
    jf_interval *interval = &mesh->intervals[k];
    jf_vector *sides = mesh->sides + k * mesh->columns;
    const double left = interval->start.location;
    const double base = interval->base;
    const double per_unit = 1 / problem->unit;
    const double usual_gain = 1 / sqrt(1 - problem->correlation * problem->correlation);
    jf_matrix normal = {{0}};
    jf_vector side = {0};
    double square = 0;
    jf_vector earlier = {[JF_EARLIER] = 1};
    double earlier_y = 0;
    for (size_t sample = begin; sample < end; sample++) {
        const double root = sqrt(jf_problem_precision(problem, sample));
        if (root == 0)
            continue;
        const double t = (problem->x[sample] - left) * per_unit;
        const jf_vector plain = {1, t, t * t, t * t * t, 0};
        const whitening mix = whiten(problem, sample, root, before, usual_gain);
        const double y = mix.own * (problem->y[sample] - base) - mix.earlier * earlier_y;
        jf_vector row;
        for (int i = 0; i < JF_UNKNOWNS; i++) {
            row[i] = mix.own * plain[i] - mix.earlier * earlier[i];
            earlier[i] = plain[i];
        }
        for (int i = 0; i < JF_UNKNOWNS; i++) {
            for (int j = i; j < JF_UNKNOWNS; j++)
                normal[i][j] += row[i] * row[j];
            side[i] += row[i] * y;
        }
        square += y * y;
        if (problem->harmonics > 0)
            add_season(problem, sample, mix, row, y, before, sides, mesh->products);
        earlier_y = problem->y[sample] - base;
        before->sample = sample;
        before->root = root;
        mesh->samples++;
    }
    interval->last = earlier[JF_SLOPE];
    memcpy(interval->normal, normal, sizeof normal);
    memcpy(sides[0], side, sizeof side);
    mesh->products[0] += square;
}

/* An interval without samples takes the base of a neighbour in its own piece. */
static void choose_base(const jf_problem *problem, size_t begin, size_t end,
                        jf_interval *interval) {
    size_t sample = end;
    while (sample > begin && jf_problem_precision(problem, sample - 1) == 0)
        sample--;
    interval->has_samples = sample > begin;
    if (interval->has_samples) {
        interval->base = problem->y[sample - 1];
    } else if (interval->start.level) {
        while (sample + 1 < problem->count && jf_problem_precision(problem, sample) == 0)
            sample++;
        interval->base = problem->y[sample];
    } else {
        interval->base = interval[-1].base;
    }
}

jumpfit_status jf_mesh_sum(const jf_problem *problem, jf_mesh *mesh) {
    mesh->columns = 1 + 2 * problem->harmonics;
    mesh->sides = JF_NEW(&mesh->pool, jf_vector, mesh->count * mesh->columns);
    mesh->products = JF_NEW(&mesh->pool, double, mesh->columns * mesh->columns);
    if (!mesh->sides || !mesh->products)
        return JF_OUT_OF_MEMORY;
    predecessor before = {0};
    size_t end = 0;
    for (size_t k = 0; k < mesh->count; k++) {
        const size_t begin = end;
        const double right = k + 1 < mesh->count ? jf_mesh_knot(mesh, k + 1) : INFINITY;
        while (end < problem->count && problem->x[end] < right)
            end++;
        choose_base(problem, begin, end, &mesh->intervals[k]);
        sum_interval(problem, begin, end, k, &before, mesh);
    }
    return JUMPFIT_OK;
}
