#include "scan/coarse/errors.h"

#include "scan/proposals.h"

static double curve_at(const jf_search *search, size_t i) {
    const jf_sample *sample = &search->model.samples[i];
    const jf_score *score = jf_score_at(&search->smoother, i);
    const double noise = search->model.variance * search->smoother.rates.white * sample->white;
    return jf_reading(&search->model, i) -
           score->residual * (sample->label == JF_WILD ? 1 : noise / score->residual_variance);
}

/* The score of a shift before a row is the sum of the weighted errors from there on. The search has
 * seen it only at the cells' borders. */
static void look_for_a_jump(const jf_errors *self, size_t i, const float *errors) {
    enum { STRIDE = 3 };
    const jf_model *model = &self->search->model;
    const jf_score *left = jf_score_at(&self->search->smoother, i + model->reversed);
    const jf_score *right = jf_score_at(&self->search->smoother, i + !model->reversed);
    const size_t span = jf_span(model, i);
    const double deviation = sqrt(model->variance);
    const double largest = jf_max(fabs(left->level), fabs(right->level)) * deviation +
                           JF_BRIDGE / sqrtf(model->samples[i].white);
    if (largest * largest <
        self->least_score * jf_min(left->level_info, right->level_info) * model->variance)
        return;
    const jumpfit_series *series = model->track->news;
    const size_t first = jf_first(model, i);
    double least = jf_max(2 * jf_max(jf_shift_gain(left), jf_shift_gain(right)) + JF_NEAR_MISS,
                          self->least_score);
    double score = (model->reversed ? -deviation : deviation) * left->level;
    double info = left->level_info * model->variance;
    const double rise = (right->level_info * model->variance - info) / (double)span;
    size_t best = 0;
    double size = 0;
    for (size_t k = STRIDE; k < span; k += STRIDE) {
        float sum = 0;
        for (size_t j = k - STRIDE; j < k; j++)
            sum += series->weight ? errors[j] * sqrtf((float)series->weight[first + j]) : errors[j];
        score -= sum;
        info += rise * STRIDE;
        if (score * score > least * info && info > 0) {
            size = score / info;
            least = score * size;
            best = k;
        }
    }
    if (best > 0)
        jf_single_out_jump(self->sketch, first + best, size * size);
}

/* Within a cell the curve is a line. */
static void measure_cell(jf_errors *self, size_t i, const double *curve, float *restrict errors) {
    const jf_model *model = &self->search->model;
    const jumpfit_series *series = model->track->news;
    const double centre = jf_x(model, i);
    const double before = model->samples[i].step;
    const double after = model->samples[i + 1].step;
    const double rises[] = {(curve[1] - curve[0]) / before, (curve[2] - curve[1]) / after};
    const double slope = (rises[0] * after + rises[1] * before) / (before + after) *
                         model->track->y_unit /
                         (model->reversed ? -model->track->x_unit : model->track->x_unit);
    const double level = curve[1] * model->track->y_unit;
    const double scale = 1 / (sqrt(model->variance) * model->track->y_unit);
    const size_t first = jf_first(model, i);
    const size_t span = jf_span(model, i);
    const double *x = series->x + first;
    const double *y = series->y + first;
    for (size_t k = 0; k < span; k++)
        errors[k] = (float)((y[k] - level - slope * (x[k] - centre)) * scale);
    for (size_t k = 0; series->weight && k < span; k++)
        errors[k] *= sqrtf((float)series->weight[first + k]);
    if (model->samples[i].slot == 0 && model->samples[i + 1].slot == 0)
        self->sharpest = jf_max(fabs(rises[1] - rises[0]) /
                                    ((before + after) * 12 * pow(model->samples[i].pace, 2)),
                                self->sharpest);
    if (self->search->searching)
        look_for_a_jump(self, i, errors);
}

/* Wild samples count as large errors, as in the search for cycles. */
static float measure_single(jf_errors *self, size_t i) {
    const jf_model *model = &self->search->model;
    const jf_score *score = jf_score_at(&self->search->smoother, i);
    const double error = score->residual / sqrt(score->residual_variance);
    if (model->samples[i].label != JF_WILD)
        return (float)error;
    const double clipped = jf_clamp(error, -JF_WILD_COUNTS_AS, JF_WILD_COUNTS_AS);
    self->wild_count++;
    self->wild_squares += clipped * clipped;
    self->wild_cubes += clipped * clipped * clipped;
    return (float)clipped;
}

bool jf_measure_errors(jf_errors *self) {
    const jf_model *model = &self->search->model;
    const jf_track *track = model->track;
    self->each = JF_ROOM(&self->search->pool, float, 2 * (track->length + JF_PROBES));
    if (!self->each)
        return false;
    float *errors = self->each + (model->reversed ? track->length : 0);
    double *curve = self->search->scratch;
    for (size_t i = 0; i < track->count; i++)
        curve[i] = curve_at(self->search, i);
    for (size_t i = 0; i < track->count; i++)
        if (jf_span(model, i) > 1)
            measure_cell(self, i, curve + i - 1, errors + jf_first(model, i));
        else
            errors[jf_first(model, i)] = measure_single(self, i);
    float *restrict turned = self->each;
    for (size_t i = 0, last = track->length - 1; model->reversed && i <= last; i++)
        turned[i] = errors[last - i];
    jf_spend(track, track->length);
    float *sums = self->each;
    for (size_t count = track->length; count > 1; sums += count, count /= 2)
        jf_halve(sums, count, sums + count);
    return true;
}
