#include "joint/joint.h"

#include "joint/channel.h"
#include "joint/choice.h"
#include "joint/common.h"
#include "joint/evidence.h"
#include "joint/finish.h"
#include "joint/gather.h"
#include "joint/menu.h"
#include "joint/scores.h"
#include "joint/shared.h"
#include "joint/votes.h"
#include "scan/scan.h"

/* The share of the remaining time that a step takes. */
#define OWN_SEARCHES 0.6
#define ONE_ROUND 0.2

/* An allocator keeps one large block for the next call, or maps it in huge pages. It would fault in
 * a block for each channel page by page. */
static jumpfit_status lend_room(jf_team *team) {
    size_t bytes = 0;
    for (size_t k = 0; k < team->count; k++)
        bytes += jf_scan_room(team->channels[k]->series);
    char *room = JF_ROOM(&team->pool, char, bytes);
    JF_TRY(jf_pool_status(&team->pool));
    for (size_t k = 0; k < team->count; k++) {
        team->channels[k]->search.room = room;
        room += jf_scan_room(team->channels[k]->series);
    }
    return JUMPFIT_OK;
}

static jumpfit_status allocate(jf_team *team) {
    const jumpfit_series *rows = team->rows;
    const size_t stride = rows->count + JF_TALLY_BLOCK;
    team->odds = JF_NEW(&team->pool, double, rows->count);
    team->along = JF_NEW(&team->pool, float, rows->count);
    team->tried = JF_NEW(&team->pool, bool, rows->count);
    team->places = JF_NEW(&team->pool, uint32_t, rows->row_count);
    const size_t cells = team->count * stride;
    team->ballots = (jf_ballots){.count = team->voters, .stride = stride};
    team->ballots.votes = JF_NEW(&team->pool, float, cells);
    team->ballots.infos = JF_NEW(&team->pool, float, cells);
    JF_TRY(jf_pool_status(&team->pool));
    for (size_t i = 0; i < rows->count; i++)
        team->places[rows->row[i]] = (uint32_t)i;
    for (size_t k = 0; k < team->count; k++) {
        team->channels[k]->votes = team->ballots.votes + k * stride;
        team->channels[k]->infos = team->ballots.infos + k * stride;
    }
    return JUMPFIT_OK;
}

static jumpfit_status update_models(jf_team *team) {
    JF_TRY(jf_for_each_channel(team, jf_follow_team, 0));
    jf_choose_dynamics(team);
    return JUMPFIT_OK;
}

static jumpfit_status settle(jf_team *team, jf_licence licence, int rounds) {
    bool changed = true;
    for (int round = 1; changed && round <= rounds; round++) {
        JF_TRY(update_models(team));
        JF_TRY(jf_for_each_channel(team, jf_score_channel, ONE_ROUND));
        JF_TRY(jf_cast_votes(team));
        jf_weigh_gaps(team);
        changed = jf_revise_jumps(team, round < JF_MOST_ROUNDS ? licence : JF_MOVE);
    }
    return JUMPFIT_OK;
}

/* Trends that were fitted before the jumps were in can absorb them, so flat ones come first. But
 * under those any curve is stairs, and a stair that goes may take others with it. */
static jumpfit_status search(jf_team *team) {
    team->least_hit = JF_MODELLED_HIT;
    bool is_settled = false;
    if (team->flat) {
        JF_TRY(settle(team, JF_ADD, JF_FLAT_ROUNDS));
        is_settled = team->jump_count == 0;
        jf_drop_stairs(team);
        team->flat = false;
    }
    if (!is_settled)
        JF_TRY(settle(team, JF_ADD, JF_MOST_ROUNDS));
    if (jf_drop_unlikely_jumps(team))
        JF_TRY(settle(team, JF_DROP, JF_MOST_ROUNDS));
    JF_TRY(jf_doubt_jumps(team));
    for (int round = 0; round < JF_MOST_ROUNDS && jf_drop_unlikely_jumps(team); round++) {
        JF_TRY(settle(team, JF_DROP, JF_MOST_ROUNDS));
        JF_TRY(jf_doubt_jumps(team));
    }
    jf_centre_jumps(team);
    return JUMPFIT_OK;
}

jumpfit_status jf_scan_jointly(jf_team *team, jf_findings *findings) {
    JF_TRY(allocate(team));
    JF_TRY(lend_room(team));
    JF_TRY(jf_for_each_channel(team, jf_start_channel, OWN_SEARCHES));
    JF_TRY(jf_pool_dynamics(team));
    for (size_t k = 0; k < team->count; k++)
        jf_note_beliefs(team, team->channels[k]);
    JF_TRY(jf_take_out_common(team));
    JF_TRY(jf_gather_jumps(team));
    JF_TRY(search(team));
    JF_TRY(jf_choose_shared(team));
    JF_TRY(jf_report_shared(team, findings));
    team->least_hit = 0.5;
    if (team->has_common)
        JF_TRY(jf_for_each_channel(team, jf_give_back_common, 0));
    JF_TRY(update_models(team));
    return jf_for_each_channel(team, jf_finish_channel, OWN_SEARCHES);
}
