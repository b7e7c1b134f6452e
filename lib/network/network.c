/* Runs the network over a series in overlapping tiles, so its memory does not grow with length. */
#include "network/network.h"

#include "core/options.h"
#include "core/order.h"
#include "core/status.h"
#include "network/network_float.h"
#include "network/network_int8.h"
#include "nn/activation.h"

#include <math.h>
#include <string.h>

enum { TILE_ROWS = 768 };

typedef struct runner {
    const jumpfit_model *model;
    jf_int8_kernel *kernel; /* NULL for float32 */
    jf_int8_tile tile;
    jf_pass pass;
    float *features;
    double *logits;
} runner;

static jumpfit_status prepare(const jumpfit_options *options, size_t rows, jf_pool *pool,
                              runner *self) {
    if (jf_option(options, JUMPFIT_OPTION_FLOAT32, 0) != 0) {
        self->pass = jf_pass_create(self->model, rows, pool);
        self->features = self->pass.features.data;
    } else {
        const jumpfit_kernel kernel = jf_kernel(options);
        self->kernel = JF_CHOOSE_KERNEL(jf_run_int8, kernel);
        self->tile = jf_int8_tile_create(self->model, rows, pool);
        self->features = self->tile.features;
    }
    self->logits = JF_NEW(pool, double, rows);
    return self->logits ? JUMPFIT_OK : JF_OUT_OF_MEMORY;
}

static void run_tile(const runner *self, size_t rows) {
    if (self->kernel) {
        self->kernel(self->model->quantized, &self->tile, rows, self->logits);
        return;
    }
    jf_run_float(self->model, (jf_sequences){1, rows, NULL}, &self->pass);
    for (size_t row = 0; row < rows; row++)
        self->logits[row] = jf_pass_logit(&self->pass, row);
}

/* The layers alone overlook a few clear jumps on spacings and curves unlike any in training. A gap
 * of just the mean width, as on even x, needs less of a lead, since no width can explain it. */
static double clear_jump_bonus(const jf_profile *profile, const jf_feature_scale *scale) {
    const double *x = profile->x;
    const size_t gaps = profile->count - 1;
    const double share = (x[scale->top_gap + 1] - x[scale->top_gap]) / (x[gaps] - x[0]);
    const double needed = fabs(share * (double)gaps - 1) < 0.01 ? 1.65 : 2.3;
    return 60 * jf_min(jf_max(jf_top_lead(profile, scale) - needed, 0), 1);
}

static jumpfit_status find_logits(const jumpfit_model *model, const jf_profile *profile,
                                  const jumpfit_options *options, jf_pool *pool, double *logits) {
    const size_t gaps = profile->count - 1;
    runner self = {.model = model};
    JF_TRY(prepare(options, jf_min_size(gaps, TILE_ROWS), pool, &self));
    const jf_feature_scale scale = jf_feature_scale_of(profile);
    const size_t margin = self.model->depth * JF_LAYER_REACH; /* rows that a cut edge spoils */
    for (size_t done = 0; done < gaps;) {
        const size_t first = done - jf_min_size(done, margin);
        const size_t rows = jf_min_size(gaps - first, TILE_ROWS);
        const size_t end = first + rows == gaps ? gaps : first + rows - margin;
        jf_fill_features(profile, &scale, first, rows, self.features);
        run_tile(&self, rows);
        memcpy(logits + done, self.logits + (done - first), (end - done) * sizeof *logits);
        done = end;
        JF_TRY(jf_report_progress(options, (double)done / (double)gaps, NAN));
    }
    if (self.model->favours_clear_jumps)
        logits[scale.top_gap] += clear_jump_bonus(profile, &scale);
    return JUMPFIT_OK;
}

static jumpfit_status find_probabilities(const jumpfit_model *model, const jumpfit_series *series,
                                         const jumpfit_options *options, jf_pool *pool,
                                         double *probability) {
    jf_profile profile;
    JF_TRY(jf_profile_of(series, pool, &profile));
    JF_TRY(find_logits(model, &profile, options, pool, probability));
    const size_t gaps = profile.count - 1;
    bool level = true; /* ties can average to one value, and then no gap stands out */
    for (size_t gap = 0; gap < gaps; gap++) {
        if (!isfinite(probability[gap]))
            return JF_FAIL(JUMPFIT_ERROR_NUMERIC, "the model's weights overflow: gap %zu scores %g",
                           gap, probability[gap]);
        level = level && profile.y[gap] == profile.y[gap + 1];
    }
    if (level)
        memset(probability, 0, gaps * sizeof *probability);
    jf_softmax(probability, gaps);
    jf_spread_over_gaps(series, probability);
    return JUMPFIT_OK;
}

jumpfit_status jf_network_gap_probabilities(const jumpfit_series *series,
                                            const jumpfit_options *options, double *probability) {
    const jumpfit_model *model;
    JF_TRY(jf_model_borrow(options ? options->model : NULL, &model));
    jf_pool pool = {0};
    const jumpfit_status status = find_probabilities(model, series, options, &pool, probability);
    jf_pool_free(&pool);
    jf_model_give_back();
    return status;
}
