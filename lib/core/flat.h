/* A result as a flat array of doubles. One function describes a layout by naming its fields in
 * order, and that description measures, writes and reads it. */
#ifndef JF_CORE_FLAT_H
#define JF_CORE_FLAT_H

#include "core/pool.h"

/* After the first failure every later field is skipped. */
typedef struct jf_flat {
    bool reading;
    const double *source; /* when reading */
    double *target;       /* when writing; NULL only measures */
    size_t length, used;
    jf_pool *pool; /* receives the arrays that are read */
    jumpfit_status status;
} jf_flat;

/* What a number must satisfy besides being finite. */
typedef enum jf_flat_rule {
    JF_FLAT_ANY,
    JF_FLAT_NOT_NEGATIVE,
    JF_FLAT_PROBABILITY,
    JF_FLAT_SORTED
} jf_flat_rule;

/* Only stores into `object` when reading. */
typedef void (*jf_flat_layout)(jf_flat *flat, void *object);

/* A constant that tells kinds apart, with the newest version in its lowest byte. Returns the
 * version at hand, which is older, down to 1, only when reading. */
int jf_flat_tag(jf_flat *flat, const char *kind, int tag);

void jf_flat_count(jf_flat *flat, const char *name, size_t *count, size_t largest);
void jf_flat_number(jf_flat *flat, const char *name, double *number, jf_flat_rule rule);
void jf_flat_numbers(jf_flat *flat, const char *name, double **numbers, size_t count,
                     jf_flat_rule rule);
void jf_flat_indices(jf_flat *flat, const char *name, size_t **indices, size_t count, size_t limit);

/* Fails unless a relation between fields holds. */
void jf_flat_require(jf_flat *flat, const char *name, bool holds);

jumpfit_status jf_flat_export(jf_flat_layout layout, const void *object, double *values,
                              size_t capacity, size_t *count);
jumpfit_status jf_flat_import(jf_flat_layout layout, const double *values, size_t count,
                              jf_pool *pool, void *object);

/* Fails if a computed result breaks the rules of its own layout, as an overflow would. */
jumpfit_status jf_flat_verify(jf_flat_layout layout, const void *object);

#endif
