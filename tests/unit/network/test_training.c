#include "core/options.h"
#include "network/detector_loss.h"
#include "network/features.h"
#include "network/generator.h"
#include "support/runner.h"

#include <jumpfit/jumpfit.h>
#include <math.h>

static void set(jumpfit_options *options, jumpfit_option key, double value) {
    assert_ok(jumpfit_options_set(options, key, value));
}

static jumpfit_options small(double steps) {
    jumpfit_options options = {0};
    set(&options, JUMPFIT_OPTION_WIDTH, 8);
    set(&options, JUMPFIT_OPTION_DEPTH, 4);
    set(&options, JUMPFIT_OPTION_STEPS, steps);
    set(&options, JUMPFIT_OPTION_BATCH_SIZE, 20);
    set(&options, JUMPFIT_OPTION_LEARNING_RATE, 0.01);
    return options;
}

static jumpfit_model *trained(const jumpfit_options *options) {
    jumpfit_model *model;
    assert_ok(jumpfit_train(options, &model));
    return model;
}

/* Two short examples of random features. */
static jf_chunk random_chunk(const jumpfit_model *model, jf_pool *pool) {
    jf_chunk chunk = jf_chunk_create(model, 7, pool);
    jf_random random = jf_random_stream(1, 1);
    for (size_t k = 0; k < (size_t)11 * JF_FEATURES; k++)
        chunk.pass.features.data[k] = (float)(2 * jf_random_normal(&random));
    chunk.count = 2;
    chunk.lengths[0] = 4;
    chunk.lengths[1] = 7;
    chunk.targets[1] = 1;
    chunk.targets[6] = chunk.targets[10] = 0.5;
    return chunk;
}

START_TEST(gradient_agrees_with_finite_differences) {
    const jumpfit_options options = small(1);
    jumpfit_model *model = trained(&options);
    jf_chunk chunk = random_chunk(model, &model->pool);
    chunk.thrift = _i;
    float *gradient = JF_NEW(&model->pool, float, model->parameter_count);
    float *unused = JF_NEW(&model->pool, float, model->parameter_count);
    jf_chunk_loss(model, &chunk, 0.5, gradient);
    double error = 0;
    double size = 0;
    for (size_t p = 0; p < model->parameter_count; p++) {
        const float kept = model->parameters[p];
        const float step = 1e-4F; /* small, since few corners of the triangle may be crossed */
        model->parameters[p] = kept + step;
        const double above = jf_chunk_loss(model, &chunk, 0.5, unused);
        model->parameters[p] = kept - step;
        const double below = jf_chunk_loss(model, &chunk, 0.5, unused);
        model->parameters[p] = kept;
        error += fabs((above - below) / (2 * step) - gradient[p]);
        size += fabsf(gradient[p]);
    }
    ck_assert_double_lt(error, 0.005 * size);
    jumpfit_model_free(model);
}
END_TEST

START_TEST(the_seed_decides_and_threads_do_not) {
    jumpfit_options options = small(5);
    jumpfit_model *models[3];
    for (int k = 0; k < 3; k++) {
        set(&options, JUMPFIT_OPTION_THREADS, k == 1 ? 3 : 1);
        set(&options, JUMPFIT_OPTION_SEED, k == 2);
        models[k] = trained(&options);
    }
    ck_assert_mem_eq(models[0]->parameters, models[1]->parameters,
                     models[0]->parameter_count * sizeof(float));
    ck_assert(models[0]->parameters[0] != models[2]->parameters[0]);
    for (int k = 0; k < 3; k++)
        jumpfit_model_free(models[k]);
}
END_TEST

START_TEST(widening_keeps_what_was_learnt) {
    jumpfit_options options = small(20);
    jumpfit_model *narrow = trained(&options);
    options = small(1);
    options.model = narrow;
    set(&options, JUMPFIT_OPTION_WIDTH, 20);
    set(&options, JUMPFIT_OPTION_LEARNING_RATE, 1e-9);
    jumpfit_model *wide = trained(&options);
    const jf_chunk before = random_chunk(narrow, &narrow->pool);
    const jf_chunk after = random_chunk(wide, &wide->pool);
    jf_run_float(narrow, (jf_sequences){1, 11, NULL}, &before.pass);
    jf_run_float(wide, (jf_sequences){1, 11, NULL}, &after.pass);
    for (size_t row = 0; row < 11; row++)
        ck_assert_double_eq_tol(jf_pass_logit(&after.pass, row), jf_pass_logit(&before.pass, row),
                                1e-5);
    jumpfit_model_free(narrow);
    jumpfit_model_free(wide);
}
END_TEST

/* The labels are two gaps after the step, which only they can teach. The rows come reversed, and
 * the longer signals have to be cut. */
START_TEST(learns_the_callers_labels) {
    enum { SIGNALS = 12, LONGEST = 400 };
    jumpfit_series *signals[SIGNALS];
    size_t indices[SIGNALS];
    for (size_t k = 0; k < SIGNALS; k++) {
        const size_t count = k % 6 == 5 ? LONGEST : 30;
        double x[LONGEST];
        double y[LONGEST];
        indices[k] = 4 + k;
        for (size_t row = 0; row < count; row++) {
            x[row] = -(double)row;
            y[row] = (row < indices[k] + 2) + 0.05 * sin((double)(row * row + k));
        }
        assert_ok(jumpfit_series_create(x, y, NULL, count, &signals[k]));
    }
    jumpfit_options options = small(60);
    jumpfit_model *model;
    assert_ok(jumpfit_train_labelled((const jumpfit_series *const *)signals, indices, SIGNALS - 2,
                                     &options, &model));
    options = (jumpfit_options){.model = model};
    set(&options, JUMPFIT_OPTION_METHOD, JUMPFIT_METHOD_NETWORK);
    for (size_t k = 0; k < SIGNALS; k++) {
        jumpfit_detection *found;
        assert_ok(jumpfit_detect(signals[k], &options, &found));
        ck_assert_uint_eq(jumpfit_detection_indices(found)[0], indices[k]);
        jumpfit_detection_free(found);
        jumpfit_series_free(signals[k]);
    }
    jumpfit_model_free(model);
}
END_TEST

static int cancel(double fraction, double loss, void *user_data) {
    (void)user_data;
    return fraction > 0 && loss > 0;
}

START_TEST(refuses_bad_requests_and_can_be_cancelled) {
    jumpfit_options options = small(1e9);
    options.progress = cancel;
    jumpfit_model *model;
    assert_refused(jumpfit_train(&options, &model), JUMPFIT_CANCELLED, "cancelled");
    set(&options, JUMPFIT_OPTION_WIDTH, 6);
    assert_refused(jumpfit_train(&options, &model), JUMPFIT_ERROR_ARGUMENT, "width is 6");
    set(&options, JUMPFIT_OPTION_WIDTH, 512);
    set(&options, JUMPFIT_OPTION_DEPTH, 32);
    assert_refused(jumpfit_train(&options, &model), JUMPFIT_ERROR_LIMIT, "limit");
    set(&options, JUMPFIT_OPTION_GATES, 2);
    assert_refused(jumpfit_train(&options, &model), JUMPFIT_ERROR_ARGUMENT, "gates is 2");
    jumpfit_series *series;
    assert_ok(jumpfit_series_create(NULL, (double[]){0, 0, 0, 0, 1, 1, 1, 1}, NULL, 8, &series));
    const jumpfit_series *signals[] = {series, NULL};
    assert_refused(jumpfit_train_labelled(signals, (size_t[]){7}, 1, NULL, &model),
                   JUMPFIT_ERROR_DATA, "largest x");
    assert_refused(jumpfit_train_labelled(signals, (size_t[]){8}, 1, NULL, &model),
                   JUMPFIT_ERROR_DATA, "no usable row");
    assert_refused(jumpfit_train_labelled(signals, (size_t[]){3, 3}, 2, NULL, &model),
                   JUMPFIT_ERROR_ARGUMENT, "signal 1");
    assert_refused(jumpfit_train_labelled(NULL, NULL, 0, NULL, &model), JUMPFIT_ERROR_DATA,
                   "count is 0");
    ck_assert_ptr_null(model);
    jumpfit_series_free(series);
}
END_TEST

START_TEST(generator_has_the_asked_height_and_noise) {
    enum { COUNT = 20000 };
    static double x[COUNT];
    static double clean[COUNT];
    static double noisy[COUNT];
    size_t index;
    assert_ok(jumpfit_generate_signal(3, COUNT, 1.5, 0, x, clean, &index));
    assert_ok(jumpfit_generate_signal(3, COUNT, 1.5, 0.4, x, noisy, &index));
    ck_assert_double_eq_tol(fabs(clean[index + 1] - clean[index]), 1.5, 0.01);
    double squares = 0;
    for (size_t i = 0; i < COUNT; i++)
        squares += pow(noisy[i] - clean[i], 2);
    ck_assert_double_eq_tol(sqrt(squares / COUNT), 0.4, 0.01);
    assert_refused(jumpfit_generate_signal(3, 7, 1, 0, x, clean, &index), JUMPFIT_ERROR_ARGUMENT,
                   "count is 7");
    assert_refused(jumpfit_generate_signal(3, 8, NAN, 0, x, clean, &index), JUMPFIT_ERROR_ARGUMENT,
                   "height is nan");
}
END_TEST

/* For true probabilities, that of the drawn gap averages to the sum of their squares. */
START_TEST(generators_odds_are_calibrated) {
    enum { DRAWS = 3000 };
    double x[JF_LONGEST_DRAW];
    double y[JF_LONGEST_DRAW];
    double odds[JF_LONGEST_DRAW];
    jf_signal signal = {.x = x, .y = y, .odds = odds};
    jf_random random = jf_random_stream(0, 0);
    double excess = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        jf_draw_training_signal(&random, &signal);
        excess += odds[signal.gap];
        for (size_t gap = 0; gap + 1 < signal.count; gap++)
            excess -= odds[gap] * odds[gap];
    }
    ck_assert_double_eq_tol(excess / DRAWS, 0, 0.008);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, gradient_agrees_with_finite_differences, 0, 2);
    tcase_add_test(tests, the_seed_decides_and_threads_do_not);
    tcase_add_test(tests, widening_keeps_what_was_learnt);
    tcase_add_test(tests, learns_the_callers_labels);
    tcase_add_test(tests, refuses_bad_requests_and_can_be_cancelled);
    tcase_add_test(tests, generator_has_the_asked_height_and_noise);
    tcase_add_test(tests, generators_odds_are_calibrated);
}
