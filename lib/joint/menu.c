#include "joint/menu.h"

#include "joint/range.h"
#include "scan/climb.h"

#include <string.h>

/* The lanes of a menu. Those before FLAT are the channel's own dynamics and rougher ones. */
enum { OWN, FLAT = 3, WALK };

static bool is_flat(const jf_dynamics *dynamics) {
    return dynamics->trend == JF_FLAT && dynamics->colour == JF_WHITE;
}

/* Rung 0 is the dynamics themselves, and each further one is a longer way up. */
static jf_dynamics roughened(const jf_track *track, jf_dynamics dynamics, double rung) {
    if (rung == 0)
        return dynamics;
    const double gentlest = jf_roughness((double)track->places / 3);
    dynamics.trend = dynamics.trend == JF_FLAT ? JF_BENDING : dynamics.trend;
    dynamics.roughness = jf_max(dynamics.roughness, gentlest) + rung * (rung + 1) * JF_ROUGHER;
    return dynamics;
}

static jf_dynamics walk(const jf_track *track, int rung) {
    const double variance = JF_FAINTEST_WALK * pow(JF_WALK_RATIO, rung);
    return (jf_dynamics){.trend = JF_FLAT,
                         .colour = JF_FADING,
                         .strength = log10(variance / (double)track->count / (double)track->places),
                         .memory = INFINITY};
}

static void weigh(jf_channel *channel, size_t begin, size_t end, bool on_menu, jf_trial *trials) {
    channel->search.pooled = on_menu;
    jf_weigh(&channel->search, begin, end, trials, JF_LANES);
    channel->search.pooled = false;
    /* The urn sets the price of a walk. */
    for (int k = WALK; on_menu && k < JF_LANES; k++)
        trials[k].evidence -= jf_dynamics_log_prior(&channel->search.track, &trials[k].dynamics);
}

static void weigh_menu(jf_channel *channel) {
    jf_search *search = &channel->search;
    jf_trial *trials = channel->menu.trials;
    const jf_dynamics line = {.trend = JF_BENDING, .roughness = -INFINITY};
    const jf_dynamics own = is_flat(&channel->menu.own) ? line : channel->menu.own;
    for (int k = 0; k < JF_LANES; k++)
        trials[k].dynamics = k < FLAT    ? roughened(&search->track, own, k)
                             : k == FLAT ? (jf_dynamics){.trend = JF_FLAT}
                                         : walk(&search->track, k - WALK);
    weigh(channel, 0, search->track.count, true, trials);
    channel->menu.pooled = trials[FLAT].evidence > trials[OWN].evidence - JF_FAR_FROM_FLAT;
    channel->menu.is_fresh = true;
    channel->strain = 0;
}

static void take(jf_channel *channel, int choice) {
    channel->menu.choice = choice;
    channel->search.model.dynamics = channel->menu.trials[choice].dynamics;
    channel->search.model.variance = channel->menu.trials[choice].variance;
    channel->unscored = channel->search.stale = true;
}

/* A channel that is flat already needs its menu only once it is let go. */
static jumpfit_status offer_menu(jf_team *team, jf_channel *channel) {
    (void)team;
    if (is_flat(&channel->menu.own)) {
        channel->menu.pooled = true;
        channel->menu.choice = FLAT;
        channel->strain = JF_LEAST_GAIN;
    } else if (channel->search.rigid_shortfall < JF_FAR_FROM_FLAT) {
        weigh_menu(channel);
        const jf_trial *trials = channel->menu.trials;
        channel->menu.is_curved = channel->menu.own.trend != JF_FLAT &&
                                  trials[OWN].evidence > trials[FLAT].evidence + JF_CLEARLY_CURVED;
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_pool_dynamics(jf_team *team) {
    size_t rigid = 0;
    for (size_t k = 0; k < team->voters; k++)
        rigid += team->channels[k]->search.rigid_shortfall < JF_FAR_FROM_FLAT;
    if (2 * rigid <= team->voters)
        return JUMPFIT_OK;
    JF_TRY(jf_for_each_channel(team, offer_menu, 0));
    team->flat = jf_is_mostly_pooled(team);
    for (size_t k = 0; k < team->count; k++) {
        jf_channel *channel = team->channels[k];
        channel->menu.pooled &= team->flat;
        channel->menu.is_fresh = false;
        if (channel->menu.pooled && channel->menu.choice != FLAT)
            take(channel, FLAT);
    }
    return JUMPFIT_OK;
}

bool jf_is_mostly_pooled(const jf_team *team) {
    size_t pooled = 0;
    for (size_t k = 0; k < team->voters; k++)
        pooled += team->channels[k]->menu.pooled;
    return 2 * pooled > team->voters;
}

bool jf_is_pooled_flat(const jf_channel *channel) {
    return channel->menu.pooled && channel->menu.choice == FLAT;
}

bool jf_has_own_dynamics(const jf_channel *channel) {
    return !channel->menu.pooled || channel->menu.choice < FLAT;
}

/* A trend that is held flat has only its variance to fit. */
static double bearable_strain(const jf_team *team, const jf_channel *channel) {
    if (!channel->menu.pooled)
        return JF_BEARABLE_STRAIN;
    return team->flat ? JF_BEARABLE_VARIANCE * (double)channel->search.track.count : 0;
}

void jf_fit_dynamics(const jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    jf_menu *menu = &channel->menu;
    if (!(channel->strain > bearable_strain(team, channel)))
        return;
    if (menu->pooled) {
        const double variance = search->model.variance;
        const bool unscored = channel->unscored;
        weigh_menu(channel);
        take(channel, menu->pooled ? menu->choice : OWN);
        channel->unscored = unscored || fabs(search->model.variance / variance - 1) > JF_LEAST_GAIN;
        if (menu->pooled)
            return;
    }
    jf_climb_anew(search);
    channel->strain = 0;
    menu->is_fresh = false;
    channel->unscored = search->stale = true;
}

/* How many channels have each kind of dynamics. Lane OWN counts all their own. */
typedef struct urn {
    double counts[JF_LANES];
} urn;

static int kind_of(int lane) { return lane < FLAT ? OWN : lane; }

static void put(urn *self, const jf_menu *menu, double sign) {
    for (int k = 0; k < JF_LANES; k++)
        self->counts[kind_of(k)] += sign * menu->shares[k];
}

/* Draws a channel again, given the others. Returns the mean of its likelihoods. */
static double redraw(urn *self, jf_menu *menu, bool counts) {
    if (counts)
        put(self, menu, -1);
    double sum = 0;
    double total = 0;
    for (int k = 0; k < JF_LANES; k++) {
        const double weight = self->counts[kind_of(k)] * (k < FLAT ? 1.0 / FLAT : 1);
        total += weight;
        sum += menu->shares[k] = weight * menu->likelihoods[k];
    }
    for (int k = 0; k < JF_LANES; k++)
        menu->shares[k] *= 1 / sum;
    if (counts)
        put(self, menu, 1);
    return sum / total;
}

/* Sets the menus' shares, with or without their losses. Returns by how much the voters' evidence,
 * averaged over their dynamics, passes that of their present choices. */
static double fill_urn(const jf_team *team, bool with_losses) {
    urn self;
    for (int k = 0; k < JF_LANES; k++)
        self.counts[k] = k < WALK ? JF_FIRST_DYNAMICS : JF_FIRST_WALK;
    double lead = 0;
    for (size_t c = 0; c < team->count; c++) {
        jf_menu *menu = &team->channels[c]->menu;
        const bool votes = c < team->voters;
        self.counts[OWN] += votes && !menu->pooled;
        if (!menu->pooled)
            continue;
        double top = -INFINITY;
        for (int k = 0; k < JF_LANES; k++) {
            menu->likelihoods[k] = menu->trials[k].evidence - (with_losses ? menu->losses[k] : 0);
            top = jf_max(menu->likelihoods[k], top);
        }
        lead += votes ? top - menu->likelihoods[menu->choice] : 0;
        double sum = 0;
        for (int k = 0; k < JF_LANES; k++)
            sum += menu->likelihoods[k] =
                expf((float)jf_max(menu->likelihoods[k] - top, -JF_REPAYABLE));
        for (int k = 0; k < JF_LANES; k++)
            menu->shares[k] = menu->likelihoods[k] / sum;
        if (votes)
            put(&self, menu, 1);
    }
    for (int round = JF_MOST_ROUNDS; round > 0; round--)
        for (size_t c = 0; c < team->count; c++) {
            jf_menu *menu = &team->channels[c]->menu;
            const double mean = menu->pooled ? redraw(&self, menu, c < team->voters) : 1;
            lead += round == 1 && c < team->voters ? log(mean) : 0;
        }
    return lead;
}

void jf_choose_dynamics(const jf_team *team) {
    if (team->flat)
        return;
    fill_urn(team, false);
    for (size_t c = 0; c < team->count; c++) {
        jf_channel *channel = team->channels[c];
        const jf_menu *menu = &channel->menu;
        int best = menu->choice;
        for (int k = 0; menu->pooled && k < JF_LANES; k++)
            best = menu->shares[k] > menu->shares[best] ? k : best;
        if (best != menu->choice &&
            menu->shares[best] > JF_BETTER_DYNAMICS * menu->shares[menu->choice])
            take(channel, best);
    }
}

static double total_evidence(const jf_trial *trials) {
    double sum = -INFINITY;
    for (int k = 0; k < JF_LANES; k++)
        sum = jf_log_sum(sum, trials[k].evidence);
    return sum;
}

/* A channel's present dynamics, stiffer ones, and rougher ones. */
static jf_dynamics rival(const jf_model *model, int lane) {
    jf_dynamics dynamics = model->dynamics;
    if (lane >= FLAT)
        return roughened(model->track, dynamics,
                         (lane - FLAT + 1) * (double)FLAT / (JF_LANES - FLAT));
    if (lane == 1 && dynamics.trend == JF_FLAT)
        dynamics.trend = JF_BENDING;
    dynamics.roughness -= lane * JF_STRIDE;
    return dynamics;
}

/* With its model as it is. A short series needs that only once for all its jumps. */
static void weigh_rivals(jf_channel *channel, size_t begin, size_t end, jf_trial *trials) {
    jf_menu *menu = &channel->menu;
    const bool is_whole = begin == 0 && end == channel->search.track.count;
    memcpy(trials, menu->trials, sizeof menu->trials);
    if (is_whole && menu->is_fresh)
        return;
    for (int k = 0; !menu->pooled && k < JF_LANES; k++)
        trials[k].dynamics = rival(&channel->search.model, k);
    weigh(channel, begin, end, menu->pooled, trials);
    if (is_whole)
        memcpy(menu->trials, trials, sizeof menu->trials);
    menu->is_fresh |= is_whole;
}

/* Sets a channel's losses and its doubt. That of a pooled one is mostly left to the urn. */
static jumpfit_status leave_out(jf_team *team, jf_channel *channel) {
    jf_model *model = &channel->search.model;
    jf_menu *menu = &channel->menu;
    channel->doubt = 0;
    memset(menu->losses, 0, sizeof menu->losses);
    if (!jf_follows(team, channel, team->at_hand))
        return JUMPFIT_OK;
    const size_t i = channel->after[team->at_hand->gap];
    const size_t begin = i - jf_min_size(i, JF_EXCERPT / 2);
    const size_t end = jf_min_size(i + JF_EXCERPT / 2, model->track->count);
    jf_trial with[JF_LANES];
    jf_trial without[JF_LANES];
    weigh_rivals(channel, begin, end, with);
    memcpy(without, with, sizeof with);
    const jf_event event = *jf_event_at(model, i);
    jf_set_event(model, i, (jf_event){0});
    weigh(channel, begin, end, menu->pooled, without);
    jf_set_event(model, i, event);
    for (int k = 0; k < JF_LANES; k++) {
        const double loss = with[k].evidence - without[k].evidence;
        menu->losses[k] = isfinite(loss) ? loss : 0;
    }
    /* Each trial has its best variance, which the score does not. */
    const double square = pow(channel->scores[jf_likeliest_gap(team, team->at_hand)], 2);
    const double count = (double)(end - begin);
    channel->doubt = (square - count * log1p(square / count)) / 2;
    const double gain =
        menu->pooled ? 0 : menu->losses[OWN] - total_evidence(with) + total_evidence(without);
    channel->doubt += isfinite(gain) ? gain : 0;
    return JUMPFIT_OK;
}

jumpfit_status jf_weigh_over_dynamics(jf_team *team, jf_shared_jump *jump) {
    team->at_hand = jump;
    JF_TRY(jf_for_each_channel(team, leave_out, 0));
    double doubt = fill_urn(team, true) - fill_urn(team, false);
    for (size_t c = 0; c < team->voters; c++)
        doubt += team->channels[c]->doubt;
    jump->log_odds = jf_min(jump->plain_log_odds - doubt, jump->log_odds);
    return JUMPFIT_OK;
}
