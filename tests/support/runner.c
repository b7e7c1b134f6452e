#include "support/runner.h"

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc > 0 ? argv[0] : "jumpfit");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 600); /* only catches hangs; speed is the benchmarks' business */
    register_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
