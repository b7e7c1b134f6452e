/* The tuned numbers by which channels are weighed together. */
#ifndef JF_JOINT_TUNING_H
#define JF_JOINT_TUNING_H

/* A jump hits this share of the channels, or one that is smaller by this ratio, and so on down to
 * one. Its sizes are normal, with this deviation or one that is larger by the same ratio. */
#define JF_LARGEST_SHARE 0.85
#define JF_JOINT_RATIO 3.0
#define JF_SMALLEST_HITS 0.3
#define JF_HIT_SIZES 4
/* Their squares add up to at least this. Less could never be told from nothing. */
#define JF_LEAST_HITS 2.0
/* The odds of one jump among the channels against none. */
#define JF_FIRST_JOINT_JUMP 1.0
/* What a jump adds to the expected number of its kind. */
#define JF_JOINT_PEER 0.7
/* With these odds, the curves of all channels fit poorly at one place, which adds this to the
 * variance of their scores. */
#define JF_MISFIT_ODDS 0.3
#define JF_MISFIT_VARIANCE 0.13
/* A channel's own search may hold a jump's log odds this much lower than its score alone does,
 * before that counts against the score. */
#define JF_FREE_DOUBT 3.0
/* It competes with this many ramps, at this price. The narrowest reaches so many gaps each way. */
#define JF_RAMPS 2
#define JF_RAMP_PRICE 1.0
#define JF_NARROWEST_RAMP 8.0
/* While trends are held flat, it starts twice as high and falls by 1 for this much that the hold
 * costs a channel. */
#define JF_SHORTFALL_PER_RAMP 14.0
/* A variance from n samples, less the wildest, is too small by about this over n. */
#define JF_VARIANCE_BIAS 3.0
/* A jump is tried from these log odds on, since the curves adapt to it. */
#define JF_JOINT_DARING (-1.5)

/* All trends are first held flat if that costs the channels less than this on average, but not that
 * of a channel that it costs this much. */
#define JF_NEARLY_FLAT 70.0
#define JF_FAR_FROM_FLAT 140.0
/* During the search a jump goes into the models of the channels that it hits this probably. */
#define JF_MODELLED_HIT 0.3

/* The noise has up to this many common parts. Each passes the largest eigenvalue that chance gives
 * by this factor. */
#define JF_MOST_FACTORS 4
#define JF_CLEAR_FACTOR 1.15
/* The scores' variance along the first is an estimate with this many degrees of freedom. */
#define JF_ALONG_FREEDOM 12.0
/* The scores' variance along one direction may be this high by chance, and more under flat trends,
 * where the scores of a whole piece move as one. */
#define JF_CHANCE_VARIANCE 2.0
#define JF_CHANCE_FLAT_VARIANCE 4.0

#endif
