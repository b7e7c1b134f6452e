#include "joint/evidence.h"

#include "core/parallel.h"

#include <float.h>

/* There are enough shares for the most channels. So many factors, each under e^CAP, have a product
 * that a double holds. */
enum { MOST_SHARES = 12, SIZES = JF_HIT_SIZES, BLOCK = 32, FACTORS = 16, CAP = 30 };

typedef struct hypotheses {
    int share_count;
    double shares[MOST_SHARES], variances[SIZES];
    bool possible[MOST_SHARES][SIZES];
    double count;
} hypotheses;

/* The log Bayes factors at one gap. */
typedef struct tally {
    double logs[MOST_SHARES][SIZES];
    double products[MOST_SHARES][SIZES]; /* not yet in the logs */
    double misfit;
    double along, length; /* the scores' projection on the common noise, and its variance */
    double informed;      /* channels */
} tally;

static hypotheses list_hypotheses(const jf_team *team) {
    hypotheses h = {.count = team->has_common};
    for (int j = 0; j < SIZES; j++)
        h.variances[j] = pow(JF_SMALLEST_HITS * pow(JF_JOINT_RATIO, j), 2);
    for (int k = 0; k < MOST_SHARES && 2 * (double)team->voters > pow(JF_JOINT_RATIO, k); k++) {
        h.shares[h.share_count++] = pow(JF_JOINT_RATIO, -k);
        for (int j = 0; j < SIZES; j++)
            h.count += h.possible[k][j] =
                h.shares[k] * (double)team->voters * h.variances[j] > JF_LEAST_HITS;
    }
    return h;
}

/* A channel's Bayes factor. What its logarithm has above CAP goes to `excess`. */
static double factor_of(double score, double info, double variance, double *excess) {
    const double left = 1 / (1 + info * variance);
    const double exponent = score * score * (1 - left) / 2;
    *excess = jf_max(exponent - CAP, 0);
    return jf_max(sqrt(left), 1 / JF_LOUDEST) * expf((float)jf_min(exponent, CAP));
}

static void add_channel(const hypotheses *h, const jf_channel *channel, bool may_misfit, size_t gap,
                        tally *t) {
    const double score = channel->scores[gap];
    if (channel->infos[gap] == 0)
        return;
    double factors[SIZES];
    for (int j = 0; j < SIZES; j++) {
        double excess = 0;
        factors[j] = factor_of(score, channel->infos[gap], h->variances[j], &excess);
        for (int k = 0; excess > 0 && k < h->share_count; k++)
            t->logs[k][j] += excess;
    }
    for (int k = 0; k < h->share_count; k++)
        for (int j = 0; j < SIZES; j++)
            t->products[k][j] *= 1 + h->shares[k] * (factors[j] - 1) + DBL_EPSILON;
    if (may_misfit)
        t->misfit += (score * score * JF_MISFIT_VARIANCE / (1 + JF_MISFIT_VARIANCE) -
                      log(1 + JF_MISFIT_VARIANCE)) /
                     2;
    t->along += channel->loading * score;
    t->length += channel->loading * channel->loading;
    t->informed++;
}

static void take_logs(const hypotheses *h, tally *t) {
    for (int k = 0; k < h->share_count; k++)
        for (int j = 0; j < SIZES; j++) {
            t->logs[k][j] +=
                t->products[k][j] > 0 && h->possible[k][j] ? log(t->products[k][j]) : 0;
            t->products[k][j] = 1;
        }
}

static void tally_gaps(const jf_team *team, const hypotheses *h, size_t first, size_t count,
                       tally *tallies) {
    for (size_t g = 0; g < count; g++) {
        tallies[g] = (tally){0};
        take_logs(h, &tallies[g]);
    }
    for (size_t k = 0; k < team->voters; k++) {
        const bool may_misfit = jf_may_misfit(team->channels[k]);
        for (size_t g = 0; g < count; g++)
            add_channel(h, team->channels[k], may_misfit, first + g, &tallies[g]);
        for (size_t g = 0; ((k + 1) % FACTORS == 0 || k + 1 == team->voters) && g < count; g++)
            take_logs(h, &tallies[g]);
    }
}

/* A jump may also move the channels as their common noise does, too little to show in any. */
static double log_factor_along(const tally *t) {
    const double variance = JF_JUMP_SIZE * JF_JUMP_SIZE;
    return t->length > 0
               ? (t->along * t->along / t->length * variance / (1 + variance) - log(1 + variance)) /
                     2
               : -INFINITY;
}

static double log_total(const hypotheses *h, const tally *t) {
    double top = log_factor_along(t);
    for (int k = 0; k < h->share_count; k++)
        for (int j = 0; j < SIZES; j++)
            top = h->possible[k][j] ? jf_max(t->logs[k][j], top) : top;
    double sum = exp(log_factor_along(t) - top);
    for (int k = 0; k < h->share_count; k++)
        for (int j = 0; j < SIZES; j++)
            sum += h->possible[k][j] ? exp(t->logs[k][j] - top) : 0;
    return top + log(sum);
}

static void weigh_block(size_t block, size_t worker, void *context) {
    (void)worker;
    const jf_team *team = context;
    const jumpfit_series *rows = team->rows;
    const hypotheses h = list_hypotheses(team);
    const size_t first = block * BLOCK;
    const size_t count = jf_min_size(BLOCK, rows->count - first);
    tally tallies[BLOCK];
    tally_gaps(team, &h, first, count, tallies);
    for (size_t gap = first; gap < first + count; gap++) {
        const tally *t = &tallies[gap - first];
        const double room = jf_min((double)jf_min_size(gap, rows->count - gap) / JF_END_ZONE, 1);
        const double prior = JF_FIRST_JOINT_JUMP * room * room / (double)rows->distinct;
        team->odds[gap] = gap == 0 || !jf_series_gap_is_open(rows, gap - 1) || t->informed == 0
                              ? -INFINITY
                              : log(prior * (1 + JF_MISFIT_ODDS) / h.count) + log_total(&h, t) -
                                    jf_log_sum(0, log(JF_MISFIT_ODDS) + t->misfit);
    }
}

void jf_weigh_gaps(jf_team *team) {
    const size_t blocks = (team->rows->count + BLOCK - 1) / BLOCK;
    jf_parallel_for(blocks, jf_worker_count(team->options, blocks * team->voters / BLOCK),
                    weigh_block, team);
}

double jf_weigh_hits(const jf_team *team, size_t gap) {
    const hypotheses h = list_hypotheses(team);
    tally t;
    tally_gaps(team, &h, gap, 1, &t);
    const double total = log_total(&h, &t);
    const double along = exp(log_factor_along(&t) - total);
    for (int k = 0; k < h.share_count; k++)
        for (int j = 0; j < SIZES; j++)
            t.products[k][j] = h.possible[k][j] ? exp(t.logs[k][j] - total) : 0;
    double squares = 0;
    for (size_t c = 0; c < team->voters; c++) {
        const jf_channel *channel = team->channels[c];
        double hit =
            along *
            jf_min(channel->loading * channel->loading * (double)team->voters * JF_SURE_SCORE, 1);
        for (int j = 0; j < SIZES; j++) {
            double excess = 0;
            const double factor =
                factor_of(channel->scores[gap], channel->infos[gap], h.variances[j], &excess);
            for (int k = 0; k < h.share_count; k++)
                hit += t.products[k][j] * h.shares[k] * factor /
                       (1 - h.shares[k] + h.shares[k] * factor);
        }
        channel->hits[gap] = (float)jf_min(hit, 1);
        squares += channel->infos[gap] > 0
                       ? hit * jf_max(pow(channel->sizes[gap], 2) - 1 / channel->infos[gap], 0)
                       : 0;
    }
    for (size_t c = team->voters; c < team->count; c++)
        team->channels[c]->hits[gap] = team->channels[c]->original->hits[gap];
    return squares;
}
