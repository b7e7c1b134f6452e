#include "series_case.h"

#include "core/random.h"

#include <math.h>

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
