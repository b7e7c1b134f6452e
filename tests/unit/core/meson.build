unit_tests += {
  'options': files('test_options.c'),
  'parallel': files('test_parallel.c'),
  'series': files('test_series.c'),
}
