#include "options.h"

/* R has transposed the matrix, since the library reads row after row. */
static jumpfit_status set_covariates(r_call *call, SEXP matrix) {
    return jumpfit_options_set_covariates(call->options, REAL_RO(matrix), (size_t)Rf_ncols(matrix),
                                          (size_t)Rf_nrows(matrix));
}

static jumpfit_status set_positions(r_call *call, SEXP at) {
    static const double none = 0; /* no positions, unlike NULL, means "no jumps" */
    const size_t count = (size_t)Rf_xlength(at);
    return jumpfit_options_set_positions(call->options, count ? REAL_RO(at) : &none, count);
}

static jumpfit_status set_periods(r_call *call, SEXP periods) {
    return jumpfit_options_set_periods(call->options, REAL_RO(periods),
                                       (size_t)Rf_xlength(periods));
}

static jumpfit_status set_model(r_call *call, SEXP source) {
    const jumpfit_status status =
        TYPEOF(source) == RAWSXP
            ? jumpfit_model_load_memory(RAW(source), (size_t)Rf_xlength(source), &call->model)
            : jumpfit_model_load(Rf_translateChar(STRING_ELT(source, 0)), &call->model);
    return status == JUMPFIT_OK ? jumpfit_options_set_model(call->options, call->model) : status;
}

static const struct {
    const char *name;
    jumpfit_status (*set)(r_call *, SEXP);
} setters[] = {{"covariates", set_covariates},
               {"at", set_positions},
               {"period", set_periods},
               {"model", set_model}};

jumpfit_status read_options(r_call *call) {
    jumpfit_status status = jumpfit_options_create(&call->options);
    SEXP keys = requested(call, "keys"), values = requested(call, "values");
    for (R_xlen_t k = 0; status == JUMPFIT_OK && k < Rf_xlength(keys); k++)
        status = jumpfit_options_set(call->options, (jumpfit_option)INTEGER_ELT(keys, k),
                                     REAL_ELT(values, k));
    for (size_t k = 0; status == JUMPFIT_OK && k < sizeof setters / sizeof *setters; k++) {
        SEXP value = requested(call, setters[k].name);
        if (!Rf_isNull(value))
            status = setters[k].set(call, value);
    }
    return status;
}
