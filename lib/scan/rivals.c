#include "scan/rivals.h"

#include "core/order.h"
#include "scan/edges.h"
#include "scan/proposals.h"
#include "scan/tuning.h"
#include "scan/weigh.h"
#include "scan/window.h"

double jf_measure_tails(const jf_search *search) {
    double count = 0;
    double squares = 0;
    double fourths = 0;
    double reach = 0;
    double faint = 0;
    const bool wanders = jf_steadiness(&search->model.dynamics) < JF_UNSTEADY;
    for (size_t i = 0; i < search->track.count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        const jf_event *event = jf_event_at(&search->model, i);
        double squared = 2 * jf_shift_gain(score);
        /* Where the noise wanders, all but the first few faint jumps may be its shocks. */
        if (event->variance > 0)
            squared = event->size * event->size / (event->doubt * search->model.variance);
        if (search->model.samples[i].step == 0 ||
            (event->variance > 0 &&
             (squared > JF_FAINT_JUMP * JF_FAINT_JUMP || !wanders || ++faint <= JF_FEW_JUMPS)))
            continue;
        squared = jf_min(squared, JF_JUMP_SIZE * JF_JUMP_SIZE);
        const double span = (double)jf_span(&search->model, i);
        count += span;
        squares += span * squared;
        fourths += span * squared * squared;
        reach += span * score->level_info * jf_local_variance(&search->model, i);
    }
    const double chance = sqrt(24 * (1 + 2 * reach / count) / count);
    const double excess =
        (fourths * count / (squares * squares) - 3 - chance) * jf_min(squares / count, 1);
    return excess > 0 ? 1 / (4 + 6 / excess) : 0;
}

double jf_odds_against_a_shock(const jf_search *search, const jf_edge *edge, double odds,
                               double tails) {
    const jf_model *model = &search->model;
    const jf_sample *sample = &model->samples[edge->peak];
    const double fresh =
        search->smoother.rates.spare * model->regimes[sample->regime].coloured * sample->loudness;
    const double doubt = jf_max(jf_event_at(model, edge->peak)->doubt, fresh) * model->variance *
                         (double)edge->places;
    /* In wandering noise the other jumps may be shocks too, and so are no recommendation. */
    const jf_urn none = {0};
    const jf_urn *urn = jf_steadiness(&model->dynamics) < JF_UNSTEADY ? &none : &search->urn;
    const double prior =
        jf_jump_log_density(model, urn, edge->peak, edge->size, doubt) + log(2 * M_PI * doubt) / 2;
    const double beyond_rounding = jf_max(fabs(edge->size) - sample->quantum / 2, 0);
    const double squared_score =
        jf_max(beyond_rounding * beyond_rounding / doubt, edge->places > 1 ? 2 * odds : 0);
    return prior + (1 / tails + 1) / 2 * log1p(squared_score * tails);
}

double jf_value_without(jf_search *search, const jf_edge *from, const jf_edge *to) {
    const jf_model *model = &search->model;
    const double aim = search->last_value - 2 * JF_DOUBTFUL;
    jf_clear(search, jf_places_away(model, from->first, 2, -1),
             jf_places_away(model, to->last, 2, 1));
    jf_value(search);
    const double value = jf_grow_towards(search, aim);
    jf_restore(search);
    return value;
}

static double place_of(const jf_model *model, size_t i) { return (double)jf_position(model, i); }

/* Spreading a jump out moves a share of it past each gap nearby. That gains what moving the whole
 * jump there would, for the part of it that goes. */
static double spreading_gain(const jf_search *search, const jf_edge *edge, double width) {
    const jf_model *model = &search->model;
    const double kept = exp(-M_LOG2E / width);
    double gain = 0;
    for (int direction = -1; direction <= 1; direction += 2) {
        const jf_score none = {0};
        const jf_score *last = &none;
        double share = 0.5 / sqrt(kept);
        for (size_t from = direction < 0 ? edge->first : edge->last, i = from + (size_t)direction;
             share > JF_LEAST_GAIN && i - 1 < search->track.count - 1 && !jf_has_jump(model, i);
             from = i, i += (size_t)direction) {
            const size_t span = direction < 0 ? jf_apart(model, i, from) : jf_apart(model, from, i);
            const double half = span == 1 ? 1 : pow(kept, (double)(span - 1) / 2);
            const jf_score *score = jf_score_at(&search->smoother, i);
            const jf_score added = {.level = score->level - last->level,
                                    .level_info = jf_max(score->level_info - last->level_info, 0)};
            share *= kept * half;
            gain += jf_moving_gain(&added, share * edge->size);
            share *= half;
            last = score;
        }
    }
    return gain;
}

double jf_likeliest_rise(const jf_search *search, const jf_edge *edge, double least) {
    double best = 0;
    double gain = 0;
    for (int rung = 0; rung < JF_WIDE_RISES && gain > -JF_RISE_PRICE; rung++) {
        const double width =
            JF_NARROWEST_RISE * pow(JF_RISE_RATIO, rung) * jf_density(&search->track);
        gain = spreading_gain(search, edge, width);
        best = gain > least ? width : best;
        least = jf_max(gain, least);
    }
    return best;
}

double jf_value_as_a_rise(jf_search *search, const jf_edge *edge, double widest, double hopeless) {
    jf_model *model = &search->model;
    const size_t begin = search->smoother.begin + 1;
    const size_t end = search->smoother.end;
    const double place = jf_density(&search->track);
    double best = -INFINITY;
    for (int rung = 0; rung < JF_WIDE_RISES; rung++) {
        const double width = JF_NARROWEST_RISE * pow(JF_RISE_RATIO, rung) * place;
        if (rung > 0 && width > widest && !(rung < JF_RISES && best > hopeless))
            break;
        double size = 0;
        double middle = 0;
        int steps = 0;
        for (size_t i = begin; i < end; i++) {
            const jf_event *event = jf_event_at(model, i);
            if (event->size * edge->size > 0 && event->size / edge->size < JF_RISE_REACH &&
                !event->pinned &&
                (fabs(place_of(model, i) - place_of(model, edge->peak)) < JF_RISE_REACH * width ||
                 (i >= edge->first && i <= edge->last))) {
                steps++;
                size += event->size;
                middle += event->size * place_of(model, i);
                jf_set_event(model, i, (jf_event){0});
            }
        }
        middle /= size;
        size_t at = begin - 1;
        while (at + 2 < end && place_of(model, at + 1) <= middle - 0.5)
            at++;
        at = jf_next_place(model, at, 1);
        if (at < end && !jf_has_jump(model, at)) {
            jf_set_event(
                model, at,
                jf_jump_event(model, at, size, jf_local_variance(model, at) / (2 * width)));
            /* The second round shapes the rise to the size that the first has found. */
            for (int round = 0, taken = 0; round < 2; round++, taken = 1) {
                const double change = jf_event_at(model, at)->size - taken * size;
                size = jf_event_at(model, at)->size;
                for (size_t i = begin; i < end; i++)
                    model->samples[i].y -=
                        change *
                        (1 / (1 + exp((2 * middle - place_of(model, i) - place_of(model, i + 1)) /
                                      width)) -
                         (i >= at));
                best = jf_max(jf_value(search) - JF_RISE_PRICE / steps, best);
            }
        }
        jf_restore(search);
    }
    /* Other jumps make a jump likelier, but not a rise. */
    const double doubt = jf_local_variance(model, edge->peak);
    return best - jf_jump_log_density(model, &search->urn, edge->peak, edge->size, doubt) +
           jf_jump_log_density(model, &(jf_urn){0}, edge->peak, edge->size, doubt);
}

/* The model's own dynamics, and looser ones that could stand in for a jump. */
static void list_rivals(const jf_search *search, size_t length, jf_trial *trials) {
    const jf_dynamics own = search->model.dynamics;
    const double from = jf_max(own.roughness, jf_roughness((double)length / 2));
    for (int k = 0; k < JF_LANES; k++) {
        jf_dynamics *d = &trials[k].dynamics;
        const int colour = k - JF_LANES / 2;
        *d = own;
        if (colour > 0 && own.colour == JF_WHITE) {
            *d = (jf_dynamics){
                own.trend, JF_FADING, own.roughness, -colour * JF_STRIDE, colour * JF_STRIDE, 0, 0};
        } else if (colour > 0) {
            d->strength += colour % 2 * JF_STRIDE;
            d->memory += colour > 1 ? JF_STRIDE : 0;
        } else if (k > 0) {
            const bool line = own.trend == JF_FLAT && k == 1;
            const bool curving = own.trend == JF_FLAT ? !line : own.trend == JF_CURVING && k <= 2;
            d->trend = curving ? JF_CURVING : JF_BENDING;
            d->roughness = line ? own.roughness : from + k * (k + 1) * JF_FINEST_STRIDE;
        }
    }
}

/* The log of the evidence summed over those, each at its own variance. */
static double averaged_evidence(const jf_search *search, size_t begin, size_t end) {
    jf_trial trials[JF_LANES];
    list_rivals(search, jf_apart(&search->model, begin, end), trials);
    jf_weigh(search, begin, end, trials, JF_LANES);
    double sum = -INFINITY;
    for (int k = 0; k < JF_LANES; k++)
        sum = jf_log_sum(sum, trials[k].evidence);
    return sum;
}

double jf_odds_over_dynamics(jf_search *search, const jf_edge *edge, size_t reach, jf_event *kept) {
    jf_model *model = &search->model;
    size_t end =
        jf_samples_away(model, jf_samples_away(model, edge->first, reach, -1), 2 * reach, 1);
    const size_t begin = jf_samples_away(model, end, 2 * reach, -1);
    end = jf_max_size(end, edge->last + 1);
    const double with = averaged_evidence(search, begin, end);
    jf_urn urn = search->urn;
    jf_draw(&search->smoother, edge->first, edge->last + 1, -1, &urn);
    jf_urn rest = urn;
    double prior = jf_draw(&search->smoother, edge->first, edge->last + 1, 1, &urn);
    for (size_t i = edge->first; i <= edge->last; i++)
        kept[i - edge->first] = *jf_event_at(model, i);
    jf_clear_edge(model, edge);
    prior -= jf_draw(&search->smoother, edge->first, edge->last + 1, 1, &rest);
    const double without = averaged_evidence(search, begin, end);
    for (size_t i = edge->first; i <= edge->last; i++)
        jf_set_event(model, i, kept[i - edge->first]);
    return with + prior - without;
}
