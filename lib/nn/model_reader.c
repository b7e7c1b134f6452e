#include "core/status.h"
#include "nn/file.h"
#include "nn/json.h"
#include "nn/safetensors.h"

#include <jumpfit/model.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(...) JF_FAIL(JUMPFIT_ERROR_FORMAT, __VA_ARGS__)

struct jf_model_file {
    cJSON *header;
    const cJSON *metadata;
    const char *data;
    size_t data_size;
};

typedef struct extent {
    size_t begin, end;
} extent;

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

/* A missing text reads as empty. */
static const char *text_of(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(member(object, name));
    return text ? text : "";
}

/* Whether `array` holds exactly `count` sizes. */
static bool read_sizes(const cJSON *array, size_t *sizes, size_t count) {
    if (!cJSON_IsArray(array) || (size_t)cJSON_GetArraySize(array) != count)
        return false;
    for (size_t k = 0; k < count; k++) {
        const double value = jf_json_whole_number(cJSON_GetArrayItem(array, (int)k));
        if (!(value <= JUMPFIT_MAX_MODEL_BYTES))
            return false;
        sizes[k] = (size_t)value;
    }
    return true;
}

static jumpfit_status read_extent(const jf_model_file *file, const cJSON *entry, extent *found) {
    size_t offsets[2];
    if (!read_sizes(member(entry, "data_offsets"), offsets, 2) || offsets[0] > offsets[1])
        return REFUSE("tensor '%.60s' has no valid data_offsets", entry->string);
    if (offsets[1] > file->data_size)
        return REFUSE("the model is truncated: tensor '%.60s' ends at byte %zu of %zu",
                      entry->string, offsets[1], file->data_size);
    *found = (extent){offsets[0], offsets[1]};
    return JUMPFIT_OK;
}

static jumpfit_status check_names(const cJSON *object) {
    if (cJSON_GetArraySize(object) > JF_MAX_TENSORS)
        return REFUSE("the model's header has %d entries; the limit is %d",
                      cJSON_GetArraySize(object), JF_MAX_TENSORS);
    for (const cJSON *entry = object->child; entry; entry = entry->next)
        if (member(object, entry->string) != entry)
            return REFUSE("the model's header has a duplicate entry '%.60s'", entry->string);
    return JUMPFIT_OK;
}

/* The tensors must tile the data. */
static jumpfit_status check_extents(const jf_model_file *file) {
    extent extents[JF_MAX_TENSORS];
    size_t count = 0;
    size_t covered = 0;
    for (const cJSON *entry = file->header->child; entry; entry = entry->next) {
        if (entry == file->metadata)
            continue;
        extent found;
        JF_TRY(read_extent(file, entry, &found));
        JF_TRY(check_names(entry));
        for (size_t k = 0; k < count; k++)
            if (found.begin < extents[k].end && extents[k].begin < found.end)
                return REFUSE("tensor '%.60s' overlaps another", entry->string);
        extents[count++] = found;
        covered += found.end - found.begin;
    }
    if (covered != file->data_size)
        return REFUSE("the model has %zu bytes that belong to no tensor",
                      file->data_size - covered);
    return JUMPFIT_OK;
}

static jumpfit_status check_header(jf_model_file *file, const char *kind) {
    file->metadata = member(file->header, JF_METADATA_KEY);
    const char *found = text_of(file->metadata, "kind");
    if (!*found)
        return REFUSE("not a jumpfit model: its metadata names no kind");
    if (strcmp(found, kind) != 0)
        return REFUSE("the model is of kind '%.60s', not '%s'", found, kind);
    JF_TRY(check_names(file->header));
    JF_TRY(check_names(file->metadata));
    return check_extents(file);
}

static jumpfit_status open_bytes(const char *bytes, size_t size, jf_model_file *file) {
    if (size > JUMPFIT_MAX_MODEL_BYTES)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "the model has %zu bytes; the limit is %d", size,
                       JUMPFIT_MAX_MODEL_BYTES);
    if (size <= JF_LENGTH_BYTES)
        return REFUSE("the model is truncated: it has only %zu bytes", size);
    JF_REQUIRE(bytes);
    uint64_t header_size;
    memcpy(&header_size, bytes, JF_LENGTH_BYTES);
    if (bytes[JF_LENGTH_BYTES] != '{' || header_size == 0 || header_size > JF_MAX_HEADER_BYTES)
        return REFUSE("not a safetensors model: it does not start with a JSON header of at most "
                      "%d bytes",
                      JF_MAX_HEADER_BYTES);
    if (header_size > size - JF_LENGTH_BYTES)
        return REFUSE("the model is truncated: its header ends at byte %zu of %zu",
                      (size_t)header_size + JF_LENGTH_BYTES, size);
    file->data = bytes + JF_LENGTH_BYTES + header_size;
    file->data_size = size - JF_LENGTH_BYTES - header_size;
    return jf_parse_json(bytes + JF_LENGTH_BYTES, header_size, &file->header);
}

jumpfit_status jf_model_file_decode(const void *bytes, size_t size, const char *kind,
                                    jf_model_reader reader, void *model) {
    jf_model_file file = {0};
    jumpfit_status status = open_bytes(bytes, size, &file);
    if (status == JUMPFIT_OK)
        status = check_header(&file, kind);
    if (status == JUMPFIT_OK)
        status = reader(&file, model);
    cJSON_Delete(file.header);
    return status;
}

jumpfit_status jf_model_file_load(const char *path, const char *kind, jf_model_reader reader,
                                  void *model) {
    JF_REQUIRE(path);
    jf_pool pool = {0};
    char *bytes = NULL;
    size_t size = 0;
    jumpfit_status status = jf_read_file(path, JUMPFIT_MAX_MODEL_BYTES, &pool, &bytes, &size);
    if (status == JUMPFIT_OK)
        status = jf_model_file_decode(bytes, size, kind, reader, model);
    jf_pool_free(&pool);
    if (status == JUMPFIT_ERROR_FORMAT) {
        char cause[JF_MESSAGE_SIZE];
        (void)snprintf(cause, sizeof cause, "%s", jumpfit_error_message());
        jf_set_message("%.250s: %s", path, cause);
    }
    return status;
}

jumpfit_status jf_model_file_setting(const jf_model_file *file, const char *name, size_t lowest,
                                     size_t highest, size_t *value) {
    const char *text = text_of(file->metadata, name);
    *value = (size_t)strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || *value < lowest || *value > highest)
        return REFUSE("the model's %s is '%.60s'; this library reads %zu to %zu", name, text,
                      lowest, highest);
    return JUMPFIT_OK;
}

jumpfit_status jf_model_file_version(const jf_model_file *file, size_t newest, size_t *version) {
    return jf_model_file_setting(file, JF_VERSION_KEY, 1, newest, version);
}

jumpfit_status jf_model_file_check_room(const jf_model_file *file, size_t parameter_count) {
    if (parameter_count > file->data_size / sizeof(float))
        return REFUSE("the model's settings call for %zu parameters, but it has only %zu bytes",
                      parameter_count, file->data_size);
    return JUMPFIT_OK;
}

static jumpfit_status check_finite(const jf_tensor *tensor) {
    const size_t length = jf_tensor_length(tensor);
    for (size_t i = 0; i < length; i++) {
        const double value = tensor->is_double ? ((const double *)tensor->data)[i]
                                               : ((const float *)tensor->data)[i];
        if (!isfinite(value))
            return REFUSE("value %zu of tensor '%s' is %g; a model must be finite", i, tensor->name,
                          value);
    }
    return JUMPFIT_OK;
}

static jumpfit_status read_tensor(const jf_model_file *file, const jf_tensor *tensor) {
    const cJSON *entry = member(file->header, tensor->name);
    if (!entry)
        return REFUSE("the model lacks tensor '%s'", tensor->name);
    if (strcmp(text_of(entry, "dtype"), jf_tensor_type(tensor)) != 0)
        return REFUSE("tensor '%s' has dtype '%.20s', not %s", tensor->name,
                      text_of(entry, "dtype"), jf_tensor_type(tensor));
    size_t shape[JF_TENSOR_MAX_RANK] = {0};
    if (!read_sizes(member(entry, "shape"), shape, jf_tensor_rank(tensor)) ||
        memcmp(shape, tensor->shape, sizeof shape) != 0)
        return REFUSE("the shape of tensor '%s' does not match the model's settings", tensor->name);
    extent found;
    JF_TRY(read_extent(file, entry, &found));
    if (found.end - found.begin != jf_tensor_bytes(tensor))
        return REFUSE("tensor '%s' has %zu bytes, but its shape needs %zu", tensor->name,
                      found.end - found.begin, jf_tensor_bytes(tensor));
    memcpy(tensor->data, file->data + found.begin, found.end - found.begin);
    return check_finite(tensor);
}

jumpfit_status jf_model_file_read(const jf_model_file *file, const jf_tensor *tensors,
                                  size_t count) {
    for (size_t k = 0; k < count; k++)
        JF_TRY(read_tensor(file, &tensors[k]));
    const size_t held = (size_t)cJSON_GetArraySize(file->header) - 1;
    if (held != count)
        return REFUSE("the model has %zu tensors, but its settings call for %zu", held, count);
    return JUMPFIT_OK;
}
