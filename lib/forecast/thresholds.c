#include "forecast/thresholds.h"

#include "core/order.h"

#include <string.h>

/* A phase explains the gates if it makes at most this share of the mistakes of a typical one. */
#define EXPLAINED_SHARE 0.4

/* The tick's bits in reverse. Level b stands for the threshold (b + 1/2) / period. */
static size_t level_at(size_t tick) {
    size_t level = 0;
    for (size_t bit = 0; bit < JF_THRESHOLD_BITS; bit++)
        level = level << 1 | (tick >> bit & 1);
    return level;
}

void jf_thresholds(size_t tick, float thresholds[JF_COPY_GATES]) {
    thresholds[JF_LEFT_GATE] = ((float)level_at(tick) + 0.5F) / JF_THRESHOLD_PERIOD;
    thresholds[JF_RIGHT_GATE] = 1 - thresholds[JF_LEFT_GATE];
}

void jf_phase_observe(jf_phase_search *search, size_t gate, float share, bool open, float weight) {
    /* The left gate is open at the levels below this edge, the right one from it on. */
    const double crossing = gate == JF_LEFT_GATE ? share : 1 - share;
    const size_t edge = (size_t)(jf_min(jf_max(crossing, 0), 1) * JF_THRESHOLD_PERIOD + 0.5);
    const bool wrong_below = open != (gate == JF_LEFT_GATE);
    search->rise[wrong_below ? 0 : edge] += weight;
    search->rise[wrong_below ? edge : JF_THRESHOLD_PERIOD] -= weight;
}

void jf_phase_finish_step(jf_phase_search *search, size_t step) {
    double mistakes = 0;
    for (size_t level = 0; level < JF_THRESHOLD_PERIOD; level++) {
        mistakes += search->rise[level];
        /* Reversing the bits again gives the tick that has this level. */
        search->mistakes[(level_at(level) - step) % JF_THRESHOLD_PERIOD] += mistakes;
    }
    memset(search->rise, 0, sizeof search->rise);
}

bool jf_phase_best(const jf_phase_search *search, size_t *phase) {
    double total = 0;
    *phase = 0;
    for (size_t p = 0; p < JF_THRESHOLD_PERIOD; p++) {
        total += search->mistakes[p];
        if (search->mistakes[p] < search->mistakes[*phase])
            *phase = p;
    }
    return search->mistakes[*phase] < EXPLAINED_SHARE * total / JF_THRESHOLD_PERIOD;
}
