#include "scan/model/lanes.h"

#include <math.h>
#include <string.h>

#if defined(JF_ISA_AVX512)
enum { WIDTH = 8 };
#elif defined(JF_ISA_AVX2)
enum { WIDTH = 4 };
#else
enum { WIDTH = 2 };
#endif

typedef double reals __attribute__((vector_size(WIDTH * sizeof(double))));
typedef uint64_t words __attribute__((vector_size(WIDTH * sizeof(double))));

#define JF_REAL reals
#include "scan/model/filter.h"

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };

/* One vector of lanes. The product of the variances, kept as mantissa and exponent, replaces a
 * logarithm per sample. */
typedef struct filter {
    jf_rates rates;
    jf_state state;
    reals squares, product;
    words exponent;
} filter;

_Static_assert(sizeof(jf_rates) == JF_RATE_COUNT * sizeof(reals) &&
                   sizeof(jf_state) == JF_STATE_COUNT * sizeof(reals),
               "jf_lanes has one row per field");

static void load(const jf_lanes *lanes, int first, filter *f) {
    *f = (filter){.product = (reals){0} + 1};
    for (size_t k = 0; k < JF_RATE_COUNT; k++)
        memcpy((char *)&f->rates + k * sizeof(reals), &lanes->rates[k][first], sizeof(reals));
    for (size_t k = 0; k < JF_STATE_COUNT; k++)
        memcpy((char *)&f->state + k * sizeof(reals), &lanes->state[k][first], sizeof(reals));
}

static void store(const filter *f, size_t samples, int first, jf_lanes *lanes) {
    for (size_t k = 0; k < JF_STATE_COUNT; k++)
        memcpy(&lanes->state[k][first], (const char *)&f->state + k * sizeof(reals), sizeof(reals));
    for (int k = 0; k < WIDTH; k++) {
        const double doublings = (double)f->exponent[k] - EXPONENT_BIAS * (double)samples;
        /* Noise levels too far apart for double precision show as a negative variance. */
        const bool sound = f->product[k] > 0 && f->squares[k] >= 0;
        lanes->log_det[first + k] = sound ? log(f->product[k]) + M_LN2 * doublings : INFINITY;
        lanes->squares[first + k] = f->squares[k];
    }
}

JF_INLINE void step(filter *f, const jf_sample *sample, jf_form form) {
    const uint64_t exponent_mask = (uint64_t)0x7FF << MANTISSA_BITS;
    const jf_gain gain = jf_observe(&f->state, &f->rates, sample, form);
    f->squares += gain.error * gain.error * gain.precision;
    const words bits = (words)(f->product * gain.variance);
    /* A sign bit that gets in here stays in the exponent as a heavy penalty. */
    f->exponent += bits >> MANTISSA_BITS;
    f->product = (reals)((bits & ~exponent_mask) | (uint64_t)EXPONENT_BIAS << MANTISSA_BITS);
    jf_advance(&f->state, &f->rates, sample, form);
}

/* The step is one long chain of dependent operations. In the plain form there are registers to
 * spare for a second filter beside the first, which then costs little. */
JF_INLINE void run(const jf_sample *samples, size_t begin, size_t end, filter *filters, bool paired,
                   jf_form form) {
    filter first = filters[0];
    filter second = filters[paired];
    for (size_t i = begin; i < end; i++) {
        step(&first, &samples[i], form);
        if (paired)
            step(&second, &samples[i], form);
    }
    filters[paired] = second;
    filters[0] = first;
}

void JF_KERNEL(jf_filter_lanes)(const jf_sample *samples, size_t begin, size_t end,
                                jf_lanes *lanes) {
    const bool can_pair = 2 * WIDTH <= JF_LANES;
    const int together = can_pair && lanes->form == JF_PLAIN ? 2 : 1;
    for (int first = 0; first < JF_LANES; first += together * WIDTH) {
        filter filters[2];
        for (int k = 0; k < together; k++)
            load(lanes, first + k * WIDTH, &filters[k]);
        if (lanes->form == JF_CORRELATED)
            run(samples, begin, end, filters, false, JF_CORRELATED);
        else if (lanes->form == JF_CURVED)
            run(samples, begin, end, filters, false, JF_CURVED);
        else
            run(samples, begin, end, filters, can_pair, JF_PLAIN);
        for (int k = 0; k < together; k++)
            store(&filters[k], end - begin, first + k * WIDTH, lanes);
    }
}
