#include "scan/edges.h"

#include "core/order.h"
#include "scan/state.h"
#include "scan/tuning.h"

#include <string.h>

bool jf_has_room_at_the_ends(const jf_model *model, size_t i) {
    const size_t room = jf_min_size(model->track->min_piece, JF_MIN_END_PIECE);
    return i >= room && i + room <= model->track->count;
}

bool jf_is_clear_towards(const jf_model *model, size_t i, int direction) {
    for (size_t k = 1; k < model->track->min_piece; k++) {
        i = jf_next_place(model, i, direction);
        if (i < model->track->count && jf_has_jump(model, i))
            return false;
    }
    return true;
}

bool jf_is_free_place(const jf_model *model, size_t i) {
    return jf_has_room_at_the_ends(model, i) && model->samples[i].step > 0 &&
           !jf_has_jump(model, i) && jf_is_clear_towards(model, i, -1) &&
           jf_is_clear_towards(model, i, 1);
}

static double width_of(const jf_model *model, const jf_edge *edge) {
    return edge->places == 1 ? 1 : fabs(edge->size / jf_event_at(model, edge->peak)->size);
}

bool jf_is_abrupt(const jf_model *model, const jf_edge *edge, double widest) {
    const double peak = fabs(jf_event_at(model, edge->peak)->size);
    const double first = fabs(jf_event_at(model, edge->first)->size);
    const double last = fabs(jf_event_at(model, edge->last)->size);
    /* The onset may fall inside a gap, which leaves the largest move to the next one. */
    const bool leads =
        jf_next_place(model, edge->first, 1) >= edge->peak && last < JF_SETTLED_SHARE * peak;
    const bool trails =
        jf_next_place(model, edge->last, -1) <= edge->peak && first < JF_SETTLED_SHARE * peak;
    return width_of(model, edge) <= widest || (model->reversed ? trails : leads);
}

/* The places that a blurred edge needs for its level to show. */
static size_t room_for(const jf_model *model, const jf_edge *edge) {
    return edge->places < JF_MIN_PIECE
               ? 0
               : (size_t)jf_min(width_of(model, edge), (double)edge->places) + JF_MIN_PIECE;
}

/* Whether an edge of a like size leaves no level between the two. */
static bool has_a_match(const jf_model *model, const jf_edge *edge, int direction) {
    size_t i = direction < 0 ? edge->first : edge->last;
    for (size_t k = 0; k < jf_max_size(room_for(model, edge), 2 * JF_MIN_PIECE); k++) {
        i = jf_next_place(model, i, direction);
        if (i == model->track->count || !jf_has_jump(model, i))
            continue;
        const jf_edge other = jf_edge_at(model, i);
        return jf_min(fabs(other.size / edge->size), fabs(edge->size / other.size)) >
                   (other.size * edge->size > 0 ? JF_TAIL_SHARE : JF_TAIL_SHARE / 2) &&
               k < jf_max_size(room_for(model, edge), room_for(model, &other));
    }
    return false;
}

void jf_take_in_tail(const jf_model *model, jf_edge *edge) {
    const jf_sample *peak = &model->samples[edge->peak];
    const double passage = jf_passage_before(model, edge->peak) ? peak->step * peak->pace : 0;
    const bool settles =
        edge->places > 1 || passage > 0 || jf_event_at(model, edge->peak)->bend > 0;
    if (jf_event_at(model, edge->peak)->pinned)
        return;
    for (size_t i = edge->last, k = 0;
         i < model->track->count && jf_apart(model, edge->last, i) < JF_LONGEST_PULSE;) {
        k += jf_span(model, i);
        i = jf_next_place(model, i, 1);
        if (i == model->track->count || !jf_has_jump(model, i))
            continue;
        /* The smaller it is, the later it may come, and the less its sign matters. */
        const jf_edge tail = jf_edge_at(model, i);
        const double share = tail.size / edge->size;
        if (jf_event_at(model, i)->pinned || share > JF_TAIL_SHARE || share < -JF_OVERSHOOT ||
            !(settles || tail.places > 1) ||
            (double)k > 2 * ((double)edge->places + passage) + 1 / fabs(share))
            return;
        edge->last = i = tail.last;
        edge->size += tail.size;
        edge->places += tail.places;
        k = 0;
    }
}

/* How much the curve's own move per gap varies around an edge, beyond what noise explains. */
static double wiggle_around(const jf_model *model, const jf_edge *edge) {
    enum { BLOCK = JF_WIGGLE_BLOCK, BLOCKS = JF_WIGGLE_BLOCK };
    double slopes[2 * BLOCKS];
    size_t count = 0;
    double noise = 0; /* of a block's mean */
    for (int direction = -1; direction <= 1; direction += 2) {
        size_t i = direction < 0 ? edge->first - 1 : edge->last;
        double x = 0;
        double jumped = 0;
        double last[2] = {0};
        for (int block = 0; block < BLOCKS; block++) {
            double means[2] = {0};
            double weight = 0;
            int size = 0;
            for (; size < BLOCK && i < model->track->count; i += (size_t)direction) {
                const size_t gap = direction < 0 ? i : jf_min_size(i + 1, model->track->count - 1);
                const bool counts = model->samples[i].label != JF_WILD;
                const double own = counts ? 1 / model->samples[i].white : 0;
                weight += own;
                means[0] += own * x;
                means[1] += counts ? own * (model->samples[i].y - jumped) : 0;
                size += counts;
                x += direction * model->samples[gap].step;
                jumped += direction * jf_event_at(model, gap)->size;
            }
            means[0] /= weight;
            means[1] /= weight;
            noise = size == BLOCK ? jf_max(1 / weight, noise) : noise;
            if (block > 0 && size == BLOCK)
                slopes[count++] =
                    (means[1] - last[1]) * direction /
                    jf_max(fabs(means[0] - last[0]) * model->samples[edge->peak].pace, BLOCK);
            memcpy(last, means, sizeof last);
        }
    }
    double mean = 0;
    double variance = 0;
    for (size_t k = 0; k < count; k++)
        mean += slopes[k] / (double)count;
    for (size_t k = 0; k < count; k++)
        variance += pow(slopes[k] - mean, 2) / (double)count;
    return sqrt(jf_max(variance - jf_local_variance(model, edge->peak) * noise / BLOCK, 0));
}

bool jf_counts_as_jump(const jf_model *model, const jf_edge *edge) {
    const jf_dynamics *dynamics = &model->dynamics;
    const double memory = exp(M_LN10 * dynamics->memory);
    const bool lags =
        dynamics->colour == JF_FADING && dynamics->strength > 1 && memory < JF_SLOW_NOISE;
    const double blur = dynamics->colour == JF_RINGING ? 2 * memory : lags * memory;
    const size_t room = room_for(model, edge);
    return jf_is_abrupt(model, edge, JF_WIDEST_EDGE + blur) &&
           fabs(edge->size) > JF_STANDS_OUT * wiggle_around(model, edge) && edge->first >= room &&
           edge->last + room <= model->track->count && !has_a_match(model, edge, -1) &&
           !has_a_match(model, edge, 1);
}

bool jf_is_bare(const jf_model *model, size_t begin, size_t end) {
    for (const jf_sample *sample = model->samples + begin; sample < model->samples + end;
         sample++) {
        const jf_event *event = &model->events[sample->slot];
        if ((sample->label == JF_WILD && !sample->in_crowd) || event->variance > 0 ||
            event->bend > 0)
            return false;
    }
    return true;
}

bool jf_is_sure(const jf_model *model, const jf_edge *edge, size_t begin, size_t end) {
    const jf_event *event = jf_event_at(model, edge->peak);
    return edge->places == 1 && event->bend == 0 &&
           edge->size * edge->size >=
               JF_SURE_SCORE * JF_SURE_SCORE * event->doubt * model->variance &&
           jf_is_bare(model, begin, edge->peak) && jf_is_bare(model, edge->peak + 1, end);
}

void jf_clear_edge(jf_model *model, const jf_edge *edge) {
    for (size_t i = edge->first; i <= edge->last; i++)
        jf_set_event(model, i, (jf_event){0});
}

bool jf_next_edge(const jf_model *model, jf_edge *edge) {
    for (size_t i = edge->last + 1; model->slots > 1 && i < model->track->count; i++)
        if (model->samples[i].slot > 0 && jf_has_jump(model, i)) {
            *edge = jf_edge_at(model, i);
            return true;
        }
    return false;
}
