/* The tuned numbers by which channels are weighed together. */
#ifndef JF_JOINT_TUNING_H
#define JF_JOINT_TUNING_H

/* Kinds of jump */

/* A jump hits this share of the channels, or one that is smaller by this ratio, and so on down to
 * one. Its sizes are normal, with this deviation or one that is larger by the same ratio. */
#define JF_LARGEST_SHARE 0.85
#define JF_JOINT_RATIO 3.0
#define JF_SMALLEST_HITS 0.3
#define JF_HIT_SIZES 4
/* Their squares add up to at least this. Less could never be told from nothing. */
#define JF_LEAST_HITS 2.0
/* The number of jumps that is expected before any is seen. */
#define JF_FIRST_JOINT_JUMPS 1.2
/* A jump makes more of its kind likely from these log odds on. */
#define JF_PEER_ODDS 4.0

/* Votes */

/* A variance from n samples, less the wildest, is too small by about this over n. */
#define JF_VARIANCE_BIAS 3.0
/* Coloured noise has shocks: its scores are Student's t with at most this many degrees of freedom.
 */
#define JF_COLOUR_FREEDOM 20.0
/* In skewed noise, the score from one sample has twice this skewness. */
#define JF_SKEW 1.5
/* Among flat channels a jump's log odds may pass those of a channel's own search, by this for each
 * sample that tells its size. */
#define JF_SLACK_PER_SAMPLE 0.3

/* Common noise */

/* It has up to this many parts. Each passes the largest eigenvalue that chance gives by this
 * factor. */
#define JF_MOST_FACTORS 4
#define JF_CLEAR_FACTOR 1.15
/* A channel's jump of this score is no part of it. */
#define JF_OWN_SCORE 7.0
/* The scores' variance along the first part is an estimate with this many degrees of freedom. */
#define JF_ALONG_FREEDOM 24.0

/* Dynamics */

/* A channel is nearly flat if a flat trend in white noise costs it less than this. */
#define JF_FAR_FROM_FLAT 200.0
/* Over the whole series the faintest walk adds this many times the variance of the samples' mean.
 * Each further one adds this many times as much. */
#define JF_FAINTEST_WALK 4.0
#define JF_WALK_RATIO 6.0
/* What the urn starts with: of a channel's own dynamics and of flat ones, and of each walk. */
#define JF_FIRST_DYNAMICS 0.3
#define JF_FIRST_WALK 0.02
/* Rung k of rougher trends lies k (k + 1) times this higher. */
#define JF_ROUGHER 0.3
/* Other dynamics must be this many times as probable to be worth new scores. */
#define JF_BETTER_DYNAMICS 1.5
/* Dynamics are fitted again once jumps of this squared score have come or gone, and a variance
 * alone once they may have changed it by this share. */
#define JF_BEARABLE_STRAIN 8.0
#define JF_BEARABLE_VARIANCE 0.05

/* Drifts */

/* The odds of one that multiplies the variance of the scores along it by the ratio above, and as
 * much for each power of that, up to this many times the number of its channels. */
#define JF_DRIFT_ODDS 0.03
#define JF_STRONGEST_DRIFT 9.0
/* The odds of a smooth rise in many channels against a jump. With a jump in its place, the scores
 * on each side are this share of the jump's or twice that, with this variance. */
#define JF_RISE_ODDS 0.1
#define JF_RISE_SHARE 0.25
#define JF_RISE_VARIANCE 0.6

/* The search */

/* Nearly flat channels are held flat for this many rounds. */
#define JF_FLAT_ROUNDS 4
/* A jump that this finds is a stair if the scores of the channels' own searches give its sizes less
 * than this log likelihood. Only channels count whose curve beats a flat trend by this. */
#define JF_LEAST_SUPPORT (-1.0)
#define JF_CLEARLY_CURVED 60.0
/* A jump is tried from these log odds on, and from these where trends have bent to its absence. */
#define JF_FLAT_DARING (-1.0)
#define JF_JOINT_DARING (-2.5)
/* One that hits more channels than this must be likely as it is. */
#define JF_MOST_DARED 50.0
/* During the search it goes into the models of the channels that it hits this probably. */
#define JF_MODELLED_HIT 0.3
/* Under a flat trend or a walk, a missing jump raises the scores over this many times the samples
 * that tell its size. */
#define JF_FLAT_SHADOW 3.0
/* It moves for this gain in log odds. After this gain, the odds beside it are stale. */
#define JF_LEAST_MOVE 1.0
#define JF_GREAT_MOVE 3.0
/* Gaps with log odds this far below its best are left out of its range. */
#define JF_RULED_OUT 5.0
/* It is reported where it most probably lies within this many gaps. The exact gap counts this much
 * more. */
#define JF_CLOSE_GAPS 2
#define JF_EXACT_GAP 0.04

#endif
