#include "network/model.h"

#include "core/status.h"
#include "network/network_int8.h"
#include "nn/model_file.h"

#define KIND "detector"

enum { VERSION = 1, MOST_TENSORS = 2 * JF_BRANCHES * JF_MAX_DEPTH };

static void lay_out(size_t width, size_t depth, jumpfit_model *model) {
    *model = (jumpfit_model){.width = width, .depth = depth};
    for (size_t layer = 0; layer < depth; layer++) {
        const bool last = layer + 1 == depth;
        const size_t inputs = layer == 0 ? JF_FEATURES : width * (last ? 1 : layer);
        for (size_t branch = 0; branch < JF_BRANCHES; branch++)
            model->layers[layer][branch] = jf_conv_centred(inputs, last ? 1 : width / JF_BRANCHES,
                                                           3 + 2 * branch, &model->parameter_count);
    }
}

jumpfit_status jf_model_create(size_t width, size_t depth, jumpfit_model **model) {
    jumpfit_model plan;
    lay_out(width, depth, &plan);
    if (plan.parameter_count > (JUMPFIT_MAX_MODEL_BYTES - 65536) / sizeof(float))
        return JF_FAIL(JUMPFIT_ERROR_LIMIT,
                       "width %zu and depth %zu give %zu parameters, past the limit of %d bytes",
                       width, depth, plan.parameter_count, JUMPFIT_MAX_MODEL_BYTES);
    plan.parameters = JF_NEW(&plan.pool, float, plan.parameter_count);
    *model = JF_NEW(&plan.pool, jumpfit_model, 1);
    if (!*model) {
        jf_pool_free(&plan.pool);
        return JF_OUT_OF_MEMORY;
    }
    **model = plan;
    return JUMPFIT_OK;
}

jumpfit_status jf_model_finish(jumpfit_model *model) {
    model->quantized = jf_quantize(model, &model->pool);
    return jf_pool_status(&model->pool);
}

/* A model as its file lists it. */
typedef struct listing {
    jf_setting settings[3];
    jf_tensor tensors[MOST_TENSORS];
    jf_model_contents contents;
} listing;

static void list(const jumpfit_model *model, listing *listed) {
    static const char *const prefixes[JF_BRANCHES] = {"conv3.", "conv5."};
    size_t count = 0;
    for (size_t layer = 0; layer < model->depth; layer++)
        for (size_t branch = 0; branch < JF_BRANCHES; branch++, count += 2)
            jf_conv_tensors(&model->layers[layer][branch], model->parameters, prefixes[branch],
                            layer, listed->tensors + count);
    listed->settings[0] = (jf_setting){"width", model->width};
    listed->settings[1] = (jf_setting){"depth", model->depth};
    listed->settings[2] = (jf_setting){"favours_clear_jumps", model->favours_clear_jumps};
    listed->contents =
        (jf_model_contents){KIND, VERSION, listed->settings, 3, listed->tensors, count};
}

static jumpfit_status read_model(const jf_model_file *file, void *result) {
    size_t version;
    JF_TRY(jf_model_file_version(file, VERSION, &version));
    size_t width;
    size_t depth;
    JF_TRY(jf_model_file_setting(file, "width", JF_GROUP, JF_MAX_WIDTH, &width));
    JF_TRY(jf_model_file_setting(file, "depth", JF_MIN_DEPTH, JF_MAX_DEPTH, &depth));
    size_t favours;
    JF_TRY(jf_model_file_setting(file, "favours_clear_jumps", 0, 1, &favours));
    if (width % JF_GROUP != 0)
        return JF_FAIL(JUMPFIT_ERROR_FORMAT, "the model's width is %zu, not a multiple of %d",
                       width, JF_GROUP);
    jumpfit_model plan;
    lay_out(width, depth, &plan);
    JF_TRY(jf_model_file_check_room(file, plan.parameter_count));
    jumpfit_model *model;
    JF_TRY(jf_model_create(width, depth, &model));
    model->favours_clear_jumps = favours;
    listing listed;
    list(model, &listed);
    jumpfit_status status = jf_model_file_read(file, listed.tensors, listed.contents.tensor_count);
    if (status == JUMPFIT_OK)
        status = jf_model_finish(model);
    if (status == JUMPFIT_OK)
        *(jumpfit_model **)result = model;
    else
        jumpfit_model_free(model);
    return status;
}

jumpfit_status jumpfit_model_load(const char *path, jumpfit_model **model) {
    JF_REQUIRE(model);
    *model = NULL;
    return jf_model_file_load(path, KIND, read_model, (void *)model);
}

jumpfit_status jumpfit_model_load_memory(const void *bytes, size_t size, jumpfit_model **model) {
    JF_REQUIRE(model);
    *model = NULL;
    return jf_model_file_decode(bytes, size, KIND, read_model, (void *)model);
}

jumpfit_status jumpfit_model_save(const jumpfit_model *model, const char *path) {
    JF_TRY(jf_model_borrow(model, &model));
    listing listed;
    list(model, &listed);
    const jumpfit_status status = jf_model_file_save(&listed.contents, path);
    jf_model_give_back();
    return status;
}

jumpfit_status jumpfit_model_save_memory(const jumpfit_model *model, void *bytes, size_t capacity,
                                         size_t *size) {
    JF_TRY(jf_model_borrow(model, &model));
    listing listed;
    list(model, &listed);
    const jumpfit_status status = jf_model_file_encode(&listed.contents, bytes, capacity, size);
    jf_model_give_back();
    return status;
}

size_t jumpfit_model_parameter_count(const jumpfit_model *model) {
    if (jf_model_borrow(model, &model) != JUMPFIT_OK)
        return 0;
    const size_t count = model->parameter_count;
    jf_model_give_back();
    return count;
}

void jumpfit_model_free(jumpfit_model *model) {
    if (model)
        jf_pool_free(&model->pool);
}
