/* Jumps that several channels share. Each channel is searched alone. Then their scores are summed
 * at every gap, and the jumps that this shows go into the models of the channels that they hit. */
#ifndef JF_JOINT_JOINT_H
#define JF_JOINT_JOINT_H

#include "joint/team.h"

/* For two or more voters, none of them constant. Fills the shared findings and each channel's. The
 * caller frees the pools of the team and of the channels' searches. */
jumpfit_status jf_scan_jointly(jf_team *team, jf_findings *findings);

#endif
