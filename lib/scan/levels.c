#include "scan/levels.h"

#include "scan/edges.h"
#include "scan/periods.h"
#include "scan/switching.h"

/* Of those that the jumps lead to and that lie apart, up to twice as many as could recur. */
static double count_levels(const jf_model *model, double *jumps) {
    double levels[2 * JF_MOST_LEVELS] = {0};
    int count = 1;
    double level = 0;
    for (jf_edge edge = {0}; jf_next_edge(model, &edge);) {
        ++*jumps;
        level += edge.size;
        int known = 0;
        while (known < count && pow(level - levels[known], 2) >
                                    JF_CLOSEST_LEVELS * JF_CLOSEST_LEVELS * model->variance)
            known++;
        if (known == count && count < 2 * JF_MOST_LEVELS)
            levels[count++] = level;
    }
    return count;
}

/* Switching that free jumps miss shows as colour, modes, outliers or loud stretches. Levels that
 * last long are well known each by itself. */
bool jf_may_switch(const jf_search *search) {
    const jf_model *model = &search->model;
    const jf_track *track = &search->track;
    if (track->trend != JUMPFIT_TREND_FLAT || !search->searching ||
        track->given_count + track->passage_count > 0 || track->places + 1 < track->length ||
        jf_option_is_set(track->options, JUMPFIT_OPTION_COUNT))
        return false;
    const double few = jf_max((double)track->length / (2 * JF_LONGEST_PULSE), JF_MIN_PIECE);
    const double labels = search->urn.seconds + search->urn.wild[0] + search->urn.wild[1];
    double jumps = 0;
    const double levels = count_levels(model, &jumps);
    return model->dynamics.colour != JF_WHITE || model->loudness_price > 0 || labels > few ||
           (jumps + labels > few &&
            levels <= jf_min(1 + (jumps + 2 * labels) / 2, 2 * JF_MOST_LEVELS - 1));
}

/* Levels start evenly spread between the extremes. */
static jf_switching first_guess(int levels, int least_run, double low, double high) {
    const double spacing = (high - low) / levels;
    jf_switching guess = {.levels = levels,
                          .least_run = least_run,
                          .variance = pow(spacing / 2, 2),
                          .evidence = -INFINITY};
    for (int k = 0; k < levels; k++) {
        guess.means[k] = low + (k + 0.5) * spacing;
        for (int to = 0; to < levels; to++)
            guess.moves[k][to] =
                to == k ? 1 - 1.0 / JF_MOST_LEVELS : 1.0 / JF_MOST_LEVELS / (levels - 1);
    }
    return guess;
}

/* Close levels would be a way to describe slow or skewed noise. */
static bool recur(const jf_switching *self) {
    for (int k = 0; k < self->levels; k++)
        for (int other = 0; other < k; other++)
            if (pow(self->means[k] - self->means[other], 2) <
                JF_CLOSEST_LEVELS * JF_CLOSEST_LEVELS * self->variance)
                return false;
    return self->switches > 2 * self->levels;
}

/* On an excerpt, with more and more levels. */
static jf_switching fit_levels(jf_search *search, float *room) {
    const size_t count = jf_min_size(search->track.count, JF_LONG_SERIES);
    const size_t begin = (search->track.count - count) / 2;
    for (size_t i = 0; i < count; i++)
        search->scratch[i] = search->model.samples[begin + i].y;
    const size_t extreme = (size_t)(JF_WILD_RATE * (double)count);
    const double low = jf_select(search->scratch, count, extreme);
    const double high = jf_select(search->scratch, count, count - 1 - extreme);
    jf_switching best = {.levels = 1, .evidence = -INFINITY};
    for (int levels = 2; levels <= JF_MOST_LEVELS && levels <= best.levels + JF_MOST_ATTEMPTS &&
                         high > low && jf_goes_on(search);
         levels++) {
        jf_switching trial = first_guess(levels, (int)search->track.longest_burst + 1, low, high);
        for (int round = 0; round < 2 * JF_MOST_ROUNDS; round++) {
            const double before = trial.evidence;
            jf_improve_switching(&search->model, begin, begin + count, room, &trial, (jf_path){0});
            if (!(trial.evidence > before + JF_SETTLED))
                break;
        }
        best = trial.evidence > best.evidence && recur(&trial) ? trial : best;
    }
    return best;
}

static void adopt(jf_search *search, const jf_switching *switching, jf_path path) {
    jf_model *model = &search->model;
    jf_forget_events(model, INFINITY, INFINITY);
    model->dynamics =
        (jf_dynamics){.trend = JF_FLAT, .roughness = JF_PER_DECADE * model->track->stiffest};
    model->variance = switching->variance;
    for (size_t i = 0; i < search->track.count; i++) {
        model->samples[i].level = path.levels[i];
        jf_set_label(model, i, path.wild[i] && search->track.longest_burst > 0 ? JF_WILD : JF_MAIN);
        const double move =
            i > 0 ? switching->means[path.levels[i] - 1] - switching->means[path.levels[i - 1] - 1]
                  : 0;
        if (move != 0)
            jf_set_event(model, i, jf_jump_event(model, i, move, 0));
    }
    search->switches = path.switches;
    jf_refresh(search);
}

/* The levels replace the second mode, so they see the samples without its offset. */
static void shift_second_mode(jf_model *model, double sign) {
    for (size_t i = 0; i < model->track->count; i++)
        model->samples[i].y +=
            model->samples[i].label == JF_SECOND_MODE ? sign * model->second_mode : 0;
}

void jf_try_levels(jf_search *search) {
    const size_t count = search->track.count;
    if (!jf_may_switch(search))
        return;
    const size_t per_level = search->track.longest_burst + 2;
    float *room = JF_NEW(&search->pool, float,
                         jf_min_size(count, JF_LONG_SERIES) * per_level * JF_MOST_LEVELS);
    shift_second_mode(&search->model, 1);
    jf_switching best = room ? fit_levels(search, room) : (jf_switching){.levels = 1};
    room = best.levels > 1 ? JF_NEW(&search->pool, float, count *per_level *(size_t)best.levels)
                           : NULL;
    const jf_path path = {room ? JF_NEW(&search->pool, uint8_t, count) : NULL,
                          room ? JF_NEW(&search->pool, bool, count) : NULL,
                          room ? JF_NEW(&search->pool, double, count) : NULL};
    for (int round = 0; path.switches && round < 2; round++)
        jf_improve_switching(&search->model, 0, count, room, &best, path);
    shift_second_mode(&search->model, -1);
    if (path.switches && recur(&best) &&
        best.evidence - search->model.cycle_price > search->log_posterior + JF_CERTAIN)
        adopt(search, &best, path);
}
