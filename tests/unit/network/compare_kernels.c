/* Requires the same bits from one copy of the 8-bit kernel as from the portable one. It needs only
 * the C library, so that it can be cross-compiled. */
#include "network/network_int8.h"

#include <stdio.h>

jf_int8_kernel jf_run_int8_compared;

enum { DEPTH = 4, MOST_ROWS = 39, MOST_PARAMETERS = 100000 };

/* With `extreme`, the first layer is fully active and every later weight is the largest of its
 * sign, which would show a pairwise sum that saturates. */
static void draw_conv(const jf_conv *conv, bool first, bool extreme, jf_random *random,
                      float *parameters) {
    const size_t biases = jf_conv_bias_offset(conv);
    for (size_t p = conv->offset; p < biases + conv->outputs; p++) {
        const double drawn = jf_random_uniform(random, -0.3, 0.3);
        const double largest = first ? p >= biases : p >= biases ? 1 : p % 2 ? -1e-3 : 1e-3;
        parameters[p] = (float)(extreme ? largest : drawn);
    }
}

static void draw_model(bool extreme, jf_random *random, jumpfit_model *model) {
    for (size_t layer = 0; layer < DEPTH; layer++)
        for (size_t branch = 0; branch < JF_BRANCHES; branch++) {
            const bool last = layer + 1 == DEPTH;
            jf_conv *conv = &model->layers[layer][branch];
            *conv = (jf_conv){.inputs = layer ? model->width * (last ? 1 : layer) : JF_FEATURES,
                              .outputs = last ? 1 : model->width / JF_BRANCHES,
                              .taps = 3 + 2 * branch,
                              .offset = model->parameter_count};
            model->parameter_count = jf_conv_bias_offset(conv) + conv->outputs;
            draw_conv(conv, layer == 0, extreme, random, model->parameters);
        }
}

static bool kernels_agree(size_t width, size_t rows, bool extreme) {
    static float parameters[MOST_PARAMETERS];
    jf_random random = jf_random_stream(width, rows);
    jumpfit_model model = {.width = width, .depth = DEPTH, .parameters = parameters};
    draw_model(extreme, &random, &model);
    const jf_int8_network *network = jf_quantize(&model, &model.pool);
    const jf_int8_tile tile = jf_int8_tile_create(&model, rows, &model.pool);
    if (model.pool.failed)
        return false;
    for (size_t k = 0; k < rows * JF_FEATURES; k++)
        tile.features[k] = (float)jf_random_normal(&random);
    double expected[MOST_ROWS];
    double found[MOST_ROWS];
    jf_run_int8_portable(network, &tile, rows, expected);
    jf_run_int8_compared(network, &tile, rows, found);
    jf_pool_free(&model.pool);
    bool same = extreme || expected[0] != expected[1]; /* a silent network would prove nothing */
    for (size_t row = 0; row < rows; row++)
        same = same && found[row] == expected[row];
    return same;
}

int main(void) {
    const size_t widths[] = {4, 12, 16, 40, 64};
    int failures = 0;
    for (size_t k = 0; k < sizeof widths / sizeof *widths; k++)
        if (!kernels_agree(widths[k], 3, false) || !kernels_agree(widths[k], MOST_ROWS, false) ||
            !kernels_agree(widths[k], 7, true)) {
            printf("the kernels differ at width %zu\n", widths[k]);
            failures++;
        }
    return failures != 0;
}
