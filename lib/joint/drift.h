/* A shared jump's rivals. Many channels can show a drift that is too weak for the trend of any one,
 * and would draw it as stairs. But then their scores lean the same way between the stairs too. */
#ifndef JF_JOINT_DRIFT_H
#define JF_JOINT_DRIFT_H

#include "joint/team.h"

/* Makes a jump's odds those against slow noise and a smooth rise in the direction of its sizes as
 * well. */
jumpfit_status jf_weigh_drifts(const jf_team *team, jf_shared_jump *jump);

#endif
