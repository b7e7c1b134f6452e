/* Progress through a call that is made of several long steps. */
#ifndef JF_CORE_STAGE_H
#define JF_CORE_STAGE_H

#include "core/options.h"

typedef struct jf_stage {
    jumpfit_options options;
    const jumpfit_options *whole;
    double from, to;
} jf_stage;

/* A copy of `whole`, kept in `stage`, under which a step's progress from 0 to 1 reaches the caller
 * as `from` to `to`. Never NULL. */
jumpfit_options *jf_stage_begin(jf_stage *stage, const jumpfit_options *whole, double from,
                                double to);

#endif
