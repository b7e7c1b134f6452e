/* Seeds, proposals and sweeps, against the exact log posterior. */
#include "scan/proposals.h"
#include "scan/seeds.h"
#include "scan/sweep.h"
#include "searching.h"

static jf_model *const model = &search.model;

START_TEST(seeds_are_the_plain_edges_and_wild_samples) {
    make_noise(_i);
    add_step(100, 30);
    add_step(250, -15);
    readings[180] += 25;
    start_search();
    jf_seed(&search);
    ck_assert_str_eq(jump_list(), "100 250");
    ck_assert_int_eq(model->samples[180].label, JF_WILD);
    ck_assert_double_eq_tol(jf_event_at(model, 100)->size / reading_unit(),
                            readings[100] - readings[99], 0.5);
    ck_assert_double_eq_tol(sqrt(model->variance) / reading_unit(), 1, 0.25);
}
END_TEST

START_TEST(seeds_tell_two_modes_from_jumps) {
    make_noise(1);
    bool second[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        second[i] = readings[i] > 0.5;
    make_noise(0);
    for (size_t i = 0; i < COUNT; i++)
        readings[i] += 20 * second[i];
    start_search();
    jf_seed(&search);
    ck_assert_str_eq(jump_list(), "");
    ck_assert_double_eq_tol(model->second_mode / reading_unit(), 20, 1);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert((model->samples[i].label == JF_SECOND_MODE) == second[i]);
}
END_TEST

static void start_with_dynamics(int kind) {
    const jf_dynamics kinds[] = {{JF_BENDING, JF_WHITE, -9, 0, 0, 0, 0},
                                 {JF_CURVING, JF_WHITE, -7, 0, 0, 0, 0},
                                 {JF_BENDING, JF_FADING, -9, -1, 0.3, 0, 0},
                                 {JF_BENDING, JF_FLICKER, -9, -1.5, 0.3, 0, 0}};
    start_search();
    model->dynamics = kinds[kind];
    jf_refresh(&search);
}

static void assert_foretold(jf_proposal proposal) {
    const double before = search.log_posterior;
    ck_assert_double_gt(proposal.gain, 0);
    jf_accept(model, &proposal);
    jf_refresh(&search);
    ck_assert_double_eq_tol(search.log_posterior - before, proposal.gain, 0.1);
}

START_TEST(a_jump_gains_what_was_foretold) {
    make_noise(0);
    add_step(150, 4);
    start_with_dynamics(_i);
    assert_foretold(jf_propose_jump(&search, 150));
    ck_assert(jf_propose_jump(&search, 150).gain == -INFINITY);
    ck_assert_double_lt(jf_propose_jump(&search, 300).gain, 0);
}
END_TEST

START_TEST(a_kink_gains_what_was_foretold) {
    make_noise(0);
    for (size_t i = 200; i < COUNT; i++)
        readings[i] += 0.5 * (double)(i - 200);
    start_with_dynamics(2 * _i);
    assert_foretold(jf_propose_bend(&search, 200, 0));
}
END_TEST

START_TEST(a_wild_label_gains_what_was_foretold) {
    make_noise(0);
    readings[70] += 9;
    start_with_dynamics(_i);
    ck_assert(jf_may_relabel(&search, 70, 0));
    assert_foretold(jf_propose_label(&search, 70));
    ck_assert_int_eq(model->samples[70].label, JF_WILD);
}
END_TEST

START_TEST(a_sweep_finds_a_small_step_and_moves_a_misplaced_one) {
    make_noise(0);
    add_step(120, 10);
    add_step(300, -2);
    start_search();
    jf_set_event(model, 122, jf_jump_event(model, 122, 10 * reading_unit(), model->variance));
    for (int round = 0; round < 3; round++) {
        jf_refresh(&search);
        jf_sweep(&search, 0);
    }
    size_t found[2] = {0};
    for (size_t i = 1; i < COUNT; i++)
        found[i >= 297 && i <= 303] += jf_has_jump(model, i);
    ck_assert(jf_has_jump(model, 120) && found[0] == 1 && found[1] == 1);
}
END_TEST

/* A window sees the urn in another order than the whole series does, and holds the sizes outside it
 * fixed, so a change that gains next to nothing there may lose a little. */
START_TEST(a_sweep_never_lowers_the_log_posterior) {
    make_noise(_i);
    for (size_t k = 1; k <= 5; k++) {
        add_step(k * 67 + (size_t)_i, (k % 2 ? 1 : -1) * (1 + (double)((k + (size_t)_i) % 4)));
        readings[k * 53] += 6;
    }
    start_with_dynamics(_i % 4);
    const double start = search.log_posterior;
    for (int round = 0; round < 4; round++) {
        const double before = search.log_posterior;
        const double gain = jf_sweep(&search, 0);
        jf_refresh(&search);
        ck_assert_double_gt(gain, -1e-6);
        ck_assert_double_gt(search.log_posterior, before - 0.2);
    }
    ck_assert_double_gt(search.log_posterior, start + 10);
}
END_TEST

START_TEST(a_moved_jump_gains_about_what_was_foretold) {
    make_noise(_i);
    add_step(200, 4);
    start_with_dynamics(_i);
    jf_set_event(model, 202, jf_jump_event(model, 202, 0, 0));
    const double before = jf_smooth(&search.smoother);
    const jf_event event = *jf_event_at(model, 202);
    const double gain = jf_moving_gain(jf_score_at(&search.smoother, 200), event.size);
    jf_set_event(model, 202, (jf_event){0});
    jf_set_event(model, 200, event);
    ck_assert_double_eq_tol(jf_smooth(&search.smoother) - before, gain, 0.15 * gain);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_moved_jump_gains_about_what_was_foretold, 0, 4);
    tcase_add_loop_test(tests, seeds_are_the_plain_edges_and_wild_samples, 0, 2);
    tcase_add_test(tests, seeds_tell_two_modes_from_jumps);
    tcase_add_loop_test(tests, a_jump_gains_what_was_foretold, 0, 4);
    tcase_add_loop_test(tests, a_kink_gains_what_was_foretold, 0, 2);
    tcase_add_loop_test(tests, a_wild_label_gains_what_was_foretold, 0, 4);
    tcase_add_test(tests, a_sweep_finds_a_small_step_and_moves_a_misplaced_one);
    tcase_add_loop_test(tests, a_sweep_never_lowers_the_log_posterior, 0, 24);
}
