/* The first list of shared jumps. */
#ifndef JF_JOINT_GATHER_H
#define JF_JOINT_GATHER_H

#include "joint/team.h"

/* Starts it with the given jumps and with those of the channels' own searches. */
jumpfit_status jf_gather_jumps(jf_team *team);

#endif
