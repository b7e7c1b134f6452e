#include "core/random.h"

#include <math.h>

uint64_t jf_random_bits(jf_random *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

jf_random jf_random_stream(uint64_t seed, uint64_t stream) {
    jf_random mixer = {seed};
    mixer.state = jf_random_bits(&mixer) ^ stream;
    return (jf_random){jf_random_bits(&mixer)};
}

double jf_random_uniform(jf_random *random, double low, double high) {
    return low + (high - low) * ((double)(jf_random_bits(random) >> 11) * 0x1p-53);
}

/* Box-Muller. */
double jf_random_normal(jf_random *random) {
    const double radius = sqrt(-2 * log(1 - jf_random_uniform(random, 0, 1)));
    return radius * cos(jf_random_uniform(random, 0, 2 * M_PI));
}

size_t jf_random_index(jf_random *random, size_t count) { return jf_random_bits(random) % count; }
