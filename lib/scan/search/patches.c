#include "scan/search/patches.h"

#include "core/order.h"
#include "scan/model/events.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A patch's variance falls by e^2 over its scale, and ends EXTENT scales from its peak. */
static const double scales[] = {1.5, 3, 6, 12};
enum { SCALE_COUNT = sizeof scales / sizeof *scales, EXTENT = 4, MAX_SPAN = 256, CROWDED = 6 };

/* -log prior of a patch beside a jump, of one alone beyond that of a kink, and of a smooth step
 * beyond that of a jump. */
#define TAIL_PRICE 4.0
#define PATCH_PRICE 4.0
#define RISE_PRICE 3.5

/* A smooth step is tanh(gaps / width), cut off at RISE_EXTENT widths. */
enum { NARROWEST_RISE = 4, WIDEST_RISE = 16, RISE_EXTENT = 3 };

typedef enum side { BEFORE = -1, INSTEAD = 0, AFTER = 1 } side;

typedef struct patch {
    side side;
    double scale, strength;
    double value;  /* log posterior, up to a constant */
    double refund; /* see best_rise */
} patch;

typedef struct trial {
    jf_track *track;
    jf_odds odds;
    jf_window window;
    size_t center, first, last;
    jf_sample saved[MAX_SPAN];
} trial;

static double profile(double scale, size_t center, size_t gap) {
    return exp(-2 * fabs((double)gap - (double)center) / scale);
}

static size_t extent(double scale) { return (size_t)(EXTENT * scale); }

/* A score test: do the slopes around the event change more than the model expects? */
static bool fits_badly(const jf_track *track, size_t center, double scale) {
    const size_t reach = (size_t)(2 * scale);
    const size_t last = jf_min_size(center + reach, track->count - 2);
    double seen = 0;
    double expected = 0;
    for (size_t gap = center - jf_min_size(center, reach); gap <= last; gap++) {
        const jf_sample *sample = &track->samples[gap];
        const jf_score *score = &track->scores[gap];
        const double weight =
            jf_plain_roughness(sample) * (1 - fabs((double)gap - (double)center) / (2 * scale + 1));
        seen += weight * score->slope * score->slope;
        expected += weight * score->slope_info;
        if (gap != center && gap + CROWDED > center && gap < center + CROWDED &&
            (sample->jump > 0 || jf_has_kink(sample) || sample->outlier > 0))
            return true;
    }
    return seen > 3 * expected;
}

static void restore(trial *t) {
    memcpy(&t->track->samples[t->first], t->saved, (t->last + 1 - t->first) * sizeof *t->saved);
}

/* Replaces the events under the patch. Outliers far out, where it is faint, stay. */
static void apply(trial *t, const patch *p) {
    jf_sample *samples = t->track->samples;
    const size_t reach = extent(p->scale);
    const size_t from =
        p->side == AFTER ? t->center : t->center - jf_min_size(t->center - t->first, reach);
    const size_t to = p->side == BEFORE ? t->center : jf_min_size(t->center + reach, t->last);
    const jf_sample center = samples[t->center];
    for (size_t gap = from; gap <= to; gap++) {
        jf_sample *sample = &samples[gap];
        const double bend = p->strength * profile(p->scale, t->center, gap);
        if ((sample->flags & (JF_GIVEN | JF_REQUIRED | JF_PATCH)) && gap != t->center)
            continue;
        if (sample->jump > 30 * bend * p->scale * p->scale * p->scale && gap != t->center)
            continue;
        const float outlier = sample->outlier > 300 * bend ? sample->outlier : 0;
        jf_clear_events(sample);
        sample->outlier = outlier;
        sample->bend = (float)jf_min(bend * jf_plain_roughness(sample), FLT_MAX);
        sample->flags |= JF_PATCH;
    }
    if (p->side == INSTEAD) {
        samples[t->center].price = (float)(PATCH_PRICE - t->odds.kink - log(p->scale) - p->refund);
    } else {
        samples[t->center].flags = center.flags | JF_PATCH | JF_FIXED;
        jf_place_jump(t->track, t->center, center.jump);
        samples[t->center].price += (float)TAIL_PRICE;
        samples[t->center].log_odds = center.log_odds;
    }
}

static double value_now(const trial *t) {
    return jf_window_likelihood(&t->window) +
           jf_events_log_prior(t->track, &t->odds, t->first, t->last + 1);
}

static patch weigh(trial *t, patch p) {
    apply(t, &p);
    p.value = value_now(t);
    restore(t);
    return p;
}

/* A rise of size d over s samples needs slope variances of about d^2 / s^3. */
static patch best_strength(trial *t, side which, double scale) {
    const jf_sample *center = &t->track->samples[t->center];
    const double rise = center->jump > 0 ? center->jump / (scale * scale * scale)
                                         : center->bend / jf_plain_roughness(center) / scale;
    patch best = weigh(t, (patch){which, scale, which == INSTEAD ? rise : rise / 8, 0, 0});
    for (int stronger = 0; stronger <= 1; stronger++) {
        const double factor = stronger ? 6 : 1.0 / 6;
        int steps = 0;
        for (; steps < 5; steps++) {
            const patch next = weigh(t, (patch){which, scale, best.strength * factor, 0, 0});
            if (!(next.value > best.value + 0.3))
                break;
            best = next;
        }
        if (steps > 0)
            break;
    }
    return best;
}

/* The share of a tanh rise of this width that is made by the end of a gap. */
static double risen(double width, size_t middle, double gap) {
    const double z = (gap + 0.5 - (double)middle) / width;
    return fabs(z) > RISE_EXTENT ? z > 0 : (1 + tanh(z) / tanh(RISE_EXTENT)) / 2;
}

/* Without the events there, the likelihood is quadratic in the size of a rise. Its score is the
 * level scores weighted by the rise's slope, and one more pass gives its information. */
static double weigh_rise(trial *t, double width, double size) {
    jf_sample *samples = t->track->samples;
    const size_t reach = (size_t)(RISE_EXTENT * width);
    const size_t slack = (size_t)width;
    if (t->center < t->first + reach + slack || t->center + reach + slack > t->last)
        return -INFINITY;
    for (size_t gap = t->center - reach; gap <= t->center + reach; gap++) {
        if (!(samples[gap].flags & (JF_GIVEN | JF_REQUIRED | JF_PATCH)))
            jf_clear_gap(&samples[gap]);
    }
    const double without = jf_window_smooth(&t->window);
    double slope[MAX_SPAN];
    for (size_t k = 0; k <= 2 * reach; k++)
        slope[k] = risen(width, reach, (double)k) - risen(width, reach, (double)k - 1);
    double score = 0;
    size_t middle = t->center;
    for (size_t place = t->center - slack; place <= t->center + slack; place++) {
        double sum = 0;
        for (size_t k = 0; k <= 2 * reach; k++)
            sum += slope[k] * t->track->scores[place - reach + k].level;
        middle = sum * size > score * size ? place : middle;
        score = sum * size > score * size ? sum : score;
    }
    double rest = 1;
    for (size_t i = t->window.begin; i <= middle + reach; i++) {
        samples[i].y += size * rest;
        rest -= i + reach >= middle ? slope[i + reach - middle] : 0;
    }
    t->window.shift = size;
    const double information =
        2 * (size * score - (jf_window_likelihood(&t->window) - without)) / (size * size);
    t->window.shift = 0;
    const double events = jf_events_log_prior(t->track, &t->odds, t->first, t->last + 1);
    restore(t);
    const double variance = t->track->samples[t->center].jump;
    return information > 0 ? without + events + jf_log_factor(score, information, variance) +
                                 t->odds.jump - RISE_PRICE
                           : -INFINITY;
}

/* A smooth step is a patch of a known shape, and so a much stronger rival to a jump than a patch of
 * any shape. The model holds it as the latter, with the difference taken off its price. */
static patch best_rise(trial *t, double size) {
    patch best = {.value = -INFINITY};
    for (int width = NARROWEST_RISE; width <= WIDEST_RISE; width *= 2) {
        const double value = weigh_rise(t, width, size);
        if (!(value > best.value - 1))
            break;
        if (value > best.value)
            best = (patch){INSTEAD, jf_min(1.5 * width, scales[SCALE_COUNT - 1]), 0, value, 0};
    }
    jf_window_smooth(&t->window);
    return best;
}

/* A score test like fits_badly: does rounding off the jump's corners help? */
static bool may_be_a_rise(const jf_track *track, size_t center, double size) {

    const size_t reach = (size_t)2 * WIDEST_RISE;
    for (size_t gap = center - jf_min_size(center, reach / 2);
         gap < jf_min_size(center + reach / 2, track->count); gap++)
        if (gap != center && track->samples[gap].jump > 0 && jf_jump_size(track, gap) * size > 0)
            return true;
    double score = 0;
    double information = 0;
    for (size_t k = 0; k < reach && k <= center && center + k + 1 < track->count; k++) {
        const jf_score *before = &track->scores[center - k];
        const jf_score *after = &track->scores[center + k + 1];
        score += (before->residual - after->residual) * copysign(1, size);
        information += before->residual_info + after->residual_info;
        if (k > 0 && score > fabs(size) / 8 * information && score * score > 2.5 * information)
            return true;
    }
    return false;
}

static double try_at(trial *t, size_t center) {
    jf_track *track = t->track;
    const jf_sample *sample = &track->samples[center];
    size_t tested = 0;
    for (size_t k = 0; k < SCALE_COUNT; k++)
        tested = fits_badly(track, center, scales[k]) ? jf_min_size(k + 2, SCALE_COUNT) : tested;
    const double size = jf_jump_size(track, center);
    const bool free_jump = sample->jump > 0 && !(sample->flags & (JF_GIVEN | JF_REQUIRED));
    const bool rise = free_jump && may_be_a_rise(track, center, size);
    if (tested == 0 && !rise)
        return 0;
    const size_t reach =
        rise ? (size_t)(RISE_EXTENT + 1) * WIDEST_RISE : extent(scales[tested - 1]);
    t->center = center;
    t->first = (center - jf_min_size(center, reach)) / JF_BLOCK * JF_BLOCK;
    t->last = jf_min_size(center + reach, track->count - 2);
    memcpy(t->saved, &track->samples[t->first], (t->last + 1 - t->first) * sizeof *t->saved);
    jf_window_move(&t->window, t->first, t->last + 1);

    const double before = value_now(t);
    patch best = {.value = before};
    double best_without_jump = -INFINITY;
    for (int which = BEFORE; which <= AFTER; which++) {
        if (which == INSTEAD ? sample->flags & (JF_GIVEN | JF_REQUIRED) : sample->jump == 0)
            continue;
        double previous = -INFINITY;
        for (size_t k = 0; k < tested; k++) {
            const patch p = best_strength(t, (side)which, scales[k]);
            best = p.value > best.value ? p : best;
            if (which == INSTEAD)
                best_without_jump = jf_max(p.value, best_without_jump);
            if (p.value < previous - 1)
                break;
            previous = p.value;
        }
    }
    const patch smooth_step = rise ? best_rise(t, size) : (patch){.value = -INFINITY};
    best_without_jump = jf_max(smooth_step.value, best_without_jump);
    if (smooth_step.value > best.value) {
        best = best_strength(t, INSTEAD, smooth_step.scale);
        best.refund = jf_max(smooth_step.value - best.value, 0);
        best.value += best.refund;
    }
    if (best.scale > 0) {
        apply(t, &best);
        jf_window_changed(&t->window, t->first, t->last);
    }
    if (sample->jump > 0)
        track->samples[center].log_odds =
            (float)jf_min(best.value - best_without_jump, sample->log_odds);
    return best.value - before;
}

/* Is a larger jump or kink just ahead, which should have its turn first? */
static bool is_outranked(const jf_track *track, size_t gap) {
    const jf_sample *own = &track->samples[gap];
    for (size_t k = gap + 1; k < jf_min_size(gap + CROWDED, track->count); k++) {
        const jf_sample *other = &track->samples[k];
        if (!(other->flags & JF_PATCH) && other->jump > own->jump)
            return true;
    }
    return false;
}

/* Patches are measured in samples, which means nothing between two ties. */
static bool is_between_ties(const jf_track *track, size_t gap) {
    return gap > 0 && track->samples[gap - 1].step == 0 && track->samples[gap + 1].step == 0;
}

double jf_try_patches(jf_track *track) {
    if (track->trend != JUMPFIT_TREND_SMOOTH)
        return 0;
    trial t;
    t.track = track;
    t.odds = jf_event_odds(track, NULL);
    t.window = jf_window_start(track);
    double gain = 0;
    for (size_t gap = 0; gap + 1 < track->count; gap++) {
        const jf_sample *sample = &track->samples[gap];
        if ((sample->jump > 0 || sample->bend > 0) && !(sample->flags & JF_PATCH) &&
            !is_outranked(track, gap) && !is_between_ties(track, gap))
            gain += try_at(&t, gap);
    }
    return gain;
}
