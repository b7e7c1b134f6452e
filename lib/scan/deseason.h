/* Estimating the seasonal cycle and taking it out of the track. */
#ifndef JF_SCAN_DESEASON_H
#define JF_SCAN_DESEASON_H

#include "scan/track.h"

/* Fits harmonics of the period to what is left in y, by generalised least squares under the
 * present model, and subtracts them. Raises `harmonics` to the number that the data support, and
 * stores the gain in log likelihood. */
jumpfit_status jf_remove_season(jf_track *track, size_t *harmonics, double *gain);

#endif
