/* The library's only locks. A fork waits for them, so a child never inherits one that is held. */
#ifndef JF_NN_LOCK_H
#define JF_NN_LOCK_H

#include <jumpfit/status.h>

/* A thread that takes several takes them in this order. */
typedef enum jf_lock_name {
    JF_LOCK_BUILTIN, /* while the built-in model is loaded */
    JF_LOCK_JSON,    /* every cJSON parse writes one global error record */
    JF_LOCK_COUNT
} jf_lock_name;

jumpfit_status jf_lock(jf_lock_name name);
void jf_unlock(jf_lock_name name);

#endif
