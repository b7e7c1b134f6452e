/* The library's arrays as R's vectors, lists and data frames. */
#ifndef JUMPFIT_R_LISTS_H
#define JUMPFIT_R_LISTS_H

#include "call.h"

/* A named list that grows. It is protected from open_list until it is closed, so lists must be
 * closed in the reverse order. */
typedef struct named_list {
    SEXP first, last;
} named_list;

named_list open_list(void);
void put(named_list *list, const char *name, SEXP value);
SEXP close_list(const named_list *list);
SEXP close_frame(const named_list *list, size_t rows);

/* NaN, the library's missing value, becomes NA. */
SEXP double_vector(const double *values, size_t count);
SEXP double_scalar(double value);
void mark_missing(SEXP vector);

/* Rows count from 1 in R. */
SEXP row_vector(const size_t *rows, size_t count);
SEXP count_vector(const size_t *counts, size_t count);
SEXP logical_vector(const size_t *flags, size_t count);

#endif
