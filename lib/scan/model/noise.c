#include "scan/model/noise.h"

#include "core/order.h"
#include "core/status.h"
#include "scan/model/levels.h"
#include "scan/model/smoother.h"

#include <float.h>
#include <math.h>

/* -log prior of a change of level at a jump. Elsewhere it depends on the number of cells. */

#define PRICE_AT_JUMP 5.0

/* A squared residual counts for at most this many variances, so outliers raise the level slowly. */
#define LARGEST_SQUARE 9.0

/* Of a change by a factor of two. */
static double near_price(size_t count) { return jf_max(0.9 * log((double)count), 3); }

static double far_price(const jf_cell *cell, size_t count) {
    return cell->after_jump ? PRICE_AT_JUMP : log((double)count) + 3.5;
}

static double cell_variance(const jf_track *track, double squares, double freedom) {
    return jf_max(squares / jf_max(freedom, 1e-9), track->floor);
}

static double average_stretches(const jf_track *track, jf_cell *cells, size_t count,
                                const uint8_t *path) {
    double price = 0;
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        double squares = 0;
        double freedom = 0;
        for (; end < count && path[end] == path[begin]; end++) {
            squares += cells[end].squares;
            freedom += cells[end].freedom;
        }
        for (size_t c = begin; c < end; c++)
            cells[c].variance = cell_variance(track, squares, freedom);
        if (begin > 0)
            price += fabs(log2(cells[begin].variance / cells[begin - 1].variance)) < 1.6
                         ? near_price(count)
                         : far_price(&cells[begin], count);
    }
    return price;
}

jumpfit_status jf_pool_cells(const jf_track *track, jf_cell *cells, size_t count, double *price) {
    double lowest = INFINITY;
    double highest = 0;
    double squares = 0;
    double freedom = 0;
    for (size_t c = 0; c < count; c++) {
        /* Pairs of cells vary less than single ones, which keeps the ladder short. */
        const jf_cell *next = &cells[jf_min_size(c + 1, count - 1)];
        const double variance = cell_variance(track, cells[c].squares + next->squares,
                                              cells[c].freedom + next->freedom);
        lowest = jf_min(variance, lowest);
        highest = jf_max(variance, highest);
        squares += cells[c].squares;
        freedom += cells[c].freedom;
    }
    /* One rung is the overall variance, so that steady noise has no reason to hop between two. */
    const double overall = cell_variance(track, squares, freedom);
    const double rung = jf_max(M_LN2, log(highest / lowest) / (JF_MAX_LEVELS - 3));
    const double bottom = log(overall) - rung * round(log(overall / lowest) / rung);
    jf_levels levels = {
        .count = (int)jf_min(jf_max(round((log(highest) - bottom) / rung) + 1, 1), JF_MAX_LEVELS)};
    double precision[JF_MAX_LEVELS] = {0};
    for (int level = 0; level < levels.count; level++)
        precision[level] = exp(-bottom - rung * level);

    jf_pool scratch = {0};
    uint8_t *came_from = JF_NEW(&scratch, uint8_t, count * (size_t)(levels.count + 1));
    if (!came_from)
        return JF_OUT_OF_MEMORY;
    const double doubling = near_price(count);
    const double elsewhere = far_price(&(jf_cell){0}, count);
    for (size_t c = 0; c < count; c++) {
        jf_levels_switch(&levels, doubling, cells[c].after_jump ? PRICE_AT_JUMP : elsewhere,
                         came_from + c * (size_t)levels.count);
        const double seen = jf_max(cells[c].squares, cells[c].freedom * track->floor);
        for (int level = 0; level < levels.count; level++)
            levels.score[level] -= (seen * precision[level] + cells[c].freedom * rung * level) / 2;
    }
    uint8_t *path = came_from + count * (size_t)levels.count;
    jf_levels_trace(&levels, came_from, count, path);
    *price = average_stretches(track, cells, count, path);
    jf_pool_free(&scratch);
    return JUMPFIT_OK;
}

void jf_set_local_noise(jf_track *track, const jf_cell *cells, size_t count) {
    double level = track->known_level;
    if (level == 0) {
        double log_sum = 0;
        for (size_t c = 0, begin = 0; c < count; c++)
            if (c + 1 == count || cells[c + 1].variance != cells[c].variance) {
                log_sum += (double)(cells[c].end - begin) * log(cells[c].variance);
                begin = cells[c].end;
            }
        level = exp(log_sum / (double)track->count);
    }
    track->model.dynamics.level = level;
    track->model.quietest = INFINITY;
    for (size_t c = 0, i = 0; c < count; c++) {
        const double local = track->known_level > 0 ? 1 : cells[c].variance / level;
        track->model.quietest = jf_min(local, track->model.quietest);
        for (; i < cells[c].end; i++) {
            jf_sample *sample = &track->samples[i];
            const double rounding = 4 * DBL_EPSILON * sample->y;
            sample->noise = jf_max(local / sample->weight, rounding * rounding / level);
        }
    }
}

void jf_steady_noise(jf_track *track) {
    const double quietest = track->model.dynamics.level * track->model.quietest;
    jf_set_local_noise(track, &(jf_cell){.end = track->count, .variance = quietest}, 1);
    track->model.noise_price = 0;
}

/* The residuals of a cell so far. The largest is kept apart, as it may be an outlier. */
typedef struct tally {
    size_t size, outliers;
    double squares, freedom;
    double largest, its_freedom;
    double outlier_squares;
} tally;

static void count_sample(const jf_track *track, size_t i, tally *t) {
    const jf_sample *sample = &track->samples[i];
    const jf_score *score = &track->scores[i];
    const double variance = track->model.dynamics.level * sample->noise;
    if (sample->is_sentinel)
        return;
    t->size++;
    if (sample->outlier > 0) {
        t->outliers++;
        t->outlier_squares += LARGEST_SQUARE * variance * sample->weight;
    } else if (score->residual_info > 0) {
        /* A sample that the curve passes through says little about the noise. */
        const double freedom = jf_min(variance * score->residual_info, 1);
        const double square =
            freedom * variance * sample->weight *
            jf_min(score->residual * score->residual / score->residual_info, LARGEST_SQUARE);
        t->squares += square;
        t->freedom += freedom;
        t->its_freedom = square > t->largest ? freedom : t->its_freedom;
        t->largest = jf_max(square, t->largest);
    }
}

static void close_cell(const tally *t, jf_cell *cell) {
    const double others = (t->squares - t->largest) / jf_max(t->freedom - t->its_freedom, 1e-9);
    const double excess = t->size >= JF_BLOCK ? jf_max(t->largest - 12 * others, 0) : 0;
    /* Many outliers together are louder noise. */
    const bool crowded = t->outliers >= 3;
    cell->squares = t->squares - excess + (crowded ? t->outlier_squares : 0);
    cell->freedom = t->freedom + (crowded ? (double)t->outliers : 0);
}

/* Cells end at jumps and never inside a tie. Returns their number. */
static size_t gather_cells(const jf_track *track, jf_cell *cells) {
    size_t count = 0;
    tally t = {0};
    for (size_t i = 0; i < track->count; i++) {
        const jf_sample *sample = &track->samples[i];
        count_sample(track, i, &t);
        if (i + 1 == track->count || sample->jump > 0 || (t.size >= JF_BLOCK && sample->step > 0)) {
            close_cell(&t, &cells[count]);
            cells[count++].end = i + 1;
            cells[count].after_jump = sample->jump > 0;
            t = (tally){0};
        }
    }
    return count;
}

/* The gain in log posterior from the cells' variances, over the present ones at their best scale.
 */
static double improvement(const jf_track *track, const jf_cell *cells, size_t count, double price) {
    double gain = track->model.noise_price - price;
    double squares = 0;
    double freedom = 0;
    double last_ratio = 1;
    double log_ratio = 0;
    for (size_t c = 0; c < count; c++) {
        const jf_sample *sample = &track->samples[cells[c].end - 1];
        const double present = track->model.dynamics.level * sample->noise * sample->weight;
        const double seen = jf_max(cells[c].squares, cells[c].freedom * track->floor);
        const double ratio = present / cells[c].variance;
        if (fabs(ratio - last_ratio) > 1e-6 * ratio) {
            last_ratio = ratio;
            log_ratio = log(ratio);
        }
        gain += (cells[c].freedom * log_ratio - seen / cells[c].variance) / 2;
        squares += seen / present;
        freedom += cells[c].freedom;
    }
    return gain + freedom * (1 + log(squares / freedom)) / 2;
}

jumpfit_status jf_adapt_noise(jf_track *track, double *old_noise, bool *changed) {
    *changed = false;
    if (track->known_level > 0)
        return JUMPFIT_OK;
    size_t most = track->count / JF_BLOCK + 2;
    for (size_t i = 0; i < track->count; i++)
        most += track->samples[i].jump > 0;
    jf_pool scratch = {0};
    jf_cell *cells = JF_NEW(&scratch, jf_cell, most);
    if (!cells)
        return JF_OUT_OF_MEMORY;
    const size_t count = gather_cells(track, cells);
    double price = 0;
    const jumpfit_status status = jf_pool_cells(track, cells, count, &price);
    if (status == JUMPFIT_OK &&
        improvement(track, cells, count, price) > 1 + 2e-4 * (double)track->count) {
        const double level = track->model.dynamics.level;
        for (size_t i = 0; i < track->count; i++)
            old_noise[i] = track->samples[i].noise;
        jf_set_local_noise(track, cells, count);
        track->model.dynamics.log_rough += log10(level / track->model.dynamics.level);
        track->model.noise_price = price;
        *changed = true;
    }
    jf_pool_free(&scratch);
    return status;
}
