#include "model/estimate.h"

#include "core/order.h"
#include "core/status.h"
#include "model/nodes.h"
#include "model/tuning.h"
#include "model/waves.h"

/* The trend that the smoother fits to one wave, at the curve's nodes. The twin's events are left
 * with the sizes that the jumps take. */
static void couple(jf_smoother smoother, const jf_nodes *nodes, jf_model *twin, size_t wave,
                   size_t rank, size_t count, double *taken) {
    smoother.model = twin;
    for (size_t i = 0; i < twin->track->count; i++) {
        double waves[JF_MAX_WAVES];
        jf_waves_at(&twin->cycles, jf_x(twin, i), waves);
        twin->samples[i].y = waves[wave];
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

static jumpfit_status add_cycles(jf_smoother *smoother, const jf_nodes *nodes, jf_pool *pool,
                                 jf_estimate *estimate) {
    const jf_model *model = smoother->model;
    const size_t waves = jf_wave_count(&model->cycles);
    jf_model twin = {0};
    size_t *coupled = JF_NEW(pool, size_t, JF_MOST_COUPLED);
    double *factor = JF_NEW(pool, double, waves *(waves + 1) / 2);
    double *taken = JF_NEW(pool, double, nodes->count * 2 * JF_MOST_COUPLED);
    JF_TRY(jf_copy_model(model, pool, &twin));
    JF_TRY(jf_factor_waves(smoother, factor));
    const size_t count = list_coupled(&model->cycles, coupled);
    for (size_t k = 0; k < count; k++) {
        const size_t wave = coupled[k];
        couple(*smoother, nodes, &twin, wave, k, count, taken);
        const double precision = pow(factor[wave * (wave + 3) / 2], 2);
        for (size_t i = 0, jump = 0; i < model->track->count; i++)
            if (jf_event_at(&twin, i)->pinned)
                nodes->size_variances[jump++] += pow(jf_event_at(&twin, i)->size, 2) / precision;
    }
    estimate->cycles = &model->cycles;
    estimate->wave_coefficients = model->waves;
    estimate->wave_factor = factor;
    estimate->coupled_count = count;
    estimate->coupled = coupled;
    estimate->taken = taken;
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

/* The variance is an estimate, and the more so where the noise has colour. */
static double widened_noise(const jf_smoother *smoother) {
    const jf_model *model = smoother->model;
    const double freedom = jf_max(smoother->sums.observed - (double)model->slots - 1, 2);
    const double doubt = (model->track->known_variance == 0) +
                         JF_COLOUR_DOUBT * (model->dynamics.colour != JF_WHITE);
    return sqrt(model->variance) * jf_student_widening(jf_max(freedom / doubt, 2));
}

jumpfit_status jf_estimate_curve(jf_smoother *smoother, const double *locations, jf_pool *scratch,
                                 jf_pool *pool, jf_curve *curve) {
    static const int degrees[] = {
        [JUMPFIT_TREND_SMOOTH] = 3, [JUMPFIT_TREND_LINEAR] = 1, [JUMPFIT_TREND_FLAT] = 0};
    const jf_model *model = smoother->model;
    const jf_track *track = model->track;
    jf_nodes nodes;
    JF_TRY(jf_place_nodes(smoother, locations, scratch, &nodes));
    add_second_mode(smoother, &nodes);
    jf_estimate estimate = {.nodes = nodes.each,
                            .node_count = nodes.count,
                            .degree = degrees[track->trend],
                            .unit = track->x_unit,
                            .y_center = track->series->y_center,
                            .y_scale = track->series->y_scale * track->y_unit,
                            .noise = widened_noise(smoother),
                            .sizes = nodes.sizes,
                            .size_errors = nodes.size_variances};
    if (jf_wave_count(&model->cycles) > 0)
        JF_TRY(add_cycles(smoother, &nodes, scratch, &estimate));
    for (size_t k = 0; k < nodes.jump_count; k++)
        nodes.size_variances[k] = estimate.noise * sqrt(nodes.size_variances[k]);
    return jf_curve_build(&estimate, pool, curve);
}
