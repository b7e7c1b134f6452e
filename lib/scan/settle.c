#include "scan/settle.h"

#include "core/order.h"
#include "model/regressors.h"
#include "scan/climb.h"
#include "scan/loudness.h"
#include "scan/periods.h"
#include "scan/sweep.h"
#include "scan/tuning.h"

/* The residuals of the second mode's samples say how far its offset is off. */
static void fit_second_mode(jf_search *search) {
    jf_model *model = &search->model;
    double sum = 0;
    double weight = 0;
    for (size_t i = 0; search->urn.seconds > 0.5 && i < search->track.count; i++)
        if (model->samples[i].label == JF_SECOND_MODE) {
            const jf_score *score = jf_score_at(&search->smoother, i);
            sum += score->residual / score->residual_variance;
            weight += 1 / score->residual_variance;
        }
    if (!(weight > 0))
        return;
    model->second_mode += sum / weight;
    for (size_t i = 0; i < search->track.count; i++)
        model->samples[i].y -= model->samples[i].label == JF_SECOND_MODE ? sum / weight : 0;
}

void jf_settle(jf_search *search, bool explore) {
    const jf_model *model = &search->model;
    for (int round = 0; round < JF_MOST_ROUNDS && jf_goes_on(search); round++) {
        jf_refresh_if_stale(search);
        const double before = search->log_posterior;
        const double gain = jf_sweep(search, 0);
        const bool plain =
            model->loudness_price == 0 && jf_regressors_in(model) == 0 && model->second_mode == 0;
        const bool may_recolour = explore &&
                                  (round == 0 || gain > JF_MUCH * jf_worthwhile(search)) &&
                                  !jf_colour_holds(search, gain);
        const double least = plain ? (round > 0 ? JF_MUCH / 2 : 1) * jf_worthwhile(search)
                                   : (round > 0) * JF_SETTLED;
        /* The sweep has renewed the scores near its changes. If even so the noise looks even and
         * white, it needs no further look. */
        if (gain >= least && plain && !jf_may_have_colour(search, JF_COLOUR_HINT) &&
            jf_stays_even(search, 1)) {
            jf_climb(search, false);
        } else {
            jf_refresh_if_stale(search);
            const bool recolour = may_recolour && jf_may_have_colour(search, JF_COLOUR_HINT);
            if (gain < least && !(recolour && !search->explored))
                return;
            fit_second_mode(search);
            jf_fit_loudness(search, 1);
            jf_refit_regressors(search);
            jf_climb(search, recolour);
        }
        jf_refresh(search);
        if (round > 1 && search->log_posterior < before + jf_worthwhile(search))
            return;
    }
}

bool jf_begin_attempt(jf_search *search, jf_attempt *old) {
    old->log_posterior = search->log_posterior;
    old->urn = search->urn;
    return jf_goes_on(search) &&
           jf_copy_model(&search->model, &search->pool, &old->model) == JUMPFIT_OK;
}

bool jf_end_attempt(jf_search *search, const jf_attempt *old, double least_gain) {
    if (search->log_posterior > old->log_posterior + least_gain)
        return true;
    (void)jf_copy_model(&old->model, &search->pool, &search->model);
    search->log_posterior = old->log_posterior;
    search->urn = old->urn;
    search->stale = true;
    return false;
}
