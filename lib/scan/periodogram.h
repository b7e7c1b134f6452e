/* The periodogram of values at any x, each moved to the nearest point of an even grid. */
#ifndef JF_SCAN_PERIODOGRAM_H
#define JF_SCAN_PERIODOGRAM_H

#include "scan/state.h"

/* Frequencies are in turns over the span, and powers in units of their mean. */
typedef struct jf_periodogram {
    float *power; /* until it is closed, the sums on the grid */
    size_t bins;
    double bins_per_turn;
    double first, points_per_x;
} jf_periodogram;

/* The grid has this many points on the span after `first`, and comes from the search's pool. Fails
 * for too short a series or grid, or for want of memory. */
bool jf_open_periodogram(jf_search *search, double first, double span, double points,
                         jf_periodogram *self);

static inline void jf_add_to_periodogram(const jf_periodogram *self, double x, float value) {
    self->power[(long)((x - self->first) * self->points_per_x + 0.5)] += value;
}

void jf_close_periodogram(const jf_track *track, jf_periodogram *self);

/* The mean power around a bin, from its median. A broad hump is coloured noise. */
double jf_background(const jf_periodogram *self, size_t bin);

/* Returns its frequency, or 0 unless it passes the log of the number of frequencies by `margin`. */
double jf_strongest_line(const jf_track *track, const jf_periodogram *self, double margin,
                         double *strength);

#endif
