#include "scan/periodogram.h"

#include "core/spectrum.h"

#include <float.h>

bool jf_open_periodogram(jf_search *search, double first, double span, double points,
                         jf_periodogram *self) {
    size_t size = JF_FEWEST_CYCLE_SAMPLES;
    while ((double)size < JF_PADDING * points + 2)
        size *= 2;
    *self = (jf_periodogram){.bins = size / 2 + 1,
                             .bins_per_turn = (double)size / points,
                             .first = first,
                             .points_per_x = jf_min(points / span, DBL_MAX)};
    /* Even the slowest cycle needs two points to a turn. */
    if (search->track.places + 1 >= JF_FEWEST_CYCLE_SAMPLES && points > 2 * JF_FEWEST_TURNS)
        self->power = JF_ROOM(&search->pool, float, 3 * size);
    return self->power && memset(self->power, 0, size * sizeof *self->power);
}

void jf_close_periodogram(const jf_track *track, jf_periodogram *self) {
    const size_t size = 2 * (self->bins - 1);
    float *power = self->power;
    const size_t filled = jf_min_size((size_t)((double)size / self->bins_per_turn) + 2, size);
    const float scale = (float)(1 / (jf_moments_of(track, power, filled).squares + FLT_MIN));
    jf_spend(track, size);
    JF_CHOOSE_KERNEL(jf_power_spectrum, track->kernel)(power, size, power + size);
    for (size_t k = 0; k <= size / 2; k++)
        power[k] *= scale;
    jf_spend(track, size);
}

double jf_background(const jf_periodogram *self, size_t bin) {
    double around[2 * JF_BACKGROUND];
    const size_t stride = (size_t)self->bins_per_turn;
    size_t count = 0;
    for (size_t k = bin - jf_min_size(bin, JF_BACKGROUND * stride);
         k < self->bins && count < (size_t)2 * JF_BACKGROUND; k += stride)
        around[count++] = self->power[k];
    return jf_median(around, count) / M_LN2;
}

double jf_strongest_line(const jf_track *track, const jf_periodogram *self, double margin,
                         double *strength) {
    const float *power = self->power;
    size_t top = (size_t)(JF_FEWEST_TURNS * self->bins_per_turn);
    const double highest = jf_moments_of(track, power + top, self->bins - top).high;
    const double least = margin + log((double)self->bins / self->bins_per_turn);
    if (!(highest >= least))
        return 0;
    while (power[top] != highest)
        top++;
    *strength = power[top] / jf_max(jf_background(self, top), 1);
    if (power[top] < power[top - 1] || *strength < least)
        return 0;
    /* Between the bins by a parabola. */
    const double before = sqrtf(power[top - 1]);
    const double after = sqrtf(power[top + 1 < self->bins ? top + 1 : top - 1]);
    const double shift =
        (after - before) / (2 * (2 * sqrtf(power[top]) - before - after) + DBL_MIN);
    return ((double)top + shift) / self->bins_per_turn;
}
