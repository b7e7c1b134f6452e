/* Registers the entries with R. */
#include "entries.h"
#include "lists.h"

#include <R_ext/Rdynload.h>

static SEXP library_facts(void) {
    named_list list = open_list();
    put(&list, "version", Rf_mkString(jumpfit_version()));
    put(&list, "kernel", Rf_mkString(jumpfit_kernel_name(NULL)));
    return close_list(&list);
}

/* A cast by way of this type draws no warning. */
typedef void (*any_function)(void);

static const R_CallMethodDef entries[] = {
    {"analyse_one", (DL_FUNC)(any_function)analyse_one, 1},
    {"analyse_many", (DL_FUNC)(any_function)analyse_many, 1},
    {"analyse_joint", (DL_FUNC)(any_function)analyse_joint, 1},
    {"curve_values", (DL_FUNC)(any_function)curve_values, 1},
    {"curve_band", (DL_FUNC)(any_function)curve_band, 1},
    {"remove_jumps", (DL_FUNC)(any_function)remove_jumps, 1},
    {"stream_create", (DL_FUNC)(any_function)stream_create, 1},
    {"stream_push", (DL_FUNC)(any_function)stream_push, 1},
    {"library_facts", (DL_FUNC)(any_function)library_facts, 0},
    {NULL, NULL, 0}};

void R_init_jumpfit(DllInfo *library) {
    R_registerRoutines(library, NULL, entries, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
}
