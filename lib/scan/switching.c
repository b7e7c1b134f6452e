/* A state is a level and an age. Only at the last age may the level stay or switch. */
#include "scan/switching.h"

#include "scan/tuning.h"

#include <float.h>

enum { MOST_AGES = JF_LONGEST_BURST + 1 };

typedef struct states {
    double of[JF_MOST_LEVELS][MOST_AGES];
} states;

typedef struct tallies {
    double weights[JF_MOST_LEVELS], sums[JF_MOST_LEVELS];
    double moves[JF_MOST_LEVELS][JF_MOST_LEVELS];
    double squares, samples;
} tallies;

/* Each level's density at a sample. Returns the part of each that is the wild samples'. */
static double weigh_sample(const jf_switching *self, const jf_sample *sample, double *densities) {
    const double variance = self->variance * sample->white;
    const double peak = 1 / sqrt(2 * M_PI * variance);
    double nearest = INFINITY;
    for (int k = 0; k < self->levels; k++) {
        const double squared = pow(sample->y - self->means[k], 2) / variance;
        densities[k] = squared < JF_PROBES ? peak * exp(-squared / 2) : 0;
        nearest = jf_min(squared, nearest);
    }
    const double wild =
        JF_WILD_RATE * peak * JF_WILD_SIZE / (JF_WILD_SIZE * JF_WILD_SIZE + nearest);
    for (int k = 0; k < self->levels; k++)
        densities[k] += wild;
    return wild;
}

/* Stores each sample's filtered states, and after them its densities over that of the sample. */
static double forward(const jf_switching *self, const jf_sample *samples, size_t count,
                      float *room) {
    const int last = self->least_run - 1;
    states now = {0};
    double likelihood = 0;
    for (int k = 0; k < self->levels; k++)
        now.of[k][last] = 1.0 / self->levels;
    for (size_t i = 0; i < count; i++) {
        double densities[JF_MOST_LEVELS];
        weigh_sample(self, &samples[i], densities);
        states next = {0};
        double total = 0;
        for (int k = 0; k < self->levels; k++) {
            for (int from = 0; from < self->levels; from++)
                next.of[k][from == k ? last : 0] += now.of[from][last] * self->moves[from][k];
            for (int age = 0; age < last; age++)
                next.of[k][age + 1] += now.of[k][age];
            for (int age = 0; age <= last; age++)
                total += next.of[k][age] * densities[k];
        }
        likelihood += log(total);
        for (int k = 0; k < self->levels; k++) {
            for (int age = 0; age <= last; age++)
                *room++ = (float)(now.of[k][age] = next.of[k][age] * densities[k] / total);
            *room++ = jf_narrow(densities[k] / total);
        }
    }
    return likelihood;
}

/* Adds a sample to the levels by their posteriors. */
static void tally_sample(const jf_switching *self, const jf_sample *sample, const float *stored,
                         const states *later, size_t i, jf_path path, tallies *t) {
    const int ages = self->least_run;
    double densities[JF_MOST_LEVELS];
    const double wild = weigh_sample(self, sample, densities);
    double top = -1;
    for (int k = 0; k < self->levels; k++) {
        double posterior = 0;
        for (int age = 0; age < ages; age++)
            posterior += stored[k * (ages + 1) + age] * later->of[k][age];
        const double share = posterior * (1 - wild / densities[k]);
        const double residual = share > 0 ? sample->y - self->means[k] : 0;
        t->weights[k] += share / sample->white;
        t->sums[k] += share * residual / sample->white;
        t->squares += share * residual * residual / sample->white;
        t->samples += share;
        if (path.levels && posterior > top) {
            top = posterior;
            path.levels[i] = (uint8_t)(k + 1);
            path.wild[i] = 2 * wild > densities[k];
        }
    }
}

static void backward(const jf_switching *self, const jf_sample *samples, size_t count,
                     const float *room, jf_path path, tallies *t) {
    const int last = self->least_run - 1;
    const int stride = last + 2;
    states later;
    for (int k = 0; k < self->levels; k++)
        for (int age = 0; age <= last; age++)
            later.of[k][age] = 1;
    for (size_t i = count; i-- > 0;) {
        const float *stored = room + i * (size_t)(stride * self->levels);
        tally_sample(self, &samples[i], stored, &later, i, path, t);
        states earlier = {0};
        double switched = 0;
        for (int from = 0; i > 0 && from < self->levels; from++) {
            const double was = stored[(from - self->levels) * stride + last];
            for (int age = 0; age < last; age++)
                earlier.of[from][age] = stored[from * stride + last + 1] * later.of[from][age + 1];
            for (int k = 0; k < self->levels; k++) {
                const double way = self->moves[from][k] * stored[k * stride + last + 1] *
                                   later.of[k][from == k ? last : 0];
                earlier.of[from][last] += way;
                t->moves[from][k] += was * way;
                switched += from == k ? 0 : was * way;
            }
        }
        if (path.switches)
            path.switches[i] = jf_min(switched, 1);
        later = earlier;
    }
}

void jf_improve_switching(const jf_model *model, size_t begin, size_t end, float *room,
                          jf_switching *self, jf_path path) {
    tallies t = {0};
    self->evidence = forward(self, model->samples + begin, end - begin, room);
    self->switches = 0;
    backward(self, model->samples + begin, end - begin, room, path, &t);
    for (int from = 0; from < self->levels; from++) {
        double total = 0;
        for (int k = 0; k < self->levels; k++)
            total += t.moves[from][k] + JF_UNSEEN_MOVES;
        for (int k = 0; k < self->levels; k++) {
            self->moves[from][k] = (t.moves[from][k] + JF_UNSEEN_MOVES) / total;
            self->switches += from == k ? 0 : t.moves[from][k];
            self->evidence -= from == k ? 0 : log1p(t.moves[from][k]) / 2;
        }
        self->means[from] += t.sums[from] / (t.weights[from] + DBL_MIN);
        self->evidence -= log(JF_JUMP_SIZE * JF_JUMP_SIZE * (double)(end - begin)) / 2;
    }
    const double known = model->track->known_variance;
    self->variance =
        known > 0 ? known : jf_max(t.squares / t.samples, jf_least_variance(model, begin));
}
