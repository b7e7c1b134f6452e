#include "scan/search/settle.h"

#include "core/order.h"
#include "core/status.h"
#include "scan/model/dynamics.h"
#include "scan/model/noise.h"
#include "scan/search/patches.h"
#include "scan/search/sweep.h"

enum { MAX_ROUNDS = 12, MAX_AUDITS = 6, MANY_JUMPS = 40, LONG_SERIES = 5000 };

void jf_refit(jf_track *track, bool afresh) {
    jf_fit_dynamics(track, afresh);
    double events;
    jf_event_odds(track, &events);
    track->model.posterior =
        track->model.evidence + events - track->model.noise_price - track->model.rough_price;
}

/* Residuals misjudge the noise where the curve is wrong, so a change that does harm is undone. */
static jumpfit_status adapt_noise(jf_track *track, bool *adapted) {
    const jf_explanation before = track->model;
    double *old_noise = track->scratch;
    jf_smooth(track);
    JF_TRY(jf_adapt_noise(track, old_noise, adapted));
    if (!*adapted)
        return JUMPFIT_OK;
    jf_refit(track, false);
    if (track->model.posterior < before.posterior - 5 * jf_negligible(track)) {
        for (size_t i = 0; i < track->count; i++)
            track->samples[i].noise = old_noise[i];
        track->model = before;
        *adapted = false;
    }
    return track->status;
}

static bool try_patches(jf_track *track) {
    jf_smooth(track);
    const double gain = jf_try_patches(track);
    track->model.posterior += gain;
    return gain > 0;
}

jumpfit_status jf_settle(jf_track *track, jf_fitness dynamics) {
    bool patches_tried = false;
    int calm_rounds = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (dynamics != JF_FITTED)
            jf_refit(track, dynamics == JF_FAR);
        JF_TRY(track->status);
        /* The first sweep goes before the noise, which would otherwise swell to cover events. */
        bool adapted = false;
        if (round > 0)
            JF_TRY(adapt_noise(track, &adapted));
        jf_smooth(track);
        jf_sweep_result swept;
        JF_TRY(jf_sweep(track, 0, &swept));
        track->model.posterior += swept.gain;
        dynamics = swept.movement > 10 * jf_negligible(track) ? JF_FAR : JF_NEAR;
        calm_rounds = swept.new_jumps > track->count / 20000 ? 0 : calm_rounds + 1;
        bool quiet = swept.movement < jf_negligible(track) && calm_rounds > 0;
        if (quiet && round == 0) {
            JF_TRY(adapt_noise(track, &adapted));
            dynamics = JF_FITTED;
        }
        /* Heavy tails go on yielding outliers long after the jumps of a long series are settled. */
        quiet = (quiet && !adapted) || (track->count > LONG_SERIES && calm_rounds >= 3);
        if (quiet ? !patches_tried : round % 4 == 3) {
            patches_tried = quiet;
            if (try_patches(track)) {
                dynamics = JF_NEAR;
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
            sample->log_odds < (weakest ? weakest->log_odds : JF_BEYOND_DOUBT))
            weakest = sample;
    }
    /* One jump among many hardly moves the dynamics. */
    return jumps <= MANY_JUMPS ? weakest : NULL;
}

jumpfit_status jf_audit(jf_track *track) {
    for (int kept = 0, done = 0; kept < MAX_AUDITS && done < 3 * MAX_AUDITS; done++) {
        jf_sample *sample = most_doubtful_jump(track);
        if (!sample)
            break;
        const jf_sample with_jump = *sample;
        const jf_explanation model = track->model;
        jf_clear_gap(sample);
        jf_refit(track, false);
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
