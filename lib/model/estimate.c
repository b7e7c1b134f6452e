#include "model/estimate.h"

#include "core/lock.h"
#include "core/order.h"
#include "core/status.h"
#include "model/nodes.h"
#include "model/regressors.h"

#include <cblas.h>
#include <string.h>

/* The trend that the smoother fits to one regressor, at the curve's nodes. The twin's events are
 * left with the sizes that the jumps take. */
static void couple(jf_smoother smoother, const jf_nodes *nodes, jf_model *twin, size_t regressor,
                   size_t rank, size_t count, double *taken) {
    const size_t regressor_count = jf_regressors_in(twin);
    smoother.model = twin;
    for (size_t i = 0; i < twin->track->count; i++) {
        double row[JF_MAX_REGRESSORS];
        jf_regressors_at(twin, i, row);
        jf_spend(twin->track, 1 + regressor_count / JF_MAX_CYCLES);
        twin->samples[i].y = row[regressor];
        twin->events[twin->samples[i].slot].push = 0;
    }
    jf_smooth(&smoother);
    const jf_probe *probe = smoother.probes;
    for (size_t k = 0; k < nodes->count; k++) {
        const jf_node *node = &nodes->each[k];
        const bool ends_piece = k + 1 < nodes->count && node[1].x == node->x;
        while (probe + 1 < smoother.probes + smoother.probe_count &&
               (ends_piece ? jf_x(twin, probe[1].sample) < node->x
                           : jf_x(twin, probe->sample) < node->x))
            probe++;
        const jf_node part = jf_node_from(twin, probe, node->x);
        taken[2 * (k * count + rank)] = part.value;
        taken[2 * (k * count + rank) + 1] = part.slope;
    }
}

/* The slowest waves, which the trend and the jumps can stand in for. */
static size_t list_coupled(const jf_cycles *cycles, size_t *coupled) {
    size_t next[JF_MAX_CYCLES] = {0};
    size_t count = 0;
    for (; count < jf_min_size(JF_MOST_COUPLED, jf_wave_count(cycles)); count += 2) {
        size_t best = 0;
        double longest = 0;
        for (size_t c = 0, first = 0; c < cycles->count;
             first += 2 * cycles->each[c++].harmonic_count) {
            const jf_cycle *cycle = &cycles->each[c];
            if (next[c] < cycle->harmonic_count &&
                cycle->period / cycle->harmonics[next[c]] > longest) {
                longest = cycle->period / cycle->harmonics[next[c]];
                coupled[count] = first + 2 * next[best = c];
            }
        }
        coupled[count + 1] = coupled[count] + 1;
        next[best]++;
    }
    return count;
}

/* A size that takes t of the regressors gains the variance |U^-T t|^2. */
static void widen_sizes(const jf_estimate *estimate, size_t regressors, const double *sizes_taken,
                        const jf_nodes *nodes) {
    jf_blas_begin();
    for (size_t jump = 0; jump < nodes->jump_count; jump++) {
        double t[JF_MAX_REGRESSORS];
        memset(t, 0, regressors * sizeof *t);
        for (size_t k = 0; k < estimate->coupled_count; k++)
            t[estimate->coupled[k]] = sizes_taken[k * nodes->jump_count + jump];
        cblas_dtpsv(CblasColMajor, CblasUpper, CblasTrans, CblasNonUnit, (int)regressors,
                    estimate->factor, t, 1);
        nodes->size_variances[jump] += cblas_ddot((int)regressors, t, 1, t, 1);
    }
    jf_blas_end();
}

static jumpfit_status add_regressors(jf_smoother *smoother, const jf_nodes *nodes, jf_pool *pool,
                                     jf_estimate *estimate) {
    const jf_model *model = smoother->model;
    const jf_track *track = model->track;
    const size_t regressors = jf_regressors_in(model);
    const size_t most = JF_MOST_COUPLED + track->covariate_count;
    jf_model twin = {0};
    size_t *coupled = JF_NEW(pool, size_t, most);
    double *factor = JF_NEW(pool, double, regressors *(regressors + 1) / 2);
    double *taken = JF_NEW(pool, double, nodes->count * 2 * most);
    double *sizes_taken = JF_NEW(pool, double, nodes->jump_count *most);
    JF_TRY(jf_copy_model(model, pool, &twin));
    JF_TRY(jf_factor_regressors(smoother, factor));
    size_t count = list_coupled(&model->cycles, coupled);
    for (size_t k = regressors - track->covariate_count; k < regressors; k++)
        coupled[count++] = k;
    for (size_t k = 0, entry = 0; k < count; k++) {
        couple(*smoother, nodes, &twin, coupled[k], k, count, taken);
        for (size_t i = 0; i < track->count; i++)
            if (jf_event_at(&twin, i)->pinned)
                sizes_taken[entry++] = jf_event_at(&twin, i)->size;
    }
    estimate->cycles = &model->cycles;
    estimate->wave_coefficients = model->waves;
    estimate->effect_count = track->covariate_count;
    estimate->effects = model->effects;
    estimate->covariate_means = track->covariate_means;
    estimate->covariate_scales = track->covariate_scales;
    estimate->factor = factor;
    estimate->coupled_count = count;
    estimate->coupled = coupled;
    estimate->taken = taken;
    widen_sizes(estimate, regressors, sizes_taken, nodes);
    return JUMPFIT_OK;
}

/* The curve is the mean of both modes, whose shares are known only as well as a count tells. */
static void add_second_mode(const jf_smoother *smoother, const jf_nodes *nodes) {
    const jf_model *model = smoother->model;
    const double share = model->second_share;
    const double variance = model->second_mode * model->second_mode * share * (1 - share) /
                            (model->variance * jf_max(smoother->sums.observed, 1));
    for (size_t k = 0; share > 0 && k < nodes->count; k++) {
        nodes->each[k].value += model->second_mode * share;
        nodes->each[k].variance += variance;
    }
}

static void add_decays(const jf_model *model, const jf_nodes *nodes) {
    const jf_track *track = model->track;
    const double unit = track->y_unit * track->y_unit * model->variance;
    jf_passing before = {0};
    for (size_t k = 0, jump = 0; track->decays.count > 0 && k < nodes->count; k++) {
        jf_node *node = &nodes->each[k];
        const bool is_left = k + 1 < nodes->count && node[1].x == node->x;
        const jf_passing passing = jf_passing_at(&track->decays, node->x, !is_left);
        node->value += passing.value / track->y_unit;
        node->slope += passing.slope * track->x_unit / track->y_unit;
        node->variance += passing.variance / unit;
        if (node->jump) {
            nodes->sizes[jump] += (passing.value - before.value) / track->y_unit;
            nodes->size_variances[jump++] += jf_max(passing.variance - before.variance, 0) / unit;
        }
        before = passing;
    }
}

/* A curve has its cycles everywhere, so in an outage between two jumps its trend cancels them. */
static void cancel_cycles(const jf_model *model, const jf_nodes *nodes) {
    const jf_track *track = model->track;
    bool out = false;
    for (size_t k = 0, i = 0, jump = 0; k < nodes->count; k++) {
        jf_node *node = &nodes->each[k];
        const bool was_out = out;
        if (k == 0 || node->jump) {
            size_t inside = model->samples[i].out;
            const size_t first = i;
            while (++i < track->count && !jf_event_at(model, i)->pinned)
                inside += model->samples[i].out;
            out = 2 * inside > i - first;
        }
        const double cycles =
            out || was_out ? jf_cycles_at(&model->cycles, model->waves, node->x, 0) : 0;
        if (out) {
            node->value -= cycles;
            node->slope -= jf_cycles_at(&model->cycles, model->waves, node->x, 1) * track->x_unit;
        }
        if (node->jump)
            nodes->sizes[jump++] -= cycles * (out - was_out);
    }
}

/* The variance is an estimate, and the more so where the noise has colour. */
static double widened_noise(const jf_smoother *smoother) {
    const jf_model *model = smoother->model;
    const double freedom = jf_max(
        smoother->sums.observed - (double)(model->slots + model->track->covariate_count) - 1, 2);
    const double doubt = (model->track->known_variance == 0) +
                         JF_COLOUR_DOUBT * (model->dynamics.colour != JF_WHITE);
    return sqrt(model->variance) * jf_student_widening(jf_max(freedom / doubt, 2));
}

jumpfit_status jf_estimate_curve(jf_smoother *smoother, const double *locations, jf_pool *scratch,
                                 jf_pool *pool, jf_curve *curve) {
    static const int degrees[] = {[JUMPFIT_TREND_SMOOTH] = 3,
                                  [JUMPFIT_TREND_LINEAR] = 1,
                                  [JUMPFIT_TREND_FLAT] = 0,
                                  [JUMPFIT_TREND_COMMON_SLOPE] = 1};
    const jf_model *model = smoother->model;
    const jf_track *track = model->track;
    jf_nodes nodes;
    JF_TRY(jf_place_nodes(smoother, locations, scratch, &nodes));
    jf_spend(track, track->count);
    add_second_mode(smoother, &nodes);
    jf_share_levels(model, &nodes);
    add_decays(model, &nodes);
    if (model->cycles.count > 0 && track->trend == JUMPFIT_TREND_SMOOTH)
        cancel_cycles(model, &nodes);
    jf_estimate estimate = {.nodes = nodes.each,
                            .node_count = nodes.count,
                            .degree = degrees[track->trend],
                            .unit = track->x_unit,
                            .y_center = track->series->y_center,
                            .y_scale = track->series->y_scale * track->y_unit,
                            .noise = widened_noise(smoother),
                            .sizes = nodes.sizes,
                            .size_errors = nodes.size_variances};
    if (jf_regressors_in(model) > 0)
        JF_TRY(add_regressors(smoother, &nodes, scratch, &estimate));
    for (size_t k = 0; k < nodes.jump_count; k++)
        nodes.size_variances[k] = estimate.noise * sqrt(nodes.size_variances[k]);
    return jf_curve_build(&estimate, pool, curve);
}
