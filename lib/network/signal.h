/* A drawn signal with one jump. */
#ifndef JF_NETWORK_SIGNAL_H
#define JF_NETWORK_SIGNAL_H

#include <stddef.h>

enum { JF_LONGEST_DRAW = 160 };

typedef struct jf_signal {
    double *x, *y; /* x rises strictly */
    size_t count;
    size_t gap;   /* the jump follows this sample */
    double *odds; /* per gap: the probability of the jump, for one who knows the generator */
} jf_signal;

#endif
