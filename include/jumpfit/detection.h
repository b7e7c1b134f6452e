/* Where the jumps are and how certain they are. */
#ifndef JUMPFIT_DETECTION_H
#define JUMPFIT_DETECTION_H

#include <jumpfit/options.h>
#include <jumpfit/series.h>

/* Detection and fitting need this many usable rows, at this many different x. */
#define JUMPFIT_MIN_SAMPLES 8
#define JUMPFIT_MIN_DISTINCT_X 4

/* Immutable; may be shared between threads. Indices refer to the caller's rows. */
typedef struct jumpfit_detection jumpfit_detection;

JUMPFIT_API jumpfit_status jumpfit_detect(const jumpfit_series *series,
                                          const jumpfit_options *options,
                                          jumpfit_detection **detection);

JUMPFIT_API void jumpfit_detection_free(jumpfit_detection *detection);

/* The jumps, in order of x. Each array below has one entry per jump. */
JUMPFIT_API size_t jumpfit_detection_jump_count(const jumpfit_detection *detection);
/* The row of the last sample left of the jump. */
JUMPFIT_API const size_t *jumpfit_detection_indices(const jumpfit_detection *detection);
/* The midpoint of the gap between that sample and the next, or the position that was given. */
JUMPFIT_API const double *jumpfit_detection_locations(const jumpfit_detection *detection);
/* The ends of the 95% interval for the location. */
JUMPFIT_API const double *jumpfit_detection_interval_starts(const jumpfit_detection *detection);
JUMPFIT_API const double *jumpfit_detection_interval_ends(const jumpfit_detection *detection);
/* The probability of a jump within that interval. */
JUMPFIT_API const double *jumpfit_detection_probabilities(const jumpfit_detection *detection);
/* The distance along x that the jump takes: its size over its steepest slope, or 0 if it is made
 * within one gap. */
JUMPFIT_API const double *jumpfit_detection_widths(const jumpfit_detection *detection);
/* 1 if the caller gave its position, and 0 if it was found. */
JUMPFIT_API const size_t *jumpfit_detection_given(const jumpfit_detection *detection);

/* Breaks of the slope without a jump, in order of x; none without JUMPFIT_OPTION_KINKS. */
JUMPFIT_API size_t jumpfit_detection_kink_count(const jumpfit_detection *detection);
JUMPFIT_API const double *jumpfit_detection_kink_locations(const jumpfit_detection *detection);
JUMPFIT_API const double *jumpfit_detection_kink_probabilities(const jumpfit_detection *detection);

/* The rows that were set aside as outliers, in rising order. */
JUMPFIT_API size_t jumpfit_detection_outlier_count(const jumpfit_detection *detection);
JUMPFIT_API const size_t *jumpfit_detection_outliers(const jumpfit_detection *detection);

/* The number of rows given, and how many of them were skipped. */
JUMPFIT_API size_t jumpfit_detection_row_count(const jumpfit_detection *detection);
JUMPFIT_API size_t jumpfit_detection_skipped_count(const jumpfit_detection *detection);

/* How many of the other rows brought no news and so carried no weight: held, filled, stuck or
 * interpolated readings, and missing codes such as -999. The codes are also listed as outliers. */
JUMPFIT_API size_t jumpfit_detection_idle_count(const jumpfit_detection *detection);
/* Those rows, in rising order. */
JUMPFIT_API const size_t *jumpfit_detection_idle_rows(const jumpfit_detection *detection);

/* One entry per row: the probability of a jump between that row and the next larger x. It is 0 for
 * skipped rows, at the largest x, and for all but the last row of a tie. */
JUMPFIT_API const double *jumpfit_detection_gap_probabilities(const jumpfit_detection *detection);

/* The probability that the series has any jump, reported or not. With given positions and no search
 * it is that of a jump at any of them, and the methods that assume one jump give 1. */
JUMPFIT_API double jumpfit_detection_any_probability(const jumpfit_detection *detection);

/* The typical standard deviation of the noise, at weight 1. */
JUMPFIT_API double jumpfit_detection_noise(const jumpfit_detection *detection);

/* Stores the length of the flat form, and with a non-NULL `values` of that capacity, the form
 * itself, from which jumpfit_detection_import rebuilds the detection. */
JUMPFIT_API jumpfit_status jumpfit_detection_export(const jumpfit_detection *detection,
                                                    double *values, size_t capacity, size_t *count);
JUMPFIT_API jumpfit_status jumpfit_detection_import(const double *values, size_t count,
                                                    jumpfit_detection **detection);

#endif
