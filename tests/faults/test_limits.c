/* Input past a limit is refused before any of it is read, and with no memory to spare. The arrays
 * given are far shorter than their counts claim, and end at a page that cannot be read. */
#define _DEFAULT_SOURCE /* MAP_ANONYMOUS */
#include "support/runner.h"

#include <jumpfit/jumpfit.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SPARE_BYTES = 32 << 20, FEW = 64 };

static double *few;
static jumpfit_options *options;

static void cap_memory(void) {
    char text[64] = "";
    FILE *usage = fopen("/proc/self/statm", "r");
    ck_assert(usage && fgets(text, sizeof text, usage) && fclose(usage) == 0);
    const rlim_t cap = strtoull(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + SPARE_BYTES;
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &(struct rlimit){cap, cap}), 0);
}

static void set_up(void) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_int_eq(mprotect(pages, page, PROT_READ | PROT_WRITE), 0);
    few = (double *)(pages + page) - FEW;
    for (int i = 0; i < FEW; i++)
        few[i] = i * 37 % FEW;
    assert_ok(jumpfit_options_create(&options));
    cap_memory();
}

/* Just past the limit, past 32-bit indices, and where products and sums wrap around. */
static size_t past(size_t limit, int which) {
    return (size_t[]){limit + 1, (size_t)INT_MAX + 1, (size_t)UINT_MAX + 9, SIZE_MAX / 2 + 9,
                      SIZE_MAX}[which];
}
enum { EXCESSES = 5 };

#define assert_past_limit(call) assert_refused(call, JUMPFIT_ERROR_LIMIT, "limit")

START_TEST(too_many_samples) {
    const size_t count = past(JUMPFIT_MAX_SAMPLES, _i);
    jumpfit_series *series = NULL;
    size_t index = 0;
    assert_past_limit(jumpfit_series_create(few, few, few, count, &series));
    assert_past_limit(jumpfit_options_set_positions(options, few, count));
    assert_past_limit(jumpfit_generate_signal(1, count, 1, 1, few, few, &index));
    jumpfit_batch *batch = NULL;
    assert_ok(jumpfit_fit_many(NULL, (const double *[]){few}, NULL, &count, 1, NULL, &batch));
    ck_assert_int_eq(jumpfit_batch_status(batch, 0), JUMPFIT_ERROR_LIMIT);
}
END_TEST

START_TEST(too_many_channels_or_values) {
    const double *const y[] = {few, few};
    jumpfit_joint *joint = NULL;
    const size_t channels = past(JUMPFIT_MAX_CHANNELS, _i);
    const size_t rows = past(JUMPFIT_MAX_SAMPLES / 2, _i);
    assert_past_limit(jumpfit_detect_joint(few, y, y, FEW, channels, NULL, &joint));
    assert_past_limit(jumpfit_fit_joint(few, y, y, rows, 2, NULL, &joint));
}
END_TEST

START_TEST(too_large_a_table) {
    jumpfit_regressor *regressor = NULL;
    jumpfit_forecaster *forecaster = NULL;
    const size_t rows = past(JUMPFIT_MAX_REGRESSOR_ROWS, _i);
    const size_t inputs = past(JUMPFIT_MAX_REGRESSOR_INPUTS, _i);
    const size_t half = past(JUMPFIT_MAX_FIELD_VALUES / 2, _i);
    assert_past_limit(jumpfit_regressor_train(few, few, NULL, rows, 2, NULL, &regressor));
    assert_refused(jumpfit_regressor_train(few, few, NULL, 8, inputs, NULL, &regressor),
                   JUMPFIT_ERROR_LIMIT, "256");
    assert_past_limit(jumpfit_forecaster_train(few, half, 2, NULL, &forecaster));
    assert_past_limit(jumpfit_forecaster_train(few, 2, half, NULL, &forecaster));
    assert_ok(jumpfit_forecaster_load("tests/models/forecaster-v1.safetensors", &forecaster));
    assert_past_limit(jumpfit_forecaster_forecast(forecaster, half, NULL, few));
    assert_past_limit(jumpfit_forecaster_forecast_from(forecaster, few, half, 2, 1, NULL, few));
    assert_past_limit(jumpfit_forecaster_forecast_from(forecaster, few, 4, 2, half, NULL, few));
}
END_TEST

START_TEST(too_large_a_model) {
    const size_t size = past(JUMPFIT_MAX_MODEL_BYTES, _i);
    jumpfit_model *model = NULL;
    jumpfit_regressor *regressor = NULL;
    jumpfit_forecaster *forecaster = NULL;
    assert_past_limit(jumpfit_model_load_memory(few, size, &model));
    assert_past_limit(jumpfit_regressor_load_memory(few, size, &regressor));
    assert_past_limit(jumpfit_forecaster_load_memory(few, size, &forecaster));
}
END_TEST

START_TEST(too_large_a_file_or_network) {
    char path[] = "/tmp/jumpfit-XXXXXX";
    ck_assert_int_eq(ftruncate(mkstemp(path), JUMPFIT_MAX_MODEL_BYTES + 1), 0);
    jumpfit_model *model = NULL;
    const jumpfit_status status = jumpfit_model_load(path, &model);
    unlink(path);
    assert_past_limit(status);
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_WIDTH, 512));
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_DEPTH, 32));
    assert_past_limit(jumpfit_train(options, &model));
}
END_TEST

static int never_called(const double *x, size_t count, double *values, void *data) {
    (void)data;
    memcpy(values, x, count * sizeof *x);
    ck_abort();
    return 1;
}

START_TEST(too_high_a_degree) {
    const int degree = _i ? INT_MAX : JUMPFIT_MAX_DEGREE + 1;
    jumpfit_series *series = NULL;
    jumpfit_expansion *expansion = NULL;
    assert_ok(jumpfit_series_create(NULL, few, NULL, FEW, &series));
    assert_refused(jumpfit_expand_function(never_called, NULL, 0, 1, degree, &expansion),
                   JUMPFIT_ERROR_LIMIT, "degree");
    assert_refused(jumpfit_expand_series(series, 30, 9, degree, JUMPFIT_SIDE_BOTH, &expansion),
                   JUMPFIT_ERROR_LIMIT, "degree");
    assert_refused(jumpfit_expand_jump(series, 30, 9, degree, few, few), JUMPFIT_ERROR_LIMIT,
                   "degree");
}
END_TEST

/* Also shows that the cap is in force. */
START_TEST(input_within_the_limits_but_past_the_memory) {
    enum { ROWS = 600000 };
    double *y = calloc(ROWS, sizeof *y);
    ck_assert_ptr_nonnull(y);
    for (int i = 0; i < ROWS; i++)
        y[i] = few[i % 61];
    jumpfit_series *series = NULL;
    jumpfit_spline *spline = NULL;
    assert_ok(jumpfit_series_create(NULL, y, NULL, ROWS, &series));
    free(y);
    assert_refused(jumpfit_fit(series, NULL, &spline), JUMPFIT_ERROR_MEMORY, "memory");
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, too_many_samples, 0, EXCESSES);
    tcase_add_loop_test(tests, too_many_channels_or_values, 0, EXCESSES);
    tcase_add_loop_test(tests, too_large_a_table, 0, EXCESSES);
    tcase_add_loop_test(tests, too_large_a_model, 0, EXCESSES);
    tcase_add_test(tests, too_large_a_file_or_network);
    tcase_add_loop_test(tests, too_high_a_degree, 0, 2);
    if (!getenv("MESON_EXE_WRAPPER")) /* qemu accepts a cap on memory and does not apply it */
        tcase_add_test(tests, input_within_the_limits_but_past_the_memory);
}
