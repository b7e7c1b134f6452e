/* A first explanation from the differences alone: two modes, wild samples and plain edges. */
#ifndef JF_SCAN_SEEDS_H
#define JF_SCAN_SEEDS_H

#include "scan/state.h"

/* Expects a model with no labels, and no events but the caller's. */
void jf_seed(jf_search *search);

#endif
