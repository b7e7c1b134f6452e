#include "scan/interval.h"

#define COVERAGE 0.95

void jf_credible_interval(const double *probability, size_t begin, size_t end, jf_jump *jump) {
    double total = 0;
    for (size_t gap = begin; gap < end; gap++)
        total += probability[gap];
    const double wanted = COVERAGE * total;
    jump->first = begin;
    jump->last = end - 1;
    jump->probability = total;
    /* For each start, the shortest run that reaches the jump and holds enough. */
    double held = 0;
    size_t stop = begin;
    for (size_t first = begin; first <= jump->gap; first++) {
        while (stop < end && (stop <= jump->gap || held < wanted))
            held += probability[stop++];
        if (held < wanted)
            break;
        const size_t shortest = jump->last + 1 - jump->first;
        if (stop - first < shortest || (stop - first == shortest && held > jump->probability)) {
            jump->first = first;
            jump->last = stop - 1;
            jump->probability = held;
        }
        held -= probability[first];
    }
}
