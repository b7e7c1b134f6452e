#include "core/status.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#ifdef __APPLE__
#include <xlocale.h> /* for newlocale and uselocale */
#endif

static _Thread_local char message[JF_MESSAGE_SIZE];

void jf_set_message(const char *format, ...) {
    /* uselocale changes this thread alone, and given (locale_t)0 it changes nothing. */
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t previous = uselocale(plain);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    uselocale(previous);
    if (plain)
        freelocale(plain);
}

const char *jumpfit_error_message(void) { return message; }
