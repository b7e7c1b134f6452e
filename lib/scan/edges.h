/* Where a jump may lie, and which edges count as jumps rather than as part of the curve. */
#ifndef JF_SCAN_EDGES_H
#define JF_SCAN_EDGES_H

#include "model/model.h"

bool jf_has_room_at_the_ends(const jf_model *model, size_t i);

/* Whether the shortest piece in a direction from i is free of jumps. */
bool jf_is_clear_towards(const jf_model *model, size_t i, int direction);

/* Whether a jump of its own may lie before sample i. */
bool jf_is_free_place(const jf_model *model, size_t i);

/* Whether an edge takes at most `widest` gaps, or starts at once and then settles. */
bool jf_is_abrupt(const jf_model *model, const jf_edge *edge, double widest);

/* Whether it is abrupt, for the filter that shaped the noise, and no flank of a peak. */
bool jf_counts_as_jump(const jf_model *model, const jf_edge *edge);

/* The last of a settling edge is so slow that it shows as small jumps of their own. Extends the
 * edge over them. */
void jf_take_in_tail(const jf_model *model, jf_edge *edge);

/* Whether [begin, end) holds no event, and no wild sample outside a crowd. */
bool jf_is_bare(const jf_model *model, size_t begin, size_t end);

/* Whether an edge is one plain jump, beyond doubt, with nothing else in [begin, end). */
bool jf_is_sure(const jf_model *model, const jf_edge *edge, size_t begin, size_t end);

void jf_clear_edge(jf_model *model, const jf_edge *edge);

/* Steps through the edges: start with {0}. */
bool jf_next_edge(const jf_model *model, jf_edge *edge);

#endif
