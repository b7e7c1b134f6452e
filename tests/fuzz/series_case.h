/* Turns fuzz input into samples and options: raw doubles, or a plausible series in any units. */
#ifndef FUZZ_SERIES_CASE_H
#define FUZZ_SERIES_CASE_H

#include "input.h"

#include <jumpfit/options.h>

enum { MOST_ROWS = 2400, MOST_POSITIONS = 6, MOST_COVARIATES = 3 };

typedef struct series_case {
    size_t count;
    double x[MOST_ROWS], y[MOST_ROWS], weights[MOST_ROWS];
    bool has_x, has_weights; /* the arrays are filled either way */
    bool plausible;          /* ordinary data, for which no computation may break down */
    double x_unit, y_unit;   /* about the spacing, and the height of the curve */
    bool fits;               /* a fit follows, rather than a detection */
    jumpfit_options *options;
} series_case;

/* The caller frees the options. The network method runs `model`, or now and then the built-in. */
void take_series_case(fuzz_input *input, const jumpfit_model *model, series_case *made);

/* Its last step. Covariates add their effects to y. */
void take_options(fuzz_input *input, const jumpfit_model *model, series_case *made);

/* A value of x at or near a sample, or now and then any double. */
double take_point(fuzz_input *input, const series_case *given);

/* Writes the case to standard output as a Python program. */
void print_series_case(const series_case *given);

#endif
