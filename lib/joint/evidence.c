#include "joint/evidence.h"

#include "core/parallel.h"

#include <float.h>

/* There are enough shares for the most channels. So many factors, each under e^CAP, have a product
 * that a double holds. */
enum { MOST_SHARES = 12, SIZES = JF_HIT_SIZES, BLOCK = 32, FACTORS = 16, CAP = 30 };

typedef struct hypotheses {
    int share_count;
    double shares[MOST_SHARES], variances[SIZES];
    /* The expected number of jumps of each kind, or 0. The last is along the common noise. */
    double rates[MOST_SHARES][SIZES], along;
} hypotheses;

/* The log Bayes factors at one gap. */
typedef struct tally {
    double logs[MOST_SHARES][SIZES];
    double products[MOST_SHARES][SIZES]; /* not yet in the logs */
    double misfit;
    double along, length; /* the scores' projection on the common noise, and its variance */
    double informed;      /* channels */
} tally;

/* As from Polya's urn, each jump makes more of its kind likely. */
static void add_peer(hypotheses *h, const jf_shared_jump *jump, double sign) {
    if (jump->size_class >= 0)
        h->rates[jump->share_class][jump->size_class] += sign * JF_JOINT_PEER * jump->certainty;
}

static hypotheses list_hypotheses(const jf_team *team, double largest_share) {
    hypotheses h = {0};
    double count = team->has_common;
    for (int j = 0; j < SIZES; j++)
        h.variances[j] = pow(JF_SMALLEST_HITS * pow(JF_JOINT_RATIO, j), 2);
    for (int k = 0; k < MOST_SHARES && 2 * (double)team->voters > pow(JF_JOINT_RATIO, k); k++) {
        h.shares[h.share_count++] = jf_min(pow(JF_JOINT_RATIO, -k), largest_share);
        for (int j = 0; j < SIZES; j++)
            count += h.rates[k][j] =
                h.shares[k] * (double)team->voters * h.variances[j] > JF_LEAST_HITS;
    }
    for (int k = 0; k < h.share_count; k++)
        for (int j = 0; j < SIZES; j++)
            h.rates[k][j] *= JF_FIRST_JOINT_JUMP / count;
    h.along = team->has_common * JF_FIRST_JOINT_JUMP / count;
    return h;
}

/* A channel's Bayes factor. What its logarithm has above CAP goes to `excess`. */
static double factor_of(double score, double info, double variance, double *excess) {
    const double left = 1 / (1 + info * variance);
    const double exponent = score * score * (1 - left) / 2;
    *excess = jf_max(exponent - CAP, 0);
    return jf_max(sqrt(left), 1 / JF_LOUDEST) * expf((float)jf_min(exponent, CAP));
}

static void add_channel(const hypotheses *h, const jf_channel *channel, bool may_misfit,
                        jf_vote vote, tally *t) {
    const double score = vote.score;
    if (vote.info == 0)
        return;
    double factors[SIZES];
    for (int j = 0; j < SIZES; j++) {
        double excess = 0;
        factors[j] = factor_of(score, vote.info, h->variances[j], &excess);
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
                t->products[k][j] > 0 && h->rates[k][j] > 0 ? log(t->products[k][j]) : 0;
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
        const jf_channel *channel = team->channels[k];
        const bool may_misfit = jf_may_misfit(channel);
        for (size_t g = 0; g < count; g++)
            add_channel(h, channel, may_misfit,
                        (jf_vote){channel->scores[first + g], channel->infos[first + g]},
                        &tallies[g]);
        for (size_t g = 0; ((k + 1) % FACTORS == 0 || k + 1 == team->voters) && g < count; g++)
            take_logs(h, &tallies[g]);
    }
}

/* A jump may also move the channels as their common noise does, too little to show in any. */
static double log_factor_along(const tally *t) {
    const double variance = JF_JUMP_SIZE * JF_JUMP_SIZE;
    return t->length > 0
               ? (JF_ALONG_FREEDOM * log1p(t->along * t->along / t->length / JF_ALONG_FREEDOM) -
                  log(1 + variance)) /
                     2
               : -INFINITY;
}

static double log_total(const hypotheses *h, const tally *t) {
    double top = log_factor_along(t);
    for (int k = 0; k < h->share_count; k++)
        for (int j = 0; j < SIZES; j++)
            top = h->rates[k][j] > 0 ? jf_max(t->logs[k][j], top) : top;
    double sum = h->along * exp(log_factor_along(t) - top);
    for (int k = 0; k < h->share_count; k++)
        for (int j = 0; j < SIZES; j++)
            sum += h->rates[k][j] > 0 ? h->rates[k][j] * exp(t->logs[k][j] - top) : 0;
    return top + log(sum);
}

typedef struct weighing {
    const jf_team *team;
    hypotheses kinds;
} weighing;

/* The jump that could lie in a gap, or NULL. */
static const jf_shared_jump *jump_around(const jf_team *team, size_t gap) {
    const jf_shared_jump *jump = team->jumps;
    for (size_t count = team->jump_count; count > 1; count -= count / 2)
        jump += jump[count / 2].first <= gap ? count / 2 : 0;
    return team->jump_count > 0 && jump->first <= gap && gap <= jump->last ? jump : NULL;
}

static void weigh_block(size_t block, size_t worker, void *context) {
    (void)worker;
    const weighing *self = context;
    const jf_team *team = self->team;
    const jumpfit_series *rows = team->rows;
    const size_t first = block * BLOCK;
    const size_t count = jf_min_size(BLOCK, rows->count - first);
    tally tallies[BLOCK];
    tally_gaps(team, &self->kinds, first, count, tallies);
    for (size_t gap = first; gap < first + count; gap++) {
        const tally *t = &tallies[gap - first];
        team->odds[gap] = -INFINITY;
        if (gap == 0 || !jf_series_gap_is_open(rows, gap - 1) || t->informed == 0)
            continue;
        hypotheses others = self->kinds;
        const jf_shared_jump *own = jump_around(team, gap);
        if (own)
            add_peer(&others, own, -1);
        const double room = jf_min((double)jf_min_size(gap, rows->count - gap) / JF_END_ZONE, 1);
        team->odds[gap] = log(room * room * (1 + JF_MISFIT_ODDS) / (double)rows->distinct) +
                          log_total(&others, t) - jf_log_sum(0, log(JF_MISFIT_ODDS) + t->misfit);
    }
}

void jf_weigh_gaps(jf_team *team) {
    const size_t blocks = (team->rows->count + BLOCK - 1) / BLOCK;
    weighing self = {team, list_hypotheses(team, JF_LARGEST_SHARE)};
    for (size_t k = 0; k < team->jump_count; k++)
        add_peer(&self.kinds, &team->jumps[k], 1);
    jf_parallel_for(blocks, jf_worker_count(team->options, blocks * team->voters / BLOCK),
                    weigh_block, &self);
}

double jf_weigh_shape(const jf_team *team, size_t shape) {
    const hypotheses h = list_hypotheses(team, JF_LARGEST_SHARE);
    tally t = {0};
    for (size_t k = 0; k < team->voters; k++) {
        if (k % FACTORS == 0)
            take_logs(&h, &t);
        add_channel(&h, team->channels[k], false, team->channels[k]->shapes[shape], &t);
    }
    take_logs(&h, &t);
    return log_total(&h, &t);
}

void jf_weigh_hits(const jf_team *team, jf_shared_jump *jump) {
    /* That a few channels are hit says little of one more, as by Laplace's rule. */
    const hypotheses h =
        list_hypotheses(team, jf_min(1 - 2 / ((double)team->voters + 2), JF_LARGEST_SHARE));
    const size_t gap = jump->gap;
    tally t;
    tally_gaps(team, &h, gap, 1, &t);
    const double total = log_total(&h, &t);
    const double along = h.along * exp(log_factor_along(&t) - total);
    double likeliest = along;
    jump->size_class = -1;
    for (int k = 0; k < h.share_count; k++)
        for (int j = 0; j < SIZES; j++) {
            t.products[k][j] = h.rates[k][j] > 0 ? h.rates[k][j] * exp(t.logs[k][j] - total) : 0;
            if (t.products[k][j] > likeliest) {
                likeliest = t.products[k][j];
                jump->share_class = k;
                jump->size_class = j;
            }
        }
    jump->squares = 0;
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
        jump->squares +=
            channel->infos[gap] > 0
                ? hit * jf_max(pow(channel->sizes[gap], 2) - 1 / channel->infos[gap], 0)
                : 0;
    }
    for (size_t c = team->voters; c < team->count; c++)
        team->channels[c]->hits[gap] = team->channels[c]->original->hits[gap];
}
