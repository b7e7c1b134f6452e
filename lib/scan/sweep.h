/* One visit, from left to right, to every event and every place where a change looks promising. */
#ifndef JF_SCAN_SWEEP_H
#define JF_SCAN_SWEEP_H

#include "scan/state.h"

/* Needs fresh scores, and leaves them stale. Returns the gain in log posterior. With a positive
 * `needed` it only adds events, and only if they promise to gain that much. */
double jf_sweep(jf_search *search, double needed);

#endif
