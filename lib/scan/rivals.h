/* What could explain the samples in place of a jump. Values are those of the open window, whose
 * events must have been kept. */
#ifndef JF_SCAN_RIVALS_H
#define JF_SCAN_RIVALS_H

#include "scan/state.h"

/* The scores of the gaps without a jump are normal if the noise is. Where they have heavier tails,
 * the noise has shocks of its own. Returns 1 / the degrees of freedom of a Student's t like them.
 */
double jf_measure_tails(const jf_search *search);

/* The log odds of the jump against a shock from Student's t. An edge of several gaps has the score
 * that its `odds` against nothing imply. */
double jf_odds_against_a_shock(const jf_search *search, const jf_edge *edge, double odds,
                               double tails);

/* The best value without the edges from one to another. It is rough where it is hopeless. */
double jf_value_without(jf_search *search, const jf_edge *from, const jf_edge *to);

/* The best value with one smooth rise in place of the edge and of like ones near it. The rise is a
 * jump in the middle, with the difference to a hyperbolic tangent taken out of the samples. Rises
 * wider than `widest` are tried only while a narrower one is worth more than `hopeless`. */
double jf_value_as_a_rise(jf_search *search, const jf_edge *edge, double widest, double hopeless);

/* The width of the rise that the scores beside an edge favour, or 0 if it gains less than `least`.
 */
double jf_likeliest_rise(const jf_search *search, const jf_edge *edge, double least);

/* The odds when the dynamics near the jump may adapt to its absence. */
double jf_odds_over_dynamics(jf_search *search, const jf_edge *edge, size_t reach, jf_event *kept);

#endif
