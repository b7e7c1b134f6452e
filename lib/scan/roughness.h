/* Roughness that varies along x, as in a chirp or a ring-down. */
#ifndef JF_SCAN_ROUGHNESS_H
#define JF_SCAN_ROUGHNESS_H

#include "scan/track.h"

/* Gives each stretch the roughness that predicts it best, at the present noise levels. `varies`
 * tells whether there is more than one stretch; if not, nothing has changed. */
jumpfit_status jf_adapt_roughness(jf_track *track, double roughest, bool *varies);

#endif
