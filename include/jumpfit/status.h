/* How calls report failure. */
#ifndef JUMPFIT_STATUS_H
#define JUMPFIT_STATUS_H

#include <jumpfit/export.h>

/* The numbers are permanent. */
typedef enum jumpfit_status {
    JUMPFIT_OK = 0,
    JUMPFIT_ERROR_ARGUMENT = 1, /* a NULL pointer, or an option that is out of range or conflicts */
    JUMPFIT_ERROR_DATA = 2,     /* samples that cannot be used: infinite, too few, ... */
    JUMPFIT_ERROR_LIMIT = 3,    /* input past a documented limit */
    JUMPFIT_ERROR_MEMORY = 4,
    JUMPFIT_ERROR_FILE = 5,    /* the system refused to read or write a file */
    JUMPFIT_ERROR_FORMAT = 6,  /* a model or exported result that is damaged or of another kind */
    JUMPFIT_ERROR_NUMERIC = 7, /* the computation has no finite answer */
    JUMPFIT_CANCELLED = 8      /* a callback asked to stop */
} jumpfit_status;

/* The cause of the calling thread's latest failure, with the offending value. Never NULL; valid
 * until the next failure on this thread. */
JUMPFIT_API const char *jumpfit_error_message(void);

#endif
