/* The filter, the smoother and the windows against the same model written as one dense Gaussian. */
#include "core/cpu.h"
#include "core/random.h"
#include "scan/model/dynamics.h"
#include "scan/model/smoother.h"
#include "support/runner.h"

#include <lapacke.h>
#include <math.h>

enum { N = 44, TIE = 20 };

/* Stands in for the diffuse first level, to about 1e-6. */
#define WIDE 1e7

typedef struct fixture {
    jumpfit_series *series;
    jf_track track;
    double t[N];
} fixture;

static void set_up(fixture *f, jf_form form) {
    jf_random random = jf_random_stream(5, form);
    double x[N];
    double y[N];
    for (int i = 0; i < N; i++) {
        x[i] = i == 0 ? 0 : x[i - 1] + (i == TIE ? 0 : jf_random_uniform(&random, 0.5, 2));
        y[i] = sin(x[i] / 5) + 0.3 * jf_random_normal(&random);
    }
    assert_ok(jumpfit_series_create(x, y, NULL, N, &f->series));
    assert_ok(jf_track_create(f->series, NULL, &f->track));
    jf_sample *samples = f->track.samples;
    for (int i = 0; i < N; i++) {
        samples[i].noise = jf_random_uniform(&random, 0.5, 2);
        f->t[i] = i == 0 ? 0 : f->t[i - 1] + samples[i - 1].step;
    }
    samples[9].jump = 30;
    samples[30].bend = 2;
    samples[15].outlier = 50;
    f->track.slope_variance = 3;
    f->track.model.dynamics =
        (jf_dynamics){.level = 4, .log_rough = -2, .form = form, .memory = 2, .share = 1};
}

static void tear_down(fixture *f) {
    jf_pool_free(&f->track.pool);
    jumpfit_series_free(f->series);
}

/* The covariance that a slope change of this variance, spread evenly over a gap, leaves in two
 * later samples. */
static double from_bend(const fixture *f, int gap, double variance, int i, int j) {
    const double h = f->t[gap + 1] - f->t[gap];
    const double middle = f->t[gap] + h / 2;
    return variance * ((f->t[i] - middle) * (f->t[j] - middle) + h * h / 12);
}

static double from_curvature(const fixture *f, int start, double variance, int i, int j) {
    return variance * pow((f->t[i] - f->t[start]) * (f->t[j] - f->t[start]), 2) / 4;
}

/* For i <= j. */
static double covariance(const fixture *f, const jf_rates *rates, int i, int j) {
    const jf_sample *s = f->track.samples;
    const jf_form form = f->track.model.dynamics.form;
    double sum = WIDE + f->track.slope_variance * f->t[i] * f->t[j] +
                 from_curvature(f, 0, rates->curvature, i, j);
    double drift = rates->drift * s[0].noise;
    for (int gap = 0; gap < i; gap++) {
        const double wander = rates->rough * s[gap].rough;
        sum +=
            s[gap].jump + from_bend(f, gap, s[gap].bend + (form == JF_CURVED ? 0 : wander), i, j);
        if (form == JF_CURVED)
            sum += from_curvature(f, gap, wander / 2, i, j) +
                   from_curvature(f, gap + 1, wander / 2, i, j);
        const double kept = s[gap].step > 0 ? rates->memory * rates->memory : 1;
        drift = kept * drift + (1 - kept) * rates->drift * s[gap + 1].noise;
    }
    for (int gap = i; gap < j; gap++)
        drift *= s[gap].step > 0 ? rates->memory : 1;
    return sum + drift + (i == j ? rates->white * s[i].noise + s[i].outlier : 0);
}

typedef struct dense {
    double inverse[N][N];
    double residual[N];
    double log_det;
} dense;

static double product(const dense *d, const double *a, const double *b) {
    double sum = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            sum += a[i] * d->inverse[i < j ? i : j][i < j ? j : i] * b[j];
    return sum;
}

/* Returns the log likelihood. */
static double solve_densely(const fixture *f, dense *d) {
    const jf_rates rates = jf_dynamics_rates(&f->track.model.dynamics);
    for (int i = 0; i < N; i++) {
        d->residual[i] = f->track.samples[i].y - f->track.slope_mean * f->t[i];
        for (int j = i; j < N; j++)
            d->inverse[i][j] = covariance(f, &rates, i, j);
    }
    ck_assert_int_eq(LAPACKE_dpotrf(LAPACK_ROW_MAJOR, 'U', N, d->inverse[0], N), 0);
    d->log_det = -log(WIDE);
    for (int i = 0; i < N; i++)
        d->log_det += 2 * log(d->inverse[i][i]);
    ck_assert_int_eq(LAPACKE_dpotri(LAPACK_ROW_MAJOR, 'U', N, d->inverse[0], N), 0);
    return -(d->log_det + product(d, d->residual, d->residual)) / 2;
}

static void assert_near(double value, double expected) {
    ck_assert_double_eq_tol(value, expected, 1e-4 * (1 + fabs(expected)));
}

static void assert_scores(const fixture *f, const dense *d, int begin, int end) {
    for (int k = begin; k < end; k++) {
        double step[N] = {0};
        double ramp[N] = {0};
        double spike[N] = {0};
        spike[k] = 1;
        for (int i = k + 1; i < N; i++) {
            step[i] = 1;
            ramp[i] = f->t[i] - f->t[k + 1];
        }
        const jf_score *score = &f->track.scores[k];
        assert_near(score->level, product(d, step, d->residual));
        assert_near(score->slope, product(d, ramp, d->residual));
        assert_near(score->residual, product(d, spike, d->residual));
        assert_near(score->level_info, product(d, step, step));
        assert_near(score->cross_info, product(d, step, ramp));
        assert_near(score->slope_info, product(d, ramp, ramp));
        assert_near(score->residual_info, product(d, spike, spike));
    }
}

START_TEST(scores_are_those_of_the_dense_model) {
    static dense d;
    fixture f;
    set_up(&f, (jf_form)_i);
    jf_smooth(&f.track);
    solve_densely(&f, &d);
    assert_scores(&f, &d, 0, N);
    tear_down(&f);
}
END_TEST

START_TEST(a_window_gives_the_effect_on_the_whole_series) {
    static dense d;
    fixture f;
    set_up(&f, (jf_form)_i);
    jf_smooth(&f.track);
    jf_window window = jf_window_start(&f.track);
    f.track.samples[3].jump = 10; /* an earlier change, which the window must carry forward */
    jf_window_changed(&window, 3, 3);

    jf_window_move(&window, 17, 25);
    ck_assert_uint_lt(window.end, N);
    const double dense_before = solve_densely(&f, &d);
    const double before = jf_window_likelihood(&window);
    f.track.samples[17].jump = 100;
    f.track.samples[25].bend = 5;
    assert_near(jf_window_smooth(&window) - before, solve_densely(&f, &d) - dense_before);
    assert_scores(&f, &d, (int)window.begin, (int)window.end);
    tear_down(&f);
}
END_TEST

START_TEST(every_lane_of_every_kernel_has_the_dense_likelihood) {
    static dense d;
    fixture f;
    set_up(&f, (jf_form)_i);
    for (jumpfit_kernel kernel = JUMPFIT_KERNEL_PORTABLE; kernel <= JUMPFIT_KERNEL_NEON; kernel++) {
        if (!jf_kernel_available(kernel))
            continue;
        jf_lanes lanes = {.form = JF_PLAIN};
        for (int lane = 0; lane < JF_LANES; lane++) {
            f.track.model.dynamics.log_rough = -1 - lane;
            jf_load_lane(&f.track, &f.track.model.dynamics, 0, lane, &lanes);
        }
        JF_CHOOSE_KERNEL(jf_filter_lanes, kernel)(f.track.samples, 0, N, &lanes);
        for (int lane = 0; lane < JF_LANES; lane++) {
            f.track.model.dynamics.log_rough = -1 - lane;
            solve_densely(&f, &d);
            assert_near(lanes.log_det[lane] - log(JF_DIFFUSE), d.log_det);
            assert_near(lanes.squares[lane], product(&d, d.residual, d.residual));
        }
    }
    tear_down(&f);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, scores_are_those_of_the_dense_model, JF_PLAIN, JF_CURVED + 1);
    tcase_add_loop_test(tests, a_window_gives_the_effect_on_the_whole_series, JF_PLAIN,
                        JF_CURVED + 1);
    tcase_add_loop_test(tests, every_lane_of_every_kernel_has_the_dense_likelihood, JF_PLAIN,
                        JF_CURVED + 1);
}
