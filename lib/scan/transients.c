/* The model follows a recovery with its trend, and so cannot say where it ends. Around the jump, a
 * step that decays on a plain background competes with a step and a kink on a cubic. */
#include "scan/transients.h"

#include "core/lock.h"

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
    double origin,
        length; /* the x of the first sample after the edge, and from there to the last */
    double gram[COLUMNS][COLUMNS]; /* its upper half */
    double count;
} window;

typedef struct fit {
    unsigned columns;
    jf_transient shape;
    double coefficients[Y];
    double squares;
} fit;

/* Returns the sample's weight. The sample before the edge is the origin of y. */
static double fill_row(const window *self, const jf_transient *shape, size_t i, double *row) {
    const jf_sample *sample = &self->model->samples[i];
    const double t = jf_x(self->model, i) - self->origin;
    const double u = t / self->length;
    const bool after = i >= self->edge->last;
    row[LEVEL] = 1;
    row[SLOPE] = u;
    row[SQUARE] = u * u;
    row[CUBE] = u * u * u;
    row[KINK] = after * u;
    row[DECAY] = after && shape ? jf_transient_share(shape, t) : 0;
    row[STEP] = after;
    row[Y] = sample->y - self->model->samples[self->edge->first - 1].y;
    return sample->label == JF_WILD || (i >= self->edge->first && !after) ? 0 : 1 / sample->white;
}

/* Without a shape fills all columns, and with one renews the decay's. */
static void gather(window *self, const jf_transient *shape) {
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

static void try_shape(window *self, jf_transient shape, fit *best) {
    gather(self, &shape);
    for (unsigned v = 0; v < VARIANTS; v++) {
        fit f = {.columns = LINE | 1 << DECAY | (v & CURVED ? 1 << SQUARE : 0) |
                            (v & LASTS ? 1 << STEP : 0),
                 .shape = shape};
        solve(self, &f);
        best[v] = f.squares < best[v].squares ? f : best[v];
    }
}

/* Most of the decay must be over within the window. */
static void fit_decays(window *self, fit *best) {
    for (int v = 0; v < VARIANTS; v++)
        best[v] = (fit){.squares = INFINITY};
    for (int k = 0; k < JF_DECAY_RUNGS; k++)
        for (int straight = 0; straight < 2; straight++)
            try_shape(self,
                      (jf_transient){.scale = self->length * (1 + straight) / JF_DECAYS_IN_WINDOW *
                                              exp2(-k / 2.0),
                                     .straight = straight},
                      best);
    for (int round = 2; round <= JF_DECAY_RUNGS / 2 + 1 && isfinite(best->squares); round++)
        for (int k = 0; k < 2 * 2; k++) {
            jf_transient shape = best[k / 2 * LASTS].shape;
            shape.scale *= exp2((k % 2 ? 1.0 : -1.0) / (1 << round));
            try_shape(self, shape, best);
        }
}

/* What the residuals add to the variance of a slow shape: their own, times (1 + r) / (1 - r) for a
 * correlation r between neighbours. */
static double long_run_variance(const window *self, const fit *f) {
    double squares = 0;
    double moves = 0;
    double last = NAN;
    for (size_t i = self->begin; i < self->end; i++) {
        double row[COLUMNS];
        const double weight = fill_row(self, &f->shape, i, row);
        if (weight == 0)
            continue;
        double residual = row[Y];
        for (int c = 0; c < Y; c++)
            residual -= f->coefficients[c] * row[c];
        residual *= sqrt(weight);
        squares += residual * residual;
        moves += isnan(last) ? 0 : (residual - last) * (residual - last);
        last = residual;
    }
    return jf_max(
        squares / (self->count - Y) * jf_max(2 * 2 * squares / moves - 1, 1),
        jf_max(jf_least_variance(self->model, self->edge->last), self->gram[Y][Y] * JF_VALUE_DUST));
}

/* Returns by how much a decay beats the smooth explanation, in squared scores. */
static double weigh_window(window *self, jf_transient *transient) {
    fit smooth = {.columns = SMOOTH};
    fit decays[VARIANTS];
    gather(self, NULL);
    if (self->count < 2 * COLUMNS || !(self->length > 0))
        return 0;
    solve(self, &smooth);
    fit_decays(self, decays);
    if (!isfinite(decays[CURVED | LASTS].squares + smooth.squares))
        return 0;
    const double variance = long_run_variance(self, &decays[CURVED | LASTS]);
    const double price = JF_CHANCE_SCORE * JF_CHANCE_SCORE * variance;
    unsigned best = 0;
    double least = INFINITY;
    for (unsigned v = 0; v < VARIANTS; v++) {
        const double cost =
            decays[v].squares + (v & CURVED ? price / 2 : 0) + (v & LASTS ? price : 0);
        best = cost < least ? v : best;
        least = jf_min(cost, least);
    }
    const double amplitude = decays[best].coefficients[DECAY];
    const double lasting = decays[best].coefficients[STEP];
    const double scale = jf_y_scale(self->model->track);
    *transient = decays[best].shape;
    transient->amplitude = scale * amplitude;
    /* So little is left over by a recovery that is not quite of either shape. */
    transient->lasting = fabs(lasting) > JF_RETURN_SPREAD * fabs(amplitude) ? scale * lasting : 0;
    return fabs(amplitude) > JF_RETURN_SPREAD * fabs(lasting)
               ? (smooth.squares - least + price) / variance
               : 0;
}

static bool bends_after(const jf_model *model, const jf_edge *edge) {
    const size_t end = jf_min_size(edge->last + JF_CROWDED, model->track->count);
    bool bends = model->dynamics.colour == JF_FADING || model->dynamics.roughness > JF_ROUGH;
    for (size_t i = edge->first; i < end; i++)
        bends |=
            jf_event_at(model, i)->bend > 0 || model->regimes[model->samples[i].regime].bending > 0;
    return bends && fabs(edge->size) > JF_JUMP_SIZE * sqrt(jf_local_variance(model, edge->last));
}

static void find_transient(const jf_model *model, size_t begin, size_t end, jf_verdict *verdict) {
    const jf_edge *edge = &verdict->edge;
    double best = JF_DOUBTFUL;
    for (size_t length = JF_CROWDED, last = 0; last < end && length <= JF_LONG_SERIES;
         length *= JF_MIN_PIECE) {
        last = jf_min_size(edge->last + length, end);
        window self = {model, edge,
                       jf_max_size(edge->first - jf_min_size(edge->first, length / 2), begin), last,
                       .origin = jf_x(model, edge->last)};
        self.length = jf_x(model, last - 1) - self.origin;
        jf_transient transient;
        const double gain = weigh_window(&self, &transient);
        if (gain > best) {
            best = gain;
            verdict->transient = transient;
        }
    }
}

void jf_find_transients(const jf_search *search, jf_verdicts *verdicts) {
    const jf_model *model = &search->model;
    for (size_t k = 0, begin = 0, next = 0; k < verdicts->count && !search->switches; k = next) {
        jf_verdict *verdict = &verdicts->each[k];
        for (next = k + 1; next < verdicts->count && verdicts->each[next].log_odds < 0;)
            next++;
        const size_t end =
            next < verdicts->count ? verdicts->each[next].edge.first : model->track->count;
        if (bends_after(model, &verdict->edge))
            find_transient(model, begin, end, verdict);
        begin = verdict->edge.last;
        while (verdict->transient.amplitude != 0 && 2 * begin < verdict->edge.last + end &&
               jf_transient_share(&verdict->transient,
                                  jf_x(model, begin) - jf_x(model, verdict->edge.last)) >
                   JF_LEAST_GAIN)
            begin++;
    }
}
