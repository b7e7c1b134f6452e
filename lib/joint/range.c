#include "joint/range.h"

#include <stdlib.h>

/* A jump that has reached an end of its range gets this many times as much room on each side. */
enum { GROWTH = 4 };

size_t jf_likeliest_gap(const jf_team *team, const jf_shared_jump *jump) {
    size_t best = jump->first;
    for (size_t gap = jump->first; gap <= jump->last; gap++)
        best = team->odds[gap] > team->odds[best] ? gap : best;
    return best;
}

double jf_sum_odds(const jf_team *team, const jf_shared_jump *jump) {
    const double top = team->odds[jf_likeliest_gap(team, jump)];
    double sum = 0;
    for (size_t gap = jump->first; gap <= jump->last; gap++)
        sum += exp(team->odds[gap] - top);
    return top > -INFINITY ? top + log(sum) : top;
}

size_t jf_median_gap(const jf_team *team, const jf_shared_jump *jump) {
    const double total = jf_sum_odds(team, jump);
    double through = 0;
    for (size_t gap = jump->first; gap <= jump->last; gap++) {
        through += exp(team->odds[gap] - total);
        if (through >= 0.5)
            return gap;
    }
    return jump->gap;
}

static double closeness(const jf_team *team, const jf_shared_jump *jump, size_t gap, double total) {
    double sum = JF_EXACT_GAP * exp(team->odds[gap] - total);
    for (size_t other = jf_max_size(gap - jf_min_size(gap, JF_CLOSE_GAPS), jump->first);
         other <= jf_min_size(gap + JF_CLOSE_GAPS, jump->last); other++)
        sum += exp(team->odds[other] - total);
    return sum;
}

/* Where many gaps are as good, as along a wide edge, that is the median. */
size_t jf_central_gap(const jf_team *team, const jf_shared_jump *jump) {
    const double total = jf_sum_odds(team, jump);
    size_t best = jf_median_gap(team, jump);
    double most = closeness(team, jump, best, total) * (1 + JF_LEAST_GAIN);
    for (size_t gap = jump->first; gap <= jump->last; gap++) {
        const double own = closeness(team, jump, gap, total);
        if (own > most && team->odds[gap] > -INFINITY) {
            best = gap;
            most = own;
        }
    }
    return best;
}

/* In ties, gaps are that many rows apart. */
static size_t least_play(const jf_team *team) {
    return JF_MIN_PIECE * team->rows->count / team->rows->distinct;
}

static void set_play(const jf_team *team, jf_shared_jump *jump, size_t play) {
    play = jump->given ? 0 : jf_max_size(play, least_play(team));
    jump->first = jf_max_size(jump->gap - jf_min_size(jump->gap, play), 1);
    jump->last = jf_min_size(jump->gap + play, team->rows->count - 1);
}

/* The smaller a jump is, the further off it could lie. */
void jf_set_range(const jf_team *team, jf_shared_jump *jump) {
    set_play(team, jump, (size_t)jf_min(2 * JF_BLUR_DOUBT / jump->squares, JF_SHORT_SERIES));
}

void jf_trim_range(const jf_team *team, jf_shared_jump *jump) {
    const double least = team->odds[jf_likeliest_gap(team, jump)] - JF_RULED_OUT;
    size_t first = jump->first;
    size_t last = jump->last;
    while (first < jump->gap && team->odds[first] < least)
        first++;
    while (last > jump->gap && team->odds[last] < least)
        last--;
    jump->first = jf_max_size(first - jf_min_size(first, least_play(team)), jump->first);
    jump->last = jf_min_size(last + least_play(team), jump->last);
}

static int compare_gaps(const void *a, const void *b) {
    const jf_shared_jump *left = a;
    const jf_shared_jump *right = b;
    return (left->gap > right->gap) - (left->gap < right->gap);
}

/* Cuts a range of the k-th jump off halfway to its neighbours. */
static void keep_apart(const jf_team *team, size_t k, jf_shared_jump *range) {
    const jf_shared_jump *jump = &team->jumps[k];
    if (k > 0)
        range->first = jf_max_size(range->first, (jump[-1].gap + jump->gap) / 2 + 1);
    if (k + 1 < team->jump_count)
        range->last = jf_min_size(range->last, (jump->gap + jump[1].gap) / 2);
}

void jf_share_out_gaps(jf_team *team) {
    qsort(team->jumps, team->jump_count, sizeof *team->jumps, compare_gaps);
    for (size_t k = 0; k < team->jump_count; k++)
        keep_apart(team, k, &team->jumps[k]);
}

/* A new range costs new scores. So it changes only if it cuts off likely gaps, or is far too wide.
 */
static void renew_range(const jf_team *team, size_t k) {
    jf_shared_jump *jump = &team->jumps[k];
    const jf_shared_jump old = *jump;
    jf_shared_jump widest = old;
    if (old.gap == old.first || old.gap == old.last)
        set_play(team, &widest, GROWTH * (old.last - old.first));
    else
        jf_set_range(team, &widest);
    keep_apart(team, k, &widest);
    jf_shared_jump needed = old;
    jf_trim_range(team, &needed);
    const double likely = team->odds[old.gap] - JF_GREAT_MOVE;
    if (needed.first < widest.first || team->odds[old.first] > likely)
        needed.first = widest.first;
    if (needed.last > widest.last || team->odds[old.last] > likely)
        needed.last = widest.last;
    if (needed.first < old.first || needed.last > old.last ||
        2 * (needed.last - needed.first + least_play(team) + 1) < old.last - old.first)
        *jump = needed;
    keep_apart(team, k, jump);
    jump->reranged = jump->first != old.first || jump->last != old.last;
}

void jf_renew_ranges(jf_team *team) {
    qsort(team->jumps, team->jump_count, sizeof *team->jumps, compare_gaps);
    for (size_t k = 0; k < team->jump_count; k++)
        renew_range(team, k);
}
