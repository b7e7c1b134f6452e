#include "model/start.h"

#include "core/order.h"

jf_start jf_start_at(const jf_model *model, size_t first) {
    const jf_sample *samples = model->samples;
    double slopes[JF_FIRST_SLOPES];
    size_t found = 0;
    double pushed = 0;
    double level = NAN;
    double last = 0;
    double distance = 0;
    for (size_t i = first; i < model->track->count && found < JF_FIRST_SLOPES; i++) {
        pushed += jf_event_at(model, i)->push;
        distance += samples[i].step;
        if (samples[i].label == JF_WILD)
            continue;
        if (isnan(level))
            level = samples[i].y - pushed;
        else if (distance * samples[i].pace < JF_CLOSEST_NODES)
            continue;
        else
            slopes[found++] = (samples[i].y - pushed - last) / distance;
        last = samples[i].y - pushed;
        distance = 0;
    }
    return (jf_start){isnan(level) ? 0 : level, found > 0 ? jf_median(slopes, found) : 0};
}
