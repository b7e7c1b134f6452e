/* A small seeded generator (SplitMix64) that gives the same stream everywhere. */
#ifndef JF_CORE_RANDOM_H
#define JF_CORE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct jf_random {
    uint64_t state;
} jf_random;

/* Streams of one seed are independent, so parallel work can take one per item. */
jf_random jf_random_stream(uint64_t seed, uint64_t stream);

uint64_t jf_random_bits(jf_random *random);
double jf_random_uniform(jf_random *random, double low, double high);
double jf_random_normal(jf_random *random);

/* Uniform on 0 .. count - 1. */
size_t jf_random_index(jf_random *random, size_t count);

#endif
