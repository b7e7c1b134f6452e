/* Dynamics that were fitted before the jumps were in can absorb them. So jumps are also sought
 * under dynamics that cannot. */
#ifndef JF_SCAN_LEAPS_H
#define JF_SCAN_LEAPS_H

#include "scan/settle.h"

/* Leaps while that gains. Needs a settled model, and leaves fresh scores. */
void jf_leap(jf_search *search, jf_attempt *old);

#endif
