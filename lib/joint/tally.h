/* The Bayes factor of a jump in each gap, from all channels' votes there.
 *
 * A kind of jump hits a share p of the channels, with normal sizes of variance v. A channel with a
 * vote z and an information N has the factor B = sqrt(w) exp(z^2 (1 - w) / 2), w = 1 / (1 + N v).
 * The kind's is the product of 1 - p + p B over the channels. */
#ifndef JF_JOINT_TALLY_H
#define JF_JOINT_TALLY_H

#include "core/kernel.h"
#include "joint/tuning.h"

#include <stddef.h>

/* There are enough shares for the most channels. */
enum { JF_MOST_KINDS = 12 * JF_HIT_SIZES, JF_TALLY_BLOCK = 16 };

typedef struct jf_kind {
    double share;
    int size;    /* its place among the variances */
    double rate; /* the expected number of such jumps */
} jf_kind;

typedef struct jf_kinds {
    double variances[JF_HIT_SIZES];
    jf_kind each[JF_MOST_KINDS];
    int count;
    double
        along; /* the rate of jumps along the channels' common part, which the tally leaves out */
} jf_kinds;

/* A row for each channel, which has JF_TALLY_BLOCK more entries than gaps. */
typedef struct jf_ballots {
    float *votes, *infos;
    size_t count, stride;
} jf_ballots;

/* For each gap in [begin, end), the logarithm of the sum of the kinds' rates times their factors.
 */
typedef void jf_tally_function(const jf_ballots *ballots, const jf_kinds *kinds, size_t begin,
                               size_t end, double *logs);
JF_DECLARE_KERNEL(jf_tally_function, jf_tally);

#endif
