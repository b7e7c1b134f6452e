/* Many series in one call, on threads that are made and joined inside it. */
#ifndef JUMPFIT_BATCH_H
#define JUMPFIT_BATCH_H

#include <jumpfit/spline.h>

/* One outcome per series. Immutable; may be shared between threads. */
typedef struct jumpfit_batch jumpfit_batch;

/* Series k is x[k], y[k] and weights[k], of lengths[k] rows, as for jumpfit_series_create; `x` and
 * `weights`, or any of their entries, may be NULL. A bad series gets its own status and spoils no
 * other, while conflicting options fail the whole call. Results do not depend on the number of
 * threads. Progress is the share of finished series; cancelling discards them all. */
JUMPFIT_API jumpfit_status jumpfit_detect_many(const double *const *x, const double *const *y,
                                               const double *const *weights, const size_t *lengths,
                                               size_t count, const jumpfit_options *options,
                                               jumpfit_batch **batch);
JUMPFIT_API jumpfit_status jumpfit_fit_many(const double *const *x, const double *const *y,
                                            const double *const *weights, const size_t *lengths,
                                            size_t count, const jumpfit_options *options,
                                            jumpfit_batch **batch);

JUMPFIT_API void jumpfit_batch_free(jumpfit_batch *batch);

JUMPFIT_API size_t jumpfit_batch_count(const jumpfit_batch *batch);

/* How series k ended, and the cause if it failed ("" otherwise). */
JUMPFIT_API jumpfit_status jumpfit_batch_status(const jumpfit_batch *batch, size_t k);
JUMPFIT_API const char *jumpfit_batch_message(const jumpfit_batch *batch, size_t k);

/* The results for series k, owned by the batch; NULL if it failed. Only a fit has splines. */
JUMPFIT_API const jumpfit_detection *jumpfit_batch_detection(const jumpfit_batch *batch, size_t k);
JUMPFIT_API const jumpfit_spline *jumpfit_batch_spline(const jumpfit_batch *batch, size_t k);

#endif
