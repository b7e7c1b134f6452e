#include "core/order.h"
#include "spline/mesh.h"

#include <math.h>
#include <stdint.h>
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

/* The correlation of two samples, and what whitening makes of it. */
typedef struct linkage {
    double correlation;
    double gain;         /* 1 / sqrt(1 - correlation^2) */
    double log_variance; /* log(1 - correlation^2) */
} linkage;

static linkage linkage_for(double correlation) {
    const double variance = 1 - correlation * correlation;
    return (linkage){correlation, 1 / sqrt(variance), log(variance)};
}

static inline whitening whiten(const jf_problem *problem, size_t sample, double root,
                               const predecessor *before, linkage link, jf_mesh *mesh) {
    if (link.correlation == 0 || before->root == 0 ||
        problem->x[sample] == problem->x[before->sample])
        return (whitening){root, 0};
    if (sample > before->sample + 1)
        link = linkage_for(pow(link.correlation, (double)(sample - before->sample)));
    mesh->log_det += link.log_variance;
    return (whitening){link.gain * root, link.gain * link.correlation * before->root};
}

static void add_season(const jf_problem *problem, size_t sample, whitening mix, const jf_vector row,
                       double y, predecessor *before, jf_vector *sides, double *products) {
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

static void sum_whitened(const jf_problem *problem, size_t begin, size_t end, size_t k,
                         linkage neighbours, predecessor *before, jf_mesh *mesh) {
    jf_interval *interval = &mesh->intervals[k];
    jf_vector *sides = mesh->sides + k * mesh->columns;
    const double left = interval->start.location;
    const double base = interval->base;
    const double per_unit = 1 / problem->unit;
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
        const whitening mix = whiten(problem, sample, root, before, neighbours, mesh);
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
    memcpy(interval->normal, normal, sizeof normal);
    memcpy(sides[0], side, sizeof side);
    mesh->products[0] += square;
}

typedef double pair __attribute__((vector_size(2 * sizeof(double))));
typedef int64_t pair_count __attribute__((vector_size(sizeof(pair))));

/* Without correlation or season the sums are plain moments of t, which take a fifth of the time. */
static void sum_moments(const jf_problem *problem, size_t begin, size_t end, size_t k,
                        jf_mesh *mesh) {
    jf_interval *interval = &mesh->intervals[k];
    const double per_unit = 1 / problem->unit;
    pair moments[2 * JF_TERMS - 1] = {{0}};
    pair side[JF_TERMS] = {{0}};
    pair square = {0};
    pair_count used = {0};
    for (size_t i = begin; i < end; i += 2) {
        const size_t j = jf_min_size(i + 1, end - 1);
        const pair t = ((pair){problem->x[i], problem->x[j]} - interval->start.location) * per_unit;
        const pair y = (pair){problem->y[i], problem->y[j]} - interval->base;
        pair term = {jf_problem_precision(problem, i),
                     j > i ? jf_problem_precision(problem, j) : 0};
        used -= term > 0;
        square += term * y * y;
        for (int power = 0; power < 2 * JF_TERMS - 1; power++) {
            moments[power] += term;
            if (power < JF_TERMS)
                side[power] += term * y;
            term *= t;
        }
    }
    for (int i = 0; i < JF_TERMS; i++) {
        for (int j = i; j < JF_TERMS; j++)
            interval->normal[i][j] = moments[i + j][0] + moments[i + j][1];
        mesh->sides[k][i] = side[i][0] + side[i][1];
    }
    mesh->products[0] += square[0] + square[1];
    mesh->samples += (size_t)(used[0] + used[1]);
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
        interval->last = (problem->x[sample - 1] - interval->start.location) * (1 / problem->unit);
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
    const linkage neighbours = linkage_for(problem->correlation);
    predecessor before = {0};
    size_t end = 0;
    for (size_t k = 0; k < mesh->count; k++) {
        const size_t begin = end;
        end = k + 1 < mesh->count ? jf_first_reaching(problem, begin, jf_mesh_knot(mesh, k + 1))
                                  : problem->count;
        choose_base(problem, begin, end, &mesh->intervals[k]);
        if (problem->correlation == 0 && problem->harmonics == 0)
            sum_moments(problem, begin, end, k, mesh);
        else
            sum_whitened(problem, begin, end, k, neighbours, &before, mesh);
    }
    return JUMPFIT_OK;
}
