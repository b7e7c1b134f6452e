/* The search's tuned numbers. Those of the model are in model/tuning.h. */
#ifndef JF_SCAN_TUNING_H
#define JF_SCAN_TUNING_H

#include "model/tuning.h"

/* Seeds */

/* The differences' slope and deviation are medians of this many. Samples closer than this share of
 * a gap are replicates, and tell neither. */
#define JF_SEED_BLOCK 32
#define JF_REPLICATE 0.1
/* A move of this many deviations of the differences is a seed: five of the noise. */
#define JF_SEED 3.5
/* The means on its two sides differ by this many, times the root of the log of the length. */
#define JF_SEED_LASTS 1.2
/* Wild samples are sought after a move of this many. */
#define JF_SUSPECT 3.0
/* An edge goes on while its moves are this large. */
#define JF_SEED_TAIL 2.0
/* The moves beside an edge are under this share of its largest. */
#define JF_CALM 0.6
/* Smaller jumps show in the means of stretches, each of one part in this many of the series and at
 * most this long. They pass this many deviations of white noise, and this many of their own. */
#define JF_STEP_PARTS 20.0
#define JF_WIDEST_STEP 24.0
#define JF_STEP_SEED 4.5
#define JF_STEP_SPREAD 2.6
/* Noise starts out even, unless a block's variance differs by this factor. */
#define JF_FAR_LOUDER 30.0
/* Two modes: at least this share of the moves goes between them, this share of the large moves has
 * one size, and they are this share as frequent as independent draws would make them. */
#define JF_MODE_MOVES 0.08
#define JF_MODE_AGREEMENT 0.7
#define JF_MODE_INDEPENDENCE 0.65

/* Fewer moves than this between two modes are those of a few wild samples. */
#define JF_FEWEST_MODE_MOVES 10

/* Cells */

/* A series of this many samples is first searched on cells of these sizes, about this many. */
#define JF_FEWEST_TO_MERGE 400
#define JF_SMALLEST_CELL 8
#define JF_LARGEST_CELL 64
#define JF_CELLS_TO_START 80.0
/* It is merged at most this often, and only while that leaves at most this share of its samples. */
#define JF_MOST_MERGINGS 8
#define JF_MOST_UNMERGED 0.6
/* In noise of less variance, in squared typical moves, a cell's scatter would lose its digits. */
#define JF_QUIETEST_CELLS 1e-8
/* A move of this many deviations is a jump at first sight. */
#define JF_LARGE_MOVE 9.0
/* A step across a bin is looked at from this many deviations on, and is a seed from this many. */
#define JF_BIN_STEP 3.0
#define JF_CLEAR_STEP 4.0
/* What an estimated slope adds to its variance, in that of a bin's mean. */
#define JF_SLOPE_DOUBT 0.5
/* It must be as clear under the mean slope of this many bins on each side. */
#define JF_WIDE_SLOPE 8
/* Steps that vary this many times as much as in white noise rule cells out. */
#define JF_PLAINLY_COLOURED 1.8
/* So do blurred edges past this share of all. As few crowded events are left as they are. */
#define JF_FEW_EVENTS 0.05
/* So does rounding that makes this share of the variance. */
#define JF_MOST_ROUNDING 0.6
/* So does a variance this many times that of the median bin. */
#define JF_HEAVIEST_TAILS 1.5
/* So does this share of wild samples. A bin this loud holds a jump. */
#define JF_MOST_WILD 0.03
#define JF_LOUDEST_BIN 3.0
/* Samples stay single if they lie this much short of wild, or within this many plays of a jump. */
#define JF_WILD_SLACK 0.6
#define JF_SINGLE_PLAY 1.5
/* A jump is suspected in a cell if its squared score passes twice the log of the length by this,
 * and a pulse by this more. Within a cell, the score strays this many deviations from its ends. */
#define JF_CELL_JUMP_MARGIN (-1.0)
#define JF_CELL_PULSE_MARGIN 5.0
#define JF_BRIDGE 1.3
/* A cell's mean may lie off the curve by this over the root of the reach. */
#define JF_CELL_BIAS 0.2
/* The errors' correlation rules cells out from this many deviations on, if it is at least this. The
 * trend lowers it by this over its reach. */
#define JF_COLOUR_SCORE 2.8
#define JF_LEAST_CORRELATION 0.03
#define JF_TREND_TAKES 0.45
/* So does a kurtosis under this. */
#define JF_SHORTEST_TAILS 2.2
/* Cycles are sought in this many errors, and in as many sums of all. They just fit a transform. */
#define JF_CYCLE_EXCERPT 10900
/* A cycle of this many cells or more is fitted on them. */
#define JF_CELLS_PER_TURN 12.0
/* In white noise a line pays for a cycle once it passes the log of the frequencies by this. */
#define JF_LONE_LINE_POWER 5.5

/* What counts as a jump */

/* An edge has settled when its moves are down to this share of the largest. */
#define JF_SETTLED_SHARE 0.333
/* The most gaps that a smooth rise may take, as its size over its largest move. */
#define JF_WIDEST_EDGE 4.5

/* A jump passes this many deviations of the curve's own moves around it. Less is a glitch. They are
 * those of this many means of as many samples on each side. */
#define JF_STANDS_OUT 1.0
#define JF_WIGGLE_BLOCK 4
/* A jump close after an edge is its tail if it is under this share of its size, or takes back
 * at most this share. */
#define JF_TAIL_SHARE 0.65
#define JF_OVERSHOOT 0.065

/* Dynamics. Strides are in their parameters, which are logarithms. */

/* The usual stride, and the finest. The longest is this many usual ones. */
#define JF_STRIDE 0.5
#define JF_FINEST_STRIDE 0.15
#define JF_LONG_STRIDE 2.5
/* An oscillator's period is a sharper hill, and takes this share of a stride. */
#define JF_RINGING_STRIDE 0.3
/* Where each colour's two hills usually are, and how much stiffer they let the trend be. */
#define JF_HILLS                                                                                   \
    {                                                                                              \
        [JF_FADING] = {{.roughness = -1.3, .strength = 0.7, .memory = 0.2},                        \
                       {.roughness = -4, .strength = -1, .memory = 0.8}},                          \
        [JF_FLICKER] = {{.roughness = -4, .memory = 0.3},                                          \
                        {.roughness = -4, .strength = -1, .memory = 0.3}},                         \
        [JF_RINGING] = {                                                                           \
            {.roughness = -4, .strength = 2, .shape = -0.2},                                       \
            {.roughness = -7, .strength = -0.7, .shape = -0.8}                                     \
        }                                                                                          \
    }
/* A colour whose best guess falls short by less than this is climbed. */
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
/* A colour that leads by this is not weighed again, until this and this per sample is gained. */
#define JF_CLEAR_COLOUR 20.0
#define JF_CLEAR_GAIN 0.03
/* Ringing competes with it if the errors' correlations promise this gain per sample. */
#define JF_RINGING_MISFIT 0.004
/* Past these, the trend is all of the series, and one part of the noise all of it. */
#define JF_ROUGHEST 3.0
#define JF_STRONGEST 4.5
/* An oscillator's period is 3 to 30 gaps. Slower is curve. */
#define JF_SHORTEST_MEMORY 0.3
#define JF_LONGEST_RINGING 0.7
/* It is damped within this of critically, and once the cycles are known as little as this. */
#define JF_DAMPING 0.3
#define JF_LEAST_DAMPING (-1.1)
/* Beyond this, one of flicker's three parts would be all of it. */
#define JF_FLICKER_TILT 0.55
/* What is local shows in this many excerpts of this length. */
#define JF_EXCERPTS 4
#define JF_EXCERPT 768
/* A trend is weighed on merged samples, but on at least this many. */
#define JF_FEWEST_RUNS 64
/* In coloured noise a run spans this many of its memories. */
#define JF_MEMORIES_PER_RUN 5.0

/* Effort */

/* Any loop stops after this many rounds, and any retry after this many attempts. */
#define JF_MOST_ROUNDS 16
#define JF_MOST_ATTEMPTS 3
/* Under this squared score no event pays, and none is proposed. */
#define JF_LEAST_SQUARED_SCORE 7.0
/* A jump of this score needs no second look. */
#define JF_SURE_SCORE 10.0
/* A rival is given up once this many times its best next step would not bring it close. */
#define JF_STEPS_LEFT 8.0
/* A missing jump raises the scores over this many times the samples that tell its size. */
#define JF_SHADOW 10.0
/* A window has this many places on each side of what it rebuilds. */
#define JF_WINDOW_MARGIN 5
/* A jump is tried in place of a regime of up to this many samples. */
#define JF_LONGEST_PATCH 40
/* A bend's prior variance is at least this many times that of its estimate. */
#define JF_LEAST_BEND 4.0
/* Gains in log posterior under this are not worth another round. */
#define JF_SETTLED 0.3
#define JF_SETTLED_PER_SAMPLE 2e-4
/* In a series of this many samples, twice as much per sample. It grows to at most ten times. */
#define JF_VERY_LONG 30000.0
/* This many times as much is worth a new look at everything. */
#define JF_MUCH 8.0
/* Smaller gains are rounding error, and could go round in circles. */
#define JF_LEAST_GAIN 0.01
/* A jump that falls short by less than this may pay once the labels near it change. */
#define JF_NEAR_MISS 2.0
/* A pulse is tried if its squared score passes twice the log of the length by this. */
#define JF_PULSE_MARGIN 6.0
/* Jumps are dared if one last fell short by less than this, and by less still past this length. */
#define JF_CLOSE_JUMP 4.0
#define JF_SHORT_SERIES 256
/* A leap favours jumps by these log odds in its first sweep. */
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

#define JF_LOUDNESS_PRICE 5.0
/* The loudness is the same for this many samples. */
#define JF_LOUDNESS_BLOCK 4
/* Noise stays even unless some run of samples would gain this share of half that price. */
#define JF_UNEVEN 1.7
/* Of a noise that follows the level. */
#define JF_LINK_PRICE 2.0
/* Four samples count as at most this many times as loud as those around them. */
#define JF_SPIKE 5.0
/* A wild sample counts towards the loudness as one of this many deviations. */
#define JF_WILD_COUNTS_AS 3.0
/* A calm regime multiplies the trend's variances by this. Rough ones start this far above its
 * roughness, and the last follows every sample with this much to spare. */
#define JF_CALMER 1e-2
#define JF_REGIME_LEAD 1.5
#define JF_ROUGHEST_REGIME 2.0

/* Cycles. Powers are in units of the periodogram's mean, which is exponential without a cycle. */

/* It needs this many samples, and has up to this many cells for each, padded by this factor. */
#define JF_FEWEST_CYCLE_SAMPLES 16
#define JF_MOST_CELLS 4.0
#define JF_PADDING 1.5
/* Its background is a median over this many frequencies on each side, and at least this. */
#define JF_BACKGROUND 24
#define JF_LEAST_BACKGROUND 0.25
/* A line of power p is placed to within this over the root of p turns, up to this power. */
#define JF_LINE_DOUBT 1.5
#define JF_STRONGEST_LINE 400.0
/* A given cycle starts with this many harmonics. */
#define JF_FIRST_HARMONICS 24
/* A line passes the log of the number of frequencies by this; a harmonic of a cycle reaches this.
 */
#define JF_LINE_POWER 4.5
#define JF_HARMONIC_POWER 3.5
/* A slow cycle is sought in this many cells, and makes this share of the moves between them. */
#define JF_SLOW_CELLS 256
#define JF_SLOW_SHARE 0.3
/* Fewer turns than this are left to the trend. */
#define JF_FEWEST_TURNS 3.5
/* Two lines are harmonics of one cycle if it is at most this many times as long as the first. */
#define JF_MOST_SUBHARMONIC 12
/* A square wave or sawtooth has this many jumps per turn, at most this many other events, and
 * leaves at most this multiple of the variance that its harmonics leave. */
#define JF_JUMPS_PER_TURN 0.7
#define JF_OTHERS_PER_TURN 0.3
#define JF_AS_QUIET 1.4

/* Levels that recur lie this many deviations apart. A switch that was never seen counts as this. */
#define JF_CLOSEST_LEVELS 1.5
#define JF_UNSEEN_MOVES 0.1

/* Wide edges and transients */

/* A measured width may pass the caller's by this factor. Shoulders reach this many widths. */
#define JF_WIDTH_SLACK 1.5
#define JF_SHOULDERS 6.0
/* A dip that the search took for outliers starts at least this deep. */
#define JF_LARGE_DIP 10.0
/* With more jumps and wild samples than this, a decay needs higher odds in proportion. */
#define JF_FEW_ONSETS 10.0
/* Windows around a decay grow by this factor. A longer one is better while the residuals' variance
 * stays within this factor of the least. */
#define JF_WINDOW_GROWTH 2.0
#define JF_MISFIT 3.0
/* A window holds at least this many time constants of a decay, which is found to within an octave
 * halved this often. */
#define JF_DECAYS_IN_WINDOW 2.5
#define JF_DECAY_HALVINGS 4
/* What remains of a jump is nothing, unless it passes this many of its errors. */
#define JF_CHANCE_SCORE 3.0

/* The mean */

/* Noise is skewed past this many standard errors, and its tail then reaches this far. */
#define JF_SKEWED 3.5
#define JF_LONGEST_TAIL 300.0

/* Near a given jump the trend is this many times rougher, and reaches at most this fraction of x.
 */
#define JF_GIVEN_ROUGHNESS 16.0
#define JF_GIVEN_REACHES 12.0
/* That holds for this many reaches on each side. */
#define JF_GIVEN_ZONE 3.0

/* Odds */

/* Higher log odds than this say more about a jump's rivals than about the jump. */
#define JF_CERTAIN 7.0
/* A smooth rise is tanh(x / w) with w from this many gaps up. So many are tried, this ratio apart,
 * at this price beside a jump's. */
#define JF_NARROWEST_RISE 3.5
#define JF_RISES 3
#define JF_RISE_RATIO 1.7
#define JF_RISE_PRICE 4.0
/* Up to this many are, where the samples lean that way. */
#define JF_WIDE_RISES 6
/* Beside a lone jump, they must do so by this gain. One real jump in a thousand shows as much. */
#define JF_PLAIN_RISE 5.0
/* It takes in the like jumps within this many w, in a window of this many places on each side. */
#define JF_RISE_REACH 3.5
#define JF_WIDEST_RISE 32
/* Noise wanders if its steadiness is under this. Its excursions are then Student's t with this many
 * degrees of freedom. */
#define JF_UNSTEADY 0.4
#define JF_EXCURSION_FREEDOM 4.0
/* They are in full from this share of coloured noise on. */
#define JF_MUCH_COLOUR 0.25
/* 1 / the degrees of freedom of what drives a process that has no white noise on it. */
#define JF_DRIVEN_TAILS 0.5
/* With a count of one, a jump or a wild sample of this score is beyond doubt. */
#define JF_PLAIN_SCORE 15.0
/* There coloured noise costs this more, since in a short series it mimics the jump well. */
#define JF_MIMIC_PRICE 3.0
/* More faint jumps than this count towards the tails of wandering noise. */
#define JF_FEW_JUMPS 2
/* Jumps with lower log odds than this are weighed against other dynamics. */
#define JF_DOUBTFUL 25.0

#endif
