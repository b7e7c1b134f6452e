/* The built-in model: weights.safetensors, embedded by the build and read like any other file. */
#include "core/lock.h"
#include "core/status.h"
#include "network/model.h"

#include <stdatomic.h>
#include <stdint.h>

extern const uint64_t jf_builtin_words[];
extern const size_t jf_builtin_size;

static jumpfit_model *_Atomic shared;
static atomic_size_t borrowers;

jumpfit_status jumpfit_model_load_builtin(jumpfit_model **model) {
    return jumpfit_model_load_memory(jf_builtin_words, jf_builtin_size, model);
}

/* After a failure the next call tries again. */
static jumpfit_status load_shared(const jumpfit_model **loaded) {
    JF_TRY(jf_lock(JF_LOCK_BUILTIN));
    jumpfit_status status = JUMPFIT_OK;
    jumpfit_model *model = atomic_load(&shared);
    if (!model) {
        status = jumpfit_model_load_builtin(&model);
        atomic_store(&shared, model);
    }
    jf_unlock(JF_LOCK_BUILTIN);
    *loaded = model;
    return status;
}

jumpfit_status jf_model_borrow(const jumpfit_model *given, const jumpfit_model **model) {
    atomic_fetch_add(&borrowers, 1);
    *model = given ? given : atomic_load(&shared);
    const jumpfit_status status = *model ? JUMPFIT_OK : load_shared(model);
    if (status != JUMPFIT_OK)
        jf_model_give_back();
    return status;
}

void jf_model_give_back(void) { atomic_fetch_sub(&borrowers, 1); }

/* This also runs at exit, when other threads may still be using the model. */
__attribute__((destructor)) static void free_shared(void) {
    jumpfit_model *model = atomic_exchange(&shared, NULL);
    if (atomic_load(&borrowers) == 0)
        jumpfit_model_free(model);
}
