/* Other ways to explain a stretch of x: each is tried on the whole model, and kept if it gains. */
#ifndef JF_SCAN_RETRIES_H
#define JF_SCAN_RETRIES_H

#include "scan/settle.h"

/* Regimes, also in place of the edges that are part of the curve. */
void jf_try_regimes(jf_search *search, jf_attempt *old);

/* Modest events close together prop each other up, where a bend of the curve or wilder noise would
 * do without them all. */
void jf_try_fewer(jf_search *search, jf_attempt *old);

#endif
