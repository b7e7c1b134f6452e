/* Where a filter starts from. */
#ifndef JF_MODEL_START_H
#define JF_MODEL_START_H

#include "model/filter.h"

/* The level at sample `first`, and the median of the first slopes from there. */
jf_start jf_start_at(const jf_model *model, size_t first);

#endif
