#include "core/options.h"
#include "core/order.h"
#include "core/parallel.h"
#include "core/status.h"
#include "network/detector_loss.h"
#include "network/features.h"
#include "network/generator.h"
#include "nn/adam.h"

#include <jumpfit/detection.h>
#include <jumpfit/training.h>
#include <string.h>

enum { DEFAULT_WIDTH = 64, DEFAULT_DEPTH = 10, DEFAULT_STEPS = 2000, DEFAULT_BATCH = 32 };
enum { MOST_SHARDS = 16 };
#define DEFAULT_RATE 1e-3
#define WEIGHT_DECAY 0.02
/* Only networks wider than this are worth making sparse; narrow ones need every channel. */
#define THRIFTY_WIDTH 32
#define THRIFT 1.5

typedef struct example {
    jf_profile profile;
    jf_feature_scale scale;
    size_t gap;
    const double *odds; /* per gap, or NULL when only the jump's gap is known */
} example;

typedef struct trainer {
    jf_pool pool;
    jumpfit_model *model;
    const example *examples; /* NULL to draw from the generator */
    size_t example_count;
    uint64_t seed;
    size_t batch_size, shards;
    jf_chunk *chunks; /* one per worker */
} trainer;

/* A long example is cut to a random stretch that holds its jump. */
static void add_to_chunk(const example *given, jf_random *random, jf_chunk *chunk) {
    const size_t gaps = given->profile.count - 1;
    const size_t length = jf_min_size(gaps, JF_LONGEST_EXAMPLE);
    const size_t before = length / 4 + jf_random_index(random, length / 2);
    const size_t first = jf_min_size(given->gap - jf_min_size(before, given->gap), gaps - length);
    const size_t row = jf_sequence_rows((jf_sequences){chunk->count, 0, chunk->lengths});
    jf_fill_features(&given->profile, &given->scale, first, length,
                     jf_view_row(chunk->pass.features, row));
    for (size_t gap = first; gap < first + length; gap++)
        chunk->targets[row + gap - first] = given->odds ? given->odds[gap] : gap == given->gap;
    chunk->lengths[chunk->count++] = length;
}

/* Most signals whose largest difference stands out are passed over, since they teach little. The
 * choice looks at the samples alone, so it does not bias the probabilities that are learnt. */
static void add_drawn_signal(jf_random *random, jf_chunk *chunk) {
    double x[JF_LONGEST_DRAW];
    double y[JF_LONGEST_DRAW];
    double odds[JF_LONGEST_DRAW];
    jf_signal signal = {.x = x, .y = y, .odds = odds};
    example drawn;
    double lead;
    do {
        jf_draw_training_signal(random, &signal);
        drawn = (example){.profile = {x, y, signal.count}, .gap = signal.gap, .odds = odds};
        drawn.scale = jf_feature_scale_of(&drawn.profile);
        lead = drawn.scale.top / drawn.scale.next;
    } while (jf_random_uniform(random, 0, 1) > jf_max(1 - 2 * (lead - 1.15), 0.08));
    add_to_chunk(&drawn, random, chunk);
}

static double shard_gradient(size_t step, size_t shard, size_t worker, float *gradient,
                             void *context) {
    const trainer *self = context;
    jf_chunk *chunk = &self->chunks[worker];
    jf_random random = jf_random_stream(self->seed, 1 + step * self->shards + shard);
    chunk->thrift = self->model->width > THRIFTY_WIDTH ? THRIFT : 0;
    double loss = 0;
    for (size_t item = shard; item < self->batch_size;) {
        for (chunk->count = 0; chunk->count < JF_CHUNK_SIGNALS && item < self->batch_size;
             item += self->shards)
            if (self->examples)
                add_to_chunk(&self->examples[jf_random_index(&random, self->example_count)],
                             &random, chunk);
            else
                add_drawn_signal(&random, chunk);
        loss += jf_chunk_loss(self->model, chunk, 1 / (double)self->batch_size, gradient);
    }
    return loss;
}

/* Copies one convolution into a model that is at least as wide. The old channels come first in
 * each branch and do not read the new ones yet, so the model computes what the old one did. */
static void inherit(const jumpfit_model *old, size_t layer, size_t branch, jumpfit_model *model) {
    const jf_conv *from = &old->layers[layer][branch];
    const jf_conv *to = &model->layers[layer][branch];
    const size_t old_run = layer == 0 ? JF_FEATURES : old->width / JF_BRANCHES;
    const size_t run = layer == 0 ? JF_FEATURES : model->width / JF_BRANCHES;
    const size_t bytes = from->outputs * sizeof(float);
    for (size_t input = 0; input < to->inputs; input++)
        for (size_t tap = 0; tap < to->taps; tap++) {
            float *row = model->parameters + to->offset + (input * to->taps + tap) * to->outputs;
            const size_t old_row = (input / run * old_run + input % run) * to->taps + tap;
            if (input % run < old_run)
                memcpy(row, old->parameters + from->offset + old_row * from->outputs, bytes);
            else
                memset(row, 0, bytes);
        }
    memcpy(model->parameters + jf_conv_bias_offset(to), old->parameters + jf_conv_bias_offset(from),
           bytes);
}

static jumpfit_status start_model(const jumpfit_options *options, trainer *self) {
    const jumpfit_model *start = options ? options->model : NULL;
    const size_t width = (size_t)jf_option(options, JUMPFIT_OPTION_WIDTH,
                                           (double)(start ? start->width : DEFAULT_WIDTH));
    const size_t depth = (size_t)jf_option(options, JUMPFIT_OPTION_DEPTH,
                                           (double)(start ? start->depth : DEFAULT_DEPTH));
    if (width % JF_GROUP != 0 || depth < JF_MIN_DEPTH)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                       "width is %zu and depth is %zu; the detector needs a width that is a "
                       "multiple of %d and a depth of at least %d",
                       width, depth, JF_GROUP, JF_MIN_DEPTH);
    if (start && (width < start->width || depth != start->depth))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                       "width is %zu and depth is %zu, but the model to start from has %zu and "
                       "%zu; it can only be widened",
                       width, depth, start->width, start->depth);
    JF_TRY(jf_model_create(width, depth, &self->model));
    self->model->favours_clear_jumps = !self->examples; /* a caller's labels may say otherwise */
    float *parameters = self->model->parameters;
    jf_random random = jf_random_stream(self->seed, 0);
    for (size_t layer = 0; layer < depth; layer++)
        for (size_t branch = 0; branch < JF_BRANCHES; branch++)
            jf_conv_initialize(&self->model->layers[layer][branch], parameters, 1, &random);
    for (size_t layer = 0; start && layer < depth; layer++)
        for (size_t branch = 0; branch < JF_BRANCHES; branch++)
            inherit(start, layer, branch, self->model);
    return JUMPFIT_OK;
}

static jumpfit_status check_options(const jumpfit_options *options) {
    for (jumpfit_option key = 0; key < (jumpfit_option)JF_OPTION_SLOTS; key++) {
        const bool read = key == JUMPFIT_OPTION_THREADS ||
                          (key >= JUMPFIT_OPTION_SEED && key <= JUMPFIT_OPTION_DEPTH);
        if (!read && jf_option_is_set(options, key))
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                           "%s is %g, but training the detector does not take that option",
                           jf_option_name(key), options->value[key]);
    }
    if (options && options->positions)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "positions are given, but training takes none");
    return JUMPFIT_OK;
}

static jumpfit_status run(const jumpfit_options *options, trainer *self) {
    JF_TRY(check_options(options));
    self->seed = (uint64_t)jf_option(options, JUMPFIT_OPTION_SEED, 0);
    self->batch_size = (size_t)jf_option(options, JUMPFIT_OPTION_BATCH_SIZE, DEFAULT_BATCH);
    self->shards = jf_min_size((self->batch_size - 1) / JF_CHUNK_SIGNALS + 1, MOST_SHARDS);
    JF_TRY(start_model(options, self));
    const jf_training training = {
        .parameters = self->model->parameters,
        .parameter_count = self->model->parameter_count,
        .steps = (size_t)jf_option(options, JUMPFIT_OPTION_STEPS, DEFAULT_STEPS),
        .learning_rate = jf_option(options, JUMPFIT_OPTION_LEARNING_RATE, DEFAULT_RATE),
        .weight_decay = WEIGHT_DECAY,
        .shards = self->shards,
        .workers = jf_worker_count(options, self->shards),
        .shard_gradient = shard_gradient,
        .context = self,
    };
    self->chunks = JF_NEW(&self->pool, jf_chunk, training.workers);
    for (size_t worker = 0; self->chunks && worker < training.workers; worker++)
        self->chunks[worker] = jf_chunk_create(self->model, JF_LONGEST_EXAMPLE, &self->pool);
    JF_TRY(jf_pool_status(&self->pool));
    JF_TRY(jf_minimize(&training, options));
    return jf_model_finish(self->model);
}

/* Trains if all went well so far, and cleans up either way. */
static jumpfit_status conclude(jumpfit_status status, const jumpfit_options *options, trainer *self,
                               jumpfit_model **model) {
    if (status == JUMPFIT_OK)
        status = run(options, self);
    if (status == JUMPFIT_OK)
        *model = self->model;
    else
        jumpfit_model_free(self->model);
    jf_pool_free(&self->pool);
    return status;
}

jumpfit_status jumpfit_train(const jumpfit_options *options, jumpfit_model **model) {
    JF_REQUIRE(model);
    *model = NULL;
    return conclude(JUMPFIT_OK, options, &(trainer){0}, model);
}

/* Finds the gap of the profile that follows the x of the given row. */
static jumpfit_status find_gap(const jumpfit_series *signal, size_t number, size_t row,
                               example *made) {
    size_t sample = 0;
    while (sample < signal->count && signal->row[sample] != row)
        sample++;
    if (sample == signal->count)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "index %zu is %zu, which is no usable row of its signal",
                       number, row);
    made->gap = jf_count_below(made->profile.x, made->profile.count, signal->x[sample]);
    if (made->gap + 1 == made->profile.count)
        return JF_FAIL(JUMPFIT_ERROR_DATA,
                       "index %zu is %zu, the row of the largest x; a jump needs samples after it",
                       number, row);
    return JUMPFIT_OK;
}

static jumpfit_status read_examples(const jumpfit_series *const *signals, const size_t *indices,
                                    size_t count, trainer *self) {
    example *examples = JF_NEW(&self->pool, example, count);
    JF_TRY(jf_pool_status(&self->pool));
    for (size_t k = 0; k < count; k++) {
        const jumpfit_series *signal = signals[k];
        if (!signal)
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "signal %zu must not be NULL", k);
        if (signal->count < JUMPFIT_MIN_SAMPLES || signal->distinct < JUMPFIT_MIN_DISTINCT_X)
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "signal %zu has %zu usable samples at %zu different x; at least %d at "
                           "%d are needed",
                           k, signal->count, signal->distinct, JUMPFIT_MIN_SAMPLES,
                           JUMPFIT_MIN_DISTINCT_X);
        if (signal->constant)
            return JF_FAIL(JUMPFIT_ERROR_DATA, "signal %zu is constant, so it has no jump", k);
        JF_TRY(jf_profile_of(signal, &self->pool, &examples[k].profile));
        JF_TRY(find_gap(signal, k, indices[k], &examples[k]));
        examples[k].scale = jf_feature_scale_of(&examples[k].profile);
    }
    self->examples = examples;
    self->example_count = count;
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_train_labelled(const jumpfit_series *const *signals, const size_t *indices,
                                      size_t count, const jumpfit_options *options,
                                      jumpfit_model **model) {
    JF_REQUIRE(model);
    *model = NULL;
    if (count == 0)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "count is 0; training needs at least one signal");
    JF_REQUIRE(signals);
    JF_REQUIRE(indices);
    trainer self = {0};
    return conclude(read_examples(signals, indices, count, &self), options, &self, model);
}
