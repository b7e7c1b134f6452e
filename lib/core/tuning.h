/* The tuned numbers by which rows are marked. */
#ifndef JF_CORE_TUNING_H
#define JF_CORE_TUNING_H

/* Arithmetic leaves errors of this size relative to the values, and to their typical move. */
#define JF_VALUE_DUST 2e-14
#define JF_SINGLE_DUST 2e-7
#define JF_MOVE_DUST 1e-7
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
/* Or it climbs, at even intervals for this share of its steps, or this many times. Fewer steps at
 * irregular times are levels that last. */
#define JF_EVEN_STEPS 0.4

#endif
