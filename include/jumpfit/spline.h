/* The curve fitted between the jumps, and the jumps' sizes. */
#ifndef JUMPFIT_SPLINE_H
#define JUMPFIT_SPLINE_H

#include <jumpfit/detection.h>

/* Immutable; may be shared between threads. */
typedef struct jumpfit_spline jumpfit_spline;

/* Finds the jumps as jumpfit_detect does, and fits a cubic spline that breaks at each. */
JUMPFIT_API jumpfit_status jumpfit_fit(const jumpfit_series *series, const jumpfit_options *options,
                                       jumpfit_spline **spline);

JUMPFIT_API void jumpfit_spline_free(jumpfit_spline *spline);

/* The jumps that the spline breaks at. The spline owns this detection. */
JUMPFIT_API const jumpfit_detection *jumpfit_spline_detection(const jumpfit_spline *spline);

/* One entry per jump: the curve's limits there, right minus left, and its standard error. */
JUMPFIT_API const double *jumpfit_spline_left_limits(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_right_limits(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_sizes(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_size_errors(const jumpfit_spline *spline);
/* The size over the magnitude of the left limit; infinite or NaN where that is 0. */
JUMPFIT_API const double *jumpfit_spline_relative_sizes(const jumpfit_spline *spline);
/* The part of the size that stays: 0 for a dip that decays back, and for both ends of an outage. */
JUMPFIT_API const double *jumpfit_spline_lasting_sizes(const jumpfit_spline *spline);

/* The segments between the jumps; there is one more segment than jumps. Each array has one entry
 * per segment: the first and last x, and the number of usable rows. */
JUMPFIT_API const double *jumpfit_spline_segment_starts(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_segment_ends(const jumpfit_spline *spline);
JUMPFIT_API const size_t *jumpfit_spline_segment_rows(const jumpfit_spline *spline);
/* The trend's mean and its mean slope over the segment, with their standard errors. */
JUMPFIT_API const double *jumpfit_spline_segment_levels(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_segment_level_errors(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_segment_slopes(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_segment_slope_errors(const jumpfit_spline *spline);

/* The cycles, given or found, strongest first. The amplitude is half the range, in the middle of
 * the data. */
JUMPFIT_API size_t jumpfit_spline_cycle_count(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_cycle_periods(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_cycle_amplitudes(const jumpfit_spline *spline);

/* One entry per covariate: the change of y per unit of it, its standard error, and the mean of the
 * covariate. The curve holds at these means. */
JUMPFIT_API size_t jumpfit_spline_effect_count(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_effects(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_effect_errors(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_covariate_means(const jumpfit_spline *spline);

/* The smoothing that was used, as a length in units of x: detail with a wavelength below about six
 * times this is smoothed away. It is a typical value where the smoothing varies along x. Set it as
 * JUMPFIT_OPTION_SMOOTHING to smooth another series alike. Straight pieces give several times the
 * span of x, and the two-sided estimator its mean knot spacing. */
JUMPFIT_API double jumpfit_spline_smoothing(const jumpfit_spline *spline);

/* The curve, cycles included, or its derivative of order 1 to 3, at `count` points in any order;
 * sorted points are fastest. `side`, left or right, is the limit to take exactly at a jump.
 * `values` may be `x`. Outside the data the trend goes on as a straight line. NaN gives NaN. */
JUMPFIT_API jumpfit_status jumpfit_spline_evaluate(const jumpfit_spline *spline, const double *x,
                                                   size_t count, int derivative, jumpfit_side side,
                                                   double *values);

/* The same for the trend alone, without any cycle. */
JUMPFIT_API jumpfit_status jumpfit_spline_evaluate_trend(const jumpfit_spline *spline,
                                                         const double *x, size_t count,
                                                         int derivative, jumpfit_side side,
                                                         double *values);

/* The pointwise confidence band of the curve, at a level between 0 and 1 such as 0.95. */
JUMPFIT_API jumpfit_status jumpfit_spline_band(const jumpfit_spline *spline, const double *x,
                                               size_t count, double level, double *lower,
                                               double *upper);

/* Subtracts from each y what the jumps add at its x: the lasting sizes of those to its left, and
 * the passing part of a wide edge, a decay or an outage. A NULL x means 0, 1, 2, ...;
 * `corrected` may be `y`. */
JUMPFIT_API jumpfit_status jumpfit_spline_remove_jumps(const jumpfit_spline *spline,
                                                       const double *x, const double *y,
                                                       size_t count, double *corrected);

/* The trend and the cycles that were found, without those of given periods, as one cubic B-spline.
 * It has a fourfold knot at each end and at each jump, and a threefold one at each kink. There are
 * four more knots than coefficients. */
JUMPFIT_API size_t jumpfit_spline_coefficient_count(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_coefficients(const jumpfit_spline *spline);
JUMPFIT_API const double *jumpfit_spline_knots(const jumpfit_spline *spline);

/* As jumpfit_detection_export and jumpfit_detection_import, for the whole fit. */
JUMPFIT_API jumpfit_status jumpfit_spline_export(const jumpfit_spline *spline, double *values,
                                                 size_t capacity, size_t *count);
JUMPFIT_API jumpfit_status jumpfit_spline_import(const double *values, size_t count,
                                                 jumpfit_spline **spline);

#endif
