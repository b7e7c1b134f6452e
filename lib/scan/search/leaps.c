#include "scan/search/leaps.h"

#include "core/options.h"
#include "core/order.h"
#include "core/status.h"
#include "scan/model/dynamics.h"
#include "scan/model/noise.h"
#include "scan/model/roughness.h"
#include "scan/search/choice.h"
#include "scan/search/pulses.h"
#include "scan/search/seeds.h"
#include "scan/search/settle.h"
#include "scan/search/sweep.h"

#include <math.h>
#include <string.h>

enum { MAX_LEAPS = 3 };

/* The part of a sample that a leap may change. */
enum { MODEL_START = offsetof(jf_sample, noise), MODEL_BYTES = sizeof(jf_sample) - MODEL_START };

/* Added to the log odds of jumps for one sweep, to see whether several stand together. */
#define LEAP_LENIENCY 3.0

/* The log_rough of curves that bend within four samples, and from one sample to the next. */
#define ROUGH (-2.5)
#define VERY_ROUGH (-1.0)

/* The track holds the trial; this, the best explanation so far. */
typedef struct search {
    jf_track *track;
    jf_pool pool;
    char *best_samples; /* MODEL_BYTES of each */
    jf_explanation best_model;
} search;

static jumpfit_status save_best(search *s) {
    if (!s->best_samples)
        s->best_samples = jf_pool_alloc(&s->pool, s->track->count, MODEL_BYTES);
    if (!s->best_samples)
        return JF_OUT_OF_MEMORY;

    for (size_t i = 0; i < s->track->count; i++)
        memcpy(s->best_samples + i * MODEL_BYTES, (char *)&s->track->samples[i] + MODEL_START,
               MODEL_BYTES);
    s->best_model = s->track->model;
    return JUMPFIT_OK;
}

static void restore_best(search *s) {
    for (size_t i = 0; i < s->track->count; i++)
        memcpy((char *)&s->track->samples[i] + MODEL_START, s->best_samples + i * MODEL_BYTES,
               MODEL_BYTES);
    s->track->model = s->best_model;
    s->track->scores_are_fresh = false;
}

static bool best_has_jump(const search *s, size_t gap) {
    float jump;
    memcpy(&jump, s->best_samples + gap * MODEL_BYTES + offsetof(jf_sample, jump) - MODEL_START,
           sizeof jump);
    return jump > 0;
}

/* Ends a leap: lets it settle, and goes back unless it is higher. */
static jumpfit_status land(search *s, bool *higher) {
    JF_TRY(jf_add_required_jumps(s->track));
    JF_TRY(jf_settle(
        s->track, jf_option_is_set(s->track->options, JUMPFIT_OPTION_COUNT) ? JF_NEAR : JF_FITTED));
    if (s->track->model.posterior > s->best_model.posterior - 4)
        JF_TRY(jf_audit(s->track));
    if (s->track->model.posterior > s->best_model.posterior + 0.2)
        *higher = true;
    else
        restore_best(s);
    return JUMPFIT_OK;
}

/* Most leaps fail by a wide margin, which shows before they settle. */
static jumpfit_status land_if_promising(search *s, bool *higher) {
    double slack = 6; /* each new jump has something to gain from settling */
    for (size_t i = 0; i < s->track->count; i++)
        slack += 3 * (s->track->samples[i].jump > 0 && !best_has_jump(s, i));
    jf_refit(s->track, true);
    if (s->track->model.posterior > s->best_model.posterior - slack)
        return land(s, higher);
    restore_best(s);
    return s->track->status;
}

/* Adds the pulses, and the jumps that fall a little short. */
static jumpfit_status add_likely_jumps(jf_track *track, size_t *added) {
    jf_smooth(track);
    *added = jf_add_pulses(track);
    jf_smooth(track);
    jf_sweep_result swept = {0};
    const jumpfit_status status = jf_sweep(track, *added > 0 ? 0 : LEAP_LENIENCY, &swept);
    *added += swept.new_jumps;
    return status;
}

static jumpfit_status leap_to_more_jumps(search *s, bool *higher) {
    jf_smooth(s->track);
    if (!jf_has_near_miss(s->track, LEAP_LENIENCY) && !jf_has_pulse(s->track))
        return JUMPFIT_OK;
    JF_TRY(save_best(s));
    size_t added = 0;
    JF_TRY(add_likely_jumps(s->track, &added));
    if (added > 0)
        return land_if_promising(s, higher);
    restore_best(s);
    return JUMPFIT_OK;
}

/* What looked like louder noise, or like noise with a long memory, may be jumps in plain noise. */
static jumpfit_status leap_to_plain_noise(search *s, bool steady, bool *higher) {
    jf_track *track = s->track;
    JF_TRY(save_best(s));
    JF_TRY(jf_seed(track, steady));
    if (!steady) {
        const jf_explanation *best = &s->best_model;
        track->model.dynamics.log_rough =
            jf_min(jf_max(best->dynamics.log_rough, best->plain_rough - 2), ROUGH);
        track->model.dynamics.flat = track->trend == JUMPFIT_TREND_FLAT;
        size_t added = 0;
        JF_TRY(add_likely_jumps(track, &added));
        if (added == 0) {
            restore_best(s);
            return JUMPFIT_OK;
        }
    }
    return land_if_promising(s, higher);
}

static double loudness_range(const jf_track *track) {
    double loudest = 0;
    for (size_t i = 0; track->model.noise_price > 0 && i < track->count; i++)
        if (track->samples[i].outlier == 0)
            loudest = jf_max(track->samples[i].noise * track->samples[i].weight, loudest);
    return jf_max(loudest / track->model.quietest, 1);
}

/* What looked like kinks, or like louder noise, may be a stretch where the curve is rougher. */
static jumpfit_status leap_to_local_roughness(search *s, bool steady_noise, bool *higher) {
    jf_track *track = s->track;
    JF_TRY(save_best(s));
    double range = loudness_range(track);
    if (steady_noise) {
        JF_TRY(jf_seed(track, false));
        range = jf_max(loudness_range(track), range);
        jf_steady_noise(track);
    }
    for (size_t i = 0; i < track->count; i++) {
        jf_sample *sample = &track->samples[i];
        const bool doubtful =
            sample->log_odds < JF_BEYOND_DOUBT && !(sample->flags & (JF_GIVEN | JF_REQUIRED));
        if (sample->jump == 0 || (doubtful && !steady_noise && track->model.rough_price > 0)) {
            jf_clear_gap(sample);
        }
    }
    if (jf_adapt_roughness(track, jf_max(2 * log10(range), track->model.dynamics.log_rough) + 3))
        return land_if_promising(s, higher);
    restore_best(s);
    return JUMPFIT_OK;
}

static bool may_vary_in_roughness(const jf_track *track) {
    if (track->trend != JUMPFIT_TREND_SMOOTH || track->count < 4 * JF_BLOCK)
        return false;
    size_t bends = 0;
    for (size_t i = 0; i < track->count; i++)
        bends += track->samples[i].bend > 0 && track->samples[i].jump == 0;
    return bends > track->count / 2000 || track->model.dynamics.log_rough > ROUGH ||
           track->model.rough_price > 0;
}

static void mark_first_jumps(jf_track *track) {
    for (size_t gap = 0; gap < track->count; gap++) {
        if (track->samples[gap].jump == 0)
            continue;
        const size_t reach = jf_jump_reach(track, gap, sqrtf(track->samples[gap].jump) / 4);
        for (size_t i = gap - jf_min_size(gap, reach); i <= gap + reach && i < track->count; i++)
            track->samples[i].near_first_jump = true;
    }
}

/* Jumps that hold each other up are together no surer than their lead over the explanation that
 * did without them. */
static void doubt_later_jumps(jf_track *track, double lead) {
    for (size_t gap = 0; gap < track->count; gap++) {
        jf_sample *sample = &track->samples[gap];
        if (sample->jump > 0 && !sample->near_first_jump)
            sample->log_odds = (float)jf_min(lead, sample->log_odds);
    }
}

static jumpfit_status leap(search *s) {
    jf_track *track = s->track;
    const double first = track->model.posterior;
    mark_first_jumps(track);
    bool higher = true;
    for (int round = 0; round < MAX_LEAPS && higher; round++) {
        higher = false;
        const bool absorbent = loudness_range(track) > 2 ||
                               jf_has_long_memory(&track->model.dynamics) ||
                               track->model.dynamics.log_rough > VERY_ROUGH;
        const bool unsteady = round == 0 && loudness_range(track) > 3;
        if (track->searching && round == 0 && absorbent)
            JF_TRY(leap_to_plain_noise(s, false, &higher));
        if (track->searching && unsteady &&
            (track->model.quietest < 0.5 || loudness_range(track) > 8))
            JF_TRY(leap_to_plain_noise(s, true, &higher));
        if (track->searching)
            JF_TRY(leap_to_more_jumps(s, &higher));
        if (may_vary_in_roughness(track))
            JF_TRY(leap_to_local_roughness(s, false, &higher));
        if (track->trend == JUMPFIT_TREND_SMOOTH && unsteady)
            JF_TRY(leap_to_local_roughness(s, true, &higher));
    }
    doubt_later_jumps(track, track->model.posterior - first);
    return JUMPFIT_OK;
}

jumpfit_status jf_leap(jf_track *track) {
    search s = {.track = track};
    const jumpfit_status status = leap(&s);
    jf_pool_free(&s.pool);
    return status;
}
