/* How the noise's variance changes along x: in stretches, and perhaps with the level. */
#ifndef JF_SCAN_LOUDNESS_H
#define JF_SCAN_LOUDNESS_H

#include "scan/state.h"

/* From fresh scores. Each change costs `caution` times its price. Returns whether the loudness
 * changed by much. */
bool jf_fit_loudness(jf_search *search, double caution);

/* A quick test that even noise has no cause to change. If so, and without caution, renews the
 * model's variance, which leaves the scores stale. */
bool jf_stays_even(jf_search *search, double caution);

/* From sums of `each` squared errors, their mean, or 0 if a run whose length is a power of two
 * stands out. A last run that is cut short is filled up with the mean, or if `wary` with itself.
 * The array has room for twice as many and 32 more. */
double jf_mean_if_even(const jf_track *track, float *squares, size_t count, size_t each,
                       double caution, bool wary);

#endif
