/* The filter's coefficients. */
#ifndef JF_MODEL_RATES_H
#define JF_MODEL_RATES_H

/* The noise is white plus the last of three states z, or their sum. They follow dz/dx = A z, where
 * A has -fade on its diagonal, spin above it and -spin below. That covers sums of exponentials and
 * any all-pole filter of third order, and keeps the stationary covariance diagonal. Variances are
 * in units of what is new in one sample. */
#define JF_RATE_FIELDS(real)                                                                       \
    real white;                                                                                    \
    real variance[3], fade[3], spin[2];                                                            \
    real all_seen;         /* 1 for the sum, 0 for the last state */                               \
    real sloped;           /* 0 for a flat trend */                                                \
    real bending, curving; /* variances per gap of the slope and of the curvature */               \
    real first_curvature;  /* its variance */                                                      \
    real spare;            /* what white noise gains where the coloured noise is absent */

typedef struct jf_rates {
    JF_RATE_FIELDS(double)
} jf_rates;

#endif
