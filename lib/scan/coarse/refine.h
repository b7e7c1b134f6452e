/* Where a search needs more samples than the cells have left it. */
#ifndef JF_SCAN_COARSE_REFINE_H
#define JF_SCAN_COARSE_REFINE_H

#include "scan/coarse/errors.h"

/* The samples that the curve averages over, with the caller's smoothing too. */
double jf_reach_in_use(const jf_model *model);

/* These make the cells small enough, and return false if none would be. */
bool jf_fit_cells_to_trend(const jf_search *search, jf_sketch *sketch);
bool jf_fit_cells_to_curvature(const jf_errors *self);

/* A jump needs single samples wherever it could lie, and so do kinks and rough regimes. */
void jf_single_out_events(const jf_model *model, jf_sketch *sketch);

/* Those of which the errors could pay for a wild sample or a pulse. */
void jf_single_out_odd_runs(const jf_errors *self, const jf_moments *moments);

#endif
