/* The search's tuned numbers. Those of the model are in model/tuning.h. */
#ifndef JF_SCAN_TUNING_H
#define JF_SCAN_TUNING_H

#include "model/tuning.h"

/* Seeds */

/* A move of this many deviations of the differences is a seed: five of the noise. */
#define JF_SEED 3.5
/* The means on its two sides differ by this many. */
#define JF_SEED_LASTS 3.0
/* An edge goes on while its moves are this large. */
#define JF_SEED_TAIL 2.0
/* The moves beside an edge are under this share of its largest. */
#define JF_CALM 0.6
/* Smaller jumps show in the means of stretches, each of one part in this many of the series and at
 * most this long. They pass this many deviations. */
#define JF_STEP_PARTS 20
#define JF_WIDEST_STEP 24
#define JF_STEP_SEED 4.5
/* Noise starts out even, unless a block's variance differs by this factor. */
#define JF_FAR_LOUDER 30.0
/* Two modes: at least this share of the moves goes between them, this share of the large moves has
 * one size, and they are this share as frequent as independent draws would make them. */
#define JF_MODE_MOVES 0.08
#define JF_MODE_AGREEMENT 0.7
#define JF_MODE_INDEPENDENCE 0.65

/* Fewer moves than this between two modes are those of a few wild samples. */
#define JF_FEWEST_MODE_MOVES 10

/* What counts as a jump */

/* The most gaps that a smooth rise may take, as its size over its largest move. */
#define JF_WIDEST_EDGE 4.5

/* A jump passes this many deviations of the curve's own moves around it. Less is a glitch. */
#define JF_STANDS_OUT 1.0
/* A jump close after an edge is its tail if it is under this share of its size. */
#define JF_TAIL_SHARE 0.65

/* An edge that is no jump draws the curve poorly, so a regime may take its place at this loss. */
#define JF_STRAY_EDGE_PRICE 5.0

/* Effort */

/* Gains in log posterior under this are not worth another round. */
#define JF_SETTLED 0.3
#define JF_SETTLED_PER_SAMPLE 2e-4
/* Smaller gains are rounding error, and could go round in circles. */
#define JF_LEAST_GAIN 0.01
/* A jump that falls short by less than this may pay once the labels near it change. */
#define JF_NEAR_MISS 2.0
/* A pulse is tried if its squared score passes twice the log of the length by this. */
#define JF_PULSE_MARGIN 6.0
/* A colour of noise whose first guess falls short by less than this is climbed. */
#define JF_PROMISING 1.5
/* Guesses are coarser from a colour or a rough trend, and get 1 more for this many samples. */
#define JF_SAMPLES_PER_SLACK 60.0
/* A trend this rough follows swings of a few samples, which may be noise that rings. */
#define JF_ROUGH (-2.5)
/* Under a trend of at most minus this roughness, colours are weighed only if the errors'
 * correlation passes this many of its deviations. */
#define JF_STIFF 3.5
#define JF_COLOUR_HINT 1.0
/* Before the first sweep it must pass this many, and each change of loudness costs its price again
 * for this many samples. */
#define JF_PLAIN_COLOUR 3.5
#define JF_SAMPLES_PER_CAUTION 1000.0
/* Jumps are dared if one last fell short by less than this, and by less still past this length. */
#define JF_CLOSE_JUMP 4.0
#define JF_SHORT_SERIES 256
/* A leap stiffens the trend by this, and favours jumps by these log odds in its first sweep. */
#define JF_STIFFENING 0.5
#define JF_DARING 2.0
/* It goes ahead if the events on offer promise this share of its loss, and is pursued if it then
 * falls short by less than this. */
#define JF_FIRST_SHARE 0.3
#define JF_CLOSE_LEAP 6.0
/* A hole sways the dynamics if it spans more than one part in this many of the samples. */
#define JF_MOST_HOLES 30
/* A stiffer trend is tried if it falls short by less than this, which a missed jump could repay. */
#define JF_REPAYABLE 40.0
/* Without its crowded events, a model is pursued if it falls short by this more per sample. */
#define JF_REPAYABLE_PER_SAMPLE 0.1

/* Events of up to this size are tried without, if they lie within this many samples of another. */
#define JF_MODEST 8.0
#define JF_CROWDED 24
/* Past this length, dynamics are weighed on excerpts, unless a jump is faint. */
#define JF_LONG_SERIES 6144

/* Changes along x. Each price grows by the log of the number of places. */

#define JF_LOUDNESS_PRICE 4.0
/* Loud stretches are tried without if they take up less than this share of the series. */
#define JF_LOUD_SHARE 0.3
/* Noise stays even unless some run of samples would gain this share of half that price. */
#define JF_UNEVEN 1.2
/* Of a noise that follows the level. */
#define JF_LINK_PRICE 2.0
/* Four samples count as at most this many times as loud as those around them. */
#define JF_SPIKE 5.0
/* A wild sample counts towards the loudness as one of this many deviations. */
#define JF_WILD_COUNTS_AS 3.0

/* Cycles. Powers are in units of the periodogram's mean, which is exponential without a cycle. */

/* A line passes the log of the number of frequencies by this; a harmonic of a cycle reaches this.
 */
#define JF_LINE_POWER 4.5
#define JF_HARMONIC_POWER 3.5
/* Fewer turns than this are left to the trend. */
#define JF_FEWEST_TURNS 3.5
/* Two lines are harmonics of one cycle if it is at most this many times as long as the first. */
#define JF_MOST_SUBHARMONIC 12
/* A square wave or sawtooth has this many jumps per turn, at most this many other events, and
 * leaves at most this multiple of the variance that its harmonics leave. */
#define JF_JUMPS_PER_TURN 0.7
#define JF_OTHERS_PER_TURN 0.3
#define JF_AS_QUIET 1.4

/* The mean */

/* Noise is skewed past this many standard errors, and its tail then reaches this far. */
#define JF_SKEWED 3.5
#define JF_LONGEST_TAIL 300.0

/* Near a given jump the trend is this many times rougher, and reaches at most this fraction of x.
 */
#define JF_GIVEN_ROUGHNESS 16.0
#define JF_GIVEN_REACHES 12.0

/* Odds */

/* A smooth rise is tanh(x / w) with w from this many gaps up, at this price beside a jump's. */
#define JF_NARROWEST_RISE 3.5
#define JF_RISES 3
#define JF_RISE_RATIO 1.7
#define JF_RISE_PRICE 4.0
/* Noise wanders if its steadiness is under this. Its excursions are then Student's t with this many
 * degrees of freedom. */
#define JF_UNSTEADY 0.4
#define JF_EXCURSION_FREEDOM 4.0
/* So are those of up to this many samples, in noise that has this share of any colour. */
#define JF_SHORT_EXCURSION 9
#define JF_MUCH_COLOUR 0.25
/* 1 / the degrees of freedom of what drives a process that has no white noise on it. */
#define JF_DRIVEN_TAILS 0.3
/* With a count of one, a jump or a wild sample of this score is beyond doubt. */
#define JF_PLAIN_SCORE 15.0
/* There coloured noise costs this more, since in a short series it mimics the jump well. */
#define JF_MIMIC_PRICE 3.0
/* More faint jumps than this count towards the tails of wandering noise. */
#define JF_FEW_JUMPS 2
/* Jumps with lower log odds than this are weighed against other dynamics. */
#define JF_DOUBTFUL 25.0

#endif
