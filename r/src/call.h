/* One call from R: what it holds of the library, and how it fails or is interrupted. */
#ifndef JUMPFIT_R_CALL_H
#define JUMPFIT_R_CALL_H

#define R_NO_REMAP
#include <Rinternals.h>
#include <jumpfit/jumpfit.h>
#include <stdbool.h>

/* R may leave any of its functions by longjmp, so every handle lives here, and run_call frees it
 * however the call ends. */
typedef struct r_call {
    SEXP request;  /* a named list */
    SEXP progress; /* an R function, or R's NULL */
    SEXP unwind;   /* where R was going when it tried to leave the progress callback */
    bool is_unwinding;
    jumpfit_options *options;
    jumpfit_model *model;
    jumpfit_series *series;
    jumpfit_detection *detection;
    jumpfit_spline *spline;
    jumpfit_batch *batch;
    jumpfit_joint *joint;
    jumpfit_stream *stream;
} r_call;

SEXP run_call(SEXP (*body)(r_call *), SEXP request);

/* An entry of the request, or R's NULL. */
SEXP requested(const r_call *call, const char *name);

/* The values of a double vector; NULL for R's NULL. */
const double *doubles_of(SEXP vector);

/* A jumpfit_progress whose data is the call. An interrupt, or an error in the R function, cancels
 * the library's work, and run_call passes it on once the library has returned. */
int report_progress(double fraction, double loss, void *data);

/* What R turns into a condition. */
SEXP failure(jumpfit_status status, const char *message);

#define RETURN_IF_FAILED(expression)                                                               \
    do {                                                                                           \
        const jumpfit_status outcome = (expression);                                               \
        if (outcome != JUMPFIT_OK)                                                                 \
            return failure(outcome, jumpfit_error_message());                                      \
    } while (0)

#endif
