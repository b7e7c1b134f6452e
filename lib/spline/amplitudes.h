/* A curve's cycles as the caller reads them. */
#ifndef JF_SPLINE_AMPLITUDES_H
#define JF_SPLINE_AMPLITUDES_H

#include "spline/curve.h"

/* Strongest first. A found cycle may count as two. */
typedef struct jf_amplitudes {
    size_t count;
    double periods[2 * JF_MAX_CYCLES], amplitudes[2 * JF_MAX_CYCLES];
} jf_amplitudes;

void jf_measure_amplitudes(const jf_curve *curve, jf_amplitudes *list);

#endif
