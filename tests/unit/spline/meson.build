unit_tests += {'solver': files('test_solver.c')}
