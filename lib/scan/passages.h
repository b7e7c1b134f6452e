/* Rises that take several samples and that the caller still counts as jumps. */
#ifndef JF_SCAN_PASSAGES_H
#define JF_SCAN_PASSAGES_H

#include "scan/state.h"

typedef struct jf_passages {
    jf_passage *each; /* rising */
    size_t count;
} jf_passages;

/* Lists the rises within max_width that stand out from the samples around them. Whether each is a
 * jump is for a search without its samples to say. */
jumpfit_status jf_find_passages(jf_search *search, jf_pool *pool, jf_passages *passages);

#endif
