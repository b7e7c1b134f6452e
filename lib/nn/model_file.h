/* Model files of every kind: safetensors, with the kind, a format version and whole-number
 * settings in the metadata. docs/model-format.md describes them. */
#ifndef JF_NN_MODEL_FILE_H
#define JF_NN_MODEL_FILE_H

#include "nn/conv.h"

#include <jumpfit/status.h>

enum { JF_TENSOR_NAME_SIZE = 48, JF_TENSOR_MAX_RANK = 3, JF_MAX_TENSORS = 1024 };

/* Where a model keeps one tensor. The same list serves saving and loading. */
typedef struct jf_tensor {
    char name[JF_TENSOR_NAME_SIZE];
    size_t shape[JF_TENSOR_MAX_RANK]; /* unused dimensions are 0 */
    void *data;
    bool is_double; /* F64 instead of F32 */
} jf_tensor;

/* Fills two entries: "<prefix><number>.weight" and "<prefix><number>.bias". */
void jf_conv_tensors(const jf_conv *conv, float *parameters, const char *prefix, size_t number,
                     jf_tensor *tensors);

typedef struct jf_setting {
    const char *name;
    size_t value;
} jf_setting;

typedef struct jf_model_contents {
    const char *kind;
    size_t version; /* of the format; each kind counts its own */
    const jf_setting *settings;
    size_t setting_count;
    const jf_tensor *tensors;
    size_t tensor_count;
} jf_model_contents;

/* Stores the size of the file, and with a non-NULL `bytes` of that capacity, the file. */
jumpfit_status jf_model_file_encode(const jf_model_contents *contents, void *bytes, size_t capacity,
                                    size_t *size);

/* Replaces `path` atomically. */
jumpfit_status jf_model_file_save(const jf_model_contents *contents, const char *path);

/* A file whose header has been checked. */
typedef struct jf_model_file jf_model_file;

/* Builds a model from a file: reads the settings, calls jf_model_file_check_room, allocates, and
 * reads the tensors. `model` is passed through from the two functions below. */
typedef jumpfit_status (*jf_model_reader)(const jf_model_file *file, void *model);

jumpfit_status jf_model_file_decode(const void *bytes, size_t size, const char *kind,
                                    jf_model_reader reader, void *model);
jumpfit_status jf_model_file_load(const char *path, const char *kind, jf_model_reader reader,
                                  void *model);

jumpfit_status jf_model_file_setting(const jf_model_file *file, const char *name, size_t lowest,
                                     size_t highest, size_t *value);

/* Refuses a version later than `newest`. Every reader starts with this. */
jumpfit_status jf_model_file_version(const jf_model_file *file, size_t newest, size_t *version);

/* Refuses settings that call for more parameters than the file holds, before they are allocated. */
jumpfit_status jf_model_file_check_room(const jf_model_file *file, size_t parameter_count);

/* Copies the values out. The file must hold exactly these tensors, all finite. */
jumpfit_status jf_model_file_read(const jf_model_file *file, const jf_tensor *tensors,
                                  size_t count);

#endif
