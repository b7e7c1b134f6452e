/* Excursions that come back sooner than the caller cares about. */
#ifndef JF_SCAN_EXCURSIONS_H
#define JF_SCAN_EXCURSIONS_H

#include "scan/odds.h"

/* Sets the verdicts' `brief` and `back`, by min_duration and min_run. */
void jf_mark_excursions(const jf_search *search, jf_verdicts *verdicts);

#endif
