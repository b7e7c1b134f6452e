#include "forecast/rehearsal.h"

#include "core/order.h"
#include "core/status.h"

#include <math.h>

/* A wide field needs fewer starts to show as many cells. */
enum { MOST_STEPS = 100, MOST_STARTS = 8, ENOUGH_CELLS = 1024 };

/* A missing value takes the one before it. */
static void copy_filled(const double *values, size_t count, double before, double *filled) {
    for (size_t i = 0; i < count; i++)
        before = filled[i] = isnan(values[i]) ? before : values[i];
}

static jumpfit_status rehearse(const jumpfit_forecaster *forecaster, const jf_field *field,
                               const jumpfit_options *options, jf_pool *pool,
                               jf_rehearsal *result) {
    const jf_scaling scaling = forecaster->scalings[JF_VALUE_SCALING];
    const size_t cells = field->cells;
    const size_t window = forecaster->network.shape.window;
    const size_t steps = jf_min_size(MOST_STEPS, (field->count - window + 1) / 2);
    const size_t latest_start = field->count - window - steps;
    const size_t starts = jf_min_size(MOST_STARTS, 1 + ENOUGH_CELLS / cells);
    double *known = JF_NEW(pool, double, (window * cells));
    double *forecast = JF_NEW(pool, double, (steps * cells));
    JF_TRY(jf_pool_status(pool));
    for (size_t k = 1; k <= starts; k++) {
        const size_t first = latest_start * k / starts;
        copy_filled(field->states + first * cells, window * cells, scaling.center, known);
        JF_TRY(jf_roll_forward(forecaster, (jf_field){known, window, cells}, first, steps, options,
                               forecast));
        const double *last = known + (window - 1) * cells;
        const double *truth = field->states + (first + window) * cells;
        for (size_t at = 0; at < steps * cells; at++)
            if (!isnan(truth[at])) {
                result->error += fabs(forecast[at] - truth[at]) / scaling.spread;
                result->repeating += fabs(last[at % cells] - truth[at]) / scaling.spread;
            }
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_rehearse(const jumpfit_forecaster *forecaster, const jf_field *field,
                           const jumpfit_options *options, jf_rehearsal *result) {
    *result = (jf_rehearsal){0};
    jf_pool pool = {0};
    const jumpfit_status status = rehearse(forecaster, field, options, &pool, result);
    jf_pool_free(&pool);
    if (status != JUMPFIT_ERROR_NUMERIC)
        return status;
    result->error = INFINITY;
    return JUMPFIT_OK;
}
