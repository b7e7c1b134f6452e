/* Cells against the samples that they stand for, and the search on them against the full one. */
#include "core/random.h"
#include "model/cells.h"
#include "scan/coarse/coarse.h"
#include "scan/edges.h"
#include "scan/search.h"
#include "support/runner.h"

#include <stdio.h>

enum { LENGTH = 3001, JUMP = 1234 };

static double x[LENGTH], y[LENGTH], weights[LENGTH], noise[LENGTH];
static jumpfit_series *series;
static jf_search full, coarse;

/* A slow wave with one jump, at uneven x far from 0, with weights. */
static void draw(int seed) {
    jf_random random = jf_random_stream(8, (uint64_t)seed);
    for (size_t i = 0; i < LENGTH; i++) {
        x[i] = 1e9 + (double)i + jf_random_uniform(&random, 0, 0.9);
        weights[i] = jf_random_uniform(&random, 0.5, 2);
        noise[i] = jf_random_normal(&random) / sqrt(weights[i]);
        y[i] = 3 * sin((double)i / 500) + 6 * (i >= JUMP) + noise[i];
    }
}

static void lay_tracks(void) {
    jf_pool_free(&full.pool);
    jf_pool_free(&coarse.pool);
    jumpfit_series_free(series);
    assert_ok(jumpfit_series_create(x, y, weights, LENGTH, &series));
    full = coarse = (jf_search){.searching = true, .track = {.series = series}};
    assert_ok(jf_lay_track(&full.track, &full.pool));
    assert_ok(jf_lay_track(&coarse.track, &coarse.pool));
}

START_TEST(a_summary_is_that_of_least_squares) {
    draw(0);
    lay_tracks();
    const size_t begin = 100;
    const size_t end = begin + (size_t)_i;
    double weight = 0, mean_x = 0, mean_y = 0, xx = 0, xy = 0, scatter = 0;
    for (size_t i = begin; i < end; i++)
        weight += series->weight[i];
    for (size_t i = begin; i < end; i++) {
        mean_x += series->weight[i] * (x[i] - 1e9) / weight;
        mean_y += series->weight[i] * series->y[i] / weight;
    }
    for (size_t i = begin; i < end; i++) {
        xx += series->weight[i] * pow(x[i] - 1e9 - mean_x, 2);
        xy += series->weight[i] * (x[i] - 1e9 - mean_x) * series->y[i];
    }
    for (size_t i = begin; i < end; i++)
        scatter +=
            series->weight[i] * pow(series->y[i] - mean_y - xy / xx * (x[i] - 1e9 - mean_x), 2);
    const jf_summary found = jf_summarise(series, 1, begin, end);
    ck_assert_double_eq_tol(found.weight, weight, 1e-12);
    ck_assert_double_eq_tol(found.x - 1e9, mean_x, 1e-6);
    ck_assert_double_eq_tol(found.y, mean_y, 1e-12);
    ck_assert_double_eq_tol(found.scatter, scatter, 1e-10);
}
END_TEST

static void merge(jf_search *search, bool backwards) {
    static uint8_t single[LENGTH];
    for (size_t i = 0; i < LENGTH; i++) {
        const size_t row = backwards ? LENGTH - 1 - i : i;
        single[row] = i < 5 || i + 5 >= LENGTH || (i + 9 >= JUMP && i < JUMP + 9);
    }
    assert_ok(jf_gather_news(&search->track, &search->pool));
    assert_ok(jf_merge_track(&(jf_merging){single, 16, backwards}, &search->pool, &search->track));
}

START_TEST(a_mirror_image_gets_the_mirrored_cells) {
    draw(0);
    lay_tracks();
    merge(&full, false);
    merge(&coarse, true);
    const size_t count = full.track.count;
    ck_assert_uint_eq(coarse.track.count, count);
    for (size_t k = 0; k < count; k++) {
        ck_assert_uint_eq(full.track.starts[k], LENGTH - coarse.track.starts[count - k]);
        ck_assert_uint_le(full.track.starts[k + 1] - full.track.starts[k], 16);
    }
}
END_TEST

/* Returns the log posterior of a model with the true jump. */
static double smooth(jf_search *search, double reach, size_t *jump) {
    jf_model *model = &search->model;
    for (*jump = 0; jf_row(model, *jump) < JUMP;)
        ++*jump;
    model->dynamics = (jf_dynamics){JF_BENDING, .roughness = jf_roughness(reach)};
    model->variance = pow(jf_y_scale(&search->track), -2) / series->weight_scale;
    jf_set_event(model, *jump, jf_jump_event(model, *jump, 0, 0));
    jf_refresh(search);
    return search->log_posterior;
}

START_TEST(cells_tell_a_stiff_trend_what_the_samples_do) {
    draw(_i);
    lay_tracks();
    merge(&coarse, false);
    assert_ok(jf_begin_search(&full));
    assert_ok(jf_begin_search(&coarse));
    size_t at[2];
    const double gains[] = {smooth(&full, 400, at) - smooth(&full, 100, at),
                            smooth(&coarse, 400, at + 1) - smooth(&coarse, 100, at + 1)};
    ck_assert_double_gt(fabs(gains[0]), 5);
    ck_assert_double_eq_tol(gains[1], gains[0], 0.002 * fabs(gains[0]));
    const jf_event *exact = jf_event_at(&full.model, at[0]);
    const jf_event *merged = jf_event_at(&coarse.model, at[1]);
    ck_assert_double_eq_tol(merged->size, exact->size,
                            0.1 * sqrt(exact->doubt * full.model.variance));
    ck_assert_double_eq_tol(merged->doubt, exact->doubt, 0.01 * exact->doubt);
    const jf_sums *sums[] = {&full.smoother.sums, &coarse.smoother.sums};
    ck_assert_double_eq_tol(sums[1]->squares / sums[1]->observed / full.model.variance,
                            sums[0]->squares / sums[0]->observed / full.model.variance, 0.03);
}
END_TEST

/* The rows that follow a jump, and with a "w" those that are wild. */
static void describe(const jf_model *model, char *text, size_t room) {
    size_t length = 0;
    for (size_t i = 0; i < model->track->count && length + 20 < room; i++) {
        if (jf_has_jump(model, i))
            length += (size_t)snprintf(text + length, room - length, "%zu ", jf_row(model, i));
        if (model->samples[i].label == JF_WILD)
            length += (size_t)snprintf(text + length, room - length, "w%zu ", jf_row(model, i));
    }
}

enum { NOTHING, WILD, PULSE, NEAR_THE_END, SECOND_JUMP, FEATURES };

START_TEST(the_search_on_cells_finds_what_the_full_one_does) {
    draw(_i);
    for (size_t i = 0; i < LENGTH; i++) {
        const double added[] = {[WILD] = 9 * (i == 2000),
                                [PULSE] = 8 * (i >= 2000 && i < 2005),
                                [NEAR_THE_END] = 9 * (i + 7 >= LENGTH),
                                [SECOND_JUMP] = -7 * (i >= JUMP + 11)};
        y[i] += added[_i];
    }
    lay_tracks();
    assert_ok(jf_begin_search(&full));
    jf_explain(&full);
    ck_assert(jf_explain_coarsely(&coarse, false));
    ck_assert_uint_lt(coarse.track.count, LENGTH / 8);
    char expected[200] = "", found[200] = "";
    describe(&full.model, expected, sizeof expected);
    describe(&coarse.model, found, sizeof found);
    ck_assert_str_eq(found, expected);
    ck_assert((_i == NOTHING) == (strcmp(found, "1234 ") == 0));
}
END_TEST

enum { CORRELATED, CYCLE, LOUDER, SKEWED, TWO_MODES, ROUGH, OBSTACLES };

START_TEST(cells_are_given_up_where_they_would_hide_something) {
    draw(_i);
    for (size_t i = 1; i < LENGTH; i++) {
        const double added[] = {[CORRELATED] = 0.15 * noise[i - 1],
                                [CYCLE] = 0.3 * sin(2.1 * (double)i),
                                [LOUDER] = noise[i] * (i > 2000 && i < 2060),
                                [SKEWED] = 0.1 * noise[i] * noise[i],
                                [TWO_MODES] = 7 * (noise[LENGTH - i] > 0),
                                [ROUGH] = 5 * sin(pow((double)i / 150, 2))};
        y[i] += added[_i];
    }
    lay_tracks();
    ck_assert(!jf_explain_coarsely(&coarse, _i % 2));
    ck_assert(!coarse.track.cells && coarse.track.count == LENGTH);
    assert_ok(coarse.status);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_summary_is_that_of_least_squares, 2, 12);
    tcase_add_test(tests, a_mirror_image_gets_the_mirrored_cells);
    tcase_add_loop_test(tests, cells_tell_a_stiff_trend_what_the_samples_do, 0, 3);
    tcase_add_loop_test(tests, the_search_on_cells_finds_what_the_full_one_does, 0, FEATURES);
    tcase_add_loop_test(tests, cells_are_given_up_where_they_would_hide_something, 0, OBSTACLES);
}
