/* Sorting rows by a key in linear time. */
#ifndef JF_CORE_SORT_H
#define JF_CORE_SORT_H

#include <jumpfit/status.h>
#include <stddef.h>
#include <stdint.h>

/* Stably reorders `rows` so that key[rows[i]] rises. Keys must not be NaN. */
jumpfit_status jf_sort_rows(const double *key, uint32_t *rows, size_t count);

#endif
