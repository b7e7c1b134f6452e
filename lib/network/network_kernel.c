/* The 8-bit network, once for all instruction sets.
 *
 * Most activations are zero, so each row keeps a list of its active groups of channels, and a layer
 * adds up only their weights. The lists grow from layer to layer, which is the concatenation. */
#include "network/network_int8.h"
#include "nn/activation.h"
#include "nn/dot.h"

#include <string.h>

/* A fused multiply-add would round differently from one instruction set to the next. In ISO C mode
 * GCC fuses nothing. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

enum { MOST_VECTORS = 10 };

static inline uint8_t activate(float sum) {
    return (uint8_t)(int32_t)(jf_triangle(sum) * JF_FULL_ACTIVATION + 0.5F);
}

/* A last block that is only partly used spills into the next row, which is written later. */
static void run_first_layer(const jf_int8_network *network, const jf_int8_tile *tile, size_t rows) {
    memset(tile->features + rows * JF_FEATURES, 0, sizeof(float) * JF_LAYER_REACH * JF_FEATURES);
    for (size_t row = 0; row < rows; row++)
        for (size_t first = 0; first < network->width; first += JF_FIRST_BLOCK) {
            const float *window = tile->features + ((ptrdiff_t)row - JF_LAYER_REACH) * JF_FEATURES;
            const float *weight = network->first + first * (JF_WINDOW + 1);
            float sums[JF_FIRST_BLOCK] = {0};
            for (size_t k = 0; k < JF_WINDOW; k++, weight += JF_FIRST_BLOCK)
                for (size_t c = 0; c < JF_FIRST_BLOCK; c++)
                    sums[c] += window[k] * weight[c];
            uint8_t *restrict out = tile->activations + row * network->width + first;
            for (size_t c = 0; c < JF_FIRST_BLOCK; c++)
                out[c] = activate(sums[c] + weight[c]);
        }
}

static size_t list_capacity(const jf_int8_network *network) {
    return (network->depth - 1) * network->width / JF_GROUP;
}

/* Adds the latest layer's active groups to the lists, as the groups from `first` on. With `first`
 * at 0 the lists start afresh. */
static void list_active(const jf_int8_network *network, const jf_int8_tile *tile, size_t rows,
                        size_t first) {
    const size_t groups = network->width / JF_GROUP;
    for (size_t row = 0; row < rows; row++) {
        const uint8_t *activations = tile->activations + row * network->width;
        jf_active_group *list = tile->active + row * list_capacity(network);
        size_t count = first == 0 ? 0 : tile->active_count[row];
        for (size_t group = 0; group < groups; group++) {
            uint32_t bytes;
            memcpy(&bytes, activations + group * JF_GROUP, sizeof bytes);
            list[count] = (jf_active_group){bytes, (uint32_t)(first + group)};
            count += bytes != 0;
        }
        tile->active_count[row] = (uint32_t)count;
    }
}

/* Inlined with a constant number of vectors, so that the sums stay in registers. */
static inline __attribute__((always_inline)) void add_columns(const jf_int8_conv *conv,
                                                              const jf_int8_tile *tile,
                                                              size_t capacity, size_t rows,
                                                              size_t column, size_t vectors) {
    const int8_t *weights = conv->weights + column * JF_GROUP;
    const size_t group_step = conv->columns * JF_GROUP;
    for (size_t row = 0; row < rows; row++) {
        int32_t *out = tile->sums + row * conv->outputs + column;
        jf_sums sums[MOST_VECTORS];
#pragma GCC unroll 10
        for (size_t v = 0; v < vectors; v++)
            sums[v] = jf_load_sums(out + v * JF_DOT_LANES);
        const jf_active_group *group = tile->active + row * capacity;
        for (const jf_active_group *end = group + tile->active_count[row]; group < end; group++) {
            const jf_bytes bytes = jf_repeat_bytes(group->bytes);
            const int8_t *weight = weights + group->number * group_step;
#pragma GCC unroll 10
            for (size_t v = 0; v < vectors; v++)
                sums[v] = jf_add_dots(sums[v], bytes, weight + v * JF_DOT_LANES * JF_GROUP);
        }
#pragma GCC unroll 10
        for (size_t v = 0; v < vectors; v++)
            jf_store_sums(out + v * JF_DOT_LANES, sums[v]);
    }
}

/* Returns the sums, as [row][output]. Five taps split into tens of vectors and three into sixes. */
static const int32_t *convolve(const jf_int8_conv *conv, const jf_int8_tile *tile, size_t capacity,
                               size_t rows) {
    memset(tile->sums, 0, ((rows - 1) * conv->outputs + conv->columns) * sizeof *tile->sums);
    for (size_t left = conv->columns / JF_DOT_LANES; left > 0;) {
        const size_t column = conv->columns - left * JF_DOT_LANES;
        const size_t vectors = left % MOST_VECTORS == 0 ? MOST_VECTORS : left >= 6 ? 6 : 1;
        if (vectors == MOST_VECTORS)
            add_columns(conv, tile, capacity, rows, column, MOST_VECTORS);
        else if (vectors == 6)
            add_columns(conv, tile, capacity, rows, column, 6);
        else
            add_columns(conv, tile, capacity, rows, column, 1);
        left -= vectors;
    }
    return tile->sums + conv->reach * conv->outputs;
}

static void activate_row(const int32_t *restrict sums, const float *restrict scale,
                         const float *restrict bias, size_t count, uint8_t *restrict out) {
    for (size_t c = 0; c < count; c++)
        out[c] = activate((float)sums[c] * scale[c] + bias[c]);
}

void JF_KERNEL(jf_run_int8)(const jf_int8_network *network, const jf_int8_tile *tile, size_t rows,
                            double *logits) {
    const size_t capacity = list_capacity(network);
    const size_t last = network->depth - 1;
    run_first_layer(network, tile, rows);
    for (size_t layer = 1; layer < last; layer++) {
        list_active(network, tile, rows, (layer - 1) * network->width / JF_GROUP);
        for (size_t branch = 0; branch < JF_BRANCHES; branch++) {
            const jf_int8_conv *conv = &network->layers[layer][branch];
            const int32_t *sums = convolve(conv, tile, capacity, rows);
            for (size_t row = 0; row < rows; row++)
                activate_row(sums + row * conv->outputs, conv->scale, conv->bias, conv->outputs,
                             tile->activations + row * network->width + branch * conv->outputs);
        }
    }
    list_active(network, tile, rows, 0);
    memset(logits, 0, rows * sizeof *logits);
    for (size_t branch = 0; branch < JF_BRANCHES; branch++) {
        const jf_int8_conv *conv = &network->layers[last][branch];
        const int32_t *sums = convolve(conv, tile, capacity, rows);
        for (size_t row = 0; row < rows; row++)
            logits[row] += (double)sums[row] * conv->scale[0] + conv->bias[0];
    }
}
