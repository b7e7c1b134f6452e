/* Whether a jump decays back, by regressions on the samples around it. */
#ifndef JF_SCAN_DECAY_FIT_H
#define JF_SCAN_DECAY_FIT_H

#include "model/model.h"

/* Looks at samples in [begin, end). With `strictly`, the decay must leave white noise behind. Gives
 * an amplitude of 0 for none, and leaves the location to the caller. A `second` jump, unless 0,
 * would be part of it. */
jf_decay jf_fit_decay(const jf_model *model, const jf_edge *edge, size_t begin, size_t end,
                      size_t second, bool strictly);

#endif
