/* Synthetic samples, and the calls that the tests of detection and fitting repeat. */
#ifndef TESTS_SAMPLES_H
#define TESTS_SAMPLES_H

#include "support/runner.h"

#include <jumpfit/jumpfit.h>
#include <math.h>
#include <stdbool.h>

enum { MOST_SAMPLES = 60000 };

/* Every test starts with make_samples. */
extern struct samples {
    size_t count;
    double x[MOST_SAMPLES], y[MOST_SAMPLES], truth[MOST_SAMPLES];
    double fitted[MOST_SAMPLES];
    const double *weights;
    jumpfit_options *options;
} samples;

/* Even x on [0, 1], y = curve(x) plus Gaussian noise, and default options. */
void make_samples(size_t count, double (*curve)(double), double noise);

/* sin(6 x), with a jump of 2 at 0.4. */
double wave_with_jump(double x);

void set_option(jumpfit_option key, double value);
void set_positions(const double *positions, size_t count);

jumpfit_status try_detect(jumpfit_detection **detection);
jumpfit_status try_fit(jumpfit_spline **spline);

/* Must succeed. Also fills samples.fitted. */
jumpfit_spline *fit_samples(void);

double value_at(const jumpfit_spline *spline, double x, int derivative, jumpfit_side side);

/* Of samples.fitted against samples.truth. */
double rms_error(void);

#endif
