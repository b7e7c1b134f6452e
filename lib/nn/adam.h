/* The training loop: Adam with warm-up, cosine decay and a clipped gradient. */
#ifndef JF_NN_ADAM_H
#define JF_NN_ADAM_H

#include <jumpfit/options.h>

/* Adds one shard's share of the batch's gradient to `gradient`, which starts at zero, and returns
 * its share of the loss. Shards run at once, and `worker` picks the scratch memory. What is
 * computed must depend only on `step` and `shard`: then the thread count changes nothing. */
typedef double (*jf_shard_gradient)(size_t step, size_t shard, size_t worker, float *gradient,
                                    void *context);

typedef struct jf_training {
    float *parameters;
    size_t parameter_count;
    size_t steps;
    double learning_rate; /* the peak, reached after 5% of the steps */
    double weight_decay;  /* each step shrinks the parameters by this times the rate */
    size_t shards;        /* per batch, at least 1; each has a gradient array of its own */
    size_t workers;       /* threads, at least 1 */
    jf_shard_gradient shard_gradient;
    void (*after_step)(void *context); /* on the calling thread; may be NULL */
    void *context;
} jf_training;

/* Reports progress after each step, with a running mean of the loss. Fails when cancelled, out of
 * memory, or when the gradient stops being finite. */
jumpfit_status jf_minimize(const jf_training *training, const jumpfit_options *options);

#endif
