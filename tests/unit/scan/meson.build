unit_tests += {'smoother': files('test_smoother.c')}
