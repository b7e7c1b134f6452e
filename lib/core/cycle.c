#include "core/cycle.h"

#include <math.h>

/* A point of the complex plane. */
typedef struct phasor {
    double cosine, sine;
} phasor;

static inline phasor times(phasor a, phasor b) {
    return (phasor){a.cosine * b.cosine - a.sine * b.sine, a.sine * b.cosine + a.cosine * b.sine};
}

/* Taylor's series at an eighth of the angle, squared three times. It takes a quarter of the time of
 * the C library's, which does not know that the angle is a share of a turn. */
static inline phasor fundamental(const jf_cycle *cycle, double t) {
    const double turns = t / cycle->period;
    const double share =
        fabs(turns) < 0x1p52 ? turns - (double)(int64_t)(turns + copysign(0.5, turns)) : turns * 0;
    const double a = M_PI_4 * share;
    const double s = a * a;
    phasor wave = {
        1 - s * (1.0 / 2 - s * (1.0 / 24 -
                                s * (1.0 / 720 - s * (1.0 / 40320 - s * (1.0 / 3628800 -
                                                                         s * (1.0 / 479001600)))))),
        a * (1 - s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s * (1.0 / 362880 -
                                                                        s * (1.0 / 39916800))))))};
    for (int k = 0; k < 3; k++)
        wave = times(wave, wave);
    return wave;
}

/* From the cycle's harmonic before entry k to that of entry k, by repeated squaring. */
static inline phasor advance(const jf_cycle *cycle, size_t k, phasor wave, phasor step) {
    unsigned power = cycle->harmonics[k] - (k > 0 ? cycle->harmonics[k - 1] : 0U);
    for (; power > 1; power /= 2) {
        if (power % 2)
            wave = times(wave, step);
        step = times(step, step);
    }
    return times(wave, step);
}

size_t jf_wave_count(const jf_cycles *cycles) {
    size_t count = 0;
    for (size_t c = 0; c < cycles->count; c++)
        count += 2 * cycles->each[c].harmonic_count;
    return count;
}

size_t jf_waves_at(const jf_cycles *cycles, double x, double *waves) {
    const double t = x - cycles->origin;
    size_t count = 0;
    for (size_t c = 0; c < cycles->count; c++) {
        const jf_cycle *cycle = &cycles->each[c];
        const phasor step = fundamental(cycle, t);
        phasor wave = {1 + cycle->growth * t, 0};
        for (size_t k = 0; k < cycle->harmonic_count; k++) {
            wave = advance(cycle, k, wave, step);
            waves[count++] = wave.cosine;
            waves[count++] = wave.sine;
        }
    }
    return count;
}

void jf_cycle_add(const jf_cycle *cycle, const double *coefficients, double t, double unit,
                  int order, double *sums) {
    const phasor step = fundamental(cycle, t);
    const double rate = 2 * M_PI * (unit / cycle->period);
    phasor wave = {1, 0};
    double steady[4] = {0}; /* without the growth */
    for (size_t k = 0; k < cycle->harmonic_count; k++) {
        wave = advance(cycle, k, wave, step);
        const phasor term = times(wave, (phasor){coefficients[2 * k], -coefficients[2 * k + 1]});
        steady[0] += term.cosine;
        if (order > 0) {
            const double speed = rate * cycle->harmonics[k];
            steady[1] -= term.sine * speed;
            steady[2] -= term.cosine * speed * speed;
            steady[3] += term.sine * speed * speed * speed;
        }
    }
    /* (a f)^(n) = a f^(n) + n a' f^(n-1) for a linear a. */
    for (int n = 0; n <= order; n++)
        sums[n] += (1 + cycle->growth * t) * steady[n] +
                   (n > 0 ? n * cycle->growth * unit * steady[n - 1] : 0);
}

double jf_cycles_at(const jf_cycles *cycles, const double *coefficients, double x, int derivative) {
    double sums[4] = {0};
    for (size_t c = 0; c < cycles->count; c++) {
        jf_cycle_add(&cycles->each[c], coefficients, x - cycles->origin, 1, derivative, sums);
        coefficients += 2 * cycles->each[c].harmonic_count;
    }
    return sums[derivative];
}
