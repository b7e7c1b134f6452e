/* The network's inputs: eight bounded numbers per gap that do not depend on the units. */
#ifndef JF_NETWORK_FEATURES_H
#define JF_NETWORK_FEATURES_H

#include "network/profile.h"

enum { JF_FEATURES = 8 };

/* What the features need to know about the whole profile. */
typedef struct jf_feature_scale {
    size_t top_gap; /* of the largest difference of y */
    double top;     /* its magnitude, capped at a few times the next */
    double next;    /* the largest magnitude in any other gap */
    double y_unit;  /* about the noise; signed so that the largest difference rises */
} jf_feature_scale;

/* The profile needs at least 3 points. */
jf_feature_scale jf_feature_scale_of(const jf_profile *profile);

/* How many times the largest difference exceeds every other, once the slope around it is taken out.
 */
double jf_top_lead(const jf_profile *profile, const jf_feature_scale *scale);

/* Fills features[count][JF_FEATURES] for the gaps from `first` on. */
void jf_fill_features(const jf_profile *profile, const jf_feature_scale *scale, size_t first,
                      size_t count, float *features);

#endif
