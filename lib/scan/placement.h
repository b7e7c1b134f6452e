/* The place of a jump that the caller knows to be the only one. */
#ifndef JF_SCAN_PLACEMENT_H
#define JF_SCAN_PLACEMENT_H

#include "scan/state.h"

/* A short series does not settle its trend's roughness, and with it where a faint jump lies. With
 * one jump, the posterior can be summed over both. Does nothing if a jump is plain or the series
 * long. Needs fresh scores, and leaves them so. */
void jf_place_only_jump(jf_search *search);

#endif
