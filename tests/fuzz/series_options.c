#include "series_case.h"

#include "core/options.h"
#include "core/random.h"

#include <math.h>

static void set(const series_case *made, jumpfit_option key, double value) {
    (void)succeeded(jumpfit_options_set(made->options, key, value));
}

static void take_search(fuzz_input *input, const series_case *made) {
    if (take_chance(input, 5)) {
        set(made, JUMPFIT_OPTION_COUNT, (double)take_below(input, take_chance(input, 4) ? 64 : 4));
    } else if (take_chance(input, 3)) {
        set(made, JUMPFIT_OPTION_SENSITIVITY, (double)take_below(input, 100) / 100);
        if (take_chance(input, 2))
            set(made, JUMPFIT_OPTION_MAX_COUNT, (double)take_below(input, 4));
    }
    if (take_chance(input, 8))
        set(made, JUMPFIT_OPTION_MIN_SIZE, made->y_unit * take_decade(input, -3, 1));
    if (take_chance(input, 8))
        set(made, JUMPFIT_OPTION_MIN_DISTANCE, made->x_unit * (double)take_below(input, 40));
    if (take_chance(input, 8))
        set(made, JUMPFIT_OPTION_DIRECTION, (double)take_below(input, 3) - 1);
}

static void take_method(fuzz_input *input, const jumpfit_model *model, const series_case *made) {
    const size_t choice = take_below(input, 10);
    if (choice >= JUMPFIT_METHOD_NETWORK && choice <= JUMPFIT_METHOD_FILTER) {
        set(made, JUMPFIT_OPTION_METHOD, (double)choice);
        if (choice != JUMPFIT_METHOD_NETWORK)
            return;
        set(made, JUMPFIT_OPTION_FLOAT32, take_chance(input, 3));
        if (made->count > 16 || !take_chance(input, 16))
            (void)jumpfit_options_set_model(made->options, model);
        return;
    }
    set(made, JUMPFIT_OPTION_KINKS, take_chance(input, 4));
    if (choice < 8) {
        take_search(input, made);
        return;
    }
    double positions[MOST_POSITIONS] = {0};
    const size_t count = take_below(input, MOST_POSITIONS);
    for (size_t k = 0; k < count; k++)
        positions[k] = take_point(input, made);
    (void)succeeded(jumpfit_options_set_positions(made->options, positions, count));
}

static void take_basics(fuzz_input *input, const jumpfit_model *model, series_case *made) {
    require(jumpfit_options_create(&made->options) == JUMPFIT_OK);
    take_method(input, model, made);
    if (take_chance(input, 8))
        set(made, JUMPFIT_OPTION_NOISE, made->y_unit * take_decade(input, -5, 2));
    if (take_chance(input, 6))
        set(made, JUMPFIT_OPTION_PERIOD, made->x_unit * (2 + (double)take_below(input, 48) / 2));
    if (take_chance(input, 6))
        set(made, JUMPFIT_OPTION_TREND, (double)take_below(input, 3));
    else if (made->fits && take_chance(input, 8))
        set(made, JUMPFIT_OPTION_SMOOTHING, made->x_unit * take_decade(input, -3, 6));
    else if (made->fits && take_chance(input, 8))
        for (int key = JUMPFIT_OPTION_LAMBDA_LEFT; key <= JUMPFIT_OPTION_LAMBDA_RIGHT; key++)
            set(made, key, take_chance(input, 8) ? 0 : take_decade(input, -3, 3));
    if (take_chance(input, 16))
        set(made, JUMPFIT_OPTION_KERNEL, (double)take_below(input, 5));
    if (take_chance(input, 8)) {
        made->plausible = false;
        const jumpfit_option key = (jumpfit_option)take_below(input, 34);
        set(made, key, fabs(take_double(input)));
    }
}

static void take_periods(fuzz_input *input, const series_case *made) {
    double periods[JUMPFIT_MAX_PERIODS + 1] = {0};
    const size_t count = take_below(input, take_chance(input, 8) ? JUMPFIT_MAX_PERIODS + 2 : 4);
    for (size_t k = 0; k < count; k++)
        periods[k] = made->x_unit * (2 + (double)take_below(input, 96) / 4);
    (void)succeeded(jumpfit_options_set_periods(made->options, periods, count));
}

/* Some kinds must be refused, or nearly so: constant, collinear, or a step. */
static double next_covariate(size_t kind, const series_case *made, size_t i, double previous,
                             jf_random *random) {
    switch (kind) {
    case 0:
        return 1;
    case 1:
        return made->x[i] / made->x_unit;
    case 2:
        return i > made->count / 2;
    case 3:
        return previous + 1e-4 * jf_random_normal(random);
    case 4:
        return jf_random_index(random, 8) == 0;
    case 5:
        return jf_random_index(random, 8) == 0 ? NAN : jf_random_normal(random);
    case 6:
        return sin((double)i * M_PI / 6);
    default:
        return jf_random_normal(random);
    }
}

static void take_covariates(fuzz_input *input, series_case *made) {
    static double values[MOST_ROWS * MOST_COVARIATES];
    const size_t columns = 1 + take_below(input, MOST_COVARIATES);
    jf_random random = jf_random_stream(take_below(input, 256), 1);
    for (size_t c = 0; c < columns; c++) {
        const size_t kind = take_below(input, 12);
        const double effect = made->y_unit * (double)take_below(input, 3);
        const double unit = take_chance(input, 4) ? take_decade(input, -100, 100) : 1;
        for (size_t i = 0; i < made->count; i++) {
            double *value = &values[i * columns + c];
            const double plain = next_covariate(kind, made, i, c > 0 ? value[-1] : 0, &random);
            made->y[i] += kind > 3 && !isnan(plain) ? effect * plain : 0;
            *value = unit * plain;
        }
    }
    if (made->count > 0 && take_chance(input, 8)) {
        made->plausible = false;
        values[take_below(input, made->count * columns)] = take_double(input);
    }
    const size_t rows = made->count - (made->count > 0 && take_chance(input, 32));
    (void)succeeded(jumpfit_options_set_covariates(made->options, values, rows, columns));
}

/* What users know, and what they mean by an event. */
static void take_knowledge(fuzz_input *input, series_case *made) {
    if (made->options->positions && take_chance(input, 2))
        set(made, JUMPFIT_OPTION_SEARCH, 1);
    if (take_chance(input, 4))
        take_periods(input, made);
    if (take_chance(input, 3))
        take_covariates(input, made);
    if (take_chance(input, 3))
        set(made, JUMPFIT_OPTION_TREND, JUMPFIT_TREND_FLAT + (double)take_below(input, 2));
    if (take_chance(input, 4))
        set(made, JUMPFIT_OPTION_MAX_WIDTH, made->x_unit * (double)take_below(input, 64));
    if (take_chance(input, 4))
        set(made, JUMPFIT_OPTION_MIN_RUN, 1 + (double)take_below(input, 12));
    if (take_chance(input, 6))
        set(made, JUMPFIT_OPTION_MIN_DURATION, made->x_unit * (double)take_below(input, 40));
    if (take_chance(input, 6))
        set(made, JUMPFIT_OPTION_MIN_RELATIVE_SIZE, take_decade(input, -3, 1));
    if (take_chance(input, 6))
        set(made, JUMPFIT_OPTION_KEEP_OUTLIERS, 1);
}

void take_options(fuzz_input *input, const jumpfit_model *model, series_case *made) {
    take_basics(input, model, made);
    if (take_chance(input, 3))
        take_knowledge(input, made);
}
