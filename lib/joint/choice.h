/* Which of the shared jumps the caller gets, and their findings. */
#ifndef JF_JOINT_CHOICE_H
#define JF_JOINT_CHOICE_H

#include "joint/team.h"

/* Sets each jump's `chosen`. A size or direction is asked of at least one channel that is hit. */
jumpfit_status jf_choose_shared(jf_team *team);

/* The chosen jumps and each gap's probability, among the team's rows. */
jumpfit_status jf_report_shared(const jf_team *team, jf_findings *findings);

#endif
