/* Telling a jump from a steep smooth rise, and from a jump that settles slowly. */
#ifndef JF_SCAN_SEARCH_PATCHES_H
#define JF_SCAN_SEARCH_PATCHES_H

#include "scan/model/track.h"

/* Where the data around a jump or kink fit badly, tries a rough patch in its place, and one on
 * either side of a jump. Needs fresh scores. Returns the gain in log posterior. */
double jf_try_patches(jf_track *track);

#endif
