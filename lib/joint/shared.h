/* The list of the jumps that the channels share. */
#ifndef JF_JOINT_SHARED_H
#define JF_JOINT_SHARED_H

#include "joint/team.h"

/* Starts it with the given jumps and with those of the channels' own searches. */
jumpfit_status jf_gather_jumps(jf_team *team);

/* From fresh odds, moves each jump to its best gap, and sets its odds and hits. With `free`, also
 * drops and adds jumps. Sets whether any of that changes a channel's model. */
jumpfit_status jf_revise_jumps(jf_team *team, bool free, bool *changed);

void jf_drop_unlikely_jumps(jf_team *team);

#endif
