/* A step that decays on a plain background competes with a step and a kink on a cubic. */
#include "scan/decay_fit.h"

#include "core/lock.h"
#include "scan/tuning.h"

#include <lapacke.h>

/* Each regression takes some of these columns. */
enum { LEVEL, SLOPE, SQUARE, CUBE, KINK, DECAY, STEP, Y, COLUMNS };
enum {
    LINE = 1 << LEVEL | 1 << SLOPE,
    SMOOTH = LINE | 1 << SQUARE | 1 << CUBE | 1 << KINK | 1 << STEP
};

typedef struct window {
    const jf_model *model;
    const jf_edge *edge;
    size_t begin, end;
    size_t second; /* unless 0, a step there takes the place of the kink */
    double origin,
        length; /* the x of the first sample after the edge, and from there to the last */
    double gram[COLUMNS][COLUMNS]; /* its upper half */
    double count;

    /* Of the fullest fit's residuals. */
    double colour;   /* (1 + r) / (1 - r) for a correlation r between neighbours */
    double variance; /* theirs times that, which is what they add to a slow shape's */
} window;

typedef struct fit {
    unsigned columns;
    jf_decay shape;
    double coefficients[Y];
    double squares;
} fit;

/* Returns the sample's weight. The sample before the edge is the origin of y. */
static double fill_row(const window *self, const jf_decay *shape, size_t i, double *row) {
    const jf_sample *sample = &self->model->samples[i];
    const double t = jf_x(self->model, i) - self->origin;
    const double u = t / self->length;
    const bool after = i >= self->edge->last;
    row[LEVEL] = 1;
    row[SLOPE] = u;
    row[SQUARE] = u * u;
    row[CUBE] = u * u * u;
    row[KINK] = self->second > 0 ? i >= self->second : after * u;
    row[DECAY] = after && shape ? jf_decay_share(shape, jf_x(self->model, i)) : 0;
    row[STEP] = after;
    row[Y] = sample->y - self->model->samples[self->edge->first - 1].y;
    /* The search may have taken the deepest part of a dip for outliers. */
    const bool in_dip =
        after && i < self->edge->last + JF_CROWDED && fabs(row[Y] / self->edge->size - 2) < 2;
    return (sample->label == JF_WILD && !in_dip) || (i >= self->edge->first && !after)
               ? 0
               : 1 / sample->white;
}

/* Without a shape fills all columns, and with one renews the decay's. */
static void gather(window *self, const jf_decay *shape) {
    jf_spend(self->model->track, JF_PROBES + self->end - self->begin);
    for (int k = 0; k < COLUMNS; k++)
        self->gram[k][DECAY] = self->gram[DECAY][k] = 0;
    for (size_t i = shape ? self->edge->last : self->begin; i < self->end; i++) {
        double row[COLUMNS];
        const double weight = fill_row(self, shape, i, row);
        self->count += !shape && weight > 0;
        for (int a = shape ? DECAY : 0; weight > 0 && a < (shape ? DECAY + 1 : COLUMNS); a++)
            for (int b = shape ? 0 : a; b < COLUMNS; b++)
                self->gram[a < b ? a : b][a < b ? b : a] += weight * row[a] * row[b];
    }
}

static void solve(const window *self, fit *f) {
    double packed[Y * COLUMNS / 2];
    double solution[Y];
    int used[Y];
    int size = 0;
    for (int c = 0, entry = 0; c < Y; c++)
        if (f->columns >> c & 1) {
            solution[size] = self->gram[c][Y];
            used[size++] = c;
            for (int k = 0; k < size; k++)
                packed[entry++] = self->gram[used[k]][c];
        }
    jf_blas_begin();
    const bool failed = LAPACKE_dppsv_work(LAPACK_COL_MAJOR, 'U', size, 1, packed, solution, size);
    jf_blas_end();
    f->squares = failed ? INFINITY : self->gram[Y][Y];
    for (int k = 0; !failed && k < size; k++) {
        f->coefficients[used[k]] = solution[k];
        f->squares -= solution[k] * self->gram[used[k]][Y];
    }
}

/* The backgrounds and the lasting steps that a decay is tried with. */
enum { CURVED = 1, LASTS = 2, VARIANTS = (CURVED | LASTS) + 1 };

static void try_shape(window *self, jf_decay shape, fit *best) {
    gather(self, &shape);
    for (unsigned v = 0; v < VARIANTS; v++) {
        fit f = {.columns = LINE | 1 << DECAY | (v & CURVED ? 1 << SQUARE | 1 << CUBE : 0) |
                            (v & LASTS ? 1 << STEP : 0),
                 .shape = shape};
        solve(self, &f);
        best[v] = f.squares < best[v].squares ? f : best[v];
    }
}

/* Scales from the window's down to a gap or two, an octave apart. */
static void try_octaves(window *self, bool straight, fit *best) {
    const double longest = self->length * (1 + straight) / JF_DECAYS_IN_WINDOW;
    const int rungs = ilogb((double)(self->end - self->edge->last) / JF_DECAYS_IN_WINDOW);
    for (int v = 0; v < VARIANTS; v++)
        best[v] = (fit){.squares = INFINITY};
    for (int k = 0; k < rungs; k++)
        try_shape(
            self,
            (jf_decay){.onset = self->origin, .scale = ldexp(longest, -k), .straight = straight},
            best);
}

static void refine_scales(window *self, fit *best) {
    for (int round = 1; round <= JF_DECAY_HALVINGS; round++)
        for (int v = CURVED; v < VARIANTS && isfinite(best[v].squares); v += LASTS) {
            const jf_decay around = best[v].shape;
            for (int side = -1; side <= 1; side += 2) {
                jf_decay shape = around;
                shape.scale *= exp2(ldexp(side, -round));
                try_shape(self, shape, best);
            }
        }
}

/* Finer scales are not worth trying where the smooth rival leaves only noise, and no octave gains
 * on it. */
static void fit_decays(window *self, double smooth, fit *best) {
    fit straight[VARIANTS];
    try_octaves(self, false, best);
    try_octaves(self, true, straight);
    const double noise = jf_local_variance(self->model, self->edge->first - 1);
    const double rough = jf_min(best[CURVED | LASTS].squares, straight[CURVED | LASTS].squares);
    if (smooth > 2 * self->count * noise || rough < smooth * (1 - JF_CERTAIN / self->count)) {
        refine_scales(self, best);
        refine_scales(self, straight);
    }
    for (int v = 0; v < VARIANTS; v++)
        best[v] = straight[v].squares < best[v].squares ? straight[v] : best[v];
}

static double residual_of(const fit *f, const double *row) {
    double residual = row[Y];
    for (int c = 0; c < Y; c++)
        residual -= f->coefficients[c] * row[c];
    return residual;
}

static void study_residuals(window *self, const fit *f) {
    double squares = 0;
    double moves = 0;
    double last = NAN;
    for (size_t i = self->begin; i < self->end; i++) {
        double row[COLUMNS];
        const double weight = fill_row(self, &f->shape, i, row);
        if (weight == 0)
            continue;
        const double residual = residual_of(f, row) * sqrt(weight);
        squares += residual * residual;
        moves += isnan(last) ? 0 : (residual - last) * (residual - last);
        last = residual;
    }
    self->colour = jf_max(2 * 2 * squares / moves - 1, 1);
    self->variance = jf_max(
        squares / (self->count - Y) * self->colour,
        jf_max(jf_least_variance(self->model, self->edge->last), self->gram[Y][Y] * JF_VALUE_DUST));
}

/* The log likelihood that the decay gains beyond a burst of outliers. No one sample counts much. */
static double weigh_tail(const window *self, const fit *f) {
    double gain = 0;
    for (size_t i = self->edge->last + JF_LONGEST_BURST; i < self->end; i++) {
        double row[COLUMNS];
        const double weight = fill_row(self, &f->shape, i, row) / self->variance;
        const double decay = f->coefficients[DECAY] * row[DECAY];
        if (weight > 0)
            gain += jf_min(weight * decay * (2 * residual_of(f, row) + decay),
                           JF_CHANCE_SCORE * JF_CHANCE_SCORE) /
                    2;
    }
    return gain;
}

static double squares_of_two_steps(window steps, size_t second) {
    fit stairs = {.columns = LINE | 1 << STEP | 1 << KINK};
    steps.second = second;
    gather(&steps, NULL);
    solve(&steps, &stairs);
    return stairs.squares;
}

static jf_decay weigh_window(window *self, size_t second) {
    const double stairs =
        second > 0 && second < self->end ? squares_of_two_steps(*self, second) : INFINITY;
    fit smooth = {.columns = SMOOTH};
    fit decays[VARIANTS];
    gather(self, NULL);
    if (self->count < 2 * COLUMNS || !(self->length > 0))
        return (jf_decay){0};
    solve(self, &smooth);
    fit_decays(self, smooth.squares, decays);
    const fit *fullest = &decays[CURVED | LASTS];
    if (!isfinite(fullest->squares + smooth.squares))
        return (jf_decay){0};
    study_residuals(self, fullest);
    const double price = JF_CHANCE_SCORE * JF_CHANCE_SCORE * self->variance;
    /* On a background that may curve, it takes a long window to show that something lasts. */
    const unsigned lasts = decays[CURVED].squares - fullest->squares > 2 * price ? LASTS : 0;
    const fit *best =
        &decays[lasts |
                (decays[lasts].squares - decays[lasts | CURVED].squares > price ? CURVED : 0)];
    const double amplitude = best->coefficients[DECAY];
    const double unit = self->model->track->y_unit;
    jf_decay decay = best->shape;
    gather(self, &decay);
    decay.amplitude = unit * amplitude;
    /* The doubt in the scale doubles it. */
    decay.variance = 2 * unit * unit * self->variance / self->gram[DECAY][DECAY];
    decay.log_odds =
        jf_min((smooth.squares - fullest->squares) / (2 * self->variance), weigh_tail(self, best));
    /* One far larger than the jump only bends the background. */
    const bool fits =
        best->squares < stairs && fabs(amplitude) > JF_RETURN_SPREAD * fabs(self->edge->size) &&
        fabs(best->coefficients[STEP]) < 2 * fabs(amplitude + best->coefficients[STEP]);
    return fits ? decay : (jf_decay){0};
}

/* In the longest window that the background still fits. */
jf_decay jf_fit_decay(const jf_model *model, const jf_edge *edge, size_t begin, size_t end,
                      size_t second, bool strictly) {
    jf_decay best = {0};
    double least = INFINITY;
    for (size_t length = JF_CROWDED, last = 0; last < end && length <= JF_LONG_SERIES;
         length = (size_t)(JF_WINDOW_GROWTH * (double)length)) {
        last = jf_min_size(edge->last + length, end);
        window self = {model,
                       edge,
                       jf_max_size(edge->first - jf_min_size(edge->first, length / 2), begin),
                       last,
                       .origin = jf_x(model, edge->last),
                       .variance = INFINITY};
        self.length = jf_x(model, last - 1) - self.origin;
        const jf_decay decay = weigh_window(&self, second);
        const bool found = best.amplitude != 0;
        least = jf_min(self.variance, least);
        if (self.variance > 2 * JF_MISFIT * least ||
            (strictly && !found && length > (size_t)2 * JF_LONGEST_PULSE))
            break;
        if (decay.log_odds > JF_CERTAIN && decay.amplitude * edge->size > 0 &&
            !(strictly && self.colour > JF_MIN_PIECE) && self.variance < JF_MISFIT * least)
            best = decay;
    }
    return best;
}
