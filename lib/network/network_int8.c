/* Rounding a model to 8 bits, in the order that the kernel reads. */
#include "network/network_int8.h"

#include <math.h>

static size_t round_up(size_t count, size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

static float *arrange_first_layer(const jumpfit_model *model, jf_pool *pool) {
    float *first = JF_NEW(pool, float, round_up(model->width, JF_FIRST_BLOCK) * (JF_WINDOW + 1));
    for (size_t channel = 0; first && channel < model->width; channel++) {
        const jf_conv *conv = &model->layers[0][channel * JF_BRANCHES / model->width];
        const float *weight = model->parameters + conv->offset + channel % conv->outputs;
        const size_t in_block = channel % JF_FIRST_BLOCK;
        float *column = first + (channel - in_block) * (JF_WINDOW + 1) + in_block;
        for (size_t input = 0; input < JF_FEATURES; input++)
            for (size_t tap = 0; tap < conv->taps; tap++, weight += conv->outputs) {
                const size_t row = tap + JF_LAYER_REACH - conv->taps / 2;
                column[(row * JF_FEATURES + input) * JF_FIRST_BLOCK] = *weight;
            }
        column[(size_t)JF_WINDOW * JF_FIRST_BLOCK] = *weight; /* the bias follows the weights */
    }
    return first;
}

static jf_int8_conv quantize_conv(const jf_conv *conv, const float *parameters, jf_pool *pool) {
    const size_t outputs = conv->outputs;
    jf_int8_conv made = {.outputs = outputs, .reach = conv->taps / 2};
    made.columns = round_up(conv->taps * outputs, JF_COLUMN_MULTIPLE);
    made.bias = parameters + jf_conv_bias_offset(conv);
    made.weights = JF_NEW(pool, int8_t, conv->inputs * made.columns);
    made.scale = JF_NEW(pool, float, outputs);
    if (pool->failed)
        return made;
    const float *weight = parameters + conv->offset;
    float largest[JF_MAX_WIDTH / JF_BRANCHES] = {0};
    for (size_t row = 0; row < conv->inputs * conv->taps; row++)
        for (size_t o = 0; o < outputs; o++) {
            const float size = fabsf(weight[row * outputs + o]);
            largest[o] = size > largest[o] ? size : largest[o];
        }
    for (size_t o = 0; o < outputs; o++) {
        made.scale[o] = largest[o] / (INT8_MAX * JF_FULL_ACTIVATION);
        largest[o] = largest[o] > 0 ? largest[o] : 1;
    }
    for (size_t input = 0; input < conv->inputs; input++)
        for (size_t tap = 0; tap < conv->taps; tap++, weight += outputs) {
            const size_t column = (conv->taps - 1 - tap) * outputs;
            int8_t *rounded = made.weights + (input / JF_GROUP * made.columns + column) * JF_GROUP;
            for (size_t o = 0; o < outputs; o++)
                rounded[o * JF_GROUP + input % JF_GROUP] =
                    (int8_t)lrintf(weight[o] / largest[o] * INT8_MAX);
        }
    return made;
}

jf_int8_network *jf_quantize(const jumpfit_model *model, jf_pool *pool) {
    jf_int8_network *network = JF_NEW(pool, jf_int8_network, 1);
    if (!network)
        return NULL;
    network->width = model->width;
    network->depth = model->depth;
    network->first = arrange_first_layer(model, pool);
    for (size_t layer = 1; layer < model->depth; layer++)
        for (size_t branch = 0; branch < JF_BRANCHES; branch++)
            network->layers[layer][branch] =
                quantize_conv(&model->layers[layer][branch], model->parameters, pool);
    return network;
}

jf_int8_tile jf_int8_tile_create(const jumpfit_model *model, size_t rows, jf_pool *pool) {
    const size_t padded = rows + JF_LAYER_REACH + JF_LAYER_REACH;
    jf_int8_tile tile;
    float *features = JF_NEW(pool, float, padded *JF_FEATURES);
    tile.features = features ? features + (size_t)JF_LAYER_REACH * JF_FEATURES : NULL;
    tile.sums = JF_NEW(pool, int32_t, padded * model->width / JF_BRANCHES + JF_COLUMN_MULTIPLE);
    tile.activations = JF_NEW(pool, uint8_t, rows * model->width + JF_FIRST_BLOCK);
    tile.active = JF_NEW(pool, jf_active_group, rows * jf_hidden_channels(model) / JF_GROUP);
    tile.active_count = JF_NEW(pool, uint32_t, rows);
    return tile;
}
