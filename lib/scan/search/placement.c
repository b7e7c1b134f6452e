/* With the level of the noise and the size of the jump integrated out, gap g has the posterior
 *
 *     prior(g) * evidence * N^(-1/2) * (1 - r^2 / (N RSS))^(-(n - 2) / 2)
 *
 * at the dynamics that make it largest. The evidence, the score r, the information N and RSS are
 * those without the jump. */
#include "scan/search/placement.h"

#include "core/order.h"
#include "scan/model/dynamics.h"
#include "scan/model/events.h"
#include "scan/search/choice.h"

#include <math.h>

/* A longer series settles its dynamics by itself. */
enum { SHORT_SERIES = 256, ROUGHNESSES = 2 * JF_LANES };

/* Beyond the usual one: in a short series, correlated noise is a strong mimic of a jump. */
#define CORRELATION_PRICE 3.0

/* The variance of an outlier, in noise variances, and the log odds of an event that stay. */
#define WILD_OUTLIER 100.0
#define CERTAIN 30.0

static jf_sample *required_jump(const jf_track *track) {
    jf_sample *sample = track->samples;
    while (!(sample->flags & JF_REQUIRED))
        sample++;
    return sample;
}

/* Doubtful events may only have stood in for the jump. */
static void keep_certain_events(jf_track *track) {
    for (size_t i = 0; i < track->count; i++) {
        jf_sample *sample = &track->samples[i];
        const bool wild =
            sample->outlier > WILD_OUTLIER * track->model.dynamics.level * sample->noise;
        const float outlier = wild ? sample->outlier : 0;
        if (!(sample->flags & JF_PATCH) &&
            (sample->log_odds < CERTAIN || (sample->flags & JF_REQUIRED)))
            jf_clear_events(sample);
        sample->outlier = outlier;
    }
}

static void add_dynamics(jf_track *track, const jf_candidate *candidate, double *log_posterior) {
    const double freedom = (double)track->count - 1;
    track->model.dynamics = candidate->dynamics;
    track->scores_are_fresh = false;
    jf_smooth(track);
    for (size_t gap = 0; gap + 1 < track->count; gap++) {
        const jf_score *score = &track->scores[gap];
        if (!(score->level_info > 0) || !jf_is_wanted(track, score->level / score->level_info))
            continue;
        const double drop = score->level * score->level / score->level_info;
        const double fit =
            track->known_level > 0 ? drop : -(freedom - 1) * log(jf_max(1 - drop / freedom, 1e-14));
        const double occam = log(score->level_info * candidate->dynamics.level);
        const double value = candidate->evidence + (fit - occam) / 2 -
                             CORRELATION_PRICE * (candidate->dynamics.form == JF_CORRELATED);
        log_posterior[gap] = jf_max(value, log_posterior[gap]);
    }
}

static size_t most_probable_gap(jf_track *track, size_t fallback) {
    double log_posterior[SHORT_SERIES];
    for (size_t gap = 0; gap < track->count; gap++)
        log_posterior[gap] = -INFINITY;
    const jf_dynamics found = track->model.dynamics;
    const double top = jf_max(found.log_rough + 1, 0);
    const double stride = (top - jf_stiffest(track) - 3) / (ROUGHNESSES - 1);
    const int total = found.form == JF_CORRELATED ? 2 * ROUGHNESSES : ROUGHNESSES;
    for (int first = 0; first < total; first += JF_LANES) {
        jf_candidate trials[JF_LANES];
        for (int lane = 0; lane < JF_LANES; lane++) {
            trials[lane].dynamics = found;
            trials[lane].dynamics.flat = false;
            trials[lane].dynamics.form = first < ROUGHNESSES ? JF_PLAIN : JF_CORRELATED;
            trials[lane].dynamics.log_rough = top - stride * ((first + lane) % ROUGHNESSES);
        }
        jf_weigh_dynamics(track, trials, true);
        for (int lane = 0; lane < JF_LANES; lane++)
            add_dynamics(track, &trials[lane], log_posterior);
        track->model.dynamics = found;
    }
    size_t best = fallback;
    double highest = -INFINITY;
    for (size_t gap = 0; gap + 1 < track->count; gap++) {
        /* Someone who knows of a jump has usually sampled both its sides. */
        const double central = ((double)gap + 3) * ((double)(track->count - gap) + 1);
        const double value =
            log_posterior[gap] + log(jf_min(track->samples[gap].width, 8) * central);
        if (value > highest && jf_jump_is_allowed(track, gap, INFINITY)) {
            highest = value;
            best = gap;
        }
    }
    return best;
}

void jf_place_only_jump(jf_track *track) {
    jf_sample *sample = required_jump(track);
    if (track->count > SHORT_SERIES || sample->log_odds > 3 * CERTAIN || (sample->flags & JF_FIXED))
        return;
    const jf_sample was = *sample;
    keep_certain_events(track);

    const size_t gap = most_probable_gap(track, (size_t)(sample - track->samples));
    jf_place_jump(track, gap, was.jump);
    track->samples[gap].flags |= JF_REQUIRED;
    track->samples[gap].log_odds = was.log_odds;
    jf_fit_dynamics(track, true);
}
