/* The trained forecaster, and how it sees a field. */
#ifndef JF_FORECAST_FORECASTER_H
#define JF_FORECAST_FORECASTER_H

#include "core/order.h"
#include "forecast/thresholds.h"
#include "nn/jump_network.h"
#include "nn/scaling.h"

#include <jumpfit/forecaster.h>

enum { JF_STENCIL_REACH = 2, JF_STENCIL = 2 * JF_STENCIL_REACH + 1 };

/* Of the values, of their differences between cells, and of their changes in one step. */
enum { JF_VALUE_SCALING, JF_DIFFERENCE_SCALING, JF_CHANGE_SCALING, JF_FIELD_SCALINGS };

/* Piecewise linear, so that wave speeds carry on past the values seen in training. */
#define JF_FORECASTER_ACTIVATIONS .first_activation = JF_RELU, .later_activation = JF_RELU

typedef struct jf_field {
    const double *states;
    size_t count, cells;
} jf_field;

/* How far one step may take a cell out of the range that it and its two neighbours had. */
typedef struct jf_leeway {
    double below, above;
} jf_leeway;

typedef struct jf_span {
    double low, high;
} jf_span;

/* NaN stays NaN. */
static inline double jf_limited(jf_span span, double value) {
    return jf_min(span.high, jf_max(span.low, value));
}

struct jumpfit_forecaster {
    jf_pool pool;
    jf_jump_network network;
    jf_scaling scalings[JF_FIELD_SCALINGS];
    jf_leeway leeway; /* infinite if loaded from format version 1 */
    size_t periodic;
    size_t phase;   /* the tick of the step that leaves the first state */
    size_t elapsed; /* training states before the kept ones, modulo the thresholds' period */
    size_t cells;
    double *kept; /* the last window of training states */
};

/* An empty forecaster, or NULL when memory runs out. */
jumpfit_forecaster *jf_forecaster_new(void);

/* Keeps the forecaster if `status` is good, and frees it otherwise. */
jumpfit_status jf_forecaster_settle(jumpfit_status status, jumpfit_forecaster **forecaster);

/* Checks the caller's states, of which the last `window` must be complete. */
jumpfit_status jf_check_field(const jf_field *field, size_t window);

/* The value `offset` cells to the right of field->states[at], minus that value. Past an end that
 * is not periodic, the field goes on flat. */
double jf_field_difference(const jumpfit_forecaster *forecaster, const jf_field *field, size_t at,
                           int offset);

/* The network's inputs for the step that leaves field->states[at]: for each state of the window,
 * the cell's value and its neighbours' differences from it. */
void jf_field_inputs(const jumpfit_forecaster *forecaster, const jf_field *field, size_t at,
                     float *inputs);

/* The values that the limiter allows after the step that leaves field->states[at]. */
jf_span jf_field_limits(const jumpfit_forecaster *forecaster, const jf_field *field, size_t at);

/* The part of a step that comes from copying a neighbour. */
double jf_field_copied(const jumpfit_forecaster *forecaster, const jf_field *field, size_t at,
                       jf_gate_set open);

/* Stores the `steps` states that follow a complete window, before which `elapsed` states lie. */
jumpfit_status jf_roll_forward(const jumpfit_forecaster *forecaster, jf_field window,
                               size_t elapsed, size_t steps, const jumpfit_options *options,
                               double *forecast);

#endif
