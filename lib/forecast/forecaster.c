/* Rolling a forecaster forward, saving and loading it. */
#include "forecast/forecaster.h"

#include "core/order.h"
#include "core/status.h"

#include <jumpfit/series.h>
#include <math.h>
#include <string.h>

#define KIND "forecaster"

enum { MAX_WINDOW = 1024, VERSION = 2 };

_Static_assert(sizeof(jf_leeway) == 2 * sizeof(double), "the leeway is saved as it lies");

jumpfit_forecaster *jf_forecaster_new(void) {
    jf_pool pool = {0};
    jumpfit_forecaster *forecaster = JF_NEW(&pool, jumpfit_forecaster, 1);
    if (forecaster)
        forecaster->pool = pool;
    return forecaster;
}

jumpfit_status jf_forecaster_settle(jumpfit_status status, jumpfit_forecaster **forecaster) {
    if (status != JUMPFIT_OK) {
        jumpfit_forecaster_free(*forecaster);
        *forecaster = NULL;
    }
    return status;
}

void jumpfit_forecaster_free(jumpfit_forecaster *forecaster) {
    if (forecaster)
        jf_pool_free(&forecaster->pool);
}

size_t jumpfit_forecaster_cell_count(const jumpfit_forecaster *forecaster) {
    return forecaster ? forecaster->cells : 0;
}

size_t jumpfit_forecaster_window(const jumpfit_forecaster *forecaster) {
    return forecaster ? forecaster->network.shape.window : 0;
}

static jumpfit_status check_size(size_t count, size_t cells) {
    if (cells == 0)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "the states have no cells");
    if (count > JUMPFIT_MAX_FIELD_VALUES / cells)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "%zu states of %zu cells pass the limit of %d values",
                       count, cells, JUMPFIT_MAX_FIELD_VALUES);
    return JUMPFIT_OK;
}

jumpfit_status jf_check_field(const jf_field *field, size_t window) {
    const double *states = field->states;
    JF_TRY(check_size(field->count, field->cells));
    if (field->count < window)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "there are %zu states, fewer than the window of %zu",
                       field->count, window);
    JF_REQUIRE(states);
    JF_TRY(jf_check_table("states", states, field->count, field->cells));
    for (size_t at = (field->count - window) * field->cells; at < field->count * field->cells; at++)
        if (isnan(states[at]))
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "cell %zu of state %zu is missing, but a forecast starts from the last "
                           "%zu states",
                           at % field->cells, at / field->cells, window);
    return JUMPFIT_OK;
}

static size_t neighbour_of(const jumpfit_forecaster *forecaster, size_t cell, size_t cells,
                           int offset) {
    const size_t neighbour = cell + (size_t)offset; /* wraps when negative */
    if (neighbour < cells)
        return neighbour;
    if (forecaster->periodic)
        return (neighbour + JF_STENCIL_REACH * cells) % cells;
    return offset < 0 ? 0 : cells - 1;
}

double jf_field_difference(const jumpfit_forecaster *forecaster, const jf_field *field, size_t at,
                           int offset) {
    const size_t cell = at % field->cells;
    const double *state = field->states + (at - cell);
    return state[neighbour_of(forecaster, cell, field->cells, offset)] - state[cell];
}

void jf_field_inputs(const jumpfit_forecaster *forecaster, const jf_field *field, size_t at,
                     float *inputs) {
    const size_t cell = at % field->cells;
    for (size_t age = forecaster->network.shape.window; age-- > 0;) {
        const double *state = field->states + (at - cell) - age * field->cells;
        for (int offset = -JF_STENCIL_REACH; offset <= JF_STENCIL_REACH; offset++) {
            const double value = state[neighbour_of(forecaster, cell, field->cells, offset)];
            *inputs++ = offset == 0 ? jf_scaled(forecaster->scalings[JF_VALUE_SCALING], value)
                                    : jf_scaled(forecaster->scalings[JF_DIFFERENCE_SCALING],
                                                value - state[cell]);
        }
    }
}

jf_span jf_field_limits(const jumpfit_forecaster *forecaster, const jf_field *field, size_t at) {
    const size_t cell = at % field->cells;
    const double *state = field->states + (at - cell);
    const double left = state[neighbour_of(forecaster, cell, field->cells, -1)];
    const double right = state[neighbour_of(forecaster, cell, field->cells, 1)];
    return (jf_span){jf_min(jf_min(left, right), state[cell]) - forecaster->leeway.below,
                     jf_max(jf_max(left, right), state[cell]) + forecaster->leeway.above};
}

double jf_field_copied(const jumpfit_forecaster *forecaster, const jf_field *field, size_t at,
                       jf_gate_set open) {
    if (!open)
        return 0;
    return jf_field_difference(forecaster, field, at, jf_gate_is_open(open, JF_LEFT_GATE) ? -1 : 1);
}

static void take_step(const jumpfit_forecaster *forecaster, const jf_jump_pass *pass,
                      const jf_field *window, size_t tick, double *next) {
    const jf_jump_block *block = &forecaster->network.block;
    const double change_spread = forecaster->scalings[JF_CHANGE_SCALING].spread;
    const size_t latest = (window->count - 1) * window->cells;
    float thresholds[JF_COPY_GATES];
    jf_thresholds(tick, thresholds);
    for (size_t first = 0; first < window->cells; first += pass->capacity) {
        const size_t count = jf_min_size(pass->capacity, window->cells - first);
        for (size_t e = 0; e < count; e++)
            jf_field_inputs(forecaster, window, latest + first + e, jf_view_row(pass->inputs, e));
        jf_jump_pass_forward(pass, count);
        for (size_t e = 0; e < count; e++) {
            const size_t at = latest + first + e;
            const float *terms = jf_view_row(pass->terms, e);
            jf_gate_set open = jf_jump_block_open_gates(block, terms, thresholds);
            open &= ~open + 1; /* a cell copies one neighbour at most */
            const double value = window->states[at] +
                                 jf_field_copied(forecaster, window, at, open) +
                                 change_spread * jf_jump_block_output(block, terms, open);
            next[first + e] = jf_limited(jf_field_limits(forecaster, window, at), value);
        }
    }
}

static jumpfit_status roll(const jumpfit_forecaster *forecaster, jf_field window, size_t elapsed,
                           size_t steps, const jumpfit_options *options, jf_pool *pool,
                           double *forecast) {
    const size_t cells = window.cells;
    const size_t older = (window.count - 1) * cells;
    double *recent = JF_NEW(pool, double, older + cells);
    jf_jump_pass pass;
    JF_TRY(jf_jump_pass_create(&forecaster->network, cells, pool, &pass));
    memcpy(recent, window.states, (older + cells) * sizeof *recent);
    window.states = recent;
    for (size_t step = 0; step < steps; step++) {
        double *next = forecast + step * cells;
        take_step(forecaster, &pass, &window, forecaster->phase + elapsed + window.count - 1 + step,
                  next);
        for (size_t cell = 0; cell < cells; cell++)
            if (!(fabs(next[cell]) <= JUMPFIT_MAX_MAGNITUDE))
                return JF_FAIL(JUMPFIT_ERROR_NUMERIC, "the forecast overflows at step %zu", step);
        memmove(recent, recent + cells, older * sizeof *recent);
        memcpy(recent + older, next, cells * sizeof *recent);
        JF_TRY(jf_report_progress(options, (double)(step + 1) / (double)steps, NAN));
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_roll_forward(const jumpfit_forecaster *forecaster, jf_field window,
                               size_t elapsed, size_t steps, const jumpfit_options *options,
                               double *forecast) {
    jf_pool pool = {0};
    const jumpfit_status status =
        roll(forecaster, window, elapsed, steps, options, &pool, forecast);
    jf_pool_free(&pool);
    return status;
}

static jumpfit_status forecast_after(const jumpfit_forecaster *forecaster, jf_field window,
                                     size_t elapsed, size_t steps, const jumpfit_options *options,
                                     double *forecast) {
    JF_TRY(jf_refuse_other_options(options, JF_OPTION_BIT(THREADS), "a forecast"));
    JF_TRY(check_size(steps, window.cells));
    if (steps == 0)
        return JUMPFIT_OK;
    JF_REQUIRE(forecast);
    return jf_roll_forward(forecaster, window, elapsed, steps, options, forecast);
}

jumpfit_status jumpfit_forecaster_forecast(const jumpfit_forecaster *forecaster, size_t steps,
                                           const jumpfit_options *options, double *forecast) {
    JF_REQUIRE(forecaster);
    const jf_field window = {forecaster->kept, forecaster->network.shape.window, forecaster->cells};
    return forecast_after(forecaster, window, forecaster->elapsed, steps, options, forecast);
}

jumpfit_status jumpfit_forecaster_forecast_from(const jumpfit_forecaster *forecaster,
                                                const double *states, size_t count, size_t cells,
                                                size_t steps, const jumpfit_options *options,
                                                double *forecast) {
    JF_REQUIRE(forecaster);
    const size_t length = forecaster->network.shape.window;
    JF_TRY(jf_check_field(&(jf_field){states, count, cells}, length));
    const jf_field window = {states + (count - length) * cells, length, cells};
    return forecast_after(forecaster, window, count - length, steps, options, forecast);
}

/* Loading writes through these pointers; saving only reads. */
static jf_model_contents list_contents(const jumpfit_forecaster *forecaster,
                                       jf_jump_listing *list) {
    jf_jump_network_list(&forecaster->network, list);
    list->settings[list->setting_count++] = (jf_setting){"periodic", forecaster->periodic};
    list->settings[list->setting_count++] = (jf_setting){"phase", forecaster->phase};
    list->settings[list->setting_count++] = (jf_setting){"elapsed", forecaster->elapsed};
    list->settings[list->setting_count++] = (jf_setting){"cells", forecaster->cells};
    list->tensors[list->tensor_count++] =
        jf_scalings_tensor((jf_scaling *)forecaster->scalings, JF_FIELD_SCALINGS);
    list->tensors[list->tensor_count++] = (jf_tensor){
        "states", {forecaster->network.shape.window, forecaster->cells}, forecaster->kept, true};
    if (isinf(forecaster->leeway.below))
        return jf_jump_listing_contents(list, KIND, 1);
    list->tensors[list->tensor_count++] =
        (jf_tensor){"leeway", {2}, (jf_leeway *)&forecaster->leeway, true};
    return jf_jump_listing_contents(list, KIND, VERSION);
}

jumpfit_status jumpfit_forecaster_save(const jumpfit_forecaster *forecaster, const char *path) {
    JF_REQUIRE(forecaster);
    jf_jump_listing list;
    const jf_model_contents contents = list_contents(forecaster, &list);
    return jf_model_file_save(&contents, path);
}

jumpfit_status jumpfit_forecaster_save_memory(const jumpfit_forecaster *forecaster, void *bytes,
                                              size_t capacity, size_t *size) {
    JF_REQUIRE(forecaster);
    jf_jump_listing list;
    const jf_model_contents contents = list_contents(forecaster, &list);
    return jf_model_file_encode(&contents, bytes, capacity, size);
}

static jumpfit_status read_forecaster(const jf_model_file *file, void *result) {
    jumpfit_forecaster *made = *(jumpfit_forecaster **)result = jf_forecaster_new();
    if (!made)
        return JF_OUT_OF_MEMORY;
    size_t version;
    JF_TRY(jf_model_file_version(file, VERSION, &version));
    if (version == 1)
        made->leeway = (jf_leeway){INFINITY, INFINITY};
    const jf_jump_shape least = {.inputs = JF_STENCIL, JF_FORECASTER_ACTIVATIONS};
    const jf_jump_shape most = {.inputs = JF_STENCIL, .window = MAX_WINDOW, .gates = JF_COPY_GATES};
    JF_TRY(jf_jump_network_open(file, least, most, &made->pool, &made->network));
    const size_t window = made->network.shape.window;
    JF_TRY(jf_model_file_setting(file, "periodic", 0, 1, &made->periodic));
    JF_TRY(jf_model_file_setting(file, "phase", 0, JF_THRESHOLD_PERIOD - 1, &made->phase));
    JF_TRY(jf_model_file_setting(file, "elapsed", 0, JF_THRESHOLD_PERIOD - 1, &made->elapsed));
    JF_TRY(
        jf_model_file_setting(file, "cells", 1, JUMPFIT_MAX_FIELD_VALUES / window, &made->cells));
    JF_TRY(jf_model_file_check_room(file, window * made->cells));
    made->kept = JF_NEW(&made->pool, double, (window * made->cells));
    JF_TRY(jf_pool_status(&made->pool));
    jf_jump_listing list;
    const jf_model_contents contents = list_contents(made, &list);
    JF_TRY(jf_model_file_read(file, contents.tensors, contents.tensor_count));
    if (made->leeway.below < 0 || made->leeway.above < 0)
        return JF_FAIL(JUMPFIT_ERROR_FORMAT, "the leeway in the model file is negative");
    return jf_check_loaded_scalings(made->scalings, JF_FIELD_SCALINGS);
}

jumpfit_status jumpfit_forecaster_load(const char *path, jumpfit_forecaster **forecaster) {
    JF_REQUIRE(forecaster);
    *forecaster = NULL;
    return jf_forecaster_settle(jf_model_file_load(path, KIND, read_forecaster, forecaster),
                                forecaster);
}

jumpfit_status jumpfit_forecaster_load_memory(const void *bytes, size_t size,
                                              jumpfit_forecaster **forecaster) {
    JF_REQUIRE(forecaster);
    *forecaster = NULL;
    return jf_forecaster_settle(
        jf_model_file_decode(bytes, size, KIND, read_forecaster, forecaster), forecaster);
}
