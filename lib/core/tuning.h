/* The tuned numbers by which rows are marked. */
#ifndef JF_CORE_TUNING_H
#define JF_CORE_TUNING_H

/* Arithmetic leaves errors of this size relative to the values, and to their typical move. */
#define JF_VALUE_DUST 2e-14
#define JF_SINGLE_DUST 2e-7
#define JF_MOVE_DUST 1e-7
/* A typical value is the median of this many. */
#define JF_PROBES 255

/* Rows are judged in blocks of this many heads. Fewer than this are a few noise-free levels. */
#define JF_MARK_BLOCK 64
#define JF_FEWEST_HEADS 12
/* The median run of rows under one head, if readings are held. */
#define JF_LONGEST_HOLD 6
/* Echoes are a habit if their share passes this many times that of chance, by this much. */
#define JF_PAST_CHANCE 3.0
#define JF_HABIT 0.1
/* This many rows hold the curve in a frozen stretch at an end. */
#define JF_PINS 4
/* The curvature of a noise-free curve changes its sign at fewer than this share of the rows. */
#define JF_NOISY_TURNS 0.15
/* A run of echoes is no accident if it is less likely than this. */
#define JF_ACCIDENT 1e-4
/* A value that keeps coming back and fills this share of a block, like 0 in rainfall, is data. */
#define JF_ATOM_SHARE 0.15
/* A constant entered by this many typical moves is away from the curve, and not frozen on it. */
#define JF_AWAY 5.0
/* A missing code lies this many times the range of the other values outside them. */
#define JF_CODE_DISTANCE 2.0

/* Nine in ten second differences must lie this near a multiple of the quantum. Scaled or printed
 * values miss the grid a little. */
#define JF_GRID_TOLERANCE 0.04
#define JF_ON_GRID 0.9
/* Rounding flickers: this share of the changes has another within three rows. */
#define JF_FLICKERING 0.05
/* Or it climbs: this share of its steps, and this many, keep their interval to within this share,
 * or it takes this many. Fewer steps at irregular times are levels that last. */
#define JF_EVEN_STEPS 0.4
#define JF_FEWEST_EVEN_STEPS 3
#define JF_UNEVEN_STEP 0.2
#define JF_FREQUENT_STEPS 20
/* This many heads at an end can show a coarser grid. */
#define JF_END_HEADS 7

#endif
