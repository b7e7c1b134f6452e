unit_tests += {'expansion': files('test_expansion.c')}
