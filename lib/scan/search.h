/* The search for the most probable explanation of a series. */
#ifndef JF_SCAN_SEARCH_H
#define JF_SCAN_SEARCH_H

#include "scan/state.h"

/* Gives a search that has only its track a model, which holds the caller's jumps. */
jumpfit_status jf_begin_search(jf_search *search);

/* Starts from a model that holds only the caller's jumps. May leave the scores stale. */
void jf_explain(jf_search *search);

#endif
