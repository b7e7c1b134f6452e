/* From the search's model to the one that the caller sees. */
#ifndef JF_SCAN_FINISH_H
#define JF_SCAN_FINISH_H

#include "scan/findings.h"
#include "scan/odds.h"

/* Pins the chosen jumps, each in one gap, and drops those that are not believed. Returns whether
 * the dynamics should be fitted again. */
bool jf_commit_to(jf_search *search, const jf_verdicts *verdicts);

/* Makes the model's curve that of the mean. Returns whether it changed anything. */
bool jf_aim_at_the_mean(jf_search *search);

/* The side on which the noise has a long tail, or 0. Needs fresh scores. */
double jf_long_side(const jf_search *search);

/* The same, given the squares and cubes of `count` errors that are not wild. */
double jf_long_side_of(const jf_search *search, const jf_moments *ordinary, double count);

/* Takes the caller's smoothing, and fills findings->fitted. */
jumpfit_status jf_finish_fit(jf_search *search, const jf_findings *findings);

#endif
