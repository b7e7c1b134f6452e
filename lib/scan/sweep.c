#include "scan/sweep.h"

#include "core/order.h"
#include "core/status.h"

#include <math.h>

enum { CORE = 2, MAX_NEW_EVENTS = 5, MIN_REACH = 5, PEAK_WIDTH = 16 };

/* A squared z-score below this cannot pay for an event, so its gain is not worked out. */
#define WORTH_A_LOOK 4.0

/* A change in log posterior that is not worth making the scores stale for. */
#define UNCHANGED 0.1

/* A place to work on. */
typedef struct site {
    uint32_t place;
    uint16_t reach;
    bool lone_outlier; /* needs no window */
    float gain;        /* of a new jump or kink; NaN at an event that is there already */
} site;

typedef struct sweep {
    jf_track *track;
    jf_odds odds;
    double jump_bar, kink_bar; /* the least squared z-score that might pay for a new one */
    jf_window window;
    jf_sweep_result result;
} sweep;

size_t jf_influence(const jf_track *track, size_t gap) {
    /* The information about a jump is about a third of the samples that the curve averages over. */
    const double samples = 3 * track->scores[gap].level_info * jf_gap_noise(track, gap);
    return MIN_REACH + (size_t)jf_min(jf_max(3 * samples, 0), (double)track->count);
}

size_t jf_jump_reach(const jf_track *track, size_t gap, double size) {
    if (track->samples[gap].flags & JF_REQUIRED)
        return JF_MAX_REACH;
    const double reach = MIN_REACH + 60 * jf_gap_noise(track, gap) / (size * size);
    return (size_t)jf_min(reach, JF_MAX_REACH);
}

static size_t kink_reach(const jf_track *track, size_t gap, double size) {
    const jf_sample *sample = &track->samples[gap];
    const double rise = size * sample->step / sample->width;
    return (size_t)jf_min(MIN_REACH + 6 * cbrt(jf_gap_noise(track, gap) / (rise * rise)),
                          JF_MAX_REACH);
}

static double squared_z(double score, double information) {
    return information > 0 ? score * score / information : 0;
}

static double level_z2(const jf_score *score) { return squared_z(score->level, score->level_info); }
static double slope_z2(const jf_score *score) { return squared_z(score->slope, score->slope_info); }
static double residual_z2(const jf_score *score) {
    return squared_z(score->residual, score->residual_info);
}

static bool stands_out(double score, double information, double squared) {
    return score * score > squared * information;
}

typedef struct range {
    size_t first, last;
} range;

static range around(size_t place, size_t reach, size_t limit) {
    return (range){place - jf_min_size(place, reach), jf_min_size(place + reach, limit)};
}

static void keep_best(jf_proposal *best, const jf_proposal *rival) {
    if (rival->gain > best->gain)
        *best = *rival;
}

/* An event whose place is uncertain is as probable as all its places together. */
static jf_proposal with_all_places(jf_proposal best, double total, double places) {
    if (isfinite(best.gain)) {
        const double spread = jf_min(total - best.gain, log(places));
        best.price -= (float)spread;
        best.gain += spread;
    }
    return best;
}

/* With `required`, the best jump however poor. */
static jf_proposal best_jump(const sweep *s, range gaps, bool required) {
    const jf_track *track = s->track;
    double peak = required ? -1 : WORTH_A_LOOK;
    size_t summit = SIZE_MAX;
    for (size_t gap = gaps.first; gap <= gaps.last; gap++) {
        const jf_score *score = &track->scores[gap];
        if (stands_out(score->level, score->level_info, peak) &&
            jf_jump_is_allowed(track, gap,
                               required ? INFINITY : score->level / score->level_info)) {
            peak = level_z2(score);
            summit = gap;
        }
    }
    jf_proposal best = {.gain = -INFINITY};
    if (summit == SIZE_MAX)
        return best;
    double total = -INFINITY;
    const range near = around(summit, PEAK_WIDTH, gaps.last);
    for (size_t gap = jf_max_size(near.first, gaps.first); gap <= near.last; gap++) {
        const jf_score *score = &track->scores[gap];
        if (level_z2(score) + slope_z2(score) < 0.9 * peak - 8 ||
            !jf_jump_is_allowed(track, gap, required ? INFINITY : score->level / score->level_info))
            continue;
        double either_form;
        const jf_proposal jump = jf_propose_jump(track, &s->odds, gap, &either_form);
        total = jf_log_sum(total, either_form);
        keep_best(&best, &jump);
    }
    /* Other peaks are other jumps, so only the width of this one counts. */
    const double width =
        jf_min(4 * jf_gap_noise(track, best.place) / (best.size * best.size),
               track->scores[best.place].level_info * jf_gap_noise(track, best.place) / 2);
    return with_all_places(best, total, 2 + jf_max(width, 0));
}

static jf_proposal best_kink(const sweep *s, range gaps) {
    const jf_track *track = s->track;
    jf_proposal at_jump = {.gain = -INFINITY};
    double peak = 2 * WORTH_A_LOOK;
    size_t summit = SIZE_MAX;
    for (size_t gap = gaps.first; gap <= gaps.last; gap++) {
        const jf_score *score = &track->scores[gap];
        if (track->samples[gap].jump > 0) {
            const jf_proposal bend = jf_propose_kink(track, &s->odds, gap);
            keep_best(&at_jump, &bend);
        } else if (stands_out(score->slope, score->slope_info, peak) &&
                   track->samples[gap].step > 0 && track->samples[gap].bend == 0) {
            peak = slope_z2(score);
            summit = gap;
        }
    }
    if (summit == SIZE_MAX)
        return at_jump;
    jf_proposal best = {.gain = -INFINITY};
    double total = -INFINITY;
    const range near = around(summit, PEAK_WIDTH / 2, gaps.last);
    for (size_t gap = jf_max_size(near.first, gaps.first); gap <= near.last; gap++)
        if (track->samples[gap].jump == 0) {
            const jf_proposal kink = jf_propose_kink(track, &s->odds, gap);
            total = jf_log_sum(total, kink.gain);
            keep_best(&best, &kink);
        }
    best = with_all_places(best, total, (double)jf_influence(track, summit) / 3);
    keep_best(&best, &at_jump);
    return best;
}

static jf_proposal best_event(const sweep *s, range gaps, range core) {
    jf_proposal best = best_kink(s, gaps);
    if (s->track->searching) {
        const jf_proposal jump = best_jump(s, gaps, false);
        if (jump.gain > best.gain) {
            /* The jump's odds are against no event and against the kink. */
            const double rival = best.gain;
            best = jump;
            best.gain -= jump.gain > 0 && rival > 0 ? rival : 0;
            if (jump.gain > 0 && rival > 0)
                return best;
        }
    }
    for (size_t i = core.first; i <= core.last; i++)
        if (residual_z2(&s->track->scores[i]) > WORTH_A_LOOK) {
            const jf_proposal outlier = jf_propose_outlier(s->track, &s->odds, i);
            keep_best(&best, &outlier);
        }
    return best;
}

/* The samples that a trial has overwritten, oldest first. */
typedef struct undo_log {
    size_t count;
    size_t place[2 * CORE + 1 + MAX_NEW_EVENTS];
    jf_sample sample[2 * CORE + 1 + MAX_NEW_EVENTS];
} undo_log;

static jf_sample *remember(undo_log *log, jf_track *track, size_t place) {
    log->place[log->count] = place;
    log->sample[log->count++] = track->samples[place];
    return &track->samples[place];
}

static bool has_the_same_events(const undo_log *log, const jf_track *track) {
    for (size_t k = 0; k < log->count; k++) {
        const jf_sample *was = &log->sample[k];
        const jf_sample *is = &track->samples[log->place[k]];
        bool first_entry = true;
        for (size_t earlier = 0; earlier < k; earlier++)
            first_entry &= log->place[earlier] != log->place[k];
        if (first_entry &&
            ((was->jump > 0) != (is->jump > 0) || (was->bend > 0) != (is->bend > 0) ||
             (was->outlier > 0) != (is->outlier > 0)))
            return false;
    }
    return true;
}

static void undo(undo_log *log, jf_track *track, bool keep_log_odds) {
    while (log->count-- > 0) {
        jf_sample *sample = &track->samples[log->place[log->count]];
        if (keep_log_odds)
            log->sample[log->count].log_odds = sample->log_odds;
        *sample = log->sample[log->count];
    }
}

/* Removes the events of the core. Returns the flags of those that went. */
static uint32_t clear_core(jf_track *track, range core, size_t place, undo_log *log,
                           size_t *jumps) {
    uint32_t removed = 0;
    for (size_t i = core.first; i <= core.last; i++) {
        jf_sample *sample = remember(log, track, i);
        sample->outlier = 0;
        if ((sample->flags & (JF_PATCH | JF_FIXED)) ||
            ((sample->flags & JF_REQUIRED) && i != place))
            continue;
        const float given = sample->flags & JF_GIVEN ? sample->jump : 0;
        *jumps += sample->jump > given;
        removed |= sample->flags;
        jf_clear_events(sample);
        sample->jump = given;
    }
    return removed;
}

static void record(sweep *s, double gain, range changed) {
    s->result.gain += gain;
    s->result.movement += fabs(gain);
    jf_window_changed(&s->window, changed.first, changed.last);
}

/* Keeping each search between the neighbouring jumps keeps a sweep linear. */
static range up_to_neighbours(const jf_track *track, range core, range widest) {
    range gaps = {core.first, jf_min_size(core.last, widest.last)};
    while (gaps.first > widest.first && track->samples[gaps.first - 1].jump == 0)
        gaps.first--;
    while (gaps.last < widest.last && track->samples[gaps.last + 1].jump == 0)
        gaps.last++;
    return gaps;
}

/* Takes out the events around a site, puts in the best ones one at a time, and keeps the outcome
 * unless it is worse. */
static void rebuild(sweep *s, const site *at) {
    jf_track *track = s->track;
    const range core = around(at->place, CORE, track->count - 1);
    const range gaps =
        up_to_neighbours(track, core, around(at->place, at->reach, track->count - 2));
    const range all = {gaps.first, jf_min_size(gaps.last + 1, track->count - 1)};
    jf_window_move(&s->window, all.first, all.last);
    for (size_t i = core.first; i <= core.last; i++)
        jf_count_jump(&s->odds, &track->samples[i], -1);
    const double before = jf_window_likelihood(&s->window) +
                          jf_events_log_prior(track, &s->odds, all.first, all.last + 1);
    undo_log log;
    log.count = 0;
    size_t old_jumps = 0;
    size_t new_jumps = 0;
    bool required = clear_core(track, core, at->place, &log, &old_jumps) & JF_REQUIRED;
    range changed = core;
    double after = jf_window_smooth(&s->window);
    for (int added = 0; added < MAX_NEW_EVENTS && isfinite(after); added++) {
        const jf_proposal event = required ? best_jump(s, gaps, true) : best_event(s, gaps, core);
        if (!(event.gain > (required ? -INFINITY : 0)))
            break;
        remember(&log, track, event.place)->flags |= required ? JF_REQUIRED : 0;
        jf_accept(track, &event);
        required = false;
        new_jumps += event.jump > 0;
        changed = (range){jf_min_size(changed.first, event.place),
                          jf_max_size(changed.last, event.place)};
        after = jf_window_smooth(&s->window);
    }
    after += jf_events_log_prior(track, &s->odds, all.first, all.last + 1);

    if (!required && fabs(after - before) < UNCHANGED && has_the_same_events(&log, track)) {
        undo(&log, track, true);
    } else if (!required && after > before - (new_jumps == old_jumps ? 1 : 0)) {
        /* The old events' prices may be out of date, so as many jumps again get some grace. */
        record(s, after - before, changed);
        s->result.new_jumps += new_jumps - jf_min_size(old_jumps, new_jumps);
    } else {
        undo(&log, track, false);
        jf_window_smooth(&s->window);
    }
    for (size_t i = core.first; i <= core.last; i++)
        jf_count_jump(&s->odds, &track->samples[i], 1);
}

/* With an event of variance S in the model, its scores are those without it times 1 - n S. */
static void review_lone_outlier(sweep *s, size_t place) {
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
        record(s, flipped ? fabs(outlier.gain) : 0, (range){place, place});
}

/* A new jump or kink worth trying at this gap, as a site; its gain is -INFINITY if none. */
static site new_break(const sweep *s, size_t gap) {
    const jf_track *track = s->track;
    const jf_score *score = &track->scores[gap];
    site found = {.place = (uint32_t)gap, .gain = -INFINITY};
    if (track->searching && stands_out(score->level, score->level_info, s->jump_bar) &&
        jf_jump_is_allowed(track, gap, score->level / score->level_info)) {
        double gain;
        const jf_proposal jump = jf_propose_jump(track, &s->odds, gap, &gain);
        found.reach =
            (uint16_t)jf_min_size(jf_jump_reach(track, gap, jump.size), jf_influence(track, gap));
        found.gain = (float)jf_min(gain + log(found.reach / 3.0), 1e30);
    }
    if (stands_out(score->slope, score->slope_info, s->kink_bar)) {
        const jf_proposal kink = jf_propose_kink(track, &s->odds, gap);
        const size_t reach =
            jf_min_size(kink_reach(track, gap, kink.size), jf_influence(track, gap));
        const float gain = (float)jf_min(kink.gain + log((double)reach / 3), 1e30);
        if (gain > found.gain)
            found = (site){.place = (uint32_t)gap, .reach = (uint16_t)reach, .gain = gain};
    }
    return found;
}

static bool is_on_a_flank(const jf_track *track, size_t gap) {
    const jf_score *score = &track->scores[gap];
    const size_t reach = jf_min_size(jf_influence(track, gap) / 8, (size_t)2 * PEAK_WIDTH);
    const double level = level_z2(score);
    const double slope = slope_z2(score);
    bool level_beaten = false;
    bool slope_beaten = false;
    for (size_t k = 1; k < reach && !(level_beaten && slope_beaten); k *= 2)
        for (const jf_score *other = score - k; other <= score + k; other += 2 * k) {
            level_beaten |= stands_out(other->level, other->level_info, level);
            slope_beaten |= stands_out(other->slope, other->slope_info, slope);
        }
    return level_beaten && slope_beaten;
}

/* A missing event disturbs the scores around it, so only the strongest of a group is tried. */
static size_t list_new_breaks(const sweep *s, site *sites) {
    size_t count = 0;
    for (size_t gap = 0; gap + 1 < s->track->count; gap++) {
        const jf_score *score = &s->track->scores[gap];
        if (!stands_out(score->level, score->level_info, s->jump_bar) &&
            !stands_out(score->slope, score->slope_info, s->kink_bar))
            continue;
        /* On a broad peak, only the gaps that beat their surroundings are worked out. */
        if (gap >= 2 * PEAK_WIDTH && gap + 2 * PEAK_WIDTH < s->track->count &&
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
static site own_site(const sweep *s, size_t i) {
    const jf_track *track = s->track;
    const jf_sample *sample = &track->samples[i];
    const jf_score *score = &track->scores[i];
    site found = {.place = (uint32_t)i, .gain = NAN};
    if (sample->jump > 0) {
        found.reach = sample->flags & JF_GIVEN
                          ? CORE
                          : (uint16_t)jf_jump_reach(track, i, jf_jump_size(track, i));
        return found;
    }
    if (jf_has_kink(sample)) {
        found.reach = (uint16_t)kink_reach(track, i, sample->bend * score->slope);
        return found;
    }
    if (sample->outlier == 0) {
        found.gain = (float)jf_min(jf_propose_outlier(track, &s->odds, i).gain, 1e30);
        if (!(found.gain > -1))
            return found;
    }
    found.lone_outlier = true;
    const range core = around(i, CORE, track->count - 1);
    for (size_t k = core.first; k <= core.last; k++) {
        const double other = residual_z2(&track->scores[k]);
        if (sample->outlier == 0 && other > residual_z2(score))
            return found;
        if (k != i && (jf_has_event(&track->samples[k]) || other > 1.5 * WORTH_A_LOOK))
            found.lone_outlier = false;
    }
    found.reach = CORE + 1;
    return found;
}

/* Merges the new breaks with the samples' own sites, in order of place. */
static size_t list_sites(const sweep *s, const site *breaks, size_t break_count, site *sites) {
    const jf_track *track = s->track;
    size_t count = 0;
    size_t next = 0;
    for (size_t i = 0; i < track->count; i++) {
        const jf_score *score = &track->scores[i];
        const bool is_break = next < break_count && breaks[next].place == i;
        if (is_break)
            sites[count++] = breaks[next++];
        if (is_break || (!jf_has_event(&track->samples[i]) &&
                         !stands_out(score->residual, score->residual_info, 1.5 * WORTH_A_LOOK)))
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

jumpfit_status jf_sweep(jf_track *track, jf_sweep_result *result) {
    sweep s = {
        .track = track, .odds = jf_event_odds(track, NULL), .window = jf_window_start(track)};
    double peers = 0;
    for (int k = 0; k < JF_SIZE_CLASSES; k++)
        peers = jf_max(s.odds.peers[k], peers);
    s.jump_bar = jf_max(WORTH_A_LOOK, -2 * (s.odds.jump + log(1 + peers)) - 6);
    s.kink_bar = -2 * s.odds.kink - 4;
    site *sites = track->scratch;
    site *breaks = sites + track->count;
    const size_t count = list_sites(&s, breaks, list_new_breaks(&s, breaks), sites);
    for (size_t k = 0; k < count; k++) {
        /* Windows must end after every change, so one that has passed a place keeps charge of it.
         */
        if (sites[k].lone_outlier && sites[k].place >= s.window.end)
            review_lone_outlier(&s, sites[k].place);
        else
            rebuild(&s, &sites[k]);
        if (k % 4096 == 4095 && !jf_track_continues(track))
            break;
    }
    *result = s.result;
    return track->status;
}
