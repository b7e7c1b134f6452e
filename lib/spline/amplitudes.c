#include "spline/amplitudes.h"

/* A turn is sampled at this many points, which finds a sine's top to within 0.01%. */
enum { POINTS = JF_MAX_WAVES / 2 };

/* A harmonic under this share of the highest is part of the shape, or there by chance. */
#define LEAST_INNER 0.1

static double height(const double *coefficients, size_t k) {
    return hypot(coefficients[2 * k], coefficients[2 * k + 1]);
}

/* The search joins the day and the week in one cycle. The day then shows as a harmonic that is over
 * twice as high as the two before it. Returns the highest such, or 0. */
static unsigned inner_cycle(const jf_cycle *cycle, const double *coefficients) {
    unsigned inner = 0;
    double highest = 0;
    for (size_t k = 0; k < cycle->harmonic_count; k++)
        highest = jf_max(LEAST_INNER * height(coefficients, k), highest);
    for (size_t k = 0; !cycle->given && k < cycle->harmonic_count; k++) {
        bool stands_out = cycle->harmonics[k] > 1 && height(coefficients, k) > highest;
        for (size_t j = k; j-- > 0 && cycle->harmonics[j] + 2 >= cycle->harmonics[k];)
            stands_out &= height(coefficients, k) > 2 * height(coefficients, j);
        if (stands_out) {
            inner = cycle->harmonics[k];
            highest = height(coefficients, k);
        }
    }
    return inner;
}

static void add(const jf_cycle *cycle, const double *coefficients, jf_amplitudes *list) {
    double low = 0;
    double high = 0;
    const size_t points = POINTS * jf_min_size(cycle->harmonic_count, JF_TERMS);
    for (size_t k = 0; k < points; k++) {
        double value = 0;
        jf_cycle_add(cycle, coefficients, cycle->period * ((double)k / (double)points), 1, 0,
                     &value);
        low = jf_min(value, low);
        high = jf_max(value, high);
    }
    const double amplitude = high / 2 - low / 2;
    size_t k = list->count++;
    for (; k > 0 && list->amplitudes[k - 1] < amplitude; k--) {
        list->periods[k] = list->periods[k - 1];
        list->amplitudes[k] = list->amplitudes[k - 1];
    }
    list->periods[k] = cycle->period;
    list->amplitudes[k] = amplitude;
}

/* Adds the harmonics that are multiples of `inner`, or all the others. */
static void add_part(const jf_cycle *cycle, const double *coefficients, unsigned inner,
                     bool multiples, jf_amplitudes *list) {
    const unsigned divisor = multiples ? inner : 1;
    jf_cycle part = {.period = cycle->period / divisor};
    double own[JF_MAX_WAVES];
    for (size_t k = 0; k < cycle->harmonic_count; k++)
        if ((inner > 0 && cycle->harmonics[k] % inner == 0) == multiples) {
            own[2 * part.harmonic_count] = coefficients[2 * k];
            own[2 * part.harmonic_count + 1] = coefficients[2 * k + 1];
            part.harmonics[part.harmonic_count++] = (uint16_t)(cycle->harmonics[k] / divisor);
        }
    if (part.harmonic_count > 0 || cycle->given)
        add(&part, own, list);
}

void jf_measure_amplitudes(const jf_curve *curve, jf_amplitudes *list) {
    const double *coefficients = curve->wave_coefficients;
    list->count = 0;
    for (size_t c = 0; c < curve->cycles.count; c++) {
        const jf_cycle *cycle = &curve->cycles.each[c];
        const unsigned inner = inner_cycle(cycle, coefficients);
        add_part(cycle, coefficients, inner, false, list);
        if (inner > 0)
            add_part(cycle, coefficients, inner, true, list);
        coefficients += 2 * cycle->harmonic_count;
    }
}
