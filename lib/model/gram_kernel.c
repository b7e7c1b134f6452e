#include "model/gram.h"

#include <string.h>

JF_INLINE void whiten(const jf_smoother *smoother, size_t i, const jf_gram *gram,
                      double *restrict row, int trend, int noise, bool apart) {
    const jf_sample *sample = &smoother->model->samples[i];
    const jf_gain gain = smoother->traces[i].gain;
    const jf_rates rates = smoother->rates;
    jf_carry carry = gram->carry;
    carry.apart = apart;
    const size_t size = gram->size;
    double *restrict means = gram->means;
    const double step = sample->step;
    const double precision = sample->label == JF_WILD ? 0 : gain.precision;
    const double root = sqrt(precision);
    for (size_t c = 0; c < size; c++) {
        double mean[JF_MAX_STATES];
        JF_EACH(k, trend + noise) mean[k] = means[(size_t)k * size + c];
        jf_transit(mean, step, &carry, trend, noise);
        const double error = row[c] - jf_seen(mean, &rates, trend, noise);
        JF_EACH(k, trend + noise)
        means[(size_t)k * size + c] = mean[k] + gain.shared[k] * precision * error;
        row[c] = error * root;
    }
    row[size] = gain.error * root;
}

static void add_products(const double *restrict rows, size_t width, double *restrict sums) {
    for (size_t j = 0; j < width; sums += ++j)
        for (size_t i = 0; i <= j; i++) {
            double sum = 0;
#pragma GCC unroll 8
            for (size_t r = 0; r < JF_ROWS_AT_ONCE; r++)
                sum += rows[r * width + i] * rows[r * width + j];
            sums[i] += sum;
        }
}

void JF_KERNEL(jf_add_to_gram)(const jf_smoother *smoother, size_t first, size_t count,
                               jf_gram *gram) {
    const jf_model *model = smoother->model;
    const jf_form form = jf_form_of(&model->dynamics);
    const size_t width = gram->size + 1;
    for (size_t i = first; i < first + count; i++) {
        jf_update_carry(&smoother->rates, &model->regimes[model->samples[i].regime],
                        &model->samples[i], form.noise, &gram->carry);
#define WHITEN(trend, noise, apart)                                                                \
    whiten(smoother, i, gram, gram->rows + (i - first) * width, trend, noise, apart)
        JF_WITH_FORM(form, WHITEN);
    }
    add_products(gram->rows, width, gram->sums);
    memset(gram->rows, 0, JF_ROWS_AT_ONCE * width * sizeof *gram->rows);
}
