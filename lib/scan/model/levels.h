/* The most probable run of levels through a row of cells (the Viterbi algorithm). */
#ifndef JF_SCAN_MODEL_LEVELS_H
#define JF_SCAN_MODEL_LEVELS_H

#include <stddef.h>
#include <stdint.h>

enum { JF_MAX_LEVELS = 64 };

typedef struct jf_levels {
    int count;
    double score[JF_MAX_LEVELS]; /* of the best run that ends in each level; callers add to it */
} jf_levels;

/* Lets each run change level before the next cell, at one price for a neighbouring level and
 * another for any level, and writes the level that each came from. */
void jf_levels_switch(jf_levels *levels, double near_price, double far_price, uint8_t *came_from);

/* Follows came_from, `count` entries per cell, back from the best level into `path`. */
void jf_levels_trace(const jf_levels *levels, const uint8_t *came_from, size_t cells,
                     uint8_t *path);

#endif
