#include "scan/search.h"

#include "core/status.h"
#include "scan/climb.h"
#include "scan/edges.h"
#include "scan/leaps.h"
#include "scan/levels.h"
#include "scan/loudness.h"
#include "scan/periods.h"
#include "scan/retries.h"
#include "scan/seeds.h"
#include "scan/tuning.h"

static void pin_given_jumps(jf_model *model) {
    for (size_t k = 0, i = 1; k < model->track->given_count; k++) {
        const double location = model->track->given[k];
        while (jf_x(model, i) < location)
            i++;
        jf_event event = jf_jump_event(model, i, 0, 0);
        event.lever = (float)((jf_x(model, i) - location) / (jf_x(model, i) - jf_x(model, i - 1)));
        event.pinned = event.given = true;
        jf_set_event(model, i, event);
    }
}

jumpfit_status jf_begin_search(jf_search *search) {
    const size_t count = search->track.count;
    JF_TRY(jf_create_model(&search->track, &search->pool, &search->model));
    JF_TRY(jf_smoother_create(&search->model, &search->pool, &search->smoother));
    search->scratch = JF_ROOM(&search->pool, double, JF_SCRATCH_ARRAYS *(count + JF_LANES));
    JF_TRY(jf_pool_status(&search->pool));
    pin_given_jumps(&search->model);
    return JUMPFIT_OK;
}

/* They were sown for white noise, and would keep a colour's longest memory from showing. */
static bool drop_modest_seeds(jf_model *model) {
    bool any = false;
    for (jf_edge edge = {0}; jf_next_edge(model, &edge);)
        if (!jf_event_at(model, edge.peak)->pinned && edge.places == 1 &&
            fabs(edge.size) < JF_MODEST_JUMP * sqrt(jf_local_variance(model, edge.peak))) {
            jf_clear_edge(model, &edge);
            any = true;
        }
    return any;
}

static void explain_from_seeds(jf_search *search, jf_attempt *old) {
    search->explored = false;
    jf_seed(search);
    jf_climb(search, false);
    jf_refresh(search);
    /* Jumps that the seeds have missed look like a little colour and like short loud stretches, so
     * only much of either comes before the first sweep. */
    if (jf_may_have_colour(search, JF_PLAIN_COLOUR)) {
        jf_climb(search, true);
        if (search->model.dynamics.colour != JF_WHITE && drop_modest_seeds(&search->model))
            jf_climb(search, true);
        jf_refresh(search);
    }
    const double caution = 2 + (double)search->track.count / JF_SAMPLES_PER_CAUTION;
    for (int round = 0; round < JF_MOST_ATTEMPTS && jf_fit_loudness(search, caution); round++) {
        jf_climb(search, true);
        jf_refresh(search);
    }
    jf_settle(search, true);
    jf_leap(search, old);
}

/* With cycles, the search starts again. Their sharp parts have so far been events. */
static void try_cycles(jf_search *search, jf_attempt *old) {
    jf_model *model = &search->model;
    const double period = jf_find_period(search);
    jf_attempt plain = {0};
    if (period == 0 || !jf_begin_attempt(search, &plain))
        return;
    const bool had_cycles = model->cycles.count > 0;
    if (jf_add_gentle_cycle(search, period)) {
        jf_settle(search, false);
        jf_end_attempt(search, &plain, 0);
        return;
    }
    jf_end_attempt(search, &plain, INFINITY);
    jf_grow_cycles(search, period);
    if (model->cycles.count > 0) {
        jf_forget_events(model, INFINITY, INFINITY);
        explain_from_seeds(search, old);
        for (int round = 0; round < JF_MOST_ATTEMPTS && jf_extend_cycles(search); round++)
            jf_settle(search, false);
    }
    const bool jumps_suffice =
        !had_cycles && jf_is_nothing_but_jumps(&plain.model, &plain.urn, model);
    jf_end_attempt(search, &plain, jumps_suffice || model->cycles.count == 0 ? INFINITY : 0);
}

/* Events would take a covariate's work from it, so it is first fitted without any. */
static void start_covariates(jf_search *search) {
    for (int seeded = 0; seeded < 2; seeded++) {
        if (seeded)
            jf_seed(search);
        jf_climb(search, seeded);
        jf_refit_regressors(search);
        jf_forget_events(&search->model, INFINITY, INFINITY);
    }
}

void jf_explain(jf_search *search) {
    jf_attempt old = {0};
    if (search->track.covariate_count > 0)
        start_covariates(search);
    if (jf_option_is_set(search->track.options, JUMPFIT_OPTION_PERIOD)) {
        jf_seed(search);
        jf_climb(search, true);
        jf_refresh(search);
        jf_grow_cycles(search, 0);
        jf_forget_events(&search->model, INFINITY, INFINITY);
    }
    explain_from_seeds(search, &old);
    if (jf_option(search->track.options, JUMPFIT_OPTION_CYCLES, 1) != 0)
        try_cycles(search, &old);
    jf_trial ringing;
    if (search->model.dynamics.colour != JF_WHITE)
        jf_refresh_if_stale(search);
    if (jf_may_ring(search, &ringing) && jf_begin_attempt(search, &old)) {
        search->model.dynamics = ringing.dynamics;
        search->model.variance = ringing.variance;
        jf_refresh(search);
        jf_settle(search, true);
        jf_end_attempt(search, &old, 0);
    }
    jf_try_regimes(search, &old);
    jf_try_fewer(search, &old);
    jf_try_levels(search);
}
