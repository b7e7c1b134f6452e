/* The caller's filters on verdicts with known odds, and intervals against trying every run. */
#include "core/random.h"
#include "scan/choice.h"
#include "scan/interval.h"
#include "searching.h"

enum { JUMPS = 4 };

static const size_t places[JUMPS] = {80, 120, 220, 320};
static const double sizes[JUMPS] = {20, -10, 30, 12};
static const double log_odds[JUMPS] = {5, 9, 2, -1};

static jf_verdicts list_known_jumps(jumpfit_option key, double value) {
    make_noise(0);
    assert_ok(jumpfit_options_set(settings, key, value));
    for (int k = 0; k < JUMPS; k++)
        add_step(places[k], sizes[k]);
    start_search();
    for (int k = 0; k < JUMPS; k++)
        jf_set_event(&search.model, places[k], jf_jump_event(&search.model, places[k], 0, 0));
    jf_refresh(&search);
    jf_verdicts verdicts;
    ck_assert(jf_list_verdicts(&search, &verdicts) && verdicts.count == JUMPS);
    for (int k = 0; k < JUMPS; k++)
        verdicts.each[k].log_odds = log_odds[k];
    return verdicts;
}

static const struct {
    jumpfit_option key;
    bool chosen[JUMPS];
    double value;
} choices[] = {{JUMPFIT_OPTION_SENSITIVITY, {1, 1, 1, 0}, 0.5},
               {JUMPFIT_OPTION_SENSITIVITY, {1, 1, 1, 1}, 0.9},
               {JUMPFIT_OPTION_SENSITIVITY, {1, 1, 0, 0}, 0.05},
               {JUMPFIT_OPTION_MAX_COUNT, {0, 1, 0, 0}, 1},
               {JUMPFIT_OPTION_COUNT, {1, 1, 1, 1}, 4},
               {JUMPFIT_OPTION_COUNT, {1, 1, 0, 0}, 2},
               {JUMPFIT_OPTION_MIN_SIZE, {1, 0, 1, 0}, 15},
               {JUMPFIT_OPTION_DIRECTION, {0, 1, 0, 0}, -1},
               {JUMPFIT_OPTION_MIN_DISTANCE, {1, 1, 1, 0}, 40},
               {JUMPFIT_OPTION_MIN_DISTANCE, {0, 1, 1, 0}, 41}};

START_TEST(the_most_certain_jumps_that_pass_are_chosen) {
    jf_verdicts verdicts = list_known_jumps(choices[_i].key, choices[_i].value);
    jf_choose_jumps(&search, &verdicts);
    assert_ok(search.status);
    for (int k = 0; k < JUMPS; k++)
        ck_assert_int_eq(verdicts.each[k].chosen, choices[_i].chosen[k]);
}
END_TEST

START_TEST(among_certain_jumps_the_largest_comes_first) {
    jf_verdicts verdicts = list_known_jumps(JUMPFIT_OPTION_MAX_COUNT, 1);
    for (int k = 0; k < JUMPS; k++)
        verdicts.each[k].log_odds += 100;
    jf_choose_jumps(&search, &verdicts);
    for (int k = 0; k < JUMPS; k++)
        ck_assert(verdicts.each[k].chosen == (sizes[k] == 30));
}
END_TEST

START_TEST(a_count_is_refused_until_enough_jumps_are_added) {
    jf_verdicts verdicts = list_known_jumps(JUMPFIT_OPTION_COUNT, 7);
    jf_choose_jumps(&search, &verdicts);
    assert_refused(search.status, JUMPFIT_ERROR_DATA, "only 4 jumps");
    search.status = JUMPFIT_OK;
    jf_add_required_jumps(&search);
    ck_assert(jf_list_verdicts(&search, &verdicts) && verdicts.count >= 7);
    jf_choose_jumps(&search, &verdicts);
    assert_ok(search.status);
}
END_TEST

START_TEST(a_required_jump_goes_where_least_squares_puts_it) {
    make_noise(_i);
    add_step(170, 0.7);
    assert_ok(jumpfit_options_set(settings, JUMPFIT_OPTION_COUNT, 1));
    start_search();
    jf_add_required_jumps(&search);
    double total = 0;
    for (size_t i = 0; i < COUNT; i++)
        total += readings[i];
    double left = 0;
    double best = 0;
    double chosen = NAN;
    for (size_t i = 1; i < COUNT; i++) {
        left += readings[i - 1] - total / COUNT;
        const double gain = left * left * COUNT / (double)(i * (COUNT - i)) / 2;
        best = fmax(gain, best);
        chosen = jf_has_jump(&search.model, i) ? gain : chosen;
    }
    ck_assert_double_eq_tol(chosen, best, 0.2); /* the prior differs a little from gap to gap */
}
END_TEST

START_TEST(an_interval_is_the_shortest_run_that_holds_enough) {
    enum { GAPS = 30 };
    jf_random random = jf_random_stream(8, (uint64_t)_i);
    double probability[GAPS];
    double total = 0;
    for (size_t gap = 0; gap < GAPS; gap++)
        total += probability[gap] = exp(3 * jf_random_normal(&random));
    jf_jump jump = {.gap = jf_random_index(&random, GAPS)};
    jf_credible_interval(probability, 0, GAPS, &jump);
    ck_assert(jump.first <= jump.gap && jump.gap <= jump.last);
    ck_assert_double_ge(jump.probability, 0.95 * total);
    for (size_t first = 0; first <= jump.gap; first++) {
        double held = 0;
        for (size_t last = first; last < GAPS; last++) {
            held += probability[last];
            if (first == jump.first && last == jump.last)
                ck_assert_double_eq_tol(jump.probability, held, 1e-9 * total);
            if (last >= jump.gap && held >= 0.95 * total)
                ck_assert_uint_ge(last - first, jump.last - jump.first);
        }
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_most_certain_jumps_that_pass_are_chosen, 0,
                        sizeof choices / sizeof *choices);
    tcase_add_test(tests, among_certain_jumps_the_largest_comes_first);
    tcase_add_test(tests, a_count_is_refused_until_enough_jumps_are_added);
    tcase_add_loop_test(tests, a_required_jump_goes_where_least_squares_puts_it, 0, 3);
    tcase_add_loop_test(tests, an_interval_is_the_shortest_run_that_holds_enough, 0, 10);
}
