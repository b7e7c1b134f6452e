#include "core/order.h"
#include "core/random.h"
#include "core/series.h"
#include "support/runner.h"

#include <math.h>
#include <stdlib.h>

START_TEST(sorts_rows_and_skips_the_unusable) {
    const double x[] = {3, 1, NAN, 2, 2, 5, 4};
    const double sign = _i ? -1 : 1;
    const double y[] = {35 * sign, 10 * sign, 0, 21 * sign, 20 * sign, NAN, 40};
    const double weights[] = {1, 2, 1, 1, 4, NAN, 0};
    jumpfit_series *series;
    assert_ok(jumpfit_series_create(x, y, weights, 7, &series));
    ck_assert_uint_eq(series->count, 4);
    ck_assert_uint_eq(series->distinct, 3);
    const size_t rows[] = {1, 4, 3, 0};
    for (size_t i = 0; i < 4; i++) {
        ck_assert_uint_eq(series->row[i], rows[i]);
        ck_assert_double_eq(series->x[i], x[rows[i]]);
        ck_assert_double_eq_tol(series->y_center + series->y_scale * series->y[i], y[rows[i]],
                                1e-12);
        ck_assert_double_eq_tol(series->weight[i] * series->weight_scale, weights[rows[i]], 1e-12);
    }
    jumpfit_series_free(series);
}
END_TEST

START_TEST(order_agrees_with_qsort) {
    enum { COUNT = 5000 };
    static double x[COUNT];
    static double sorted[COUNT];
    jf_random random = jf_random_stream(1, (uint64_t)_i);
    for (size_t i = 0; i < COUNT; i++) {
        const double z = jf_random_normal(&random);
        const double kinds[] = {z, round(3 * z), exp(100 * z), 1.7e18 + 1e4 * z};
        sorted[i] = x[i] = kinds[_i];
    }
    qsort(sorted, COUNT, sizeof *sorted, jf_compare_doubles);
    jumpfit_series *series;
    assert_ok(jumpfit_series_create(x, x, NULL, COUNT, &series));
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT; i++)
        wrong += series->x[i] != sorted[i];
    ck_assert_uint_eq(wrong, 0);
    for (size_t rank = 0; rank < COUNT; rank += 357)
        ck_assert_double_eq(jf_select(x, COUNT, rank), sorted[rank]);
    ck_assert_double_eq(jf_median(x, COUNT), (sorted[COUNT / 2 - 1] + sorted[COUNT / 2]) / 2);
    jumpfit_series_free(series);
}
END_TEST

START_TEST(names_the_bad_value) {
    const double good[] = {1, 2, 3};
    jumpfit_series *series;
    assert_refused(jumpfit_series_create(NULL, (double[]){1, INFINITY}, NULL, 2, &series),
                   JUMPFIT_ERROR_DATA, "y 1 is inf");
    assert_refused(jumpfit_series_create((double[]){1e305}, good, NULL, 1, &series),
                   JUMPFIT_ERROR_LIMIT, "x 0 is 1e+305");
    assert_refused(jumpfit_series_create(NULL, good, (double[]){1, 1, -2}, 3, &series),
                   JUMPFIT_ERROR_DATA, "weight 2 is -2");
    assert_refused(jumpfit_series_create(NULL, good, (double[]){NAN}, 1, &series),
                   JUMPFIT_ERROR_DATA, "weight 0 is nan");
    assert_refused(jumpfit_series_create(NULL, (double[]){NAN}, NULL, 1, &series),
                   JUMPFIT_ERROR_DATA, "no usable samples");
    ck_assert_ptr_null(series);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, sorts_rows_and_skips_the_unusable, 0, 2);
    tcase_add_loop_test(tests, order_agrees_with_qsort, 0, 4);
    tcase_add_test(tests, names_the_bad_value);
}
