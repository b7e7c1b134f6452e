/* Every sample's error about the curve that a search on cells has found. */
#ifndef JF_SCAN_COARSE_ERRORS_H
#define JF_SCAN_COARSE_ERRORS_H

#include "scan/coarse/sketch.h"

typedef struct jf_errors {
    /* Set by the caller. */
    jf_search *search;
    jf_sketch *sketch;
    double least_score; /* the square of one at which a jump might pay */

    /* In deviations, and in the search's direction. Their sums by twos follow, and so on. */
    float *each;
    double wild_count, wild_squares, wild_cubes; /* of the errors that stand for no noise */
    double sharpest; /* the most that a cell's mean lies off the curve, over its span squared */
} jf_errors;

/* Also singles out the places within cells where a jump might pay. Needs fresh scores, and fails
 * only for want of memory. */
bool jf_measure_errors(jf_errors *self);

#endif
