#include "core/moments.h"

#include "core/order.h"

#include <math.h>

/* A float keeps enough digits for the sums of one stretch. */
enum { LANES = 16, STRETCH = 256 * LANES };

typedef struct partial {
    float sum[LANES], squares[LANES], cubes[LANES], fourths[LANES], neighbours[LANES];
    float low[LANES], high[LANES];
} partial;

static inline void add(partial *restrict p, size_t lane, float value, float next) {
    const float square = value * value;
    p->sum[lane] += value;
    p->squares[lane] += square;
    p->cubes[lane] += square * value;
    p->fourths[lane] += square * square;
    p->neighbours[lane] += value * next;
    p->low[lane] = value < p->low[lane] ? value : p->low[lane];
    p->high[lane] = value > p->high[lane] ? value : p->high[lane];
}

jf_moments JF_KERNEL(jf_take_moments)(const float *values, size_t count) {
    jf_moments m = {.low = INFINITY, .high = -INFINITY};
    for (size_t i = 0; i < count;) {
        const size_t end = jf_min_size(i + STRETCH + 1, count);
        partial p = {.sum = {0}};
        for (size_t lane = 0; lane < LANES; lane++)
            p.low[lane] = p.high[lane] = values[i];
        for (; i + LANES < end; i += LANES)
#pragma GCC unroll 1
            for (size_t lane = 0; lane < LANES; lane++)
                add(&p, lane, values[i + lane], values[i + lane + 1]);
        for (size_t lane = 0; end == count && i < count; i++, lane++)
            add(&p, lane, values[i], i + 1 < count ? values[i + 1] : 0);
        for (size_t lane = 0; lane < LANES; lane++)
            m = (jf_moments){m.sum + p.sum[lane],
                             m.squares + p.squares[lane],
                             m.cubes + p.cubes[lane],
                             m.fourths + p.fourths[lane],
                             m.neighbours + p.neighbours[lane],
                             jf_min(p.low[lane], m.low),
                             jf_max(p.high[lane], m.high)};
    }
    return m;
}
