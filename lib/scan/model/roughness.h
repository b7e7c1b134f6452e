/* Roughness that varies along x, as in a chirp or a ring-down. */
#ifndef JF_SCAN_MODEL_ROUGHNESS_H
#define JF_SCAN_MODEL_ROUGHNESS_H

#include "scan/model/track.h"

/* Gives each stretch the log_rough, up to `roughest`, that predicts it best at the present noise
 * levels. Returns whether there is more than one stretch. */
bool jf_adapt_roughness(jf_track *track, double roughest);

#endif
