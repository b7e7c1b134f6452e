/* The grid that a stretch of values lies on. */
#ifndef JF_CORE_RESOLUTION_H
#define JF_CORE_RESOLUTION_H

#include <stdbool.h>
#include <stddef.h>

typedef struct jf_resolution {
    double quantum; /* 0 if there is no grid, or if its steps are too rare to be rounding */
    bool climbs;    /* single quanta follow each other in one direction */
} jf_resolution;

/* The grid may be tilted, as after detrending. Changes up to `dust` count as none. */
jf_resolution jf_measure_resolution(const double *y, size_t count, double dust);

#endif
