#include "scan/coarse/refine.h"

#include "scan/edges.h"
#include "scan/window.h"

#include <float.h>

double jf_reach_in_use(const jf_model *model) {
    const jf_track *track = model->track;
    const double imposed = jf_option(track->options, JUMPFIT_OPTION_SMOOTHING, INFINITY);
    /* Ties put more samples in a gap, and the trend then needs fewer gaps. */
    const double density = jf_density(track);
    return density *
           jf_min(jf_reach(model->dynamics.roughness + log10(density)), imposed / track->x_unit);
}

bool jf_fit_cells_to_trend(const jf_search *search, jf_sketch *sketch) {
    const double reach = jf_reach_in_use(&search->model);
    if ((double)sketch->merging.size > reach) {
        sketch->merging.size = (size_t)jf_max(reach / 2, JF_SMALLEST_CELL);
        sketch->refined = true;
    }
    return reach >= JF_SMALLEST_CELL && search->model.dynamics.colour == JF_WHITE;
}

/* A cell's mean lies off a curved trend. That must stay well within the curve's own error. */
bool jf_fit_cells_to_curvature(const jf_errors *self) {
    const jf_model *model = &self->search->model;
    jf_sketch *sketch = self->sketch;
    const double allowed =
        JF_CELL_BIAS *
        sqrt(model->variance / jf_min(jf_reach_in_use(model), (double)sketch->track->length));
    const double size = jf_density(model->track) * sqrt(allowed / (self->sharpest + DBL_MIN));
    if (size < (double)sketch->merging.size) {
        sketch->merging.size = (size_t)jf_max(size / M_SQRT2, JF_SMALLEST_CELL);
        sketch->refined = true;
    }
    return size >= JF_SMALLEST_CELL;
}

/* The row after the gap before a sample. */
static size_t row_at(const jf_model *model, size_t i) {
    return model->track->starts[model->reversed ? model->track->count - i : i];
}

void jf_single_out_events(const jf_model *model, jf_sketch *sketch) {
    for (jf_edge edge = {0}; jf_next_edge(model, &edge);) {
        const size_t play =
            jf_event_at(model, edge.peak)->given ? 0 : jf_play(model, edge.peak, edge.size);
        const size_t begin = jf_samples_away(model, edge.first, play / 2 + 2, -1);
        const size_t end = jf_samples_away(model, edge.last, play / 2 + 2, 1);
        for (size_t i = edge.first; jf_apart(model, begin, end) > end - begin && i <= edge.last;
             i++)
            jf_single_out_jump(sketch, row_at(model, i), edge.size * edge.size / model->variance);
    }
    for (size_t i = 1; i < model->track->count; i++) {
        const jf_sample *sample = &model->samples[i];
        if (sample->coarse && jf_event_at(model, i)->bend > 0)
            jf_single_out(sketch, row_at(model, i), sketch->merging.size, sketch->merging.size);
        const double square = pow((double)jf_span(model, i), 2);
        if (square > 1 && (sample->label == JF_WILD ||
                           model->regimes[sample->regime].bending * square * square > 1))
            jf_single_out(sketch, jf_first(model, i), 0, jf_span(model, i));
    }
}

/* Singles out each run of `width` sums, which is 1 or 2, whose squared score passes `least`. Each
 * is the sum of `size` errors. */
static void single_out_runs(const jf_errors *self, const float *sums, size_t size, size_t width,
                            double least) {
    enum { CHUNK = 64 };
    const size_t length = self->sketch->track->length;
    const size_t count = length / size + 1 - width;
    const float *last = sums + width - 1;
    const float limit =
        (float)(2 * sqrt(least * (double)size / (double)width)); /* of twice their mean */
    for (size_t first = 0; first < count; first += CHUNK) {
        const size_t end = jf_min_size(first + CHUNK, count);
        int any = 0;
        for (size_t k = first; k < end; k++)
            any |= !(fabsf(sums[k] + last[k]) < limit);
        for (size_t k = first; any && k < end; k++)
            if (!(fabsf(sums[k] + last[k]) < limit)) {
                const size_t row =
                    self->search->model.reversed ? length - (k + width) * size : k * size;
                jf_single_out(self->sketch, row, size / 2, width * size + size / 2);
            }
    }
}

void jf_single_out_odd_runs(const jf_errors *self, const jf_moments *moments) {
    const jf_track *track = self->sketch->track;
    const jf_urn *urn = &self->search->urn;
    const double wild = jf_least_wild_score(track, jf_max(urn->wild[0], urn->wild[1]));
    if (jf_max(moments->high, -moments->low) > wild)
        single_out_runs(self, self->each, 1, 1, wild * wild);
    const float *sums = self->each + track->length;
    for (size_t size = 2; 2 * size <= JF_LONGEST_PULSE; sums += track->length / size, size *= 2)
        single_out_runs(self, sums, size, 2, self->least_score + JF_CELL_PULSE_MARGIN);
}
