/* What the smoother keeps, and its two passes over the samples in [begin, end). */
#ifndef JF_MODEL_PASSES_H
#define JF_MODEL_PASSES_H

#include "core/kernel.h"
#include "model/start.h"

typedef struct jf_score {
    double level, level_info;             /* of a shift in the gap before the sample */
    double slope, slope_info, cross_info; /* of a change of slope at the sample */
    double residual, residual_variance;   /* against what all other samples predict */
    double surprise; /* the squared standardised error against earlier samples, with its sign */
} jf_score;

/* The forward pass leaves a gain, which the backward pass replaces by a score. */
typedef union jf_trace {
    jf_gain gain;
    jf_score score;
} jf_trace;

/* What later samples say about a state. */
typedef struct jf_hindsight {
    double score[JF_MAX_STATES];
    double info[JF_MAX_STATES][JF_MAX_STATES];
} jf_hindsight;

/* A checkpoint holds a state and its hindsight, each as a vector and a matrix of the form's size.
 */
enum { JF_CHECKPOINT_STRIDE = 16, JF_LARGEST_CHECKPOINT = 2 * JF_MAX_STATES * (JF_MAX_STATES + 1) };

/* The sums of a Gaussian log likelihood, at variance 1. */
typedef struct jf_sums {
    double log_det, squares, observed;
} jf_sums;

/* Asks for the curve's level and slope at a sample. Covariances are in units of the variance. */
typedef struct jf_probe {
    size_t sample;
    double mean[2];
    double covariance[2][JF_MAX_STATES];
} jf_probe;

typedef struct jf_smoother {
    jf_model *model;
    jf_trace *traces;
    double *checkpoints;
    jf_rates rates;
    jf_sums sums;      /* of the last whole pass */
    bool changed;      /* something has, in a window since that pass */
    size_t begin, end; /* the window */
    jf_probe *probes;  /* in rising order, for whole passes */
    size_t probe_count;
    double in_curve[3]; /* 1 for each noise state, as in jf_rates, that the probes count as curve */
} jf_smoother;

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

/* Those before sample i. */
JF_INLINE double *jf_state_at(const jf_smoother *self, size_t i, int states) {
    return self->checkpoints + i / JF_CHECKPOINT_STRIDE * (size_t)(2 * states * (states + 1));
}

JF_INLINE double *jf_hindsight_at(const jf_smoother *self, size_t i, int states) {
    return jf_state_at(self, i, states) + (size_t)states * (size_t)(states + 1);
}

JF_INLINE void jf_load(const double *from, double *vector, double matrix[][JF_MAX_STATES],
                       int states) {
    JF_EACH(i, states) {
        vector[i] = from[i];
        JF_EACH(j, states) matrix[i][j] = from[(i + 1) * states + j];
    }
}

JF_INLINE double jf_dot(const double *a, const double *b, int states) {
    double sum = a[0] * b[0];
    JF_EACH(k, states - 1) sum += a[k + 1] * b[k + 1];
    return sum;
}

#endif
