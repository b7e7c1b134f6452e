/* A table whose covariance is known exactly: I + 8 u u'. Its parts are sines that are orthogonal.
 */
#include "joint/table.h"
#include "support/runner.h"

#include <math.h>

enum { ROWS = 4, COLUMNS = 64 };

static const double loadings[ROWS] = {0.1, -0.5, 0.5, 0.7};
static float entries[ROWS][COLUMNS];

static double wave(int turns, int t) { return M_SQRT2 * sin(2 * M_PI * turns * t / COLUMNS + 1); }

static jf_table make_table(jf_pool *pool) {
    jf_table table;
    assert_ok(jf_open_table(ROWS, COLUMNS, pool, &table));
    for (int k = 0; k < ROWS; k++) {
        table.rows[k] = entries[k];
        table.direction[k] = loadings[k];
        for (int t = 0; t < COLUMNS; t++)
            entries[k][t] = (float)(wave(k + 2, t) + sqrt(8) * loadings[k] * wave(1, t));
    }
    return table;
}

START_TEST(the_direction_is_the_first_eigenvector) {
    jf_pool pool = {0};
    const jf_table table = make_table(&pool);
    ck_assert_double_eq_tol(jf_mean_square(&table), ROWS + 8, 1e-4);
    ck_assert_double_eq_tol(jf_find_direction(&table), 9, 1e-2);
    for (int k = 0; k < ROWS; k++)
        ck_assert_double_eq_tol(copysign(1, table.direction[3]) * table.direction[k], loadings[k],
                                1e-2);
    jf_pool_free(&pool);
}
END_TEST

/* Also when a row is missing, which makes the direction shorter. */
START_TEST(shrinking_leaves_independent_rows) {
    jf_pool pool = {0};
    const jf_table table = make_table(&pool);
    const int present = ROWS - _i;
    for (int t = 0; present < ROWS && t < COLUMNS; t++)
        entries[present][t] = 0;
    jf_shrink(&table, 9);
    for (int a = 0; a < ROWS; a++)
        for (int b = 0; b < ROWS; b++) {
            double covariance = 0;
            for (int t = 0; t < COLUMNS; t++)
                covariance += (double)entries[a][t] * entries[b][t] / COLUMNS;
            ck_assert_double_eq_tol(covariance, a == b && a < present, 1e-5);
        }
    jf_pool_free(&pool);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, the_direction_is_the_first_eigenvector);
    tcase_add_loop_test(tests, shrinking_leaves_independent_rows, 0, 2);
}
