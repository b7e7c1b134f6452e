/* Values and bands of a fit, from its flat export. */
#include "entries.h"
#include "lists.h"

static jumpfit_status import_spline(r_call *call) {
    SEXP flat = requested(call, "flat");
    return jumpfit_spline_import(doubles_of(flat), (size_t)Rf_xlength(flat), &call->spline);
}

static SEXP run_values(r_call *call) {
    RETURN_IF_FAILED(import_spline(call));
    SEXP x = requested(call, "x");
    const bool is_trend = Rf_asLogical(requested(call, "trend")) == TRUE;
    SEXP values = PROTECT(Rf_allocVector(REALSXP, Rf_xlength(x)));
    const jumpfit_status status =
        (is_trend ? jumpfit_spline_evaluate_trend : jumpfit_spline_evaluate)(
            call->spline, doubles_of(x), (size_t)Rf_xlength(x),
            Rf_asInteger(requested(call, "derivative")),
            (jumpfit_side)Rf_asInteger(requested(call, "side")), REAL(values));
    UNPROTECT(1);
    RETURN_IF_FAILED(status);
    mark_missing(values);
    return values;
}

static SEXP run_band(r_call *call) {
    RETURN_IF_FAILED(import_spline(call));
    SEXP x = requested(call, "x");
    const int count = Rf_length(x);
    SEXP ends = PROTECT(Rf_allocMatrix(REALSXP, count, 2));
    const jumpfit_status status =
        jumpfit_spline_band(call->spline, doubles_of(x), (size_t)count,
                            Rf_asReal(requested(call, "level")), REAL(ends), REAL(ends) + count);
    UNPROTECT(1);
    RETURN_IF_FAILED(status);
    mark_missing(ends);
    return ends;
}

static SEXP run_removal(r_call *call) {
    RETURN_IF_FAILED(import_spline(call));
    SEXP x = requested(call, "x");
    SEXP values = PROTECT(Rf_allocVector(REALSXP, Rf_xlength(x)));
    const jumpfit_status status =
        jumpfit_spline_remove_jumps(call->spline, doubles_of(x), doubles_of(requested(call, "y")),
                                    (size_t)Rf_xlength(x), REAL(values));
    UNPROTECT(1);
    RETURN_IF_FAILED(status);
    return values;
}

SEXP remove_jumps(SEXP request) { return run_call(run_removal, request); }
SEXP curve_values(SEXP request) { return run_call(run_values, request); }
SEXP curve_band(SEXP request) { return run_call(run_band, request); }
