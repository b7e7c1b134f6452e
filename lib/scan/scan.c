#include "scan/scan.h"

#include "core/order.h"
#include "core/status.h"
#include "scan/choice.h"
#include "scan/climb.h"
#include "scan/coarse/coarse.h"
#include "scan/decays.h"
#include "scan/excursions.h"
#include "scan/finish.h"
#include "scan/passages.h"
#include "scan/placement.h"
#include "scan/regimes.h"
#include "scan/report.h"
#include "scan/search.h"

size_t jf_scan_room(const jumpfit_series *series) {
    enum { BYTES_PER_SAMPLE = 320, BYTES_BESIDE = 8192 };
    return BYTES_PER_SAMPLE * series->count + BYTES_BESIDE;
}

static jumpfit_status start(const jumpfit_series *series, const jumpfit_options *options,
                            const jf_findings *findings, const jf_passages *passages,
                            jf_search *search) {
    if (search->room)
        search->pool = (jf_pool){.spare = search->room, .spare_size = jf_scan_room(series)};
    else
        jf_pool_reserve(&search->pool, jf_scan_room(series));
    double *locations = JF_NEW(&search->pool, double, findings->jump_count);
    JF_TRY(jf_pool_status(&search->pool));
    for (size_t k = 0; k < findings->jump_count; k++)
        locations[k] = findings->jumps[k].location;
    JF_TRY(jf_take_out_decays(&findings->decays, &series, &search->pool));
    search->track = (jf_track){.series = series,
                               .options = options,
                               .clock = &search->clock,
                               .given = locations,
                               .given_count = findings->jump_count,
                               .passages = passages->each,
                               .passage_count = passages->count,
                               .decays = findings->decays};
    return jf_lay_track(&search->track, &search->pool);
}

/* A flat trend has no slope where the filter starts, but gets one from a bend or a rough regime.
 * Only a straight line is the same from either end. */
static void free_the_first_slope(jf_search *search) {
    jf_model *model = &search->model;
    bool bends = false;
    for (size_t i = 0; model->dynamics.trend == JF_FLAT && !bends && i < search->track.count; i++)
        bends =
            jf_event_at(model, i)->bend > 0 || model->regimes[model->samples[i].regime].bending > 0;
    if (!bends)
        return;
    model->dynamics.trend = JF_BENDING;
    jf_refresh(search);
}

static bool explain(jf_search *search, bool may_merge, bool backwards) {
    if (!may_merge || !jf_explain_coarsely(search, backwards)) {
        if (search->status == JUMPFIT_OK)
            search->status = search->clock.status;
        if (search->status == JUMPFIT_OK)
            search->status = jf_begin_search(search);
        if (search->status != JUMPFIT_OK)
            return false;
        jf_pin_decays(&search->model);
        if (backwards)
            jf_reverse_model(&search->model);
        jf_explain(search);
        jf_refresh_if_stale(search);
        search->long_side = jf_long_side(search);
    }
    free_the_first_slope(search);
    return true;
}

static void turn_verdict(jf_verdict *verdict, size_t count) {
    const jf_verdict old = *verdict;
    verdict->first = count - old.last;
    verdict->last = count - old.first;
    verdict->edge.first = count - old.edge.last;
    verdict->edge.last = count - old.edge.first;
    verdict->edge.peak = count - old.edge.peak;
    verdict->edge.size = -old.edge.size;
}

/* The gap before sample i becomes that before sample count - i. */
static void turn(jf_model *model, jf_verdicts *verdicts) {
    const size_t count = model->track->count;
    jf_reverse_model(model);
    for (size_t k = 0; k < verdicts->count; k++)
        turn_verdict(&verdicts->each[k], count);
    for (size_t k = 0; k < verdicts->count / 2; k++) {
        const jf_verdict left = verdicts->each[k];
        verdicts->each[k] = verdicts->each[verdicts->count - 1 - k];
        verdicts->each[verdicts->count - 1 - k] = left;
    }
    for (size_t i = 1; verdicts->probability && 2 * i < count; i++) {
        const double left = verdicts->probability[i];
        verdicts->probability[i] = verdicts->probability[count - i];
        verdicts->probability[count - i] = left;
    }
}

/* The search and the odds may run backwards. Listing the jumps may not, for edges settle along x.
 */
static bool judge(jf_search *search, bool may_merge, bool weigh, jf_verdicts *verdicts) {
    jf_model *model = &search->model;
    const bool backwards = jf_runs_backwards(&search->track);
    const bool counted =
        search->searching && jf_option_is_set(search->track.options, JUMPFIT_OPTION_COUNT);
    if (!explain(search, may_merge, backwards))
        return false;
    if (backwards)
        jf_reverse_model(model);
    if (counted) {
        jf_refresh(search);
        if (jf_option(search->track.options, JUMPFIT_OPTION_COUNT, 0) == 1)
            jf_place_only_jump(search);
        jf_add_required_jumps(search);
    }
    if (!jf_goes_on(search) || !jf_list_verdicts(search, verdicts))
        return jf_goes_on(search);
    if (backwards)
        turn(model, verdicts); /* which gives the search's scores their meaning back */
    if (backwards && counted)
        jf_refresh(search);
    if (weigh)
        jf_weigh_verdicts(search, verdicts);
    if (backwards)
        turn(model, verdicts);
    return jf_goes_on(search);
}

jumpfit_status jf_end_scan(jf_search *search, const jf_verdicts *verdicts, jf_findings *findings) {
    if (jf_option(search->track.options, JUMPFIT_OPTION_KINKS, 0) != 0) {
        jf_refresh(search);
        JF_TRY(jf_report_kinks(search, findings));
    }
    const bool changed = jf_commit_to(search, verdicts);
    const bool smooth = search->track.trend == JUMPFIT_TREND_SMOOTH;
    /* Rigid pieces are to average over the dropped jumps, not to take them for noise. Cells are
     * only made for white noise. */
    if (!jf_aim_at_the_mean(search) && changed && (smooth || !search->track.cells)) {
        jf_climb(search, smooth && !search->track.cells);
        if (jf_fit_regimes(search))
            jf_climb(search, false);
    }
    if (!jf_goes_on(search))
        return search->status;
    JF_TRY(jf_report_samples(search, findings));
    if (findings->fitted)
        JF_TRY(jf_finish_fit(search, findings));
    return search->clock.status;
}

/* Keeps the passages in which the search believes in a jump. Returns whether that is all. */
static bool confirm(const jf_model *model, const jf_verdicts *verdicts, jf_passages *passages) {
    size_t kept = 0;
    for (size_t k = 0; k < verdicts->count && passages->count > 0; k++) {
        const jf_passage *passage = jf_passage_before(model, verdicts->each[k].edge.peak);
        if (passage && verdicts->each[k].log_odds > 0)
            passages->each[kept++] = *passage;
    }
    const bool all = kept == passages->count;
    passages->count = kept;
    return all;
}

/* What one search leaves for the next. */
typedef struct shapes {
    jf_passages passages;
    bool seeks_passages;
    int decay_rounds; /* that are left */
} shapes;

/* A search may show shapes that call for another without them: first passages, which must each
 * turn out to be a jump, and then decays. */
static jumpfit_status reshape(jf_search *search, const jf_verdicts *verdicts, shapes *self,
                              jf_findings *findings, bool *again) {
    if (self->seeks_passages) {
        self->seeks_passages = false;
        JF_TRY(jf_find_passages(search, &findings->pool, &self->passages));
        *again = self->passages.count > 0;
    } else {
        *again = !confirm(&search->model, verdicts, &self->passages);
    }
    if (*again || self->decay_rounds == 0)
        return JUMPFIT_OK;
    /* Cells can show that there is a decay, but hardly its shape. */
    jf_decays rough = {0};
    self->decay_rounds -= !search->track.cells;
    return jf_find_decays(search, verdicts, &findings->pool,
                          search->track.cells ? &rough : &findings->decays, again);
}

static jumpfit_status begin(const jumpfit_series *series, const jumpfit_options *options,
                            bool may_merge, bool weigh, jf_search *search, jf_verdicts *verdicts,
                            jf_findings *findings) {
    shapes known = {.seeks_passages = jf_option(options, JUMPFIT_OPTION_MAX_WIDTH, 0) > 0,
                    .decay_rounds = weigh ? JF_MOST_ATTEMPTS : 0};
    for (bool again = true; again; may_merge = false) {
        jf_pool_free(&search->pool);
        *search = (jf_search){
            .room = search->room, .searching = search->searching, .clock = search->clock};
        JF_TRY(start(series, options, findings, &known.passages, search));
        if (!judge(search, may_merge, weigh, verdicts))
            return search->status;
        JF_TRY(reshape(search, verdicts, &known, findings, &again));
    }
    jf_credit_decays(&search->model, verdicts);
    return JUMPFIT_OK;
}

jumpfit_status jf_begin_scan(const jumpfit_series *series, const jumpfit_options *options,
                             jf_search *search, jf_verdicts *verdicts, jf_findings *findings) {
    search->searching = !options->positions || jf_option(options, JUMPFIT_OPTION_SEARCH, 0) != 0;
    return begin(series, options, false, true, search, verdicts, findings);
}

static jumpfit_status conclude(jf_search *search, jf_verdicts *verdicts, jf_findings *findings) {
    if (search->searching) {
        jf_mark_excursions(search, verdicts);
        jf_choose_jumps(search, verdicts);
    }
    if (!jf_goes_on(search))
        return search->status;
    JF_TRY(jf_report_verdicts(search, verdicts, findings));
    return jf_end_scan(search, verdicts, findings);
}

static jumpfit_status scan(const jumpfit_series *series, const jumpfit_options *options,
                           bool searching, bool weigh, jf_findings *findings) {
    jf_search search = {.searching = searching};
    jf_verdicts verdicts = {0};
    jumpfit_status status = begin(series, options, true, weigh, &search, &verdicts, findings);
    if (status == JUMPFIT_OK)
        status = conclude(&search, &verdicts, findings);
    jf_pool_free(&search.pool);
    return status;
}

jumpfit_status jf_scan(const jumpfit_series *series, const jumpfit_options *options,
                       jf_findings *findings) {
    return scan(series, options, true, true, findings);
}

jumpfit_status jf_scan_given(const jumpfit_series *series, const jumpfit_options *options,
                             bool weigh, jf_findings *findings) {
    return scan(series, options, false, weigh, findings);
}
