unit_tests += {
  'options': files('test_options.c'),
  'series': files('test_series.c'),
}
