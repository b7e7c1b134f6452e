#include "analysis/joint.h"

#include "core/status.h"

/* "JFJ" and the version of the layout. */
#define JOINT_TAG 0x4A464A01

static void layout(jf_flat *flat, void *object) {
    jumpfit_joint *self = object;
    jf_flat_tag(flat, "joint", JOINT_TAG);
    jf_detection_layout(flat, &self->shared);
    jf_flat_count(flat, "channel count", &self->channel_count, JUMPFIT_MAX_CHANNELS);
    jf_flat_count(flat, "kind of joint", &self->fitted, 1);
    jf_flat_indices(flat, "channels that took part", &self->took_part, self->channel_count, 2);
    const size_t cells = self->shared.jump_count * self->channel_count;
    jf_flat_numbers(flat, "channel probabilities", &self->probabilities, cells,
                    JF_FLAT_PROBABILITY);
    jf_flat_numbers(flat, "sizes", &self->stored_sizes, cells * self->fitted, JF_FLAT_ANY);
    jf_flat_numbers(flat, "size errors", &self->stored_errors, cells * self->fitted, JF_FLAT_ANY);
    if (flat->reading && flat->status == JUMPFIT_OK) {
        self->channels = JF_NEW(flat->pool, jumpfit_spline, self->channel_count);
        flat->status = jf_pool_status(flat->pool);
    }
    for (size_t k = 0; k < self->channel_count && flat->status == JUMPFIT_OK; k++) {
        if (!self->took_part[k])
            continue;
        (self->fitted ? jf_spline_layout : jf_detection_layout)(flat, &self->channels[k]);
        jf_flat_require(flat, "row count",
                        self->channels[k].detection.row_count == self->shared.row_count);
    }
}

static jumpfit_status complete(jumpfit_joint *self) {
    JF_TRY(jf_flat_verify(layout, self));
    if (!self->fitted)
        return JUMPFIT_OK;
    const size_t cells = self->shared.jump_count * self->channel_count;
    self->sizes = JF_NEW(&self->shared.pool, double, cells);
    self->size_errors = JF_NEW(&self->shared.pool, double, cells);
    JF_TRY(jf_pool_status(&self->shared.pool));
    for (size_t cell = 0; cell < cells; cell++) {
        self->sizes[cell] = self->stored_errors[cell] < 0 ? NAN : self->stored_sizes[cell];
        self->size_errors[cell] = self->stored_errors[cell] < 0 ? NAN : self->stored_errors[cell];
    }
    for (size_t k = 0; k < self->channel_count; k++)
        if (self->took_part[k])
            JF_TRY(jf_spline_derive(&self->channels[k]));
    return JUMPFIT_OK;
}

static void free_channels(const jumpfit_joint *self) {
    for (size_t k = 0; self->channels && k < self->channel_count; k++)
        jf_pool_free(&self->channels[k].detection.pool);
}

jumpfit_status jf_joint_finish(jumpfit_joint *made, jumpfit_status status, jumpfit_joint **joint) {
    if (status == JUMPFIT_OK)
        status = complete(made);
    *joint = status == JUMPFIT_OK ? JF_NEW(&made->shared.pool, jumpfit_joint, 1) : NULL;
    if (*joint) {
        **joint = *made;
        return JUMPFIT_OK;
    }
    jumpfit_joint_free(made);
    return status == JUMPFIT_OK ? JF_OUT_OF_MEMORY : status;
}

void jumpfit_joint_free(jumpfit_joint *joint) {
    if (!joint)
        return;
    free_channels(joint);
    jf_pool_free(&joint->shared.pool);
}

jumpfit_status jumpfit_joint_export(const jumpfit_joint *joint, double *values, size_t capacity,
                                    size_t *count) {
    JF_REQUIRE(joint);
    return jf_flat_export(layout, joint, values, capacity, count);
}

jumpfit_status jumpfit_joint_import(const double *values, size_t count, jumpfit_joint **joint) {
    JF_REQUIRE(joint);
    jumpfit_joint made = {0};
    jumpfit_status status = jf_flat_import(layout, values, count, &made.shared.pool, &made);
    JF_TRY(jf_joint_finish(&made, status, joint));
    for (size_t k = 0; made.fitted && status == JUMPFIT_OK && k < made.channel_count; k++)
        status = made.took_part[k] ? jf_spline_check_import(&made.channels[k]) : JUMPFIT_OK;
    if (status != JUMPFIT_OK) {
        jumpfit_joint_free(*joint);
        *joint = NULL;
    }
    return status;
}

size_t jumpfit_joint_channel_count(const jumpfit_joint *joint) {
    return joint ? joint->channel_count : 0;
}

const jumpfit_detection *jumpfit_joint_detection(const jumpfit_joint *joint) {
    return joint ? &joint->shared : NULL;
}

const double *jumpfit_joint_channel_probabilities(const jumpfit_joint *joint) {
    return joint ? joint->probabilities : NULL;
}

const double *jumpfit_joint_sizes(const jumpfit_joint *joint) {
    return joint ? joint->sizes : NULL;
}

const double *jumpfit_joint_size_errors(const jumpfit_joint *joint) {
    return joint ? joint->size_errors : NULL;
}

const jumpfit_detection *jumpfit_joint_channel_detection(const jumpfit_joint *joint, size_t k) {
    return joint && k < joint->channel_count && joint->took_part[k] ? &joint->channels[k].detection
                                                                    : NULL;
}

const jumpfit_spline *jumpfit_joint_channel_spline(const jumpfit_joint *joint, size_t k) {
    return jumpfit_joint_channel_detection(joint, k) && joint->fitted ? &joint->channels[k] : NULL;
}
