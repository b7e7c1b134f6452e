/* A new format version needs its files in tests/models, and the old files must go on loading. The
 * unit tests of each kind check what those files compute. */
#include "nn/safetensors.h"
#include "support/runner.h"

#include <jumpfit/jumpfit.h>
#include <stdio.h>

static const char *stored(const char *kind, int version) {
    static char path[64];
    (void)snprintf(path, sizeof path, "tests/models/%s-v%d.safetensors", kind, version);
    return path;
}

START_TEST(each_kind_loads_in_each_version) {
    jumpfit_model *model = NULL;
    jumpfit_regressor *regressor = NULL;
    jumpfit_forecaster *forecaster = NULL;
    assert_ok(jumpfit_model_load(stored("detector", _i), &model));
    assert_ok(jumpfit_regressor_load(stored("regressor", _i), &regressor));
    assert_ok(jumpfit_forecaster_load(stored("forecaster", _i), &forecaster));
    jumpfit_model_free(model);
    jumpfit_regressor_free(regressor);
    jumpfit_forecaster_free(forecaster);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_kind_loads_in_each_version, 1, JF_FORMAT_VERSION + 1);
}
