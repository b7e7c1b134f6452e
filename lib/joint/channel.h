/* What one channel does in a joint search. */
#ifndef JF_JOINT_CHANNEL_H
#define JF_JOINT_CHANNEL_H

#include "joint/team.h"

/* Searches it alone. */
jf_channel_job jf_start_channel;

/* Puts its sharp jumps where the team's hit it, refits its dynamics, and scores every gap. Around a
 * jump the scores are those without it. */
jf_channel_job jf_score_channel;

/* Gives it its shared noise back, and fills its findings with the chosen jumps that hit it. */
jf_channel_job jf_finish_channel;

/* The first shared gap within the channel's gap before a sample. */
size_t jf_shared_gap(const jf_team *team, const jf_channel *channel, size_t i);

/* The squared score of a standard normal that is as rare as this one is in the channel's noise. */
double jf_normal_square(const jf_channel *channel, double square);

#endif
