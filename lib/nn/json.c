/* For each number, cJSON calls localeconv, which fills one record for all threads and so races with
 * any that has a locale of its own. Numbers therefore reach cJSON as marked strings. */
#include "nn/json.h"

#include "core/lock.h"
#include "core/pool.h"
#include "core/status.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { NUMBER_MARK = '\1', QUOTING_BYTES = 3 };

static bool is_among(char c, const char *set) { return c && strchr(set, c); }

/* Returns the size of `quoted`. */
static size_t quote_numbers(const char *text, size_t size, char *quoted) {
    char *out = quoted;
    bool in_string = false;
    for (size_t i = 0; i < size;) {
        if (!in_string && is_among(text[i], DIGITS "-")) {
            *out++ = '"';
            *out++ = NUMBER_MARK;
            while (i < size && is_among(text[i], DIGITS "-+.eE"))
                *out++ = text[i++];
            *out++ = '"';
            continue;
        }
        if (in_string && text[i] == '\\' && i + 1 < size)
            *out++ = text[i++];
        else if (text[i] == '"')
            in_string = !in_string;
        *out++ = text[i++];
    }
    return (size_t)(out - quoted);
}

static jumpfit_status parse(const char *text, size_t size, cJSON **json) {
    JF_TRY(jf_lock(JF_LOCK_JSON));
    const char *end = text;
    errno = 0;
    *json = cJSON_ParseWithLengthOpts(text, size, &end, false);
    const bool starved = errno == ENOMEM; /* cJSON has no other way to tell */
    jf_unlock(JF_LOCK_JSON);
    if (!*json && starved)
        return JF_OUT_OF_MEMORY;
    while (end < text + size && *end == ' ')
        end++;
    if (*json && end == text + size)
        return JUMPFIT_OK;
    ptrdiff_t byte = end - text;
    for (const char *c = text; c < end; c++)
        byte -= *c == NUMBER_MARK ? QUOTING_BYTES : 0;
    return JF_FAIL(JUMPFIT_ERROR_FORMAT, "the model's header is not valid JSON at byte %td", byte);
}

jumpfit_status jf_parse_json(const char *text, size_t size, cJSON **json) {
    jf_pool pool = {0};
    char *quoted = JF_NEW(&pool, char, ((1 + QUOTING_BYTES) * size));
    const jumpfit_status status =
        quoted ? parse(quoted, quote_numbers(text, size, quoted), json) : JF_OUT_OF_MEMORY;
    jf_pool_free(&pool);
    return status;
}

double jf_json_whole_number(const cJSON *item) {
    const char *text = cJSON_GetStringValue(item);
    if (!text || *text++ != NUMBER_MARK || text[strspn(text, DIGITS)])
        return NAN;
    return (double)strtoull(text, NULL, 10);
}
