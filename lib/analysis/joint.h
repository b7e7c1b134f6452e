/* A finished joint search. */
#ifndef JF_ANALYSIS_JOINT_H
#define JF_ANALYSIS_JOINT_H

#include "analysis/spline.h"

#include <jumpfit/joint.h>

struct jumpfit_joint {
    jumpfit_detection shared; /* its pool holds all that the channels' own pools do not */
    size_t channel_count;
    size_t fitted; /* 1 or 0 */
    size_t *took_part;
    jumpfit_spline *channels; /* without a fit, only their detections are filled */

    /* Per jump and channel. */
    double *probabilities;
    double *stored_sizes, *stored_errors; /* an error of -1 means that the channel cannot tell */
    double *sizes, *size_errors;          /* with NaN there; derived, so not exported */
};

/* Moves `made` into a new handle if `status` is success, and releases it otherwise. */
jumpfit_status jf_joint_finish(jumpfit_joint *made, jumpfit_status status, jumpfit_joint **joint);

#endif
