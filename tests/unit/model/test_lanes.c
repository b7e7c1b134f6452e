/* The vector filter against the scalar one, with every kernel that this processor has. */
#include "core/options.h"
#include "example.h"
#include "model/lanes.h"

static jf_model *const model = &example.model;

static bool run(jumpfit_kernel kernel, jf_lanes *lanes) {
    jumpfit_options *options = NULL;
    assert_ok(jumpfit_options_create(&options));
    const bool available =
        jumpfit_options_set(options, JUMPFIT_OPTION_KERNEL, kernel) == JUMPFIT_OK;
    const jf_start start = jf_start_at(model, 0);
    lanes->end = COUNT;
    lanes->level = start.level;
    lanes->slope = start.slope;
    if (available)
        JF_CHOOSE_KERNEL(jf_filter_lanes, jf_kernel(options))(model, lanes);
    jumpfit_options_free(options);
    ck_assert(available || kernel > JUMPFIT_KERNEL_PORTABLE);
    return available;
}

/* The lanes hold different dynamics, among them all that need fewer states. */
START_TEST(each_lane_equals_the_scalar_filter) {
    make_example(_i, 0);
    const jf_form form = jf_form_of(&forms[_i]);
    jf_dynamics dynamics[JF_LANES];
    jf_lanes lanes = {.form = form};
    for (int k = 0; k < JF_LANES; k++) {
        const jf_form own = jf_form_of(&forms[k]);
        const bool fits = own.trend == form.trend && (own.noise == form.noise || own.noise == 0);
        dynamics[k] = forms[fits ? k : _i];
        lanes.form.spins |= fits && own.spins;
        dynamics[k].roughness -= 0.1 * k;
        dynamics[k].memory += 0.05 * k;
        lanes.rates[k] = jf_rates_of(&dynamics[k]);
    }
    for (jumpfit_kernel kernel = JUMPFIT_KERNEL_BEST; kernel <= JUMPFIT_KERNEL_NEON; kernel++) {
        if (!run(kernel, &lanes))
            continue;
        ck_assert_double_eq(lanes.jumps, 2);
        for (int k = 0; k < JF_LANES; k++) {
            model->dynamics = dynamics[k];
            jf_filter(&example.smoother);
            assert_near(lanes.log_det[k], example.smoother.sums.log_det, 1e-8);
            assert_near(lanes.squares[k], example.smoother.sums.squares, 1e-8);
            ck_assert_double_eq(lanes.observed, example.smoother.sums.observed);
        }
    }
}
END_TEST

/* At a price that no lane can pay each keeps its own cost, and for free all take the best. */
START_TEST(the_relay_books_each_lanes_cost) {
    enum { BLOCKS = COUNT / JF_RELAY_BLOCK };
    make_example(1, 0);
    jf_handover handovers[BLOCKS];
    jf_lanes dear = {.form = {.trend = 2}, .handovers = handovers};
    double costs[JF_LANES];
    for (int k = 0; k < JF_LANES; k++) {
        model->dynamics.roughness = -k;
        dear.rates[k] = jf_rates_of(&model->dynamics);
        jf_filter(&example.smoother);
        const jf_sums sums = example.smoother.sums;
        costs[k] = (sums.log_det + sums.squares / model->variance) / 2;
    }
    jf_lanes cheap = dear;
    for (int k = 0; k < JF_LANES; k++)
        dear.prices[k] = 1e9;
    run(JUMPFIT_KERNEL_BEST, &dear);
    for (int block = 0; block < BLOCKS; block++)
        ck_assert_uint_eq(handovers[block].takers, 0);
    run(JUMPFIT_KERNEL_BEST, &cheap);
    for (int k = 0; k < JF_LANES; k++) {
        ck_assert_double_eq_tol(dear.costs[k], costs[k], 1e-3 * BLOCKS);
        ck_assert_double_eq(cheap.costs[k], cheap.costs[0]);
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_lane_equals_the_scalar_filter, 0, FORMS);
    tcase_add_test(tests, the_relay_books_each_lanes_cost);
}
