/* Under a flat trend, a few levels that recur may explain the samples better than free jumps. */
#ifndef JF_SCAN_LEVELS_H
#define JF_SCAN_LEVELS_H

#include "scan/state.h"

/* Leaves fresh scores if it changes the model. */
void jf_try_levels(jf_search *search);

/* Whether that is worth a try. */
bool jf_may_switch(const jf_search *search);

#endif
