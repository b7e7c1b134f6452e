/* What a channel says of each shared gap. */
#ifndef JF_JOINT_SCORES_H
#define JF_JOINT_SCORES_H

#include "joint/team.h"

/* From the verdicts of its own search, which has turned down a jump anywhere else. */
void jf_note_beliefs(const jf_team *team, const jf_channel *channel);

/* Keeps the scores that its own search leaves. They must be fresh. */
void jf_keep_own_scores(const jf_channel *channel);

/* The log likelihood that those give to its part in a shared jump, over that of none. It is 0
 * unless the channel is clearly curved. */
double jf_own_support(const jf_channel *channel, size_t gap);

/* Renews its scores and infos if they are stale. Around a jump they are those without it. */
jf_channel_job jf_score_channel;

#endif
