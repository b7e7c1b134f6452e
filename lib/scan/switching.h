/* A hidden Markov model of a few levels in white noise, each held for a least number of samples. */
#ifndef JF_SCAN_SWITCHING_H
#define JF_SCAN_SWITCHING_H

#include "model/model.h"

typedef struct jf_switching {
    int levels, least_run;
    double means[JF_MOST_LEVELS];
    double variance;
    double moves[JF_MOST_LEVELS][JF_MOST_LEVELS]; /* the probability of going from one to another */

    /* Of the last pass, before it changed the above. */
    double evidence; /* the log likelihood, less the price of the parameters */
    double switches; /* their expected number */
} jf_switching;

/* What a pass says of each sample, where these are not NULL. */
typedef struct jf_path {
    uint8_t *levels; /* the likeliest, from 1 */
    bool *wild;
    double *switches; /* the probability of one in the gap before it */
} jf_path;

/* One step of Baum and Welch's method on the samples in [begin, end). `room` holds
 * levels * (least_run + 1) numbers for each. */
void jf_improve_switching(const jf_model *model, size_t begin, size_t end, float *room,
                          jf_switching *self, jf_path path);

#endif
