#include "nn/jump_network.h"
#include "support/runner.h"

#include <math.h>

enum { EXAMPLES = 3, INPUTS = 2, GATES = 2 };

static void prepare(size_t window, jf_pool *pool, jf_jump_network *network, jf_jump_pass *pass) {
    jf_random random = jf_random_stream(1, window);
    const jf_jump_shape shape = {INPUTS, window, 4, GATES, 3, JF_SINE, JF_SQUASH};
    assert_ok(jf_jump_network_create(shape, 1, &random, pool, network));
    jf_conv_initialize(&network->block.dense, network->parameters, 1, &random);
    assert_ok(jf_jump_pass_create(network, EXAMPLES, pool, pass));
    for (size_t i = 0; i < EXAMPLES * window * INPUTS; i++)
        pass->inputs.data[i] = (float)jf_random_normal(&random);
}

/* Half the squared output plus the gates' cross-entropy, with the gates of example e held at e. */
static double loss_with_slopes(const jf_jump_pass *pass) {
    const jf_jump_block *block = &pass->network->block;
    jf_jump_pass_forward(pass, EXAMPLES);
    double loss = 0;
    for (size_t e = 0; e < EXAMPLES; e++) {
        const float *terms = jf_view_row(pass->terms, e);
        float *slopes = jf_view_row(pass->term_slopes, e);
        const float output = jf_jump_block_output(block, terms, e);
        loss += output * output / 2;
        jf_jump_block_backward(block, e, output, slopes);
        for (size_t k = 0; k < GATES; k++) {
            const double logit = terms[jf_gate_term(k)];
            loss += log1p(exp(jf_gate_is_open(e, k) ? -logit : logit));
            slopes[jf_gate_term(k)] = jf_cross_entropy_slope((float)logit, jf_gate_is_open(e, k));
        }
    }
    return loss;
}

START_TEST(gradient_matches_finite_differences) {
    jf_pool pool = {0};
    jf_jump_network network;
    jf_jump_pass pass;
    prepare((size_t[]){1, 2, 7}[_i], &pool, &network, &pass);
    float *gradient = JF_NEW(&pool, float, network.parameter_count);
    loss_with_slopes(&pass);
    jf_jump_pass_backward(&pass, EXAMPLES, gradient);
    for (size_t p = 0; p < network.parameter_count; p++) {
        const float step = 0.005F;
        const float kept = network.parameters[p];
        network.parameters[p] = kept + step;
        const double above = loss_with_slopes(&pass);
        network.parameters[p] = kept - step;
        const double below = loss_with_slopes(&pass);
        network.parameters[p] = kept;
        ck_assert_double_eq_tol(gradient[p], (above - below) / (2 * step), 1e-3);
    }
    jf_pool_free(&pool);
}
END_TEST

START_TEST(every_row_of_a_window_counts_and_no_other) {
    const size_t window = 20;
    jf_pool pool = {0};
    jf_jump_network network;
    jf_jump_pass pass;
    prepare(window, &pool, &network, &pass);
    for (size_t row = 0; row < EXAMPLES * window; row++) {
        jf_jump_pass_forward(&pass, EXAMPLES);
        const float before = jf_view_row(pass.terms, 1)[0];
        pass.inputs.data[row * INPUTS] += 2;
        jf_jump_pass_forward(&pass, EXAMPLES);
        ck_assert_int_eq(jf_view_row(pass.terms, 1)[0] != before, row / window == 1);
    }
    jf_pool_free(&pool);
}
END_TEST

START_TEST(the_sine_is_accurate_and_stays_bounded) {
    for (int i = -2000; i <= 2000; i++) {
        float z[] = {(float)i / 100, copysignf(powf(1.015F, fabsf((float)i)), (float)i)};
        float values[2];
        float slope = 1;
        jf_activate(JF_SINE, (jf_view){z, 2}, (jf_view){values, 2}, 1, 2);
        jf_activate_backward(JF_SINE, (jf_view){z, 1}, (jf_view){&slope, 1}, 1, 1);
        ck_assert_float_eq_tol(values[0], sinf(z[0]), 6e-6F);
        ck_assert_float_eq_tol(slope, cosf(z[0]), 6e-6F);
        ck_assert_float_le(fabsf(values[1]), 1.00001F);
    }
}
END_TEST

START_TEST(the_block_adds_the_heights_of_open_gates) {
    size_t parameters = 0;
    const jf_jump_block block = jf_jump_block_place(1, GATES, &parameters);
    const float terms[] = {0.5F, -1e-30F, 0, 10, 100};
    ck_assert_uint_eq(jf_jump_block_open_gates(&block, terms, NULL), 2);
    ck_assert_uint_eq(jf_jump_block_open_gates(&block, terms, (float[]){-1, 1}), 1);
    ck_assert_float_eq(jf_jump_block_output(&block, terms, 2), 100.5F);
    ck_assert_float_eq(jf_jump_block_output(&block, terms, 3), 110.5F);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, gradient_matches_finite_differences, 0, 3);
    tcase_add_test(tests, every_row_of_a_window_counts_and_no_other);
    tcase_add_test(tests, the_sine_is_accurate_and_stays_bounded);
    tcase_add_test(tests, the_block_adds_the_heights_of_open_gates);
}
