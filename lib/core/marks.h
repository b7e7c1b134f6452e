/* What each row of a series can tell: whether it brings news, and how finely it is resolved. */
#ifndef JF_CORE_MARKS_H
#define JF_CORE_MARKS_H

#include "core/pool.h"

#include <stdint.h>

typedef enum jf_mark {
    JF_NEWS,
    JF_OUT,     /* in an outage: a constant away from the curve */
    JF_PIN,     /* one of the few rows that stand for a frozen stretch at an end of the series */
    JF_ECHO,    /* held, filled, stuck or interpolated */
    JF_MISSING, /* a code such as -999 */
    JF_PASSING  /* on the way through a wide edge; the model sets this */
} jf_mark;

typedef struct jf_marks {
    uint8_t *mark; /* a jf_mark per row */
    float *
        quantum; /* the least change of y that the row could show, over `move`; NULL if all are 0 */
    double move; /* the typical change from one value to the next different one */
    double dust; /* changes up to this are rounding error of the arithmetic */
    bool terraced; /* rounding turns a slope into steps */
} jf_marks;

/* Rows in rising x. The caller's y is center + scale * y. */
typedef struct jf_rows {
    const double *x, *y;
    size_t count;
    double center, scale;
} jf_rows;

jumpfit_status jf_mark_rows(const jf_rows *rows, jf_pool *pool, jf_marks *marks);

bool jf_all_are_news(const jf_marks *marks, size_t count);

#endif
