/* The filter for several candidate models at once, one in each vector lane. */
#ifndef JF_SCAN_MODEL_LANES_H
#define JF_SCAN_MODEL_LANES_H

#include "core/kernel.h"
#include "scan/model/track.h"

enum { JF_LANES = 8, JF_RATE_COUNT = 6, JF_STATE_COUNT = 9 };

/* Each row is one field of jf_rates or jf_state. */
typedef struct jf_lanes {
    double rates[JF_RATE_COUNT][JF_LANES];
    double state[JF_STATE_COUNT][JF_LANES];
    jf_form form;             /* plain lanes may be mixed with correlated ones */
    double log_det[JF_LANES]; /* out: the sum of the log variances of the predictions */
    double squares[JF_LANES]; /* out: the sum of their squared standardised errors */
} jf_lanes;

/* Filters samples [begin, end) and leaves the state that predicts sample `end`. */
typedef void jf_lanes_function(const jf_sample *samples, size_t begin, size_t end, jf_lanes *lanes);
JF_DECLARE_KERNEL(jf_lanes_function, jf_filter_lanes);

#endif
