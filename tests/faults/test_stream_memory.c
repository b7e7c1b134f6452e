/* A stream's memory is small and fixed. The linker routes allocations through the __wrap functions.
 */
#include "core/random.h"
#include "support/runner.h"

#include <jumpfit/jumpfit.h>
#include <math.h>

void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);

static size_t allocated;

void *__wrap_calloc(size_t count, size_t size) {
    allocated += count * size;
    return __real_calloc(count, size);
}

void *__wrap_malloc(size_t size) {
    allocated += size;
    return __real_malloc(size);
}

START_TEST(only_creation_allocates) {
    jumpfit_options *options = NULL;
    jumpfit_stream *stream = NULL;
    assert_ok(jumpfit_options_create(&options));
    if (_i)
        assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_PERIOD, 100));
    allocated = 0;
    const jumpfit_status created = jumpfit_stream_create(options, &stream);
    const size_t size = allocated;
    assert_ok(created);
    ck_assert_uint_gt(size, 0);
    ck_assert_uint_le(size, _i ? 32768 : 4096);

    /* Check's own assertions allocate, so none stands in here. */
    allocated = 0;
    static double exported[4096];
    jf_random random = jf_random_stream(6, 0);
    size_t refused = 0;
    size_t count = 0;
    for (int i = 1; i <= 20000; i++) {
        const double y = i % 1234 ? jf_random_normal(&random) + 10 * (i / 1000 % 2) : INFINITY;
        refused += jumpfit_stream_push(stream, NULL, &y, NULL, 1, &count) != JUMPFIT_OK;
    }
    const double level = jumpfit_stream_level(stream);
    const jumpfit_status status = jumpfit_stream_export(stream, exported, 4096, &count);
    const size_t later = allocated;
    ck_assert_uint_eq(later, 0);
    assert_ok(status);
    ck_assert(isfinite(level));
    ck_assert_uint_eq(refused, 16);
    ck_assert_uint_ge(jumpfit_stream_alarm_count(stream), 19);
    jumpfit_stream_free(stream);
    jumpfit_options_free(options);
}
END_TEST

void register_tests(TCase *tests) { tcase_add_loop_test(tests, only_creation_allocates, 0, 2); }
