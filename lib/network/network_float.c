#include "network/network_float.h"

#include "network/features.h"
#include "nn/activation.h"

static jf_view new_view(jf_pool *pool, size_t rows, size_t channels) {
    return (jf_view){JF_NEW(pool, float, rows *channels), channels};
}

jf_pass jf_pass_create(const jumpfit_model *model, size_t rows, jf_pool *pool) {
    const jf_conv *widest = &model->layers[0][JF_BRANCHES - 1];
    jf_pass pass;
    pass.features = new_view(pool, rows, JF_FEATURES);
    pass.sums = new_view(pool, rows, jf_hidden_channels(model));
    pass.hidden = new_view(pool, rows, jf_hidden_channels(model));
    pass.logits = new_view(pool, rows, JF_BRANCHES);
    pass.scratch = new_view(pool, rows, widest->taps * widest->outputs).data;
    return pass;
}

jf_view jf_layer_input(const jumpfit_model *model, size_t layer, jf_view features, jf_view hidden) {
    if (layer == 0)
        return features;
    return jf_view_from(hidden, layer + 1 == model->depth ? (layer - 1) * model->width : 0);
}

jf_view jf_branch_output(const jumpfit_model *model, size_t layer, size_t branch, jf_view hidden,
                         jf_view logits) {
    if (layer + 1 == model->depth)
        return jf_view_from(logits, branch);
    return jf_view_from(hidden, layer * model->width + branch * model->width / JF_BRANCHES);
}

void jf_run_float(const jumpfit_model *model, jf_sequences sequences, const jf_pass *pass) {
    for (size_t layer = 0; layer < model->depth; layer++) {
        for (size_t branch = 0; branch < JF_BRANCHES; branch++)
            jf_conv_forward(&model->layers[layer][branch], model->parameters, sequences,
                            jf_layer_input(model, layer, pass->features, pass->hidden),
                            jf_branch_output(model, layer, branch, pass->sums, pass->logits),
                            pass->scratch);
        if (layer + 1 < model->depth)
            jf_activate(JF_TRIANGLE, jf_view_from(pass->sums, layer * model->width),
                        jf_view_from(pass->hidden, layer * model->width),
                        jf_sequence_rows(sequences), model->width);
    }
}
