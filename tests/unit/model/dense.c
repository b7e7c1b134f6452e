#include "dense.h"

/* What a unit kick to the derivative of some order does to a lower one, a distance later. */
static long double response(int orders, long double distance) {
    return orders < 0 ? 0 : orders == 0 ? 1 : orders == 1 ? distance : distance * distance / 2;
}

/* The trend is a sum of independent kicks. Gauss and Legendre's three points stand in exactly for
 * the walks over a gap. */
long double trend_covariance(const dense *self, size_t i, int a, size_t j, int b) {
    static const double points[] = {0.1127016653792583, 0.5, 0.8872983346207417};
    static const double shares[] = {5.0 / 18, 8.0 / 18, 5.0 / 18};
    const jf_model *model = &example.model;
    const jf_rates rates = jf_rates_of(&model->dynamics);
#define KICK(order, at, variance)                                                                  \
    ((variance)*response((order)-a, self->x[i] - (at)) * response((order)-b, self->x[j] - (at)))
    const double first_pace = model->samples->pace;
    const double free = JF_DIFFUSE * model->samples->loudness;
    long double sum =
        KICK(0, 0, free * (1 + rates.variance[0] + rates.variance[1] + rates.variance[2])) +
        KICK(1, 0, free * pow(first_pace, 2) * rates.sloped) +
        KICK(2, 0, rates.first_curvature * pow(first_pace, 4) * model->samples->loudness);
    for (size_t k = 1; k <= i && k <= j; k++) {
        const jf_sample *sample = &model->samples[k];
        const jf_regime *regime = &model->regimes[sample->regime];
        const jf_event *event = jf_event_at(model, k);
        const double pace = sample->pace;
        const double bending = (rates.bending * regime->calm + regime->bending) * pow(pace, 3);
        const double curving = rates.curving * regime->calm * pow(pace, 5);
        for (int p = 0; p < 3; p++) {
            const double at = self->x[k] - points[p] * sample->step;
            sum += shares[p] * sample->step * sample->loudness *
                   (KICK(1, at, bending) + KICK(2, at, curving));
        }
        sum += KICK(0, self->x[k], event->variance + event->bend * jf_play_of_a_bend(sample)) +
               KICK(1, self->x[k] - event->lever * sample->step, event->bend);
        if (event->bend > 0)
            sum += KICK(2, self->x[k], rates.first_curvature * pow(pace, 4) * sample->loudness);
    }
    return sum;
}

typedef struct matrix {
    double at[3][3];
} matrix;

static matrix times(matrix a, matrix b, bool turn_b) {
    matrix product = {0};
    for (int k = 0; k < 27; k++)
        product.at[k / 9][k / 3 % 3] +=
            a.at[k / 9][k % 3] * (turn_b ? b.at[k / 3 % 3][k % 3] : b.at[k % 3][k / 3 % 3]);
    return product;
}

/* Where the noise is white, its states stand still. */
static matrix kept_before(const jf_rates *rates, size_t i) {
    const jf_sample *sample = &example.model.samples[i];
    const int noise = jf_form_of(&example.model.dynamics).noise;
    jf_carry carry = {0};
    matrix kept;
    if (noise > 0)
        jf_carry_over(rates, sample->step * example.model.regimes[sample->regime].coloured, noise,
                      &carry);
    memcpy(kept.at, carry.kept, sizeof kept.at);
    return kept;
}

/* Each gap adds what would keep the noise at its stationary covariance S: S - K S K'. */
static void write_noise(dense *self, const jf_rates *rates) {
    const jf_model *model = &example.model;
    const double seen[] = {rates->all_seen, rates->all_seen, 1};
    const matrix stationary = {
        {{rates->variance[0]}, {0, rates->variance[1]}, {0, 0, rates->variance[2]}}};
    matrix own = {0};
    for (size_t i = 0; i < COUNT; i++) {
        const jf_sample *sample = &model->samples[i];
        const matrix kept = i > 0 ? kept_before(rates, i) : (matrix){0};
        const matrix old = times(times(kept, stationary, false), kept, true);
        own = times(times(kept, own, false), kept, true);
        for (int k = 0; k < 9; k++)
            own.at[k / 3][k % 3] +=
                sample->loudness * (stationary.at[k / 3][k % 3] - old.at[k / 3][k % 3]);
        matrix shared = own;
        for (size_t j = i; j < COUNT; j++) {
            shared = j > i ? times(kept_before(rates, j), shared, false) : shared;
            double sum = 0;
            for (int k = 0; k < 9; k++)
                sum += seen[k / 3] * shared.at[k / 3][k % 3] * seen[k % 3];
            self->noise[i][j] = self->noise[j][i] = sum;
        }
    }
}

/* Gauss and Jordan's elimination, in more digits than the filter has. */
static void invert(dense *self, const bool *observed) {
    long double(*m)[COUNT] = self->precision;
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = 0; j < COUNT; j++)
            m[i][j] = observed[i] && observed[j] ? self->covariance[i][j] : 0;
    for (size_t k = 0; k < COUNT; k++) {
        if (!observed[k])
            continue;
        const long double pivot = m[k][k];
        self->log_det += (double)logl(pivot);
        self->observed++;
        m[k][k] = 1;
        for (size_t j = 0; j < COUNT; j++)
            m[k][j] /= pivot;
        for (size_t i = 0; i < COUNT; i++) {
            const long double factor = i == k ? 0 : m[i][k];
            m[i][k] -= factor;
            for (size_t j = 0; j < COUNT; j++)
                m[i][j] -= factor * m[k][j];
        }
    }
}

const dense *write_out(size_t end, size_t left_out) {
    static dense self;
    const jf_model *model = &example.model;
    const jf_rates rates = jf_rates_of(&model->dynamics);
    const jf_start start = jf_start_at(model, 0);
    bool observed[COUNT];
    double pushed = 0;
    self = (dense){.slope = start.slope * rates.sloped};
    for (size_t i = 0; i < COUNT; i++) {
        pushed += jf_event_at(model, i)->push;
        self.x[i] = (jf_x(model, i) - jf_x(model, 0)) / example.track.x_unit;
        self.mean[i] = start.level + self.slope * self.x[i] + pushed;
        self.errors[i] = model->samples[i].y - self.mean[i];
        observed[i] = i < end && i != left_out && model->samples[i].label != JF_WILD;
    }
    write_noise(&self, &rates);
    for (size_t i = 0; i < COUNT; i++) {
        const jf_sample *sample = &model->samples[i];
        for (size_t j = 0; j <= i; j++)
            self.covariance[i][j] = self.covariance[j][i] =
                trend_covariance(&self, i, 0, j, 0) + self.noise[i][j];
        self.covariance[i][i] +=
            (rates.white + rates.spare * (1 - model->regimes[sample->regime].coloured)) *
            sample->loudness * sample->white;
    }
    invert(&self, observed);
    return &self;
}

double weighed(const dense *self, const double *a, const double *b) {
    long double sum = 0;
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = 0; j < COUNT; j++)
            sum += a[i] * self->precision[i][j] * b[j];
    return (double)sum;
}

double condition(const dense *self, const long double *with, long double *variance) {
    long double weights[COUNT] = {0};
    /* The free level and slope make the covariances huge, so the solution is refined. */
    for (int round = 0; round < 3; round++) {
        long double misses[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            misses[i] = with[i];
            for (size_t j = 0; j < COUNT; j++)
                misses[i] -= self->covariance[i][j] * weights[j];
        }
        for (size_t i = 0; i < COUNT; i++)
            for (size_t j = 0; j < COUNT; j++)
                weights[i] += self->precision[i][j] * misses[j];
    }
    long double change = 0;
    for (size_t i = 0; i < COUNT; i++) {
        change += weights[i] * self->errors[i];
        *variance -= weights[i] * with[i];
    }
    return (double)change;
}

double dense_log_likelihood(void) {
    const dense *self = write_out(COUNT, COUNT);
    const double variance = example.model.variance;
    return -(self->log_det + weighed(self, self->errors, self->errors) / variance +
             self->observed * log(2 * M_PI * variance)) /
           2;
}
