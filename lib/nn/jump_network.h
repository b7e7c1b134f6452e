/* The network behind the regressor and the forecaster: residual layers, then the jump block.
 *
 *     h = f(dense(inputs));  h += f(conv(h)) for each further layer;  terms = block(h, inputs)
 *
 * An example is a window of rows of inputs, and the block reads the last row. The convolutions are
 * causal, with dilations 1, 2, 4, ... that together reach over the window exactly. With a window
 * of one row they are dense layers. */
#ifndef JF_NN_JUMP_NETWORK_H
#define JF_NN_JUMP_NETWORK_H

#include "core/options.h"
#include "core/pool.h"
#include "nn/activation.h"
#include "nn/jump_block.h"
#include "nn/model_file.h"

enum { JF_MAX_LAYERS = 32 };

typedef struct jf_jump_shape {
    size_t inputs, window, width, gates;
    size_t depth; /* hidden layers; raised to what the window needs */
    jf_activation first_activation, later_activation;
} jf_jump_shape;

typedef struct jf_jump_network {
    jf_jump_shape shape;
    jf_conv layers[JF_MAX_LAYERS];
    jf_jump_block block;
    size_t parameter_count;
    float *parameters;
} jf_jump_network;

/* Allocates the network with random hidden layers and a block of zeros. A larger `first_gain`
 * starts the first layer with finer detail. */
jumpfit_status jf_jump_network_create(jf_jump_shape shape, double first_gain, jf_random *random,
                                      jf_pool *pool, jf_jump_network *network);

/* Gives the network a copy of its parameters in another pool. */
jumpfit_status jf_jump_network_move(jf_jump_network *network, jf_pool *pool);

/* Puts a step of the given height into a new network, where its first input reaches `position`. */
void jf_jump_network_set_step(jf_jump_network *network, size_t gate, float position, float height);

/* The memory for running a network on up to `capacity` examples at once. */
typedef struct jf_jump_pass {
    const jf_jump_network *network;
    size_t capacity;
    jf_view inputs;      /* one row per example, its whole window; filled by the caller */
    jf_view terms;       /* one row per example; filled by the forward pass */
    jf_view term_slopes; /* filled by the caller before the backward pass */
    jf_view sums[JF_MAX_LAYERS], hidden[JF_MAX_LAYERS]; /* before and after each activation */
    jf_view features, feature_slopes, hidden_slopes, sum_slopes;
    float *scratch;
} jf_jump_pass;

/* Chooses a capacity of at most `examples` that keeps the memory small. */
jumpfit_status jf_jump_pass_create(const jf_jump_network *network, size_t examples, jf_pool *pool,
                                   jf_jump_pass *pass);

void jf_jump_pass_forward(const jf_jump_pass *pass, size_t examples);

/* Adds to `gradient`. */
void jf_jump_pass_backward(const jf_jump_pass *pass, size_t examples, float *gradient);

/* The options that every jump network's training honours. */
#define JF_JUMP_NETWORK_OPTIONS                                                                    \
    (JF_OPTION_BIT(SEED) | JF_OPTION_BIT(STEPS) | JF_OPTION_BIT(BATCH_SIZE) |                      \
     JF_OPTION_BIT(LEARNING_RATE) | JF_OPTION_BIT(WIDTH) | JF_OPTION_BIT(DEPTH) |                  \
     JF_OPTION_BIT(GATES) | JF_OPTION_BIT(THREADS))

/* What a network is to learn. An example is named by a number. */
typedef struct jf_lesson {
    size_t steps, batch_size; /* these three are defaults, which the options override */
    double learning_rate;
    float gate_ridge;  /* pulls the gates towards linear functions of the inputs */
    float value_ridge; /* the same for the other terms, per unit of the mean squared error */
    jf_gate_set constant_heights; /* of these gates, only the bias learns */
    /* Picks an example, from near a jump if asked, and writes its inputs. */
    size_t (*draw)(void *context, bool near_jump, float *inputs);
    /* Returns the example's squared error, and fills the slopes of its loss by the terms. */
    float (*judge)(void *context, size_t example, const float *terms, float *term_slopes);
    void (*review)(void *context); /* called after 4, 5, 6 and 7 eighths of the steps, or NULL */
    void *context;
} jf_lesson;

/* Trains with Adam, drawing every other example from near a jump. */
jumpfit_status jf_jump_network_train(jf_jump_network *network, jf_lesson lesson,
                                     const jumpfit_options *options);

/* What a model file holds of a network, with room for what the model adds. */
typedef struct jf_jump_listing {
    jf_setting settings[12];
    jf_tensor tensors[2 * JF_MAX_LAYERS + 6];
    size_t setting_count, tensor_count;
} jf_jump_listing;

void jf_jump_network_list(const jf_jump_network *network, jf_jump_listing *list);

static inline jf_model_contents jf_jump_listing_contents(const jf_jump_listing *list,
                                                         const char *kind, size_t version) {
    return (jf_model_contents){
        kind, version, list->settings, list->setting_count, list->tensors, list->tensor_count};
}

/* Allocates the network that a file's settings describe, within `least` and `most`. */
jumpfit_status jf_jump_network_open(const jf_model_file *file, jf_jump_shape least,
                                    jf_jump_shape most, jf_pool *pool, jf_jump_network *network);

#endif
