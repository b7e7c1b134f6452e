#include "analysis/breaks.h"
#include "analysis/copies.h"
#include "analysis/dependence.h"
#include "analysis/detect.h"
#include "analysis/spline.h"
#include "core/order.h"
#include "core/stage.h"
#include "core/status.h"
#include "spline/adapt.h"

#include <math.h>

/* A fit's progress when the smoothing is first searched, and when it is adapted along x. */
#define SMOOTHING_FROM 0.85
#define ADAPTING_FROM 0.95

/* The working state of one fit. */
typedef struct fitting {
    const jumpfit_series *series;
    const jumpfit_options *options;
    jf_findings findings; /* its pool holds the scratch arrays too */
    jf_problem problem;
    jf_penalty penalty;
    jf_mesh mesh;
    double lambdas_squared[2]; /* these two serve the two-sided estimator */
    jf_break only_break;
} fitting;

static bool is_two_sided(const jumpfit_options *options) {
    return jf_option_is_set(options, JUMPFIT_OPTION_LAMBDA_LEFT);
}

/* A piece of nothing but outliers has no other evidence for its level. */
static void keep_every_piece_populated(fitting *self) {
    const jf_findings *found = &self->findings;
    double *precision = found->noise.precision;
    size_t begin = 0;
    for (size_t piece = 0; precision && piece <= found->jump_count; piece++) {
        const size_t end =
            piece < found->jump_count ? found->jumps[piece].gap + 1 : self->series->count;
        size_t usable = begin;
        while (usable < end && precision[usable] == 0)
            usable++;
        for (size_t i = begin; usable == end && i < end; i++)
            precision[i] = jf_series_weight(self->series, i);
        begin = end;
    }
}

/* The paper's estimator: the caller's weights and no noise model. */
static jumpfit_status prepare_two_sided(fitting *self, double *smoothing) {
    const jumpfit_option keys[] = {JUMPFIT_OPTION_LAMBDA_LEFT, JUMPFIT_OPTION_LAMBDA_RIGHT};
    for (size_t side = 0; side < 2; side++) {
        const double lambda = self->options->value[keys[side]];
        self->lambdas_squared[side] = jf_min(lambda * lambda / self->series->weight_scale, 1e100);
    }
    if (self->findings.jump_count > 0) { /* constant data has none */
        self->only_break = (jf_break){self->findings.jumps[0].location, true, true};
        self->problem.breaks = &self->only_break;
        self->problem.break_count = 1;
    }
    self->penalty.differences = self->lambdas_squared;
    JF_TRY(jf_mesh_even(&self->problem, &self->mesh));
    *smoothing = self->series->x_span / (double)self->mesh.count;
    return JUMPFIT_OK;
}

static void adopt_noise_model(fitting *self) {
    const jf_noise_model *model = &self->findings.noise;
    keep_every_piece_populated(self);
    if (model->precision)
        self->problem.precision = model->precision;
    self->problem.correlation = model->correlation;
    self->problem.period = jf_option(self->options, JUMPFIT_OPTION_PERIOD, 0);
    self->problem.harmonics = model->harmonics;
    self->problem.spots = self->findings.spots;
    self->problem.spot_count = self->findings.spot_count;
}

/* The search runs even for a given length: all that it settles besides is then the same, and a
 * length that is given back reproduces its fit. */
static jumpfit_status prepare_smoothing(fitting *self, double *smoothing) {
    jf_problem *problem = &self->problem;
    jf_pool *pool = &self->findings.pool;
    jf_smoothing chosen = {.length = problem->unit};
    jf_stage stage;
    const jumpfit_options *options =
        jf_stage_begin(&stage, self->options, SMOOTHING_FROM, ADAPTING_FROM);
    if (!self->series->constant)
        JF_TRY(jf_settle_dependence(problem, options, pool, &chosen));
    problem->bends_at_jumps = chosen.bends_at_jumps;
    jf_stretch stretch = jf_smoothing_stretch(problem, chosen.follows_spacing);
    options = jf_stage_begin(&stage, self->options, ADAPTING_FROM, 1);
    JF_TRY(jf_adapt_stretch(problem, chosen.length, options, pool, &stretch, &self->penalty,
                            &self->mesh));
    *smoothing = jf_option(options, JUMPFIT_OPTION_SMOOTHING, chosen.length);
    if (*smoothing == chosen.length)
        return JUMPFIT_OK;
    return jf_apply_smoothing(problem, *smoothing, &stretch, &self->penalty, &self->mesh);
}

static jumpfit_status prepare_default(fitting *self, double *smoothing) {
    static const int degrees[] = {
        [JUMPFIT_TREND_SMOOTH] = 3, [JUMPFIT_TREND_LINEAR] = 1, [JUMPFIT_TREND_FLAT] = 0};
    jf_problem *problem = &self->problem;
    adopt_noise_model(self);
    problem->degree = degrees[(int)jf_option(self->options, JUMPFIT_OPTION_TREND, 0)];
    JF_TRY(jf_measure_sampling(problem->x, problem->precision, problem->count, &problem->sampling));
    JF_TRY(jf_list_breaks(&self->findings, problem));
    return prepare_smoothing(self, smoothing);
}

static jumpfit_status find(fitting *self, jumpfit_detection *detection) {
    jf_stage stage;
    jumpfit_options *options = jf_stage_begin(&stage, self->options, 0, SMOOTHING_FROM);
    if (is_two_sided(options) && !options->positions) {
        options->is_set[JUMPFIT_OPTION_COUNT] = true;
        options->value[JUMPFIT_OPTION_COUNT] = 1;
    }
    JF_TRY(jf_find(self->series, options, &self->findings));
    return jf_detection_fill(self->series, options, &self->findings, detection);
}

static jumpfit_status fit(fitting *self, jumpfit_spline *spline) {
    if (!is_two_sided(self->options))
        JF_TRY(jf_drop_copies(&self->series, &self->findings.pool));
    const jumpfit_series *series = self->series;
    JF_TRY(find(self, &spline->detection));
    self->problem =
        (jf_problem){.x = series->x,
                     .y = series->y,
                     .precision = series->weight,
                     .count = series->count,
                     .unit = jf_max(series->x_span, 1e-305),
                     .noise = self->findings.noise.level,
                     .noise_is_known = jf_option_is_set(self->options, JUMPFIT_OPTION_NOISE),
                     .degree = 3};
    JF_TRY(is_two_sided(self->options) ? prepare_two_sided(self, &spline->smoothing)
                                       : prepare_default(self, &spline->smoothing));
    JF_TRY(jf_curve_fit(&self->problem, &self->mesh, &self->penalty,
                        (jf_y_units){series->y_center, series->y_scale}, &spline->detection.pool,
                        &spline->curve));
    return jf_report_progress(self->options, 1, NAN);
}

jumpfit_status jumpfit_fit(const jumpfit_series *series, const jumpfit_options *options,
                           jumpfit_spline **spline) {
    JF_REQUIRE(spline);
    *spline = NULL;
    JF_REQUIRE(series);
    JF_TRY(jf_check_options(options, JF_TASK_FIT));
    fitting self = {.series = series, .options = options};
    jumpfit_spline made = {0};
    const jumpfit_status status = fit(&self, &made);
    jf_pool_free(&self.findings.pool);
    jf_pool_free(&self.mesh.pool);
    return jf_spline_finish(&made, status, spline);
}
