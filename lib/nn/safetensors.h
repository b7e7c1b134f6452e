/* What the reader and the writer of model files agree on. */
#ifndef JF_NN_SAFETENSORS_H
#define JF_NN_SAFETENSORS_H

#include "nn/model_file.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "model files are copied as they are, which needs a little-endian processor"
#endif

enum { JF_LENGTH_BYTES = 8, JF_MAX_HEADER_BYTES = 1 << 18 };

#define JF_METADATA_KEY "__metadata__"
#define JF_VERSION_KEY "format_version"

static inline const char *jf_tensor_type(const jf_tensor *tensor) {
    return tensor->is_double ? "F64" : "F32";
}

static inline size_t jf_tensor_rank(const jf_tensor *tensor) {
    size_t rank = 0;
    while (rank < JF_TENSOR_MAX_RANK && tensor->shape[rank] > 0)
        rank++;
    return rank;
}

static inline size_t jf_tensor_length(const jf_tensor *tensor) {
    size_t length = 1;
    for (size_t d = 0; d < jf_tensor_rank(tensor); d++)
        length *= tensor->shape[d];
    return length;
}

static inline size_t jf_tensor_bytes(const jf_tensor *tensor) {
    return jf_tensor_length(tensor) * (tensor->is_double ? sizeof(double) : sizeof(float));
}

#endif
