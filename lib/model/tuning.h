/* The model's tuned numbers. Prices are -log prior, and sizes are in deviations of the noise. */
#ifndef JF_MODEL_TUNING_H
#define JF_MODEL_TUNING_H

#include "core/tuning.h"

/* Sampling */

/* With fewer different x than this, each may have a level of its own. */
#define JF_FEWEST_GROUPS 11
/* The local spacing of random x varies this much by chance. */
#define JF_EVEN_ENOUGH 1.5
/* It is measured over this many places. */
#define JF_SPACING_BLOCK 16
/* In a tie of this many samples, one label hardly moves the curve. */
#define JF_LEAST_CROWD 16
/* Moves under this many quanta may be rounding alone. */
#define JF_ONE_QUANTUM 1.5
/* Past this many typical gaps, powers of a gap leave the range of a double. */
#define JF_WIDEST_SPAN 1e24

/* Dynamics */

/* Of white, fading, flicker and ringing noise: about 1.2 for each parameter. */
#define JF_COLOUR_PRICES 0, 2, 3, 5
/* Of a walking slope and of a walking curvature, against a line. */
#define JF_BENDING_PRICE 2.5
#define JF_CURVING_PRICE 1.3
/* When a slope competes with a flat trend, its prior rise over the series. So wide a prior lets a
 * step that a two-sample t test puts at 8 win against a line. */
#define JF_TYPICAL_RISE 80.0

/* The filter starts at the median of this many slopes, which two wild samples cannot move. */
#define JF_FIRST_SLOPES 5
/* The first curvature varies as much as its walk does over this many reaches. */
#define JF_FIRST_CURVATURE 20.0

/* Coloured noise leaves an error as certain as this many times fewer samples of white noise. */
#define JF_COLOUR_DOUBT 15.0

/* The rate of the lag behind which noise rings, over that of the oscillator. */
#define JF_RINGING_LAG 1.5
/* Of memory of ten gaps or more, which a trend explains as well, unless it is one straight line. */
#define JF_MEMORY_PRICE 5.0
/* Noise that fades over more than this many gaps, or this fraction of them, is drawn as curve. */
#define JF_SLOW_NOISE 15.0
/* Of changing to an unusual regime, beside the log of the number of places, and of going back. */
#define JF_REGIME_PRICE 0.5
#define JF_RETURN_PRICE 3.0

/* Jumps */

/* Unless the caller allows shorter runs, a jump needs this many places before the next, and this
 * many samples beyond it at an end. */
#define JF_MIN_PIECE 3
#define JF_MIN_END_PIECE 2
/* The odds of one jump in a series against none. */
#define JF_FIRST_JUMP 1.1
/* A gap's odds follow its width between these multiples of the local spacing. A wider one is
 * a hole. */
#define JF_NARROWEST_PLACE 0.02
#define JF_WIDEST_PLACE 8.0
/* Within this many samples of an end, the odds fall with the square of the distance. */
#define JF_END_ZONE 16.0
/* Sizes are about evenly likely up to this, and beyond it fall as this power. So low a power makes
 * a jump of a million deviations no great surprise. */
#define JF_JUMP_SIZE 5.0
#define JF_TAIL_POWER 1.3
/* A jump of size s and variance v could lie in about 1 + the first / (s^2 + the second * v) gaps.
 */
#define JF_BLUR 3.0
#define JF_BLUR_DOUBT 30.0
/* A jump under this many of its own errors is faint. That makes it unlikely if its squared size is
 * slight, and by this share of as much if it is not. */
#define JF_FAINT_JUMP 7.0
#define JF_SLIGHT_VARIANCE 2.0
#define JF_FAINT_ANYWAY 0.03
/* Under this size, peers count only in steady noise. */
#define JF_MODEST_JUMP 4.0
/* What a jump adds to the odds of others, by half octaves of size from smaller to larger. */
#define JF_PEER_KERNEL 0, 0.1, 0.5, 0.7, 0.7, 0.7, 0.5
/* A jump undoes the one before it, give or take this share of its size and of the noise's variance,
 * with these odds over the number of samples between them, up to this many. */
#define JF_RETURN_SPREAD 0.15
#define JF_RETURN_DOUBT 0.25
#define JF_RETURN_ODDS 0.2
#define JF_LONGEST_PULSE 64
/* Noise's steadiness is e to minus this, times the share of it that fades over well more than this
 * many gaps. A return's odds fall by half as much with colour of any memory. */
#define JF_WANDERING 20.0
#define JF_LASTING 4.0
/* A return's odds halve where this share of the samples is wild. */
#define JF_RESTLESS 0.015
/* Of a pulse no longer than a burst: more than wild samples cost, however large. */
#define JF_SHORT_PULSE_PRICE 60.0
/* A jump's variance over that of its estimate: enough to leave its size free to within 0.01%. */
#define JF_FREE 1e4
/* An edge goes on into the next gap at this price, by this share of its move, give or take this. */
#define JF_FOLLOWER_PRICE 1.5
#define JF_FOLLOWER_SHARE 0.5
#define JF_FOLLOWER_SPREAD 0.3
/* Of a change of slope at a jump. At a given position something is known to have happened. */
#define JF_BEND_PRICE 3.5
#define JF_GIVEN_BEND_PRICE 0.5
/* The odds of one kink against none. */
#define JF_FIRST_KINK 0.2

/* A flat trend switches between at most this many levels that recur. */
#define JF_MOST_LEVELS 8

/* Cycles */

/* Of a cycle that is not given, beside the log of the number of periods it could have. */
#define JF_CYCLE_PRICE 3.0
/* Of an amplitude that grows or shrinks along x. */
#define JF_GROWTH_PRICE 5.0
/* A harmonic stays if its chi-squared, of two degrees of freedom, reaches this. */
#define JF_WEAKEST_HARMONIC 5.0
/* Before its amplitude is known, a harmonic's prior has this share of the samples' precision. */
#define JF_WIDE_WAVE 1e-6
/* The most that one step changes a period, in cycles over the span. */
#define JF_FREQUENCY_STEP 0.3

/* Labels */

/* Wild samples expected per sample before any is seen, but at most this many; and their size. */
#define JF_WILD_RATE 0.004
#define JF_MOST_EXPECTED 10.0
#define JF_WILD_SIZE 4.0
/* The odds of one grow with their number, up to this. More would carve up skewed noise. */
#define JF_WILDEST 0.1
/* Of a wild sample next to another or to a jump. Runs past the longest burst are two jumps. */
#define JF_BURST_PRICE 2.5
#define JF_LONGEST_BURST 3
#define JF_LONG_BURST_PRICE 4.0
/* Of the second mode's offset. */
#define JF_SECOND_MODE_PRICE 4.0

/* The curve */

/* Nodes lie this share of the trend's reach apart. Closer than this share of a local gap, two x
 * tell no slope. */
#define JF_NODE_SPACING 0.7
#define JF_CLOSEST_NODES 0.3
/* A gap of this many reaches is bridged, by a line if a cubic would swing out by this share of the
 * curve's range. */
#define JF_BRIDGED_REACHES 4.0
#define JF_WIDEST_SWING 0.125
/* The band allows for what the trend takes of this many waves, the slowest. */
#define JF_MOST_COUPLED 8

#endif
