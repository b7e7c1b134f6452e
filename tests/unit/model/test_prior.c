/* The prior of a window against that of the whole series. */
#include "example.h"
#include "model/prior.h"

static jf_model *const model = &example.model;
static jf_smoother *const smoother = &example.smoother;

static void assert_same_urn(const jf_urn *found, const jf_urn *expected) {
    for (int k = 0; k < JF_SIZE_CLASSES; k++)
        assert_near(found->peers[k], expected->peers[k], 1e-12);
    ck_assert(found->kinks == expected->kinks && found->seconds == expected->seconds);
    ck_assert(found->wild[0] == expected->wild[0] && found->wild[1] == expected->wild[1]);
}

START_TEST(what_is_taken_out_can_be_put_back) {
    make_example(1, 0);
    jf_urn whole;
    jf_log_posterior(smoother, &whole);
    ck_assert(whole.kinks == 1 && whole.wild[0] + whole.wild[1] == 2);
    jf_urn urn = whole;
    for (size_t begin = 0; begin + 8 <= COUNT; begin++) {
        jf_draw(smoother, begin, begin + 8, -1, &urn);
        jf_draw(smoother, begin, begin + 8, 1, &urn);
        assert_same_urn(&urn, &whole);
    }
    jf_draw(smoother, 0, COUNT, -1, &urn);
    assert_same_urn(&urn, &(jf_urn){0});
}
END_TEST

enum { BEGIN = 32, END = 48, CHANGES = 6 };

static void change(int kind) {
    if (kind == 0)
        jf_set_event(model, BENT_JUMP, (jf_event){0});
    else if (kind == 1)
        jf_set_event(model, BENT_JUMP + 1, jf_jump_event(model, BENT_JUMP + 1, -0.7, 1));
    else if (kind == 2)
        jf_set_event(model, 35, jf_jump_event(model, 35, 2, 1));
    else if (kind == 3)
        jf_set_event(model, 36, (jf_event){.bend = 1, .lever = 0.5F});
    else if (kind == 4)
        model->samples[END - 1].regime = 2;
    else
        jf_set_label(model, 33, JF_SECOND_MODE);
}

/* Sizes and residuals stay as they are, so that nothing changes outside the window. Nothing lies
 * right of it, so the draws come in the same order. */
START_TEST(a_change_costs_the_same_in_its_window_as_in_the_whole) {
    make_example(1, 0);
    jf_set_label(model, COUNT - 1, JF_MAIN);
    jf_smooth(smoother);
    jf_urn whole = {0};
    double whole_change = -jf_draw(smoother, 0, COUNT, 1, &whole);
    jf_urn rest = whole;
    jf_draw(smoother, BEGIN, END, -1, &rest);
    jf_urn urn = rest;
    const double before = jf_draw(smoother, BEGIN, END, 1, &urn);
    change(_i);
    whole = (jf_urn){0};
    whole_change += jf_draw(smoother, 0, COUNT, 1, &whole);
    ck_assert_double_gt(fabs(whole_change), 0.01);
    ck_assert_double_eq_tol(jf_draw(smoother, BEGIN, END, 1, &rest) - before, whole_change, 1e-9);
    assert_same_urn(&rest, &whole);
}
END_TEST

START_TEST(a_jump_makes_others_of_its_size_likely) {
    make_example(1, 0);
    jf_urn urn;
    jf_log_posterior(smoother, &urn);
    const double size = jf_event_at(model, JUMP)->size;
    const jf_urn empty = {0};
    ck_assert_double_gt(jf_jump_log_density(model, &urn, 18, size, 0),
                        jf_jump_log_density(model, &empty, 18, size, 0));
    ck_assert_double_eq(jf_jump_log_density(model, &urn, 18, 100 * size, 0),
                        jf_jump_log_density(model, &empty, 18, 100 * size, 0));
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, what_is_taken_out_can_be_put_back);
    tcase_add_loop_test(tests, a_change_costs_the_same_in_its_window_as_in_the_whole, 0, CHANGES);
    tcase_add_test(tests, a_jump_makes_others_of_its_size_likely);
}
