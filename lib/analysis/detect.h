/* The choice of method: from a series and options to findings. */
#ifndef JF_ANALYSIS_DETECT_H
#define JF_ANALYSIS_DETECT_H

#include "core/series.h"
#include "scan/findings.h"

#include <jumpfit/options.h>

typedef enum jf_task { JF_TASK_DETECT, JF_TASK_FIT } jf_task;

/* Refuses options that conflict or that the task cannot honour, whatever the data. */
jumpfit_status jf_check_options(const jumpfit_options *options, jf_task task);

/* Refuses a series that is too small, or that the options do not suit. */
jumpfit_status jf_check_series(const jumpfit_series *series, const jumpfit_options *options);

/* Points `*series` at one without incomplete rows and copies, in the pool if it has any. */
jumpfit_status jf_select_rows(const jumpfit_series **series, const jumpfit_options *options,
                              jf_pool *pool);

/* Starts `findings` with the jumps at checked positions. */
jumpfit_status jf_place_given_jumps(const jumpfit_series *series, const jumpfit_options *options,
                                    jf_findings *findings);

/* Fills `findings` by the method of checked options, or at their positions. Constant data gets no
 * precisions, and gap_probability stays NULL where nothing was weighed. */
jumpfit_status jf_find(const jumpfit_series *series, const jumpfit_options *options,
                       jf_findings *findings);

#endif
