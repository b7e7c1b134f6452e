/* A stretch of x where a curve turns much faster than elsewhere. */
#ifndef JF_CORE_SPOT_H
#define JF_CORE_SPOT_H

typedef struct jf_rough_spot {
    double from, to;
    double length; /* that the curve averages over there */
} jf_rough_spot;

#endif
