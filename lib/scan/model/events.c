/* Each event's size is Gaussian with a variance of its own, at least a few noise variances and
 * otherwise the one that fits best. Larger variances cost more, which makes the tails heavy. */
#include "scan/model/events.h"

#include "core/order.h"

#include <float.h>
#include <math.h>

/* The prior odds of one jump in a series against none, and of k + 1 kinks against k. */
#define FIRST_JUMP 0.9
#define ANOTHER_KINK 0.2

/* Outliers expected per sample before any is seen, and the log odds of one beside another event. */
#define OUTLIER_RATE 0.004
#define OUTLIER_IN_BURST (-2.5)

/* The smallest prior variances, in noise variances. */
#define JUMP_VARIANCE 25.0
#define GIVEN_JUMP_VARIANCE 400.0
#define OUTLIER_VARIANCE 16.0

/* -log prior per unit of log variance above those. */
#define TAIL_PRICE 0.15

/* -log prior of a change of slope at a jump. */
#define BEND_AT_JUMP_PRICE 2.0

/* Past this, rounding error in the gain of a jump would outweigh that of its bend. */
#define OVERWHELMING 1e9

double jf_log_sum(double a, double b) {
    const double high = jf_max(a, b);
    const double low = jf_min(a, b);
    return low > high - 20 ? high + log1p(exp(low - high)) : high;
}

static bool is_free_jump(const jf_sample *sample) {
    return sample->jump > 0 && !(sample->flags & JF_GIVEN);
}

static bool is_lone_kink(const jf_sample *sample) {
    return jf_has_kink(sample) && sample->jump == 0;
}

static bool continues_burst(const jf_track *track, size_t i) {
    const jf_sample *sample = &track->samples[i];
    return sample->jump > 0 ||
           (i > 0 && sample[-1].step > 0 && (sample[-1].outlier > 0 || sample[-1].jump > 0));
}

static double tail_price(double variance, double smallest) {
    return variance > smallest ? TAIL_PRICE * log(variance / smallest) : 0;
}

static double smallest_outlier(const jf_track *track, size_t sample) {
    return OUTLIER_VARIANCE * track->model.dynamics.level * track->samples[sample].noise;
}

static float narrowed(double variance) { return (float)jf_min(jf_max(variance, FLT_MIN), FLT_MAX); }

static double log_odds_of_next(double another, double found, double places) {
    return log(another * (found + 1) / jf_max(places - found, found + 1));
}

/* Half octaves of the size in noise deviations; the small classes lie below 2. */
enum { SMALL_CLASSES = 6 };
static uint8_t size_class(double squared_ratio) {
    return (uint8_t)ilogb(jf_min(jf_max(squared_ratio * 16, 1), 0x1p31));
}

/* Jumps make more of their own size likely, but not smaller ones, which would be noise. */
void jf_count_jump(jf_odds *odds, const jf_sample *sample, double sign) {
    const double kernel[] = {0.05, 0.25, 0.5, 0.7, 0.7, 0.7, 0.5};
    if (!is_free_jump(sample))
        return;
    const double weight = sample->size_class < SMALL_CLASSES ? 0.3 : 1;
    for (int k = 0; k < 7; k++) {
        const int target = sample->size_class + k - 3;
        if (target >= 0 && target < JF_SIZE_CLASSES)
            odds->peers[target] += sign * weight * kernel[k] * (target < SMALL_CLASSES ? 0.5 : 1);
    }
}

static double jump_log_odds(const jf_odds *odds, uint8_t size) {
    return odds->jump + (odds->peers[size] > 1e-6 ? log(1 + odds->peers[size]) : 0);
}

jf_odds jf_event_odds(const jf_track *track, double *log_prior) {
    const double gaps = (double)track->series->distinct - 1;
    const double samples = (double)track->count;
    double kinks = 0;
    double outliers = OUTLIER_RATE * samples;
    jf_odds odds = {.jump = log(FIRST_JUMP / gaps) + track->leniency,
                    .kink = log_odds_of_next(ANOTHER_KINK, kinks, gaps),
                    .outlier = log_odds_of_next(1, outliers, samples)};
    double sum = 0;
    for (size_t i = 0; i < track->count; i++) {
        const jf_sample *sample = &track->samples[i];
        if (!jf_has_event(sample))
            continue;
        sum += jf_events_log_prior(track, &odds, i, i + 1);
        jf_count_jump(&odds, sample, 1);
        if (is_lone_kink(sample))
            odds.kink = log_odds_of_next(ANOTHER_KINK, ++kinks, gaps);
        if (sample->outlier > 0 && !continues_burst(track, i))
            odds.outlier = log_odds_of_next(1, ++outliers, samples);
    }
    if (log_prior)
        *log_prior = sum;
    return odds;
}

static double outlier_log_prior(const jf_track *track, const jf_odds *odds, size_t i, bool in_burst,
                                double variance) {
    return (in_burst ? jf_max(OUTLIER_IN_BURST, odds->outlier) : odds->outlier) -
           tail_price(variance, smallest_outlier(track, i));
}

double jf_events_log_prior(const jf_track *track, const jf_odds *odds, size_t begin, size_t end) {
    double sum = 0;
    for (size_t i = begin; i < end; i++) {
        const jf_sample *sample = &track->samples[i];
        sum += (is_free_jump(sample) ? jump_log_odds(odds, sample->size_class) : 0) +
               (is_lone_kink(sample) ? odds->kink : 0) - sample->price;
        if (sample->outlier > 0)
            sum += outlier_log_prior(track, odds, i, continues_burst(track, i), sample->outlier);
    }
    return sum;
}

/* Rounding alone moves a sample, or a terraced curve, by one quantum. */
static bool exceeds_rounding(const jf_track *track, double size) {
    return fabs(size) > 1.5 * track->quantum;
}

/* Nearly noiseless data show a curve or a kink plainly: the slopes on one side of the gap rise or
 * fall steadily, and the gap's own slope hardly stands out from its neighbours'. */
static bool continues_a_curve(const jf_track *track, size_t gap) {
    enum { RUN = 5 };
    if (gap < 1 || gap + 2 >= track->count)
        return false;
    double slope[2 * RUN + 1];
    for (size_t k = 0; k <= (size_t)2 * RUN; k++) {
        const bool inside = gap + k >= RUN && gap + k - RUN + 1 < track->count;
        const jf_sample *left = &track->samples[inside ? gap + k - RUN : 0];
        slope[k] = inside && left->step > 0 ? (left[1].y - left[0].y) / left->step : NAN;
    }
    const double *own = &slope[RUN];
    const double excess =
        jf_max(own[0] - jf_max(own[-1], own[1]), jf_min(own[-1], own[1]) - own[0]);
    /* A jump may be spread over two gaps, which then stand out together. */
    const double beyond =
        jf_max(own[0] - jf_max(own[-2], own[2]), jf_min(own[-2], own[2]) - own[0]);
    if (beyond >
        3 * jf_max(fabs(own[3] - own[2]), fabs(own[-3] - own[-2])) + fabs(own[2] - own[-2]) / 5)
        return false;
    for (ptrdiff_t side = -1; side <= 1; side += 2) {
        bool rising = true;
        bool falling = true;
        for (ptrdiff_t k = 1; k < RUN; k++) {
            rising &= own[(k + 1) * side] >= own[k * side];
            falling &= own[(k + 1) * side] <= own[k * side];
        }
        if ((rising || falling) &&
            excess <= jf_max(fabs(own[2] - own[-2]) / 5, fabs(own[2 * side] - own[side]) / 2))
            return true;
    }
    return false;
}

bool jf_jump_is_allowed(const jf_track *track, size_t gap, double size) {
    if (track->samples[gap].step == 0 || gap + 1 < JF_MIN_END_PIECE ||
        gap + JF_MIN_END_PIECE >= track->count || (track->samples[gap].flags & JF_PATCH))
        return false;
    const size_t end = jf_min_size(gap + JF_MIN_PIECE, track->count);
    for (size_t i = gap - jf_min_size(gap, JF_MIN_PIECE - 1); i < end; i++)
        if (track->samples[i].jump > 0)
            return false;
    if (isfinite(size) && continues_a_curve(track, gap))
        return false;
    return !track->terraced || exceeds_rounding(track, size) ||
           jf_gap_noise(track, gap) > 3 * track->floor;
}

/* A wide gap is more likely to hold an event, but a pause in the record is not a certain jump. */
static double place_price(const jf_sample *sample) {
    return sample->width == 1 ? 0 : -log(jf_min(sample->width, 8));
}

static jf_proposal sized_jump(const jf_track *track, size_t gap, double squared_size) {
    const jf_sample *sample = &track->samples[gap];
    const bool given = sample->flags & JF_GIVEN;
    const double smallest =
        (given ? GIVEN_JUMP_VARIANCE : JUMP_VARIANCE) * jf_gap_noise(track, gap);
    const double variance = jf_max(squared_size, smallest);
    return (jf_proposal){
        .place = gap,
        .jump = narrowed(variance),
        .size_class = size_class(squared_size / jf_gap_noise(track, gap)),
        .price = given ? 0 : (float)(place_price(sample) + tail_price(variance, smallest))};
}

void jf_place_jump(jf_track *track, size_t gap, double squared_size) {
    const jf_proposal jump = sized_jump(track, gap, squared_size);
    jf_accept(track, &jump);
}

float jf_outlier_variance(const jf_track *track, size_t sample, double squared_size) {
    return narrowed(jf_max(squared_size, smallest_outlier(track, sample)));
}

double jf_log_factor(double r, double n, double s) {
    const double spread = 1 + n * s;
    return (r * r * s / spread - log(spread)) / 2;
}

/* The variance that makes the log Bayes factor largest. */
static double best_variance(double r, double n) { return (r * r / n - 1) / n; }

/* A bend turns the curve about the middle of the gap. Its scale is unknown, so it is taken to be
 * at least a few times what the data resolve. */
static jf_proposal bend_from(const jf_track *track, size_t gap, const jf_score *score) {
    const double lever = track->samples[gap].step / 2;
    const double r = score->slope + lever * score->level;
    const double n =
        score->slope_info + lever * (2 * score->cross_info + lever * score->level_info);
    if (!(n > 0) || track->trend == JUMPFIT_TREND_FLAT || track->samples[gap].bend > 0)
        return (jf_proposal){.gain = -INFINITY};
    const double variance = jf_max(best_variance(r, n), 4 / n);
    /* Its place in the gap is unknown too, which leaves the level a variance of b h^2 / 12. */
    const double shared = score->cross_info + lever * score->level_info;
    const double taken = shared * variance / (1 + n * variance);
    const double rest =
        jf_log_factor(score->level - taken * r, jf_max(score->level_info - taken * shared, 0),
                      variance * lever * lever / 3);
    return (jf_proposal){jf_log_factor(r, n, variance) + rest, gap, r / n,
                         .bend = narrowed(variance)};
}

jf_proposal jf_propose_jump(const jf_track *track, const jf_odds *odds, size_t gap, double *total) {
    const jf_score *score = &track->scores[gap];
    const double size = score->level / score->level_info;
    *total = -INFINITY;
    if (!(score->level_info > 0) || !isfinite(size))
        return (jf_proposal){.gain = -INFINITY};
    jf_proposal jump = sized_jump(track, gap, best_variance(score->level, score->level_info));
    jump.size = size;
    jump.gain = jf_log_factor(score->level, score->level_info, jump.jump) +
                jump_log_odds(odds, jump.size_class) - jump.price;

    /* The scores once the jump is in. */
    const double left = 1 / (1 + score->level_info * jump.jump);
    const double taken = score->cross_info * jump.jump * left;
    const jf_proposal bend =
        bend_from(track, gap,
                  &(jf_score){.level = score->level * left,
                              .slope = score->slope - taken * score->level,
                              .level_info = score->level_info * left,
                              .cross_info = score->cross_info * left,
                              .slope_info = score->slope_info - taken * score->cross_info});
    const double extra = jump.gain < OVERWHELMING ? bend.gain - BEND_AT_JUMP_PRICE : -INFINITY;
    *total = jump.gain + jf_log_sum(0, extra);
    if (extra > 0) {
        jump.gain += extra;
        jump.bend = bend.bend;
        jump.price += (float)BEND_AT_JUMP_PRICE;
    }
    return jump;
}

double jf_jump_factor(const jf_track *track, size_t gap) {
    const jf_score *score = &track->scores[gap];
    const double variance = JUMP_VARIANCE * jf_gap_noise(track, gap);
    const double left = 1 / (1 + jf_max(score->level_info, 0) * variance);
    const double exponent = jf_min(score->level * score->level * variance * left / 2, 80);
    if (exponent > 2 && !jf_jump_is_allowed(track, gap, score->level / score->level_info))
        return 0;
    return jf_min(track->samples[gap].width, 8) * sqrt(left) * expf((float)exponent);
}

jf_proposal jf_propose_kink(const jf_track *track, const jf_odds *odds, size_t gap) {
    const jf_sample *sample = &track->samples[gap];
    if (sample->step == 0)
        return (jf_proposal){.gain = -INFINITY};
    jf_proposal kink = bend_from(track, gap, &track->scores[gap]);
    kink.price = (float)(sample->jump > 0 ? BEND_AT_JUMP_PRICE : place_price(sample));
    kink.gain += (sample->jump > 0 ? 0 : odds->kink) - kink.price;
    return kink;
}

jf_proposal jf_propose_outlier(const jf_track *track, const jf_odds *odds, size_t sample) {
    const double r = track->scores[sample].residual;
    const double n = track->scores[sample].residual_info;
    const jf_sample *here = &track->samples[sample];
    if (!(n > 0) || here->outlier > 0 || !exceeds_rounding(track, r / n))
        return (jf_proposal){.gain = -INFINITY};
    const float variance = jf_outlier_variance(track, sample, best_variance(r, n));
    const bool in_burst = continues_burst(track, sample) || (here->step > 0 && here[1].outlier > 0);
    return (jf_proposal){jf_log_factor(r, n, variance) +
                             outlier_log_prior(track, odds, sample, in_burst, variance),
                         sample, r / n, .outlier = variance};
}

void jf_accept(jf_track *track, const jf_proposal *proposal) {
    jf_sample *sample = &track->samples[proposal->place];
    sample->size_class = proposal->jump > 0 ? proposal->size_class : sample->size_class;
    sample->jump += proposal->jump;
    sample->bend += proposal->bend;
    sample->outlier += proposal->outlier;
    sample->price += proposal->price;
    if (proposal->outlier == 0 && (proposal->jump > 0 || sample->jump == 0))
        sample->log_odds = narrowed(fabs(proposal->gain)) * (proposal->gain < 0 ? -1.0F : 1.0F);
}
