/* Detection and fitting: of one series, a batch, or channels that share their jumps. */
#include "entries.h"
#include "lists.h"
#include "options.h"
#include "results.h"

static jumpfit_status read_watched_options(r_call *call) {
    const jumpfit_status status = read_options(call);
    return status == JUMPFIT_OK ? jumpfit_options_set_progress(call->options, report_progress, call)
                                : status;
}

static bool wants_fit(const r_call *call) { return Rf_asLogical(requested(call, "fit")) == TRUE; }

/* R frees this array when the call ends. */
static const double *const *columns_of(SEXP list) {
    const double **columns = (const double **)R_alloc((size_t)Rf_xlength(list), sizeof *columns);
    for (R_xlen_t k = 0; k < Rf_xlength(list); k++)
        columns[k] = doubles_of(VECTOR_ELT(list, k));
    return columns;
}

static SEXP run_one(r_call *call) {
    SEXP x = requested(call, "x"), y = requested(call, "y");
    RETURN_IF_FAILED(read_watched_options(call));
    RETURN_IF_FAILED(jumpfit_series_create(doubles_of(x), doubles_of(y),
                                           doubles_of(requested(call, "weights")),
                                           (size_t)Rf_xlength(y), &call->series));
    if (wants_fit(call)) {
        RETURN_IF_FAILED(jumpfit_fit(call->series, call->options, &call->spline));
        return spline_list(call->spline, x, y);
    }
    RETURN_IF_FAILED(jumpfit_detect(call->series, call->options, &call->detection));
    return detection_list(call->detection);
}

static SEXP batch_item(const jumpfit_batch *batch, size_t k, SEXP x, SEXP y) {
    if (jumpfit_batch_status(batch, k) != JUMPFIT_OK)
        return failure(jumpfit_batch_status(batch, k), jumpfit_batch_message(batch, k));
    const jumpfit_spline *spline = jumpfit_batch_spline(batch, k);
    return spline ? spline_list(spline, x, y) : detection_list(jumpfit_batch_detection(batch, k));
}

static SEXP run_many(r_call *call) {
    SEXP x = requested(call, "x"), y = requested(call, "y");
    const R_xlen_t count = Rf_xlength(y);
    size_t *lengths = (size_t *)R_alloc((size_t)count, sizeof *lengths);
    for (R_xlen_t k = 0; k < count; k++)
        lengths[k] = (size_t)Rf_xlength(VECTOR_ELT(y, k));
    RETURN_IF_FAILED(read_watched_options(call));
    RETURN_IF_FAILED((wants_fit(call) ? jumpfit_fit_many : jumpfit_detect_many)(
        columns_of(x), columns_of(y), columns_of(requested(call, "weights")), lengths,
        (size_t)count, call->options, &call->batch));
    SEXP items = PROTECT(Rf_allocVector(VECSXP, count));
    for (R_xlen_t k = 0; k < count; k++) {
        R_CheckUserInterrupt();
        SET_VECTOR_ELT(items, k,
                       batch_item(call->batch, (size_t)k, VECTOR_ELT(x, k), VECTOR_ELT(y, k)));
    }
    UNPROTECT(1);
    return items;
}

/* R's NULL for a channel that took no part. */
static SEXP channel_list(const jumpfit_joint *joint, SEXP x, SEXP y) {
    SEXP items = PROTECT(Rf_allocVector(VECSXP, Rf_xlength(y)));
    for (R_xlen_t k = 0; k < Rf_xlength(y); k++) {
        const jumpfit_spline *spline = jumpfit_joint_channel_spline(joint, (size_t)k);
        const jumpfit_detection *found = jumpfit_joint_channel_detection(joint, (size_t)k);
        if (spline)
            SET_VECTOR_ELT(items, k, spline_list(spline, x, VECTOR_ELT(y, k)));
        else if (found)
            SET_VECTOR_ELT(items, k, detection_list(found));
    }
    UNPROTECT(1);
    return items;
}

static SEXP run_joint(r_call *call) {
    SEXP x = requested(call, "x"), y = requested(call, "y");
    const size_t channels = (size_t)Rf_xlength(y);
    RETURN_IF_FAILED(read_watched_options(call));
    RETURN_IF_FAILED((wants_fit(call) ? jumpfit_fit_joint : jumpfit_detect_joint)(
        doubles_of(x), columns_of(y), columns_of(requested(call, "weights")), (size_t)Rf_xlength(x),
        channels, call->options, &call->joint));
    const jumpfit_joint *joint = call->joint;
    const size_t cells = jumpfit_detection_jump_count(jumpfit_joint_detection(joint)) * channels;
    named_list list = open_list();
    put(&list, "shared", detection_list(jumpfit_joint_detection(joint)));
    put(&list, "channels", channel_list(joint, x, y));
    put(&list, "channel_probabilities",
        double_vector(jumpfit_joint_channel_probabilities(joint), cells));
    if (wants_fit(call)) {
        put(&list, "sizes", double_vector(jumpfit_joint_sizes(joint), cells));
        put(&list, "size_errors", double_vector(jumpfit_joint_size_errors(joint), cells));
    }
    return close_list(&list);
}

SEXP analyse_one(SEXP request) { return run_call(run_one, request); }
SEXP analyse_many(SEXP request) { return run_call(run_many, request); }
SEXP analyse_joint(SEXP request) { return run_call(run_joint, request); }
