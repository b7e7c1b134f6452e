/* Where a shared jump could lie. In its range the channels score every gap without it. */
#ifndef JF_JOINT_RANGE_H
#define JF_JOINT_RANGE_H

#include "joint/team.h"

size_t jf_likeliest_gap(const jf_team *team, const jf_shared_jump *jump);
size_t jf_median_gap(const jf_team *team, const jf_shared_jump *jump);

/* The gap that it most probably lies close to. */
size_t jf_central_gap(const jf_team *team, const jf_shared_jump *jump);

/* The log of the sum of the odds in its range. */
double jf_sum_odds(const jf_team *team, const jf_shared_jump *jump);

/* Sets the widest range that its squares call for. */
void jf_set_range(const jf_team *team, jf_shared_jump *jump);

/* Leaves out the gaps at its ends that the odds rule out. */
void jf_trim_range(const jf_team *team, jf_shared_jump *jump);

/* Sorts the jumps, and gives each gap to at most one of them. */
void jf_share_out_gaps(jf_team *team);

/* The same, after fitting the ranges to the odds. Sets each jump's `reranged`. */
void jf_renew_ranges(jf_team *team);

#endif
