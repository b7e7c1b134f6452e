/* The example's model as one Gaussian, with its covariance written out in full. */
#ifndef TESTS_DENSE_H
#define TESTS_DENSE_H

#include "example.h"

/* Variances are in units of the model's. */
typedef struct dense {
    double x[COUNT]; /* in typical gaps */
    double mean[COUNT], slope;
    long double covariance[COUNT][COUNT];
    double noise[COUNT][COUNT];          /* the coloured part of that */
    long double precision[COUNT][COUNT]; /* of the observed samples, and 0 for the others */
    double errors[COUNT];                /* y - mean */
    double log_det, observed;
} dense;

/* Observes the samples before `end` that are not wild, but for `left_out`. */
const dense *write_out(size_t end, size_t left_out);

/* Of the trend's derivative of order a at sample i with that of order b at sample j. */
long double trend_covariance(const dense *self, size_t i, int a, size_t j, int b);

/* a' precision b */
double weighed(const dense *self, const double *a, const double *b);

/* What the observed samples say about something with these covariances with them: returns the
 * change of its mean, and reduces its variance. */
double condition(const dense *self, const long double *with, long double *variance);

double dense_log_likelihood(void);

#endif
