/* The local level of the noise: constant over stretches that the data ask for. */
#ifndef JF_SCAN_MODEL_NOISE_H
#define JF_SCAN_MODEL_NOISE_H

#include "scan/model/track.h"

/* A run of about JF_BLOCK samples, as evidence about the variance there. */
typedef struct jf_cell {
    size_t end;      /* one past its last sample */
    double squares;  /* the sum of squared residuals at weight 1 */
    double freedom;  /* their degrees of freedom */
    bool after_jump; /* where the level changes more readily */
    double variance; /* out */
} jf_cell;

/* Gives each cell the variance of its stretch, and stores the price of the changes. */
jumpfit_status jf_pool_cells(const jf_track *track, jf_cell *cells, size_t count, double *price);

/* Gives the samples their cells' variances, and the model the level that goes with them. */
void jf_set_local_noise(jf_track *track, const jf_cell *cells, size_t count);

/* Makes the quietest level hold everywhere. */
void jf_steady_noise(jf_track *track);

/* Estimates the local levels again from the present scores, unless they still fit. If they
 * change, `old_noise` receives the samples' former values. */
jumpfit_status jf_adapt_noise(jf_track *track, double *old_noise, bool *changed);

#endif
