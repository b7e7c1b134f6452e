#include "joint/drift.h"

#include "joint/range.h"

#include <float.h>

/* The gaps that are looked at reach this many jumps to each side. */
enum { NEIGHBOURS = 8 };

/* The channels' scores along a jump's direction, in the gaps from `begin` to `end`. */
typedef struct leaning {
    const jf_shared_jump *jump;
    const jf_shared_jump *first; /* that may lie in those gaps */
    size_t begin, end;
    double channels; /* how many the direction is spread over */
    double square;   /* of the jump's own score */
    float *sums, *infos;
    float *lengths; /* the share of the direction that can tell */
} leaning;

/* A channel that lacks the jump in its model would show it in the other gaps too. */
static double share_in(const jf_team *team, const jf_channel *channel, const jf_shared_jump *jump) {
    const size_t i = channel->after[jump->gap];
    const bool is_fixed = i < channel->search.track.count && channel->fixed[i];
    return (is_fixed || jf_follows(team, channel, jump)) && channel->infos[jump->gap] > 0
               ? channel->hits[jump->gap]
               : 0;
}

/* The direction holds the noise of the jump's own scores, which no other gap shares. */
static double measure_direction(const jf_team *team, leaning *self) {
    double squares = DBL_MIN;
    double fourths = DBL_MIN;
    double noise = 0;
    for (size_t k = 0; k < team->voters; k++) {
        const double share = share_in(team, team->channels[k], self->jump);
        const double square = pow(share * team->channels[k]->scores[self->jump->gap], 2);
        squares += square;
        fourths += square * square;
        noise += share * share;
    }
    self->channels = squares * squares / fourths;
    self->square = pow(jf_max(squares - noise, 0), 2) / squares;
    return sqrt(squares);
}

static void project(const jf_team *team, const leaning *self, double length) {
    for (size_t k = 0; k < team->voters; k++) {
        const jf_channel *channel = team->channels[k];
        const float weight = (float)(share_in(team, channel, self->jump) *
                                     channel->scores[self->jump->gap] / length);
        const float *scores = channel->scores + self->begin;
        const float *infos = channel->infos + self->begin;
        for (size_t t = 0; weight != 0 && t < self->end - self->begin; t++) {
            self->sums[t] += weight * scores[t];
            self->infos[t] += weight * weight * infos[t];
            self->lengths[t] += infos[t] > 0 ? weight * weight : 0;
        }
    }
}

/* Slow noise multiplies the variance of all the scores along it, so the gaps without a jump tell
 * how much there is. A score shares most with those within twice its information. */
static double log_odds_against_noise(const jf_team *team, const leaning *self) {
    const jf_shared_jump *end = team->jumps + team->jump_count;
    const jf_shared_jump *next = self->first;
    double quiet = DBL_MIN;
    double squares = 0;
    double freedom = 0;
    for (size_t gap = self->begin, t = 0; gap < self->end; gap++, t++) {
        next += next < end && next->last < gap;
        if ((next < end && next->first <= gap) || !(self->lengths[t] > 0.5))
            continue;
        quiet++;
        squares += (double)self->sums[t] * self->sums[t] / self->lengths[t];
        freedom += jf_min(self->lengths[t] / (2 * self->infos[t]), 1);
    }
    double with = 0;
    double without = -INFINITY;
    for (int rung = 1; pow(JF_JOINT_RATIO, rung) < JF_STRONGEST_DRIFT * self->channels; rung++) {
        const double variance = pow(JF_JOINT_RATIO, rung);
        const double others = log(JF_DRIFT_ODDS) +
                              freedom / 2 * (squares / quiet * (1 - 1 / variance) - log(variance));
        with = jf_log_sum(with, others);
        without = jf_log_sum(without, others - (self->square / variance + log(variance)) / 2);
    }
    const double places =
        jf_sum_odds(team, self->jump) - team->odds[jf_likeliest_gap(team, self->jump)];
    return places - log((double)team->rows->distinct) - log1p(self->square) / 2 + with - without;
}

/* Of the scores in [first, end), or NaN without any. */
static double mean_score(const leaning *self, size_t first, size_t end) {
    double sum = 0;
    double count = 0;
    for (size_t t = first - self->begin; self->begin + t < end; t++)
        if (self->lengths[t] > 0.5) {
            sum += self->sums[t] / sqrtf(self->lengths[t]);
            count++;
        }
    return count > 0 ? sum / count : NAN;
}

/* A step in place of a smooth rise leaves scores of its own sign on both sides. The dynamics of a
 * single channel have weighed that already. */
static double log_odds_against_a_rise(const jf_team *team, const leaning *self) {
    const jf_shared_jump *jump = self->jump;
    const size_t reach =
        1 + (size_t)jf_min(2 * self->infos[jump->gap - self->begin], JUMPFIT_MAX_SAMPLES);
    const size_t begin = jump > team->jumps ? jump[-1].last + 1 : self->begin;
    const size_t end = jump + 1 < team->jumps + team->jump_count ? jump[1].first : self->end;
    const double sides[] = {
        mean_score(self, jump->first - jf_min_size(jump->first - begin, reach), jump->first),
        mean_score(self, jump->last + 1, jf_min_size(jump->last + 1 + reach, end))};
    double rise = -INFINITY;
    for (int rung = 1; rung <= 2; rung++) {
        const double mean = rung * JF_RISE_SHARE * sqrt(self->square);
        double own = log(JF_RISE_ODDS / 2 * pow(1 - 1 / self->channels, 2));
        for (int side = 0; side < 2; side++)
            own += isnan(sides[side]) ? 0 : mean * (sides[side] - mean / 2) / JF_RISE_VARIANCE;
        rise = jf_log_sum(rise, own);
    }
    return -rise;
}

jumpfit_status jf_weigh_drifts(const jf_team *team, jf_shared_jump *jump) {
    const size_t k = (size_t)(jump - team->jumps);
    leaning self = {.jump = jump,
                    .first = jump - jf_min_size(k, NEIGHBOURS),
                    .begin = k > NEIGHBOURS ? jump[-NEIGHBOURS].first : 1,
                    .end = k + NEIGHBOURS < team->jump_count ? jump[NEIGHBOURS].first
                                                             : team->rows->count};
    const double length = measure_direction(team, &self);
    if (!(self.channels > 1 + JF_LEAST_GAIN))
        return JUMPFIT_OK;
    jf_pool pool = {0};
    self.sums = JF_NEW(&pool, float, self.end - self.begin);
    self.infos = JF_NEW(&pool, float, self.end - self.begin);
    self.lengths = JF_NEW(&pool, float, self.end - self.begin);
    const jumpfit_status status = jf_pool_status(&pool);
    if (status == JUMPFIT_OK) {
        project(team, &self, length);
        jump->log_odds = -jf_log_sum(-jf_min(log_odds_against_noise(team, &self), jump->log_odds),
                                     -log_odds_against_a_rise(team, &self));
    }
    jf_pool_free(&pool);
    return status;
}
