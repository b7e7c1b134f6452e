/* The bank against one Gaussian with its covariance written out, and its densities against sums. */
#include "core/random.h"
#include "stream/bank.h"
#include "support/runner.h"

enum { COUNT = 24, JUMP = 15, CANDIDATE = JF_STEADY + 1, IDLE = JF_STEADY };
#define SHARPNESS 2.0
#define CHANCE 1e-3

static double x[COUNT], y[COUNT], white[COUNT];
static jf_bank first, bank;

/* Takes uneven, weighted samples through the bank, with a known noise and no wild samples. */
static void run_bank(size_t leader) {
    jf_random random = jf_random_stream(1, 0);
    jf_start_bank(&first, 0.3, SHARPNESS);
    first.leader = leader;
    bank = first;
    for (int i = 0; i < COUNT; i++) {
        const double step = i % 3 ? 1 : jf_random_uniform(&random, 0, 2);
        x[i] = step + (i > 0 ? x[i - 1] : 0);
        y[i] = 0.02 * x[i] + 0.3 * jf_random_normal(&random) + (i >= JUMP);
        white[i] = i % 5 == 4 ? 0.5 : i % 5 == 2 ? 4 : 1;
        const double strays = -JF_LEAST_STRAY_SHARE / 2;
        const double outliers = -JF_LEAST_OUTLIER_SHARE / 2;
        jf_noise noise = {.shares = {strays, strays, outliers, outliers}, .tame = 1};
        const jf_bank_input input = {.y = y[i],
                                     .step = step,
                                     .white = white[i],
                                     .most_sharpness = DBL_MAX,
                                     .chance = CHANCE,
                                     .newborn = i == JUMP ? CANDIDATE : IDLE};
        jf_step_bank_portable(&bank, &noise, &input);
    }
}

static double field(int which, size_t lane) { return first.lanes[which][lane]; }

/* The share of the coloured noise that is left after the gaps from sample i to sample j. */
static double kept(size_t lane, int i, int j) {
    double share = 1;
    for (int k = i + 1; k <= j; k++) {
        const double u = field(JF_RATE_FADE, lane) * (x[k] - (k > 0 ? x[k - 1] : 0));
        share /= 1 + u + u * u / 2 + u * u * u / 6;
    }
    return share;
}

/* Of the trend at i with the sample j <= i, or with `noisy`, of the two samples. */
static double covariance(size_t lane, int i, int j, bool noisy) {
    const double left[] = {1, x[i], noisy * kept(lane, -1, i)};
    const double right[] = {1, x[j], kept(lane, -1, j)};
    double sum = field(JF_RATE_BENDING, lane) * x[j] * x[j] * (3 * x[i] - x[j]) / 6;
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++)
            sum += left[a] * field(jf_covariance_field(a, b), lane) * right[b];
    if (!noisy)
        return sum;
    sum += field(JF_RATE_VARIANCE, lane) * (kept(lane, j, i) - left[2] * right[2]);
    const double own = field(JF_RATE_WHITE, lane);
    const double coloured = 1 - own - field(JF_RATE_BENDING, lane);
    return sum + (i == j) * (own * white[i] + coloured * fmax(white[i] - 1, 0));
}

static double factor[COUNT][COUNT];

static void factorise(size_t lane) {
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j <= i; j++) {
            double rest = covariance(lane, i, j, true);
            for (int k = 0; k < j; k++)
                rest -= factor[i][k] * factor[j][k];
            factor[i][j] = i == j ? sqrt(rest) : rest / factor[j][j];
        }
}

static void whiten(double *v) {
    for (int i = 0; i < COUNT; i++) {
        for (int k = 0; k < i; k++)
            v[i] -= factor[i][k] * v[k];
        v[i] /= factor[i][i];
    }
}

static void whitened_samples(size_t lane, double *errors) {
    factorise(lane);
    for (int i = 0; i < COUNT; i++)
        errors[i] = y[i] - 0.3;
    whiten(errors);
}

static double dot(const double *a, const double *b) {
    double sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += a[i] * b[i];
    return sum;
}

START_TEST(a_steady_lane_has_the_posterior_of_the_level) {
    run_bank(0);
    double errors[COUNT];
    double shared[COUNT];
    whitened_samples(_i, errors);
    for (int j = 0; j < COUNT; j++)
        shared[j] = covariance(_i, COUNT - 1, j, false);
    whiten(shared);
    ck_assert_double_eq_tol(bank.lanes[JF_LEVEL][_i], 0.3 + dot(shared, errors), 1e-8);

    const double h = x[COUNT - 1];
    const double prior = field(JF_COVARIANCE, _i) + h * h * field(jf_covariance_field(1, 1), _i) +
                         field(JF_RATE_BENDING, _i) * h * h * h / 3;
    ck_assert_double_eq_tol(bank.lanes[JF_COVARIANCE][_i], prior - dot(shared, shared), 1e-8);
}
END_TEST

START_TEST(the_weights_are_the_likelihoods) {
    run_bank(0);
    double likelihoods[JF_STEADY];
    double sum = 0;
    for (size_t lane = 0; lane < JF_STEADY; lane++) {
        double errors[COUNT];
        whitened_samples(lane, errors);
        likelihoods[lane] = 1;
        for (int i = 0; i < COUNT; i++)
            likelihoods[lane] *= pow(1 + pow(SHARPNESS * errors[i], 2) / 31, -16) / factor[i][i];
        sum += likelihoods[lane];
    }
    for (size_t lane = 0; lane < JF_STEADY; lane++)
        ck_assert_double_eq_tol(log(bank.lanes[JF_WEIGHT][lane] * sum / likelihoods[lane]), 0,
                                1e-7);
}
END_TEST

START_TEST(a_candidate_measures_its_jump_by_generalised_least_squares) {
    run_bank(_i);
    double errors[COUNT];
    double step[COUNT];
    whitened_samples(_i, errors);
    for (int i = 0; i < COUNT; i++)
        step[i] = i >= JUMP;
    whiten(step);
    const double information = dot(step, step);
    ck_assert_double_eq_tol(bank.lanes[JF_SIZE][CANDIDATE], dot(step, errors) / information, 1e-4);
    ck_assert_double_eq_tol(bank.lanes[JF_DOUBT][CANDIDATE] * information, 1, 1e-4);
}
END_TEST

START_TEST(the_densities_add_up_to_one) {
    double sums[3] = {0};
    for (int k = -20000; k <= 20000; k++) {
        const double z = sinh(k * 1e-3);
        const double width = cosh(k * 1e-3) * 1e-3;
        sums[0] += width * JF_TAME_PEAK / jf_tame_falloff(fmin(z * z, JF_FARTHEST_TAME));
        sums[1] += width * jf_near_density(z * z, 3);
        sums[2] += width * jf_far_density(z * z, 10);
    }
    for (int k = 0; k < 3; k++)
        ck_assert_double_eq_tol(sums[k], 1, 1e-4);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_steady_lane_has_the_posterior_of_the_level, 0, JF_STEADY);
    tcase_add_test(tests, the_weights_are_the_likelihoods);
    tcase_add_loop_test(tests, a_candidate_measures_its_jump_by_generalised_least_squares, 0,
                        JF_STEADY);
    tcase_add_test(tests, the_densities_add_up_to_one);
}
