/* What a search learns about a series, in the series' own order and scale. */
#ifndef JF_SCAN_FINDINGS_H
#define JF_SCAN_FINDINGS_H

#include "core/pool.h"
#include "core/spot.h"

#include <stdint.h>

typedef struct jf_jump {
    size_t gap;         /* between samples gap and gap + 1; always open */
    size_t first, last; /* the gaps that its 95% interval runs over */
    double probability;
    double location; /* in the caller's x */
    bool kinked;     /* the slope breaks here too */
} jf_jump;

typedef struct jf_kink {
    double location; /* in the caller's x, strictly inside the data */
    double probability;
} jf_kink;

/* Sample i has noise of variance level^2 / precision[i]. */
typedef struct jf_noise_model {
    double level;       /* in the series' scaled y; 0 only for constant data */
    double *precision;  /* the caller's weight over the local variance; 0 for an outlier */
    uint8_t *outlier;   /* 1 where the sample is reported as an outlier */
    double correlation; /* AR(1) coefficient between neighbours, in [0, 1); none across a tie */
    size_t harmonics;   /* of the period, if one is given; see core/season.h */
} jf_noise_model;

/* Starts as {0}; released with jf_pool_free(&findings.pool). */
typedef struct jf_findings {
    jf_pool pool;
    jf_jump *jumps; /* in order of x, in different gaps */
    size_t jump_count;
    jf_kink *kinks; /* in order of x; always modelled, reported only on request */
    size_t kink_count;
    jf_rough_spot *spots; /* in order of x */
    size_t spot_count;
    double *gap_probability; /* one per sample; the last is 0 */
    double any_probability;
    jf_noise_model noise;
} jf_findings;

#endif
