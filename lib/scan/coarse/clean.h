/* Takes what is far larger than the noise out of a series, so that means can show the rest. */
#ifndef JF_SCAN_COARSE_CLEAN_H
#define JF_SCAN_COARSE_CLEAN_H

#include "scan/coarse/sketch.h"

/* Marks the wild samples and the large jumps, and writes the series' y without them. `variance` is
 * the noise's, in the series' units. Returns the number of wild samples. */
size_t jf_clean(jf_sketch *sketch, double variance, double *cleaned);

#endif
