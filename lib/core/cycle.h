/* Cycles, each a sum of harmonics of its period.
 *
 * A wave is (1 + growth t) times the cosine or the sine of 2 pi harmonic t / period, where
 * t = x - origin. Waves are numbered by cycle, then by harmonic, the cosine before the sine. */
#ifndef JF_CORE_CYCLE_H
#define JF_CORE_CYCLE_H

#include <jumpfit/options.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { JF_MAX_CYCLES = JUMPFIT_MAX_PERIODS, JF_MAX_WAVES = 512 /* of all cycles together */ };

typedef struct jf_cycle {
    double period;
    double growth; /* per unit of x */
    bool given;    /* by the caller, rather than found */
    size_t harmonic_count;
    uint16_t harmonics[JF_MAX_WAVES / 2]; /* rising, from 1 up */
} jf_cycle;

/* All zero means none. */
typedef struct jf_cycles {
    double origin;
    size_t count;
    jf_cycle each[JF_MAX_CYCLES];
} jf_cycles;

/* A wave needs two gaps, less rounding error. */
#define JF_NYQUIST 1.999

/* Whether two periods drift apart by under half a turn over a span. */
static inline bool jf_run_alike(double a, double b, double span) {
    return fabs(span / a - span / b) < 0.5;
}

size_t jf_wave_count(const jf_cycles *cycles);

/* Writes every wave at x, and returns their number. */
size_t jf_waves_at(const jf_cycles *cycles, double x, double *waves);

/* The sum of the waves times their coefficients, or its derivative of order 1 to 3. */
double jf_cycles_at(const jf_cycles *cycles, const double *coefficients, double x, int derivative);

/* Adds one cycle's share of that sum, and of its derivatives up to `order`, to sums[0 .. order].
 * The coefficients start at this cycle's first wave, and derivatives are per `unit` of x. */
void jf_cycle_add(const jf_cycle *cycle, const double *coefficients, double t, double unit,
                  int order, double *sums);

#endif
