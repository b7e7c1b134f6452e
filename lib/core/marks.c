/* A row is an echo if it repeats the row before it or lies on the line between its neighbours, and
 * otherwise a head. Echoes stay in the data unless the heads around them are noisy and chance does
 * not explain them. Everything is judged in blocks of heads, so that it is local. */
#include "core/marks.h"

#include "core/order.h"
#include "core/resolution.h"
#include "core/status.h"
#include "core/tuning.h"

#include <float.h>
#include <math.h>

enum { BLOCK = JF_MARK_BLOCK, PROBES = JF_PROBES };

typedef struct marking {
    jf_marks *marks;
    jf_pool *pool, scratch;
    size_t row_count;
    const double *x, *y; /* of the rows still in play */
    uint32_t *row;       /* or NULL while all are */
    size_t count;
    uint32_t *heads; /* and `count` after the last; or NULL if all are heads */
    size_t head_count;
    double blur; /* the dust, or that of single precision if the values were stored so */
} marking;

static size_t row_of(const marking *self, size_t i) { return self->row ? self->row[i] : i; }

static size_t start_of(const marking *self, size_t head) {
    return self->heads ? self->heads[head] : head;
}

/* Nines throughout, as in -99, -999.9 or 99999, or a limit of 16-bit integers. */
static bool looks_like_a_code(double value) {
    const double size = fabs(value);
    if (!(value < -98 || value > 998))
        return false;
    const double shortfall = pow(10, round(log10(size))) - size;
    const double digit = pow(10, round(log10(shortfall)));
    return (shortfall <= 1.001 && fabs(shortfall - digit) < 0.1 * digit) ||
           fabs(fabs(value) - 32767.5) < 0.501 || fabs(value - 65535) < 0.001;
}

static void mark_missing_codes(const jf_rows *rows, uint8_t *mark) {
    const jf_range range = jf_range_of(rows->y, rows->count);
    if (!looks_like_a_code(rows->center + rows->scale * range.low) &&
        !looks_like_a_code(rows->center + rows->scale * range.high))
        return;
    double low = INFINITY;
    double high = -INFINITY;
    size_t others = 0;
    for (size_t i = 0; i < rows->count; i++) {
        mark[i] = looks_like_a_code(rows->center + rows->scale * rows->y[i]);
        others += !mark[i];
        low = mark[i] ? low : jf_min(rows->y[i], low);
        high = mark[i] ? high : jf_max(rows->y[i], high);
    }
    const double margin =
        high > low && others >= JF_FEWEST_HEADS ? JF_CODE_DISTANCE * (high - low) : NAN;
    for (size_t i = 0; i < rows->count; i++)
        mark[i] = mark[i] && (rows->y[i] < low - margin || rows->y[i] > high + margin) ? JF_MISSING
                                                                                       : JF_NEWS;
}

static void keep_news(marking *self) {
    if (jf_all_are_news(self->marks, self->row_count))
        return;
    double *x = JF_NEW(&self->scratch, double, self->count);
    double *y = JF_NEW(&self->scratch, double, self->count);
    uint32_t *row = JF_NEW(&self->scratch, uint32_t, self->count);
    if (!row)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (self->marks->mark[row_of(self, i)] == JF_NEWS) {
            x[kept] = self->x[i];
            y[kept] = self->y[i];
            row[kept++] = (uint32_t)row_of(self, i);
        }
    self->x = x;
    self->y = y;
    self->row = row;
    self->count = kept;
}

static void measure_move(marking *self, const jf_rows *rows) {
    const double offset = rows->center / rows->scale;
    bool single = true;
    double moves[PROBES];
    double sizes[PROBES];
    size_t count = 0;
    const size_t stride = self->count / PROBES + 1;
    for (size_t i = 1; i < self->count; i++) {
        const double size = fabs(self->y[i] + offset) + fabs(offset);
        if (fabs(self->y[i] - self->y[i - 1]) > JF_VALUE_DUST * size) {
            const double value = jf_min(fabs(rows->center + rows->scale * self->y[i]), FLT_MAX);
            single &= fabs(value - (float)value) <= JF_VALUE_DUST * size * rows->scale;
            sizes[count] = size;
            moves[count++] = fabs(self->y[i] - self->y[i - 1]);
            i += stride - 1;
        }
    }
    const double dust = JF_VALUE_DUST * (count > 0 ? jf_median(sizes, count) : 2 * fabs(offset));
    self->marks->move = count > 0 ? jf_select(moves, count, (count - 1) / 2) : jf_max(dust, 1);
    self->marks->dust = jf_max(dust, JF_MOVE_DUST * self->marks->move);
    self->blur = self->marks->dust;
    if (single)
        self->blur = jf_max(
            jf_min(dust * (JF_SINGLE_DUST / JF_VALUE_DUST), self->marks->move / 100), self->blur);
}

static bool repeats(const marking *self, size_t i) {
    return fabs(self->y[i] - self->y[i - 1]) <= self->marks->dust;
}

static bool is_between(const marking *self, size_t i) {
    const double *x = self->x + i;
    const double *y = self->y + i;
    return i + 1 < self->count && x[0] > x[-1] && x[1] > x[0] &&
           fabs((y[0] - y[-1]) * (x[1] - x[0]) - (y[1] - y[0]) * (x[0] - x[-1])) <=
               self->blur * (x[1] - x[-1]);
}

/* Readings that are each held for the same number of rows show in the runs' common divisor. A wave
 * between two values with pieces of four rows or more is a square wave instead, and fewer runs than
 * each has rows are levels. */
static bool mark_even_holds(marking *self) {
    size_t divisor = 0;
    size_t runs = 0;
    size_t first = 0;
    bool two_values = true;
    double before = NAN;
    for (size_t i = 1, last = 0; i < self->count && divisor != 1; i++) {
        if (repeats(self, i))
            continue;
        for (size_t length = last > 0 ? i - last : 0, rest = 0; length > 0; length = rest) {
            rest = divisor % length;
            divisor = length;
        }
        two_values &= last == 0 || self->y[i] == before;
        before = self->y[i - 1];
        first = last > 0 ? first : i;
        last = i;
        runs++;
    }
    if (divisor < 2 || runs < jf_max_size(JF_FEWEST_HEADS, divisor) || (two_values && divisor >= 4))
        return false;
    for (size_t i = 1; i < self->count; i++)
        if (i % divisor != first % divisor)
            self->marks->mark[row_of(self, i)] = JF_ECHO;
    return true;
}

typedef struct block {
    size_t first, end; /* heads */
    double move;       /* between heads */
    double chance;     /* of an echo by accident */
    double echo_share;
    bool noisy;
    double atom; /* or NaN */
} block;

static size_t run_length(const marking *self, size_t head) {
    return start_of(self, head + 1) - start_of(self, head);
}

/* Before a jump, the last row of a long straight piece is a head, but no reading of its own. */
static bool ends_a_line(const marking *self, size_t head) {
    return head > 0 && run_length(self, head) == 1 &&
           run_length(self, head - 1) > JF_LONGEST_HOLD &&
           run_length(self, head + 1) > JF_LONGEST_HOLD && !repeats(self, start_of(self, head) - 1);
}

static double head_value(const marking *self, size_t head) { return self->y[start_of(self, head)]; }

/* The value of the longest run, if it is an atom. */
static double find_atom(const marking *self, const block *b) {
    size_t longest = b->first;
    for (size_t k = b->first; k < b->end; k++)
        longest = run_length(self, k) > run_length(self, longest) ? k : longest;
    const double value = head_value(self, longest);
    double rows = 0;
    double returns = -1;
    double held_again = -1;
    for (size_t k = b->first; k < b->end; k++)
        if (fabs(head_value(self, k) - value) <= self->marks->dust) {
            rows += (double)run_length(self, k);
            returns++;
            held_again += run_length(self, k) > 1;
        }
    const double by_chance = b->chance * (double)(b->end - b->first);
    const bool comes_back = held_again > by_chance / 2 || returns > JF_PAST_CHANCE * by_chance;
    return comes_back && rows >= JF_ATOM_SHARE *
                                     (double)(start_of(self, b->end) - start_of(self, b->first))
               ? value
               : NAN;
}

static void survey(const marking *self, double quantum, block *b) {
    double moves[2 * BLOCK];
    double lengths[2 * BLOCK];
    const size_t count = b->end - b->first - 1;
    double least = INFINITY;
    double turns = 0;
    double bend = 0;
    double singles = 0;
    for (size_t k = 0; k < count; k++) {
        const size_t head = b->first + k;
        const double move = head_value(self, head + 1) - head_value(self, head);
        const double next =
            k > 0 ? move - (head_value(self, head) - head_value(self, head - 1)) : 0;
        turns += next * bend < 0;
        bend = next;
        moves[k] = fabs(move);
        lengths[k] = (double)run_length(self, head - ends_a_line(self, head));
        singles += run_length(self, head) == 1;
        least = moves[k] > self->marks->dust ? jf_min(moves[k], least) : least;
        const double apart = k > 0 ? fabs(moves[k] - moves[k - 1]) : 0;
        least = apart > self->blur ? jf_min(apart, least) : least;
    }
    b->move = jf_median(moves, count);
    b->chance = jf_min(jf_max(least, quantum) / b->move / 2, 1);
    b->chance = b->chance * (JF_PAST_CHANCE + 1) >= 1 && quantum > 0 ? 1 : b->chance;
    b->echo_share = 1 - singles / (double)count;
    b->noisy =
        turns >= JF_NOISY_TURNS * (double)count && jf_median(lengths, count) <= JF_LONGEST_HOLD;
    b->atom = b->noisy && b->chance < 1 ? find_atom(self, b) : NAN;
}

/* Gives the rows at least this quantum. */
static void coarsen(marking *self, size_t begin, size_t end, double quantum) {
    const float relative = (float)jf_min(quantum / self->marks->move, 1e15);
    if (!self->marks->quantum)
        self->marks->quantum = JF_NEW(self->pool, float, self->row_count);
    for (size_t i = begin; self->marks->quantum && i < end; i++) {
        float *own = &self->marks->quantum[row_of(self, i)];
        *own = relative > *own ? relative : *own;
    }
}

static void mark_run(marking *self, const block *b, size_t head) {
    const size_t begin = start_of(self, head);
    const size_t end = start_of(self, head + 1);
    const size_t echoes = end - begin - 1;
    const bool habitual = b->echo_share > JF_PAST_CHANCE * b->chance + JF_HABIT;
    if (echoes == 0 || !(habitual || pow(b->chance, (double)echoes) < JF_ACCIDENT) ||
        fabs(self->y[begin] - b->atom) <= self->marks->dust)
        return;
    const double entry = begin > 0           ? self->y[begin] - self->y[begin - 1]
                         : end < self->count ? self->y[end] - self->y[end - 1]
                                             : 0;
    if (!habitual && repeats(self, begin + 1) && fabs(entry) > JF_AWAY * b->move) {
        /* This makes it as loud as the noise around it. */
        coarsen(self, begin, end, sqrt(2 * M_PI) * b->move);
        for (size_t i = begin; i < end; i++)
            self->marks->mark[row_of(self, i)] = JF_OUT;
        return;
    }
    for (size_t i = begin + 1; i < end; i++)
        self->marks->mark[row_of(self, i)] = JF_ECHO;
    /* Nothing else holds the curve there. */
    for (size_t pin = 1; !habitual && (begin == 0 || end + 1 >= self->count) && pin <= JF_PINS;
         pin++) {
        const size_t i = begin + (echoes * pin + JF_PINS - 1) / JF_PINS;
        self->marks->mark[row_of(self, i)] = JF_PIN;
        coarsen(self, i, i + 1, b->move);
    }
}

static void mark_block(marking *self, block *b) {
    const size_t begin = start_of(self, b->first);
    const size_t end = start_of(self, b->end);
    const size_t heads = b->end - b->first;
    const jf_resolution grid = jf_measure_resolution(self->y + begin, end - begin, self->blur);
    double quantum = grid.quantum;
    self->marks->terraced |= grid.climbs;
    if (heads >= JF_FEWEST_HEADS && end - begin > heads) {
        survey(self, quantum, b);
        quantum = isnan(b->atom) ? quantum : jf_max(b->move, quantum);
        for (size_t head = b->first; b->noisy && head < b->end; head++)
            mark_run(self, b, head);
    }
    /* The last few values may have crossed into a coarser grid, as printed digits do. */
    for (size_t k = 0, rim_heads = JF_END_HEADS; quantum > 0 && rim_heads < heads;
         rim_heads *= 1 + k++ % 2) {
        const bool side = k % 2;
        const size_t from = side ? start_of(self, b->end - rim_heads) : begin;
        const size_t to = side ? end : start_of(self, b->first + rim_heads);
        const jf_resolution rim = jf_measure_resolution(self->y + from, to - from, self->blur);
        quantum = (side ? to == self->count : from == 0) && rim.climbs
                      ? jf_max(rim.quantum, quantum)
                      : quantum;
    }
    /* Where the resolution changes inside a block, its neighbour knows the coarser one. */
    if (quantum > 0)
        coarsen(self, start_of(self, b->first - jf_min_size(b->first, BLOCK)),
                start_of(self, jf_min_size(b->end + BLOCK, self->head_count)), quantum);
}

/* Looks at every row without a branch, since most series have no echo. */
static bool may_have_echoes(const marking *self) {
    const double *x = self->x;
    const double *y = self->y;
    uint64_t signs = 0;
    for (size_t i = 1; i + 1 < self->count; i++) {
        const double bend =
            (y[i] - y[i - 1]) * (x[i + 1] - x[i]) - (y[i + 1] - y[i]) * (x[i] - x[i - 1]);
        signs |= jf_bits(jf_min(fabs(y[i] - y[i - 1]) - 2 * self->blur,
                                fabs(bend) - 2 * self->blur * (x[i + 1] - x[i - 1])));
    }
    return jf_any_negative(signs) || (self->count > 1 && repeats(self, self->count - 1));
}

static void list_heads(marking *self) {
    self->head_count = self->count;
    self->heads = may_have_echoes(self) ? JF_NEW(&self->scratch, uint32_t, self->count + 1) : NULL;
    if (!self->heads)
        return;
    self->head_count = 0;
    for (size_t i = 0; i < self->count; i++)
        if (i == 0 || !(repeats(self, i) || is_between(self, i)))
            self->heads[self->head_count++] = (uint32_t)i;
    self->heads[self->head_count] = (uint32_t)self->count;
}

jumpfit_status jf_mark_rows(const jf_rows *rows, jf_pool *pool, jf_marks *marks) {
    *marks = (jf_marks){.mark = JF_NEW(pool, uint8_t, rows->count)};
    JF_TRY(jf_pool_status(pool));
    marking self = {marks,        pool,         .row_count = rows->count,
                    .x = rows->x, .y = rows->y, .count = rows->count};
    mark_missing_codes(rows, marks->mark);
    keep_news(&self);
    measure_move(&self, rows);
    if (mark_even_holds(&self))
        keep_news(&self);
    list_heads(&self);
    for (block b = {0}; b.end < self.head_count;) {
        b.first = b.end;
        b.end = b.first + (size_t)2 * BLOCK <= self.head_count ? b.first + BLOCK : self.head_count;
        mark_block(&self, &b);
    }
    pool->failed |= self.scratch.failed;
    jf_pool_free(&self.scratch);
    return jf_pool_status(pool);
}

bool jf_all_are_news(const jf_marks *marks, size_t count) {
    uint8_t any = JF_NEWS;
    for (size_t i = 0; i < count; i++)
        any |= marks->mark[i];
    return any == JF_NEWS;
}
