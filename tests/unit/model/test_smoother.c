/* The two passes against dense Gaussian algebra, and windows against whole passes. */
#include "dense.h"

#define TOLERANCE 1e-5

static jf_model *const model = &example.model;
static jf_smoother *const smoother = &example.smoother;

START_TEST(the_likelihood_is_that_of_the_dense_covariance) {
    make_example(_i, 0);
    const double with_all = jf_smooth(smoother);
    const dense *all = write_out(COUNT, COUNT);
    assert_near(smoother->sums.log_det, all->log_det, TOLERANCE);
    assert_near(smoother->sums.squares, weighed(all, all->errors, all->errors), TOLERANCE);
    ck_assert_double_eq(smoother->sums.observed, COUNT - 2);
    const double expected = dense_log_likelihood();
    jf_set_event(model, JUMP, (jf_event){0});
    jf_set_label(model, WILD, JF_MAIN);
    const double change = jf_filter(smoother) - with_all;
    assert_near(change, dense_log_likelihood() - expected, TOLERANCE);
}
END_TEST

START_TEST(scores_are_those_of_a_step_and_a_ramp) {
    make_example(_i, 0);
    jf_smooth(smoother);
    const dense *all = write_out(COUNT, COUNT);
    for (size_t i = 1; i < COUNT; i++) {
        double step[COUNT] = {0};
        double ramp[COUNT] = {0};
        for (size_t j = i; j < COUNT; j++) {
            step[j] = 1;
            ramp[j] = all->x[j] - all->x[i];
        }
        const jf_score *score = jf_score_at(smoother, i);
        const double variance = model->variance;
        assert_near(score->level * variance, weighed(all, step, all->errors), TOLERANCE);
        assert_near(score->slope * variance, weighed(all, ramp, all->errors), TOLERANCE);
        assert_near(score->level_info * variance, weighed(all, step, step), TOLERANCE);
        assert_near(score->cross_info * variance, weighed(all, step, ramp), TOLERANCE);
        assert_near(score->slope_info * variance, weighed(all, ramp, ramp), TOLERANCE);
        const jf_event *event = jf_event_at(model, i);
        assert_near(event->size, event->push + event->variance * weighed(all, step, all->errors),
                    1e-4);
    }
}
END_TEST

START_TEST(residuals_leave_their_sample_out) {
    make_example(_i, 0);
    jf_smooth(smoother);
    const size_t chosen[] = {0, 6, 7, JUMP - 1, JUMP, WILD, KINK, 36, BENT_JUMP, COUNT - 1};
    for (size_t k = 0; k < sizeof chosen / sizeof *chosen; k++) {
        const size_t i = chosen[k];
        const dense *others = write_out(COUNT, i);
        long double variance = others->covariance[i][i];
        const double foretold = condition(others, others->covariance[i], &variance);
        const jf_score *score = jf_score_at(smoother, i);
        assert_near(score->residual, others->errors[i] - foretold, TOLERANCE);
        assert_near(score->residual_variance, (double)variance * model->variance, TOLERANCE);
        const dense *earlier = write_out(i, COUNT);
        variance = earlier->covariance[i][i];
        const double error =
            earlier->errors[i] - condition(earlier, earlier->covariance[i], &variance);
        assert_near(score->surprise, error * fabs(error) / (double)variance / model->variance,
                    TOLERANCE);
    }
}
END_TEST

/* The posterior of the level plus `slopes` times the slope, with the coloured noise or without. */
static void assert_probe(const dense *all, const jf_probe *probe, double slopes, double noise) {
    const size_t i = probe->sample;
    long double with[COUNT];
    for (size_t j = 0; j < COUNT; j++)
        with[j] = trend_covariance(all, i, 0, j, 0) + slopes * trend_covariance(all, i, 1, j, 0) +
                  noise * all->noise[i][j];
    long double variance = with[i] + slopes * trend_covariance(all, i, 0, i, 1) +
                           slopes * slopes * trend_covariance(all, i, 1, i, 1);
    const double mean = all->mean[i] + slopes * all->slope + condition(all, with, &variance);
    assert_near(probe->mean[0] + slopes * probe->mean[1], mean, TOLERANCE);
    assert_near(probe->covariance[0][0] +
                    slopes * (2 * probe->covariance[0][1] + slopes * probe->covariance[1][1]),
                (double)variance, 1e-3);
}

START_TEST(probes_give_the_posterior_of_the_curve) {
    make_example(_i / 2, 0);
    const double noise = _i % 2;
    jf_probe probes[] = {{.sample = 0},    {.sample = 7},         {.sample = JUMP - 1},
                         {.sample = JUMP}, {.sample = WILD},      {.sample = KINK},
                         {.sample = 37},   {.sample = BENT_JUMP}, {.sample = COUNT - 1}};
    smoother->probes = probes;
    smoother->probe_count = sizeof probes / sizeof *probes;
    for (int k = 0; k < 3; k++)
        smoother->in_curve[k] = noise * (k == 2 || model->dynamics.colour == JF_FLICKER);
    jf_smooth(smoother);
    const dense *all = write_out(COUNT, COUNT);
    for (size_t k = 0; k < smoother->probe_count; k++)
        for (int slopes = -3; slopes <= 3; slopes += 3)
            assert_probe(all, &probes[k], slopes, noise);
    smoother->probes = NULL;
}
END_TEST

static void change_window(size_t begin) {
    jf_set_event(model, begin + 2, jf_jump_event(model, begin + 2, 1, 1));
    jf_set_label(model, begin + 4, model->samples[begin + 4].label == JF_WILD ? JF_MAIN : JF_WILD);
    model->samples[begin + 5].regime = 1;
}

/* Each window is changed in turn, with no whole pass in between. */
START_TEST(windows_equal_the_whole_pass_after_changes) {
    enum { WIDTH = JF_CHECKPOINT_STRIDE };
    make_example(_i, 0);
    jf_model twin = {0};
    jf_smoother whole;
    jf_smooth(smoother);
    assert_ok(jf_copy_model(model, &example.pool, &twin));
    assert_ok(jf_smoother_create(&twin, &example.pool, &whole));
    double total = jf_smooth(&whole);
    for (size_t begin = 0; begin < COUNT; begin += WIDTH) {
        jf_open_window(smoother, begin + 2, begin + 6);
        const double before = jf_smooth_window(smoother);
        change_window(begin);
        smoother->changed = true;
        const double gain = jf_smooth_window(smoother) - before;
        assert_ok(jf_copy_model(model, &example.pool, &twin));
        const double after = jf_smooth(&whole);
        assert_near(gain, after - total, 1e-4);
        total = after;
        for (size_t i = smoother->begin; i < smoother->end; i++) {
            const jf_score *found = jf_score_at(smoother, i);
            const jf_score *expected = jf_score_at(&whole, i);
            assert_near(found->level, expected->level, 1e-4);
            assert_near(found->level_info, expected->level_info, 1e-4);
            assert_near(found->slope, expected->slope, 1e-4);
            assert_near(found->residual, expected->residual, 1e-4);
        }
    }
}
END_TEST

START_TEST(a_far_off_push_does_not_pull_the_size) {
    make_example(_i, 0);
    jf_smooth(smoother);
    const double size = jf_event_at(model, JUMP)->size;
    for (size_t i = JUMP; i < COUNT; i++)
        model->samples[i].y += 1e6;
    jf_smooth(smoother);
    ck_assert_double_eq_tol(jf_event_at(model, JUMP)->size, size + 1e6, 0.01);
}
END_TEST

START_TEST(reversing_twice_changes_nothing) {
    make_example(_i, 0);
    const double value = jf_smooth(smoother);
    const double size = jf_event_at(model, JUMP)->size;
    jf_reverse_model(model);
    ck_assert_double_eq(jf_event_at(model, COUNT - JUMP)->size, -size);
    ck_assert_double_eq(jf_x(model, 0), example.series->x[COUNT - 1]);
    jf_reverse_model(model);
    assert_near(jf_smooth(smoother), value, 1e-3);
}
END_TEST

/* Only a model that is nearly the same from both ends can show that. A gap takes its loudness and
 * its regime from one side, and a walking curvature has its prior at the first sample. */
START_TEST(reversed_scores_are_those_of_the_other_direction) {
    make_example(_i, 0);
    if (model->dynamics.trend == JF_CURVING)
        model->dynamics.trend = JF_BENDING;
    for (size_t i = 0; i < COUNT; i++) {
        model->samples[i].loudness = 1;
        model->samples[i].regime = 0;
    }
    jf_score expected[COUNT];
    jf_smooth(smoother);
    for (size_t i = 0; i < COUNT; i++)
        expected[i] = *jf_score_at(smoother, i);
    jf_reverse_model(model);
    jf_smooth(smoother);
    jf_reverse_model(model);
    jf_reverse_scores(smoother);
    for (size_t i = 1; i < COUNT; i++) {
        const jf_score *found = jf_score_at(smoother, i);
        assert_near(found->level, expected[i].level, 0.01);
        assert_near(found->level_info, expected[i].level_info, 0.01);
        assert_near(found->residual, expected[i].residual, 0.01);
        assert_near(found->residual_variance, expected[i].residual_variance, 0.01);
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_likelihood_is_that_of_the_dense_covariance, 0, FORMS);
    tcase_add_loop_test(tests, scores_are_those_of_a_step_and_a_ramp, 0, FORMS);
    tcase_add_loop_test(tests, residuals_leave_their_sample_out, 0, FORMS);
    tcase_add_loop_test(tests, probes_give_the_posterior_of_the_curve, 0, 2 * FORMS);
    tcase_add_loop_test(tests, windows_equal_the_whole_pass_after_changes, 0, FORMS);
    tcase_add_loop_test(tests, a_far_off_push_does_not_pull_the_size, 0, FORMS);
    tcase_add_loop_test(tests, reversing_twice_changes_nothing, 0, FORMS);
    tcase_add_loop_test(tests, reversed_scores_are_those_of_the_other_direction, 0, FORMS);
}
