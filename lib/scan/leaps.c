#include "scan/leaps.h"

#include "core/order.h"
#include "scan/climb.h"
#include "scan/edges.h"
#include "scan/sweep.h"
#include "scan/tuning.h"

/* Sweeps while the events on offer could make up the way to a log posterior. The first sweep
 * favours jumps by `daring`. Returns whether it added any. */
static bool add_events(jf_search *search, double aim, double daring) {
    int round = 0;
    for (; round < JF_MOST_ROUNDS; round++) {
        search->model.daring = round == 0 ? daring : 0;
        jf_refresh(search);
        const double needed = (aim - search->log_posterior) * JF_FIRST_SHARE - JF_NEAR_MISS;
        if (jf_sweep(search, jf_max(needed, JF_LEAST_GAIN)) < JF_SETTLED)
            break;
    }
    search->model.daring = 0;
    search->rigid = false;
    return round > 0;
}

/* Fits the dynamics to the new events, and keeps both if that gains. */
static bool land(jf_search *search, const jf_attempt *old) {
    jf_climb(search, false);
    jf_refresh(search);
    if (search->log_posterior > old->log_posterior - JF_CLOSE_LEAP)
        jf_settle(search, false);
    return jf_end_attempt(search, old, JF_LEAST_GAIN);
}

static bool leap(jf_search *search, jf_attempt *old, jf_trial trial, double daring) {
    jf_model *model = &search->model;
    if (!jf_begin_attempt(search, old))
        return false;
    model->variance = trial.variance;
    model->dynamics = trial.dynamics;
    if (!add_events(search, old->log_posterior, daring))
        return jf_end_attempt(search, old, INFINITY);
    return land(search, old);
}

/* The best white noise in place of a colour, with a somewhat stiffer trend. */
static bool leap_to_white(jf_search *search, jf_attempt *old) {
    if (search->model.dynamics.colour == JF_WHITE)
        return false;
    jf_trial trial = jf_climb_white(search);
    trial.dynamics.roughness -= JF_STRIDE;
    jf_weigh(search, 0, 0, &trial, 1);
    return leap(search, old, trial, JF_DARING);
}

/* A flat or straight trend, if a missed jump could repay its loss. */
static bool leap_to_rigid(jf_search *search, jf_attempt *old) {
    const jf_dynamics own = search->model.dynamics;
    if ((own.trend == JF_FLAT && own.colour == JF_WHITE) ||
        search->rigid_shortfall > JF_REPAYABLE || search->track.trend != JUMPFIT_TREND_SMOOTH)
        return false;
    jf_trial trials[] = {{.dynamics = own},
                         {.dynamics = {.trend = JF_FLAT}},
                         {.dynamics = {.trend = JF_BENDING, .roughness = -INFINITY}}};
    const int count = sizeof trials / sizeof *trials;
    jf_weigh(search, 0, search->track.count, trials, count);
    for (int k = 1; k < count - (own.roughness < search->track.stiffest + 1); k++)
        if (trials[k].evidence > trials[0].evidence - JF_REPAYABLE) {
            search->rigid = true;
            return leap(search, old, trials[k], 0);
        }
    return false;
}

/* Jumps that only just fall short may pay once the trend has stiffened for them, or the noise's
 * memory has shortened. In such noise a jump and a slope can also hide each other. */
static bool leap_to_stiffer(jf_search *search, jf_attempt *old, double shortfall) {
    jf_trial trial = {search->model.dynamics, search->model.variance, 0};
    jf_dynamics *d = &trial.dynamics;
    double independent = (double)search->track.length;
    d->roughness -= JF_STRIDE;
    if (d->colour == JF_FADING && search->track.trend == JUMPFIT_TREND_SMOOTH) {
        independent /= 1 + exp(M_LN10 * d->memory);
        d->trend = d->trend == JF_FLAT ? JF_BENDING : d->trend;
        d->memory -= JF_FINEST_STRIDE;
    }
    /* One more jump hardly moves the dynamics of a long series. */
    return jf_max(shortfall, JF_SETTLED / 2) <
               JF_CLOSE_JUMP * jf_min(JF_SHORT_SERIES / independent, 1) &&
           leap(search, old, trial, JF_DARING);
}

/* A trend that bends to bridge a hole leaves no score for a jump in it. */
static void leap_over_holes(jf_search *search, jf_attempt *old) {
    jf_model *model = &search->model;
    const double wide = (double)search->track.places / JF_MOST_HOLES;
    bool begun = false;
    if (model->dynamics.trend == JF_FLAT || search->track.widest <= wide)
        return;
    for (size_t i = 1; i < search->track.count; i++) {
        const jf_sample *sample = &model->samples[i];
        if (!jf_is_hole(sample) || sample->step * sample->pace <= wide ||
            !jf_is_free_place(model, i))
            continue;
        if (!begun && !jf_begin_attempt(search, old))
            return;
        begun = true;
        jf_set_event(
            model, i,
            jf_jump_event(model, i, sample->y - sample[-1].y, jf_local_variance(model, i)));
    }
    if (begun)
        land(search, old);
}

void jf_leap(jf_search *search, jf_attempt *old) {
    for (int round = 0; search->searching && round < JF_MOST_ATTEMPTS; round++) {
        const double shortfall = search->jump_shortfall;
        if (!leap_to_white(search, old) && !leap_to_rigid(search, old) &&
            !leap_to_stiffer(search, old, shortfall))
            break;
    }
    if (search->searching)
        leap_over_holes(search, old);
    jf_refresh_if_stale(search);
}
