/* The network in float32, for training and as the reference for the 8-bit path. */
#ifndef JF_NETWORK_NETWORK_FLOAT_H
#define JF_NETWORK_NETWORK_FLOAT_H

#include "network/model.h"

/* Every value of one pass, with one row per gap. */
typedef struct jf_pass {
    jf_view features;
    jf_view sums;   /* of all hidden layers, before the activation */
    jf_view hidden; /* after it */
    jf_view logits; /* one column per branch */
    float *scratch;
} jf_pass;

/* The caller checks the pool. */
jf_pass jf_pass_create(const jumpfit_model *model, size_t rows, jf_pool *pool);

/* What a layer reads, among the given features and hidden channels. */
jf_view jf_layer_input(const jumpfit_model *model, size_t layer, jf_view features, jf_view hidden);

/* Where a branch of a layer writes, among the given hidden channels and logits. */
jf_view jf_branch_output(const jumpfit_model *model, size_t layer, size_t branch, jf_view hidden,
                         jf_view logits);

/* Computes everything else from the features. */
void jf_run_float(const jumpfit_model *model, jf_sequences sequences, const jf_pass *pass);

static inline double jf_pass_logit(const jf_pass *pass, size_t row) {
    return (double)jf_view_row(pass->logits, row)[0] + jf_view_row(pass->logits, row)[1];
}

#endif
