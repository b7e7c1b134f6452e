/* The trained regressor. */
#ifndef JF_REGRESS_REGRESSOR_H
#define JF_REGRESS_REGRESSOR_H

#include "nn/jump_network.h"
#include "nn/scaling.h"

#include <jumpfit/regressor.h>

/* Smooth, as the curve between the jumps is. Sines follow its waves ten times closer than steps. */
#define JF_REGRESSOR_ACTIVATIONS .first_activation = JF_SINE, .later_activation = JF_SQUASH

enum { JF_REGRESSOR_STEPS = 4000, JF_REGRESSOR_BATCH_SIZE = 128 };
#define JF_REGRESSOR_LEARNING_RATE 0.003

struct jumpfit_regressor {
    jf_pool pool;
    jf_jump_network network;
    jf_scaling scalings[JUMPFIT_MAX_REGRESSOR_INPUTS + 1]; /* of each input, then of y */
};

/* An empty regressor, or NULL when memory runs out. */
jumpfit_regressor *jf_regressor_new(void);

/* Keeps the regressor if `status` is good, and frees it otherwise. */
jumpfit_status jf_regressor_settle(jumpfit_status status, jumpfit_regressor **regressor);

#endif
