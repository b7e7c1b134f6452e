#include "core/cpu.h"
#include "core/moments.h"
#include "core/random.h"
#include "support/runner.h"

#include <math.h>

/* Around the borders of a vector, and of the stretches that are summed in single precision. */
static const size_t counts[] = {1, 15, 16, 17, 100, 4096, 4097, 4098, 9000};

START_TEST(equal_the_direct_sums_in_every_kernel) {
    enum { MOST = 9000 };
    static float values[MOST];
    const size_t count = counts[_i];
    jf_random random = jf_random_stream(2, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(0.5 + jf_random_normal(&random));
    jf_moments direct = {.low = INFINITY, .high = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        direct.sum += value;
        direct.squares += pow(value, 2);
        direct.cubes += pow(value, 3);
        direct.fourths += pow(value, 4);
        direct.neighbours += i > 0 ? value * values[i - 1] : 0;
        direct.low = fmin(value, direct.low);
        direct.high = fmax(value, direct.high);
    }
    const jf_moments found = jf_take_moments_portable(values, count);
    const double tolerance = 1e-5 * (double)count;
    ck_assert_double_eq_tol(found.sum, direct.sum, tolerance);
    ck_assert_double_eq_tol(found.squares, direct.squares, tolerance);
    ck_assert_double_eq_tol(found.cubes, direct.cubes, tolerance);
    ck_assert_double_eq_tol(found.fourths, direct.fourths, tolerance);
    ck_assert_double_eq_tol(found.neighbours, direct.neighbours, tolerance);
    ck_assert(found.low == direct.low && found.high == direct.high);
    const jf_moments fastest = JF_CHOOSE_KERNEL(jf_take_moments, jf_best_kernel())(values, count);
    ck_assert_mem_eq(&fastest, &found, sizeof found);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, equal_the_direct_sums_in_every_kernel, 0,
                        sizeof counts / sizeof *counts);
}
