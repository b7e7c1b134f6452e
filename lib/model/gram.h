/* The inner loops of the regression through the filter. */
#ifndef JF_MODEL_GRAM_H
#define JF_MODEL_GRAM_H

#include "model/smoother.h"

enum { JF_ROWS_AT_ONCE = 8 };

/* Each row has `size` columns and then the sample's own error. */
typedef struct jf_gram {
    size_t size;
    double *rows;  /* JF_ROWS_AT_ONCE of them */
    double *means; /* of each column's filter, by state */
    double *sums;  /* of the columns' products, packed by columns */
    jf_carry carry;
} jf_gram;

/* Replaces the rows of `count` samples from `first` on by their standardised errors of prediction,
 * under the filter's gains, and adds their products. Leaves the rows zero. */
typedef void jf_gram_function(const jf_smoother *smoother, size_t first, size_t count,
                              jf_gram *gram);
JF_DECLARE_KERNEL(jf_gram_function, jf_add_to_gram);

#endif
