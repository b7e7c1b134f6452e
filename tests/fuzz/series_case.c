#include "series_case.h"

#include "core/options.h"
#include "core/random.h"

#include <math.h>
#include <stdio.h>

static double next_gap(size_t spacing, size_t i, size_t count, jf_random *random) {
    switch (spacing) {
    case 0:
    case 1:
    case 2:
        return 1;
    case 3:
        return -log(jf_random_uniform(random, 1e-9, 1));
    case 4: /* ties */
        return jf_random_index(random, 3) == 0;
    case 5: /* one long pause */
        return i == count / 2 ? 1e4 : 1;
    case 6: /* logarithmic */
        return pow(1e4, (double)i / (double)count);
    default: /* bursts */
        return pow(10, jf_random_uniform(random, -4, 1));
    }
}

static double curve_at(size_t shape, double t) {
    switch (shape) {
    case 0:
        return 0;
    case 1:
        return t;
    case 2:
        return sin(6 * t);
    case 3:
        return fabs(t - 0.4);
    case 4:
        return sin(80 * t * t);
    case 5:
        return tanh(60 * (t - 0.5));
    case 6:
        return exp(9 * t - 4);
    default:
        return fmod(7 * t, 1);
    }
}

static double next_noise(size_t kind, double t, double previous, jf_random *random) {
    const double normal = jf_random_normal(random);
    switch (kind) {
    case 0:
        return 0.9 * previous + 0.4 * normal;
    case 1:
        return previous + normal;
    case 2:
        return normal / jf_random_uniform(random, 0.01, 1);
    case 3:
        return normal * pow(100, t - 1);
    default:
        return normal;
    }
}

static void take_curve(fuzz_input *input, jf_random *random, series_case *made) {
    const size_t spacing = take_below(input, 8);
    const size_t shape = take_below(input, 8);
    const size_t noise_kind = take_below(input, 8);
    const double noise_level = take_chance(input, 6) ? 0 : take_decade(input, -4, 0);
    const double season = take_chance(input, 6) ? 0.5 : 0;
    const double jump_rate = take_chance(input, 8) ? 0.15 : 1.5 / (double)(made->count + 1);
    double x = 0, level = 0, noise = 0;
    for (size_t i = 0; i < made->count; i++) {
        const double t = (double)i / (double)made->count;
        if (jf_random_uniform(random, 0, 1) < jump_rate)
            level += jf_random_normal(random);
        noise = next_noise(noise_kind, t, noise, random);
        made->x[i] = x;
        made->y[i] = curve_at(shape, t) + level + season * sin(x * M_PI / 6) + noise_level * noise;
        made->weights[i] = made->has_weights ? jf_random_uniform(random, 0.1, 3) : 1;
        x += made->has_x ? next_gap(spacing, i, made->count, random) : 1;
    }
    const double step = take_chance(input, 6) ? take_decade(input, -2, 0) : 0;
    for (size_t i = 0; step > 0 && i < made->count; i++)
        made->y[i] = step * round(made->y[i] / step);
}

static void swap(double *values, size_t i, size_t j) {
    const double held = values[i];
    values[i] = values[j];
    values[j] = held;
}

static void take_edit(fuzz_input *input, series_case *made) {
    const size_t i = take_below(input, made->count);
    const size_t j = take_below(input, made->count);
    switch (take_below(input, 8)) {
    case 0:
        made->y[i] = NAN;
        break;
    case 1:
        made->y[i] -= take_decade(input, 0, 6);
        break;
    case 2:
        for (size_t k = i; k < j; k++) /* a stuck sensor */
            made->y[k] = made->y[i];
        break;
    case 3:
        for (size_t k = i; k < made->count; k++)
            made->y[k] += pow(10, (double)(j % 8) - 2);
        break;
    case 4:
        made->x[i] = made->x[j];
        break;
    case 5:
        made->weights[i] = 0;
        break;
    case 6:
        swap(made->x, i, j);
        swap(made->y, i, j);
        break;
    default:
        made->plausible = false;
        (double *[]){made->x, made->y, made->weights}[j % 3][i] = take_double(input);
    }
}

static void change_units(double *values, size_t count, double unit, double origin) {
    for (size_t i = 0; i < count; i++)
        values[i] = values[i] * unit + origin;
}

static void take_units(fuzz_input *input, series_case *made) {
    const int reach = take_chance(input, 8) ? 320 : 150;
    made->plausible &= reach == 150;
    double origin = 0;
    if (made->has_x && take_chance(input, 8)) { /* nanosecond timestamps */
        made->x_unit = take_decade(input, 3, 9);
        origin = 1.7e18;
    } else if (made->has_x && take_chance(input, 4)) {
        made->x_unit = take_decade(input, -reach, reach);
    }
    change_units(made->x, made->count, made->x_unit, origin);
    if (take_chance(input, 4))
        made->y_unit = take_decade(input, -reach, reach);
    origin = take_chance(input, 8) ? made->y_unit * take_decade(input, 0, 16) : 0;
    change_units(made->y, made->count, made->y_unit, origin);
    if (take_chance(input, 8))
        change_units(made->weights, made->count, take_decade(input, -reach, reach), 0);
}

static void take_plausible_samples(fuzz_input *input, series_case *made) {
    const size_t most = take_chance(input, 8) ? 300 : 56;
    made->count = 8 + take_below(input, most);
    if (take_chance(input, 128))
        made->count = 8 + take_below(input, MOST_ROWS - 8);
    jf_random random = jf_random_stream(take_below(input, 65536), 0);
    take_curve(input, &random, made);
    for (size_t edits = take_below(input, 6); edits > 0; edits--)
        take_edit(input, made);
    take_units(input, made);
}

/* Mostly within the limits, or few inputs would get past the first check. */
static double take_raw(fuzz_input *input) {
    const double value = take_double(input);
    return fabs(value) > 1e300 && isfinite(value) ? value * 1e-9 : value;
}

static void take_raw_samples(fuzz_input *input, series_case *made) {
    made->count = take_below(input, 32);
    for (size_t i = 0; i < made->count; i++) {
        made->x[i] = made->has_x ? take_raw(input) : 0;
        made->y[i] = take_raw(input);
        made->weights[i] = made->has_weights ? fabs(take_raw(input)) : 1;
    }
}

double take_point(fuzz_input *input, const series_case *given) {
    if (given->count == 0 || take_chance(input, 16))
        return take_double(input);
    const double x = given->x[take_below(input, given->count)];
    return x + given->x_unit * (double)take_below(input, 3) / 4;
}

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

static void take_options(fuzz_input *input, const jumpfit_model *model, series_case *made) {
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

void take_series_case(fuzz_input *input, const jumpfit_model *model, series_case *made) {
    made->plausible = !take_chance(input, 6);
    made->has_x = !take_chance(input, 6);
    made->has_weights = take_chance(input, 4);
    made->fits = !take_chance(input, 3);
    made->x_unit = made->y_unit = 1;
    (made->plausible ? take_plausible_samples : take_raw_samples)(input, made);
    for (size_t i = 0; i < made->count; i++) {
        made->x[i] = made->has_x ? made->x[i] : (double)i;
        made->weights[i] = made->has_weights ? made->weights[i] : 1;
    }
    take_options(input, model, made);
}

static void print_array(const char *name, const double *values, size_t count) {
    printf("%s=[", name);
    for (size_t k = 0; k < count; k++)
        printf("%.17g, ", values[k]);
    printf("], ");
}

static void print_option(jumpfit_option key, double value) {
    static const char *const methods[] = {"scan", "network", "signature", "filter"};
    static const char *const trends[] = {"smooth", "linear", "flat"};
    static const char *const directions[] = {"down", "both", "up"};
    static const char *const kernels[] = {"best", "portable", "avx2", "avx512-vnni", "neon"};
    const char *const *words = key == JUMPFIT_OPTION_METHOD      ? methods
                               : key == JUMPFIT_OPTION_TREND     ? trends
                               : key == JUMPFIT_OPTION_DIRECTION ? directions + 1
                               : key == JUMPFIT_OPTION_KERNEL    ? kernels
                                                                 : NULL;
    if (words)
        printf("%s='%s', ", jf_option_name(key), words[(int)value]);
    else
        printf("%s=%.17g, ", jf_option_name(key), value);
}

void print_series_case(const series_case *given) {
    printf("from math import inf, nan\nimport jumpfit\nresult = jumpfit.%s(",
           given->fits ? "fit" : "detect");
    print_array("x", given->x, given->count);
    print_array("y", given->y, given->count);
    if (given->has_weights)
        print_array("weights", given->weights, given->count);
    if (given->options->positions)
        print_array("at", given->options->positions, given->options->position_count);
    for (int key = 0; key < JF_OPTION_SLOTS; key++)
        if (jf_option_is_set(given->options, key))
            print_option(key, given->options->value[key]);
    printf(")\n");
    (void)fflush(stdout);
}
