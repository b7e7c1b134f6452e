/* A live feed. R keeps only its flat export, so a push that is interrupted has changed nothing. */
#include "entries.h"
#include "lists.h"
#include "options.h"

enum { ROWS_BETWEEN_INTERRUPT_CHECKS = 1 << 16 };

static double alarm_index(const jumpfit_stream *stream) {
    return (double)jumpfit_stream_alarm_index(stream) + 1;
}

static double alarm_raised(const jumpfit_stream *stream) {
    return (double)jumpfit_stream_alarm_raised(stream) + 1;
}

static const struct {
    const char *name;
    double (*read)(const jumpfit_stream *);
} alarm_fields[] = {{"index", alarm_index},
                    {"location", jumpfit_stream_alarm_location},
                    {"raised", alarm_raised},
                    {"size", jumpfit_stream_alarm_size},
                    {"size_error", jumpfit_stream_alarm_size_error},
                    {"probability", jumpfit_stream_alarm_probability}};
enum { ALARM_FIELDS = sizeof alarm_fields / sizeof *alarm_fields };

/* In memory that R frees when the call ends. */
typedef struct alarm_table {
    double (*rows)[ALARM_FIELDS];
    long count, capacity;
} alarm_table;

static void add_alarm(alarm_table *alarms, const jumpfit_stream *stream) {
    if (alarms->count == alarms->capacity) {
        alarms->capacity = 2 * alarms->count + 1;
        alarms->rows = (void *)S_realloc((char *)alarms->rows, alarms->capacity, alarms->count,
                                         sizeof *alarms->rows);
    }
    for (size_t field = 0; field < ALARM_FIELDS; field++)
        alarms->rows[alarms->count][field] = alarm_fields[field].read(stream);
    alarms->count++;
}

static SEXP alarm_frame(const alarm_table *alarms) {
    named_list list = open_list();
    for (size_t field = 0; field < ALARM_FIELDS; field++) {
        SEXP column = Rf_allocVector(REALSXP, alarms->count);
        put(&list, alarm_fields[field].name, column);
        for (long k = 0; k < alarms->count; k++)
            REAL(column)[k] = alarms->rows[k][field];
    }
    return close_frame(&list, (size_t)alarms->count);
}

static SEXP state_and_alarms(const jumpfit_stream *stream, const alarm_table *alarms) {
    size_t count = 0;
    RETURN_IF_FAILED(jumpfit_stream_export(stream, NULL, 0, &count));
    named_list state = open_list();
    SEXP flat = Rf_allocVector(REALSXP, (R_xlen_t)count);
    put(&state, "flat", flat);
    const jumpfit_status status = jumpfit_stream_export(stream, REAL(flat), count, &count);
    put(&state, "rows", double_scalar((double)jumpfit_stream_row_count(stream)));
    put(&state, "level", double_scalar(jumpfit_stream_level(stream)));
    put(&state, "level_error", double_scalar(jumpfit_stream_level_error(stream)));
    put(&state, "noise", double_scalar(jumpfit_stream_noise(stream)));
    put(&state, "offset", double_scalar(jumpfit_stream_offset(stream)));
    put(&state, "probability", double_scalar(jumpfit_stream_probability(stream)));
    put(&state, "alarms", alarm_frame(alarms));
    SEXP result = close_list(&state);
    RETURN_IF_FAILED(status);
    return result;
}

static SEXP run_create(r_call *call) {
    RETURN_IF_FAILED(read_options(call));
    RETURN_IF_FAILED(jumpfit_stream_create(call->options, &call->stream));
    SEXP rate = requested(call, "false_alarms");
    if (!Rf_isNull(rate))
        RETURN_IF_FAILED(jumpfit_stream_set_false_alarms(call->stream, Rf_asReal(rate)));
    return state_and_alarms(call->stream, &(alarm_table){0});
}

static SEXP run_push(r_call *call) {
    SEXP flat = requested(call, "flat");
    const double *x = doubles_of(requested(call, "x")), *y = doubles_of(requested(call, "y"));
    const double *weights = doubles_of(requested(call, "weights"));
    const size_t count = (size_t)Rf_xlength(requested(call, "y"));
    RETURN_IF_FAILED(
        jumpfit_stream_import(doubles_of(flat), (size_t)Rf_xlength(flat), &call->stream));
    RETURN_IF_FAILED(jumpfit_stream_check(call->stream, x, y, weights, count));
    alarm_table alarms = {0};
    for (size_t done = 0, taken = 0; done < count; done += taken) {
        R_CheckUserInterrupt();
        size_t rows = count - done;
        if (rows > ROWS_BETWEEN_INTERRUPT_CHECKS)
            rows = ROWS_BETWEEN_INTERRUPT_CHECKS;
        RETURN_IF_FAILED(jumpfit_stream_push(call->stream, x ? x + done : NULL, y + done,
                                             weights ? weights + done : NULL, rows, &taken));
        if (jumpfit_stream_has_alarm(call->stream))
            add_alarm(&alarms, call->stream);
    }
    return state_and_alarms(call->stream, &alarms);
}

SEXP stream_create(SEXP request) { return run_call(run_create, request); }
SEXP stream_push(SEXP request) { return run_call(run_push, request); }
