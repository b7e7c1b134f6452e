#include "core/decay.h"

#include "core/order.h"

#include <math.h>

/* A decay is over after so many time constants, and so many later ones. */
enum { LIFETIME = 12 };

double jf_decay_share(const jf_decay *decay, double x) {
    const double t = jf_max(x - decay->onset, 0) / decay->scale;
    return decay->straight ? jf_max(1 - t, 0) : t < LIFETIME ? exp(-t) : 0;
}

jf_passing jf_passing_at(const jf_decays *decays, double x, bool right) {
    size_t begun = 0;
    for (size_t end = decays->count; begun < end;) {
        const size_t middle = (begun + end) / 2;
        const double location = decays->each[middle].location;
        if (location < x || (right && location == x))
            begun = middle + 1;
        else
            end = middle;
    }
    jf_passing sum = {0};
    for (size_t k = begun - jf_min_size(begun, LIFETIME); k < begun; k++) {
        const jf_decay *decay = &decays->each[k];
        const double share = jf_decay_share(decay, x);
        sum.value += decay->amplitude * share;
        sum.variance += decay->variance * share * share;
        if (share > 0 && x > decay->onset)
            sum.slope -= decay->amplitude / decay->scale * (decay->straight ? 1 : share);
    }
    return sum;
}
