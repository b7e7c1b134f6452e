#include "scan/coarse/audit.h"

#include "scan/edges.h"
#include "scan/finish.h"
#include "scan/loudness.h"
#include "scan/periodogram.h"
#include "scan/periods.h"
#include "scan/proposals.h"
#include "scan/window.h"

#include <float.h>

static double reach_of(const jf_model *model) {
    const jf_track *track = model->track;
    const double imposed = jf_option(track->options, JUMPFIT_OPTION_SMOOTHING, INFINITY);
    return jf_min(jf_reach(model->dynamics.roughness), imposed / track->x_unit);
}

bool jf_fit_cells_to_trend(const jf_search *search, jf_sketch *sketch) {
    const double reach = reach_of(&search->model);
    if ((double)sketch->merging.size > reach) {
        sketch->merging.size = (size_t)jf_max(reach / 2, JF_SMALLEST_CELL);
        sketch->refined = true;
    }
    return reach >= JF_SMALLEST_CELL && search->model.dynamics.colour == JF_WHITE;
}

/* The row after the gap before a sample. */
static size_t row_at(const jf_model *model, size_t i) {
    return model->track->rows[model->reversed ? model->track->count - i : i];
}

static size_t span_of(const jf_model *model, size_t i) { return jf_apart(model, i, i + 1); }

/* A jump needs single samples wherever it could lie, and so do kinks and rough regimes. */
static void single_out_events(const jf_model *model, jf_sketch *sketch) {
    for (jf_edge edge = {0}; jf_next_edge(model, &edge);) {
        const size_t play =
            jf_event_at(model, edge.peak)->given ? 0 : jf_play(model, edge.peak, edge.size);
        const size_t begin = jf_samples_away(model, edge.first, play + 2, -1);
        const size_t end = jf_samples_away(model, edge.last, play + 2, 1);
        for (size_t i = edge.first; jf_apart(model, begin, end) > end - begin && i <= edge.last;
             i++)
            jf_single_out_jump(sketch, row_at(model, i), edge.size * edge.size / model->variance);
    }
    for (size_t i = 1; i < model->track->count; i++) {
        const jf_sample *sample = &model->samples[i];
        if (sample->coarse && jf_event_at(model, i)->bend > 0)
            jf_single_out(sketch, row_at(model, i), sketch->merging.size, sketch->merging.size);
        const double square = pow((double)span_of(model, i), 2);
        if (square > 1 && (sample->label == JF_WILD ||
                           model->regimes[sample->regime].bending * square * square > 1))
            jf_single_out(sketch, jf_row(model, i), 0, span_of(model, i));
    }
}

typedef struct audit {
    jf_search *search;
    jf_sketch *sketch;
    float *errors; /* per sample, in the search's direction; then their sums by twos, and so on */
    double least_score;                          /* the square of one at which a jump might pay */
    double wild_count, wild_squares, wild_cubes; /* of the errors that stand for no noise */
    double sharpest; /* the most that a cell's mean lies off the curve, over its span squared */
} audit;

static double curve_at(const jf_search *search, size_t i) {
    const jf_sample *sample = &search->model.samples[i];
    const jf_score *score = jf_score_at(&search->smoother, i);
    const double noise = search->model.variance * search->smoother.rates.white * sample->white;
    return sample->y -
           score->residual * (sample->label == JF_WILD ? 1 : noise / score->residual_variance);
}

/* The score of a shift before a row is the sum of the weighted errors from there on. The search has
 * seen it only at the cells' borders. */
static void look_for_a_jump(const audit *self, size_t i, const float *errors) {
    enum { STRIDE = 3 };
    const jf_model *model = &self->search->model;
    const jf_score *left = jf_score_at(&self->search->smoother, i + model->reversed);
    const jf_score *right = jf_score_at(&self->search->smoother, i + !model->reversed);
    const size_t span = span_of(model, i);
    const double deviation = sqrt(model->variance);
    const double largest = jf_max(fabs(left->level), fabs(right->level)) * deviation +
                           JF_BRIDGE / sqrtf(model->samples[i].white);
    if (largest * largest <
        self->least_score * jf_min(left->level_info, right->level_info) * model->variance)
        return;
    const jumpfit_series *series = model->track->series;
    const size_t first = jf_row(model, i);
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
static void measure_cell(audit *self, size_t i, const double *curve, float *restrict errors) {
    const jf_model *model = &self->search->model;
    const jumpfit_series *series = model->track->series;
    const double centre = jf_x(model, i);
    const double before = model->samples[i].step;
    const double after = model->samples[i + 1].step;
    const double rises[] = {(curve[1] - curve[0]) / before, (curve[2] - curve[1]) / after};
    const double slope = (rises[0] * after + rises[1] * before) / (before + after) *
                         model->track->y_unit /
                         (model->reversed ? -model->track->x_unit : model->track->x_unit);
    const double level = curve[1] * model->track->y_unit;
    const double scale = 1 / (sqrt(model->variance) * model->track->y_unit);
    const size_t first = jf_row(model, i);
    const size_t span = span_of(model, i);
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

/* Wild samples and jumps count as large errors, as in the search for cycles. */
static float measure_single(audit *self, size_t i) {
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

static void measure_errors(audit *self) {
    const jf_model *model = &self->search->model;
    const jf_track *track = model->track;
    float *errors = self->errors + (model->reversed ? track->length : 0);
    double *curve = self->search->scratch;
    for (size_t i = 0; i < track->count; i++)
        curve[i] = curve_at(self->search, i);
    for (size_t i = 0; i < track->count; i++)
        if (span_of(model, i) > 1)
            measure_cell(self, i, curve + i - 1, errors + jf_row(model, i));
        else
            errors[jf_row(model, i)] = measure_single(self, i);
    float *restrict turned = self->errors;
    for (size_t i = 0, last = track->length - 1; model->reversed && i <= last; i++)
        turned[i] = errors[last - i];
}

/* Singles out each run of `width` sums, each of `size` errors, whose square passes `least`. */
static void single_out_runs(const audit *self, const float *sums, size_t size, size_t width,
                            double least) {
    const size_t length = self->sketch->track->length;
    const float limit = (float)sqrt(least * (double)(size * width));
    enum { CHUNK = 64 };
    const size_t count = length / size + 1 - width;
    for (size_t first = 0; first < count; first += CHUNK) {
        const size_t end = jf_min_size(first + CHUNK, count);
        int any = 0;
        for (size_t k = first; k < end; k++)
            any |= !(fabsf(sums[k] + sums[k + width - 1]) < limit * (float)(3 - width));
        for (size_t k = first; any && k < end; k++)
            if (!(fabsf(sums[k] + sums[k + width - 1]) < limit * (float)(3 - width))) {
                const size_t row =
                    self->search->model.reversed ? length - (k + width) * size : k * size;
                jf_single_out(self->sketch, row, size / 2, width * size + size / 2);
            }
    }
}

/* Whether neighbouring sums of `size` errors are correlated, beyond chance and enough to matter.
 * The trend takes some of that away. */
static bool is_coloured(const audit *self, const jf_moments *moments, size_t size) {
    const double count = (double)self->sketch->track->length / (double)size;
    const double correlation = moments->neighbours / moments->squares +
                               JF_TREND_TAKES * (double)size / reach_of(&self->search->model);
    const double least = jf_max(JF_COLOUR_SCORE / sqrt(count), JF_LEAST_CORRELATION);
    return !(correlation < least * (self->sketch->refined ? JF_MOST_ATTEMPTS : 1));
}

static bool has_line(const audit *self, const float *sums, size_t size, size_t count) {
    const jf_track *track = self->sketch->track;
    const double *x = track->series->x;
    const bool reversed = self->search->model.reversed;
    const size_t first = reversed ? track->length - count * size : 0;
    const double span = x[first + count * size - 1] - x[first];
    const jf_pool earlier = self->search->pool;
    jf_periodogram periodogram;
    if (!jf_open_periodogram(
            self->search, x[first], span,
            jf_min(span / (track->x_unit * (double)size), JF_MOST_CELLS * (double)count),
            &periodogram))
        return true;
    for (size_t k = 0; k < count; k++)
        jf_add_to_periodogram(&periodogram, x[first + k * size + (size - reversed) / 2],
                              sums[reversed ? count - 1 - k : k]);
    jf_close_periodogram(track, &periodogram);
    double strength = 0;
    const double turns = jf_strongest_line(track, &periodogram, JF_LONE_LINE_POWER, &strength);
    jf_pool_rewind(&self->search->pool, earlier);
    return turns > 0;
}

/* Fast cycles are sought in an excerpt, and the others in sums over the whole series. */
static bool has_cycle(const audit *self) {
    const size_t length = self->sketch->track->length;
    if (jf_option(self->search->track.options, JUMPFIT_OPTION_CYCLES, 1) == 0)
        return false;
    const float *sums = self->errors;
    size_t size = 1;
    for (; length / size > JF_CYCLE_EXCERPT; size *= 2)
        sums += length / size;
    return has_line(self, self->errors, 1, jf_min_size(length, JF_CYCLE_EXCERPT)) ||
           (size > 1 && has_line(self, sums, size, length / size)) ||
           jf_find_slow_period(self->search) > 0;
}

/* Skewed noise has its own mean, and noise with short tails may have two modes. */
static bool has_normal_shape(const audit *self, const jf_moments *moments) {
    const double length = (double)self->sketch->track->length;
    const jf_moments ordinary = {.squares = moments->squares - self->wild_squares,
                                 .cubes = moments->cubes - self->wild_cubes};
    return jf_long_side_of(self->search, &ordinary, length - self->wild_count) == 0 &&
           moments->fourths * length > JF_SHORTEST_TAILS * moments->squares * moments->squares;
}

/* Leaves the errors spoilt. */
static bool is_even(const audit *self) {
    const jf_track *track = self->sketch->track;
    float *errors = self->errors;
    for (size_t i = 0, length = track->length; i < length; i++)
        errors[i] *= errors[i];
    return track->known_variance > 0 ||
           jf_mean_if_even(track, errors, track->length, 1, 1, false) > 0;
}

/* A cell's mean lies off a curved trend. That must stay well within the curve's own error. */
static bool fit_cells_to_curvature(const audit *self) {
    const jf_model *model = &self->search->model;
    jf_sketch *sketch = self->sketch;
    const double allowed =
        JF_CELL_BIAS *
        sqrt(model->variance / jf_min(reach_of(model), (double)sketch->track->length));
    const double size = sqrt(allowed / (self->sharpest + DBL_MIN));
    if (size < (double)sketch->merging.size) {
        sketch->merging.size = (size_t)jf_max(size / M_SQRT2, JF_SMALLEST_CELL);
        sketch->refined = true;
    }
    return size >= JF_SMALLEST_CELL;
}

static void single_out_odd_runs(const audit *self, const jf_moments *moments) {
    const jf_track *track = self->sketch->track;
    const jf_urn *urn = &self->search->urn;
    const double wild = jf_least_wild_score(track, jf_max(urn->wild[0], urn->wild[1]));
    if (jf_max(moments->high, -moments->low) > wild)
        single_out_runs(self, self->errors, 1, 1, wild * wild);
    float *sums = self->errors;
    for (size_t size = 1; track->length / size > 1; size *= 2) {
        if (size > 1 && 2 * size <= JF_LONGEST_PULSE)
            single_out_runs(self, sums, size, 2, self->least_score + JF_CELL_PULSE_MARGIN);
        jf_halve(sums, track->length / size, sums + track->length / size);
        sums += track->length / size;
    }
}

static bool inspect(audit *self) {
    jf_sketch *sketch = self->sketch;
    const jf_track *track = sketch->track;
    single_out_events(&self->search->model, sketch);
    measure_errors(self);
    if (!fit_cells_to_curvature(self))
        return false;
    const jf_moments moments = jf_moments_of(track, self->errors, track->length);
    single_out_odd_runs(self, &moments);
    const float *sums = self->errors;
    for (size_t size = 1; 2 * size <= sketch->merging.size; size *= 2) {
        const jf_moments own =
            size > 1 ? jf_moments_of(track, sums, track->length / size) : moments;
        if (is_coloured(self, &own, size))
            return false;
        sums += track->length / size;
    }
    return sketch->refined ||
           (has_normal_shape(self, &moments) && !has_cycle(self) && is_even(self));
}

bool jf_audit(jf_search *search, jf_sketch *sketch) {
    const size_t length = sketch->track->length;
    const jf_pool earlier = search->pool;
    audit self = {search, sketch, JF_ROOM(&search->pool, float, 2 * (length + JF_PROBES)),
                  .least_score = 2 * log((double)length) + JF_CELL_JUMP_MARGIN};
    const bool holds = self.errors && jf_fit_cells_to_trend(search, sketch) && inspect(&self);
    jf_pool_rewind(&search->pool, earlier);
    return holds;
}
