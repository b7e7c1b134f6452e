/* Fuzzes the joint search and its import. The first channel and the options are those of a fuzzed
 * series. With JUMPFIT_FUZZ_SHOW set, each channel is first printed as a Python program. */
#include "series_checks.h"

#include "core/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHANNELS = 12, MOST_VALUES = 4 * MOST_ROWS };

static size_t channel_count;
static double values[MOST_CHANNELS][MOST_ROWS], weights[MOST_CHANNELS][MOST_ROWS];

static double next_value(size_t kind, size_t i, size_t step, jf_random *random) {
    const double noise = given.y_unit * jf_random_normal(random);
    switch (kind) {
    case 0: /* a copy in other units */
        return -2 * given.y[i];
    case 1: /* nearly one */
        return given.y[i] + 1e-5 * noise;
    case 2:
        return given.y_unit;
    case 3:
        return NAN;
    case 4: /* without noise */
        return given.y_unit * (i > step);
    case 5:
        return given.y_unit * (double)jf_random_index(random, i > step ? 6 : 2);
    case 6:
        return given.y[given.count - 1 - i];
    case 7:
    case 8:
        return noise + 4 * given.y_unit * (i > step);
    default:
        return given.y[i] + 0.1 * noise;
    }
}

static void take_channel(fuzz_input *input, double *y, double *own_weights) {
    const size_t kind = take_below(input, 12), step = take_below(input, given.count);
    const size_t holes = take_below(input, 8), edge = take_below(input, given.count);
    jf_random random = jf_random_stream(take_below(input, 256), 2);
    for (size_t i = 0; i < given.count; i++) {
        const bool is_missing = (holes == 1 && i < edge) || (holes == 2 && i > edge) ||
                                (holes == 3 && i > step && i < edge) ||
                                (holes == 4 && jf_random_index(&random, 2) == 0);
        y[i] = is_missing ? NAN : next_value(kind, i, step, &random);
        own_weights[i] = given.has_weights && holes == 5 ? (double)(i % 3) : given.weights[i];
    }
    if (take_chance(input, 32)) {
        given.plausible = false;
        y[edge] = take_double(input);
    }
}

static void take_channels(fuzz_input *input) {
    channel_count = 1 + take_below(input, take_chance(input, 4) ? MOST_CHANNELS : 4);
    while (channel_count > 1 && (given.count == 0 || channel_count * given.count > MOST_VALUES))
        channel_count--;
    memcpy(values[0], given.y, sizeof given.y);
    memcpy(weights[0], given.weights, sizeof given.weights);
    for (size_t k = 1; k < channel_count; k++)
        take_channel(input, values[k], weights[k]);
}

/* The checks of one series then apply to channel k. */
static void turn_to(size_t k) {
    memcpy(given.y, values[k], sizeof given.y);
    memcpy(given.weights, weights[k], sizeof given.weights);
}

static void use_joint(fuzz_input *input, const jumpfit_joint *joint) {
    const size_t channels = jumpfit_joint_channel_count(joint);
    const jumpfit_detection *shared = jumpfit_joint_detection(joint);
    const double *sizes = jumpfit_joint_sizes(joint), *errors = jumpfit_joint_size_errors(joint);
    use_detection(input, shared);
    for (size_t cell = 0; cell < channels * jumpfit_detection_jump_count(shared); cell++) {
        require(is_probability(jumpfit_joint_channel_probabilities(joint)[cell]));
        require(!sizes || (isnan(sizes[cell]) && isnan(errors[cell])) ||
                (isfinite(sizes[cell]) && isfinite(errors[cell]) && errors[cell] >= 0));
    }
    for (size_t k = 0; k < channels; k++) {
        if (jumpfit_joint_channel_detection(joint, k))
            use_detection(input, jumpfit_joint_channel_detection(joint, k));
        if (jumpfit_joint_channel_spline(joint, k))
            use_spline(input, jumpfit_joint_channel_spline(joint, k));
    }
    require(!jumpfit_joint_channel_detection(joint, channels));
}

static void check_channel(const jumpfit_joint *joint, size_t k) {
    const jumpfit_detection *own = jumpfit_joint_channel_detection(joint, k);
    const jumpfit_spline *spline = jumpfit_joint_channel_spline(joint, k);
    require((spline != NULL) == (own && given.fits));
    if (own)
        check_detection(own);
    if (spline) {
        check_segments(spline);
        check_regressors(spline);
    }
}

static void check_joint(const jumpfit_joint *joint) {
    require(jumpfit_joint_channel_count(joint) == channel_count);
    require((jumpfit_joint_sizes(joint) != NULL) == given.fits);
    bool is_present[MOST_ROWS] = {0};
    for (size_t k = 0; k < channel_count; k++) {
        turn_to(k);
        check_channel(joint, k);
        for (size_t i = 0; jumpfit_joint_channel_detection(joint, k) && i < given.count; i++)
            is_present[i] |= is_usable(i);
    }
    for (size_t i = 0; i < given.count; i++)
        given.y[i] = 0, given.weights[i] = is_present[i];
    check_detection(jumpfit_joint_detection(joint));
    check_count(jumpfit_joint_detection(joint));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_input input = {data, size};
    take_series_case(&input, NULL, &given);
    take_channels(&input);
    if (!take_chance(&input, 16)) /* any other is refused */
        require(jumpfit_options_unset(given.options, JUMPFIT_OPTION_METHOD) == JUMPFIT_OK);
    const double *y[MOST_CHANNELS] = {0}, *own_weights[MOST_CHANNELS] = {0};
    for (size_t k = 0; k < channel_count; k++) {
        y[k] = values[k];
        own_weights[k] = given.has_weights ? weights[k] : NULL;
        turn_to(k);
        if (getenv("JUMPFIT_FUZZ_SHOW"))
            print_series_case(&given);
    }
    double reached = 0;
    require(jumpfit_options_set_progress(given.options, check_progress, &reached) == JUMPFIT_OK);
    require(jumpfit_options_set(given.options, JUMPFIT_OPTION_THREADS, 1) == JUMPFIT_OK);
    jumpfit_joint *joint = NULL;
    if (answered((given.fits ? jumpfit_fit_joint : jumpfit_detect_joint)(
            given.has_x ? given.x : NULL, y, own_weights, given.count, channel_count, given.options,
            &joint))) {
        check_joint(joint);
        use_joint(&input, joint);
        CHECK_EXPORT(joint, &input, joint, use_joint);
    }
    jumpfit_joint_free(joint);
    jumpfit_options_free(given.options);
    return 0;
}
