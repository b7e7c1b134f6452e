#include "core/resolution.h"

#include "core/order.h"
#include "core/tuning.h"

#include <math.h>

static double second_difference(const double *y, size_t i) {
    return fabs((y[i + 1] - y[i]) - (y[i] - y[i - 1]));
}

/* Rounding leaves treads that are exactly level, and a sawtooth does not. */
static bool follows_a_slope(const double *y, size_t i, double quantum, double dust) {
    const double tread = i > 1 ? fabs(y[i - 1] - y[i - 2]) : 0;
    return tread > dust && tread < quantum / 2;
}

/* Counts the single quanta that continue the direction of the one before, and those among them
 * that also keep its interval. */
static void count_steps(const double *y, size_t count, double quantum, double dust, double *onward,
                        double *even) {
    double direction = 0;
    double last = 0;
    double interval = 0;
    for (size_t i = 1; i < count; i++) {
        const double step = (y[i] - y[i - 1]) / quantum;
        if (fabs(fabs(step) - 1) > JF_GRID_TOLERANCE || follows_a_slope(y, i, quantum, dust))
            continue;
        const double since = direction == 0 ? 0 : (double)i - last;
        if (step * direction > 0) {
            ++*onward;
            *even += interval > 0 &&
                     fabs(since - interval) <= 1 + JF_UNEVEN_STEP * jf_max(since, interval);
        }
        direction = step;
        last = (double)i;
        interval = since;
    }
}

/* In several running minima, which do not wait for each other. */
static double least_change(const double *y, size_t count, double dust) {
    enum { WAYS = 4 };
    double least[WAYS] = {INFINITY, INFINITY, INFINITY, INFINITY};
    size_t i = 1;
    for (; i + WAYS < count; i += WAYS)
#pragma GCC unroll 1
        for (size_t k = 0; k < WAYS; k++) {
            const double change = second_difference(y, i + k);
            least[k] = jf_min(change > dust ? change : INFINITY, least[k]);
        }
    for (; i + 1 < count; i++)
        if (second_difference(y, i) > dust)
            least[0] = jf_min(second_difference(y, i), least[0]);
    return jf_min(jf_min(least[0], least[1]), jf_min(least[2], least[3]));
}

jf_resolution jf_measure_resolution(const double *y, size_t count, double dust) {
    const double quantum = least_change(y, count, dust);
    double changes = 0;
    double on_grid = 0;
    double crowded = 0;
    for (size_t i = 1; i + 1 < count && changes - on_grid <= (1 - JF_ON_GRID) * (double)count;
         i++) {
        const double steps = jf_min(second_difference(y, i) / quantum, 1e9);
        if (steps < 0.5)
            continue;
        changes++;
        on_grid += fabs(steps - (double)(long)(steps + 0.5)) <= JF_GRID_TOLERANCE;
        crowded += i > 2 && second_difference(y, i - 2) > dust;
    }
    if (changes == 0 || on_grid < JF_ON_GRID * changes)
        return (jf_resolution){0};
    double onward = 0;
    double even = 0;
    count_steps(y, count, quantum, dust, &onward, &even);
    const bool climbs =
        onward >= JF_FREQUENT_STEPS || even >= jf_max(JF_FEWEST_EVEN_STEPS, JF_EVEN_STEPS * onward);
    return (jf_resolution){climbs || crowded >= jf_max(JF_FLICKERING * changes, 2) ? quantum : 0,
                           climbs};
}
