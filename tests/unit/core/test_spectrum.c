#include "core/cpu.h"
#include "core/random.h"
#include "core/spectrum.h"
#include "support/runner.h"

#include <math.h>

START_TEST(equals_the_direct_sum) {
    enum { LARGEST = 1024 };
    const size_t size = (size_t)1 << _i;
    jf_random random = jf_random_stream(1, size);
    double values[LARGEST];
    float power[LARGEST];
    float work[2 * LARGEST];
    for (size_t j = 0; j < size; j++)
        values[j] = power[j] = (float)(0.3 + jf_random_normal(&random));
    JF_CHOOSE_KERNEL(jf_power_spectrum, jf_best_kernel())(power, size, work);
    for (size_t k = 0; k <= size / 2; k++) {
        double real = 0;
        double imaginary = 0;
        for (size_t j = 0; j < size; j++) {
            const double angle = 2 * M_PI * (double)(j * k % size) / (double)size;
            real += values[j] * cos(angle);
            imaginary += values[j] * sin(angle);
        }
        ck_assert_double_eq_tol(sqrt((double)power[k]), hypot(real, imaginary), 1e-4);
    }
}
END_TEST

void register_tests(TCase *tests) { tcase_add_loop_test(tests, equals_the_direct_sum, 3, 11); }
