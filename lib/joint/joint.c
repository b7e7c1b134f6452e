#include "joint/joint.h"

#include "core/status.h"
#include "joint/channel.h"
#include "joint/choice.h"
#include "joint/common.h"
#include "joint/evidence.h"
#include "joint/ramps.h"
#include "joint/shared.h"

/* The share of the remaining time that a step takes. */
#define OWN_SEARCHES 0.6
#define ONE_ROUND 0.2

static jumpfit_status weigh(jf_team *team) {
    JF_TRY(jf_for_each_channel(team, jf_score_channel, ONE_ROUND));
    JF_TRY(jf_whiten_scores(team));
    jf_weigh_gaps(team);
    return JUMPFIT_OK;
}

static jumpfit_status settle(jf_team *team) {
    bool changed = true;
    for (int round = 1; changed && round <= JF_MOST_ROUNDS; round++) {
        /* The common noise is clearer once the jumps are out of it. */
        if (team->has_common && round == 2)
            JF_TRY(jf_whiten_channels(team));
        JF_TRY(weigh(team));
        changed = false;
        JF_TRY(jf_revise_jumps(team, round < JF_MOST_ROUNDS, &changed));
    }
    return JUMPFIT_OK;
}

static double mean_flat_shortfall(const jf_team *team) {
    double sum = 0;
    for (size_t k = 0; k < team->voters; k++)
        sum += jf_min(team->channels[k]->flat_shortfall, JF_FAR_FROM_FLAT);
    return sum / (double)team->voters;
}

static void hold_flat(jf_team *team, bool flat) {
    for (size_t k = 0; k < team->count; k++)
        team->channels[k]->moved |= team->channels[k]->flat_shortfall > 0;
    team->flat = flat;
}

/* Slopes and bends that were fitted before the jumps were in can absorb them. But any curve is
 * stairs under a flat trend, so ramps get the cheaper the more the channels miss their curves. */
static jumpfit_status start_flat(jf_team *team) {
    const jf_search *any = &team->channels[0]->search;
    const double shortfall = mean_flat_shortfall(team);
    if (!any->searching || any->track.trend != JUMPFIT_TREND_SMOOTH ||
        !(shortfall > 0 && shortfall < JF_NEARLY_FLAT))
        return JUMPFIT_OK;
    hold_flat(team, true);
    JF_TRY(settle(team));
    JF_TRY(jf_weigh_ramps(team, 2 * JF_RAMP_PRICE - shortfall / JF_SHORTFALL_PER_RAMP));
    jf_drop_unlikely_jumps(team);
    hold_flat(team, false);
    return JUMPFIT_OK;
}

jumpfit_status jf_scan_jointly(jf_team *team, jf_findings *findings) {
    const jumpfit_series *rows = team->rows;
    team->odds = JF_NEW(&team->pool, double, rows->count);
    team->places = JF_NEW(&team->pool, uint32_t, rows->row_count);
    JF_TRY(jf_pool_status(&team->pool));
    for (size_t i = 0; i < rows->count; i++)
        team->places[rows->row[i]] = (uint32_t)i;
    JF_TRY(jf_for_each_channel(team, jf_start_channel, OWN_SEARCHES));
    team->least_hit = JF_MODELLED_HIT;
    JF_TRY(jf_gather_jumps(team));
    JF_TRY(jf_whiten_channels(team));
    JF_TRY(start_flat(team));
    JF_TRY(settle(team));
    team->placed = true;
    if (team->jump_count > 0)
        JF_TRY(settle(team));
    JF_TRY(jf_weigh_ramps(team, JF_RAMP_PRICE));
    JF_TRY(jf_choose_shared(team));
    JF_TRY(jf_report_shared(team, findings));
    team->least_hit = 0.5;
    return jf_for_each_channel(team, jf_finish_channel, OWN_SEARCHES);
}
