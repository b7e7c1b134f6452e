/* The odds of a jump in a gap, from all channels' scores there.
 *
 * A hypothesis says that a share p of the channels is hit, with normal sizes of deviation s. Its
 * Bayes factor is the product of 1 - p + p B over the channels, where B is each one's own. */
#ifndef JF_JOINT_EVIDENCE_H
#define JF_JOINT_EVIDENCE_H

#include "joint/team.h"

/* Fills the team's odds. */
void jf_weigh_gaps(jf_team *team);

/* Sets the channels' `hits` at a jump's gap, and its kind and squares. */
void jf_weigh_hits(const jf_team *team, jf_shared_jump *jump);

/* The log Bayes factor, times the prior, of one of the `shapes` that the channels have read. */
double jf_weigh_shape(const jf_team *team, size_t shape);

#endif
