#include "scan/seeds.h"

#include "core/order.h"
#include "scan/edges.h"
#include "scan/steps.h"
#include "scan/tuning.h"

enum { BLOCK = JF_SEED_BLOCK, PROBES = JF_PROBES };

/* Independent draws from two modes make moves of one size, up and down in turn. */
static double find_second_mode(const jf_model *model) {
    const jf_sample *samples = model->samples;
    const size_t count = jf_min_size(model->track->count - 1, PROBES);
    double moves[PROBES];
    if (count < BLOCK)
        return 0;
    for (size_t k = 0; k < count; k++) {
        const size_t i = 1 + k * (model->track->count - 1) / count;
        moves[k] = jf_max(fabs(samples[i].y - samples[i - 1].y), samples[i].quantum / 2);
    }
    /* Up to half the moves go between the modes, so this is at most the median of the others. */
    const double deviation = jf_select(moves, count, count / 4) / JF_MEDIAN_SIZE;
    size_t large = 0;
    for (size_t k = 0; k < count; k++)
        if (moves[k] > (JF_SEED + 1) * deviation)
            moves[large++] = moves[k];
    if ((double)large < jf_max(JF_MODE_MOVES * (double)count, JF_FEWEST_MODE_MOVES))
        return 0;
    const double offset = jf_median(moves, large);
    double agreeing = 0;
    for (size_t k = 0; k < large; k++)
        agreeing += fabs(moves[k] - offset) < jf_min(JF_SEED * deviation, offset / JF_SEED);
    return agreeing >= JF_MODE_AGREEMENT * (double)large ? offset : 0;
}

/* Whether a change of the high mode's share at one place pays for that place. */
static bool share_changes(const bool *high, size_t count, double share) {
    double excess = 0;
    for (size_t i = 1; i < count; i++) {
        excess += high[i - 1] - share;
        const double variance = share * (1 - share) * (double)i * (1 - (double)i / (double)count);
        if (excess * excess > 2 * (log((double)count) + JF_LOUDNESS_PRICE) * variance &&
            variance > 2)
            return true;
    }
    return false;
}

/* Returns false if the modes' shares change. That moves the mean, so they must count as one. */
static bool seed_modes(jf_model *model, bool *high) {
    const double offset = find_second_mode(model);
    const size_t count = model->track->count;
    double share = 0;
    double switches = 0;
    high[0] = false;
    for (size_t i = 1; offset > 0 && i < count; i++) {
        const double move = model->samples[i].y - model->samples[i - 1].y;
        high[i] = fabs(move) > offset / 2 ? move > 0 : high[i - 1];
        for (size_t first = 0; switches == 0 && move < -offset / 2 && first < i; first++)
            high[first] = true;
        switches += high[i] != high[i - 1];
        share += high[i] / (double)count;
    }
    if (!(switches > jf_max(JF_MODE_INDEPENDENCE * 2 * share * (1 - share), JF_MODE_MOVES / 2) *
                         (double)count))
        return true;
    if (share_changes(high, count, share))
        return false;
    model->second_mode = share < 0.5 ? offset : -offset;
    for (size_t i = 0; i < count; i++)
        if (high[i] == (share < 0.5))
            jf_set_label(model, i, JF_SECOND_MODE);
    return true;
}

/* The differences around one place. */
typedef struct block {
    double slope, deviation;
} block;

static block survey(const jf_model *model, size_t begin, size_t end) {
    const jf_sample *samples = model->samples;
    double values[2 * BLOCK];
    size_t count = 0;
    double least = 0;
    for (size_t i = jf_max_size(begin, 1); i < end; i++) {
        least = jf_max(jf_least_variance(model, i), least);
        if (samples[i].step * samples[i].pace > JF_REPLICATE)
            values[count++] = (samples[i].y - samples[i - 1].y) / samples[i].step;
    }
    const bool sloped = 2 * count >= end - begin && model->track->trend != JUMPFIT_TREND_FLAT;
    const double slope = sloped ? jf_select(values, count, count / 2) : 0;
    count = 0;
    for (size_t i = jf_max_size(begin, 1); i < end; i++)
        /* Close replicates say nothing of the noise from one gap to the next. */
        if (samples[i].step == 0 || samples[i].step * samples[i].pace > JF_REPLICATE)
            values[count++] = fabs(samples[i].y - samples[i - 1].y - slope * samples[i].step);
    const double deviation = count > 0 ? jf_select(values, count, count / 2) / JF_MEDIAN_SIZE : 0;
    return (block){slope, jf_max(deviation, sqrt(2 * least))};
}

/* The distance from the median of the samples around, which a longest burst cannot move. */
static double distance_from_median(const jf_model *model, size_t i, double slope) {
    const size_t count = model->track->count;
    const size_t reach = jf_min_size(jf_min_size(i, count - 1 - i), JF_LONGEST_BURST);
    const size_t size = jf_min_size(2 * jf_max_size(reach, 1) + 1, count);
    const size_t first = jf_min_size(i - jf_min_size(i, size / 2), count - size);
    double values[2 * JF_LONGEST_BURST + 1];
    double rise = 0;
    for (size_t k = 0; k < size; k++) {
        rise += slope * model->samples[first + k].step;
        values[k] = model->samples[first + k].y - rise;
    }
    const double own = values[i - first];
    return own - jf_median(values, size);
}

typedef struct seeding {
    jf_model *model;
    block *blocks;
    size_t block_count;
    double *moves; /* into each place from the one before, less the slope; 0 elsewhere */
} seeding;

static const block *block_at(const seeding *self, size_t i) {
    return &self->blocks[jf_min_size(i / BLOCK, self->block_count - 1)];
}

/* Whether so many samples in one direction agree with this one that they are no burst. Beside a
 * jump, the median cannot tell. */
static bool starts_a_level(const jf_model *model, size_t i, const block *b, int direction) {
    const jf_sample *samples = model->samples;
    size_t agreeing = 0;
    double rise = 0;
    for (size_t k = 0, other = i + (size_t)direction;
         k < 2 * JF_LONGEST_BURST && other < model->track->count; k++, other += (size_t)direction) {
        rise += direction * b->slope * samples[other + (direction < 0)].step;
        agreeing += fabs(samples[other].y - samples[i].y - rise) < JF_SEED_TAIL * b->deviation;
    }
    return agreeing >= JF_LONGEST_BURST;
}

static void seed_wild(const seeding *self) {
    jf_model *model = self->model;
    const jf_sample *samples = model->samples;
    for (size_t i = 0, suspect_until = 0; i < model->track->count; i++) {
        const block *b = block_at(self, i);
        const double limit = JF_SEED * b->deviation;
        if (i + 1 < model->track->count &&
            fabs(samples[i + 1].y - samples[i].y - b->slope * samples[i + 1].step) >
                JF_SUSPECT * b->deviation)
            suspect_until = i + JF_LONGEST_BURST + 1;
        if (i < suspect_until &&
            fabs(distance_from_median(model, i, b->slope)) >
                limit * sqrt((double)samples[i].white) &&
            !starts_a_level(model, i, b, -1) && !starts_a_level(model, i, b, 1))
            jf_set_label(model, i, JF_WILD);
    }
}

/* A place stands for the mean of its samples that are not wild. */
static void measure_moves(const seeding *self) {
    const jf_model *model = self->model;
    double last = NAN;
    double distance = 0;
    for (size_t place = 0, next = 0; place < model->track->count; place = next) {
        next = jf_next_place(model, place, 1);
        double sum = 0;
        double count = 0;
        for (size_t i = place; i < next; i++) {
            self->moves[i] = 0;
            sum += model->samples[i].label == JF_WILD ? 0 : model->samples[i].y;
            count += model->samples[i].label != JF_WILD;
        }
        distance += model->samples[place].step;
        if (count == 0)
            continue;
        if (!isnan(last) && model->samples[place].step > 0)
            self->moves[place] = sum / count - last - block_at(self, place)->slope * distance;
        last = sum / count;
        distance = 0;
    }
}

/* Follows an edge away from its largest move, and returns where it ends. */
static size_t follow(const seeding *self, size_t peak, int direction) {
    const double least = JF_SEED_TAIL * block_at(self, peak)->deviation;
    const double sign = copysign(1, self->moves[peak]);
    for (size_t end = peak;;) {
        const size_t next = jf_next_place(self->model, end, direction);
        if (next == 0 || next == self->model->track->count ||
            jf_event_at(self->model, next)->pinned || sign * self->moves[next] < least ||
            sign * self->moves[next] > sign * self->moves[end] + least / 2)
            return end;
        end = next;
    }
}

static bool is_calm_beyond(const seeding *self, size_t end, int direction, size_t places,
                           double limit) {
    for (size_t k = 0; k < jf_max_size(places, JF_MIN_PIECE - 1); k++) {
        end = jf_next_place(self->model, end, direction);
        if (end < self->model->track->count &&
            (fabs(self->moves[end]) > limit || (k < 2 && jf_has_jump(self->model, end))))
            return false;
    }
    return true;
}

/* A large move that the next ones take back is noise. */
static bool lasts(const seeding *self, size_t first, size_t last) {
    double sum = 0;
    for (size_t i = first; i <= last; i++)
        sum += self->moves[i];
    /* The difference of the means of three places on each side. */
    for (int direction = -1; direction <= 1; direction += 2)
        for (size_t k = 1, i = direction < 0 ? first : last; k < JF_MIN_PIECE; k++) {
            i = jf_next_place(self->model, i, direction);
            sum +=
                i < self->model->track->count ? self->moves[i] * (1 - (double)k / JF_MIN_PIECE) : 0;
        }
    return sum * copysign(1, self->moves[first]) >
           JF_SEED_LASTS * sqrt(log((double)self->model->track->count)) *
               block_at(self, first)->deviation;
}

static void seed_edge(const seeding *self, size_t peak) {
    jf_model *model = self->model;
    const size_t first = follow(self, peak, -1);
    const size_t last = follow(self, peak, 1);
    const double largest = fabs(self->moves[peak]);
    double width = 0;
    for (size_t i = first; i <= last; i++)
        width += fabs(self->moves[i]) / largest;
    if (!lasts(self, first, last) || !jf_has_room_at_the_ends(model, first) ||
        !jf_has_room_at_the_ends(model, last) ||
        !is_calm_beyond(self, first, -1, (size_t)width, JF_CALM * largest) ||
        !is_calm_beyond(self, last, 1, (size_t)width, JF_CALM * largest))
        return;
    const double doubt = pow(block_at(self, peak)->deviation, 2);
    for (size_t i = first; i <= last; i = jf_next_place(model, i, 1))
        jf_set_event(model, i, jf_jump_event(model, i, self->moves[i], doubt));
}

/* Jumps too small to show in one move would make the first trend rough or its noise coloured. */
static void seed_steps(const seeding *self, double *room) {
    jf_model *model = self->model;
    const size_t width =
        (size_t)jf_min((double)model->track->count / JF_STEP_PARTS, JF_WIDEST_STEP);
    if (width < JF_MIN_PIECE)
        return;
    jf_steps s = jf_sum_for_steps(model, false, room);
    s.width = width;
    const double least = JF_STEP_SEED * jf_step_deviation(&s) * M_SQRT1_2;
    for (size_t i = jf_first_step(&s); i <= jf_last_step(&s); i += 1 + width / 2 / JF_MIN_PIECE) {
        const double deviation = block_at(self, i)->deviation;
        if (fabs(jf_step_at(&s, i)) < least * deviation)
            continue;
        const size_t top = jf_top_step(&s, jf_max_size(i - width / 2, jf_first_step(&s)));
        const double size = jf_step_at(&s, top);
        bool alone = jf_is_free_place(model, top);
        for (size_t k = top - 2 * width; k < top + 2 * width; k++)
            alone &= !jf_has_jump(model, k);
        if (alone && fabs(size) > JF_STEP_SPREAD * jf_spread_of_steps(&s, top))
            jf_set_event(model, top, jf_jump_event(model, top, size, deviation * deviation));
        i = jf_max_size(top + 2 * width, i);
    }
}

/* Where the caller counts shorter runs as levels, a run of wild samples may be one. */
static void seed_runs(const seeding *self) {
    jf_model *model = self->model;
    const jf_sample *samples = model->samples;
    for (size_t first = 0, end = 0; first < model->track->count; first = end + 1) {
        for (end = first; end < model->track->count && samples[end].label == JF_WILD;)
            end++;
        const bool is_level = end - first > model->track->longest_burst &&
                              end < model->track->count && jf_is_free_place(model, first) &&
                              jf_is_free_place(model, end);
        for (size_t i = first; i < end && (is_level || model->track->longest_burst == 0); i++)
            jf_set_label(model, i, JF_MAIN);
        for (size_t i = first; is_level && i <= end; i += end - first)
            jf_set_event(model, i, jf_jump_event(model, i, samples[i].y - samples[i - 1].y, 0));
    }
}

static void seed_variance(const seeding *self) {
    jf_model *model = self->model;
    double deviations[PROBES];
    const size_t count = jf_min_size(self->block_count, PROBES);
    for (size_t k = 0; k < count; k++)
        deviations[k] = self->blocks[k * self->block_count / count].deviation;
    model->variance = pow(jf_median(deviations, count), 2) / 2;
    /* A block's own median is too uncertain to be believed unless it is far lower. */
    const double typical = sqrt(2 * model->variance);
    for (block *b = self->blocks; b < self->blocks + self->block_count; b++)
        if (b->deviation < typical && sqrt(JF_FAR_LOUDER) * b->deviation > typical)
            b->deviation = typical;
    model->least_variance = 0;
    for (size_t i = 0; i < model->track->count; i++) {
        const double least = jf_least_variance(model, i);
        const double own = pow(block_at(self, i)->deviation, 2) / (2 * model->variance);
        const double loudness = jf_max(own > JF_FAR_LOUDER || own < 1 / JF_FAR_LOUDER ? own : 1,
                                       least / model->variance);
        if (loudness != 1 && model->track->known_variance == 0)
            model->samples[i].loudness = (float)jf_clamp(loudness, 1 / JF_LOUDEST, JF_LOUDEST);
        if (least > model->least_variance * loudness)
            model->least_variance = least / loudness;
    }
}

void jf_seed(jf_search *search) {
    jf_model *model = &search->model;
    const size_t count = search->track.count;
    seeding self = {model, (block *)(search->scratch + count), jf_max_size(count / BLOCK, 1),
                    search->scratch};
    search->skewed = !seed_modes(model, (bool *)search->scratch);
    for (size_t k = 0; k < self.block_count; k++)
        self.blocks[k] =
            survey(model, k * BLOCK, k + 1 < self.block_count ? (k + 1) * BLOCK : count);
    seed_variance(&self);
    jf_spend(&search->track, count);
    if (!search->skewed)
        seed_wild(&self);
    measure_moves(&self);
    for (size_t i = 1; i < count; i++) {
        const double deviation = block_at(&self, i)->deviation;
        if (jf_event_at(model, i)->pinned) {
            jf_event event = jf_jump_event(model, i, self.moves[i], deviation * deviation);
            event.lever = jf_event_at(model, i)->lever;
            event.given = jf_event_at(model, i)->given;
            event.pinned = true;
            jf_set_event(model, i, event);
        } else if (search->track.passage_count > 0 && jf_passage_before(model, i)) {
            const double move = model->samples[i].y - model->samples[i - 1].y;
            if (jf_is_free_place(model, i))
                jf_set_event(model, i, jf_jump_event(model, i, move, deviation * deviation));
        } else if (search->searching && !search->skewed &&
                   fabs(self.moves[i]) >
                       JF_SEED * deviation *
                           sqrt(jf_max(model->samples[i].step * model->samples[i].pace, 1)) &&
                   !jf_has_jump(model, i)) {
            const size_t next = jf_next_place(model, i, 1);
            if (next == count || fabs(self.moves[next]) <= fabs(self.moves[i]))
                seed_edge(&self, i);
        }
    }
    if (search->track.longest_burst < JF_LONGEST_BURST && !search->track.grouped)
        seed_runs(&self);
    if (search->searching && !search->skewed && !search->track.grouped)
        seed_steps(&self, (double *)search->smoother.traces);
}
