#include "scan/coarse/audit.h"

#include "scan/coarse/refine.h"
#include "scan/finish.h"
#include "scan/loudness.h"
#include "scan/periodogram.h"

/* Whether neighbouring sums of `size` errors are correlated, beyond chance and enough to matter.
 * The trend takes some of that away. */
static bool is_coloured(const jf_errors *self, const jf_moments *moments, size_t size) {
    const double count = (double)self->sketch->track->length / (double)size;
    const double correlation =
        moments->neighbours / moments->squares +
        JF_TREND_TAKES * (double)size / jf_reach_in_use(&self->search->model);
    const double least = jf_max(JF_COLOUR_SCORE / sqrt(count), JF_LEAST_CORRELATION);
    return !(correlation < least * (self->sketch->refined ? JF_MOST_ATTEMPTS : 1));
}

static bool has_line(const jf_errors *self, const float *sums, size_t size, size_t count) {
    const jf_track *track = self->sketch->track;
    const double *x = track->news->x;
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
static bool has_cycle(const jf_errors *self) {
    const size_t length = self->sketch->track->length;
    if (jf_option(self->search->track.options, JUMPFIT_OPTION_CYCLES, 1) == 0)
        return false;
    const float *sums = self->each;
    size_t size = 1;
    for (; length / size > JF_CYCLE_EXCERPT; size *= 2)
        sums += length / size;
    return has_line(self, self->each, 1, jf_min_size(length, JF_CYCLE_EXCERPT)) ||
           (size > 1 && has_line(self, sums, size, length / size));
}

/* Skewed noise has its own mean, and noise with short tails may have two modes. */
static bool has_normal_shape(const jf_errors *self, const jf_moments *moments) {
    const double length = (double)self->sketch->track->length;
    const jf_moments ordinary = {.squares = moments->squares - self->wild_squares,
                                 .cubes = moments->cubes - self->wild_cubes};
    return jf_long_side_of(self->search, &ordinary, length - self->wild_count) == 0 &&
           moments->fourths * length > JF_SHORTEST_TAILS * moments->squares * moments->squares;
}

/* Leaves the errors spoilt. */
static bool is_even(const jf_errors *self) {
    const jf_track *track = self->sketch->track;
    float *errors = self->each;
    for (size_t i = 0, length = track->length; i < length; i++)
        errors[i] *= errors[i];
    return track->known_variance > 0 ||
           jf_mean_if_even(track, errors, track->length, 1, 1, false) > 0;
}

static bool inspect(jf_errors *self) {
    jf_sketch *sketch = self->sketch;
    const jf_track *track = sketch->track;
    if (!jf_fit_cells_to_trend(self->search, sketch) || !jf_measure_errors(self) ||
        !jf_fit_cells_to_curvature(self))
        return false;
    const jf_moments moments = jf_moments_of(track, self->each, track->length);
    jf_single_out_events(&self->search->model, sketch);
    jf_single_out_odd_runs(self, &moments);
    const float *sums = self->each;
    for (size_t size = 1; 2 * size <= sketch->merging.size;
         sums += track->length / size, size *= 2) {
        const jf_moments own =
            size > 1 ? jf_moments_of(track, sums, track->length / size) : moments;
        if (is_coloured(self, &own, size))
            return false;
    }
    jf_spend(track, track->length);
    return sketch->refined ||
           (has_normal_shape(self, &moments) && !has_cycle(self) && is_even(self));
}

bool jf_audit(jf_search *search, jf_sketch *sketch) {
    const jf_pool earlier = search->pool;
    const double least_score = 2 * log((double)sketch->track->length) + JF_CELL_JUMP_MARGIN;
    const bool holds = inspect(&(jf_errors){search, sketch, .least_score = least_score});
    jf_pool_rewind(&search->pool, earlier);
    return holds;
}
