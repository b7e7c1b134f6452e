#include "scan/finish.h"

#include "core/order.h"
#include "core/status.h"
#include "model/estimate.h"
#include "model/smoothing.h"
#include "scan/climb.h"
#include "scan/edges.h"
#include "scan/settle.h"
#include "scan/tuning.h"

/* A smoothing that was printed with four digits still reproduces its fit. */
#define SAME_SMOOTHING 5e-4

static void set_aside(jf_model *model, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        jf_set_label(model, i, JF_WILD);
        model->samples[i].in_passage = true;
    }
}

/* The samples on the way from one level to the other are set aside. */
static void sharpen(jf_model *model, const jf_edge *edge) {
    jf_event event = *jf_event_at(model, edge->peak);
    for (size_t i = edge->first; i <= edge->last; i++)
        event.bend = jf_max(jf_event_at(model, i)->bend, event.bend);
    event.push = event.size = edge->size;
    event.pinned = true;
    jf_clear_edge(model, edge);
    jf_set_event(model, edge->peak, event);
    set_aside(model, edge->first, edge->last);
}

bool jf_commit_to(jf_search *search, const jf_verdicts *verdicts) {
    jf_model *model = &search->model;
    const bool rigid = search->track.trend != JUMPFIT_TREND_SMOOTH;
    bool dropped = false;
    for (size_t k = 0, back = 0; k < verdicts->count; k++) {
        const jf_verdict *verdict = &verdicts->each[k];
        model->events[model->samples[verdict->edge.peak].slot].pinned = false;
        back = jf_max_size(verdict->back, back);
        if (verdict->chosen) {
            sharpen(model, &verdict->edge);
        } else if (verdict->log_odds < 0 || verdict->edge.last <= back) {
            jf_clear_edge(model, &verdict->edge);
            set_aside(model, verdict->edge.first, verdict->back);
            dropped = true;
        }
    }
    /* A flat or straight piece cannot pass through a jump. */
    for (size_t i = 0; rigid && i < search->track.count; i++)
        if (jf_has_jump(model, i) && !jf_event_at(model, i)->pinned) {
            jf_set_event(model, i, (jf_event){0});
            dropped = true;
        }
    return dropped;
}

/* Either the ordinary residuals lean to that side, or the wild ones lie there and thin out from the
 * ordinary ones on. */
double jf_long_side_of(const jf_search *search, const jf_moments *ordinary, double count) {
    double near[2] = {0};
    double wild[2] = {0};
    for (size_t i = 0; search->urn.wild[0] + search->urn.wild[1] > 0.5 && i < search->track.count;
         i++)
        if (search->model.samples[i].label == JF_WILD) {
            const jf_score *score = jf_score_at(&search->smoother, i);
            const double z = score->residual / sqrt(score->residual_variance);
            wild[z > 0]++;
            near[z > 0] += fabs(z) < 2 * JF_WILD_SIZE;
        }
    const double body = ordinary->cubes / pow(ordinary->squares / count, 1.5) / sqrt(6 * count);
    const int side = wild[1] > wild[0];
    const double tail =
        near[side] > wild[side] / 2 ? (near[1] - near[0]) / sqrt(near[0] + near[1]) : 0;
    return fabs(body + tail) > JF_SKEWED ? copysign(1, body + tail) : 0;
}

double jf_long_side(const jf_search *search) {
    float *errors = (float *)search->scratch;
    size_t count = 0;
    for (size_t i = 0; i < search->track.count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        errors[count] =
            (float)jf_clamp(score->residual / sqrt(score->residual_variance), -JF_FREE, JF_FREE);
        count += search->model.samples[i].label != JF_WILD;
    }
    const jf_moments ordinary = jf_moments_of(&search->track, errors, count);
    return jf_long_side_of(search, &ordinary, (double)count);
}

/* In skewed noise the wild samples of the long side are its tail, and belong to the mean. All do if
 * the caller keeps them. */
bool jf_aim_at_the_mean(jf_search *search) {
    jf_model *model = &search->model;
    model->second_share = search->urn.seconds / jf_max(search->smoother.sums.observed, 1);
    const double side = search->switches ? 0 : search->long_side;
    const bool keeps = jf_option(search->track.options, JUMPFIT_OPTION_KEEP_OUTLIERS, 0) != 0 &&
                       search->urn.wild[0] + search->urn.wild[1] > 0.5;
    if (side == 0 && !keeps)
        return false;
    jf_refresh(search);
    for (size_t i = 0; i < search->track.count; i++) {
        const jf_score *score = jf_score_at(&search->smoother, i);
        const double z = side * score->residual / sqrt(score->residual_variance);
        if (model->samples[i].label == JF_WILD && !model->samples[i].in_passage &&
            (keeps || (z > -2 * JF_WILD_SIZE && z < JF_LONGEST_TAIL)))
            jf_set_label(model, i, JF_MAIN);
        model->samples[i].regime = 0;
        model->events[model->samples[i].slot].bend = 0;
    }
    search->searching = false;
    search->skewed = true;
    jf_climb(search, true);
    jf_refresh(search);
    jf_settle(search, true);
    return true;
}

/* The roughness is an average along the curve, and a position that the caller singles out is no
 * average place. A size there must not lean on the trend's stiffness. */
static void loosen_near_given(jf_model *model) {
    const size_t count = model->track->count;
    const double places = (double)model->track->places;
    const double density = jf_density(model->track);
    const double reach = jf_min(jf_reach(model->dynamics.roughness), places / JF_GIVEN_REACHES);
    bool bends = model->dynamics.trend != JF_FLAT;
    for (jf_edge edge = {0}; jf_next_edge(model, &edge);)
        bends |= jf_event_at(model, edge.peak)->bend > 0;
    if (model->track->trend != JUMPFIT_TREND_SMOOTH)
        return;
    /* A slope too faint to see would still pass for part of the jump. */
    model->dynamics.trend = model->dynamics.trend == JF_FLAT ? JF_BENDING : model->dynamics.trend;
    if (!bends)
        return;
    model->regimes[JF_NEAR_GIVEN] =
        (jf_regime){JF_GIVEN_ROUGHNESS, pow(places / JF_GIVEN_REACHES, -4) / density, 1};
    const size_t zone = (size_t)(JF_GIVEN_ZONE * reach * density);
    size_t done = 0;
    for (jf_edge edge = {0}; jf_next_edge(model, &edge);)
        if (jf_event_at(model, edge.peak)->given) {
            /* What is left of this zone, after that of the jump before. */
            size_t i = jf_max_size(edge.peak, done);
            while (i > done && jf_apart(model, i - 1, edge.peak) <= zone)
                i--;
            for (; i < count && jf_position(model, i) < jf_position(model, edge.peak) + zone; i++)
                if (model->samples[i].regime == 0)
                    model->samples[i].regime = JF_NEAR_GIVEN;
            done = i;
        }
}

/* The curve needs a node at each sample of a decay, and of an outage that hides cycles. */
static void mark_details(jf_model *model) {
    const jf_decays *decays = &model->track->decays;
    const bool hides = model->cycles.count > 0 && model->track->trend == JUMPFIT_TREND_SMOOTH;
    model->regimes[JF_DETAILED] = model->regimes[0];
    for (size_t i = 0, until = 0; (decays->count > 0 || hides) && i < model->track->count; i++) {
        jf_sample *sample = &model->samples[i];
        until = jf_passing_at(decays, jf_x(model, i), true).value != 0 ? i + JF_MIN_PIECE : until;
        sample->regime = i < until || (hides && sample->out) ? JF_DETAILED : sample->regime;
    }
}

jumpfit_status jf_finish_fit(jf_search *search, const jf_findings *findings) {
    jf_model *model = &search->model;
    if (search->track.given_count > 0 && search->track.options->positions)
        loosen_near_given(model);
    jf_fitted *fitted = findings->fitted;
    const double own = jf_smoothing_of(model);
    fitted->smoothing = jf_option(search->track.options, JUMPFIT_OPTION_SMOOTHING, own);
    if (fabs(fitted->smoothing - own) <= SAME_SMOOTHING * own)
        jf_find_slow_noise(model, search->smoother.in_curve);
    else
        jf_impose_smoothing(model, fitted->smoothing);
    mark_details(model);
    double *locations = search->scratch;
    for (size_t k = 0; k < findings->jump_count; k++)
        locations[k] = findings->jumps[k].location;
    return jf_estimate_curve(&search->smoother, locations, &search->pool, fitted->pool,
                             fitted->curve);
}
