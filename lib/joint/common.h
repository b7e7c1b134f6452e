/* Noise that the channels share. */
#ifndef JF_JOINT_COMMON_H
#define JF_JOINT_COMMON_H

#include "joint/team.h"

/* Leaves the moves of a channel's residuals in its `infos`. Needs fresh scores in its model. */
void jf_store_moves(const jf_team *team, jf_channel *channel);

/* Takes so much of the residuals' principal components out of the channels' samples that what is
 * left is as good as independent. */
jumpfit_status jf_take_out_common(jf_team *team);

jf_channel_job jf_give_back_common;

#endif
