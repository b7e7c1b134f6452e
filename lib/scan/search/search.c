/* Events, dynamics and local noise are improved in turn until they settle. That finds a summit,
 * not always the highest: smoothness chosen before the jumps are in can absorb them. So the search
 * then leaps to other kinds of explanation, lets each settle, and keeps the more probable. */
#include "scan/search/search.h"

#include "core/options.h"
#include "core/status.h"
#include "scan/model/deseason.h"
#include "scan/model/dynamics.h"
#include "scan/search/choice.h"
#include "scan/search/leaps.h"
#include "scan/search/placement.h"
#include "scan/search/seeds.h"
#include "scan/search/settle.h"

/* The season is first taken from the differences, which jumps hardly disturb, and then again under
 * each better model. */
static jumpfit_status settle_with_season(jf_track *track, size_t *harmonics) {

    for (int round = 0; round < 2; round++) {
        JF_TRY(jf_seed(track, false));
        jf_clear_recurring_jumps(track);
        jf_start_as_random_walk(track);
        jf_remove_season(track, harmonics);
    }
    JF_TRY(jf_seed(track, false));
    jf_refit(track, true);
    for (int round = 0; round < 3; round++) {
        if (jf_remove_season(track, harmonics) < jf_negligible(track) && round > 0)
            break;
        JF_TRY(jf_settle(track, JF_FAR));
    }
    jf_refit(track, false);
    return JUMPFIT_OK;
}

jumpfit_status jf_search(jf_track *track, size_t *harmonics) {
    const bool seasonal = jf_option_is_set(track->options, JUMPFIT_OPTION_PERIOD);
    const bool counted = track->searching && jf_option_is_set(track->options, JUMPFIT_OPTION_COUNT);
    JF_TRY(seasonal ? settle_with_season(track, harmonics) : jf_seed(track, false));
    if (counted) {
        jf_refit(track, true);
        JF_TRY(jf_add_required_jumps(track));
    }
    if (counted || !seasonal)
        JF_TRY(jf_settle(track, JF_FAR));
    JF_TRY(jf_audit(track));
    JF_TRY(jf_leap(track));
    JF_TRY(jf_add_required_jumps(track));
    if (counted && jf_option(track->options, JUMPFIT_OPTION_COUNT, 0) == 1)
        jf_place_only_jump(track);
    return track->status;
}
