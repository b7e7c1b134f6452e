/* From the shared jumps to each channel's own findings. */
#ifndef JF_JOINT_FINISH_H
#define JF_JOINT_FINISH_H

#include "joint/team.h"

/* Fills its findings with the chosen jumps that hit it. They must be in its model. */
jf_channel_job jf_finish_channel;

#endif
