/* A series with one value per distinct x, as the network and the baselines read it. */
#ifndef JF_NETWORK_PROFILE_H
#define JF_NETWORK_PROFILE_H

#include "core/series.h"

typedef struct jf_profile {
    const double *x; /* strictly rising */
    const double *y; /* the weighted mean of the samples at each x */
    size_t count;
} jf_profile;

/* Borrows the arrays of a series without ties; otherwise they come from the pool. */
jumpfit_status jf_profile_of(const jumpfit_series *series, jf_pool *pool, jf_profile *profile);

/* Moves one value per gap of the profile to the series' own gaps, and puts 0 in the closed ones. */
void jf_spread_over_gaps(const jumpfit_series *series, double *values);

#endif
