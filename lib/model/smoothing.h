/* Which part of a model is drawn as its curve, and the distance in x that this averages over. */
#ifndef JF_MODEL_SMOOTHING_H
#define JF_MODEL_SMOOTHING_H

#include "model/model.h"

/* Sets 1 for each noise state, as in jf_rates, that anyone would draw as the curve, and else 0. */
void jf_find_slow_noise(const jf_model *model, double *slow);

/* The length b at which the trend and the slow noise keep half of a wave sin(x / b). */
double jf_smoothing_of(const jf_model *model);

/* Makes the trend alone average over this length. The noise stays as it is. */
void jf_impose_smoothing(jf_model *model, double smoothing);

#endif
