/* The smoother's two passes over the samples in [begin, end). */
#ifndef JF_MODEL_PASSES_H
#define JF_MODEL_PASSES_H

#include "core/kernel.h"
#include "model/smoother.h"

/* What a pass stores on its way. */
enum { JF_STORE_TRACES = 1, JF_STORE_CHECKPOINTS = 1 << 1, JF_STORE_PROBES = 1 << 2 };

/* Starts from the checkpoint at `begin`, and leaves the state that it ends in. */
typedef jf_sums jf_forward_function(jf_smoother *self, size_t begin, size_t end, int stores,
                                    jf_state *last);
JF_DECLARE_KERNEL(jf_forward_function, jf_forward);

/* Returns whether a jump's size lies so far from its push that its variance would count. */
typedef bool jf_backward_function(jf_smoother *self, size_t begin, size_t end, int stores,
                                  const jf_hindsight *last);
JF_DECLARE_KERNEL(jf_backward_function, jf_backward);

JF_INLINE double jf_dot(const double *a, const double *b, int states) {
    double sum = a[0] * b[0];
    JF_EACH(k, states - 1) sum += a[k + 1] * b[k + 1];
    return sum;
}

#endif
