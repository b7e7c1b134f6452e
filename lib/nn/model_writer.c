#include "core/status.h"
#include "nn/file.h"
#include "nn/safetensors.h"

#include <cJSON.h>
#include <jumpfit/model.h>
#include <stdio.h>
#include <string.h>

enum { SIZE_TEXT = 24 };

void jf_conv_tensors(const jf_conv *conv, float *parameters, const char *prefix, size_t number,
                     jf_tensor *tensors) {
    tensors[0] = (jf_tensor){.shape = {conv->inputs, conv->taps, conv->outputs}};
    tensors[1] = (jf_tensor){.shape = {conv->outputs}};
    tensors[0].data = parameters + conv->offset;
    tensors[1].data = parameters + jf_conv_bias_offset(conv);
    (void)snprintf(tensors[0].name, JF_TENSOR_NAME_SIZE, "%s%zu.weight", prefix, number);
    (void)snprintf(tensors[1].name, JF_TENSOR_NAME_SIZE, "%s%zu.bias", prefix, number);
}

/* The metadata of safetensors holds only strings. */
static bool add_setting(cJSON *metadata, jf_setting setting) {
    char text[SIZE_TEXT];
    (void)snprintf(text, sizeof text, "%zu", setting.value);
    return cJSON_AddStringToObject(metadata, setting.name, text);
}

/* As raw text, since cJSON's own numbers go through localeconv, which is not safe on threads. */
static bool add_sizes(cJSON *entry, const char *name, const size_t *sizes, size_t count) {
    cJSON *array = cJSON_AddArrayToObject(entry, name);
    bool added = array;
    for (size_t k = 0; added && k < count; k++) {
        char text[SIZE_TEXT];
        (void)snprintf(text, sizeof text, "%zu", sizes[k]);
        added = cJSON_AddItemToArray(array, cJSON_CreateRaw(text));
    }
    return added;
}

/* NULL when out of memory. */
static char *print_header(const jf_model_contents *contents) {
    cJSON *header = cJSON_CreateObject();
    cJSON *metadata = cJSON_AddObjectToObject(header, JF_METADATA_KEY);
    bool added = cJSON_AddStringToObject(metadata, "kind", contents->kind) &&
                 add_setting(metadata, (jf_setting){JF_VERSION_KEY, contents->version});
    for (size_t k = 0; added && k < contents->setting_count; k++)
        added = add_setting(metadata, contents->settings[k]);
    size_t offsets[2] = {0, 0};
    for (size_t k = 0; added && k < contents->tensor_count; k++) {
        const jf_tensor *tensor = &contents->tensors[k];
        offsets[0] = offsets[1];
        offsets[1] += jf_tensor_bytes(tensor);
        cJSON *entry = cJSON_AddObjectToObject(header, tensor->name);
        added = cJSON_AddStringToObject(entry, "dtype", jf_tensor_type(tensor)) &&
                add_sizes(entry, "shape", tensor->shape, jf_tensor_rank(tensor)) &&
                add_sizes(entry, "data_offsets", offsets, 2);
    }
    char *text = added ? cJSON_PrintUnformatted(header) : NULL;
    cJSON_Delete(header);
    return text;
}

static jumpfit_status lay_out(const jf_model_contents *contents, const char *header, char *bytes,
                              size_t capacity, size_t *size) {
    const size_t text_size = strlen(header);
    const uint64_t header_size = (text_size + 7) / 8 * 8;
    *size = JF_LENGTH_BYTES + header_size;
    for (size_t k = 0; k < contents->tensor_count; k++)
        *size += jf_tensor_bytes(&contents->tensors[k]);
    if (*size > JUMPFIT_MAX_MODEL_BYTES)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "the model takes %zu bytes; the limit is %d", *size,
                       JUMPFIT_MAX_MODEL_BYTES);
    if (!bytes)
        return JUMPFIT_OK;
    if (capacity < *size)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "capacity is %zu; the model takes %zu bytes",
                       capacity, *size);
    memcpy(bytes, &header_size, JF_LENGTH_BYTES);
    bytes += JF_LENGTH_BYTES;
    for (size_t i = 0; i < header_size; i++)
        *bytes++ = (char)(i < text_size ? header[i] : ' ');
    for (size_t k = 0; k < contents->tensor_count; k++) {
        memcpy(bytes, contents->tensors[k].data, jf_tensor_bytes(&contents->tensors[k]));
        bytes += jf_tensor_bytes(&contents->tensors[k]);
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_model_file_encode(const jf_model_contents *contents, void *bytes, size_t capacity,
                                    size_t *size) {
    JF_REQUIRE(size);
    char *header = print_header(contents);
    if (!header)
        return JF_OUT_OF_MEMORY;
    const jumpfit_status status = lay_out(contents, header, bytes, capacity, size);
    cJSON_free(header);
    return status;
}

jumpfit_status jf_model_file_save(const jf_model_contents *contents, const char *path) {
    JF_REQUIRE(path);
    size_t size;
    JF_TRY(jf_model_file_encode(contents, NULL, 0, &size));
    jf_pool pool = {0};
    char *bytes = JF_NEW(&pool, char, size);
    jumpfit_status status =
        bytes ? jf_model_file_encode(contents, bytes, size, &size) : JF_OUT_OF_MEMORY;
    if (status == JUMPFIT_OK)
        status = jf_replace_file(path, bytes, size);
    jf_pool_free(&pool);
    return status;
}
