#include "lists.h"

#include <math.h>

named_list open_list(void) {
    SEXP head = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    return (named_list){head, head};
}

void put(named_list *list, const char *name, SEXP value) {
    list->last = SETCDR(list->last, Rf_cons(value, R_NilValue));
    SET_TAG(list->last, Rf_install(name));
}

SEXP close_list(const named_list *list) {
    SEXP result = Rf_PairToVectorList(CDR(list->first));
    UNPROTECT(1);
    return result;
}

SEXP close_frame(const named_list *list, size_t rows) {
    SEXP frame = PROTECT(close_list(list));
    /* R's compact form of the row names 1, 2, ... */
    SEXP row_names = PROTECT(Rf_allocVector(INTSXP, 2));
    INTEGER(row_names)[0] = NA_INTEGER;
    INTEGER(row_names)[1] = -(int)rows;
    Rf_setAttrib(frame, R_RowNamesSymbol, row_names);
    Rf_classgets(frame, PROTECT(Rf_mkString("data.frame")));
    UNPROTECT(3);
    return frame;
}

SEXP double_vector(const double *values, size_t count) {
    SEXP vector = Rf_allocVector(REALSXP, (R_xlen_t)count);
    double *copy = REAL(vector);
    for (size_t k = 0; k < count; k++)
        copy[k] = isnan(values[k]) ? NA_REAL : values[k];
    return vector;
}

SEXP double_scalar(double value) { return double_vector(&value, 1); }

void mark_missing(SEXP vector) {
    double *values = REAL(vector);
    for (R_xlen_t k = 0, count = Rf_xlength(vector); k < count; k++)
        if (isnan(values[k]))
            values[k] = NA_REAL;
}

static SEXP whole_vector(SEXPTYPE type, const size_t *values, size_t count, int offset) {
    SEXP vector = Rf_allocVector(type, (R_xlen_t)count);
    int *copy = type == LGLSXP ? LOGICAL(vector) : INTEGER(vector);
    for (size_t k = 0; k < count; k++)
        copy[k] = (int)values[k] + offset;
    return vector;
}

SEXP row_vector(const size_t *rows, size_t count) { return whole_vector(INTSXP, rows, count, 1); }

SEXP count_vector(const size_t *counts, size_t count) {
    return whole_vector(INTSXP, counts, count, 0);
}

SEXP logical_vector(const size_t *flags, size_t count) {
    return whole_vector(LGLSXP, flags, count, 0);
}
