/* Estimating the seasonal cycle and taking it out of the track. */
#ifndef JF_SCAN_MODEL_DESEASON_H
#define JF_SCAN_MODEL_DESEASON_H

#include "scan/model/track.h"

/* Fits harmonics of the period to what is left in y, by generalised least squares under the
 * present model, and subtracts them. Raises `harmonics` to the number that the data support, and
 * returns the gain in log likelihood. */
double jf_remove_season(jf_track *track, size_t *harmonics);

/* Takes out the jumps that come again a period later, which are the season's own edges. */
void jf_clear_recurring_jumps(jf_track *track);

#endif
