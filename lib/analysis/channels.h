/* The caller's channels, made ready for a joint search. */
#ifndef JF_ANALYSIS_CHANNELS_H
#define JF_ANALYSIS_CHANNELS_H

#include "joint/team.h"

typedef struct jf_channel_input {
    const double *x;
    const double *const *y, *const *weights;
    size_t rows, count;
    const jumpfit_options *options;
} jf_channel_input;

/* Starts as {0}. A channel that takes no part has no series. */
typedef struct jf_channels {
    jf_pool pool;
    jf_channel *each;
    jumpfit_series **made; /* per channel, the series as it was read */
    size_t count;
    jumpfit_series *rows;
    jf_team team; /* of those that are not constant */
} jf_channels;

jumpfit_status jf_read_channels(const jf_channel_input *input, jf_channels *channels);
void jf_free_channels(jf_channels *channels);

#endif
