/* Whether the cells hide anything that a search on all samples would have acted on. */
#ifndef JF_SCAN_COARSE_AUDIT_H
#define JF_SCAN_COARSE_AUDIT_H

#include "scan/coarse/sketch.h"

/* Singles out the samples around the model's events, and those that do not look like white noise
 * around its curve. Returns false if the noise as a whole does not. Needs fresh scores. */
bool jf_audit(jf_search *search, jf_sketch *sketch);

#endif
