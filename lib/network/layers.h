/* The layers and weights of the network detector. */
#ifndef JF_NETWORK_LAYERS_H
#define JF_NETWORK_LAYERS_H

#include "core/pool.h"
#include "nn/conv.h"

#include <jumpfit/model.h>

enum {
    JF_BRANCHES = 2,    /* a layer is a 3-tap and a 5-tap convolution side by side */
    JF_LAYER_REACH = 2, /* so it sees this many rows each way */
    JF_GROUP = 4,       /* channels that the 8-bit kernel multiplies, or skips, together */
    JF_MAX_WIDTH = 512,
    JF_MIN_DEPTH = 2,
    JF_MAX_DEPTH = 32
};

/* Layer 0 reads the features, and each later hidden layer reads all those before it. The last
 * layer reads the one before it alone; its two branches add up to one logit per gap. */
struct jumpfit_model {
    jf_pool pool;
    size_t width;             /* channels of a hidden layer, a multiple of JF_GROUP */
    size_t depth;             /* layers, with the last */
    bool favours_clear_jumps; /* whether a difference far above all others overrules the layers */
    jf_conv layers[JF_MAX_DEPTH][JF_BRANCHES];
    float *parameters;
    size_t parameter_count;
    const struct jf_int8_network *quantized;
};

/* The channels of all hidden layers together. */
static inline size_t jf_hidden_channels(const jumpfit_model *model) {
    return (model->depth - 1) * model->width;
}

#endif
