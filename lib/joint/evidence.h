/* The odds of a jump, from all channels' votes. */
#ifndef JF_JOINT_EVIDENCE_H
#define JF_JOINT_EVIDENCE_H

#include "joint/team.h"

/* Fills the team's kinds and odds. These take the votes for standard normals, which is the best
 * guide to a jump's place. */
void jf_weigh_gaps(jf_team *team);

/* Sets a jump's log odds, kind and squares, and the channels' `hits` at its gap. These allow for
 * votes that are less than they seem. */
void jf_weigh_jump(const jf_team *team, jf_shared_jump *jump);

#endif
