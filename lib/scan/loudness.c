/* Viterbi's search over a ladder of variances, on blocks of squared prediction errors. */
#include "scan/loudness.h"

#include "core/order.h"
#include "scan/tuning.h"
#include "scan/weigh.h"

enum { BLOCK = JF_LOUDNESS_BLOCK, MOST_RUNGS = 32 };

#define CLIPPED (JF_WILD_COUNTS_AS * JF_WILD_COUNTS_AS)

typedef struct block {
    double squares;  /* the sum of the errors' squares, over the level's power */
    double least;    /* what the resolution allows for that */
    double floored;  /* the larger of the two */
    float drifted;   /* the link, where that is a drift */
    uint32_t takers; /* the rungs whose path comes from the best one */
    uint8_t best;
    uint8_t size;
} block;

typedef struct fitting {
    const jf_search *search;
    block *blocks;
    size_t count;
    double price;
    double noise_share; /* of what is new in a sample; the resolution bounds only that */
    double drift;       /* of the log variance, per sample */
    double zero;        /* the caller's 0, in the model's y */
} fitting;

/* The level that the other samples predict, measured from the caller's 0. */
static double level_at(const fitting *self, size_t i) {
    const double reading = jf_reading(&self->search->model, i) - self->zero;
    const double level = reading - jf_score_at(&self->search->smoother, i)->residual;
    return jf_max(jf_max(level, jf_min(reading, fabs(level)) / 2), 1e-6);
}

/* What the variance is proportional to within a stretch. */
enum { CONSTANT, LEVEL, SQUARED_LEVEL, DRIFT };

static double link_at(const fitting *self, size_t i, int power) {
    if (power == DRIFT)
        return self->blocks[i / BLOCK].drifted;
    const double level = power > 0 ? level_at(self, i) : 1;
    return power == 2 ? level * level : level;
}

/* In the model's variance. */
static double squared_error(const jf_search *search, size_t i) {
    const jf_sample *sample = &search->model.samples[i];
    double surprise = fabs(jf_score_at(&search->smoother, i)->surprise);
    if (sample->label == JF_WILD)
        surprise = surprise < CLIPPED * CLIPPED ? jf_min(surprise, CLIPPED) : 1;
    /* A free level or slope predicts nothing. */
    else if (i < 2 || sample->slot > 0)
        surprise = jf_max(surprise, 0.5);
    return jf_min(surprise, JF_LOUDEST) * sample->loudness;
}

/* Returns the sum of the logarithms of the link. */
static double fill_blocks(const fitting *self, int power) {
    const jf_model *model = &self->search->model;
    double logs = 0;
    for (size_t k = 0; k < self->count; k++) {
        const size_t end = jf_min_size((k + 1) * BLOCK, model->track->count);
        double squares = 0;
        double least = 0;
        double product = 1;
        const float drifted = self->blocks[k].drifted =
            power == DRIFT ? expf((float)(self->drift * (double)(k * BLOCK))) : 1;
        for (size_t i = k * BLOCK; i < end; i++) {
            const double link = link_at(self, i, power);
            squares += squared_error(self->search, i) / link;
            least += jf_least_variance(model, i) / (link * self->noise_share);
            product *= link;
        }
        self->blocks[k] =
            (block){squares, least / model->variance, jf_max(squares, least / model->variance),
                    drifted, .size = (uint8_t)(end - k * BLOCK)};
        logs += power > 0 ? log(product) : 0;
    }
    return logs;
}

/* A few large errors are an event that is still missing, and no change of the noise. */
static void trim_spikes(const fitting *self) {
    enum { REACH = 2, SIZE = 2 * REACH + 1 };
    for (size_t k = 0; self->count >= SIZE && !self->search->skewed && k < self->count; k++) {
        block *own = &self->blocks[k];
        const block *first =
            &self->blocks[jf_min_size(k - jf_min_size(k, REACH), self->count - SIZE)];
        int below = 0;
        for (int j = 0; j < SIZE; j++)
            below += JF_SPIKE * first[j].floored < own->floored;
        /* At an end there is no telling. */
        if (below <= REACH || k < REACH || k + REACH >= self->count)
            continue;
        double around[SIZE];
        for (int j = 0; j < SIZE; j++)
            around[j] = first[j].floored;
        own->squares = own->floored = jf_max(JF_SPIKE * jf_median(around, SIZE), own->least);
    }
}

/* Leaves each block's rung in `best`. */
static void choose_rungs(const fitting *self) {
    block *blocks = self->blocks;
    double low = INFINITY;
    double high = 0;
    for (size_t k = 0; k < self->count; k++) {
        const double next = blocks[k + 1 < self->count ? k + 1 : k - (k > 0)].floored;
        low = jf_min(jf_max(blocks[k].floored, next) / BLOCK, low);
        high = jf_max(blocks[k].floored / BLOCK, high);
    }
    const double range = log(jf_clamp(high / low, 1, 1e100));
    const int rungs = (int)jf_min(range / M_LN2 + 2, MOST_RUNGS);
    double logs[MOST_RUNGS];
    double precisions[MOST_RUNGS];
    double costs[MOST_RUNGS] = {0};
    for (int r = 0; r < rungs; r++) {
        logs[r] = log(low) + range * r / (rungs - 1);
        precisions[r] = exp(-logs[r]);
    }
    for (size_t k = 0; k < self->count; k++) {
        int best = 0;
        double least = INFINITY;
        for (int r = 0; r < rungs; r++) {
            costs[r] += (blocks[k].size * logs[r] + blocks[k].floored * precisions[r]) / 2;
            best = costs[r] < least ? r : best;
            least = jf_min(costs[r], least);
        }
        uint32_t takers = 0;
        for (int r = 0; r < rungs; r++) {
            takers |= (uint32_t)(costs[r] > least + self->price) << r;
            costs[r] = jf_min(costs[r], least + self->price);
        }
        blocks[k].best = (uint8_t)best;
        blocks[k].takers = takers;
    }
    for (size_t k = self->count - 1; k-- > 0;)
        if (!(blocks[k].takers >> blocks[k + 1].best & 1))
            blocks[k].best = blocks[k + 1].best;
}

/* Leaves each block's variance in `squares`, and returns -log posterior. */
static double fit_stretches(const fitting *self, int power, double *price) {
    double cost = fill_blocks(self, power) / 2;
    trim_spikes(self);
    jf_spend(&self->search->track, self->search->track.count);
    choose_rungs(self);
    *price = (power > 0 ? JF_LINK_PRICE : 0) - self->price;
    for (size_t first = 0, end = 0; first < self->count; first = end) {
        double squares = 0;
        double least = 0;
        double size = 0;
        for (; end < self->count && self->blocks[end].best == self->blocks[first].best; end++) {
            squares += self->blocks[end].squares;
            least += self->blocks[end].least;
            size += self->blocks[end].size;
        }
        const double variance = jf_max(squares, least) / size;
        cost += size * log(variance) / 2;
        for (block *own = self->blocks + first; own < self->blocks + end; own++) {
            const double raised = jf_max(own->least / (own->size * variance), 1);
            cost +=
                (own->squares / (variance * raised) + (raised > 1 ? own->size * log(raised) : 0)) /
                2;
            own->squares = variance;
        }
        *price += self->price;
    }
    return cost + *price;
}

/* Counts and multiplicative noise have no negative values, and a level that varies widely. */
static bool may_follow_the_level(const fitting *self) {
    const jf_model *model = &self->search->model;
    double low = INFINITY;
    double high = 0;
    for (size_t i = 0; i < model->track->count; i++) {
        if (jf_reading(model, i) < self->zero - 1e-9 && model->samples[i].label != JF_WILD)
            return false;
        low = jf_min(level_at(self, i), low);
        high = jf_max(level_at(self, i), high);
    }
    return high > 2 * low && high < JF_LOUDEST;
}

/* The slope of the blocks' log variances, if it is clear. Those of four squares vary by 0.64. */
static double measure_drift(const fitting *self) {
    const double middle = ((double)self->count - 1) / 2;
    double sum = 0;
    double spread = 0;
    fill_blocks(self, CONSTANT);
    for (size_t k = 0; k < self->count / 2; k += self->count / (2 * JF_PROBES) + 1) {
        const size_t mirror = self->count - 1 - k;
        sum += ((double)k - middle) * log(self->blocks[k].floored / self->blocks[mirror].floored);
        spread += 2 * pow((double)k - middle, 2);
    }
    return sum * sum > 0.64 * spread * 2 * JF_LINK_PRICE &&
                   fabs(sum / spread) * middle < log(JF_LOUDEST) / 2
               ? sum / spread / BLOCK
               : 0;
}

static bool apply(const fitting *self, int power, jf_model *model) {
    const size_t middle = model->track->count / 2;
    const double old_variance = model->variance;
    model->variance =
        jf_max(old_variance * self->blocks[middle / BLOCK].squares * link_at(self, middle, power),
               jf_least_variance(model, middle) / self->noise_share);
    const double factor = old_variance / model->variance;
    double change = 0;
    model->least_variance = 0;
    for (size_t i = 0; i < model->track->count; i++) {
        jf_sample *sample = &model->samples[i];
        const double least = jf_least_variance(model, i);
        double loudness = factor * self->blocks[i / BLOCK].squares * link_at(self, i, power);
        loudness = jf_min(
            jf_max(jf_max(loudness, least / (model->variance * self->noise_share)), 1 / JF_LOUDEST),
            JF_LOUDEST);
        const double old = factor * sample->loudness;
        change += (loudness - old) * (loudness - old) / (4 * loudness * old);
        if (sample->slot > 0) {
            jf_event *event = &model->events[sample->slot];
            event->variance *= loudness / sample->loudness;
            event->doubt *= loudness / sample->loudness;
            event->bend *= factor;
        }
        sample->loudness = (float)loudness;
        if (least > model->least_variance * loudness)
            model->least_variance = least / loudness;
    }
    return change > JF_MUCH * jf_worthwhile(self->search);
}

/* A mean of squares is the less certain the heavier the tails are. */
static double heaviness(const jf_search *search) {
    double squares = 0;
    double fourths = 0;
    for (size_t i = 0; i < search->track.count; i++) {
        const double surprise = search->model.samples[i].label == JF_WILD
                                    ? 1
                                    : jf_score_at(&search->smoother, i)->surprise;
        squares += fabs(surprise);
        fourths += surprise * surprise;
    }
    return jf_max((fourths * (double)search->track.count / (squares * squares) - 1) / 2, 1);
}

static double price_of_a_change(const jf_track *track) {
    return JF_LOUDNESS_PRICE + log((double)track->length / BLOCK);
}

static fitting begin_fitting(const jf_search *search, double caution) {
    const jf_track *track = &search->track;
    return (fitting){.noise_share = jf_fresh_share(track, &search->smoother.rates),
                     .search = search,
                     .blocks = (block *)search->scratch,
                     .count = (track->count + BLOCK - 1) / BLOCK,
                     .price = caution * price_of_a_change(track),
                     .zero = -track->series->y_center / (track->series->y_scale * track->y_unit)};
}

double jf_mean_if_even(const jf_track *track, float *squares, size_t count, size_t each,
                       double caution, bool wary) {
    const double mean = jf_moments_of(track, squares, count).sum / (double)(count * each);
    const double least = JF_UNEVEN * caution * price_of_a_change(track);
    for (size_t size = 2 * each; count > 1; size *= 2) {
        float *sums = squares + count;
        jf_halve(squares, count, sums);
        if (count % 2)
            sums[count / 2] =
                squares[count - 1] +
                (wary && size > BLOCK ? squares[count - 1] : (float)(mean * (double)size / 2));
        squares = sums;
        count = (count + 1) / 2;
        if (size <= (size_t)2 * BLOCK)
            continue;
        const jf_moments runs = jf_moments_of(track, sums, count);
        for (int side = 0; side < 2; side++) {
            /* The gain of a variance of its own, where x - 1 - log x is about (x - 1)^2 / (x + 1).
             */
            const double ratio = (side ? runs.high : runs.low) / ((double)size * mean);
            if (!((double)size * (ratio - 1) * (ratio - 1) <= least * (ratio + 1)))
                return 0;
        }
    }
    return mean;
}

bool jf_stays_even(jf_search *search, double caution) {
    jf_model *model = &search->model;
    const jf_track *track = &search->track;
    if (track->known_variance > 0 || track->cells)
        return true;
    if (model->loudness_price > 0 || track->count < JF_SHORT_SERIES ||
        model->samples->loudness != 1 ||
        2 * model->least_variance >
            model->variance * jf_fresh_share(track, &search->smoother.rates))
        return false;
    float *squares = (float *)search->scratch;
    for (size_t i = 0; i < track->count; i++)
        squares[i] = jf_narrow(squared_error(search, i));
    const double mean = jf_mean_if_even(track, squares, track->count, 1, caution, true);
    model->variance *= mean > 0 && caution == 1 ? jf_max(mean, 0.5) : 1;
    return mean > 0;
}

bool jf_fit_loudness(jf_search *search, double caution) {
    caution *= search->skewed ? heaviness(search) : 1;
    if (jf_stays_even(search, caution))
        return false;
    fitting self = begin_fitting(search, caution);
    int best = 0;
    double least = INFINITY;
    double *price = &search->model.loudness_price;
    const bool follows = may_follow_the_level(&self);
    self.drift = measure_drift(&self);
    for (int power = DRIFT; power >= CONSTANT; power--) {
        if (power == DRIFT ? self.drift == 0 : power > CONSTANT && !follows)
            continue;
        const double cost = fit_stretches(&self, power, price);
        best = cost < least ? power : best;
        least = jf_min(cost, least);
    }
    if (best > 0)
        fit_stretches(&self, best, price);
    search->stale = true;
    return apply(&self, best, &search->model);
}
