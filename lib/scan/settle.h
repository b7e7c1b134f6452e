/* Going uphill from where a search stands, and trying a way that may lead down first. */
#ifndef JF_SCAN_SETTLE_H
#define JF_SCAN_SETTLE_H

#include "scan/state.h"

/* Takes turns at the events, the loudness and the dynamics until none gains. With `explore`, other
 * colours of noise compete too. */
void jf_settle(jf_search *search, bool explore);

/* What an attempt may go back to. Starts as {0}, and may be used again. */
typedef struct jf_attempt {
    jf_model model;
    jf_urn urn;
    double log_posterior;
} jf_attempt;

/* Puts the model aside. Fails if the search has. */
bool jf_begin_attempt(jf_search *search, jf_attempt *old);

/* Keeps the new model if it gains that much, or else takes the old one back. Returns which. */
bool jf_end_attempt(jf_search *search, const jf_attempt *old, double least_gain);

#endif
