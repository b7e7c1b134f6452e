/* The library's only locks. A fork waits for them, so a child never inherits one that is held. */
#ifndef JF_CORE_LOCK_H
#define JF_CORE_LOCK_H

#include <jumpfit/status.h>

/* A thread that takes several takes them in this order. */
typedef enum jf_lock_name {
    JF_LOCK_BUILTIN, /* while the built-in model is loaded */
    JF_LOCK_JSON,    /* every cJSON parse writes one global error record */
    JF_LOCK_BLAS,    /* only for a moment, by jf_blas_begin */
    JF_LOCK_COUNT
} jf_lock_name;

jumpfit_status jf_lock(jf_lock_name name);
void jf_unlock(jf_lock_name name);

/* Every call of OpenBLAS or LAPACKE goes between these two. OpenBLAS locks its table of buffers
 * even for a call on one thread, and a child forked at that moment would wait for ever. Any number
 * of threads may be between them at once; a fork waits until none is. They do not nest. */
void jf_blas_begin(void);
void jf_blas_end(void);

#endif
