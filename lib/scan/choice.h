/* Which jumps the caller gets: by sensitivity, size, direction, distance and count. */
#ifndef JF_SCAN_CHOICE_H
#define JF_SCAN_CHOICE_H

#include "scan/odds.h"

/* Whether a jump before sample i has the direction and the size that the caller asks for. A
 * relative size needs fresh scores. */
bool jf_is_wanted(const jf_search *search, size_t i, double size);

/* Sets each verdict's `chosen`. Given jumps always are, and do not count. */
void jf_choose_jumps(jf_search *search, jf_verdicts *verdicts);

/* Adds the best further jumps until the caller's count can be met. Keeps the scores fresh. */
void jf_add_required_jumps(jf_search *search);

#endif
