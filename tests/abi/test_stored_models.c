/* A new format version needs its file in tests/models, and the old files must go on loading. The
 * unit tests of each kind check what those files compute. */
#include "support/runner.h"

#include <jumpfit/jumpfit.h>

START_TEST(each_kind_loads_in_each_version) {
    jumpfit_model *model = NULL;
    jumpfit_regressor *regressor = NULL;
    jumpfit_forecaster *first = NULL;
    jumpfit_forecaster *second = NULL;
    assert_ok(jumpfit_model_load("tests/models/detector-v1.safetensors", &model));
    assert_ok(jumpfit_regressor_load("tests/models/regressor-v1.safetensors", &regressor));
    assert_ok(jumpfit_forecaster_load("tests/models/forecaster-v1.safetensors", &first));
    assert_ok(jumpfit_forecaster_load("tests/models/forecaster-v2.safetensors", &second));
    jumpfit_model_free(model);
    jumpfit_regressor_free(regressor);
    jumpfit_forecaster_free(first);
    jumpfit_forecaster_free(second);
}
END_TEST

void register_tests(TCase *tests) { tcase_add_test(tests, each_kind_loads_in_each_version); }
