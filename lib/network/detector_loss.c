#include "network/detector_loss.h"

#include "core/order.h"
#include "nn/activation.h"

#include <math.h>

/* The 8-bit kernel skips a group of channels wherever all of it is zero. Each group may be active
 * on this share of the rows for free, so the penalty thins groups out and silences none. */
#define FREE_ACTIVITY 0.08
#define HALF_ACTIVE 0.1F /* a group whose channels sum to s counts as s / (s + this) */

jf_chunk jf_chunk_create(const jumpfit_model *model, size_t longest, jf_pool *pool) {
    const size_t rows = JF_CHUNK_SIGNALS * longest;
    jf_chunk chunk = {.pass = jf_pass_create(model, rows, pool)};
    chunk.hidden_gradient = chunk.pass.hidden;
    chunk.hidden_gradient.data = JF_NEW(pool, float, rows *chunk.hidden_gradient.stride);
    chunk.logit_gradient = chunk.pass.logits;
    chunk.logit_gradient.data = JF_NEW(pool, float, rows *chunk.logit_gradient.stride);
    chunk.targets = JF_NEW(pool, double, rows);
    return chunk;
}

/* Sets the gradient of the logits. */
static double cross_entropy(const jf_chunk *chunk, double weight) {
    double loss = 0;
    for (size_t k = 0, first = 0; k < chunk->count; first += chunk->lengths[k++]) {
        double probability[JF_LONGEST_EXAMPLE];
        for (size_t gap = 0; gap < chunk->lengths[k]; gap++)
            probability[gap] = jf_pass_logit(&chunk->pass, first + gap);
        jf_softmax(probability, chunk->lengths[k]);
        for (size_t gap = 0; gap < chunk->lengths[k]; gap++) {
            const double target = chunk->targets[first + gap];
            loss -= weight * target * log(probability[gap] + 1e-300);
            const double error = probability[gap] - target;
            float *slope = jf_view_row(chunk->logit_gradient, first + gap);
            slope[0] = slope[1] =
                fabs(error) < 1e-12 ? 0 : (float)(weight * error); /* no subnormals */
        }
    }
    return loss;
}

static float group_sum(jf_view group, size_t row) {
    float sum = 0;
    for (size_t c = 0; c < JF_GROUP; c++)
        sum += jf_view_row(group, row)[c];
    return sum;
}

/* Returns weight times the square of the group's excess activity, and sets its gradient. */
static double activity_penalty(jf_view group, jf_view gradient, size_t rows, double weight) {
    double activity = 0;
    for (size_t row = 0; row < rows; row++)
        activity += group_sum(group, row) / (group_sum(group, row) + HALF_ACTIVE);
    const double excess = jf_max(activity / (double)rows - FREE_ACTIVITY, 0);
    const float factor = (float)(2 * weight * excess * HALF_ACTIVE / (double)rows);
    for (size_t row = 0; row < rows; row++) {
        const float shifted = group_sum(group, row) + HALF_ACTIVE;
        for (size_t c = 0; c < JF_GROUP; c++)
            jf_view_row(gradient, row)[c] = factor / (shifted * shifted);
    }
    return weight * excess * excess;
}

static void backpropagate(const jumpfit_model *model, const jf_chunk *chunk, jf_sequences sequences,
                          float *gradient) {
    const jf_pass *pass = &chunk->pass;
    for (size_t layer = model->depth; layer-- > 0;) {
        if (layer + 1 < model->depth)
            jf_activate_backward(JF_TRIANGLE, jf_view_from(pass->sums, layer * model->width),
                                 jf_view_from(chunk->hidden_gradient, layer * model->width),
                                 jf_sequence_rows(sequences), model->width);
        for (size_t branch = 0; branch < JF_BRANCHES; branch++)
            jf_conv_backward(&model->layers[layer][branch], model->parameters, sequences,
                             jf_layer_input(model, layer, pass->features, pass->hidden),
                             jf_branch_output(model, layer, branch, chunk->hidden_gradient,
                                              chunk->logit_gradient),
                             jf_layer_input(model, layer, (jf_view){0}, chunk->hidden_gradient),
                             gradient, pass->scratch);
    }
}

double jf_chunk_loss(const jumpfit_model *model, const jf_chunk *chunk, double weight,
                     float *gradient) {
    const jf_sequences sequences = {chunk->count, 0, chunk->lengths};
    jf_run_float(model, sequences, &chunk->pass);
    double loss = cross_entropy(chunk, weight);
    const size_t channels = jf_hidden_channels(model);
    const double per_group =
        weight * (double)chunk->count * chunk->thrift * JF_GROUP / (double)channels;
    for (size_t channel = 0; channel < channels; channel += JF_GROUP)
        loss += activity_penalty(jf_view_from(chunk->pass.hidden, channel),
                                 jf_view_from(chunk->hidden_gradient, channel),
                                 jf_sequence_rows(sequences), per_group);
    backpropagate(model, chunk, sequences, gradient);
    return loss;
}
