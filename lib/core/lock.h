/* The library's only locks. A fork waits for them, so a child never inherits one that is held. */
#ifndef JF_CORE_LOCK_H
#define JF_CORE_LOCK_H

#include <jumpfit/status.h>

/* A thread that takes several takes them in this order. */
typedef enum jf_lock_name {
    JF_LOCK_BUILTIN,  /* while the built-in model is loaded */
    JF_LOCK_JSON,     /* every cJSON parse writes one global error record */
    JF_LOCK_B_SPLINE, /* while a fit's knots and coefficients are filled in */
    JF_LOCK_BLAS,     /* by jf_blas_begin, while it waits for a place */
    JF_LOCK_COUNT
} jf_lock_name;

jumpfit_status jf_lock(jf_lock_name name);
void jf_unlock(jf_lock_name name);

/* Every call of OpenBLAS or LAPACKE goes between these two, which do not nest. A thread waits until
 * the build of OpenBLAS in use can take one more caller. A fork waits until there is none, because
 * OpenBLAS locks its table of buffers and a child forked at that moment would wait for ever. */
void jf_blas_begin(void);
void jf_blas_end(void);

#endif
