/* The noise's covariance against its formulas. */
#include "example.h"
#include "model/tuning.h"

/* Of the coloured noise at two x, as the filter carries it. */
static double covariance_at(const jf_dynamics *dynamics, double distance) {
    const jf_rates rates = jf_rates_of(dynamics);
    const double seen[] = {rates.all_seen, rates.all_seen, 1};
    jf_carry carry = {0};
    jf_carry_over(&rates, distance, jf_form_of(dynamics).noise, &carry);
    double sum = 0;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            sum += seen[i] * carry.kept[i][j] * rates.variance[j] * seen[j];
    return sum;
}

/* The cosine transform of the spectrum 1 / |(s^2 + 2 damping s + 1) (s + lag)|^2. */
static double ringing(double damping, double phase) {
    double sum = 0;
    for (int k = 0; k < 20000; k++) {
        const double w = (k + 0.5) / 1000;
        sum += cos(w * phase) / (pow(1 - w * w, 2) + pow(2 * damping * w, 2)) /
               (w * w + pow(JF_RINGING_LAG, 2));
    }
    return sum;
}

static double formula(const jf_dynamics *dynamics, double distance) {
    const double u = distance / pow(10, dynamics->memory);
    const double shape = pow(10, dynamics->shape);
    if (dynamics->colour == JF_FLICKER)
        return exp(-u) + shape * exp(-u / 10) + shape * shape * exp(-u / 100);
    return dynamics->colour == JF_FADING ? exp(-u) : ringing(shape, u);
}

START_TEST(correlation_goes_by_distance) {
    const jf_dynamics *dynamics = &forms[_i];
    const double distances[] = {0, 0.01, 0.4, 1, 2.5, 7, 30, 400};
    for (size_t k = 0; k < sizeof distances / sizeof *distances; k++)
        ck_assert_double_eq_tol(covariance_at(dynamics, distances[k]) / covariance_at(dynamics, 0),
                                formula(dynamics, distances[k]) / formula(dynamics, 0), 0.025);
}
END_TEST

START_TEST(what_is_new_in_a_sample_has_variance_one) {
    const jf_dynamics *dynamics = &forms[_i];
    const jf_rates rates = jf_rates_of(dynamics);
    ck_assert_double_eq_tol(rates.white + rates.spare + rates.bending + rates.curving, 1, 1e-12);
    const bool white = dynamics->colour == JF_WHITE;
    ck_assert_double_eq_tol(rates.spare / rates.white, white ? 0 : pow(10, dynamics->strength),
                            1e-12);
    const double coloured = white ? 0 : covariance_at(dynamics, 0);
    assert_near(jf_noise_variance(&rates, 1e9), rates.white + coloured, 1e-12);
    if (dynamics->colour == JF_FADING)
        assert_near(coloured - pow(covariance_at(dynamics, 1), 2) / coloured, rates.spare, 1e-12);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, correlation_goes_by_distance, 3, FORMS);
    tcase_add_loop_test(tests, what_is_new_in_a_sample_has_variance_one, 0, FORMS);
}
