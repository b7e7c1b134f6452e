/* Random signals with one jump, to train the detector on. */
#ifndef JF_NETWORK_GENERATOR_H
#define JF_NETWORK_GENERATOR_H

#include "core/random.h"

enum { JF_LONGEST_DRAW = 160 };

typedef struct jf_signal {
    double *x, *y; /* x rises strictly */
    size_t count;
    size_t gap;   /* the jump follows this sample */
    double *odds; /* per gap: the probability of the jump, for one who knows the generator */
} jf_signal;

/* Draws from the training mixture, into arrays of JF_LONGEST_DRAW values. */
void jf_draw_training_signal(jf_random *random, jf_signal *signal);

#endif
