#include "model/prior.h"

#include "core/options.h"
#include "core/order.h"
#include "model/tuning.h"

#define LOG_ROOT_TWO_PI 0.9189385332046727

/* So unlikely that no likelihood pays for it, yet comparable. */
#define FORBIDDEN 1e4

double jf_log_sum(double a, double b) {
    const double high = jf_max(a, b);
    const double low = jf_min(a, b);
    return low > high - 40 ? high + log1p(exp(low - high)) : high;
}

double jf_reporting_threshold(const jumpfit_options *options) {
    const double sensitivity = jf_option(options, JUMPFIT_OPTION_SENSITIVITY, 0.5);
    return sensitivity == 0.5 ? 0 : log((1 - sensitivity) / sensitivity);
}

/* The odds times a density that is like a normal one near 0, with a tail that falls as a low power.
 */
static double heavy_log_density(double odds, double size, double variance) {
    return log(odds / sqrt(variance)) - LOG_ROOT_TWO_PI -
           JF_TAIL_POWER / 2 * log(1 + size * size / variance);
}

/* A wide gap is more likely to hold an event. One between cells is a single gap of the series. */
static double place_odds(const jf_model *model, size_t i) {
    const jf_sample *sample = &model->samples[i];
    return (sample->coarse ? 1 : jf_max(jf_gaps_before(sample), JF_NARROWEST_PLACE)) /
           (double)model->track->places;
}

/* Half octaves of the size in noise deviations. */
static int size_class(double squared_ratio) {
    return ilogb(jf_min(jf_max(squared_ratio * 16, 1), 0x1p31));
}

/* A jump makes more of about its size likely, but not much smaller ones, which would be noise. */
static void add_peer(jf_urn *urn, double squared_ratio, double sign) {
    static const double kernel[] = {JF_PEER_KERNEL};
    enum { REACH = sizeof kernel / sizeof *kernel / 2 };
    const int own = size_class(squared_ratio);
    for (int k = -REACH; k <= REACH; k++)
        if (own + k >= 0 && own + k < JF_SIZE_CLASSES)
            urn->peers[own + k] += sign * kernel[k + REACH];
}

/* Rounding alone moves a sample, or a terraced curve, by one quantum. */
static bool is_within_rounding(const jf_model *model, size_t i, double size) {
    return fabs(size) < JF_ONE_QUANTUM * model->samples[i].quantum;
}

/* Of what is new in a sample. Ringing noise is white noise behind a filter. */
static double coloured_share(const jf_dynamics *d) {
    return d->colour == JF_FADING || d->colour == JF_FLICKER ? 1 / (1 + exp(-M_LN10 * d->strength))
                                                             : 0;
}

double jf_steadiness(const jf_dynamics *d) {
    if (d->colour != JF_FADING && d->colour != JF_FLICKER)
        return 1;
    const double lasting =
        d->colour == JF_FLICKER ? 1 : jf_min(jf_max(d->memory - log10(JF_LASTING), 0), 1);
    return exp(-JF_WANDERING * lasting * coloured_share(d));
}

static double gap_variance(const jf_model *model, size_t i) {
    return (jf_local_variance(model, i) + jf_local_variance(model, i - 1)) / 2;
}

double jf_jump_log_density(const jf_model *model, const jf_urn *urn, size_t i, double size,
                           double doubt) {
    const double variance = gap_variance(model, i);
    if (model->track->marks.terraced && is_within_rounding(model, i, size) &&
        variance < 2 * jf_least_variance(model, i))
        return -FORBIDDEN;
    const double squared_ratio = size * size / variance;
    double peers = jf_max(urn->peers[size_class(squared_ratio)], 0);
    if (peers > 0 && squared_ratio < JF_MODEST_JUMP * JF_MODEST_JUMP)
        peers *= jf_steadiness(&model->dynamics);
    const size_t position = jf_position(model, i);
    const double room =
        jf_min((double)jf_min_size(position, model->track->length - position) / JF_END_ZONE, 1);
    double odds = jf_min(JF_FIRST_JUMP * (1 + peers) * place_odds(model, i), 1) * room * room;
    /* A small jump could as well lie in the gaps nearby, and stands for all of them. So does any
     * jump between cells. */
    const jf_sample *sample = &model->samples[i];
    odds *= jf_max(1 + JF_BLUR / (squared_ratio + JF_BLUR_DOUBT * doubt / variance),
                   sample->coarse ? jf_gaps_before(sample) : 1);
    /* One that is both small and faint is more often a gentle wave in disguise. */
    const double faintness =
        JF_FAINT_JUMP * JF_FAINT_JUMP * doubt / jf_max(size * size, doubt / JF_FREE);
    const double largeness =
        squared_ratio * squared_ratio / (JF_SLIGHT_VARIANCE * JF_SLIGHT_VARIANCE);
    odds /= 1 + faintness * faintness * faintness / (1 + largeness * largeness * largeness) +
            faintness * faintness * JF_FAINT_ANYWAY;
    return heavy_log_density(odds, size, JF_JUMP_SIZE * JF_JUMP_SIZE * variance + doubt) -
           jf_min(jf_reporting_threshold(model->track->options), 0) + model->daring;
}

double jf_return_log_density(const jf_model *model, const jf_urn *urn, size_t i, double size) {
    for (size_t at = i - 1, last = i - jf_min_size(i, JF_LONGEST_PULSE + 1); at > last && at < i;
         at--) {
        if (model->samples[at].slot == 0 || !jf_has_jump(model, at))
            continue;
        const size_t length = jf_apart(model, at, i);
        if (length > JF_LONGEST_PULSE)
            break;
        const double other = jf_edge_at(model, at).size;
        const double variance =
            pow(JF_RETURN_SPREAD * (fabs(size) + fabs(other)) / 2, 2) +
            JF_RETURN_DOUBT * jf_min(gap_variance(model, i), gap_variance(model, at));
        const double miss = size + other;
        if (size * other >= 0 || jf_event_at(model, at)->pinned)
            break;
        /* Frequent wild samples come in runs by chance. */
        const double wildness =
            (urn->wild[0] + urn->wild[1]) / (JF_RESTLESS * (double)model->track->length);
        return log(JF_RETURN_ODDS * exp(-JF_WANDERING / 2 * coloured_share(&model->dynamics)) /
                   ((double)length * (1 + wildness * wildness))) -
               LOG_ROOT_TWO_PI - (log(variance) + miss * miss / variance) / 2;
    }
    return -INFINITY;
}

double jf_follower_log_density(const jf_model *model, size_t i, double size, double leader) {
    const double miss = size - JF_FOLLOWER_SHARE * leader;
    const double variance = pow(JF_FOLLOWER_SPREAD * leader, 2) + 2 * gap_variance(model, i);
    return -JF_FOLLOWER_PRICE - LOG_ROOT_TWO_PI - (log(variance) + miss * miss / variance) / 2;
}

double jf_kink_log_odds(const jf_model *model, const jf_urn *urn, size_t i) {
    return log(jf_min(JF_FIRST_KINK * (1 + urn->kinks) * place_odds(model, i), 1));
}

static double main_count(const jf_model *model, const jf_urn *urn) {
    const double others = urn->seconds + urn->wild[0] + urn->wild[1];
    return jf_max((double)model->track->length - others, others / 2 + 1);
}

double jf_second_mode_log_odds(const jf_model *model, const jf_urn *urn) {
    return log((urn->seconds + 1) / main_count(model, urn));
}

size_t jf_wild_run(const jf_smoother *smoother, size_t i, double residual, int direction) {
    const jf_model *model = smoother->model;
    size_t run = 0;
    for (i += (size_t)direction;
         i < model->track->count && run < model->track->longest_burst &&
         model->samples[i].label == JF_WILD && jf_score_at(smoother, i)->residual * residual > 0;
         i += (size_t)direction)
        run++;
    return run;
}

static double wild_odds(const jf_track *track, double wild, double ordinary) {
    const double expected = jf_min(JF_WILD_RATE * (double)track->length, JF_MOST_EXPECTED);
    return jf_min((expected + 2 * jf_max(wild, 0)) / ordinary, JF_WILDEST);
}

double jf_least_wild_score(const jf_track *track, double wild) {
    return sqrt(-2 *
                (LOG_ROOT_TWO_PI + heavy_log_density(wild_odds(track, wild, (double)track->length),
                                                     JF_WILD_SIZE, JF_WILD_SIZE * JF_WILD_SIZE)));
}

double jf_wild_log_density(const jf_smoother *smoother, const jf_urn *urn, size_t i,
                           double residual, size_t run) {
    const jf_model *model = smoother->model;
    if (is_within_rounding(model, i, residual))
        return -JF_SHORT_PULSE_PRICE - log((double)model->samples[i].quantum);
    double odds = wild_odds(model->track, urn->wild[residual > 0], main_count(model, urn));
    if (run >= model->track->longest_burst)
        odds *= exp(-JF_LONG_BURST_PRICE);
    else if (run > 0 || jf_has_jump(model, i) ||
             (i + 1 < model->track->count && jf_has_jump(model, i + 1)))
        odds = jf_max(odds, exp(-JF_BURST_PRICE));
    const double variance = jf_score_at(smoother, i)->residual_variance;
    return heavy_log_density(odds, residual, JF_WILD_SIZE * JF_WILD_SIZE * variance);
}

/* The filter gives a jump's size a wide normal density, which the prior's own replaces. */
static double wide_log_density(const jf_model *model, size_t i) {
    return -LOG_ROOT_TWO_PI - log(jf_event_at(model, i)->variance * model->variance) / 2;
}

/* A few samples that leave the curve and come back are a burst of outliers. */
static bool ends_a_burst(const jf_model *model, const jf_edge *edge) {
    size_t out = edge->first;
    for (size_t k = 0, ordinary = 0;
         k < (size_t)2 * model->track->longest_burst && ordinary <= model->track->longest_burst;
         k++) {
        out = jf_next_place(model, out, -1);
        ordinary += model->samples[out].label != JF_WILD;
        if (jf_has_jump(model, out) && ordinary <= model->track->longest_burst)
            break;
        out = ordinary > model->track->longest_burst ? 0 : out;
    }
    if (!jf_has_jump(model, out) || jf_event_at(model, out)->pinned)
        return false;
    const double away = jf_edge_at(model, out).size;
    return fabs(away + edge->size) < jf_min(fabs(away), fabs(edge->size)) / 2;
}

static double draw_edge(const jf_model *model, const jf_edge *edge, double sign, jf_urn *urn) {
    const jf_event *peak = jf_event_at(model, edge->peak);
    double sum = -wide_log_density(model, edge->peak);
    const double variance = gap_variance(model, edge->peak);
    if (peak->pinned)
        return sum + heavy_log_density(1, edge->size, JF_JUMP_SIZE * JF_JUMP_SIZE * variance) -
               JF_GIVEN_BEND_PRICE * (peak->bend > 0);
    const double alone =
        jf_jump_log_density(model, urn, edge->peak, edge->size, peak->doubt * model->variance);
    sum += alone > -FORBIDDEN
               ? jf_max(jf_return_log_density(model, urn, edge->first, edge->size), alone)
               : alone;
    sum -= JF_BEND_PRICE * (peak->bend > 0) + JF_SHORT_PULSE_PRICE * ends_a_burst(model, edge);
    add_peer(urn, edge->size * edge->size / variance, sign);
    for (int direction = -1; direction <= 1; direction += 2)
        for (size_t i = edge->peak; i != (direction < 0 ? edge->first : edge->last);) {
            const double leader = jf_event_at(model, i)->size;
            i = jf_next_place(model, i, direction);
            const jf_event *event = jf_event_at(model, i);
            sum += jf_follower_log_density(model, i, event->size, leader) -
                   wide_log_density(model, i) - JF_BEND_PRICE * (event->bend > 0);
        }
    return sum;
}

static double draw_label(const jf_smoother *smoother, size_t i, double sign, jf_urn *urn) {
    if (smoother->model->samples[i].label == JF_SECOND_MODE) {
        const double odds = jf_second_mode_log_odds(smoother->model, urn);
        urn->seconds += sign;
        return odds;
    }
    const double residual = jf_score_at(smoother, i)->residual;
    const double density =
        jf_wild_log_density(smoother, urn, i, residual, jf_wild_run(smoother, i, residual, -1));
    urn->wild[residual > 0] += sign;
    return density;
}

double jf_regime_price(const jf_track *track, int regime) {
    return regime == 0 ? JF_RETURN_PRICE : JF_REGIME_PRICE + log((double)track->length);
}

double jf_draw(const jf_smoother *smoother, size_t begin, size_t end, double sign, jf_urn *urn) {
    const jf_model *model = smoother->model;
    /* The prior of an edge or a burst depends on what lies just before it. */
    begin = jf_places_away(model, begin, 1, -1);
    end = jf_places_away(model, end, JF_LONGEST_BURST + 1, 1);
    for (size_t i = end; i < model->track->count && jf_apart(model, end, i) < JF_LONGEST_PULSE; i++)
        if (model->samples[i].slot > 0 && jf_has_jump(model, i)) {
            end = i + 1;
            break;
        }
    double sum = 0;
    for (size_t i = begin, drawn = 0; i < end; i++) {
        const jf_sample *sample = &model->samples[i];
        if (sample->label != JF_MAIN)
            sum += draw_label(smoother, i, sign, urn);
        if (sample->regime != (i > 0 ? sample[-1].regime : 0))
            sum -= jf_regime_price(model->track, sample->regime) / (i > 0 ? 1 : 2);
        if (sample->slot == 0 || i < drawn)
            continue;
        if (jf_has_jump(model, i)) {
            const jf_edge edge = jf_edge_at(model, i);
            sum += draw_edge(model, &edge, sign, urn);
            drawn = edge.last + 1;
        } else if (jf_event_at(model, i)->bend > 0) {
            sum += jf_kink_log_odds(model, urn, i);
            urn->kinks += sign;
        }
    }
    return sum;
}

double jf_dynamics_log_prior(const jf_track *track, const jf_dynamics *dynamics) {
    static const double colour_prices[] = {JF_COLOUR_PRICES};
    const double bendiness = jf_min(1, (dynamics->roughness - track->stiffest) / 2);
    const double lasting = dynamics->colour == JF_WHITE ? 0
                           : dynamics->colour == JF_FLICKER
                               ? 1
                               : jf_min(jf_max(dynamics->memory, 0), 1);
    return -colour_prices[dynamics->colour] -
           JF_MEMORY_PRICE * lasting * (track->trend != JUMPFIT_TREND_COMMON_SLOPE) -
           jf_max(bendiness, 0) *
               (dynamics->trend == JF_BENDING ? JF_BENDING_PRICE : JF_CURVING_PRICE);
}

double jf_log_posterior(jf_smoother *smoother, jf_urn *urn) {
    const jf_model *model = smoother->model;
    *urn = (jf_urn){0};
    const double likelihood = jf_smooth(smoother);
    const double value = likelihood + jf_draw(smoother, 0, model->track->count, 1, urn) +
                         jf_dynamics_log_prior(model->track, &model->dynamics) -
                         model->loudness_price - model->cycle_price -
                         JF_SECOND_MODE_PRICE * (model->second_mode != 0);
    return value < INFINITY ? value : -INFINITY;
}
