/* A shared jump's smooth rival. Many channels can show a drift that is too weak for the trend of
 * any one, and would draw it as stairs. */
#ifndef JF_JOINT_RAMPS_H
#define JF_JOINT_RAMPS_H

#include "joint/team.h"

/* Makes each jump's odds those against ramps in its place as well, which pay this price. */
jumpfit_status jf_weigh_ramps(jf_team *team, double price);

#endif
