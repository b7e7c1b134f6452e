#include "nn/adam.h"

#include "core/options.h"
#include "core/order.h"
#include "core/parallel.h"
#include "core/pool.h"
#include "core/status.h"

#include <math.h>
#include <string.h>

#define MEAN_DECAY 0.9F
#define SQUARE_DECAY 0.99F
#define EPSILON 1e-8F
#define LARGEST_NORM 1.0
#define WARM_UP 0.05
/* Moments and weights below this become 0 before they can decay into slow subnormal numbers. */
#define NEGLIGIBLE 1e-15F

typedef struct adam {
    const jf_training *training;
    size_t step;
    float *gradients; /* one array per shard */
    double *losses;
    float *mean, *square;
} adam;

static void run_shard(size_t shard, size_t worker, void *context) {
    const adam *state = context;
    const jf_training *training = state->training;
    float *gradient = state->gradients + shard * training->parameter_count;
    memset(gradient, 0, training->parameter_count * sizeof *gradient);
    state->losses[shard] =
        training->shard_gradient(state->step, shard, worker, gradient, training->context);
}

/* Sums the shards into the first, in a fixed order, and returns the norm of the sum. */
static double gather_shards(const adam *state) {
    const size_t count = state->training->parameter_count;
    for (size_t shard = 1; shard < state->training->shards; shard++) {
        state->losses[0] += state->losses[shard];
        for (size_t p = 0; p < count; p++)
            state->gradients[p] += state->gradients[shard * count + p];
    }
    double squares = 0;
    for (size_t p = 0; p < count; p++)
        squares += (double)state->gradients[p] * state->gradients[p];
    return sqrt(squares);
}

static double scheduled_rate(const jf_training *training, size_t step) {
    const double done = ((double)step + 0.5) / (double)training->steps;
    if (done < WARM_UP)
        return training->learning_rate * done / WARM_UP;
    return training->learning_rate * (1 + cos(M_PI * (done - WARM_UP) / (1 - WARM_UP))) / 2;
}

static float flushed(float value) { return fabsf(value) < NEGLIGIBLE ? 0 : value; }

static void update(const adam *state, double norm) {
    const jf_training *training = state->training;
    const double updates = (double)state->step + 1;
    const double rate = scheduled_rate(training, state->step);
    const float clip = (float)(LARGEST_NORM / jf_max(norm, LARGEST_NORM));
    const float shrink = (float)(1 - rate * training->weight_decay);
    const float stride =
        (float)(rate * sqrt(1 - pow(SQUARE_DECAY, updates)) / (1 - pow(MEAN_DECAY, updates)));
    float *restrict parameters = training->parameters;
    float *restrict mean = state->mean;
    float *restrict square = state->square;
    for (size_t p = 0; p < training->parameter_count; p++) {
        const float slope = clip * state->gradients[p];
        mean[p] = flushed(MEAN_DECAY * mean[p] + (1 - MEAN_DECAY) * slope);
        square[p] =
            SQUARE_DECAY * square[p] + (1 - SQUARE_DECAY) * (slope * slope + EPSILON * EPSILON);
        parameters[p] = flushed(shrink * parameters[p] - stride * mean[p] / sqrtf(square[p]));
    }
}

static jumpfit_status run_steps(adam *state, const jumpfit_options *options) {
    const jf_training *training = state->training;
    double mean_loss = 0;
    for (; state->step < training->steps; state->step++) {
        jf_parallel_for(training->shards, training->workers, run_shard, state);
        const double norm = gather_shards(state);
        if (!isfinite(norm) || !isfinite(state->losses[0]))
            return JF_FAIL(JUMPFIT_ERROR_NUMERIC,
                           "training diverged at step %zu; try a learning rate below %g",
                           state->step, training->learning_rate);
        update(state, norm);
        if (training->after_step)
            training->after_step(training->context);
        const double done = (double)state->step + 1;
        mean_loss += (state->losses[0] - mean_loss) / jf_min(done, 100);
        JF_TRY(jf_report_progress(options, done / (double)training->steps, mean_loss));
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_minimize(const jf_training *training, const jumpfit_options *options) {
    jf_pool pool = {0};
    adam state = {.training = training};
    state.gradients = JF_NEW(&pool, float, training->shards * training->parameter_count);
    state.losses = JF_NEW(&pool, double, training->shards);
    state.mean = JF_NEW(&pool, float, training->parameter_count);
    state.square = JF_NEW(&pool, float, training->parameter_count);
    const jumpfit_status status = pool.failed ? JF_OUT_OF_MEMORY : run_steps(&state, options);
    jf_pool_free(&pool);
    return status;
}
