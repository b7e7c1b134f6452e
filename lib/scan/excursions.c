#include "scan/excursions.h"

/* The verdict that brings the level back by more than half its way from the one at k, or 0. */
static size_t find_return(const jf_model *model, const jf_verdicts *verdicts, size_t k,
                          double duration, size_t run) {
    const jf_edge *out = &verdicts->each[k].edge;
    double away = out->size;
    double furthest = fabs(away);
    for (size_t other = k + 1; other < jf_min_size(verdicts->count, k + JF_PROBES); other++) {
        const jf_edge *edge = &verdicts->each[other].edge;
        if (jf_event_at(model, edge->peak)->given ||
            (jf_x(model, edge->peak) - jf_x(model, out->peak) >= duration &&
             jf_apart(model, out->peak, edge->peak) >= run))
            break;
        away += edge->size;
        furthest = jf_max(fabs(away), furthest);
        if (fabs(away) < jf_min(furthest / 2, fabs(out->size)))
            return other;
    }
    return 0;
}

static bool has_decayed(const jf_model *model, const jf_edge *edge, double duration) {
    const jf_decays *decays = &model->track->decays;
    const double x = jf_x(model, edge->peak);
    const double gone =
        jf_passing_at(decays, x, true).value - jf_passing_at(decays, x + duration, false).value;
    return jf_event_at(model, edge->peak)->pinned &&
           gone / (edge->size * model->track->y_unit) > 1 - JF_RETURN_SPREAD;
}

void jf_mark_excursions(const jf_search *search, jf_verdicts *verdicts) {
    const jf_model *model = &search->model;
    const jumpfit_options *options = search->track.options;
    const double duration = jf_option(options, JUMPFIT_OPTION_MIN_DURATION, 0);
    const size_t run = (size_t)jf_option(options, JUMPFIT_OPTION_MIN_RUN, 0);
    for (size_t k = 0; k < verdicts->count && !jf_option_is_set(options, JUMPFIT_OPTION_COUNT);
         k++) {
        jf_verdict *verdict = &verdicts->each[k];
        if (jf_event_at(model, verdict->edge.peak)->given)
            continue;
        verdict->brief = has_decayed(model, &verdict->edge, duration);
        const size_t last = verdict->brief ? 0 : find_return(model, verdicts, k, duration, run);
        if (last == 0)
            continue;
        verdict->back = verdicts->each[last].edge.last;
        for (size_t other = k; other <= last; other++)
            verdicts->each[other].brief = true;
        k = last;
    }
}
