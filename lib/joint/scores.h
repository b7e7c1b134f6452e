/* What a channel says of each shared gap. */
#ifndef JF_JOINT_SCORES_H
#define JF_JOINT_SCORES_H

#include "joint/team.h"

/* From the verdicts of its own search, which has turned down a jump anywhere else. */
void jf_note_beliefs(const jf_team *team, const jf_channel *channel);

/* Renews its scores and infos if they are stale. Around a jump they are those without it. */
jf_channel_job jf_score_channel;

#endif
