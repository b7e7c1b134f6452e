/* A channel's model in a joint search. */
#ifndef JF_JOINT_CHANNEL_H
#define JF_JOINT_CHANNEL_H

#include "joint/team.h"

/* Searches it alone, and stores its residuals. */
jf_channel_job jf_start_channel;

/* Puts its sharp jumps where the team's hit it, and fits its dynamics to them. */
jf_channel_job jf_follow_team;

#endif
