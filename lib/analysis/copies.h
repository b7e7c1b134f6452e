/* Rows that were written twice, as by a join or by overlapping exports. */
#ifndef JF_ANALYSIS_COPIES_H
#define JF_ANALYSIS_COPIES_H

#include "core/series.h"

/* Taken as independent samples, exact copies would prove the noise to be zero, and the curve would
 * follow it. If the ties are such copies, this points `*series` at a series in the pool that counts
 * each once. Ties that may agree by chance, as rounded values do, stay. */
jumpfit_status jf_drop_copies(const jumpfit_series **series, jf_pool *pool);

#endif
