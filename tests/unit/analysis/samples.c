#include "samples.h"

#include "core/random.h"

struct samples samples;

void make_samples(size_t count, double (*curve)(double), double noise) {
    jf_random random = jf_random_stream(7, count);
    samples.count = count;
    samples.weights = NULL;
    for (size_t i = 0; i < count; i++) {
        samples.x[i] = (double)i / (double)(count - 1);
        samples.truth[i] = curve(samples.x[i]);
        samples.y[i] = samples.truth[i] + noise * jf_random_normal(&random);
    }
    jumpfit_options_free(samples.options);
    assert_ok(jumpfit_options_create(&samples.options));
}

double wave_with_jump(double x) { return sin(6 * x) + (x >= 0.4 ? 2 : 0); }

void set_option(jumpfit_option key, double value) {
    assert_ok(jumpfit_options_set(samples.options, key, value));
}

void set_positions(const double *positions, size_t count) {
    static const double none = 0;
    assert_ok(jumpfit_options_set_positions(samples.options, count ? positions : &none, count));
}

static jumpfit_status run(jumpfit_detection **detection, jumpfit_spline **spline) {
    jumpfit_series *series = NULL;
    assert_ok(jumpfit_series_create(samples.x, samples.y, samples.weights, samples.count, &series));
    const jumpfit_status status = spline ? jumpfit_fit(series, samples.options, spline)
                                         : jumpfit_detect(series, samples.options, detection);
    jumpfit_series_free(series);
    return status;
}

jumpfit_status try_detect(jumpfit_detection **detection) { return run(detection, NULL); }

jumpfit_status try_fit(jumpfit_spline **spline) { return run(NULL, spline); }

jumpfit_spline *fit_samples(void) {
    jumpfit_spline *spline = NULL;
    assert_ok(try_fit(&spline));
    assert_ok(jumpfit_spline_evaluate(spline, samples.x, samples.count, 0, JUMPFIT_SIDE_RIGHT,
                                      samples.fitted));
    return spline;
}

double value_at(const jumpfit_spline *spline, double x, int derivative, jumpfit_side side) {
    double value = 0;
    assert_ok(jumpfit_spline_evaluate(spline, &x, 1, derivative, side, &value));
    return value;
}

double rms_error(void) {
    double sum = 0;
    for (size_t i = 0; i < samples.count; i++)
        sum += pow(samples.fitted[i] - samples.truth[i], 2);
    return sqrt(sum / (double)samples.count);
}
