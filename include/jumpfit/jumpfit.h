/* libjumpfit: find the jumps in noisy samples and fit the curve between them.
 *
 *     samples -> jumpfit_series -> jumpfit_detect -> jumpfit_detection
 *                               -> jumpfit_fit    -> jumpfit_spline, with its detection -> values
 *
 * Rules for the whole interface:
 * - A call that can fail returns a status, and jumpfit_error_message() names the cause.
 * - A call that makes a handle stores it in its last argument, or NULL on failure. The caller
 *   releases it with the matching *_free, which accepts NULL.
 * - Input arrays are only read during the call. Arrays returned by an accessor belong to the
 *   handle and live as long as it does. Given a NULL handle, accessors return 0, NaN or NULL.
 * - An option that a call cannot honour is refused, not ignored.
 * - Every handle but the options and a stream is immutable and may be shared between threads.
 * - The library never prints, aborts or changes process-wide state. */
#ifndef JUMPFIT_H
#define JUMPFIT_H

#include <jumpfit/batch.h>
#include <jumpfit/detection.h>
#include <jumpfit/expansion.h>
#include <jumpfit/forecaster.h>
#include <jumpfit/joint.h>
#include <jumpfit/model.h>
#include <jumpfit/options.h>
#include <jumpfit/regressor.h>
#include <jumpfit/series.h>
#include <jumpfit/spline.h>
#include <jumpfit/status.h>
#include <jumpfit/stream.h>
#include <jumpfit/training.h>
#include <jumpfit/version.h>

#endif
