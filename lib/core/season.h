/* The seasonal cycle, as a few harmonics of the period. */
#ifndef JF_CORE_SEASON_H
#define JF_CORE_SEASON_H

#include <stddef.h>

enum { JF_MAX_HARMONICS = 12 };

/* Writes cos(2 pi k cycles) and sin(2 pi k cycles) in turn for k = 1 .. harmonics. */
void jf_season_basis(double cycles, size_t harmonics, double *basis);

#endif
