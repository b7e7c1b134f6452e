/* The trend and the noise of a model, as a few parameters and as the filter's coefficients. */
#ifndef JF_MODEL_DYNAMICS_H
#define JF_MODEL_DYNAMICS_H

#include "model/rates.h"

#include <math.h>
#include <stdbool.h>

typedef enum jf_trend {
    JF_FLAT,
    JF_BENDING, /* the slope walks; a straight line is its limit */
    JF_CURVING  /* the curvature walks */
} jf_trend;

/* What is added to white noise. All of it is correlated by distance in x. */
typedef enum jf_colour {
    JF_WHITE,
    JF_FADING,  /* one exponential correlation; a random walk is its limit */
    JF_FLICKER, /* three, a decade or more apart */
    JF_RINGING  /* a damped oscillator behind a lag, which is also what a low-pass filter leaves */
} jf_colour;

/* The numbers are common logarithms, with lengths in typical gaps. */
typedef struct jf_dynamics {
    jf_trend trend;
    jf_colour colour;
    double roughness; /* the trend averages over about jf_reach(roughness) samples */
    double strength;  /* what the coloured noise adds over one gap, in white variances */
    double memory;    /* its (shortest) correlation length, or the oscillator's period / 2 pi */
    double shape;     /* the ratio of successive flicker variances, or the damping ratio */
    double stretch;   /* how much more than a decade apart the flicker's parts lie */
} jf_dynamics;

/* The roughness falls by this when the trend averages over ten times as many samples. */
enum { JF_PER_DECADE = 4 };

static inline double jf_reach(double roughness) { return exp(-M_LN10 * roughness / JF_PER_DECADE); }
static inline double jf_roughness(double reach) { return -JF_PER_DECADE * log10(reach); }

/* How many states the trend and the noise need. */
typedef struct jf_form {
    int trend, noise;
    bool spins; /* the noise's states mix */
} jf_form;

enum { JF_MAX_STATES = 5 };

/* Runs call(trend, noise, apart) with the form as constants, so that each form pays for what it
 * has. */
#define JF_WITH_FORM(form, call)                                                                   \
    ((form).noise == 3   ? ((form).spins ? call(2, 3, false) : call(2, 3, true))                   \
     : (form).noise == 1 ? ((form).trend == 3 ? call(3, 1, true) : call(2, 1, true))               \
                         : ((form).trend == 3 ? call(3, 0, true) : call(2, 0, true)))

static inline jf_form jf_form_of(const jf_dynamics *dynamics) {
    static const int states[] = {[JF_FADING] = 1, [JF_FLICKER] = 3, [JF_RINGING] = 3};
    return (jf_form){dynamics->trend == JF_CURVING ? 3 : 2, states[dynamics->colour],
                     dynamics->colour == JF_RINGING};
}

jf_rates jf_rates_of(const jf_dynamics *dynamics);

/* The variance of the noise within `length` gaps. */
double jf_noise_variance(const jf_rates *rates, double length);

#endif
