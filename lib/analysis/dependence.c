#include "analysis/dependence.h"

#include "core/order.h"
#include "core/stage.h"
#include "core/status.h"

#include <float.h>
#include <math.h>

/* In -2 log probability: the prior against each kind of dependence, and the distance from the best
 * candidate at which a walk through them stops. */
#define CORRELATION_PRICE 4.0
#define TIE_OFFSET_PRICE 4.0
#define HOPELESS 8.0

/* Noise that is more correlated than this can stand in for the whole curve, so it is assumed only
 * if the scan found it. */
#define MODERATE_CORRELATION 0.7

/* A variogram that falls back to this share of its peak shows an oscillation. */
#define RETURN_SHARE 0.4

enum {
    SHORT_SERIES = 400, /* on a longer one the scan's correlation is precise */
    AUDITED_SAMPLES = 2000,
    LONGEST_CYCLE = 48, /* in samples; the likelihood tells longer ones from noise */
    FEWEST_CYCLES = 8,
    TIE_CANDIDATES = 40
};

/* Runs one search after another, each in a share of the remaining progress. */
typedef struct searches {
    const jumpfit_options *options;
    double done;
} searches;

static jumpfit_status search(searches *self, const jf_problem *problem, jf_smoothing *found) {
    const double from = self->done;
    self->done += (1 - from) / 2;
    jf_stage stage;
    return jf_choose_smoothing(problem, jf_stage_begin(&stage, self->options, from, self->done),
                               found);
}

/* The differences of neighbours fix noise^2 (1 - correlation), whichever is assumed. */
static jf_problem with_correlation(const jf_problem *problem, double correlation) {
    jf_problem changed = *problem;
    changed.correlation = correlation;
    if (!problem->noise_is_known)
        changed.noise *= sqrt((1 - problem->correlation) / (1 - correlation));
    return changed;
}

/* The posterior mean: on few samples the most likely value is too low, and the bands too narrow. */
static jumpfit_status average_correlation(searches *self, jf_problem *problem,
                                          jf_smoothing *smoothing) {
    static const double candidates[] = {0, 0.25, 0.45, 0.6, 0.7, 0.8, 0.88, 0.94, 0.98};
    double best = INFINITY;
    double total = 0;
    double mean = 0;
    const double highest = jf_max(problem->correlation, MODERATE_CORRELATION);
    for (size_t k = 0; k < sizeof candidates / sizeof *candidates && candidates[k] <= highest;
         k++) {
        const jf_problem rival = with_correlation(problem, candidates[k]);
        jf_smoothing found;
        JF_TRY(search(self, &rival, &found));
        const double score = found.score + (k > 0 ? CORRELATION_PRICE : 0);
        if (score < best) {
            total *= exp((score - best) / 2);
            best = score;
            *smoothing = found;
        }
        const double weight = exp((best - score) / 2);
        total += weight;
        mean += total > 0 ? (candidates[k] - mean) * weight / total : 0;
        if (score > best + HOPELESS && candidates[k] >= problem->correlation)
            break;
    }
    const bool negligible = !(mean > 0.05);
    *problem = with_correlation(problem, negligible ? 0 : mean);
    return negligible ? JUMPFIT_OK : search(self, problem, smoothing);
}

/* The middle of a long problem, as a problem of its own. */
static jumpfit_status excerpt(const jf_problem *problem, jf_problem *part) {
    *part = *problem;
    part->count = jf_min_size(problem->count, AUDITED_SAMPLES);
    const size_t first = (problem->count - part->count) / 2;
    part->x += first;
    part->y += first;
    part->precision = problem->precision ? problem->precision + first : NULL;
    for (; part->break_count > 0 && part->breaks->location <= part->x[0]; part->break_count--)
        part->breaks++;
    while (part->break_count > 0 &&
           part->breaks[part->break_count - 1].location > part->x[part->count - 1])
        part->break_count--;
    part->unit = part->x[part->count - 1] - part->x[0];
    return part->unit > 1e-300
               ? jf_measure_sampling(part->x, part->precision, part->count, &part->sampling)
               : JUMPFIT_ERROR_LIMIT;
}

/* The mean squared difference of samples `lag` apart within a piece. */
static double variogram(const jf_problem *problem, size_t lag) {
    double sum = 0;
    double total = DBL_MIN;
    size_t next_break = 0;
    for (size_t i = 0; i + lag < problem->count; i++) {
        while (next_break < problem->break_count &&
               problem->breaks[next_break].location <= problem->x[i])
            next_break++;
        if (next_break < problem->break_count &&
            problem->breaks[next_break].location <= problem->x[i + lag])
            continue;
        const double weight =
            jf_min(jf_problem_precision(problem, i), jf_problem_precision(problem, i + lag));
        const double difference = problem->y[i + lag] - problem->y[i];
        sum += weight * difference * difference;
        total += weight;
    }
    return sum > 0 ? sum / total : NAN;
}

/* Under AR(1) noise, samples differ more the further apart they are. If they come back together,
 * cycle after cycle, the curve oscillates. The likelihood misses this, as a spline is a costly way
 * to describe one tone. */
static bool oscillates(const jf_problem *problem) {
    double highest = 0;
    for (size_t lag = 1; lag <= jf_min_size(LONGEST_CYCLE, problem->count / FEWEST_CYCLES); lag++) {
        const double spread = variogram(problem, lag);
        if (spread < RETURN_SHARE * highest)
            return true;
        highest = jf_max(spread, highest);
    }
    return false;
}

/* What the scan took for correlation may be a fast wiggle of the curve. */
static jumpfit_status settle_correlation(searches *self, jf_problem *problem,
                                         jf_smoothing *smoothing) {
    jf_problem part;
    const bool auditable = problem->correlation > 0 && excerpt(problem, &part) == JUMPFIT_OK;
    if (auditable && problem->degree == 3 && oscillates(&part)) {
        *problem = with_correlation(problem, 0);
    } else if (problem->count <= SHORT_SERIES) {
        return average_correlation(self, problem, smoothing);
    } else if (auditable) {
        const jf_problem independent = with_correlation(&part, 0);
        jf_smoothing found;
        jf_smoothing rival;
        JF_TRY(search(self, &part, &found));
        JF_TRY(search(self, &independent, &rival));
        if (rival.score < found.score)
            *problem = with_correlation(problem, 0);
    }
    return search(self, problem, smoothing);
}

/* The samples of each tie, reduced to their mean. */
typedef struct ties {
    size_t count;
    double *x, *mean;
    double *weight;  /* the sum of the samples' precisions */
    double *size;    /* and their number */
    double variance; /* within a tie, at precision 1 */
} ties;

static jumpfit_status gather_ties(const jf_problem *problem, jf_pool *pool, ties *tied) {
    const size_t count = problem->sampling.distinct;
    double *columns = JF_NEW(pool, double, 4 * count);
    if (!columns)
        return JF_OUT_OF_MEMORY;
    *tied = (ties){count, columns, columns + count, columns + 2 * count, columns + 3 * count, 0};
    double squares = problem->noise * problem->noise; /* counts as one sample */
    double freedom = 1;
    for (size_t i = 0, k = 0; i < problem->count; i++) {
        k += i > 0 && problem->x[i] > problem->x[i - 1];
        tied->x[k] = problem->x[i];
        const double precision = jf_problem_precision(problem, i);
        if (precision == 0)
            continue;
        const double before = tied->weight[k];
        const double share = precision / (before + precision);
        const double deviation = problem->y[i] - tied->mean[k];
        squares += before * share * deviation * deviation;
        freedom += before > 0;
        tied->size[k]++;
        tied->weight[k] += precision;
        tied->mean[k] += share * deviation;
    }
    tied->variance = squares / freedom;
    return JUMPFIT_OK;
}

/* Weighs the means for offsets whose variance is `ratio` times that of their own samples. Returns
 * the sum of the means' log variances, up to a constant. */
static double weigh_ties(const ties *tied, double ratio, double *precision) {
    double log_det = 0;
    for (size_t k = 0; k < tied->count; k++) {
        precision[k] = tied->weight[k] / (1 + ratio * tied->size[k]);
        log_det += log1p(ratio * tied->size[k]);
    }
    return log_det;
}

/* Samples at one x may share an offset from the curve, as people of one age do. Left out, it makes
 * means of many samples look so precise that the curve chases them. */
static jumpfit_status settle_ties(searches *self, jf_problem *problem, jf_pool *pool,
                                  jf_smoothing *smoothing) {
    ties tied;
    JF_TRY(gather_ties(problem, pool, &tied));
    double *precision = JF_NEW(pool, double, tied.count);
    if (!precision)
        return JF_OUT_OF_MEMORY;
    const double typical_ratio = (double)tied.count / (double)problem->count;
    const int candidates = problem->noise_is_known ? 1 : TIE_CANDIDATES;
    problem->x = tied.x;
    problem->y = tied.mean;
    problem->precision = precision;
    problem->count = tied.count;
    problem->correlation = 0;
    problem->noise = problem->noise_is_known ? problem->noise : sqrt(tied.variance);
    problem->noise_is_known = true;

    double best = INFINITY;
    double best_ratio = 0;
    for (int k = 0; k < candidates; k++) {
        const double ratio = k > 0 ? typical_ratio * pow(M_SQRT2, k - 3) : 0;
        double score = weigh_ties(&tied, ratio, precision) + (k > 0 ? TIE_OFFSET_PRICE : 0);
        JF_TRY(jf_measure_sampling(tied.x, precision, tied.count, &problem->sampling));
        jf_smoothing found;
        JF_TRY(search(self, problem, &found));
        score += found.score;
        if (k == 0 || score < best) {
            best = score;
            best_ratio = ratio;
            *smoothing = found;
        } else if (score > best + HOPELESS) {
            break;
        }
    }
    weigh_ties(&tied, best_ratio, precision);
    return jf_measure_sampling(tied.x, precision, tied.count, &problem->sampling);
}

jumpfit_status jf_settle_dependence(jf_problem *problem, const jumpfit_options *options,
                                    jf_pool *pool, jf_smoothing *smoothing) {
    searches self = {.options = options};
    if (problem->count >= 2 * problem->sampling.distinct)
        return settle_ties(&self, problem, pool, smoothing);
    return settle_correlation(&self, problem, smoothing);
}
