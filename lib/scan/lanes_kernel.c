#include "scan/lanes.h"

#include <math.h>
#include <string.h>

typedef double lane_reals __attribute__((vector_size(JF_LANES * sizeof(double))));
typedef uint64_t lane_bits __attribute__((vector_size(JF_LANES * sizeof(double))));

#define JF_REAL lane_reals
#include "scan/filter.h"

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };

JF_INLINE void run(const jf_sample *samples, size_t begin, size_t end, jf_lanes *lanes,
                   bool correlated) {
    jf_rates rates;
    jf_state stored;
    _Static_assert(sizeof rates == sizeof lanes->rates && sizeof stored == sizeof lanes->state,
                   "jf_lanes has one row per field");
    memcpy(&rates, lanes->rates, sizeof rates);
    memcpy(&stored, lanes->state, sizeof stored);
    jf_state state = stored;

    /* The product of the variances, as mantissa and exponent, replaces a logarithm per sample. */
    const lane_reals one = (lane_reals){0} + 1;
    lane_reals product = one;
    lane_bits exponent = {0};
    lane_bits signs = {0};
    lane_reals squares = {0};
    for (size_t i = begin; i < end; i++) {
        const jf_gain gain = jf_observe(&state, &rates, &samples[i], correlated);
        squares += gain.error * gain.error * gain.precision;
        const lane_bits bits = (lane_bits)(product * gain.variance);
        exponent += bits >> MANTISSA_BITS;
        signs |= bits;
        product = (lane_reals)((bits & (((uint64_t)1 << MANTISSA_BITS) - 1)) | (lane_bits)one);
        jf_advance(&state, &rates, &samples[i], correlated);
    }
    stored = state;
    memcpy(lanes->state, &stored, sizeof stored);
    for (int lane = 0; lane < JF_LANES; lane++) {
        const double doublings = (double)exponent[lane] - EXPONENT_BIAS * (double)(end - begin);
        /* Noise levels too far apart for double precision show as a negative variance. */
        lanes->log_det[lane] =
            signs[lane] >> 63 ? INFINITY : log(product[lane]) + M_LN2 * doublings;
        lanes->squares[lane] = squares[lane];
    }
}

void JF_KERNEL(jf_filter_lanes)(const jf_sample *samples, size_t begin, size_t end,
                                jf_lanes *lanes) {
    if (lanes->correlated)
        run(samples, begin, end, lanes, true);
    else
        run(samples, begin, end, lanes, false);
}
