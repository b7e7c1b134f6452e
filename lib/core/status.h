/* Recording the cause of a failure. */
#ifndef JF_CORE_STATUS_H
#define JF_CORE_STATUS_H

#include <jumpfit/status.h>

enum { JF_MESSAGE_SIZE = 512 };

/* Sets the thread's message. Numbers are written with a decimal point in every locale. */
void jf_set_message(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* return JF_FAIL(JUMPFIT_ERROR_DATA, "weight %zu is %g", ...); */
#define JF_FAIL(status, ...) (jf_set_message(__VA_ARGS__), (status))

/* Returns from the calling function when a pointer argument is NULL. */
#define JF_REQUIRE(pointer)                                                                        \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "%s must not be NULL", #pointer);               \
    } while (0)

/* Returns from the calling function when `call` fails. */
#define JF_TRY(call)                                                                               \
    do {                                                                                           \
        const jumpfit_status tried = (call);                                                       \
        if (tried != JUMPFIT_OK)                                                                   \
            return tried;                                                                          \
    } while (0)

#endif
