/* Finding cycles in the periodogram of what the model fails to predict. */
#ifndef JF_SCAN_PERIODS_H
#define JF_SCAN_PERIODS_H

#include "scan/state.h"

/* The period of the strongest line, in the caller's x, or 0 for none. Needs fresh scores. */
double jf_find_period(jf_search *search);

/* Adds a cycle of this period, or with 0 the caller's, and then further harmonics and cycles.
 * Drops the events that could be part of them. */
void jf_grow_cycles(jf_search *search, double period);

/* The same with the events as they are. */
void jf_add_cycle(jf_search *search, double period);

/* That is enough for a slow cycle in coloured noise. Returns whether it did, and
 * that changed so little that they can stay. */
bool jf_add_gentle_cycle(jf_search *search, double period);

/* Adds the harmonics or else the line that the scores show, and fits them. Returns whether any. */
bool jf_extend_cycles(jf_search *search);

void jf_refit_regressors(jf_search *search);

/* Whether the jumps of a model without cycles account for those of another, as in a square wave. */
bool jf_is_nothing_but_jumps(const jf_model *plain, const jf_urn *urn, const jf_model *cycled);

/* Takes out all labels and events but the pinned jumps and the ends of outages, and all changes
 * along x. Jumps and wild samples larger than these stay. */
void jf_forget_events(jf_model *model, double jump, double wild);

#endif
