/* The headers' promises about detections and splines, for the targets that make them. */
#ifndef FUZZ_SERIES_CHECKS_H
#define FUZZ_SERIES_CHECKS_H

#include "series_case.h"

#include <jumpfit/jumpfit.h>

enum { MOST_EXPORTED = 256 * MOST_ROWS, POINTS = 6 };

/* The samples and options that results are checked against. */
extern series_case given;
extern double exported[MOST_EXPORTED], exported_again[MOST_EXPORTED];

bool is_probability(double value);
bool is_usable(size_t row);

/* Failing is safe, but ordinary data deserve an answer. */
bool answered(jumpfit_status status);

/* A progress callback, whose data is the fraction reached so far. */
int check_progress(double fraction, double loss, void *data);

void check_detection(const jumpfit_detection *found);
void check_count(const jumpfit_detection *found);
void check_segments(const jumpfit_spline *spline);
void check_regressors(const jumpfit_spline *spline);

/* These hold also for a result that was imported from damaged values. */
void use_detection(fuzz_input *input, const jumpfit_detection *found);
void use_spline(fuzz_input *input, const jumpfit_spline *spline);

/* Both take POINTS values. */
void take_points(fuzz_input *input, double *points);
void require_finite_unless_missing(const double *points, const double *values);

/* Changes a few exported values, and gives the length to import. */
size_t damage(fuzz_input *input, size_t length);

/* Exports `result`, requires an exact round trip, then hands a damaged import to `use`. */
#define CHECK_EXPORT(kind, input, result, use)                                                     \
    do {                                                                                           \
        size_t length = 0, length_again = 0;                                                       \
        jumpfit_##kind *copy = NULL;                                                               \
        require(jumpfit_##kind##_export(result, exported, MOST_EXPORTED, &length) == JUMPFIT_OK);  \
        require(jumpfit_##kind##_import(exported, length, &copy) == JUMPFIT_OK);                   \
        require(jumpfit_##kind##_export(copy, exported_again, length, &length_again) ==            \
                JUMPFIT_OK);                                                                       \
        require(length == length_again && all_equal(exported, exported_again, length));            \
        jumpfit_##kind##_free(copy);                                                               \
        if (succeeded(jumpfit_##kind##_import(exported, damage(input, length), &copy)))            \
            use(input, copy);                                                                      \
        jumpfit_##kind##_free(copy);                                                               \
    } while (0)

#endif
