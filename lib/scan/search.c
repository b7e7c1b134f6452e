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
#include "scan/roughness.h"
#include "scan/seeds.h"
#include "scan/sweep.h"

#include <math.h>
#include <string.h>

enum { MAX_ROUNDS = 12, MAX_LEAPS = 3, MAX_AUDITS = 6 };

/* Added to the log odds of jumps for one sweep, to see whether several stand together. */
#define LEAP_LENIENCY 3.0

/* New dynamics are not expected to overturn a jump with higher log odds. */
#define BEYOND_DOUBT 9.0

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

static jumpfit_status settle(jf_track *track, bool afresh) {
    bool patches_tried = false;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        refit(track, afresh);
        JF_TRY(track->status);
        jf_smooth(track);
        bool adapted = false;
        JF_TRY(jf_adapt_noise(track, &adapted));
        if (adapted) {
            refit(track, false);
            jf_smooth(track);
        }
        jf_sweep_result swept;
        JF_TRY(jf_sweep(track, &swept));
        track->model.posterior += swept.gain;
        afresh = swept.movement > 10 * negligible(track);
        const bool quiet = swept.movement < negligible(track) && swept.new_jumps == 0;
        if (track->searching && (quiet ? !patches_tried : round % 3 == 2)) {
            jf_smooth(track);
            const double gain = jf_try_patches(track);
            track->model.posterior += gain;
            patches_tried = quiet;
            if (gain > 0)
                continue;
        }
        if (quiet && !adapted)
            break;
    }
    return JUMPFIT_OK;
}

static jf_sample *most_doubtful_jump(const jf_track *track) {
    jf_sample *weakest = NULL;
    for (size_t i = 0; i < track->count; i++) {
        jf_sample *sample = &track->samples[i];
        if (sample->jump > 0 && !(sample->flags & (JF_GIVEN | JF_FIXED | JF_AUDITED)) &&
            sample->log_odds < (weakest ? weakest->log_odds : BEYOND_DOUBT))
            weakest = sample;
    }
    return weakest;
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
static jumpfit_status land(search *s, bool afresh, bool *higher) {
    JF_TRY(jf_add_required_jumps(s->track));
    JF_TRY(settle(s->track, afresh));
    if (s->track->model.posterior > s->best_model.posterior - 4)
        JF_TRY(audit(s->track));
    *higher = s->track->model.posterior > s->best_model.posterior + 0.2;
    if (!*higher)
        restore_best(s);
    return JUMPFIT_OK;
}

static jumpfit_status leap_to_more_jumps(search *s, bool *higher) {
    jf_track *track = s->track;
    JF_TRY(save_best(s));
    jf_smooth(track);
    jf_sweep_result swept;
    track->leniency += LEAP_LENIENCY;
    const jumpfit_status status = jf_sweep(track, &swept);
    track->leniency -= LEAP_LENIENCY;
    JF_TRY(status);
    *higher = false;
    if (swept.new_jumps > 0)
        return land(s, true, higher);
    restore_best(s);
    return JUMPFIT_OK;
}

/* What looked like louder noise may be a crowd of jumps. */
static jumpfit_status leap_to_steady_noise(search *s, bool *higher) {
    JF_TRY(save_best(s));
    JF_TRY(jf_seed(s->track, true));
    refit(s->track, true);
    *higher = false;
    double slack = 6; /* each seeded jump has something to gain from settling */
    for (size_t i = 0; i < s->track->count; i++)
        slack += s->track->samples[i].jump > 0;
    if (s->track->model.posterior > s->best_model.posterior - slack)
        return land(s, false, higher);
    restore_best(s);
    return s->track->status;
}

/* What looked like kinks, or like louder noise, may be a stretch where the curve is rougher. */
static jumpfit_status leap_to_local_roughness(search *s, bool steady_noise, bool *higher) {
    jf_track *track = s->track;
    JF_TRY(save_best(s));
    if (steady_noise)
        JF_TRY(jf_seed(track, false));
    double loudest = 0;
    for (size_t i = 0; i < track->count; i++) {
        jf_sample *sample = &track->samples[i];
        loudest = jf_max(sample->noise * sample->weight, loudest);
        const bool doubtful =
            sample->log_odds < BEYOND_DOUBT && !(sample->flags & (JF_GIVEN | JF_REQUIRED));
        if (sample->jump == 0 || (doubtful && !steady_noise && track->model.rough_price > 0)) {
            const float outlier = sample->outlier;
            jf_clear_events(sample);
            sample->outlier = outlier;
        }
    }
    if (steady_noise) {
        loudest /= track->model.quietest;
        jf_steady_noise(track);
    }
    bool varies = false;
    JF_TRY(jf_adapt_roughness(
        track, jf_max(2 * log10(loudest) + 3, track->model.dynamics.log_rough + 3), &varies));
    *higher = false;
    if (varies) {
        refit(track, false);
        if (track->model.posterior > s->best_model.posterior - 6)
            return land(s, false, higher);
    }
    restore_best(s);
    return track->status;
}

/* A curve that averages over many samples, in white noise, is too stiff to have absorbed jumps. */
static bool may_hide_jumps(const jf_track *track) {
    const jf_dynamics *dynamics = &track->model.dynamics;
    return dynamics->form == JF_CORRELATED || dynamics->log_rough > -7 || track->count < 2000;
}

static bool may_vary_in_roughness(const jf_track *track) {
    if (track->trend != JUMPFIT_TREND_SMOOTH || track->count < 4 * JF_BLOCK)
        return false;
    for (size_t i = 0; i < track->count; i++)
        if (track->samples[i].bend > 0 && track->samples[i].jump == 0)
            return true;
    return track->model.dynamics.log_rough > (-2.5) || track->model.rough_price > 0;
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
    for (int round = 0; round < MAX_LEAPS; round++) {
        bool more_jumps = false;
        bool rougher = false;
        if (track->searching && track->model.quietest < 0.5 && round == 0)
            JF_TRY(leap_to_steady_noise(s, &more_jumps));
        if (track->searching && may_hide_jumps(track))
            JF_TRY(leap_to_more_jumps(s, &more_jumps));
        if (may_vary_in_roughness(track))
            JF_TRY(leap_to_local_roughness(s, false, &rougher));
        if (track->trend == JUMPFIT_TREND_SMOOTH && track->model.quietest < 0.25 && round == 0) {
            bool steadier = false;
            JF_TRY(leap_to_local_roughness(s, true, &steadier));
            rougher |= steadier;
        }
        if (!more_jumps && !rougher)
            break;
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
            JF_TRY(settle(track, true));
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
        JF_TRY(settle(track, true));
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
