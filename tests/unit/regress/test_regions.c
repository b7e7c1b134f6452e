#include "core/order.h"
#include "regress/neighbours.h"
#include "regress/regions.h"
#include "support/runner.h"

#include <math.h>
#include <stdlib.h>

enum { COUNT = 2000, MOST_DIMENSIONS = 3, WANTED = 10 };

static float inputs[COUNT * MOST_DIMENSIONS];

static double distance(size_t dimensions, size_t a, size_t b) {
    double squares = 0;
    for (size_t axis = 0; axis < dimensions; axis++)
        squares += pow(inputs[a * dimensions + axis] - inputs[b * dimensions + axis], 2);
    return sqrt(squares);
}

START_TEST(neighbours_match_brute_force) {
    const size_t dimensions = (size_t)_i;
    static uint32_t neighbours[COUNT * WANTED];
    jf_random random = jf_random_stream(1, dimensions);
    for (size_t i = 0; i < COUNT * dimensions; i++)
        inputs[i] = (float)round(200 * jf_random_normal(&random)); /* with ties */
    assert_ok(jf_find_neighbours(inputs, COUNT, dimensions, WANTED, NULL, neighbours));
    for (size_t point = 0; point < COUNT; point += 23) {
        static double all[COUNT];
        for (size_t other = 0; other < COUNT; other++)
            all[other] = distance(dimensions, point, other);
        qsort(all, COUNT, sizeof *all, jf_compare_doubles);
        for (size_t j = 0; j < WANTED; j++)
            ck_assert_double_eq(distance(dimensions, point, neighbours[point * WANTED + j]),
                                all[j + 1]);
    }
}
END_TEST

/* The search stops early here. Even so, each axis has links across its middle. */
START_TEST(among_many_inputs_no_wall_divides_the_neighbours) {
    enum { MANY = 8000, AXES = 10 };
    static float points[MANY][AXES];
    static uint32_t neighbours[MANY][WANTED];
    jf_random random = jf_random_stream(1, AXES);
    for (size_t i = 0; i < MANY; i++)
        for (size_t axis = 0; axis < AXES; axis++)
            points[i][axis] = (float)jf_random_uniform(&random, -1, 1);
    assert_ok(
        jf_find_neighbours((float *)points, MANY, AXES, WANTED, NULL, (uint32_t *)neighbours));
    for (size_t axis = 0; axis < AXES; axis++) {
        size_t across = 0;
        for (size_t i = 0; i < MANY; i++)
            for (size_t j = 0; j < WANTED; j++)
                across += points[i][axis] * points[neighbours[i][j]][axis] < 0;
        ck_assert_uint_gt(across, MANY * WANTED / 10);
    }
}
END_TEST

static int no_jump(double u, double v) { return (int)(0 * u * v); }
static int stripes(double u, double v) { return (u + v > -1) + (u + v > 1); }
static int rings(double u, double v) { return (hypot(u, v) < 1.4) + (hypot(u, v) < 0.7); }
static int halves(double u, double v) { return v > 0.2 * u; }

static const struct scene {
    int (*level)(double u, double v);
    size_t jumps, copies; /* of each point */
    double twist, noise;  /* the jumps' height is 1.5 + twist u */
} scenes[] = {
    {no_jump, 0, 1, 0, 0},  {no_jump, 0, 1, 0, 0.3}, {stripes, 2, 1, 0, 0},
    {rings, 2, 1, 0, 0.08}, {halves, 1, 1, 2, 0},    {halves, 1, 16, 0, 0.2},
};

START_TEST(each_jump_gets_a_gate) {
    const struct scene *scene = &scenes[_i];
    static float y[COUNT];
    static int level[COUNT];
    static jf_gate_set open[COUNT];
    static bool near_jump[COUNT];
    jf_random random = jf_random_stream(2, (uint64_t)_i);
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t at = 2 * i; at < 2 * i + 2; at++)
            inputs[at] =
                i % scene->copies ? inputs[at - 2] : (float)jf_random_uniform(&random, -1.7, 1.7);
        const double u = inputs[2 * i];
        const double v = inputs[2 * i + 1];
        level[i] = scene->level(u, v);
        y[i] = (float)(0.5 * sin(u) * cos(v) + level[i] * (1.5 + scene->twist * u) +
                       scene->noise * jf_random_normal(&random));
        open[i] = near_jump[i] = 0;
    }
    jf_sides sides = {0, open, near_jump};
    assert_ok(jf_find_sides(&(jf_points){COUNT, 2, inputs, y}, JF_MAX_GATES, NULL, &sides));
    ck_assert_uint_eq(sides.gates, scene->jumps);
    size_t mistaken = 0;
    size_t near = 0;
    for (size_t i = scene->copies; i < COUNT; i++) {
        const size_t other = i - scene->copies;
        mistaken += __builtin_popcountll(open[i] ^ open[other]) != abs(level[i] - level[other]);
        near += near_jump[i];
    }
    ck_assert_uint_le(mistaken, scene->twist != 0 ? COUNT / 100 : 0);
    ck_assert_int_eq(near > 0, scene->jumps > 0);
    ck_assert_uint_lt(near, COUNT / 2);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, neighbours_match_brute_force, 1, MOST_DIMENSIONS + 1);
    tcase_add_test(tests, among_many_inputs_no_wall_divides_the_neighbours);
    tcase_add_loop_test(tests, each_jump_gets_a_gate, 0, sizeof scenes / sizeof *scenes);
}
