/* A cycle of known period, learnt as the samples come and taken out before the bank sees them.
 *
 * The samples and each wave go through one filter for a slow trend, and recursive least squares on
 * the filter's errors gives the waves' coefficients. */
#ifndef JF_STREAM_SEASON_H
#define JF_STREAM_SEASON_H

#include "core/cycle.h"

enum { JF_SEASON_HARMONICS = 24, JF_SEASON_WAVES = 2 * JF_SEASON_HARMONICS, JF_PHASES = 96 };

/* A running mean of squared errors. */
typedef struct jf_spread {
    double variance, count;
} jf_spread;

/* Only numbers, so that it can be exported as an array. Covariances are in units of the noise's
 * variance, and x in periods. */
typedef struct jf_season_state {
    double samples, first_x, last_x;
    double has_jumped; /* 1 if the next sample is to free the level */
    double trend[2], trend_covariance[2][2];
    double wave_trends[JF_SEASON_WAVES][2]; /* what the filter takes for trend in each wave */
    double coefficients[JF_SEASON_WAVES], covariance[JF_SEASON_WAVES][JF_SEASON_WAVES];
    jf_spread spread, phases[JF_PHASES];
    double visit, loudness; /* the phases since the start, and what held on entering the last */
} jf_season_state;

typedef struct jf_season {
    jf_season_state state;
    jf_cycles cycles; /* one, which gains harmonics as the samples get denser */
} jf_season;

/* Completes a season that is all zero. */
void jf_start_season(jf_season *season, double period);

/* What was known of the cycle at a sample before it came. */
typedef struct jf_forecast {
    bool is_known;
    double cycle;
    double white; /* the variance of the sample less the cycle, in units of the noise's */
} jf_forecast;

/* `white` is 1 / the sample's weight, and `gap` the typical one, or 0 while there is none. */
jf_forecast jf_learn_season(jf_season *season, double x, double y, double white, double gap);

#endif
