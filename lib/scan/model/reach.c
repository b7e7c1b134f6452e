#include "scan/model/reach.h"

#include "core/order.h"

#include <math.h>

enum { MIN_REACH = 5 };

size_t jf_influence(const jf_track *track, size_t gap) {
    /* The information about a jump is about a third of the samples that the curve averages over. */
    const double samples = 3 * track->scores[gap].level_info * jf_gap_noise(track, gap);
    return MIN_REACH + (size_t)jf_min(jf_max(3 * samples, 0), (double)track->count);
}

size_t jf_jump_reach(const jf_track *track, size_t gap, double size) {
    if (track->samples[gap].flags & JF_REQUIRED)
        return JF_MAX_REACH;
    const double reach = MIN_REACH + 60 * jf_gap_noise(track, gap) / (size * size);
    return (size_t)jf_min(reach, JF_MAX_REACH);
}

size_t jf_kink_reach(const jf_track *track, size_t gap, double size) {
    const jf_sample *sample = &track->samples[gap];
    const double rise = size * sample->step / sample->width;
    return (size_t)jf_min(MIN_REACH + 6 * cbrt(jf_gap_noise(track, gap) / (rise * rise)),
                          JF_MAX_REACH);
}
