#include "model/model.h"

#include "core/order.h"
#include "core/status.h"
#include "model/tuning.h"

#include <math.h>
#include <string.h>

static void mark_crowds(jf_model *model) {
    for (size_t first = 0, end = 0; model->track->grouped && first < model->track->count;
         first = end) {
        end = jf_next_place(model, first, 1);
        for (size_t i = first; end - first >= JF_LEAST_CROWD && i < end; i++)
            model->samples[i].in_crowd = true;
    }
}

jumpfit_status jf_create_model(jf_track *track, jf_pool *pool, jf_model *model) {
    *model = (jf_model){.track = track,
                        .samples = JF_ROOM(pool, jf_sample, track->count),
                        .events = JF_ROOM(pool, jf_event, track->count + 1),
                        .effects = JF_NEW(pool, double, track->covariate_count),
                        .slots = 1,
                        .variance = 1,
                        .least_variance = track->floor,
                        .regimes = {{1, 0, 1}}};
    JF_TRY(jf_pool_status(pool));
    model->events[0] = (jf_event){0};
    for (size_t i = 0, place = 0; i < track->count; i++) {
        const size_t row = jf_row(model, i);
        const double step = i > 0 ? (jf_x(model, i) - jf_x(model, i - 1)) / track->x_unit : 0;
        const double weight =
            track->cells ? track->cells[i].weight : jf_series_weight(track->series, row);
        place = track->cells ? (size_t)((double)jf_first(model, i) / jf_density(track))
                             : place + (step > 0);
        const jf_sample sample = {.y = jf_reading(model, i),
                                  .step = step,
                                  .pace = jf_narrow(jf_pace_at(track, (double)(long)place)),
                                  .white = weight == 1 ? 1 : jf_narrow(1 / weight),
                                  .loudness = 1,
                                  .quantum = track->marks.quantum ? track->marks.quantum[row] : 0,
                                  .out = track->marks.mark[row] == JF_OUT,
                                  .coarse = i > 0 && jf_apart(model, i - 1, i + 1) > 2};
        model->samples[i] = sample;
        track->widest = jf_max(sample.coarse ? 0 : step * sample.pace, track->widest);
    }
    mark_crowds(model);
    jf_spend(track, track->count);
    return JUMPFIT_OK;
}

jumpfit_status jf_copy_model(const jf_model *model, jf_pool *pool, jf_model *copy) {
    const size_t count = model->track->count;
    jf_sample *samples = copy->samples ? copy->samples : JF_ROOM(pool, jf_sample, count);
    jf_event *events = copy->events ? copy->events : JF_ROOM(pool, jf_event, count + 1);
    const size_t covariates = model->track->covariate_count;
    double *effects = copy->effects ? copy->effects : JF_NEW(pool, double, covariates);
    JF_TRY(jf_pool_status(pool));
    *copy = *model;
    copy->effects = memcpy(effects, model->effects, covariates * sizeof *effects);
    copy->samples = memcpy(samples, model->samples, count * sizeof *samples);
    jf_spend(model->track, count);
    copy->events = memcpy(events, model->events, model->slots * sizeof *events);
    return JUMPFIT_OK;
}

void jf_reverse_model(jf_model *model) {
    jf_sample *samples = model->samples;
    const size_t count = model->track->count;
    for (size_t i = 0; i < count / 2; i++) {
        const jf_sample left = samples[i];
        samples[i] = samples[count - 1 - i];
        samples[count - 1 - i] = left;
    }
    /* Each gap is now stored with the sample before it. */
    const jf_sample none = samples[count - 1];
    for (size_t i = count; i-- > 0;) {
        const jf_sample *from = i > 0 ? &samples[i - 1] : &none;
        samples[i].step = from->step;
        samples[i].pace = from->pace;
        samples[i].slot = from->slot;
        samples[i].regime = from->regime;
        samples[i].coarse = from->coarse;
    }
    samples[0].regime = samples[count > 1].regime;
    samples[0].pace = samples[count > 1].pace;
    for (size_t slot = 1; slot < model->slots; slot++) {
        jf_event *event = &model->events[slot];
        event->push = -event->push;
        event->size = -event->size;
        event->lever = 1 - event->lever;
    }
    model->reversed = !model->reversed;
}

const jf_passage *jf_passage_before(const jf_model *model, size_t i) {
    const jf_passage *passages = model->track->passages;
    size_t count = model->track->passage_count;
    if (count == 0 || i == 0)
        return NULL;
    const double low = jf_min(jf_x(model, i - 1), jf_x(model, i));
    const double high = jf_max(jf_x(model, i - 1), jf_x(model, i));
    for (; count > 1; count -= count / 2)
        passages += passages[count / 2].middle <= high ? count / 2 : 0;
    return passages->middle > low && passages->middle <= high ? passages : NULL;
}

void jf_set_event(jf_model *model, size_t i, jf_event event) {
    uint32_t *slot = &model->samples[i].slot;
    if (*slot == 0 && (event.variance > 0 || event.bend > 0))
        *slot = (uint32_t)model->slots++;
    if (*slot > 0)
        model->events[*slot] = event;
}

void jf_set_label(jf_model *model, size_t i, jf_label label) {
    jf_sample *sample = &model->samples[i];
    sample->y +=
        model->second_mode * ((sample->label == JF_SECOND_MODE) - (label == JF_SECOND_MODE));
    sample->label = (uint8_t)label;
}

jf_event jf_jump_event(const jf_model *model, size_t i, double size, double doubt) {
    const double relative = doubt / model->variance;
    return (jf_event){.push = size,
                      .size = size,
                      .variance = JF_FREE * jf_max(relative, (double)model->samples[i].loudness +
                                                                 model->samples[i - 1].loudness),
                      .doubt = relative,
                      /* Through a hole the earlier trend goes on. */
                      .lever = jf_is_hole(&model->samples[i]) ? (float)model->reversed : 0.5F};
}

jf_edge jf_edge_at(const jf_model *model, size_t i) {
    jf_edge edge = {
        .first = i, .last = i, .peak = i, .places = 1, .size = jf_event_at(model, i)->size};
    for (int direction = -1;
         direction <= 1 && !jf_event_at(model, i)->pinned && model->track->min_piece > 1;
         direction += 2)
        for (size_t at = jf_next_place(model, i, direction);
             at < model->track->count && jf_has_jump(model, at) && !jf_event_at(model, at)->pinned;
             at = jf_next_place(model, at, direction)) {
            const double size = jf_event_at(model, at)->size;
            *(direction < 0 ? &edge.first : &edge.last) = at;
            edge.peak = fabs(size) > fabs(jf_event_at(model, edge.peak)->size) ? at : edge.peak;
            edge.size += size;
            edge.places++;
        }
    return edge;
}
