/* From the channels' scores to votes that are independent standard normals. */
#ifndef JF_JOINT_VOTES_H
#define JF_JOINT_VOTES_H

#include "joint/team.h"

/* Sets them, and the team's score `along` the common noise. */
jumpfit_status jf_cast_votes(const jf_team *team);

#endif
