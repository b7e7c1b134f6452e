#include "scan/report.h"

#include "core/order.h"
#include "core/status.h"
#include "scan/interval.h"
#include "scan/model/dynamics.h"
#include "scan/search/choice.h"
#include "scan/search/sweep.h"

#include <math.h>

enum { PROBES = 255, NEAR_MISS_REACH = 16 };

static double probability_from(double log_odds) { return 1 / (1 + exp(-log_odds)); }

static bool has_jump_within(const jf_track *track, size_t first, size_t last) {
    for (size_t gap = first; gap <= last && gap < track->count; gap++)
        if (track->samples[gap].jump > 0)
            return true;
    return false;
}

static void demote_bursts(jf_track *track) {

    for (size_t out = JF_MIN_END_PIECE - 1; out + JF_MIN_PIECE + 1 < track->count; out++) {
        const size_t back = out + JF_MIN_PIECE;
        jf_sample *samples = track->samples;
        if (samples[out].jump == 0 || samples[back].jump == 0 ||
            ((samples[out].flags | samples[back].flags) & (JF_GIVEN | JF_REQUIRED)))
            continue;
        const double away = jf_jump_size(track, out);
        const double home = jf_jump_size(track, back);
        if (fabs(away + home) > jf_min(fabs(away), fabs(home)) / 2 ||
            pow(away + home, 2) > 9 * jf_gap_noise(track, out) ||
            has_jump_within(track, out - jf_min_size(out, JF_MIN_PIECE), out - 1) ||
            has_jump_within(track, back + 1, back + JF_MIN_PIECE))
            continue;
        jf_clear_events(&samples[out]);
        jf_clear_events(&samples[back]);
        for (size_t i = out + 1; i <= back; i++)
            samples[i].outlier = jf_outlier_variance(track, i, away * away);
        track->scores_are_fresh = false;
    }
}

static void demote_to_kinks(jf_track *track) {
    const double threshold = jf_reporting_threshold(track->options);
    for (size_t gap = 0; gap + 1 < track->count; gap++) {
        jf_sample *sample = &track->samples[gap];
        if (sample->jump == 0 || !jf_has_kink(sample) ||
            (sample->flags & (JF_GIVEN | JF_REQUIRED)) || jf_jump_log_odds(track, gap) > threshold)
            continue;
        const jf_score *score = &track->scores[gap];
        const double left = jf_max(1 - score->slope_info * sample->bend, 1e-12);
        const double factor =
            jf_log_factor(score->slope / left, score->slope_info / left, sample->bend);
        sample->jump = 0;
        sample->log_odds = (float)jf_min(factor - log((double)track->count), 1e30);
        if (!(sample->log_odds > 0))
            sample->bend = 0;
        track->scores_are_fresh = false;
    }
}

void jf_demote_jumps(jf_track *track) {
    jf_smooth(track);
    demote_bursts(track);
    demote_to_kinks(track);
    jf_smooth(track);
}

jumpfit_status jf_report_noise(const jf_track *track, jf_findings *findings) {
    jf_noise_model *noise = &findings->noise;
    noise->precision = JF_NEW(&findings->pool, double, track->count);
    noise->outlier = JF_NEW(&findings->pool, uint8_t, track->count);
    JF_TRY(jf_pool_status(&findings->pool));
    double levels[PROBES];
    const size_t probes = jf_min_size(track->count, PROBES);
    for (size_t k = 0; k < probes; k++) {
        const jf_sample *sample = &track->samples[(2 * k + 1) * track->count / (2 * probes)];
        levels[k] = sample->noise * sample->weight;
    }
    const double typical = jf_median(levels, probes);
    noise->level = sqrt(typical * track->model.dynamics.level) * track->y_unit;
    noise->correlation = jf_dynamics_correlation(&track->model.dynamics);
    for (size_t i = 0; i < track->count; i++) {
        const jf_sample *sample = &track->samples[i];
        const bool outlier = sample->outlier > 0 || sample->is_sentinel;
        noise->outlier[track->origin[i]] = outlier;
        noise->precision[track->origin[i]] = outlier ? 0 : typical / sample->noise;
    }
    return JUMPFIT_OK;
}

/* Where the lines on the two sides meet: a bend by b at distance u before the end of a gap also
 * shifts the level by b u. */
static double kink_location(const jf_track *track, size_t gap) {
    const jf_score *score = &track->scores[gap];
    const double h = track->samples[gap].step;
    const double before_end =
        (h * score->level / 3 + score->slope / 2) / (h * score->level / 2 + score->slope);
    const double share =
        jf_min(jf_max(track->mirrored ? before_end : 1 - before_end, 0.001), 0.999);
    const size_t own = jf_track_gap(track, gap);
    const double *x = &track->series->x[own];
    const double location = x[0] + share * (x[1] - x[0]);
    return location > x[0] && location < x[1] ? location
                                              : jf_series_gap_midpoint(track->series, own);
}

jumpfit_status jf_report_kinks(const jf_track *track, jf_findings *findings) {
    size_t most = 0;
    for (size_t gap = 0; gap + 1 < track->count; gap++)
        most += jf_has_kink(&track->samples[gap]);
    findings->kinks = JF_NEW(&findings->pool, jf_kink, most);
    if (!findings->kinks)
        return JF_OUT_OF_MEMORY;
    for (size_t own = 0; most > 0 && own + 1 < track->count; own++) {
        const size_t gap = jf_track_gap(track, own);
        const jf_sample *sample = &track->samples[gap];
        if (!jf_has_kink(sample) || sample->jump > 0)
            continue;
        const double location = kink_location(track, gap);
        if (location < track->series->x[track->count - 1])
            findings->kinks[findings->kink_count++] =
                (jf_kink){location, probability_from(sample->log_odds)};
    }
    return JUMPFIT_OK;
}

/* The slope's variance over a gap, per sample and in noise variances. */
static double patch_roughness(const jf_track *track, size_t own_gap) {
    const size_t gap = jf_track_gap(track, own_gap);
    const jf_sample *sample = &track->samples[gap];
    return (sample->flags & JF_PATCH) && sample->step > 0
               ? sample->bend / (jf_plain_roughness(sample) * jf_gap_noise(track, gap))
               : 0;
}

static bool is_in_patch(const jf_track *track, size_t own_gap) {
    return own_gap + 1 < track->count &&
           (track->samples[jf_track_gap(track, own_gap)].flags & JF_PATCH);
}

jumpfit_status jf_report_spots(const jf_track *track, jf_findings *findings) {
    size_t most = 0;
    for (size_t gap = 0; gap + 1 < track->count; gap++)
        most += is_in_patch(track, gap) && !is_in_patch(track, gap + 1);
    findings->spots = JF_NEW(&findings->pool, jf_rough_spot, most);
    if (!findings->spots)
        return JF_OUT_OF_MEMORY;
    const double *x = track->series->x;
    for (size_t first = 0, end = 0; most > 0 && first + 1 < track->count; first = end + 1) {
        double peak = 0;
        for (end = first; is_in_patch(track, end); end++)
            peak = jf_max(patch_roughness(track, end), peak);
        if (peak == 0)
            continue;
        /* A quarter of the patch at each end is too faint to count. */
        const size_t faint = (end - first) / 4;
        const double spacing = (x[end] - x[first]) / (double)(end - first);
        findings->spots[findings->spot_count++] =
            (jf_rough_spot){x[first + faint], x[end - faint], spacing / sqrt(sqrt(peak))};
    }
    return JUMPFIT_OK;
}

/* The gaps without a jump, whose odds are those of adding one. Nearby gaps compete for the same
 * jump. Returns the odds of any. */
static double weigh_near_misses(const jf_track *track, const jf_odds *odds, double *probability) {
    const size_t gaps = track->count - 1;
    const double prior = exp(odds->jump - track->leniency - jf_caution(track));
    double *own = track->scratch;
    for (size_t gap = 0; gap < gaps; gap++)
        own[gap] = jf_min(prior * jf_jump_factor(track, gap), 1e3);
    double nearby = 0;
    double total = 0;
    for (size_t ahead = 0; ahead < gaps + NEAR_MISS_REACH; ahead++) {
        nearby += ahead < gaps ? own[ahead] : 0;
        if (ahead < NEAR_MISS_REACH)
            continue;
        const size_t gap = ahead - NEAR_MISS_REACH;
        /* The search has turned this jump down, so it is no more likely than not. */
        const double share = own[gap] / (jf_max(nearby, 1) + jf_max(nearby, 0));
        probability[jf_track_gap(track, gap)] = share;
        total += own[gap] / jf_max(nearby, 1);
        nearby -= gap >= NEAR_MISS_REACH ? own[gap - NEAR_MISS_REACH] : 0;
    }
    return total;
}

/* The gaps that a jump shares its probability with: up to half-way to its neighbours. */
static void territory(const jf_track *track, size_t gap, size_t *first, size_t *last) {
    const size_t reach = jf_jump_reach(track, gap, jf_jump_size(track, gap));
    *first = gap - jf_min_size(gap, reach);
    *last = jf_min_size(gap + reach, track->count - 2);
    for (size_t k = 2 * reach; k > 0; k--) {
        if (k <= gap && track->samples[gap - k].jump > 0)
            *first = gap - (k - 1) / 2;
        if (gap + k < track->count && track->samples[gap + k].jump > 0)
            *last = gap + (k - 1) / 2;
    }
}

/* Writes the posterior of one jump's place over [first, last], by sharing out the probability at
 * its gap. */
static void spread_jump(jf_window *window, const jf_odds *odds, size_t gap, size_t first,
                        size_t last, double *probability) {
    jf_track *track = window->track;
    jf_sample *sample = &track->samples[gap];
    const jf_sample saved = *sample;
    double *log_weight = track->scratch;
    double total = -INFINITY;
    jf_window_move(window, first, last + 1);
    jf_clear_gap(sample);
    const bool movable =
        !(saved.flags & (JF_PATCH | JF_FIXED)) && isfinite(jf_window_smooth(window));
    for (size_t other = first; other <= last; other++) {
        log_weight[other] = -INFINITY;
        if (movable && (other == gap || jf_jump_is_allowed(track, other, INFINITY)))
            jf_propose_jump(track, odds, other, &log_weight[other]);
        total = jf_log_sum(total, log_weight[other]);
    }
    *sample = saved;
    const double certainty = probability[jf_track_gap(track, gap)];
    for (size_t other = first; other <= last; other++)
        probability[jf_track_gap(track, other)] =
            certainty * (isfinite(total) ? exp(log_weight[other] - total) : other == gap);
}

/* A given jump stays in its gap, and is weighed against no jump there at even odds. */
static double weigh_given_jump(jf_window *window, size_t gap) {
    jf_track *track = window->track;
    jf_sample *sample = &track->samples[gap];
    const jf_sample saved = *sample;
    jf_window_move(window, gap, gap + 1);
    jf_clear_events(sample);
    sample->flags = 0;
    double log_odds = INFINITY;
    if (isfinite(jf_window_smooth(window)))
        jf_propose_jump(track, &(jf_odds){.jump = -log(jf_min(sample->width, 8))}, gap, &log_odds);
    *sample = saved;
    return probability_from(log_odds);
}

static jumpfit_status list_chosen_jumps(jf_track *track, jf_findings *findings) {
    const uint32_t *gaps = NULL;
    JF_TRY(jf_choose_jumps(track, &gaps, &findings->jump_count));
    findings->jumps = JF_NEW(&findings->pool, jf_jump, findings->jump_count);
    if (!findings->jumps)
        return JF_OUT_OF_MEMORY;
    for (size_t k = 0; k < findings->jump_count; k++) {
        const size_t gap = gaps[track->mirrored ? findings->jump_count - 1 - k : k];
        size_t first = 0;
        size_t last = 0;
        territory(track, gap, &first, &last);
        findings->jumps[k] = (jf_jump){.gap = jf_track_gap(track, gap),
                                       .first = jf_track_gap(track, track->mirrored ? last : first),
                                       .last = jf_track_gap(track, track->mirrored ? first : last),
                                       .kinked = track->samples[gap].bend > 0};
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_report_jumps(jf_track *track, jf_findings *findings) {
    double *probability = findings->gap_probability = JF_NEW(&findings->pool, double, track->count);
    if (!probability)
        return JF_OUT_OF_MEMORY;
    if (track->searching)
        JF_TRY(list_chosen_jumps(track, findings));
    const jf_odds odds = jf_event_odds(track, NULL);
    double none = 1 / (1 + weigh_near_misses(track, &odds, probability));
    for (size_t gap = 0; gap + 1 < track->count; gap++)
        if (track->samples[gap].jump > 0 && track->searching) {
            const double certainty = probability_from(jf_jump_log_odds(track, gap));
            probability[jf_track_gap(track, gap)] = certainty;
            none *= 1 - certainty;
        }

    jf_window window = jf_window_start(track);
    for (size_t k = 0; k < findings->jump_count; k++) {
        jf_jump *jump = &findings->jumps[k];
        const size_t gap = jf_track_gap(track, jump->gap);
        if (!track->searching) {
            probability[jump->gap] = jump->probability = weigh_given_jump(&window, gap);
            none *= 1 - jump->probability;
            continue;
        }
        const size_t ends[] = {jf_track_gap(track, jump->first), jf_track_gap(track, jump->last)};
        spread_jump(&window, &odds, gap, ends[track->mirrored], ends[!track->mirrored],
                    probability);
        jump->location = jf_series_gap_midpoint(track->series, jump->gap);
        jf_credible_interval(probability, jump->first, jump->last + 1, jump);
    }
    findings->any_probability = 1 - none;
    return JUMPFIT_OK;
}
