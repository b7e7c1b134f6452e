/* The part of a jump that passes: a dip that recovers, or a shift that creeps on. */
#ifndef JF_SCAN_TRANSIENTS_H
#define JF_SCAN_TRANSIENTS_H

#include "scan/odds.h"

/* Sets the `transient` of each believed jump after which the model bends. */
void jf_find_transients(const jf_search *search, jf_verdicts *verdicts);

#endif
