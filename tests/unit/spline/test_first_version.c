/* Splines that release 1.0.0 exported. Each file has the export's length and values, and then what
 * that release answered, in the order in which `compare` asks. */
#include "reference.h"

#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY = 4000 };

static const char *const paths[] = {"tests/models/spline-v1-kinks.txt",
                                    "tests/models/spline-v1-period.txt",
                                    "tests/models/spline-v1-two-sided.txt"};

static double stored[CAPACITY];
static double *const flat = stored + 1;

static size_t load(const char *path) {
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    char word[32];
    for (size_t k = 0; k < CAPACITY && fscanf(file, "%31s", word) == 1; k++)
        stored[k] = strtod(word, NULL);
    ck_assert_int_eq(fclose(file), 0);
    return (size_t)stored[0];
}

static void expect(const double **answers, const double *found, size_t count) {
    for (size_t k = 0; k < count; k++, ++*answers)
        ck_assert_double_eq_tol(found[k], **answers, 1e-11 * (1 + fabs(found[k])));
}

static void compare(const jumpfit_spline *spline, const double *answers) {
    const double x[] = {-5, 0, 7.3, 19.5, 33.1, 58.6, 150, 400};
    double found[2][8];
    for (int order = 0; order < 4; order++) {
        assert_ok(jumpfit_spline_evaluate(spline, x, 8, order, JUMPFIT_SIDE_RIGHT, found[0]));
        expect(&answers, found[0], 8);
    }
    assert_ok(jumpfit_spline_band(spline, x, 8, 0.95, found[0], found[1]));
    expect(&answers, found[0], 8);
    expect(&answers, found[1], 8);
    expect(&answers, jumpfit_spline_left_limits(spline), 1);
    expect(&answers, jumpfit_spline_right_limits(spline), 1);
    expect(&answers, jumpfit_spline_sizes(spline), 1);
    expect(&answers, jumpfit_spline_size_errors(spline), 1);
    const size_t count = jumpfit_spline_coefficient_count(spline);
    expect(&answers, (double[]){jumpfit_spline_smoothing(spline), (double)count}, 2);
    expect(&answers, jumpfit_spline_coefficients(spline), count);
    expect(&answers, jumpfit_spline_knots(spline), count + 4);
}

START_TEST(answers_are_kept_also_through_a_new_export) {
    static double again[CAPACITY];
    const size_t count = load(paths[_i]);
    size_t length = 0;
    jumpfit_spline *spline = NULL;
    assert_ok(jumpfit_spline_import(flat, count, &spline));
    compare(spline, flat + count);
    assert_ok(jumpfit_spline_export(spline, again, CAPACITY, &length));
    jumpfit_spline_free(spline);
    ck_assert_double_gt(again[0], flat[0]);
    assert_ok(jumpfit_spline_import(again, length, &spline));
    compare(spline, flat + count);
    jumpfit_spline_free(spline);
    again[0]++;
    assert_refused(jumpfit_spline_import(again, length, &spline), JUMPFIT_ERROR_FORMAT, "tag");
}
END_TEST

START_TEST(damage_is_refused_or_harmless) {
    const size_t count = load(paths[_i]);
    const double damage[] = {NAN, -1, 0, 3, 19.5, 1e8, 1e308};
    jumpfit_spline *spline = NULL;
    for (size_t k = 0; k < count; k++) {
        assert_refused(jumpfit_spline_import(flat, k, &spline), JUMPFIT_ERROR_FORMAT, "truncated");
        const double intact = flat[k];
        for (size_t d = 0; d < sizeof damage / sizeof *damage; d++) {
            double band[2];
            flat[k] = damage[d];
            const jumpfit_status status = jumpfit_spline_import(flat, count, &spline);
            ck_assert(status == (spline ? JUMPFIT_OK : JUMPFIT_ERROR_FORMAT));
            ck_assert(!spline || jumpfit_spline_knots(spline));
            if (jumpfit_spline_band(spline, &(double){20}, 1, 0.9, band, band + 1) == JUMPFIT_OK)
                ck_assert(isfinite(band[0]) && isfinite(band[1]));
            jumpfit_spline_free(spline);
        }
        flat[k] = intact;
    }
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, answers_are_kept_also_through_a_new_export, 0, 3);
    tcase_add_loop_test(tests, damage_is_refused_or_harmless, 0, 3);
}
