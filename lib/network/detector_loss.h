/* The detector's loss and its gradient. */
#ifndef JF_NETWORK_DETECTOR_LOSS_H
#define JF_NETWORK_DETECTOR_LOSS_H

#include "network/network_float.h"

enum { JF_CHUNK_SIGNALS = 8, JF_LONGEST_EXAMPLE = 256 /* gaps */ };

/* A few examples that go through the network together, and the memory for that. */
typedef struct jf_chunk {
    size_t count;
    size_t lengths[JF_CHUNK_SIGNALS]; /* in gaps; their features follow one another in `pass` */
    double *targets;                  /* per row: the probability to learn */
    double thrift;                    /* the strength of the penalty on active channels */
    jf_pass pass;
    jf_view hidden_gradient, logit_gradient;
} jf_chunk;

/* Room for examples of up to `longest` gaps. The caller checks the pool. */
jf_chunk jf_chunk_create(const jumpfit_model *model, size_t longest, jf_pool *pool);

/* Returns `weight` times the chunk's loss, and adds the gradient of that to `gradient`. The loss is
 * the cross-entropy, summed over the examples, plus a penalty on channels that are often active. */
double jf_chunk_loss(const jumpfit_model *model, const jf_chunk *chunk, double weight,
                     float *gradient);

#endif
