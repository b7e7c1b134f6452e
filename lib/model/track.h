/* The samples that a model is fitted to, and what the caller said of them. */
#ifndef JF_MODEL_TRACK_H
#define JF_MODEL_TRACK_H

#include "core/clock.h"
#include "core/decay.h"
#include "core/marks.h"
#include "core/options.h"
#include "core/order.h"
#include "core/series.h"

/* A rise over several samples that may be one jump. The samples strictly between its ends are left
 * out, so that the model sees a hole. */
typedef struct jf_passage {
    double from, middle, to, width; /* in the caller's x */
} jf_passage;

/* A run of the series that is merged into one sample, or a single row beside such runs. */
typedef struct jf_cell {
    double weight, x, y; /* the sum and the means, in the series' units */
    /* What the cells before it hide: the squares about their own lines, in the model's units, and
     * the degrees of freedom of those. */
    double scatter, freedom;
} jf_cell;

/* It holds the samples that bring news, and never changes in a search. */
typedef struct jf_track {
    const jumpfit_series *series;
    const jumpfit_options *options;
    jf_clock *clock;     /* or NULL */
    const double *given; /* the x of the caller's jumps, rising */
    size_t given_count;
    const jf_passage *passages; /* rising */
    size_t passage_count;
    jf_decays decays; /* which have been taken out of the series */

    jf_marks marks;
    size_t count;
    size_t length;  /* the samples that those stand for */
    size_t places;  /* where a jump can lie */
    bool grouped;   /* pieces are measured in values of x, not in samples */
    uint32_t *rows; /* the index in the series of each that brings news; NULL if all do */
    double x_unit;  /* the typical gap */
    double *paces;  /* samples per typical gap, in blocks of places */
    size_t pace_count;
    double paces_per_place;
    double stiffest;       /* the roughness at which the trend is a straight line */
    double y_unit;         /* in the series' scaled y */
    double widest;         /* the largest gap, in local ones */
    double floor;          /* the least variance, from the precision of the arithmetic */
    double known_variance; /* or 0 */
    size_t longest_burst;  /* of wild samples; a longer run is a level */
    size_t min_piece;      /* the places from one jump to the next */
    size_t covariate_count;
    double *covariate_means, *covariate_scales;
    jumpfit_trend trend;
    jumpfit_kernel kernel;

    /* Where samples are merged: the rows that bring news, and each cell's first among them. Cells
     * and starts have an entry past the last. */
    const jumpfit_series *news;
    const jf_cell *cells;
    const uint32_t *starts;
} jf_track;

/* Completes a track of which the first block of fields is set. */
jumpfit_status jf_lay_track(jf_track *track, jf_pool *pool);

static inline void jf_spend(const jf_track *track, size_t work) {
    jf_tick(track->clock, track->options, work);
}

static inline jumpfit_status jf_clock_status(const jf_track *track) {
    return track->clock ? track->clock->status : JUMPFIT_OK;
}

static inline size_t jf_row_in(const jf_track *track, size_t k) {
    return track->rows ? track->rows[k] : k;
}

/* The samples per typical gap at a place, which counts from 1. */
static inline double jf_pace_at(const jf_track *track, double place) {
    const double at = jf_max((place - 0.5) * track->paces_per_place - 0.5, 0);
    const size_t block = jf_min_size((size_t)(long)at, track->pace_count - 1);
    const double *paces = track->paces + block;
    return paces[0] +
           (at - (double)(long)block) * (paces[block + 1 < track->pace_count] - paces[0]);
}

/* The samples per gap. Ties add to them. */
static inline double jf_density(const jf_track *track) {
    return (double)track->length / (double)(track->places + 1);
}

/* The caller's y per unit of the model's. */
static inline double jf_y_scale(const jf_track *track) {
    return track->series->y_scale * track->y_unit;
}

/* Whether the search starts from the last sample. The rule ignores the sign of y and gives the
 * opposite for the mirror image, which therefore gets the mirrored answer. Needs no cells. */
bool jf_runs_backwards(const jf_track *track);

#endif
