/* What the channels share besides their jumps. */
#ifndef JF_JOINT_COMMON_H
#define JF_JOINT_COMMON_H

#include "joint/team.h"

/* Takes so much of the residuals' principal components out of the channels' samples that what is
 * left is as good as independent. Needs fresh scores in their models. */
jumpfit_status jf_whiten_channels(jf_team *team);

/* Slow noise or a shape that channels share makes their scores rise and fall together. Shrinks
 * them along that direction. */
jumpfit_status jf_whiten_scores(const jf_team *team);

#endif
