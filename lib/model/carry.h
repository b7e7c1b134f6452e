/* How the coloured noise is carried over a gap, for one model or, as filter.h says, a vector. */
#ifndef JF_MODEL_CARRY_H
#define JF_MODEL_CARRY_H

#include "model/rates.h"

#include <math.h>
#include <stdbool.h>

#ifndef JF_REAL
#define JF_REAL double
#define JF_RATES jf_rates
#endif

#define JF_INLINE static inline __attribute__((always_inline))
#define JF_EACH(k, count) _Pragma("GCC unroll 5") for (int k = 0; k < (count); k++) /* NOLINT */

/* What the noise states keep over a gap. It is computed again only when the gap changes. */
typedef struct jf_carry {
    JF_REAL kept[3][3];
    double step;
    bool apart; /* no state spins, so only the diagonal is kept */
} jf_carry;

/* exp(A step) by Pade approximants, which vectorise and can only shrink the state. For three states
 * that is 2 (I - A t / 2)^-1 - I over a short step t, squared until it spans the gap. */
JF_INLINE void jf_carry_over(const JF_RATES *rates, double step, int noise, jf_carry *carry) {
    carry->step = step;
    if (noise == 1) {
        const JF_REAL u = rates->fade[2] * step;
        carry->kept[2][2] = 1 / (1 + u * (1 + u * (0.5 + u * (1.0 / 6))));
        return;
    }
    int squarings = 0;
    while (step > 0.3) {
        step /= 2;
        squarings++;
    }
    JF_REAL d[3];
    JF_EACH(k, 3) d[k] = 1 + rates->fade[k] * (step / 2);
    if (carry->apart) {
        JF_EACH(k, 3) carry->kept[k][k] = 2 / d[k] - 1;
        for (int round = 0; round < squarings; round++)
            JF_EACH(k, 3) carry->kept[k][k] *= carry->kept[k][k];
        return;
    }
    const JF_REAL a = rates->spin[0] * (step / 2);
    const JF_REAL b = rates->spin[1] * (step / 2);
    const JF_REAL adjugate[3][3] = {{d[1] * d[2] + b * b, a * d[2], a * b},
                                    {-a * d[2], d[0] * d[2], d[0] * b},
                                    {a * b, -d[0] * b, d[0] * d[1] + a * a}};
    const JF_REAL twice = 2 / (d[0] * adjugate[0][0] + a * adjugate[0][1]);
    JF_EACH(i, 3) JF_EACH(j, 3) carry->kept[i][j] = twice * adjugate[i][j] - (double)(i == j);
    for (int k = 0; k < squarings; k++) {
        const jf_carry half = *carry;
        JF_EACH(i, 3)
        JF_EACH(j, 3)
        carry->kept[i][j] = half.kept[i][0] * half.kept[0][j] + half.kept[i][1] * half.kept[1][j] +
                            half.kept[i][2] * half.kept[2][j];
    }
}

#endif
