/* Several channels that share their jumps. */
#ifndef JUMPFIT_JOINT_H
#define JUMPFIT_JOINT_H

#include <jumpfit/spline.h>

/* Channels times rows may not pass JUMPFIT_MAX_SAMPLES either. */
#define JUMPFIT_MAX_CHANNELS 100000

/* Immutable; may be shared between threads. */
typedef struct jumpfit_joint jumpfit_joint;

/* Channel k is y[k] and weights[k], at the same `rows` values of x, as for jumpfit_series_create.
 * `x` and `weights`, or any entry of `weights`, may be NULL. Each channel has its own units, curve,
 * noise and missing rows. One with too few usable rows takes no part. The options are those of one
 * series, less the other methods and the lambdas. Results do not depend on the number of threads.
 */
JUMPFIT_API jumpfit_status jumpfit_detect_joint(const double *x, const double *const *y,
                                                const double *const *weights, size_t rows,
                                                size_t channels, const jumpfit_options *options,
                                                jumpfit_joint **joint);

/* Also fits each channel's curve, which breaks at the given jumps and at those that probably hit
 * it. */
JUMPFIT_API jumpfit_status jumpfit_fit_joint(const double *x, const double *const *y,
                                             const double *const *weights, size_t rows,
                                             size_t channels, const jumpfit_options *options,
                                             jumpfit_joint **joint);

JUMPFIT_API void jumpfit_joint_free(jumpfit_joint *joint);

JUMPFIT_API size_t jumpfit_joint_channel_count(const jumpfit_joint *joint);

/* The shared jumps, owned by `joint`. Rows that no channel has count as skipped. Noise, outliers
 * and kinks belong to the channels, and are 0 or absent here. */
JUMPFIT_API const jumpfit_detection *jumpfit_joint_detection(const jumpfit_joint *joint);

/* One entry per jump and channel, jump after jump: given the jump, the probability that it hits the
 * channel. */
JUMPFIT_API const double *jumpfit_joint_channel_probabilities(const jumpfit_joint *joint);

/* Likewise its size there and the standard error, or NaN where the channel cannot tell. NULL unless
 * the joint comes from a fit. */
JUMPFIT_API const double *jumpfit_joint_sizes(const jumpfit_joint *joint);
JUMPFIT_API const double *jumpfit_joint_size_errors(const jumpfit_joint *joint);

/* The results for channel k, owned by `joint`; NULL if it took no part. Only a fit has splines. */
JUMPFIT_API const jumpfit_detection *jumpfit_joint_channel_detection(const jumpfit_joint *joint,
                                                                     size_t k);
JUMPFIT_API const jumpfit_spline *jumpfit_joint_channel_spline(const jumpfit_joint *joint,
                                                               size_t k);

/* As jumpfit_detection_export and jumpfit_detection_import, for all of it. */
JUMPFIT_API jumpfit_status jumpfit_joint_export(const jumpfit_joint *joint, double *values,
                                                size_t capacity, size_t *count);
JUMPFIT_API jumpfit_status jumpfit_joint_import(const double *values, size_t count,
                                                jumpfit_joint **joint);

#endif
