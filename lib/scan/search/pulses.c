/* The score of a pulse is the difference of the level scores at its two ends. Its information is at
 * most the sum of the samples' own, which stands in for it. The sweeps then correct the ends. */
#include "scan/search/pulses.h"

#include "core/order.h"
#include "scan/model/events.h"

#include <math.h>

enum { SHORTEST = JF_MIN_PIECE + 1, LONGEST = 512 };

typedef struct pulse {
    size_t out, back;
    double z2, size;
} pulse;

/* The strongest pulse above the bar that starts at this gap. Longer ones are tried at fewer starts.
 */
static pulse strongest_from(const jf_track *track, const double *information, size_t out,
                            double bar) {
    pulse best = {.z2 = bar};
    for (size_t length = SHORTEST, stride = 1;
         length <= LONGEST && (out & (stride - 1)) == 0 && out + length + 1 < track->count;
         length *= 2, stride *= 2)
        for (size_t back = out + length; back < jf_min_size(out + 2 * length, track->count - 1);
             back += length / 2) {
            const double score = track->scores[out].level - track->scores[back].level;
            const double info = information[back] - information[out];
            if (info > 0 && score * score > best.z2 * info)
                best = (pulse){out, back, score * score / info, score / info};
        }
    return best;
}

static size_t place(jf_track *track, const pulse *p) {
    if (p->z2 == 0 || !jf_jump_is_allowed(track, p->out, p->size) ||
        !jf_jump_is_allowed(track, p->back, p->size))
        return 0;
    for (size_t i = p->out + 1; i <= p->back; i++)
        if (track->samples[i].outlier < 4 * p->size * p->size)
            track->samples[i].outlier = 0;
    jf_place_jump(track, p->out, p->size * p->size);
    jf_place_jump(track, p->back, p->size * p->size);
    return 1;
}

/* Leaves the samples' information, summed up to each, in the scratch space. */
static const double *sum_information(jf_track *track) {
    double *information = track->scratch;
    double sum = 0;
    for (size_t i = 0; i < track->count; i++)
        information[i] = sum += track->scores[i].residual_info;
    return information;
}

/* The squared z-score that about pays for two jumps. */
static double pulse_bar(const jf_track *track) { return 3 * log((double)track->count) + 6; }

bool jf_has_pulse(jf_track *track) {
    const double *information = sum_information(track);
    const double bar = pulse_bar(track);
    for (size_t out = 0; out < track->count; out++)
        if (strongest_from(track, information, out, bar).z2 > bar)
            return true;
    return false;
}

size_t jf_add_pulses(jf_track *track) {
    const double *information = sum_information(track);
    const double bar = pulse_bar(track);
    size_t added = 0;
    pulse held = {0};
    for (size_t out = 0; out < track->count; out++) {
        const pulse next = strongest_from(track, information, out, bar);
        if (!(next.z2 > bar))
            continue;
        if (out >= held.back + JF_MIN_PIECE) {
            added += place(track, &held);
            held = next;
        } else if (next.z2 > held.z2) {
            held = next;
        }
    }
    added += place(track, &held);
    track->scores_are_fresh &= added == 0;
    return added;
}
