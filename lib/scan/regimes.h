/* How the dynamics change along x: a calmer trend, a rougher one, or noise without colour. */
#ifndef JF_SCAN_REGIMES_H
#define JF_SCAN_REGIMES_H

#include "scan/state.h"

/* Chooses every sample's regime anew. Returns whether any was or is unusual. */
bool jf_fit_regimes(jf_search *search);

#endif
