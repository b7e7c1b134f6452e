/* The network in 8-bit weights and 7-bit activations. Every kernel gives the same bits. */
#ifndef JF_NETWORK_NETWORK_INT8_H
#define JF_NETWORK_NETWORK_INT8_H

#include "core/kernel.h"
#include "network/features.h"
#include "network/layers.h"

#include <stdint.h>

enum {
    JF_FULL_ACTIVATION = 127, /* seven bits keep AVX2's pairwise sums from saturating */
    JF_COLUMN_MULTIPLE = 16,  /* the lanes of the widest vector */
    JF_WINDOW = (2 * JF_LAYER_REACH + 1) * JF_FEATURES,
    JF_FIRST_BLOCK = 32 /* channels of the first layer that are summed together */
};

/* A row adds to the outputs of the rows around it. With the taps reversed those outputs lie one
 * after another, as `columns` sums that start `reach` rows earlier. */
typedef struct jf_int8_conv {
    size_t outputs, reach;
    size_t columns;  /* taps times outputs, padded with zero weights */
    int8_t *weights; /* [group of inputs][column][JF_GROUP] */
    float *scale;    /* per output: the value of one unit of its sum */
    const float *bias;
} jf_int8_conv;

typedef struct jf_int8_network {
    size_t width, depth;
    /* The first layer stays in float: [block][JF_WINDOW weights and the bias][JF_FIRST_BLOCK]. */
    float *first;
    jf_int8_conv layers[JF_MAX_DEPTH][JF_BRANCHES]; /* from 1 on */
} jf_int8_network;

/* Four neighbouring activations that are not all zero. */
typedef struct jf_active_group {
    uint32_t bytes, number;
} jf_active_group;

/* The working memory for a run of gaps. */
typedef struct jf_int8_tile {
    float *features; /* with JF_LAYER_REACH rows of zeros on each side */
    int32_t *sums;
    uint8_t *activations;    /* [row][width], of the latest layer */
    jf_active_group *active; /* per row, room for every hidden group */
    uint32_t *active_count;
} jf_int8_tile;

/* The caller checks the pool after either. */
jf_int8_network *jf_quantize(const jumpfit_model *model, jf_pool *pool);
jf_int8_tile jf_int8_tile_create(const jumpfit_model *model, size_t rows, jf_pool *pool);

/* Fills one logit for each of the first `rows` rows of tile->features. */
typedef void jf_int8_kernel(const jf_int8_network *network, const jf_int8_tile *tile, size_t rows,
                            double *logits);
JF_DECLARE_KERNEL(jf_int8_kernel, jf_run_int8);

#endif
