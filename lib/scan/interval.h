/* How closely a jump's location is known. */
#ifndef JF_SCAN_INTERVAL_H
#define JF_SCAN_INTERVAL_H

#include "scan/findings.h"

/* Sets first, last and probability to those of a short run of gaps around jump->gap that holds 95%
 * of the probability in the gaps [begin, end). */
void jf_credible_interval(const double *probability, size_t begin, size_t end, jf_jump *jump);

#endif
