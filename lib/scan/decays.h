/* Dips that recover. A search takes their shape for a rough trend, colour, outliers and further
 * jumps, so they are taken out of the series, and it runs again with a jump pinned at each. */
#ifndef JF_SCAN_DECAYS_H
#define JF_SCAN_DECAYS_H

#include "scan/odds.h"

/* Fits them anew, with the cycles that the model knows. If that changes them, `decays` gets a new
 * array from the pool. */
jumpfit_status jf_find_decays(jf_search *search, const jf_verdicts *verdicts, jf_pool *pool,
                              jf_decays *decays, bool *changed);

/* Points `*series` at one in the pool that is without them, if there are any. */
jumpfit_status jf_take_out_decays(const jf_decays *decays, const jumpfit_series **series,
                                  jf_pool *pool);

void jf_pin_decays(jf_model *model);

/* Gives the verdicts at the decays their whole size, and the odds that go with it. */
void jf_credit_decays(const jf_model *model, jf_verdicts *verdicts);

#endif
