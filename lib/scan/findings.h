/* What a search learns about a series, in the series' own order and scale. */
#ifndef JF_SCAN_FINDINGS_H
#define JF_SCAN_FINDINGS_H

#include "core/decay.h"
#include "core/pool.h"

#include <stdint.h>

typedef struct jf_jump {
    size_t gap;         /* between samples gap and gap + 1; always open */
    size_t first, last; /* the gaps that its 95% interval runs over */
    double probability;
    double location; /* in the caller's x */
    double width;    /* likewise */
    size_t from, to; /* the samples on the way from one level to the other are [from, to) */
    bool kinked;     /* the slope breaks here too */
    bool given;
    size_t shared; /* among channels, the number of the jump that they share */
} jf_jump;

typedef struct jf_kink {
    double location; /* in the caller's x, strictly inside the data */
    double probability;
} jf_kink;

/* Where a fit wants its curve. */
typedef struct jf_fitted {
    jf_pool *pool;
    struct jf_curve *curve;
    double smoothing;
} jf_fitted;

/* Starts as {0}; released with jf_pool_free(&findings.pool). */
typedef struct jf_findings {
    jf_pool pool;
    jf_jump *jumps; /* in order of x, in different gaps */
    size_t jump_count;
    jf_decays decays;
    jf_kink *kinks; /* in order of x; always modelled, listed only on request */
    size_t kink_count;
    double *gap_probability; /* one per sample; the last is 0 */
    jf_pool *result;         /* if the caller sets it, those may be put there */
    bool gaps_in_result;     /* they are, and are also those of the caller's rows */
    double any_probability;
    double noise;      /* in the series' scaled y; 0 only for constant data */
    uint8_t *outlier;  /* 1 where the sample is reported as an outlier */
    uint8_t *idle;     /* 1 where it brings no news */
    jf_fitted *fitted; /* set by the caller to get the curve too */
} jf_findings;

#endif
