/* Predicting with a regressor, saving and loading it. */
#include "regress/regressor.h"

#include "core/order.h"
#include "core/status.h"

#include <math.h>

#define KIND "regressor"

enum { VERSION = 1 };

jumpfit_regressor *jf_regressor_new(void) {
    jf_pool pool = {0};
    jumpfit_regressor *regressor = JF_NEW(&pool, jumpfit_regressor, 1);
    if (regressor)
        regressor->pool = pool;
    return regressor;
}

jumpfit_status jf_regressor_settle(jumpfit_status status, jumpfit_regressor **regressor) {
    if (status != JUMPFIT_OK) {
        jumpfit_regressor_free(*regressor);
        *regressor = NULL;
    }
    return status;
}

void jumpfit_regressor_free(jumpfit_regressor *regressor) {
    if (regressor)
        jf_pool_free(&regressor->pool);
}

size_t jumpfit_regressor_input_count(const jumpfit_regressor *regressor) {
    return regressor ? regressor->network.shape.inputs : 0;
}

size_t jumpfit_regressor_gate_count(const jumpfit_regressor *regressor) {
    return regressor ? regressor->network.shape.gates : 0;
}

static bool has_nan(const double *row, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (isnan(row[i]))
            return true;
    return false;
}

static jumpfit_status predict_rows(const jumpfit_regressor *regressor, const jf_jump_pass *pass,
                                   const double *inputs, size_t first, size_t count,
                                   double *values) {
    const jf_jump_block *block = &regressor->network.block;
    const size_t columns = regressor->network.shape.inputs;
    for (size_t i = 0; i < count * columns; i++)
        pass->inputs.data[i] =
            jf_scaled(regressor->scalings[i % columns], inputs[first * columns + i]);
    jf_jump_pass_forward(pass, count);
    const jf_scaling of_y = regressor->scalings[columns];
    for (size_t row = first; row < first + count; row++) {
        const float *terms = jf_view_row(pass->terms, row - first);
        const jf_gate_set open = jf_jump_block_open_gates(block, terms, NULL);
        const bool missing = has_nan(inputs + row * columns, columns);
        values[row] =
            missing ? NAN : of_y.center + of_y.spread * jf_jump_block_output(block, terms, open);
        if (!missing && !isfinite(values[row]))
            return JF_FAIL(JUMPFIT_ERROR_NUMERIC, "the prediction for row %zu overflows", row);
    }
    return JUMPFIT_OK;
}

jumpfit_status jumpfit_regressor_predict(const jumpfit_regressor *regressor, const double *inputs,
                                         size_t count, size_t input_count, double *values) {
    JF_REQUIRE(regressor);
    if (input_count != regressor->network.shape.inputs)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                       "the rows have %zu inputs, but the regressor was trained on %zu",
                       input_count, regressor->network.shape.inputs);
    if (count == 0)
        return JUMPFIT_OK;
    JF_REQUIRE(inputs);
    JF_REQUIRE(values);
    JF_TRY(jf_check_table("inputs", inputs, count, input_count));
    jf_pool pool = {0};
    jf_jump_pass pass;
    jumpfit_status status = jf_jump_pass_create(&regressor->network, count, &pool, &pass);
    for (size_t first = 0; first < count && status == JUMPFIT_OK; first += pass.capacity)
        status = predict_rows(regressor, &pass, inputs, first,
                              jf_min_size(pass.capacity, count - first), values);
    jf_pool_free(&pool);
    return status;
}

/* Loading writes through these pointers; saving only reads. */
static jf_model_contents list_contents(const jumpfit_regressor *regressor, jf_jump_listing *list) {
    jf_jump_network_list(&regressor->network, list);
    list->tensors[list->tensor_count++] =
        jf_scalings_tensor((jf_scaling *)regressor->scalings, regressor->network.shape.inputs + 1);
    return jf_jump_listing_contents(list, KIND, VERSION);
}

jumpfit_status jumpfit_regressor_save(const jumpfit_regressor *regressor, const char *path) {
    JF_REQUIRE(regressor);
    jf_jump_listing list;
    const jf_model_contents contents = list_contents(regressor, &list);
    return jf_model_file_save(&contents, path);
}

jumpfit_status jumpfit_regressor_save_memory(const jumpfit_regressor *regressor, void *bytes,
                                             size_t capacity, size_t *size) {
    JF_REQUIRE(regressor);
    jf_jump_listing list;
    const jf_model_contents contents = list_contents(regressor, &list);
    return jf_model_file_encode(&contents, bytes, capacity, size);
}

static jumpfit_status read_regressor(const jf_model_file *file, void *result) {
    jumpfit_regressor *regressor = *(jumpfit_regressor **)result = jf_regressor_new();
    if (!regressor)
        return JF_OUT_OF_MEMORY;
    size_t version;
    JF_TRY(jf_model_file_version(file, VERSION, &version));
    const jf_jump_shape least = {.inputs = 1, JF_REGRESSOR_ACTIVATIONS};
    const jf_jump_shape most = {
        .inputs = JUMPFIT_MAX_REGRESSOR_INPUTS, .window = 1, .gates = JF_MAX_GATES};
    JF_TRY(jf_jump_network_open(file, least, most, &regressor->pool, &regressor->network));
    jf_jump_listing list;
    const jf_model_contents contents = list_contents(regressor, &list);
    JF_TRY(jf_model_file_read(file, contents.tensors, contents.tensor_count));
    return jf_check_loaded_scalings(regressor->scalings, regressor->network.shape.inputs + 1);
}

jumpfit_status jumpfit_regressor_load(const char *path, jumpfit_regressor **regressor) {
    JF_REQUIRE(regressor);
    *regressor = NULL;
    return jf_regressor_settle(jf_model_file_load(path, KIND, read_regressor, regressor),
                               regressor);
}

jumpfit_status jumpfit_regressor_load_memory(const void *bytes, size_t size,
                                             jumpfit_regressor **regressor) {
    JF_REQUIRE(regressor);
    *regressor = NULL;
    return jf_regressor_settle(jf_model_file_decode(bytes, size, KIND, read_regressor, regressor),
                               regressor);
}
