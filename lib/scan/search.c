/* Events, dynamics and local noise are improved in turn until they settle. That finds a summit,
 * not always the highest: smoothness chosen before the jumps are in can absorb them. So the search
 * then leaps to other kinds of explanation, lets each settle, and keeps the more probable. */
#include "scan/search.h"

#include "core/options.h"
#include "core/order.h"
#include "core/status.h"
#include "scan/choice.h"
#include "scan/deseason.h"
#include "scan/dynamics.h"
#include "scan/noise.h"
#include "scan/patches.h"
#include "scan/placement.h"
#include "scan/pulses.h"
#include "scan/roughness.h"
#include "scan/seeds.h"
#include "scan/sweep.h"

#include <math.h>
#include <string.h>

enum { MAX_ROUNDS = 12, MAX_LEAPS = 3, MAX_AUDITS = 6, MANY_JUMPS = 40 };

/* Added to the log odds of jumps for one sweep, to see whether several stand together. */
#define LEAP_LENIENCY 3.0

/* New dynamics are not expected to overturn a jump with higher log odds. */
#define BEYOND_DOUBT 9.0

/* A curve that bends from one sample to the next. */
#define VERY_ROUGH (-1.0)

typedef struct search {
    jf_track *track;
    jf_pool pool;
    jf_sample *best_samples;
    jf_explanation best_model;
} search;

static void refit(jf_track *track, bool afresh) {
    jf_fit_dynamics(track, afresh);
    double events;
    jf_event_odds(track, &events);
    track->model.posterior =
        track->model.evidence + events - track->model.noise_price - track->model.rough_price;
}

/* A change in log posterior too small to be worth another round. */
static double negligible(const jf_track *track) { return 1 + 3e-4 * (double)track->count; }

/* How far the dynamics are from fitting the events. */
typedef enum fitness { FITTED, NEAR, FAR } fitness;

static jumpfit_status adapt_noise(jf_track *track, bool *adapted) {
    jf_smooth(track);
    JF_TRY(jf_adapt_noise(track, adapted));
    if (*adapted)
        refit(track, false);
    return track->status;
}

static bool try_patches(jf_track *track) {
    jf_smooth(track);
    const double gain = jf_try_patches(track);
    track->model.posterior += gain;
    return gain > 0;
}

static jumpfit_status settle(jf_track *track, fitness dynamics) {
    bool patches_tried = false;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (dynamics != FITTED)
            refit(track, dynamics == FAR);
        JF_TRY(track->status);
        /* The first sweep goes before the noise, which would otherwise swell to cover events. */
        bool adapted = false;
        if (round > 0)
            JF_TRY(adapt_noise(track, &adapted));
        jf_smooth(track);
        jf_sweep_result swept;
        JF_TRY(jf_sweep(track, &swept));
        track->model.posterior += swept.gain;
        dynamics = swept.movement > 10 * negligible(track) ? FAR : NEAR;
        bool quiet = swept.movement < negligible(track) && swept.new_jumps <= track->count / 20000;
        if (quiet && round == 0) {
            JF_TRY(adapt_noise(track, &adapted));
            dynamics = FITTED;
        }
        quiet &= !adapted;
        if (quiet ? !patches_tried : round % 4 == 3) {
            patches_tried = quiet;
            if (try_patches(track)) {
                dynamics = NEAR;
                continue;
            }
        }
        if (quiet)
            break;
    }
    return JUMPFIT_OK;
}

static jf_sample *most_doubtful_jump(const jf_track *track) {
    jf_sample *weakest = NULL;
    size_t jumps = 0;
    for (size_t i = 0; i < track->count; i++) {
        jf_sample *sample = &track->samples[i];
        jumps += sample->jump > 0;
        if (sample->jump > 0 && !(sample->flags & (JF_GIVEN | JF_FIXED | JF_AUDITED)) &&
            sample->log_odds < (weakest ? weakest->log_odds : BEYOND_DOUBT))
            weakest = sample;
    }
    /* One jump among many hardly moves the dynamics. */
    return jumps <= MANY_JUMPS ? weakest : NULL;
}

/* A sweep weighs a jump under dynamics that were fitted with it. The fair rival is the model
 * without it at its own best dynamics. */
static jumpfit_status audit(jf_track *track) {
    for (int kept = 0, done = 0; kept < MAX_AUDITS && done < 3 * MAX_AUDITS; done++) {
        jf_sample *sample = most_doubtful_jump(track);
        if (!sample)
            break;
        const jf_sample with_jump = *sample;
        const jf_explanation model = track->model;
        jf_clear_events(sample);
        sample->outlier = with_jump.outlier;
        refit(track, false);
        JF_TRY(track->status);
        const double log_odds = model.posterior - track->model.posterior;
        if (log_odds > 0 || (with_jump.flags & JF_REQUIRED)) {
            *sample = with_jump;
            sample->log_odds = (float)jf_min(log_odds, with_jump.log_odds);
            sample->flags |= JF_AUDITED;
            track->model = model;
            kept++;
        }
    }
    return JUMPFIT_OK;
}

static jumpfit_status save_best(search *s) {
    if (!s->best_samples)
        s->best_samples = JF_NEW(&s->pool, jf_sample, s->track->count);
    if (!s->best_samples)
        return JF_OUT_OF_MEMORY;
    memcpy(s->best_samples, s->track->samples, s->track->count * sizeof(jf_sample));
    s->best_model = s->track->model;
    return JUMPFIT_OK;
}

static void restore_best(search *s) {
    memcpy(s->track->samples, s->best_samples, s->track->count * sizeof(jf_sample));
    s->track->model = s->best_model;
    s->track->scores_are_fresh = false;
}

/* Ends a leap: lets it settle, and goes back unless it is higher. */
static jumpfit_status land(search *s, bool *higher) {
    JF_TRY(jf_add_required_jumps(s->track));
    JF_TRY(settle(s->track,
                  jf_option_is_set(s->track->options, JUMPFIT_OPTION_COUNT) ? NEAR : FITTED));
    if (s->track->model.posterior > s->best_model.posterior - 4)
        JF_TRY(audit(s->track));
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
        slack += 3 * (s->track->samples[i].jump > 0 && s->best_samples[i].jump == 0);
    refit(s->track, true);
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
    const double leniency = track->leniency;
    track->leniency += *added > 0 ? 0 : LEAP_LENIENCY;
    const jumpfit_status status = jf_sweep(track, &swept);
    track->leniency = leniency;
    *added += swept.new_jumps;
    return status;
}

static jumpfit_status leap_to_more_jumps(search *s, bool *higher) {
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
            jf_min(jf_max(best->dynamics.log_rough, best->plain_rough - 2), VERY_ROUGH - 1.5);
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
            sample->log_odds < BEYOND_DOUBT && !(sample->flags & (JF_GIVEN | JF_REQUIRED));
        if (sample->jump == 0 || (doubtful && !steady_noise && track->model.rough_price > 0)) {
            const float outlier = sample->outlier;
            jf_clear_events(sample);
            sample->outlier = outlier;
        }
    }
    bool varies = false;
    JF_TRY(jf_adapt_roughness(
        track, jf_max(2 * log10(range) + 3, track->model.dynamics.log_rough + 3), &varies));
    if (varies)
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
    return bends > track->count / 2000 || track->model.dynamics.log_rough > (-2.5) ||
           track->model.rough_price > 0;
}

static void mark_first_jumps(jf_track *track) {
    for (size_t gap = 0; gap < track->count; gap++) {
        if (track->samples[gap].jump == 0)
            continue;
        const size_t reach = jf_jump_reach(track, gap, sqrt(track->samples[gap].jump) / 4);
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
        if (track->searching && unsteady && track->model.quietest < 0.5)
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

/* The season is first taken from the differences, which jumps hardly disturb, and then again under
 * each better model. */
static jumpfit_status settle_with_season(jf_track *track, size_t *harmonics) {
    double gain = 0;
    for (int round = 0; round < 2; round++) {
        JF_TRY(jf_seed(track, false));
        jf_start_as_random_walk(track);
        JF_TRY(jf_remove_season(track, harmonics, &gain));
    }
    JF_TRY(jf_seed(track, false));
    refit(track, true);
    for (int round = 0; round < 3; round++) {
        JF_TRY(jf_remove_season(track, harmonics, &gain));
        if (round == 0 || gain > negligible(track))
            JF_TRY(settle(track, FAR));
        else
            break;
    }
    refit(track, false);
    return JUMPFIT_OK;
}

static jumpfit_status run(search *s, size_t *harmonics) {
    jf_track *track = s->track;
    const bool seasonal = jf_option_is_set(track->options, JUMPFIT_OPTION_PERIOD);
    const bool counted = track->searching && jf_option_is_set(track->options, JUMPFIT_OPTION_COUNT);
    JF_TRY(seasonal ? settle_with_season(track, harmonics) : jf_seed(track, false));
    if (counted) {
        refit(track, true);
        JF_TRY(jf_add_required_jumps(track));
    }
    if (counted || !seasonal)
        JF_TRY(settle(track, FAR));
    JF_TRY(audit(track));
    JF_TRY(leap(s));
    JF_TRY(jf_add_required_jumps(track));
    if (counted && jf_option(track->options, JUMPFIT_OPTION_COUNT, 0) == 1)
        jf_place_only_jump(track);
    return track->status;
}

jumpfit_status jf_search(jf_track *track, size_t *harmonics) {
    search s = {.track = track};
    const jumpfit_status status = run(&s, harmonics);
    jf_pool_free(&s.pool);
    return status;
}
