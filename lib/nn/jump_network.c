#include "nn/jump_network.h"

#include "core/order.h"
#include "core/status.h"
#include "nn/adam.h"

#include <string.h>

/* A pass takes as many examples as give a layer about this many values, so it stays in cache. */
enum { VALUES_PER_LAYER = 8192, MAX_WIDTH = 512 };

static void lay_out(jf_jump_shape shape, jf_jump_network *network) {
    size_t count = 0;
    network->layers[0] = jf_dense(shape.inputs, shape.width, &count);
    size_t depth = 1;
    for (size_t reach = 1; reach < shape.window || depth < shape.depth; depth++) {
        const size_t dilation = jf_min_size(reach, shape.window - reach);
        network->layers[depth] = dilation
                                     ? jf_conv_causal(shape.width, shape.width, 2, dilation, &count)
                                     : jf_dense(shape.width, shape.width, &count);
        reach += dilation;
    }
    network->shape = shape;
    network->shape.depth = depth;
    network->block = jf_jump_block_place(shape.width + shape.inputs, shape.gates, &count);
    network->parameter_count = count;
}

jumpfit_status jf_jump_network_create(jf_jump_shape shape, double first_gain, jf_random *random,
                                      jf_pool *pool, jf_jump_network *network) {
    lay_out(shape, network);
    network->parameters = JF_NEW(pool, float, network->parameter_count);
    if (!network->parameters)
        return JF_OUT_OF_MEMORY;
    for (size_t l = 0; l < network->shape.depth; l++)
        jf_conv_initialize(&network->layers[l], network->parameters, l ? 1 : first_gain, random);
    return JUMPFIT_OK;
}

jumpfit_status jf_jump_network_move(jf_jump_network *network, jf_pool *pool) {
    float *copy = JF_NEW(pool, float, network->parameter_count);
    if (!copy)
        return JF_OUT_OF_MEMORY;
    network->parameters =
        memcpy(copy, network->parameters, network->parameter_count * sizeof *copy);
    return JUMPFIT_OK;
}

void jf_jump_network_set_step(jf_jump_network *network, size_t gate, float position, float height) {
    const jf_conv *dense = &network->block.dense;
    const jf_view weights = {network->parameters + dense->offset, dense->outputs};
    float *biases = network->parameters + jf_conv_bias_offset(dense);
    jf_view_row(weights, network->shape.width)[jf_gate_term(gate)] = 1;
    biases[jf_gate_term(gate)] = -position;
    biases[jf_height_term(&network->block, gate)] = height;
}

static jf_view new_view(jf_pool *pool, size_t rows, size_t columns) {
    return (jf_view){JF_NEW(pool, float, (rows * columns)), columns};
}

jumpfit_status jf_jump_pass_create(const jf_jump_network *network, size_t examples, jf_pool *pool,
                                   jf_jump_pass *pass) {
    const jf_jump_shape *shape = &network->shape;
    const jf_conv *dense = &network->block.dense;
    examples = jf_min_size(examples, 1 + VALUES_PER_LAYER / (shape->window * shape->width));
    const size_t rows = examples * shape->window;
    *pass = (jf_jump_pass){.network = network, .capacity = examples};
    pass->inputs = new_view(pool, examples, shape->window * shape->inputs);
    pass->terms = new_view(pool, examples, dense->outputs);
    pass->term_slopes = new_view(pool, examples, dense->outputs);
    pass->features = new_view(pool, examples, dense->inputs);
    pass->feature_slopes = new_view(pool, examples, dense->inputs);
    pass->hidden_slopes = new_view(pool, rows, shape->width);
    pass->sum_slopes = new_view(pool, rows, shape->width);
    pass->scratch = new_view(pool, rows, 2 * shape->width).data;
    for (size_t l = 0; l < shape->depth; l++) {
        pass->sums[l] = new_view(pool, rows, shape->width);
        pass->hidden[l] = new_view(pool, rows, shape->width);
    }
    return jf_pool_status(pool);
}

static jf_activation activation_of(const jf_jump_shape *shape, size_t layer) {
    return layer ? shape->later_activation : shape->first_activation;
}

static jf_view layer_input(const jf_jump_pass *pass, size_t layer) {
    return layer ? pass->hidden[layer - 1]
                 : (jf_view){pass->inputs.data, pass->network->shape.inputs};
}

/* The last row of each window. */
static jf_view latest(jf_view rows, size_t window) {
    return (jf_view){jf_view_row(rows, window - 1), rows.stride * window};
}

static void copy_rows(jf_view from, jf_view to, size_t rows, size_t columns) {
    for (size_t r = 0; r < rows; r++)
        memcpy(jf_view_row(to, r), jf_view_row(from, r), columns * sizeof(float));
}

void jf_jump_pass_forward(const jf_jump_pass *pass, size_t examples) {
    const jf_jump_network *network = pass->network;
    const jf_jump_shape *shape = &network->shape;
    const jf_sequences windows = {examples, shape->window, NULL};
    const size_t values = examples * shape->window * shape->width;
    for (size_t l = 0; l < shape->depth; l++) {
        jf_conv_forward(&network->layers[l], network->parameters, windows, layer_input(pass, l),
                        pass->sums[l], pass->scratch);
        jf_activate(activation_of(shape, l), pass->sums[l], pass->hidden[l], 1, values);
        for (size_t v = 0; l > 0 && v < values; v++)
            pass->hidden[l].data[v] += pass->hidden[l - 1].data[v];
    }
    copy_rows(latest(pass->hidden[shape->depth - 1], shape->window), pass->features, examples,
              shape->width);
    copy_rows(latest(layer_input(pass, 0), shape->window),
              jf_view_from(pass->features, shape->width), examples, shape->inputs);
    jf_conv_forward(&network->block.dense, network->parameters, (jf_sequences){1, examples, NULL},
                    pass->features, pass->terms, NULL);
}

void jf_jump_pass_backward(const jf_jump_pass *pass, size_t examples, float *gradient) {
    const jf_jump_network *network = pass->network;
    const jf_jump_shape *shape = &network->shape;
    const jf_sequences windows = {examples, shape->window, NULL};
    const size_t values = examples * shape->window * shape->width;
    memset(pass->feature_slopes.data, 0, examples * pass->feature_slopes.stride * sizeof(float));
    jf_conv_backward(&network->block.dense, network->parameters, (jf_sequences){1, examples, NULL},
                     pass->features, pass->term_slopes, pass->feature_slopes, gradient, NULL);
    memset(pass->hidden_slopes.data, 0, values * sizeof(float));
    copy_rows(pass->feature_slopes, latest(pass->hidden_slopes, shape->window), examples,
              shape->width);
    /* Each layer adds to the slopes that the residual path carries down unchanged. */
    for (size_t l = shape->depth; l-- > 0;) {
        memcpy(pass->sum_slopes.data, pass->hidden_slopes.data, values * sizeof(float));
        jf_activate_backward(activation_of(shape, l), pass->sums[l], pass->sum_slopes, 1, values);
        jf_conv_backward(&network->layers[l], network->parameters, windows, layer_input(pass, l),
                         pass->sum_slopes, l ? pass->hidden_slopes : (jf_view){NULL, 0}, gradient,
                         pass->scratch);
    }
}

typedef struct classroom {
    const jf_lesson *lesson;
    jf_jump_pass pass;
    size_t *examples;
    size_t drawn;
} classroom;

static void restrain_block(const jf_jump_network *network, const jf_lesson *lesson, float loss,
                           float *gradient) {
    const jf_jump_block *block = &network->block;
    for (size_t feature = 0; feature < block->dense.inputs; feature++) {
        const size_t row = block->dense.offset + feature * block->dense.outputs;
        for (size_t term = 0; feature < network->shape.width && term < block->dense.outputs;
             term++) {
            const bool is_gate = term >= jf_gate_term(0) && term < jf_gate_term(block->gates);
            const float ridge = is_gate ? lesson->gate_ridge : lesson->value_ridge * loss;
            gradient[row + term] += ridge * network->parameters[row + term];
        }
        for (size_t k = 0; k < block->gates; k++)
            if (jf_gate_is_open(lesson->constant_heights, k))
                gradient[row + jf_height_term(block, k)] = 0;
    }
}

static double batch_gradient(size_t step, size_t shard, size_t worker, float *gradient,
                             void *context) {
    (void)shard, (void)worker;
    classroom *room = context;
    const jf_lesson *lesson = room->lesson;
    const jf_jump_pass *pass = &room->pass;
    if (lesson->review && 2 * step >= lesson->steps && 8 * step % lesson->steps < 8)
        lesson->review(lesson->context);
    double loss = 0;
    for (size_t done = 0; done < lesson->batch_size; done += pass->capacity) {
        const size_t count = jf_min_size(pass->capacity, lesson->batch_size - done);
        for (size_t e = 0; e < count; e++)
            room->examples[e] =
                lesson->draw(lesson->context, room->drawn++ % 2, jf_view_row(pass->inputs, e));
        jf_jump_pass_forward(pass, count);
        for (size_t e = 0; e < count; e++)
            loss += lesson->judge(lesson->context, room->examples[e], jf_view_row(pass->terms, e),
                                  jf_view_row(pass->term_slopes, e));
        jf_jump_pass_backward(pass, count, gradient);
    }
    for (size_t p = 0; p < pass->network->parameter_count; p++)
        gradient[p] /= (float)lesson->batch_size;
    loss /= (double)lesson->batch_size;
    restrain_block(pass->network, lesson, (float)loss, gradient);
    return loss;
}

jumpfit_status jf_jump_network_train(jf_jump_network *network, jf_lesson lesson,
                                     const jumpfit_options *options) {
    lesson.steps = (size_t)jf_option(options, JUMPFIT_OPTION_STEPS, (double)lesson.steps);
    lesson.batch_size =
        (size_t)jf_option(options, JUMPFIT_OPTION_BATCH_SIZE, (double)lesson.batch_size);
    lesson.learning_rate = jf_option(options, JUMPFIT_OPTION_LEARNING_RATE, lesson.learning_rate);
    jf_pool pool = {0};
    classroom room = {.lesson = &lesson, .examples = JF_NEW(&pool, size_t, lesson.batch_size)};
    jumpfit_status status = jf_jump_pass_create(network, lesson.batch_size, &pool, &room.pass);
    /* One thread: a step takes less time than starting another would. */
    const jf_training training = {.parameters = network->parameters,
                                  .parameter_count = network->parameter_count,
                                  .steps = lesson.steps,
                                  .learning_rate = lesson.learning_rate,
                                  .shards = 1,
                                  .workers = 1,
                                  .shard_gradient = batch_gradient,
                                  .context = &room};
    if (status == JUMPFIT_OK)
        status = jf_minimize(&training, options);
    jf_pool_free(&pool);
    return status;
}

void jf_jump_network_list(const jf_jump_network *network, jf_jump_listing *list) {
    const jf_jump_shape *shape = &network->shape;
    const jf_setting settings[] = {{"inputs", shape->inputs},
                                   {"window", shape->window},
                                   {"width", shape->width},
                                   {"depth", shape->depth},
                                   {"gates", shape->gates}};
    memcpy(list->settings, settings, sizeof settings);
    list->setting_count = sizeof settings / sizeof *settings;
    for (size_t l = 0; l < shape->depth; l++)
        jf_conv_tensors(&network->layers[l], network->parameters, "layer", l,
                        list->tensors + 2 * l);
    jf_conv_tensors(&network->block.dense, network->parameters, "block", 0,
                    list->tensors + 2 * shape->depth);
    list->tensor_count = 2 * (shape->depth + 1);
}

jumpfit_status jf_jump_network_open(const jf_model_file *file, jf_jump_shape least,
                                    jf_jump_shape most, jf_pool *pool, jf_jump_network *network) {
    jf_jump_shape shape = least;
    JF_TRY(jf_model_file_setting(file, "inputs", least.inputs, most.inputs, &shape.inputs));
    JF_TRY(jf_model_file_setting(file, "window", 1, most.window, &shape.window));
    JF_TRY(jf_model_file_setting(file, "width", 1, MAX_WIDTH, &shape.width));
    JF_TRY(jf_model_file_setting(file, "depth", 1, JF_MAX_LAYERS, &shape.depth));
    JF_TRY(jf_model_file_setting(file, "gates", 0, most.gates, &shape.gates));
    lay_out(shape, network);
    JF_TRY(jf_model_file_check_room(file, network->parameter_count));
    network->parameters = JF_NEW(pool, float, network->parameter_count);
    return jf_pool_status(pool);
}
