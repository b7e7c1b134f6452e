#include "joint/tally.h"

#include "core/order.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { BLOCK = JF_TALLY_BLOCK, MANTISSA_BITS = 23, EXPONENT_BIAS = 127 };

/* So many factors, each under 2^CAP, have a product that a float holds. */
enum { FACTORS = 4, CAP = 30 };

#define EACH_GAP(g) _Pragma("GCC unroll 1") for (int g = 0; g < BLOCK; g++) /* NOLINT */

/* A kind's factor is its mantissa times 2 to its exponent and to the excess of its size. */
typedef struct products {
    float mantissas[JF_MOST_KINDS][BLOCK];
    int32_t exponents[JF_MOST_KINDS][BLOCK];
    float excesses[JF_HIT_SIZES][BLOCK];
} products;

static inline float float_of(int32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline int32_t bits_of(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* For |x| <= CAP, to within 4e-6: 2 to the nearest whole number, times a Taylor series. */
static inline float power_of_two(float x) {
    const int32_t biased = (int32_t)(x + (EXPONENT_BIAS + 0.5F));
    const float u = (x - (float)(biased - EXPONENT_BIAS)) * (float)M_LN2;
    return float_of(biased << MANTISSA_BITS) *
           (1 + u * (1 + u * (0.5F + u * (1.0F / 6 + u * (1.0F / 24 + u * (1.0F / 120))))));
}

/* Sets B - 1. Past the cap, 1 - p + p B is as good as p B, so the rest of B is a plain factor. */
static inline void weigh_size(const float *restrict votes, const float *restrict infos,
                              float variance, float *restrict gains, float *restrict excesses) {
    EACH_GAP(g) {
        const float left = 1 / (1 + infos[g] * variance);
        const float exponent = votes[g] * votes[g] * (1 - left) * (float)(M_LOG2E / 2);
        const float capped = exponent < CAP ? exponent : CAP;
        excesses[g] += exponent - capped;
        gains[g] = sqrtf(left) * power_of_two(capped) - 1;
    }
}

static inline void multiply(const jf_ballots *ballots, const jf_kinds *kinds, size_t channel,
                            size_t first, products *self) {
    float gains[JF_HIT_SIZES][FACTORS][BLOCK];
    for (size_t k = 0; k < FACTORS; k++)
        for (int j = 0; j < JF_HIT_SIZES; j++) {
            const size_t at = (channel + k) * ballots->stride + first;
            if (channel + k < ballots->count)
                weigh_size(ballots->votes + at, ballots->infos + at, (float)kinds->variances[j],
                           gains[j][k], self->excesses[j]);
            else
                EACH_GAP(g) gains[j][k][g] = 0;
        }
    for (int h = 0; h < kinds->count; h++) {
        const float share = (float)kinds->each[h].share;
        const int size = kinds->each[h].size;
        EACH_GAP(g) {
            float product = self->mantissas[h][g];
            for (int k = 0; k < FACTORS; k++)
                product *= 1 + share * gains[size][k][g];
            const int32_t exponent = (bits_of(product) >> MANTISSA_BITS) - EXPONENT_BIAS;
            self->exponents[h][g] += exponent;
            self->mantissas[h][g] = float_of(bits_of(product) - exponent * (1 << MANTISSA_BITS));
        }
    }
}

static inline void add_up(const jf_kinds *kinds, const products *self, size_t count, double *logs) {
    float powers[JF_MOST_KINDS][BLOCK];
    float tops[BLOCK];
    float sums[BLOCK] = {0};
    EACH_GAP(g) tops[g] = -INFINITY;
    for (int h = 0; h < kinds->count; h++)
        EACH_GAP(g) {
            powers[h][g] = (float)self->exponents[h][g] + self->excesses[kinds->each[h].size][g];
            tops[g] = powers[h][g] > tops[g] ? powers[h][g] : tops[g];
        }
    for (int h = 0; h < kinds->count; h++)
        EACH_GAP(g) {
            const float below = powers[h][g] - tops[g];
            sums[g] += (float)kinds->each[h].rate * self->mantissas[h][g] *
                       power_of_two(below > -CAP ? below : -CAP);
        }
    for (size_t g = 0; g < count; g++)
        logs[g] = M_LN2 * tops[g] + logf(sums[g]);
}

void JF_KERNEL(jf_tally)(const jf_ballots *ballots, const jf_kinds *kinds, size_t begin, size_t end,
                         double *logs) {
    for (size_t first = begin; first < end; first += BLOCK) {
        products self;
        memset(self.excesses, 0, sizeof self.excesses);
        for (int h = 0; h < kinds->count; h++)
            EACH_GAP(g) {
                self.mantissas[h][g] = 1;
                self.exponents[h][g] = 0;
            }
        for (size_t channel = 0; channel < ballots->count; channel += FACTORS)
            multiply(ballots, kinds, channel, first, &self);
        add_up(kinds, &self, jf_min_size(BLOCK, end - first), logs + first);
    }
}
