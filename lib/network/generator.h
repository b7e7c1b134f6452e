/* Random signals with one jump, to train the detector on. */
#ifndef JF_NETWORK_GENERATOR_H
#define JF_NETWORK_GENERATOR_H

#include "core/random.h"
#include "network/signal.h"

/* Draws from the training mixture, into arrays of JF_LONGEST_DRAW values. */
void jf_draw_training_signal(jf_random *random, jf_signal *signal);

#endif
