/* Between the caller's units and the network's, in which values have mean 0 and spread 1. */
#ifndef JF_NN_SCALING_H
#define JF_NN_SCALING_H

#include "nn/model_file.h"

typedef struct jf_scaling {
    double center, spread;
} jf_scaling;

/* Leaves out NaN. Constant values get a spread of 1. */
jf_scaling jf_scaling_of(const double *values, size_t count);

/* Limited to what a network can square in float32. */
static inline float jf_scaled(jf_scaling scaling, double value) {
    const double limit = 1e9;
    const double scaled = (value - scaling.center) / scaling.spread;
    return (float)(scaled > limit ? limit : scaled < -limit ? -limit : scaled);
}

/* Checks a table of the caller's as jumpfit_series_create checks a column. NaN passes. */
jumpfit_status jf_check_table(const char *name, const double *values, size_t rows, size_t columns);

/* The tensor "scaling" of a model file, with a center and a spread in each row. */
jf_tensor jf_scalings_tensor(jf_scaling *scalings, size_t count);
jumpfit_status jf_check_loaded_scalings(const jf_scaling *scalings, size_t count);

#endif
