#include "scan/search/rebuild.h"

#include <math.h>

enum { MAX_NEW_EVENTS = 5 };

/* A change in log posterior that is not worth making the scores stale for. */
#define UNCHANGED 0.1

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
static jf_proposal best_jump(const jf_sweeper *s, jf_range gaps, bool required) {
    const jf_track *track = s->track;
    double peak = required ? -1 : JF_WORTH_A_LOOK;
    size_t summit = SIZE_MAX;
    for (size_t gap = gaps.first; gap <= gaps.last; gap++) {
        const jf_score *score = &track->scores[gap];
        if (jf_stands_out(score->level, score->level_info, peak) &&
            jf_jump_is_allowed(track, gap,
                               required ? INFINITY : score->level / score->level_info)) {
            peak = jf_level_z2(score);
            summit = gap;
        }
    }
    jf_proposal best = {.gain = -INFINITY};
    if (summit == SIZE_MAX)
        return best;
    double total = -INFINITY;
    const jf_range near = jf_around(summit, JF_PEAK_WIDTH, gaps.last);
    for (size_t gap = jf_max_size(near.first, gaps.first); gap <= near.last; gap++) {
        const jf_score *score = &track->scores[gap];
        if (jf_level_z2(score) + jf_slope_z2(score) < 0.9 * peak - 8 ||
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

static jf_proposal best_kink(const jf_sweeper *s, jf_range gaps) {
    const jf_track *track = s->track;
    jf_proposal at_jump = {.gain = -INFINITY};
    double peak = 2 * JF_WORTH_A_LOOK;
    size_t summit = SIZE_MAX;
    for (size_t gap = gaps.first; gap <= gaps.last; gap++) {
        const jf_score *score = &track->scores[gap];
        if (track->samples[gap].jump > 0) {
            const jf_proposal bend = jf_propose_kink(track, &s->odds, gap);
            keep_best(&at_jump, &bend);
        } else if (jf_stands_out(score->slope, score->slope_info, peak) &&
                   track->samples[gap].step > 0 && track->samples[gap].bend == 0) {
            peak = jf_slope_z2(score);
            summit = gap;
        }
    }
    if (summit == SIZE_MAX)
        return at_jump;
    jf_proposal best = {.gain = -INFINITY};
    double total = -INFINITY;
    const jf_range near = jf_around(summit, JF_PEAK_WIDTH / 2, gaps.last);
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

static jf_proposal best_event(const jf_sweeper *s, jf_range gaps, jf_range core) {
    const jf_proposal kink = best_kink(s, gaps);
    jf_proposal best = s->track->searching ? best_jump(s, gaps, false) : kink;
    keep_best(&best, &kink);
    for (size_t i = core.first; i <= core.last; i++)
        if (jf_residual_z2(&s->track->scores[i]) > JF_WORTH_A_LOOK) {
            const jf_proposal outlier = jf_propose_outlier(s->track, &s->odds, i);
            keep_best(&best, &outlier);
        }
    /* A jump's odds are against the better of no event and a kink. */
    if (best.jump > 0)
        best.gain -= jf_max(kink.gain, 0);
    return best;
}

/* The samples that a trial has overwritten, oldest first. */
typedef struct undo_log {
    size_t count;
    size_t place[2 * JF_CORE + 1 + MAX_NEW_EVENTS];
    jf_sample sample[2 * JF_CORE + 1 + MAX_NEW_EVENTS];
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
static uint32_t clear_core(jf_track *track, jf_range core, size_t place, undo_log *log,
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

void jf_record_change(jf_sweeper *s, double gain, jf_range changed) {
    s->result.gain += gain;
    s->result.movement += fabs(gain);
    jf_window_changed(&s->window, changed.first, changed.last);
}

/* Keeping each search between the neighbouring jumps keeps a sweep linear. */
static jf_range up_to_neighbours(const jf_track *track, jf_range core, jf_range widest) {
    jf_range gaps = {core.first, jf_min_size(core.last, widest.last)};
    while (gaps.first > widest.first && track->samples[gaps.first - 1].jump == 0)
        gaps.first--;
    while (gaps.last < widest.last && track->samples[gaps.last + 1].jump == 0)
        gaps.last++;
    return gaps;
}

void jf_rebuild(jf_sweeper *s, size_t place, size_t reach) {
    jf_track *track = s->track;
    const jf_range core = jf_around(place, JF_CORE, track->count - 1);
    const jf_range gaps = up_to_neighbours(track, core, jf_around(place, reach, track->count - 2));
    const jf_range all = {gaps.first, jf_min_size(gaps.last + 1, track->count - 1)};
    jf_window_move(&s->window, all.first, all.last);
    for (size_t i = core.first; i <= core.last; i++)
        jf_count_jump(&s->odds, &track->samples[i], -1);
    const double before = jf_window_likelihood(&s->window) +
                          jf_events_log_prior(track, &s->odds, all.first, all.last + 1);
    undo_log log;
    log.count = 0;
    size_t old_jumps = 0;
    size_t new_jumps = 0;
    bool required = clear_core(track, core, place, &log, &old_jumps) & JF_REQUIRED;
    jf_range changed = core;
    double after = jf_window_smooth(&s->window);
    for (int added = 0; added < MAX_NEW_EVENTS && isfinite(after); added++) {
        const jf_proposal event = required ? best_jump(s, gaps, true) : best_event(s, gaps, core);
        if (!(event.gain > (required ? -INFINITY : 0)))
            break;
        remember(&log, track, event.place)->flags |= required ? JF_REQUIRED : 0;
        jf_accept(track, &event);
        required = false;
        new_jumps += event.jump > 0;
        changed = (jf_range){jf_min_size(changed.first, event.place),
                             jf_max_size(changed.last, event.place)};
        after = jf_window_smooth(&s->window);
    }
    after += jf_events_log_prior(track, &s->odds, all.first, all.last + 1);

    if (!required && fabs(after - before) < UNCHANGED && has_the_same_events(&log, track)) {
        undo(&log, track, true);
    } else if (!required && after > before - (new_jumps == old_jumps ? 1 : 0)) {
        /* The old events' prices may be out of date, so as many jumps again get some grace. */
        jf_record_change(s, after - before, changed);
        s->result.new_jumps += new_jumps - jf_min_size(old_jumps, new_jumps);
    } else {
        undo(&log, track, false);
        jf_window_smooth(&s->window);
    }
    for (size_t i = core.first; i <= core.last; i++)
        jf_count_jump(&s->odds, &track->samples[i], 1);
}
