/* The list of the jumps that the channels share. */
#ifndef JF_JOINT_SHARED_H
#define JF_JOINT_SHARED_H

#include "joint/team.h"

/* Each allows what those before it do. */
typedef enum jf_licence { JF_MOVE, JF_DROP, JF_ADD } jf_licence;

/* From fresh odds, moves each jump to its best gap, and sets its odds and hits. While jumps may be
 * added, faint ones stay too. Returns whether that is worth another round. */
bool jf_revise_jumps(jf_team *team, jf_licence licence);

/* Lowers their odds for drifts and for other dynamics. */
jumpfit_status jf_doubt_jumps(jf_team *team);

/* Returns whether there were any. */
bool jf_drop_unlikely_jumps(jf_team *team);

/* Drops at once the jumps whose sizes the channels' own searches speak against. */
void jf_drop_stairs(jf_team *team);

/* Moves each to the gap that it is reported in. */
void jf_centre_jumps(jf_team *team);

#endif
