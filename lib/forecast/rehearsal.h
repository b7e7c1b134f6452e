/* Judging a forecaster by its forecasts of known states. The error of one step, which training
 * lowers, says little about whether errors die out or build up. */
#ifndef JF_FORECAST_REHEARSAL_H
#define JF_FORECAST_REHEARSAL_H

#include "forecast/forecaster.h"

/* Sums of absolute errors, in spreads of the values. Squares would reward smearing a shock. */
typedef struct jf_rehearsal {
    double error;     /* infinite if a forecast overflows */
    double repeating; /* that of repeating the state from which each forecast starts */
} jf_rehearsal;

/* The field must have more states than the window. */
jumpfit_status jf_rehearse(const jumpfit_forecaster *forecaster, const jf_field *field,
                           const jumpfit_options *options, jf_rehearsal *result);

#endif
