#include "core/random.h"
#include "stream/season.h"
#include "support/runner.h"

#include <math.h>

#define PERIOD 37.3

static double cycle_at(double x) {
    return 5 * sin(2 * M_PI * x / PERIOD + 1) + 2 * cos(2 * M_PI * 7 * x / PERIOD);
}

/* The cycle stands on a slope. In turn: plain, at random x, with outliers, with a jump. */
START_TEST(the_forecast_is_the_cycle_and_knows_its_error) {
    static jf_season season;
    season = (jf_season){0};
    jf_start_season(&season, PERIOD);
    jf_random random = jf_random_stream(2, _i);
    double x = 100;
    double squares = 0;
    double claimed = 0;
    for (int i = 0; i < 2000; i++) {
        x += _i == 1 ? jf_random_uniform(&random, 0, 2) : 1;
        double y = cycle_at(x) + 0.3 * x + 0.1 * jf_random_normal(&random);
        y += _i == 2 && i % 101 == 100 ? 1e4 : 0;
        y += _i == 3 && i >= 500 ? 1e3 : 0;
        season.state.has_jumped = _i == 3 && i == 502;
        const jf_forecast forecast = jf_learn_season(&season, x, y, 1, 1);
        if (x - 100 < 2 * PERIOD || i > 300)
            ck_assert(forecast.is_known == (i > 300) || i == 502);
        if (i >= 1000) {
            squares += pow(forecast.cycle - cycle_at(x), 2) / 1000;
            claimed += (forecast.white < 1.25) / 1000.0;
        }
    }
    /* Least squares on 36 waves and 1,000 samples would leave 0.1 sqrt(0.036) = 0.02. */
    ck_assert_double_lt(sqrt(squares), 0.03);
    ck_assert_double_gt(claimed, 0.75);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_forecast_is_the_cycle_and_knows_its_error, 0, 4);
}
