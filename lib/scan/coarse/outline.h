/* A first look at a long series, through the means of short bins: its noise, its wild samples and
 * its plain jumps. */
#ifndef JF_SCAN_COARSE_OUTLINE_H
#define JF_SCAN_COARSE_OUTLINE_H

#include "scan/coarse/sketch.h"

/* Fills a sketch that has its track and its direction. Jumps are sought only if `searching`.
 * Returns false if the noise is plainly not white, or for want of memory. */
bool jf_outline(jf_sketch *sketch, bool searching, jf_pool *pool);

#endif
