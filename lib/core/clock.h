/* Progress reports at steps of work, so that a long job can be cancelled promptly. */
#ifndef JF_CORE_CLOCK_H
#define JF_CORE_CLOCK_H

#include "core/options.h"

#include <math.h>

/* Starts as {0}. Once `status` has failed, nothing more is reported. */
typedef struct jf_clock {
    size_t work; /* since the last report */
    double progress;
    jumpfit_status status;
} jf_clock;

/* Closes this share of the way to 1. */
static inline void jf_report(jf_clock *clock, const jumpfit_options *options, double share) {
    clock->work = 0;
    clock->progress += (1 - clock->progress) * share;
    if (clock->status == JUMPFIT_OK)
        clock->status = jf_report_progress(options, clock->progress, NAN);
}

/* Counts work in steps of a filter, and reports every few hundredths of a second. */
static inline void jf_tick(jf_clock *clock, const jumpfit_options *options, size_t work) {
    enum { WORK_PER_REPORT = 1 << 19, REPORTS = 256 };
    if (clock && (clock->work += work) >= WORK_PER_REPORT)
        jf_report(clock, options, 1.0 / REPORTS);
}

#endif
