/* The search on merged samples. It is the same search, on a model in which each calm stretch has
 * become a few cells. Whatever does not look like white noise around the curve is unmerged, and
 * the search goes on, until the cells hide nothing. */
#ifndef JF_SCAN_COARSE_COARSE_H
#define JF_SCAN_COARSE_COARSE_H

#include "scan/state.h"

/* For a search that has only its track. On success leaves it as jf_explain would, with fresh scores
 * and turned if `backwards`. If the series needs all of its samples, leaves it as it was. */
bool jf_explain_coarsely(jf_search *search, bool backwards);

#endif
