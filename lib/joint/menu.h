/* The channels' dynamics. A curve fitted to one channel absorbs jumps that are too weak for it, and
 * a flat trend misses drifts that are too weak for it, which all channels then draw as stairs. So
 * the nearly flat ones choose from a menu: their own dynamics, a flat trend, or a walk on one. As
 * from Polya's urn, each choice makes more of its kind likely. */
#ifndef JF_JOINT_MENU_H
#define JF_JOINT_MENU_H

#include "joint/team.h"

/* If most channels are nearly flat, pools those, and holds them flat for a start. */
jumpfit_status jf_pool_dynamics(jf_team *team);

bool jf_is_mostly_pooled(const jf_team *team);

bool jf_is_pooled_flat(const jf_channel *channel);

/* As opposed to a flat trend or a walk from the menu. */
bool jf_has_own_dynamics(const jf_channel *channel);

/* If the strain calls for it, fits a channel's dynamics to its model, or weighs its menu. */
void jf_fit_dynamics(const jf_team *team, jf_channel *channel);

/* Gives each pooled channel its most probable dynamics. */
void jf_choose_dynamics(const jf_team *team);

/* The dynamics were fitted with the jump in. Lowers its odds by what they could gain without. */
jumpfit_status jf_weigh_over_dynamics(jf_team *team, jf_shared_jump *jump);

#endif
