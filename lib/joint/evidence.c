#include "joint/evidence.h"

#include "joint/menu.h"
#include "joint/range.h"

/* So many factors, each under e^CAP, have a product that a double holds. */
enum { SIZES = JF_HIT_SIZES, FACTORS = 16, CAP = 30 };

/* As from Polya's urn, each jump makes more of its kind likely. */
static void add_peer(jf_kinds *kinds, const jf_shared_jump *jump, double sign) {
    if (jump->kind >= 0)
        kinds->each[jump->kind].rate += sign * jump->certainty;
}

static jf_kinds list_kinds(const jf_team *team) {
    const double voters = (double)team->voters;
    jf_kinds kinds = {0};
    for (int j = 0; j < SIZES; j++)
        kinds.variances[j] = pow(JF_SMALLEST_HITS * pow(JF_JOINT_RATIO, j), 2);
    for (int k = 0; k < JF_MOST_KINDS / SIZES && 2 * voters > pow(JF_JOINT_RATIO, k); k++) {
        const double share = jf_min(pow(JF_JOINT_RATIO, -k), JF_LARGEST_SHARE);
        for (int j = 0; j < SIZES; j++)
            if (share * voters * kinds.variances[j] > JF_LEAST_HITS)
                kinds.each[kinds.count++] = (jf_kind){share, j, 0};
    }
    const double rate = JF_FIRST_JOINT_JUMPS / (kinds.count + team->has_common);
    for (int h = 0; h < kinds.count; h++)
        kinds.each[h].rate = rate;
    kinds.along = team->has_common * rate;
    for (size_t k = 0; k < team->jump_count; k++)
        add_peer(&kinds, &team->jumps[k], 1);
    return kinds;
}

/* A jump may also move the channels as their common part does, too little to show in any. */
static double log_odds_along(const jf_team *team, size_t gap) {
    if (!team->has_common)
        return -INFINITY;
    const double square = (double)team->along[gap] * team->along[gap];
    return log(team->kinds.along / sqrt(1 + JF_JUMP_SIZE * JF_JUMP_SIZE)) +
           JF_ALONG_FREEDOM / 2 * log1p(square / JF_ALONG_FREEDOM);
}

static double log_odds_of_place(const jf_team *team, size_t gap) {
    const double room = jf_min((double)jf_min_size(gap, team->rows->count - gap) / JF_END_ZONE, 1);
    return log(room * room / (double)team->rows->distinct);
}

static bool is_informed(const jf_team *team, size_t gap) {
    for (size_t k = 0; k < team->voters; k++)
        if (team->channels[k]->infos[gap] > 0)
            return true;
    return false;
}

void jf_weigh_gaps(jf_team *team) {
    jf_tally_function *tally = JF_CHOOSE_KERNEL(jf_tally, team->channels[0]->search.track.kernel);
    const size_t count = team->rows->count;
    team->kinds = list_kinds(team);
    size_t passed = 0;
    for (const jf_shared_jump *jump = team->jumps; jump < team->jumps + team->jump_count; jump++) {
        jf_kinds others = team->kinds;
        add_peer(&others, jump, -1);
        tally(&team->ballots, &team->kinds, passed, jump->first, team->odds);
        tally(&team->ballots, &others, jump->first, jump->last + 1, team->odds);
        passed = jump->last + 1;
    }
    tally(&team->ballots, &team->kinds, passed, count, team->odds);
    for (size_t gap = 0; gap < count; gap++)
        team->odds[gap] =
            gap > 0 && jf_series_gap_is_open(team->rows, gap - 1) && is_informed(team, gap)
                ? log_odds_of_place(team, gap) +
                      jf_log_sum(team->odds[gap], log_odds_along(team, gap))
                : -INFINITY;
}

/* The square of a standard normal that is as rare as a vote is in the channel's own noise. */
static double normal_square(const jf_channel *channel, size_t gap) {
    const double vote = fabsf(channel->votes[gap]);
    double square = vote * vote;
    if (channel->search.model.dynamics.colour != JF_WHITE && jf_has_own_dynamics(channel)) {
        const double tails = jf_max(channel->tails, 1 / JF_COLOUR_FREEDOM);
        square = jf_min((1 / tails + 1) * log1p(square * tails), square);
    } else if (channel->search.long_side != 0) { /* the deviance of a gamma distribution */
        const double skew = JF_SKEW / sqrt(jf_max(channel->infos[gap], 1));
        square = jf_min(2 * (skew * vote - log1p(skew * vote)) / (skew * skew), square);
    }
    return square;
}

/* The channel's own search has weighed rivals that a score knows nothing of. So a vote is believed
 * up to the square that would give those odds, and more as the common noise has gone since. Of
 * that, a trend that is stiffer than the usual one still sees the part that the others took in. */
static double believed_square(const jf_channel *channel, size_t gap, double usual_info) {
    const double square = normal_square(channel, gap);
    if (square <= 1 || (square < JF_LEAST_SQUARED_SCORE && channel->beliefs[gap] >= 0))
        return square;
    const double implied =
        2 * (channel->beliefs[gap] + log((double)channel->search.track.places / JF_FIRST_JUMP)) +
        log1p(JF_JUMP_SIZE * JF_JUMP_SIZE * channel->infos[gap]);
    const double gone = jf_max(1 - channel->variance / channel->menu.own_variance, 0) *
                        jf_min(usual_info / channel->infos[gap], 1);
    return jf_clamp(implied / (1 - gone), 1, square);
}

/* The harmonic mean, in which the rough channels count most. */
static double usual_info_at(const jf_team *team, size_t gap) {
    double sum = 0;
    double count = 0;
    for (size_t k = 0; k < team->voters; k++) {
        const double info = team->channels[k]->infos[gap];
        sum += info > 0 ? 1 / jf_max(info, 1) : 0;
        count += info > 0;
    }
    return count > 0 ? count / sum : 0;
}

/* A channel's Bayes factors. What their logarithms have above CAP is added to `excesses`. */
static void weigh_sizes(const jf_kinds *kinds, double square, double info, double *factors,
                        double *excesses) {
    for (int j = 0; j < SIZES; j++) {
        const double left = 1 / (1 + info * kinds->variances[j]);
        const double exponent = square * (1 - left) / 2;
        excesses[j] += jf_max(exponent - CAP, 0);
        factors[j] = sqrt(left) * expf((float)jf_min(exponent, CAP));
    }
}

/* Sets each kind's log odds at a gap, less those of the place. */
static void weigh_kinds(const jf_team *team, const jf_kinds *kinds, size_t gap, double *logs) {
    double products[JF_MOST_KINDS];
    double excesses[SIZES] = {0};
    for (int h = 0; h < kinds->count; h++) {
        logs[h] = 0;
        products[h] = kinds->each[h].rate;
    }
    for (size_t k = 0; k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        const double square = channel->believed;
        double factors[SIZES];
        weigh_sizes(kinds, square, channel->infos[gap], factors, excesses);
        for (int h = 0; h < kinds->count; h++)
            products[h] *= 1 + kinds->each[h].share * (factors[kinds->each[h].size] - 1);
        for (int h = 0; (k + 1) % FACTORS == 0 && h < kinds->count; h++) {
            logs[h] += log(products[h]);
            products[h] = 1;
        }
    }
    for (int h = 0; h < kinds->count; h++)
        logs[h] += log(products[h]) + excesses[kinds->each[h].size];
}

/* `weights` has the probability of each kind, and `along` that of the rest. */
static double hit_probability(const jf_team *team, const jf_channel *channel, size_t gap,
                              const double *weights, double along) {
    const double voters = (double)team->voters;
    double factors[SIZES];
    double excesses[SIZES] = {0};
    weigh_sizes(&team->kinds, channel->believed, channel->infos[gap], factors, excesses);
    double hit = along * jf_min(channel->loading * channel->loading * voters * JF_SURE_SCORE, 1);
    for (int h = 0; h < team->kinds.count; h++) {
        /* That a few channels are hit says little of one more, as by Laplace's rule. */
        const double share = jf_min(team->kinds.each[h].share, voters / (voters + 2));
        const double odds = share * factors[team->kinds.each[h].size];
        hit += weights[h] * odds / (1 - share + odds);
    }
    return jf_min(hit, 1);
}

void jf_weigh_jump(const jf_team *team, jf_shared_jump *jump) {
    const size_t gap = jf_likeliest_gap(team, jump);
    jf_kinds others = team->kinds;
    add_peer(&others, jump, -1);
    const double usual_info = usual_info_at(team, gap);
    for (size_t k = 0; k < team->voters; k++)
        team->channels[k]->believed = believed_square(team->channels[k], gap, usual_info);
    double weights[JF_MOST_KINDS];
    weigh_kinds(team, &others, gap, weights);
    const double along = log_odds_along(team, gap);
    double total = along;
    jump->kind = -1;
    for (int h = 0; h < others.count; h++) {
        total = jf_log_sum(total, weights[h]);
        jump->kind = weights[h] > (jump->kind < 0 ? along : weights[jump->kind]) ? h : jump->kind;
    }
    for (int h = 0; h < others.count; h++)
        weights[h] = exp(weights[h] - total);
    const double nearby = jf_sum_odds(team, jump) - team->odds[gap];
    jump->log_odds = isnan(nearby) ? -INFINITY : total + log_odds_of_place(team, gap) + nearby;
    jump->plain_log_odds = jf_sum_odds(team, jump);
    jump->share = jump->kind < 0 ? 1 : others.each[jump->kind].share;
    jump->squares = 0;
    for (size_t k = 0; k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        const double hit = hit_probability(team, channel, gap, weights, exp(along - total));
        channel->hits[jump->gap] = (float)hit;
        if (channel->infos[gap] > 0)
            jump->squares += hit * jf_max(pow(channel->votes[gap], 2) - 1, 0) / channel->infos[gap];
    }
    for (size_t k = team->voters; k < team->count; k++)
        team->channels[k]->hits[jump->gap] = team->channels[k]->original->hits[jump->gap];
}
