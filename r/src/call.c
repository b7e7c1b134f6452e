#include "call.h"

#include <setjmp.h>
#include <string.h>

typedef struct job {
    SEXP (*body)(r_call *);
    r_call call;
} job;

typedef struct report {
    SEXP function;
    double fraction;
} report;

static SEXP run_body(void *data) {
    job *self = data;
    SEXP result = self->body(&self->call);
    if (self->call.is_unwinding)
        R_ContinueUnwind(self->call.unwind);
    return result;
}

static void release(void *data) {
    const r_call *call = data;
    jumpfit_stream_free(call->stream);
    jumpfit_joint_free(call->joint);
    jumpfit_batch_free(call->batch);
    jumpfit_spline_free(call->spline);
    jumpfit_detection_free(call->detection);
    jumpfit_series_free(call->series);
    jumpfit_options_free(call->options);
    jumpfit_model_free(call->model);
}

SEXP run_call(SEXP (*body)(r_call *), SEXP request) {
    job self = {body, {.request = request, .unwind = PROTECT(R_MakeUnwindCont())}};
    self.call.progress = requested(&self.call, "progress");
    SEXP result = R_ExecWithCleanup(run_body, &self, release, &self.call);
    UNPROTECT(1);
    return result;
}

SEXP requested(const r_call *call, const char *name) {
    SEXP names = Rf_getAttrib(call->request, R_NamesSymbol);
    for (R_xlen_t k = 0; k < Rf_xlength(names); k++)
        if (strcmp(CHAR(STRING_ELT(names, k)), name) == 0)
            return VECTOR_ELT(call->request, k);
    return R_NilValue;
}

const double *doubles_of(SEXP vector) { return Rf_isNull(vector) ? NULL : REAL_RO(vector); }

static SEXP visit_r(void *data) {
    const report *news = data;
    R_CheckUserInterrupt();
    if (!Rf_isNull(news->function)) {
        SEXP fraction = PROTECT(Rf_ScalarReal(news->fraction));
        Rf_eval(PROTECT(Rf_lang2(news->function, fraction)), R_GlobalEnv);
        UNPROTECT(2);
    }
    return R_NilValue;
}

/* Were this to return, R's jump would go on through the library's frames. */
static void stop_jump(void *callback, Rboolean is_jumping) {
    if (is_jumping)
        longjmp(*(jmp_buf *)callback, 1);
}

int report_progress(double fraction, double loss, void *data) {
    (void)loss;
    r_call *call = data;
    if (call->is_unwinding)
        return 1;
    jmp_buf callback;
    if (setjmp(callback)) {
        call->is_unwinding = true;
        return 1;
    }
    report news = {call->progress, fraction};
    R_UnwindProtect(visit_r, &news, stop_jump, &callback, call->unwind);
    return 0;
}

SEXP failure(jumpfit_status status, const char *message) {
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"status", "message", ""}));
    SET_VECTOR_ELT(result, 0, Rf_ScalarInteger((int)status));
    SET_VECTOR_ELT(result, 1, Rf_mkString(message));
    Rf_classgets(result, PROTECT(Rf_mkString("jumpfit_failure")));
    UNPROTECT(2);
    return result;
}
