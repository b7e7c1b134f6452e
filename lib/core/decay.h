/* The part of a jump that passes. */
#ifndef JF_CORE_DECAY_H
#define JF_CORE_DECAY_H

#include <stdbool.h>
#include <stddef.h>

/* From `location` to `onset` it is the amplitude. Then it falls as exp(-t / scale), or straight to
 * 0 at t = scale. x is the caller's, and y is the series' scaled one. */
typedef struct jf_decay {
    double location, onset, scale;
    double amplitude, variance; /* and that of its estimate */
    double log_odds;
    bool straight;
} jf_decay;

/* By rising location. */
typedef struct jf_decays {
    jf_decay *each;
    size_t count;
} jf_decays;

typedef struct jf_passing {
    double value, slope, variance;
} jf_passing;

/* What is left of the amplitude at x. It is cut to 0 once nothing would show. */
double jf_decay_share(const jf_decay *decay, double x);

/* The sum of the decays at x, with or without those that start exactly there. */
jf_passing jf_passing_at(const jf_decays *decays, double x, bool right);

#endif
