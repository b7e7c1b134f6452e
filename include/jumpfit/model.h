/* The weights of the network detector, stored as safetensors. */
#ifndef JUMPFIT_MODEL_H
#define JUMPFIT_MODEL_H

#include <jumpfit/status.h>
#include <stddef.h>

/* The largest model file, of any kind: 256 MiB. */
#define JUMPFIT_MAX_MODEL_BYTES 268435456

/* Immutable; may be shared between threads. jumpfit_options_set_model puts one to use. NULL means
 * the built-in model, also in the functions below. */
typedef struct jumpfit_model jumpfit_model;

/* A truncated, foreign or non-finite file gives JUMPFIT_ERROR_FORMAT. */
JUMPFIT_API jumpfit_status jumpfit_model_load(const char *path, jumpfit_model **model);
JUMPFIT_API jumpfit_status jumpfit_model_load_memory(const void *bytes, size_t size,
                                                     jumpfit_model **model);

/* A copy of the built-in model, to save or to train further. */
JUMPFIT_API jumpfit_status jumpfit_model_load_builtin(jumpfit_model **model);

/* Replaces `path` atomically: on any failure an existing file stays whole. */
JUMPFIT_API jumpfit_status jumpfit_model_save(const jumpfit_model *model, const char *path);

/* Stores the size of the model file, and with a non-NULL `bytes` of that capacity, the file. */
JUMPFIT_API jumpfit_status jumpfit_model_save_memory(const jumpfit_model *model, void *bytes,
                                                     size_t capacity, size_t *size);

JUMPFIT_API size_t jumpfit_model_parameter_count(const jumpfit_model *model);

JUMPFIT_API void jumpfit_model_free(jumpfit_model *model);

#endif
