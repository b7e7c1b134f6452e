# A Check program is one file that defines register_tests; this supplies its main.
check_runner_dep = declare_dependency(
  link_with: static_library('check_runner', 'runner.c',
    include_directories: [test_include, public_include],
    dependencies: check,
  ),
  include_directories: test_include,
  dependencies: [check, jumpfit_internal_dep],
)
