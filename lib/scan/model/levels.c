#include "scan/model/levels.h"

#include <math.h>

static int best_level(const jf_levels *levels) {
    int best = 0;
    for (int level = 1; level < levels->count; level++)
        best = levels->score[level] > levels->score[best] ? level : best;
    return best;
}

void jf_levels_switch(jf_levels *levels, double near_price, double far_price, uint8_t *came_from) {
    const int best = best_level(levels);
    const double top = levels->score[best];
    double below = -INFINITY;
    for (int level = 0; level < levels->count; level++) {
        const double own = levels->score[level];
        const double above = level + 1 < levels->count ? levels->score[level + 1] : -INFINITY;
        const double near = (above > below ? above : below) - near_price;
        int from = near > top - far_price ? level + (above > below ? 1 : -1) : best;
        double score = near > top - far_price ? near : top - far_price;
        from = own >= score ? level : from;
        score = own >= score ? own : score;
        came_from[level] = (uint8_t)from;
        levels->score[level] = score - top;
        below = own;
    }
}

void jf_levels_trace(const jf_levels *levels, const uint8_t *came_from, size_t cells,
                     uint8_t *path) {
    uint8_t level = (uint8_t)best_level(levels);
    for (size_t cell = cells; cell-- > 0;) {
        path[cell] = level;
        level = came_from[cell * (size_t)levels->count + level];
    }
}
