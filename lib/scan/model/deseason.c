#include "scan/model/deseason.h"

#include "core/options.h"
#include "core/order.h"
#include "core/season.h"
#include "scan/model/dynamics.h"
#include "scan/model/events.h"

#include <math.h>
#include <string.h>

enum { MAX_COLUMNS = 2 * JF_MAX_HARMONICS };

/* Each column, and y last, as the filter's prediction errors: the normal equations of those. */
typedef struct equations {
    size_t columns;
    double products[MAX_COLUMNS + 1][MAX_COLUMNS + 1];
} equations;

static void basis_at(const jf_track *track, size_t sample, size_t harmonics, double *basis) {
    const double *x = track->series->x;
    jf_season_basis((x[track->origin[sample]] - x[0]) /
                        jf_option(track->options, JUMPFIT_OPTION_PERIOD, 1),
                    harmonics, basis);
}

/* The gains do not depend on the data, so the columns share one filter and differ in their means.
 */
static void build(const jf_track *track, equations *e) {
    const jf_rates rates = jf_dynamics_rates(&track->model.dynamics);
    const jf_form form = track->model.dynamics.form;
    jf_state state = jf_first_state(track, &rates, 0);
    double signal[MAX_COLUMNS] = {0};
    double slope[MAX_COLUMNS] = {0};
    double extra[MAX_COLUMNS] = {0};
    double errors[MAX_COLUMNS + 1];
    const size_t columns = e->columns;
    for (size_t i = 0; i < track->count; i++) {
        const jf_sample *sample = &track->samples[i];
        const jf_gain gain = jf_observe(&state, &rates, sample, form);
        jf_advance(&state, &rates, sample, form);
        const jf_carry carry = jf_gap_carry(&rates, sample, form);
        basis_at(track, i, columns / 2, errors);
        for (size_t c = 0; c < columns; c++) {
            const double value = errors[c];
            errors[c] -= signal[c];
            slope[c] += gain.k1 * errors[c];
            extra[c] += gain.k2 * errors[c];
            signal[c] = value - gain.keep * errors[c] + sample->step * slope[c] +
                        carry.to_signal * extra[c];
            slope[c] += carry.to_slope * extra[c];
            extra[c] *= carry.to_extra;
        }
        errors[columns] = gain.error;
        for (size_t a = 0; a < columns; a++) {
            const double weighted = errors[a] * gain.precision;
            for (size_t b = a; b <= columns; b++)
                e->products[a][b] += weighted * errors[b];
        }
    }
}

/* Gaussian elimination in order of frequency, which gives each column's own drop in the sum of
 * squares. A column that the sampling cannot see, such as the sine at the Nyquist rate, is left
 * out. */
static void eliminate(equations *e, double *drop) {
    double largest = 0;
    for (size_t a = 0; a < e->columns; a++)
        largest = jf_max(e->products[a][a], largest);
    for (size_t a = 0; a < e->columns; a++) {
        double *row = e->products[a];
        if (!(row[a] > 1e-6 * largest))
            row[a] = INFINITY;
        drop[a] = row[e->columns] * row[e->columns] / row[a];
        for (size_t b = a + 1; b < e->columns; b++)
            for (size_t c = b; c <= e->columns; c++)
                e->products[b][c] -= row[b] / row[a] * row[c];
    }
}

double jf_remove_season(jf_track *track, size_t *harmonics) {
    const jumpfit_series *series = track->series;
    const double per_period = jf_option(track->options, JUMPFIT_OPTION_PERIOD, 1) / series->x_span *
                              (double)(series->distinct - 1);
    const double resolved = jf_min(per_period / 2 + 0.01, (double)series->distinct / 8);
    const double wanted = *harmonics == 0 ? JF_MAX_HARMONICS : (double)*harmonics + 2;
    const size_t tried = (size_t)jf_max(jf_min(jf_min(resolved, wanted), JF_MAX_HARMONICS), 1);
    equations e = {.columns = 2 * tried};
    double drop[MAX_COLUMNS] = {0};
    build(track, &e);
    eliminate(&e, drop);

    /* Each further harmonic must earn its two coefficients. */
    const double price = 2 + log((double)series->count) / 2;
    double surplus = 0;
    *harmonics = jf_max_size(*harmonics, 1);
    for (size_t k = *harmonics; k < tried; k++) {
        surplus += (drop[2 * k] + drop[2 * k + 1]) / 2 - price;
        if (surplus > 0) {
            *harmonics = k + 1;
            surplus = 0;
        }
    }

    const size_t used = 2 * *harmonics;
    double coefficients[MAX_COLUMNS] = {0};
    double gain = 0;
    for (size_t a = used; a-- > 0;) {
        double sum = e.products[a][e.columns];
        for (size_t b = a + 1; b < used; b++)
            sum -= e.products[a][b] * coefficients[b];
        coefficients[a] = sum / e.products[a][a];
        gain += drop[a] / 2;
    }
    for (size_t i = 0; i < track->count && isfinite(gain); i++) {
        double basis[MAX_COLUMNS];
        basis_at(track, i, *harmonics, basis);
        for (size_t c = 0; c < used; c++)
            track->samples[i].y -= coefficients[c] * basis[c];
    }
    track->scores_are_fresh = false;
    return gain;
}

static double distance_along(const jf_track *track, size_t sample) {
    const double *x = track->series->x;
    return fabs(x[track->origin[sample]] - x[track->origin[0]]);
}

void jf_clear_recurring_jumps(jf_track *track) {
    const double period = jf_option(track->options, JUMPFIT_OPTION_PERIOD, 1);
    jf_sample *samples = track->samples;
    uint8_t *recurs = memset(track->scratch, 0, track->count);
    for (size_t gap = 0, later = 0; gap + 1 < track->count; gap++) {
        while (later + 2 < track->count &&
               distance_along(track, later + 1) < distance_along(track, gap) + period)
            later++;
        for (size_t other = jf_max_size(later, gap + 1);
             samples[gap].jump > 0 && other <= later + 2 && other + 1 < track->count; other++)
            if (samples[other].jump > 0)
                recurs[gap] = recurs[other] = 1;
    }
    for (size_t gap = 0; gap < track->count; gap++)
        if (recurs[gap] && !(samples[gap].flags & JF_GIVEN))
            jf_clear_gap(&samples[gap]);
}
