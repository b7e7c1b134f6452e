#include "core/flat.h"

#include "core/order.h"
#include "core/status.h"

#include <float.h>
#include <math.h>
#include <string.h>

void jf_flat_require(jf_flat *flat, const char *name, bool holds) {
    if (holds || flat->status != JUMPFIT_OK)
        return;
    flat->status =
        flat->reading
            ? JF_FAIL(JUMPFIT_ERROR_FORMAT, "the exported result is damaged: bad %s near value %zu",
                      name, flat->used)
            : JF_FAIL(JUMPFIT_ERROR_NUMERIC, "the result overflows in its %s; rescale the data",
                      name);
}

/* Whether the next `count` values can be moved. */
static bool has_room(jf_flat *flat, const char *name, size_t count) {
    if (flat->status == JUMPFIT_OK && flat->reading && count > flat->length - flat->used)
        flat->status = JF_FAIL(JUMPFIT_ERROR_FORMAT,
                               "the exported result is truncated: its %zu values end within the %s",
                               flat->length, name);
    return flat->status == JUMPFIT_OK;
}

static bool obeys(const double *numbers, size_t count, jf_flat_rule rule) {
    const bool is_signed = rule == JF_FLAT_ANY || rule == JF_FLAT_SORTED;
    const double highest = rule == JF_FLAT_PROBABILITY ? 1 : DBL_MAX;
    const double lowest = is_signed ? -DBL_MAX : 0;
    uint64_t signs = 0;
    for (size_t k = 0; k < count; k++)
        signs |= jf_bits(jf_max(jf_min(numbers[k] - lowest + 0.0, highest - numbers[k]), -1));
    for (size_t k = 1; rule == JF_FLAT_SORTED && k < count; k++)
        if (numbers[k] < numbers[k - 1])
            return false;
    return !jf_any_negative(signs);
}

static void move(jf_flat *flat, const char *name, double *numbers, size_t count,
                 jf_flat_rule rule) {
    if (count == 0 || !has_room(flat, name, count))
        return;
    if (flat->reading)
        memcpy(numbers, flat->source + flat->used, count * sizeof *numbers);
    else if (flat->target)
        memcpy(flat->target + flat->used, numbers, count * sizeof *numbers);
    jf_flat_require(flat, name, obeys(numbers, count, rule));
    flat->used += count;
}

/* Checks the length first, so that a damaged count cannot ask for more than the input's size. */
static void *allocate(jf_flat *flat, const char *name, size_t count, size_t size) {
    if (!has_room(flat, name, count))
        return NULL;
    void *array = jf_pool_alloc(flat->pool, count, size, true);
    flat->status = jf_pool_status(flat->pool);
    return array;
}

int jf_flat_tag(jf_flat *flat, const char *kind, int tag) {
    const int newest = tag % 256;
    double found = tag;
    move(flat, "tag", &found, 1, JF_FLAT_ANY);
    for (int version = 1; version <= newest; version++)
        if (found == tag - newest + version)
            return version;
    if (flat->status == JUMPFIT_OK)
        flat->status = JF_FAIL(JUMPFIT_ERROR_FORMAT,
                               "the values are not an exported %s: the tag is %.10g, not %d", kind,
                               found, tag);
    return newest;
}

void jf_flat_count(jf_flat *flat, const char *name, size_t *count, size_t largest) {
    double number = (double)*count;
    move(flat, name, &number, 1, JF_FLAT_NOT_NEGATIVE);
    jf_flat_require(flat, name, number <= (double)largest && number == floor(number));
    if (flat->reading && flat->status == JUMPFIT_OK)
        *count = (size_t)number;
}

void jf_flat_number(jf_flat *flat, const char *name, double *number, jf_flat_rule rule) {
    move(flat, name, number, 1, rule);
}

void jf_flat_numbers(jf_flat *flat, const char *name, double **numbers, size_t count,
                     jf_flat_rule rule) {
    if (flat->reading)
        *numbers = allocate(flat, name, count, sizeof **numbers);
    if (*numbers)
        move(flat, name, *numbers, count, rule);
}

void jf_flat_indices(jf_flat *flat, const char *name, size_t **indices, size_t count,
                     size_t limit) {
    if (flat->reading)
        *indices = allocate(flat, name, count, sizeof **indices);
    for (size_t k = 0; *indices && k < count && flat->status == JUMPFIT_OK; k++) {
        jf_flat_count(flat, name, *indices + k, limit);
        jf_flat_require(flat, name, (*indices)[k] < limit);
    }
}

jumpfit_status jf_flat_export(jf_flat_layout layout, const void *object, double *values,
                              size_t capacity, size_t *count) {
    JF_REQUIRE(count);
    jf_flat flat = {0};
    layout(&flat, (void *)object);
    *count = flat.used;
    if (!values)
        return flat.status;
    if (capacity < flat.used)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "capacity is %zu; the export has %zu values",
                       capacity, flat.used);
    flat.target = values;
    flat.used = 0;
    layout(&flat, (void *)object);
    return flat.status;
}

jumpfit_status jf_flat_import(jf_flat_layout layout, const double *values, size_t count,
                              jf_pool *pool, void *object) {
    JF_REQUIRE(values);
    jf_flat flat = {.reading = true, .source = values, .length = count, .pool = pool};
    layout(&flat, object);
    jf_flat_require(&flat, "length", flat.used == count);
    return flat.status;
}

jumpfit_status jf_flat_verify(jf_flat_layout layout, const void *object) {
    size_t count = 0;
    return jf_flat_export(layout, object, NULL, 0, &count);
}
