#include "model/regressors.h"

#include "core/lock.h"
#include "core/order.h"
#include "core/status.h"
#include "model/gram.h"
#include "model/tuning.h"

#include <cblas.h>
#include <lapacke.h>
#include <string.h>

/* After the regressors come two columns for each cycle, and then the samples' own errors. */
enum { FREQUENCY, GROWTH, EXTRAS };

/* A column with this precision is left out. */
#define EXCLUDED 1e100
/* Over the span. At 2 the amplitude would be 0 at one end. */
#define FASTEST_GROWTH 1.9

typedef struct regression {
    jf_model *model;
    size_t waves, regressors, size; /* the last is without the errors' column */
    double *gram;                   /* packed by columns, with the errors' */
    double *ridge;                  /* each column's prior precision */
    double *factor, *solution, *variances;
} regression;

static size_t packed(size_t row, size_t column) { return column * (column + 1) / 2 + row; }

void jf_regressors_at(const jf_model *model, size_t i, double *row) {
    if (model->samples[i].out) {
        memset(row, 0, jf_regressors_in(model) * sizeof *row);
        return;
    }
    row += jf_waves_at(&model->cycles, jf_x(model, i), row);
    for (size_t c = 0; c < model->track->covariate_count; c++)
        row[c] = jf_covariate(model, i, c);
}

static void fill_row(const regression *self, size_t i, double *row) {
    const jf_model *model = self->model;
    const double span = model->track->series->x_span;
    const double t = jf_x(model, i) - model->cycles.origin;
    jf_regressors_at(model, i, row);
    for (size_t c = 0, w = 0; c < model->cycles.count; c++) {
        const jf_cycle *cycle = &model->cycles.each[c];
        double sum = 0;
        double turned = 0;
        for (size_t h = 0; h < cycle->harmonic_count; h++, w += 2) {
            sum += model->waves[w] * row[w] + model->waves[w + 1] * row[w + 1];
            turned +=
                cycle->harmonics[h] * (model->waves[w + 1] * row[w] - model->waves[w] * row[w + 1]);
        }
        /* Per cycle more in the span, and per growth over the span. */
        row[self->regressors + EXTRAS * c + FREQUENCY] = 2 * M_PI * turned * t / span;
        row[self->regressors + EXTRAS * c + GROWTH] = sum / (1 + cycle->growth * t) * t / span;
    }
}

static jumpfit_status gather(jf_smoother *smoother, jf_pool *pool, regression *self) {
    jf_model *model = self->model = smoother->model;
    self->waves = jf_wave_count(&model->cycles);
    self->regressors = jf_regressors_in(model);
    const size_t size = self->size = self->regressors + EXTRAS * model->cycles.count;
    self->gram = JF_NEW(
        pool, double, 2 * packed(0, size + 1) + (3 + JF_MAX_STATES + JF_ROWS_AT_ONCE) * (size + 1));
    JF_TRY(jf_pool_status(pool));
    self->factor = self->gram + packed(0, size + 1);
    self->ridge = self->factor + packed(0, size + 1);
    self->solution = self->ridge + size;
    self->variances = self->solution + size;
    /* An effect is free, unless the model's events leave it no sample at all. */
    for (size_t k = self->waves; k < self->regressors; k++)
        self->ridge[k] = JF_WIDE_WAVE / JF_DIFFUSE / JF_FREE;
    double *means = self->variances + size;
    jf_gram gram = {size, means + JF_MAX_STATES * size, means, self->gram, {.step = -1}};
    const jf_track *track = model->track;
    jf_filter(smoother);
    for (size_t first = 0; first < track->count; first += JF_ROWS_AT_ONCE) {
        const size_t count = jf_min_size(track->count - first, JF_ROWS_AT_ONCE);
        for (size_t k = 0; k < count; k++)
            fill_row(self, first + k, gram.rows + k * (size + 1));
        JF_CHOOSE_KERNEL(jf_add_to_gram, track->kernel)(smoother, first, count, &gram);
        jf_spend(track, count * size * (1 + size / JF_PROBES));
        JF_TRY(jf_clock_status(track));
    }
    return JUMPFIT_OK;
}

static bool factorise(const regression *self, size_t size) {
    memcpy(self->factor, self->gram, packed(0, size) * sizeof *self->factor);
    for (size_t k = 0; k < size; k++)
        self->factor[packed(k, k)] = self->gram[packed(k, k)] * (1 + 1e-12) + self->ridge[k];
    jf_blas_begin();
    const lapack_int failure =
        LAPACKE_dpptrf_work(LAPACK_COL_MAJOR, 'U', (lapack_int)size, self->factor);
    jf_blas_end();
    return failure == 0;
}

/* The regressors' new coefficients and the other columns' steps. Variances are given the other
 * columns, for those that the samples cannot tell apart would otherwise all look weak. */
static bool solve(const regression *self) {
    if (!factorise(self, self->size))
        return false;
    for (size_t k = 0; k < self->size; k++) {
        self->solution[k] = self->gram[packed(k, self->size)];
        for (size_t w = 0; w < self->regressors; w++)
            self->solution[k] +=
                self->gram[w < k ? packed(w, k) : packed(k, w)] *
                (w < self->waves ? self->model->waves[w] : self->model->effects[w - self->waves]);
        self->variances[k] = self->model->variance / pow(self->factor[packed(k, k)], 2);
    }
    jf_blas_begin();
    LAPACKE_dpptrs_work(LAPACK_COL_MAJOR, 'U', (lapack_int)self->size, 1, self->factor,
                        self->solution, (lapack_int)self->size);
    jf_blas_end();
    return isfinite(self->solution[0]);
}

/* A harmonic's coefficients have the prior variance that its amplitude suggests. */
static double ridge_for(const jf_model *model, const double *pair) {
    return model->variance / jf_max(pair[0] * pair[0] + pair[1] * pair[1], 1e-60);
}

static double squared_score(const regression *self, size_t k) {
    return self->solution[k] * self->solution[k] / self->variances[k];
}

static void set_wide_priors(const regression *self) {
    const jf_model *model = self->model;
    for (size_t k = 0; k < self->waves; k += 2)
        self->ridge[k] = self->ridge[k + 1] =
            JF_WIDE_WAVE * (self->gram[packed(k, k)] + self->gram[packed(k + 1, k + 1)]) + 1e-100;
    for (size_t c = 0; c < model->cycles.count; c++) {
        double *ridge = self->ridge + self->regressors + EXTRAS * c;
        ridge[FREQUENCY] =
            model->cycles.each[c].given ? EXCLUDED : model->variance / pow(JF_FREQUENCY_STEP, 2);
        ridge[GROWTH] = model->variance;
    }
}

static void narrow_priors(const regression *self) {
    const jf_model *model = self->model;
    for (size_t c = 0, w = 0; c < model->cycles.count; c++) {
        for (size_t h = 0; h < model->cycles.each[c].harmonic_count; h++, w += 2) {
            /* A short series cannot show a cycle against a variance that still holds it. */
            const bool pays =
                (h == 0 && model->cycles.each[c].given) ||
                squared_score(self, w) + squared_score(self, w + 1) > JF_WEAKEST_HARMONIC;
            self->ridge[w] = self->ridge[w + 1] =
                pays ? ridge_for(model, self->solution + w) : EXCLUDED;
        }
        const size_t k = self->regressors + EXTRAS * c + GROWTH;
        const bool grows =
            model->cycles.each[c].growth != 0 || squared_score(self, k) > 2 * JF_GROWTH_PRICE;
        self->ridge[k] = grows ? self->ridge[k] : EXCLUDED;
    }
}

/* The price of the coefficients is that of integrating them out. */
static void adopt(const regression *self) {
    jf_model *model = self->model;
    const double span = model->track->series->x_span;
    const size_t count = model->cycles.count;
    size_t kept = 0;
    memcpy(model->effects, self->solution + self->waves,
           model->track->covariate_count * sizeof *model->effects);
    model->cycle_price = 0;
    model->cycles.count = 0;
    for (size_t c = 0, w = 0; c < count; c++) {
        jf_cycle cycle = model->cycles.each[c];
        const size_t harmonics = cycle.harmonic_count;
        cycle.harmonic_count = 0;
        for (size_t h = 0; h < harmonics; h++, w += 2)
            for (size_t k = w; k < w + 2 && self->ridge[w] != EXCLUDED; k++) {
                cycle.harmonics[cycle.harmonic_count] = cycle.harmonics[h];
                cycle.harmonic_count += k - w;
                model->waves[kept++] = self->solution[k];
                model->cycle_price +=
                    (log(model->variance / (self->variances[k] * self->ridge[k])) + 0.5) / 2;
            }
        const double *steps = self->solution + self->regressors + EXTRAS * c;
        const double turns =
            jf_min(jf_max(steps[FREQUENCY], -JF_FREQUENCY_STEP), JF_FREQUENCY_STEP);
        if (!cycle.given)
            cycle.period = span / (span / cycle.period + turns);
        if (self->ridge[self->regressors + EXTRAS * c + GROWTH] != EXCLUDED)
            cycle.growth =
                jf_clamp(cycle.growth * span + steps[GROWTH], -FASTEST_GROWTH, FASTEST_GROWTH) /
                span;
        if (cycle.harmonic_count == 0 && !cycle.given)
            continue;
        model->cycle_price += JF_GROWTH_PRICE * (cycle.growth != 0) +
                              !cycle.given * (JF_CYCLE_PRICE + log((double)model->track->length));
        model->cycles.each[model->cycles.count++] = cycle;
    }
}

jumpfit_status jf_fit_regressors(jf_smoother *smoother) {
    if (jf_regressors_in(smoother->model) == 0)
        return JUMPFIT_OK;
    jf_pool pool = {0};
    regression self;
    const jumpfit_status status = gather(smoother, &pool, &self);
    if (status == JUMPFIT_OK) {
        set_wide_priors(&self);
        if (solve(&self)) {
            narrow_priors(&self);
            if (solve(&self))
                adopt(&self);
        }
        jf_subtract_regressors(smoother->model);
    }
    jf_pool_free(&pool);
    return status;
}

jumpfit_status jf_factor_regressors(jf_smoother *smoother, double *factor) {
    jf_pool pool = {0};
    regression self;
    jumpfit_status status = gather(smoother, &pool, &self);
    for (size_t k = 0; status == JUMPFIT_OK && k < self.waves; k++)
        self.ridge[k] = ridge_for(self.model, self.model->waves + k - k % 2);
    if (status == JUMPFIT_OK && !factorise(&self, self.regressors))
        status = JF_FAIL(JUMPFIT_ERROR_NUMERIC,
                         "the cycles or covariates cannot be told from the trend");
    if (status == JUMPFIT_OK)
        memcpy(factor, self.factor, packed(0, self.regressors) * sizeof *factor);
    jf_pool_free(&pool);
    return status;
}

void jf_subtract_regressors(jf_model *model) {
    const size_t waves = jf_wave_count(&model->cycles);
    for (size_t i = 0; i < model->track->count; i++) {
        jf_sample *sample = &model->samples[i];
        sample->y = jf_reading(model, i) - model->second_mode * (sample->label == JF_SECOND_MODE);
        if (sample->out)
            continue;
        jf_spend(model->track, 1 + waves / JF_MAX_CYCLES);
        sample->y -= jf_cycles_at(&model->cycles, model->waves, jf_x(model, i), 0);
        for (size_t c = 0; c < model->track->covariate_count; c++)
            sample->y -= model->effects[c] * jf_covariate(model, i, c);
    }
}

static bool belongs_to_another(const jf_model *model, size_t cycle, size_t harmonic) {
    const double span = model->track->series->x_span;
    const double period = model->cycles.each[cycle].period / (double)harmonic;
    for (size_t c = 0; c < cycle && harmonic > 1; c++) {
        const jf_cycle *other = &model->cycles.each[c];
        if (other->given &&
            jf_run_alike(period, other->period / round(other->period / period), span))
            return true;
    }
    return false;
}

bool jf_add_harmonic(jf_model *model, size_t cycle, size_t harmonic) {
    const size_t waves = jf_wave_count(&model->cycles);
    jf_cycle *own = &model->cycles.each[cycle];
    size_t rank = 0;
    while (rank < own->harmonic_count && own->harmonics[rank] < harmonic)
        rank++;
    if (waves + 2 > jf_min_size(JF_MAX_WAVES, model->track->count * 2 / 3) ||
        harmonic > UINT16_MAX || belongs_to_another(model, cycle, harmonic) ||
        (rank < own->harmonic_count && own->harmonics[rank] == harmonic))
        return false;
    size_t at = 2 * rank;
    for (size_t c = 0; c < cycle; c++)
        at += 2 * model->cycles.each[c].harmonic_count;
    memmove(own->harmonics + rank + 1, own->harmonics + rank,
            (own->harmonic_count++ - rank) * sizeof *own->harmonics);
    own->harmonics[rank] = (uint16_t)harmonic;
    memmove(model->waves + at + 2, model->waves + at, (waves - at) * sizeof *model->waves);
    model->waves[at] = model->waves[at + 1] = 0;
    return true;
}
