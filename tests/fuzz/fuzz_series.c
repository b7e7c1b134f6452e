/* Fuzzes everything that takes samples or an exported result, and checks the promises of the
 * headers. With JUMPFIT_FUZZ_SHOW set, each input is first printed as a Python program. */
#include "series_checks.h"

#include <jumpfit/jumpfit.h>
#include <math.h>
#include <stdlib.h>

static void detect(fuzz_input *input, const jumpfit_series *series) {
    jumpfit_detection *found = NULL;
    if (answered(jumpfit_detect(series, given.options, &found))) {
        check_detection(found);
        check_count(found);
        CHECK_EXPORT(detection, input, found, use_detection);
    }
    jumpfit_detection_free(found);
}

static void fit(fuzz_input *input, const jumpfit_series *series) {
    jumpfit_spline *spline = NULL;
    if (answered(jumpfit_fit(series, given.options, &spline))) {
        check_detection(jumpfit_spline_detection(spline));
        check_count(jumpfit_spline_detection(spline));
        check_segments(spline);
        check_regressors(spline);
        use_spline(input, spline);
        CHECK_EXPORT(spline, input, spline, use_spline);
    }
    jumpfit_spline_free(spline);
}

static void use_expansion(fuzz_input *input, const jumpfit_expansion *expansion) {
    const size_t terms = (size_t)jumpfit_expansion_degree(expansion) + 1;
    require(all_finite(jumpfit_expansion_coefficients(expansion), terms));
    require(all_finite(jumpfit_expansion_errors(expansion), terms));
    require(all_finite(jumpfit_expansion_orthogonal_coefficients(expansion), terms));
    double points[POINTS], values[POINTS];
    take_points(input, points);
    const int derivative = (int)take_below(input, 4);
    if (succeeded(jumpfit_expansion_evaluate(expansion, points, POINTS, derivative, values)))
        require_finite_unless_missing(points, values);
}

static void expand(fuzz_input *input, const jumpfit_series *series) {
    const double center = take_point(input, &given);
    const double sigma =
        take_chance(input, 8) ? take_double(input) : given.x_unit * take_decade(input, -1, 3);
    const int degree = (int)take_below(input, take_chance(input, 4) ? JUMPFIT_MAX_DEGREE + 2 : 5);
    const jumpfit_side side = (jumpfit_side)((int)take_below(input, 3) - 1);
    jumpfit_expansion *expansion = NULL;
    if (succeeded(jumpfit_expand_series(series, center, sigma, degree, side, &expansion))) {
        use_expansion(input, expansion);
        CHECK_EXPORT(expansion, input, expansion, use_expansion);
    }
    jumpfit_expansion_free(expansion);
    double sizes[JUMPFIT_MAX_DEGREE + 1], errors[JUMPFIT_MAX_DEGREE + 1];
    if (succeeded(jumpfit_expand_jump(series, center, sigma, degree, sizes, errors)))
        require(all_finite(sizes, (size_t)degree + 1) && all_finite(errors, (size_t)degree + 1));
}

/* A narrow network keeps the runs quick. */
static const jumpfit_model *small_model(void) {
    static jumpfit_model *model;
    require(model || !jumpfit_model_load("tests/models/detector-v1.safetensors", &model));
    return model;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_input input = {data, size};
    take_series_case(&input, small_model(), &given);
    if (getenv("JUMPFIT_FUZZ_SHOW"))
        print_series_case(&given);
    double reached = 0;
    require(jumpfit_options_set_progress(given.options, check_progress, &reached) == JUMPFIT_OK);
    jumpfit_series *series = NULL;
    if (succeeded(jumpfit_series_create(given.has_x ? given.x : NULL, given.y,
                                        given.has_weights ? given.weights : NULL, given.count,
                                        &series))) {
        (given.fits ? fit : detect)(&input, series);
        expand(&input, series);
    }
    jumpfit_series_free(series);
    jumpfit_options_free(given.options);
    return 0;
}
