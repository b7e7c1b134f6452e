#include "scan/steps.h"

#include "scan/tuning.h"

jf_steps jf_sum_for_steps(const jf_model *model, bool as_read, double *room) {
    const size_t count = model->track->count;
    const jf_steps s = {.x = room, .y = room + count + 1, .count = count};
    double x = room[0] = s.y[0] = 0;
    double y = 0;
    for (size_t i = 0; i < count; i++) {
        x += model->samples[i].step;
        if (model->samples[i].label != JF_WILD)
            y = as_read ? jf_reading(model, i) : model->samples[i].y;
        s.x[i + 1] = s.x[i] + x;
        s.y[i + 1] = s.y[i] + y;
    }
    return s;
}

double jf_step_deviation(const jf_steps *s) {
    const double outer = (1 + (double)s->between / (double)s->width) / 2;
    return sqrt(2 * (outer * outer + (1 + outer) * (1 + outer)) / (double)s->width);
}

double jf_spread_of_steps(const jf_steps *s, size_t i) {
    const size_t room = jf_last_step(s) - jf_first_step(s);
    const size_t span = jf_min_size(JF_SEED_BLOCK * (s->width + s->between), room);
    const size_t offset = i - jf_first_step(s);
    double largest = 0;
    for (int side = 0; side < 2; side++) {
        double sizes[JF_SEED_BLOCK];
        const size_t first =
            jf_min_size(side ? offset : offset - jf_min_size(offset, span), room - span);
        for (size_t k = 0; k < JF_SEED_BLOCK; k++)
            sizes[k] = fabs(jf_step_at(s, jf_first_step(s) + first + k * span / JF_SEED_BLOCK));
        largest = jf_max(jf_select(sizes, JF_SEED_BLOCK, JF_SEED_BLOCK / 2), largest);
    }
    return largest / JF_MEDIAN_SIZE;
}

size_t jf_top_step(const jf_steps *s, size_t from) {
    size_t top = from;
    double largest = 0;
    for (size_t i = from; i <= jf_min_size(top + 2 * s->width + s->between, jf_last_step(s)); i++)
        if (fabs(jf_step_at(s, i)) > largest)
            largest = fabs(jf_step_at(s, top = i));
    return top;
}
