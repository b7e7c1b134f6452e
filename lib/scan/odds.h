/* How probable each jump is, and where it lies. This is computed once, after the search. */
#ifndef JF_SCAN_ODDS_H
#define JF_SCAN_ODDS_H

#include "scan/state.h"

/* An edge of the model that counts as a jump. */
typedef struct jf_verdict {
    jf_edge edge;
    size_t first, last; /* the samples before which it could lie */
    double log_odds;
    bool chosen; /* for the caller */
    bool brief;  /* part of an excursion that the caller wants left out */
    size_t back; /* where that excursion ends, if this jump starts it */
} jf_verdict;

typedef struct jf_verdicts {
    jf_verdict *each; /* in order of x */
    size_t count;
    double *probability; /* of a jump in the gap before each sample */
    double any;
} jf_verdicts;

/* Lists the edges, with infinite odds. Needs fresh scores. */
bool jf_list_verdicts(jf_search *search, jf_verdicts *verdicts);

/* Fills in the rest. Needs fresh scores, and leaves them stale. */
void jf_weigh_verdicts(jf_search *search, jf_verdicts *verdicts);

#endif
