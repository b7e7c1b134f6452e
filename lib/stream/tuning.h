/* The stream's tuned numbers. Sizes are in deviations of the noise, and lengths in samples. After
 * changing one, run tests/bench/stream.py. */
#ifndef JF_STREAM_TUNING_H
#define JF_STREAM_TUNING_H

/* ---- The steady lanes ----
 *
 * reach        what the trend averages over; 0 for a flat one
 * correlation  of the coloured noise over one gap; 0 for white noise
 * strength     as in jf_dynamics
 * chance       of a jump in each gap. It keeps each lane's false alarms near the same rate: a
 *              supple trend hides chance shifts, and correlation mimics real ones.
 * toll         the share of its weight that it pays at each hand-over, so that a lane which could
 *              explain jumps away only leads where it is clearly needed
 *
 * A trend that falls between two reaches raises false alarms, so they are at most 2.3 apart. */
typedef struct jf_lane_tuning {
    double reach, correlation, strength, chance, toll;
} jf_lane_tuning;

/* clang-format off */
#define JF_LANE_TUNINGS {                                                                          \
    {0,    0,    0,   1.8e-3, 0},                                                                  \
    {45,   0,    0,   1.4e-3, 0},                                                                  \
    {23,   0,    0,   2.1e-3, 0},                                                                  \
    {13.5, 0,    0,   4.2e-3, 0},                                                                  \
    {6,    0,    0,   4e-3,   0.45},                                                               \
    {0,    0.3,  1.4, 1e-3,   0},                                                                  \
    {0,    0.6,  1.4, 6e-4,   0},                                                                  \
    {27,   0.6,  1.4, 6.5e-4, 0},                                                                  \
    {13.5, 0.6,  1.4, 1.3e-3, 0},                                                                  \
    {0,    0.96, -1,  8e-4,   0}, /* white noise on a slow wander, which is also near flicker */   \
    {20,   0.95, 1.4, 7e-4,   0}, /* near a random walk */                                         \
    {3,    0,    0,   3e-3,   0}} /* the supplest comes last */
/* clang-format on */

/* The first lanes, which have no coloured noise. */
enum { JF_WHITE_LANES = 5 };

/* A lane never falls further behind the leader than this. More would let the supple lanes explain
 * jumps away. */
#define JF_SWITCH_CHANCE 1e-6
/* After a jump every lane gets at least this weight, as the dynamics may have changed too. */
#define JF_AFTER_JUMP_CHANCE 1e-2
/* Between hand-overs. Shorter blocks cost time and gain nothing. */
#define JF_HAND_OVER_BLOCK 32.0

/* ---- Jumps ---- */

/* At this rate of false alarms, an alarm is raised once a jump is more probable than not. */
#define JF_USUAL_FALSE_ALARMS 1e-4
/* The peak of the prior on the size. Smaller ones are found later, and mostly on flat data. */
#define JF_USUAL_JUMP 3.15
/* A candidate's odds shrink by this with each sample: old and small shifts are mostly drift. */
#define JF_CANDIDATE_FADING 0.968
/* An accepted jump's size goes on improving for this long. Later samples add little under drift. */
#define JF_SETTLING 30.0

/* ---- Wild samples ---- */

#define JF_USUAL_STRAY 3.0
#define JF_USUAL_OUTLIER 10.0
/* The shares start from these, as if seen in so many samples: wary of outliers while the noise
 * level is still a guess. */
#define JF_FIRST_STRAY_SHARE 0.002
#define JF_FIRST_OUTLIER_SHARE 0.05
#define JF_FIRST_SHARE_COUNT 5.0
/* They never fall below these, so that the first outlier after a long calm is still one. */
#define JF_LEAST_STRAY_SHARE 1e-4
#define JF_LEAST_OUTLIER_SHARE 1e-3
/* Enough for ten outliers at a share of 2%. */
#define JF_SHARE_MEMORY 500.0
/* A wild sample makes the next this much likelier to be an outlier, so a pair is seldom a jump. */
#define JF_OUTLIER_BURST 9.0
/* The chance of a jump is divided by 1 + this times the share of strays. At the same odds, heavy
 * tails raise more false alarms than light ones. */
#define JF_STRAY_CAUTION 100.0
/* After so many wild samples in a row that no jump explains, all lanes start afresh. */
#define JF_LOST_RUN 8.0

/* ---- The noise level ---- */

/* Gives it to 4%, which costs the delay next to nothing. */
#define JF_NOISE_MEMORY 400.0
/* What a guess counts for, and what it must count for before any sample can be called a jump. */
#define JF_FIRST_NOISE_COUNT 3.0
#define JF_LEAST_NOISE_COUNT 6.0
/* The sudden changes that rival a jump, as factors on 1 / the deviation; the chance of each in a
 * gap; and the odds at which one is accepted. Ordinary learning does the rest. */
#define JF_NOISE_CHANGE_FACTORS                                                                    \
    { 2.5, 1 / 1.3, 1 / 2.5, 1 / 15.0 }
#define JF_NOISE_CHANGE_CHANCE 5e-5
#define JF_NOISE_CHANGE_ODDS 30.0
/* The least noise, relative to the readings: some fifty times their rounding. */
#define JF_DIGITS 1e-14

/* ---- Readings, gaps and weights ---- */

/* Equal readings for longer than this are a level without noise, and not a held value. */
#define JF_STREAM_HOLD 30.0
/* The noise that is assumed after such a start, as a share of the first change. */
#define JF_QUIET_START 0.01
/* A repeat is news while rounding alone would make its run with this chance. */
#define JF_REPEAT_CHANCE 0.1
/* The resolution is the least of the last one or two blocks of this many changes. */
#define JF_QUANTUM_BLOCK 32.0
/* The typical gap and weight are means over this many, in which none counts for more than so many
 * typical ones. That allows for clocks that tick once in 30 samples. */
#define JF_UNIT_MEMORY 100.0
#define JF_UNIT_CLIP 30.0
/* In typical gaps. Every sloped lane has forgotten all by then, and its variances keep digits. */
#define JF_LONGEST_STEP 1e4

/* ---- The cycle ---- */

/* The trend under it averages over this share of a period, which leaves it the first harmonic, and
 * over at least this many samples. */
#define JF_SEASON_REACH 0.3
#define JF_SEASON_LEAST_REACH 10.0
/* In periods. The doubt in the cycle then adds a few percent to the noise. */
#define JF_SEASON_MEMORY 30.0
/* Errors beyond this are cut down to it. */
#define JF_SEASON_CLIP 3.0
/* The cycle counts as unknown where its variance is this many times that of the noise. */
#define JF_SEASON_DOUBT 4.0

#endif
