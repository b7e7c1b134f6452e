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

#endif
