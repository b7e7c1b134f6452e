#include "joint/joint.h"

#include "core/status.h"
#include "joint/channel.h"
#include "joint/choice.h"
#include "joint/common.h"
#include "joint/evidence.h"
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

jumpfit_status jf_scan_jointly(jf_team *team, jf_findings *findings) {
    const jumpfit_series *rows = team->rows;
    team->odds = JF_NEW(&team->pool, double, rows->count);
    team->places = JF_NEW(&team->pool, uint32_t, rows->row_count);
    JF_TRY(jf_pool_status(&team->pool));
    for (size_t i = 0; i < rows->count; i++)
        team->places[rows->row[i]] = (uint32_t)i;
    JF_TRY(jf_for_each_channel(team, jf_start_channel, OWN_SEARCHES));
    JF_TRY(jf_gather_jumps(team));
    bool changed = true;
    for (int round = 1; changed && round <= JF_MOST_ROUNDS; round++) {
        /* The common noise is clearer once the jumps are out of it. */
        if (round == 1 || (team->has_common && round <= JF_MOST_ATTEMPTS))
            JF_TRY(jf_whiten_channels(team));
        JF_TRY(weigh(team));
        changed = false;
        JF_TRY(jf_revise_jumps(team, round < JF_MOST_ROUNDS, &changed));
    }
    JF_TRY(jf_choose_shared(team));
    JF_TRY(jf_report_shared(team, findings));
    return jf_for_each_channel(team, jf_finish_channel, OWN_SEARCHES);
}
