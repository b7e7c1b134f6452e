/* The forward pass for eight dynamics at once, one in each lane of a vector. */
#ifndef JF_MODEL_LANES_H
#define JF_MODEL_LANES_H

#include "core/kernel.h"
#include "model/model.h"

enum { JF_LANES = 8, JF_RELAY_BLOCK = 4 };

/* After a block of samples: the best lane, and one bit for each lane that took over its path. */
typedef struct jf_handover {
    uint8_t best, takers;
} jf_handover;

typedef struct jf_lanes {
    jf_rates rates[JF_LANES];
    jf_form form; /* large enough for all */
    size_t begin, end;
    double level, slope; /* to start from */
    double log_det[JF_LANES], squares[JF_LANES], observed, jumps;

    /* With `handovers`, the lanes run a relay: after each block, a lane may go on from the best
     * lane's state at its price. That is Viterbi's search for the best sequence of lanes. */
    jf_handover *handovers;
    double prices[JF_LANES];
    double costs[JF_LANES]; /* -log posterior of each lane's path; on entry, of starting there */
} jf_lanes;

typedef void jf_lanes_function(const jf_model *model, jf_lanes *lanes);
JF_DECLARE_KERNEL(jf_lanes_function, jf_filter_lanes);

#endif
