#include "scan/search/sweep.h"

#include "core/order.h"
#include "scan/search/rebuild.h"

#include <math.h>

/* A place to work on. */
typedef struct site {
    uint32_t place;
    uint16_t reach;
    bool lone_outlier; /* needs no window */
    float gain;        /* of a new jump or kink; NaN at an event that is there already */
} site;

/* With an event of variance S in the model, its scores are those without it times 1 - n S. */
static void review_lone_outlier(jf_sweeper *s, size_t place) {
    jf_sample *sample = &s->track->samples[place];
    jf_score *score = &s->track->scores[place];
    const jf_score seen = *score;
    const float was = sample->outlier;
    const double left = jf_max(1 - seen.residual_info * was, 1e-9);
    score->residual /= left;
    score->residual_info /= left;
    sample->outlier = 0;
    const jf_proposal outlier = jf_propose_outlier(s->track, &s->odds, place);
    const float now = outlier.gain > 0 ? outlier.outlier : 0;
    *score = seen;
    const bool unchanged = now <= 2 * was && was <= 2 * now;
    sample->outlier = unchanged ? was : now;
    const bool flipped = (now > 0) != (was > 0) && isfinite(outlier.gain);
    if (!unchanged)
        jf_record_change(s, flipped ? fabs(outlier.gain) : 0, (jf_range){place, place});
}

/* A new jump or kink worth trying at this gap, as a site; its gain is -INFINITY if none. */
static site new_break(const jf_sweeper *s, size_t gap) {
    const jf_track *track = s->track;
    const jf_score *score = &track->scores[gap];
    site found = {.place = (uint32_t)gap, .gain = -INFINITY};
    if (track->searching && jf_stands_out(score->level, score->level_info, s->jump_bar) &&
        jf_jump_is_allowed(track, gap, score->level / score->level_info)) {
        double gain;
        const jf_proposal jump = jf_propose_jump(track, &s->odds, gap, &gain);
        found.reach =
            (uint16_t)jf_min_size(jf_jump_reach(track, gap, jump.size), jf_influence(track, gap));
        found.gain = (float)jf_min(gain + log(found.reach / 3.0), 1e30);
    }
    if (jf_stands_out(score->slope, score->slope_info, s->kink_bar)) {
        const jf_proposal kink = jf_propose_kink(track, &s->odds, gap);
        const size_t reach =
            jf_min_size(jf_kink_reach(track, gap, kink.size), jf_influence(track, gap));
        const float gain = (float)jf_min(kink.gain + log((double)reach / 3), 1e30);
        if (gain > found.gain)
            found = (site){.place = (uint32_t)gap, .reach = (uint16_t)reach, .gain = gain};
    }
    return found;
}

static bool is_on_a_flank(const jf_track *track, size_t gap) {
    const jf_score *score = &track->scores[gap];
    const size_t reach = jf_min_size(jf_influence(track, gap) / 8, (size_t)2 * JF_PEAK_WIDTH);
    const double level = jf_level_z2(score);
    const double slope = jf_slope_z2(score);
    bool level_beaten = false;
    bool slope_beaten = false;
    for (size_t k = 1; k < reach && !(level_beaten && slope_beaten); k *= 2)
        for (const jf_score *other = score - k; other <= score + k; other += 2 * k) {
            level_beaten |= jf_stands_out(other->level, other->level_info, level);
            slope_beaten |= jf_stands_out(other->slope, other->slope_info, slope);
        }
    return level_beaten && slope_beaten;
}

/* A missing event disturbs the scores around it, so only the strongest of a group is tried. */
static size_t list_new_breaks(const jf_sweeper *s, site *sites) {
    size_t count = 0;
    for (size_t gap = 0; gap + 1 < s->track->count; gap++) {
        const jf_score *score = &s->track->scores[gap];
        if (!jf_stands_out(score->level, score->level_info, s->jump_bar) &&
            !jf_stands_out(score->slope, score->slope_info, s->kink_bar))
            continue;
        /* On a broad peak, only the gaps that beat their surroundings are worked out. */
        if (gap >= 2 * JF_PEAK_WIDTH && gap + 2 * JF_PEAK_WIDTH < s->track->count &&
            is_on_a_flank(s->track, gap))
            continue;
        const site next = new_break(s, gap);
        if (!(next.gain > 0))
            continue;
        while (count > 0 && sites[count - 1].gain < next.gain &&
               gap - sites[count - 1].place <= jf_influence(s->track, gap))
            count--;
        if (count == 0 || sites[count - 1].gain < next.gain ||
            gap - sites[count - 1].place > jf_influence(s->track, sites[count - 1].place))
            sites[count++] = next;
    }
    return count;
}

static bool is_overshadowed(const jf_track *track, const site *near, size_t place, double gain) {
    const size_t distance = jf_max_size(near->place, place) - jf_min_size(near->place, place);
    return near->gain > gain && distance <= jf_influence(track, near->place);
}

/* The site at a sample's own events, or at a new outlier; its reach is 0 if there is neither. */
static site own_site(const jf_sweeper *s, size_t i) {
    const jf_track *track = s->track;
    const jf_sample *sample = &track->samples[i];
    const jf_score *score = &track->scores[i];
    site found = {.place = (uint32_t)i, .gain = NAN};
    if (sample->jump > 0) {
        found.reach = sample->flags & JF_GIVEN
                          ? JF_CORE
                          : (uint16_t)jf_jump_reach(track, i, jf_jump_size(track, i));
        return found;
    }
    if (jf_has_kink(sample)) {
        found.reach = (uint16_t)jf_kink_reach(track, i, sample->bend * score->slope);
        return found;
    }
    if (sample->outlier == 0) {
        found.gain = (float)jf_min(jf_propose_outlier(track, &s->odds, i).gain, 1e30);
        if (!(found.gain > -1))
            return found;
    }
    found.lone_outlier = true;
    const jf_range core = jf_around(i, JF_CORE, track->count - 1);
    for (size_t k = core.first; k <= core.last; k++) {
        const double other = jf_residual_z2(&track->scores[k]);
        if (sample->outlier == 0 && other > jf_residual_z2(score))
            return found;
        if (k != i && (jf_has_event(&track->samples[k]) || other > 1.5 * JF_WORTH_A_LOOK))
            found.lone_outlier = false;
    }
    found.reach = JF_CORE + 1;
    return found;
}

/* Merges the new breaks with the samples' own sites, in order of place. */
static size_t list_sites(const jf_sweeper *s, const site *breaks, size_t break_count, site *sites) {
    const jf_track *track = s->track;
    size_t count = 0;
    size_t next = 0;
    for (size_t i = 0; i < track->count; i++) {
        const jf_score *score = &track->scores[i];
        const bool is_break = next < break_count && breaks[next].place == i;
        if (is_break)
            sites[count++] = breaks[next++];
        if (is_break ||
            (!jf_has_event(&track->samples[i]) &&
             !jf_stands_out(score->residual, score->residual_info, 1.5 * JF_WORTH_A_LOOK)))
            continue;
        const site own = own_site(s, i);
        if (own.reach == 0 ||
            (next > 0 && is_overshadowed(track, &breaks[next - 1], i, own.gain)) ||
            (next < break_count && is_overshadowed(track, &breaks[next], i, own.gain)))
            continue;
        sites[count++] = own;
    }
    return count;
}

static jf_sweeper start_sweep(jf_track *track, double leniency) {
    jf_sweeper s = {
        .track = track, .odds = jf_event_odds(track, NULL), .window = jf_window_start(track)};
    s.odds.jump += leniency;
    double peers = 0;
    for (int k = 0; k < JF_SIZE_CLASSES; k++)
        peers = jf_max(s.odds.peers[k], peers);
    s.jump_bar = jf_max(JF_WORTH_A_LOOK, -2 * (s.odds.jump + log(1 + peers)) - 6);
    s.kink_bar = -2 * s.odds.kink - 4;
    return s;
}

bool jf_has_near_miss(jf_track *track, double leniency) {
    const jf_sweeper s = start_sweep(track, leniency);
    return list_new_breaks(&s, track->scratch) > 0;
}

jumpfit_status jf_sweep(jf_track *track, double leniency, jf_sweep_result *result) {
    jf_sweeper s = start_sweep(track, leniency);
    site *sites = track->scratch;
    site *breaks = sites + track->count;
    const size_t count = list_sites(&s, breaks, list_new_breaks(&s, breaks), sites);
    for (size_t k = 0; k < count; k++) {
        /* Changes go left to right, so a place that a window has passed needs a window too. */
        if (sites[k].lone_outlier && sites[k].place >= s.window.end)
            review_lone_outlier(&s, sites[k].place);
        else
            jf_rebuild(&s, sites[k].place, sites[k].reach);
        if (k % 4096 == 4095 && !jf_track_continues(track))
            break;
    }
    *result = s.result;
    return track->status;
}
