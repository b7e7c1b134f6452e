#include "scan/model/track.h"

#include "core/options.h"
#include "core/order.h"
#include "core/random.h"
#include "core/status.h"
#include "scan/model/smoother.h"

#include <float.h>
#include <math.h>

enum { PROBES = 255, SPACING_RUN = 32, MIN_QUANTUM_STEPS = 5, SHORTEST_REST = 4 };

/* Keeps every variance within a float, and every product of two within a double. */
#define WILDEST_Y 1e18
#define EXTREME_STEP 1e15
#define LIGHTEST_WEIGHT 1e-30

#define SENTINEL_WEIGHT 1e-3F

/* The search runs left to right and is greedy. It gives a mirrored series the mirrored answer
 * because both are first turned so that the same end comes first. */
static bool should_mirror(const jumpfit_series *series) {
    const size_t last = series->count - 1;
    const double *x = series->x;
    const double *y = series->y;
    for (size_t i = 0; i < last / 2; i++) {
        const double near = x[i + 1] - x[i];
        const double far = x[last - i] - x[last - i - 1];
        if (fabs(near - far) > 0.01 * (near + far))
            return near < far;
    }
    for (size_t i = 0; i < last / 2; i++) {
        const double near = fabs(y[i + 1] - y[i]);
        const double far = fabs(y[last - i] - y[last - i - 1]);
        if (series->distinct == series->count && fabs(near - far) > 1e-3 * (near + far))
            return near < far;
    }
    double near = 0;
    double far = 0;
    for (size_t i = 0; i <= last / 2; i++) {
        near += y[i] * y[i];
        far += y[last - i] * y[last - i];
    }
    return near < far;
}

/* Ties arrive sorted by y, which would pass for very quiet noise, so each is shuffled. */
static void order_samples(jf_track *track) {
    const size_t count = track->count;
    const double *x = track->series->x;
    for (size_t i = 0; i < count; i++)
        track->origin[i] = (uint32_t)(track->mirrored ? count - 1 - i : i);
    if (track->series->distinct == count)
        return;
    jf_random random = jf_random_stream(0, 0);
    for (size_t begin = 0, end = 1; begin < count; begin = end++) {
        uint32_t *tie = track->origin + begin;
        while (end < count && x[track->origin[end]] == x[tie[0]])
            end++;
        const uint32_t lowest = track->mirrored ? tie[end - begin - 1] : tie[0];
        for (size_t k = 0; k < end - begin; k++) {
            const size_t other = k ? jf_random_index(&random, k + 1) : 0;
            tie[k] = tie[other];
            tie[other] = lowest + (uint32_t)k;
        }
    }
}

/* The mean of the open steps, the few longest left out; 0 if all are ties. */
static double typical_step(const jf_sample *samples, size_t begin, size_t end) {
    double steps[PROBES];
    size_t found = 0;
    const size_t stride = (end - begin + PROBES - 1) / PROBES;
    for (size_t i = begin; i < end && found<PROBES; i += samples[i].step> 0 ? stride : 1)
        if (samples[i].step > 0)
            steps[found++] = samples[i].step;
    if (found == 0)
        return 0;
    const double longest = 6 * jf_select(steps, found, (found - 1) / 2);
    double sum = 0;
    for (size_t k = 0; k < found; k++)
        sum += jf_min(steps[k], longest);
    return sum / (double)found;
}

/* Roughness and the prior of a jump go by the local spacing, so that logarithmic x behaves like
 * even x. Random spacing varies by less than the factor of two that is ignored here. */
static void measure_spacing(jf_track *track) {
    jf_sample *samples = track->samples;
    const size_t gaps = track->count - 1;
    const double unit = typical_step(samples, 0, gaps);
    bool even = true;
    for (size_t i = 0; i < gaps; i++) {
        if (samples[i].step > 0)
            samples[i].step =
                jf_min(jf_max(samples[i].step / unit, 1 / EXTREME_STEP), EXTREME_STEP);
        even &= samples[i].step > 0.5 && samples[i].step < 2;
    }
    for (size_t begin = 0, end = 0; begin < gaps; begin = end) {
        for (size_t open = 0; end < gaps && (open < SPACING_RUN || gaps - end < SPACING_RUN / 2);)
            open += samples[end++].step > 0;
        const double run = even ? 1 : typical_step(samples, begin, end);
        const double spacing = run > 2 ? run / 2 : run > 0 && run < 0.5 ? run * 2 : 1;
        for (size_t i = begin; i < end; i++) {
            samples[i].width = (float)jf_min(samples[i].step / spacing, 1e6);
            samples[i].rough = jf_plain_roughness(&samples[i]);
        }
    }
}

static double rounding_error(const jf_track *track, size_t gap) {
    const jf_sample *left = &track->samples[gap];
    return 16 * DBL_EPSILON * (fabs(left[0].y) + fabs(left[1].y) + track->rounding);
}

/* One extreme value, far beyond all others, that keeps turning up in short runs is a code such as
 * -999. Taken as outliers, too many of them would pass for loud noise or for pulses. */
static void set_aside_sentinels(jf_track *track, double sign) {
    jf_sample *samples = track->samples;
    double extreme = -INFINITY;
    for (size_t i = 0; i < track->count; i++)
        extreme = jf_max(sign * samples[i].y, extreme);
    double highest = -INFINITY;
    double lowest = INFINITY;
    size_t count = 0;
    size_t runs = 0;
    for (size_t i = 0; i < track->count; i++) {
        const double y = sign * samples[i].y;
        count += y == extreme;
        runs += y == extreme && (i == 0 || samples[i - 1].y != samples[i].y);
        highest = y < extreme ? jf_max(y, highest) : highest;
        lowest = jf_min(y, lowest);
    }
    if (runs < MIN_QUANTUM_STEPS || count > JF_MIN_PIECE * runs || 2 * count > track->count ||
        !(highest > lowest && extreme - highest > 10 * (highest - lowest)))
        return;
    track->sentinel_share += (double)count / (double)track->count;
    size_t source = 0;
    while (sign * samples[source].y == extreme)
        source++;
    for (size_t i = 0; i < track->count; i++) {
        if (sign * samples[i].y != extreme) {
            source = i;
            continue;
        }
        samples[i].y = samples[source].y;
        samples[i].weight *= SENTINEL_WEIGHT;
        samples[i].is_sentinel = true;
    }
}

/* Rounded data moves by whole multiples of its smallest move. */
static void find_quantum(jf_track *track) {
    const jf_sample *samples = track->samples;
    double quantum = INFINITY;
    for (size_t i = 0; i + 1 < track->count; i++) {
        const double move = fabs(samples[i + 1].y - samples[i].y);
        if (move < quantum && move > rounding_error(track, i))
            quantum = move;
    }
    size_t singles = 0;
    size_t fractions = 0;
    double climb = 0;
    double lowest = 0;
    double highest = 0;
    for (size_t i = 0; i + 1 < track->count; i++) {
        const double move = samples[i + 1].y - samples[i].y;
        if (fabs(move) < 1.1 * quantum && fabs(move) > 0.9 * quantum) {
            singles++;
            climb += move;
            lowest = jf_min(climb, lowest);
            highest = jf_max(climb, highest);
        } else {
            fractions += fabs(move) > quantum && fabs(move) < 1.9 * quantum;
        }
    }
    if (singles < MIN_QUANTUM_STEPS || singles + MIN_QUANTUM_STEPS >= track->count ||
        fractions > singles / 10)
        return;
    track->quantum = quantum;
    track->terraced = highest - lowest > (MIN_QUANTUM_STEPS - 0.5) * quantum;
}

/* Data such as rainfall rest on one value and leave it in spikes. The resting runs are not quiet
 * noise, so the typical spike counts as the quantum. */
static void find_spikes(jf_track *track) {
    double heights[PROBES];
    size_t spikes = 0;
    for (size_t i = 1; i + 2 < track->count; i++) {
        const jf_sample *rest = &track->samples[i];
        if (!rest->is_sentinel && rest[-1].y == rest[0].y && rest[1].y != rest[0].y &&
            rest[2].y != rest[1].y)
            heights[spikes++ % PROBES] = fabs(rest[1].y - rest[0].y);
    }
    if (spikes >= MIN_QUANTUM_STEPS && spikes > track->count / 50 && track->quantum == 0)
        track->quantum = jf_median(heights, jf_min_size(spikes, PROBES));
}

/* A saturated or stuck stretch repeats one value exactly, and would pass for all but noiseless.
 * Returns a deviation for it, nearly that where y zigzags, or 0 if there is no need. */
static double resting_deviation(const jf_track *track) {
    double turns[PROBES];
    size_t moving = 0;
    size_t zigzags = 0;
    bool rests = false;
    for (size_t i = 0, run = 0; i + 1 < track->count && !rests; i++) {
        run = track->samples[i].y == track->samples[i + 1].y ? run + 1 : 0;
        rests = run >= SHORTEST_REST;
    }
    for (size_t i = 0; rests && i + 3 < track->count; i++) {
        const jf_sample *s = &track->samples[i];
        const double moves[] = {s[1].y - s[0].y, s[2].y - s[1].y, s[3].y - s[2].y};
        if (moves[0] == 0 || moves[1] == 0 || moves[2] == 0)
            continue;
        moving++;
        if ((moves[1] > moves[0]) != (moves[2] > moves[1]))
            turns[zigzags++ % PROBES] = fabs(moves[2] - 2 * moves[1] + moves[0]);
    }
    const size_t kept = jf_min_size(zigzags, PROBES);
    return zigzags >= MIN_QUANTUM_STEPS && 2 * zigzags > moving
               ? jf_select(turns, kept, kept / 4) / 2.5
               : 0;
}

static double median_slope(const jf_track *track) {
    double slopes[PROBES];
    size_t found = 0;
    const size_t stride = (track->count + PROBES - 2) / PROBES;
    for (size_t i = 0; i + 1 < track->count; i += stride) {
        const jf_sample *left = &track->samples[i];
        if (left->width > 0.5)
            slopes[found++] = (left[1].y - left[0].y) / left->step;
    }
    return found ? jf_median(slopes, found) : 0;
}

/* A small move of y that is neither the common slope nor rounding error. */
static double small_move(const jf_track *track) {
    double moves[PROBES];
    size_t found = 0;
    const size_t stride = (track->count + PROBES - 2) / PROBES;
    for (size_t i = 0; i + 1 < track->count && found < PROBES; i++) {
        const jf_sample *left = &track->samples[i];
        const double drift = track->slope_mean * left->step;
        const double move = fabs(left[1].y - left[0].y - drift);
        if (move > 4 * rounding_error(track, i) + 1e-9 * fabs(drift)) {
            moves[found++] = move;
            i += stride - 1;
        }
    }
    return found                    ? jf_select(moves, found, found / 4)
           : track->slope_mean != 0 ? fabs(track->slope_mean) + DBL_MIN
                                    : 1;
}

static void choose_y_unit(jf_track *track) {
    const jumpfit_series *series = track->series;
    track->rounding = fabs(series->y_center) / series->y_scale;
    track->slope_mean = median_slope(track);
    find_quantum(track);
    find_spikes(track);
    const double unit = track->y_unit = small_move(track);
    for (size_t i = 0; i < track->count; i++)
        track->samples[i].y = jf_min(jf_max(track->samples[i].y / unit, -WILDEST_Y), WILDEST_Y);
    track->slope_mean = jf_min(jf_max(track->slope_mean / unit, -WILDEST_Y), WILDEST_Y);
    track->quantum /= unit;
    track->rounding = jf_min(track->rounding / unit, WILDEST_Y);
    /* A series that varies only in its last seven bits holds nothing but rounding error. */
    const double last_bits =
        128 * DBL_EPSILON * fabs(series->y_center) > series->y_scale ? 128 : 16;
    const double resolution =
        jf_max(1e-5, last_bits * DBL_EPSILON * track->rounding + 1e-9 * fabs(track->slope_mean));
    const double least = track->quantum > 0 ? track->quantum / sqrt(12) : resting_deviation(track);
    track->floor = pow(jf_max(least, resolution), 2);

    if (jf_option_is_set(track->options, JUMPFIT_OPTION_NOISE)) {
        const double noise = jf_option(track->options, JUMPFIT_OPTION_NOISE, 0) /
                             sqrt(series->weight_scale) / series->y_scale / unit;
        track->known_level = pow(jf_min(jf_max(noise, resolution), WILDEST_Y), 2);
    }
}

jumpfit_status jf_track_create(const jumpfit_series *series, const jumpfit_options *options,
                               jf_track *track) {
    const size_t count = series->count;
    *track = (jf_track){
        .series = series,
        .options = options,
        .count = count,
        .mirrored = should_mirror(series),
        .trend = (jumpfit_trend)jf_option(options, JUMPFIT_OPTION_TREND, JUMPFIT_TREND_SMOOTH),
    };
    track->samples = JF_NEW(&track->pool, jf_sample, count + 1);
    track->origin = JF_NEW(&track->pool, uint32_t, count);
    track->scores = JF_NEW(&track->pool, jf_score, count);
    track->checkpoints = JF_NEW(&track->pool, jf_checkpoint, count / JF_BLOCK + 1);
    track->scratch = jf_pool_alloc(&track->pool, count, JF_SCRATCH_BYTES);
    JF_TRY(jf_pool_status(&track->pool));

    order_samples(track);
    for (size_t i = 0; i < count; i++) {
        const size_t from = track->origin[i];
        const size_t next = track->origin[jf_min_size(i + 1, count - 1)];
        track->samples[i] = (jf_sample){
            .y = series->y[from],
            .step = fabs(series->x[next] - series->x[from]),
            .weight = (float)jf_max(jf_series_weight(series, from), LIGHTEST_WEIGHT),
        };
    }
    measure_spacing(track);
    set_aside_sentinels(track, -1);
    set_aside_sentinels(track, 1);
    choose_y_unit(track);
    return JUMPFIT_OK;
}

bool jf_track_continues(jf_track *track) {
    /* The number of passes is not known ahead, so the fraction only approaches 1. */
    const double polls = (double)track->polls++;
    if (track->status == JUMPFIT_OK)
        track->status = jf_report_progress(track->options, 0.9 * polls / (polls + 12), NAN);
    return track->status == JUMPFIT_OK;
}
