/* The built-in model: weights.safetensors, embedded by the build and read like any other file. */
#include "core/lock.h"
#include "core/status.h"
#include "detect/model.h"

#include <stdatomic.h>
#include <stdint.h>

extern const uint64_t jf_builtin_words[];
extern const size_t jf_builtin_size;

static jumpfit_model *_Atomic shared;

jumpfit_status jumpfit_model_load_builtin(jumpfit_model **model) {
    return jumpfit_model_load_memory(jf_builtin_words, jf_builtin_size, model);
}

/* After a failure the next call tries again. */
static jumpfit_status load_shared(void) {
    JF_TRY(jf_lock(JF_LOCK_BUILTIN));
    jumpfit_model *model = atomic_load(&shared);
    const jumpfit_status status = model ? JUMPFIT_OK : jumpfit_model_load_builtin(&model);
    atomic_store(&shared, model);
    jf_unlock(JF_LOCK_BUILTIN);
    return status;
}

jumpfit_status jf_model_or_builtin(const jumpfit_model *given, const jumpfit_model **model) {
    if (!given && !atomic_load(&shared))
        JF_TRY(load_shared());
    *model = given ? given : atomic_load(&shared);
    return JUMPFIT_OK;
}
