#include "scan/search/seeds.h"

#include "core/order.h"
#include "core/status.h"
#include "scan/model/events.h"
#include "scan/model/noise.h"
#include "scan/model/smoother.h"

#include <math.h>

/* A difference is an event when its squared z-score is past this at 100 samples. The bar rises with
 * the length, so that noise alone passes it about as often in every series. */
#define PLAIN 12.0

/* The median of eight, by a sorting network that the compiler keeps in registers. */
static double median_of_block(const double *values) {
    static const uint8_t pairs[][2] = {{0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5},
                                       {2, 6}, {3, 7}, {0, 1}, {2, 3}, {4, 5}, {6, 7},
                                       {2, 4}, {3, 5}, {1, 4}, {3, 6}};
    double v[JF_BLOCK];
    for (int k = 0; k < JF_BLOCK; k++)
        v[k] = values[k];
#pragma GCC unroll 16
    for (size_t k = 0; k < sizeof pairs / sizeof *pairs; k++) {
        const double low = jf_min(v[pairs[k][0]], v[pairs[k][1]]);
        v[pairs[k][1]] = jf_max(v[pairs[k][0]], v[pairs[k][1]]);
        v[pairs[k][0]] = low;
    }
    return (v[3] + v[4]) / 2;
}

/* Until the first pass, scores[gap].level holds the gap's difference less the local slope, and
 * level_info the variance that this has in noise of variance 1. */
static jf_cell describe_block(jf_track *track, size_t begin, double *slope) {
    const size_t gaps = track->count - 1;
    double moves[JF_BLOCK];
    double steps[JF_BLOCK];
    double squares[JF_BLOCK];
    size_t gap[JF_BLOCK];
    for (size_t k = 0; k < JF_BLOCK; k++) {
        /* The last block overlaps the one before, so that it is full too. */
        gap[k] = jf_min_size(begin + JF_BLOCK, gaps) - 1 - jf_min_size(k, gaps - 1);
        const jf_sample *left = &track->samples[gap[k]];
        moves[k] = left[1].y - left[0].y;
        steps[k] = left->step;
    }
    const double step = median_of_block(steps);
    const double per_step = step > 0 ? 1 / step : 0;
    *slope = median_of_block(moves) * per_step;
    for (size_t k = 0; k < JF_BLOCK; k++) {
        const jf_sample *left = &track->samples[gap[k]];
        jf_score *score = &track->scores[gap[k]];
        const double reach = steps[k] * per_step;
        score->level = moves[k] - *slope * steps[k];
        score->level_info =
            (1 / left[0].weight + 1 / left[1].weight) * (0.8 + 0.2 * jf_max(reach * reach, 1));
        squares[k] = score->level * score->level / score->level_info;
    }
    const double robust = jf_max(median_of_block(squares) / 0.455, track->floor);
    double sum = 0;
    double kept = 0;
    for (size_t k = 0; k < JF_BLOCK; k++) {
        sum += squares[k] < 16 * robust ? squares[k] : 0;
        kept += squares[k] < 16 * robust;
    }
    /* Neighbouring differences share a sample, and a robust estimate wastes some of the rest. */
    const double freedom = JF_BLOCK * 0.25;
    return (jf_cell){.end = jf_min_size(begin + JF_BLOCK, track->count),
                     .squares = freedom * sum / jf_max(kept, 1),
                     .freedom = freedom};
}

/* One loud cell is more likely an event than a change of level: each takes a median of three. */
static void even_out_single_cells(jf_cell *cells, size_t count) {
    double before = cells[jf_min_size(2, count - 1)].squares;
    double earlier = before;
    for (size_t c = 0; c < count; c++) {
        const double own = cells[c].squares;
        const double after = c + 1 < count ? cells[c + 1].squares : earlier;
        cells[c].squares = jf_max(jf_min(before, after), jf_min(jf_max(before, after), own));
        earlier = before;
        before = own;
    }
}

static jumpfit_status seed_noise(jf_track *track) {
    const size_t count = (track->count + JF_BLOCK - 1) / JF_BLOCK;
    jf_pool scratch = {0};
    jf_cell *cells = JF_NEW(&scratch, jf_cell, count);
    if (!cells)
        return JF_OUT_OF_MEMORY;
    double slope = 0;
    for (size_t c = count; c-- > 0;)
        cells[c] = describe_block(track, c * JF_BLOCK, &slope);
    even_out_single_cells(cells, count);
    const jumpfit_status status = jf_pool_cells(track, cells, count, &track->model.noise_price);
    if (status == JUMPFIT_OK) {
        /* A change of level falls somewhere in a cell; its neighbours take the louder side. */
        double before = cells[0].variance;
        for (size_t c = 0; c < count; c++) {
            const double own = cells[c].variance;
            cells[c].variance =
                jf_max(jf_max(before, own), cells[jf_min_size(c + 1, count - 1)].variance);
            before = own;
        }
        jf_set_local_noise(track, cells, count);

        const jf_sample *first = track->samples;
        const double spacing = first->width > 0 ? first->step / first->width : 1;
        track->slope_variance =
            1e4 * (pow(slope - track->slope_mean, 2) +
                   jf_max(cells[0].variance, track->known_level) / (spacing * spacing));
    }
    jf_pool_free(&scratch);
    return status;
}

static bool is_plain(const jf_track *track, double bar, size_t gap, double move) {
    const jf_sample *left = &track->samples[gap];
    const double local = jf_max(left[0].noise * left[0].weight, left[1].noise * left[1].weight);
    return move * move > bar * local * track->scores[gap].level_info;
}

static void seed_outlier(jf_track *track, size_t sample, double size) {
    track->samples[sample].outlier = jf_outlier_variance(track, sample, size * size);
}

/* Explains the plain differences from gap `first` on, and returns the last gap that it used. A
 * run that returns to its level is a burst of outliers; one that does not is also a jump. */
static size_t seed_events(jf_track *track, double bar, size_t first) {
    const size_t gaps = track->count - 1;
    size_t last = first;
    size_t largest = first;
    double sum = 0;
    double net = 0;
    double peak = 0;
    for (size_t gap = first; gap <= first + JF_MIN_PIECE && gap < gaps; gap++) {
        const double move = track->scores[gap].level;
        sum += move;
        const bool returned =
            gap > first && fabs(sum) < peak / 2 && !is_plain(track, bar, gap, sum);
        if (returned || gap == first ||
            (gap < first + JF_MIN_PIECE && is_plain(track, bar, gap, move))) {
            last = gap;
            net = returned ? 0 : sum;
            peak = jf_max(fabs(sum), peak);
            largest = fabs(move) > fabs(track->scores[largest].level) ? gap : largest;
        }
        if (returned)
            break;
    }
    for (size_t i = first + 1; i <= last; i++)
        seed_outlier(track, i, peak);
    if (!is_plain(track, bar, largest, net) || track->samples[largest].jump > 0)
        return last;
    if (largest == 0 || largest + 1 == gaps)
        seed_outlier(track, largest == 0 ? 0 : gaps, net);
    else if (track->searching && jf_jump_is_allowed(track, largest, net)) {
        jf_place_jump(track, largest, net * net);
        /* Only to rank the seeds; the first sweep weighs them. */
        track->samples[largest].log_odds = (float)log(net * net / jf_gap_noise(track, largest) /
                                                      track->scores[largest].level_info);
    }
    return last;
}

jumpfit_status jf_seed(jf_track *track, bool steady_noise) {
    track->model = (jf_explanation){0};
    track->scores_are_fresh = false;
    JF_TRY(seed_noise(track));
    if (steady_noise)
        jf_steady_noise(track);
    for (size_t i = 0; i < track->count; i++) {
        jf_sample *sample = &track->samples[i];
        jf_clear_events(sample);
        sample->rough = jf_plain_roughness(sample);
        if (sample->flags & JF_GIVEN)
            jf_place_jump(track, i, pow(sample[1].y - sample[0].y, 2));
    }
    size_t used = 0;
    const double bar =
        (PLAIN + 2 * log(jf_max((double)track->count / 100, 1))) * track->model.dynamics.level;
    for (size_t gap = 0; gap + 1 < track->count; gap++)
        if (!(track->samples[gap].flags & JF_GIVEN) &&
            is_plain(track, bar, gap, track->scores[gap].level)) {
            /* The way out to an outlier may have fallen just short of the bar. */
            const jf_score *own = &track->scores[gap];
            const bool returns =
                gap > used && fabs(own[-1].level + own->level) < fabs(own->level) / 2;
            gap = jf_max_size(seed_events(track, bar, gap - returns), gap);
            used = gap + 1;
        }
    return JUMPFIT_OK;
}
